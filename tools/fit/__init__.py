"""Fits a game's `Odds` and `Tuned` numbers from seeded self-play."""
