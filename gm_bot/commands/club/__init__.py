"""The commands that are about the club: its lobby, its members and its results."""
