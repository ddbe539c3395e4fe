"""SimCapitalism: corporations compete for prestige over rounds of sealed bids."""

from gm_bot.games.simcapitalism.rules import SimCapitalism

__all__ = ["SimCapitalism"]
