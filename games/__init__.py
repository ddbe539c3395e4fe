"""Internal: the games that ship with the bot, each found through the `gm_bot.games` entry-point group."""
