"""Every word for players."""
