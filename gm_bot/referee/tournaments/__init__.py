"""Tournaments and seasons: who meets whom, what each game is worth, and running them with no help."""
