"""A player's own page, and the JSON that lets any program play."""
