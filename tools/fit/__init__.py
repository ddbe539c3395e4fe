"""Fits a game's `Odds` from seeded self-play."""
