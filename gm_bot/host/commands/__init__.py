"""The commands that every table has, whatever its game."""
