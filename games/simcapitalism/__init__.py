"""SimCapitalism: corporations compete for prestige over rounds of sealed bids."""

from gm_bot.games.simcapitalism.game import SimCapitalism

__all__ = ["SimCapitalism"]
