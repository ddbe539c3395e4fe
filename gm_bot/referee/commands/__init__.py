"""The host commands that mean the same from every front end."""
