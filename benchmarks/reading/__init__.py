"""How the bot reads lines in a player's own words: what it does wrongly, what it offers and what it misses."""
