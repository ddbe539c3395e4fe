"""Internal: runs tables for any front end. It knows no IRC line, no URL and no SQL."""
