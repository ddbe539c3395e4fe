"""Internal: runs the tables. It knows no socket and no SQL: see `network` and `storage` for what it needs."""
