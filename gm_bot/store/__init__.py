"""Internal: the SQLite database."""
