"""The game's web page."""
