"""The commands that are about one table."""
