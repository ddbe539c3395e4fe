"""An IRC gamemaster. Only `gm_bot.api` and `gm_bot.testing` are public; the rest is internal."""
