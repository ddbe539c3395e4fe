"""Fuzz targets, each of which gives bytes to the real bot in this process: `python -m tools.fuzz chat|irc|seat`."""
