"""The options of a game, and the variants that set them."""

from typing import Literal

from pydantic import Field

from gm_bot.api import Options, Variant
from gm_bot.games.startups.rules.board import HOUSE_BUYOUT, HOUSE_PENALTY, HOUSE_STAGGER, REQUESTS_PER_TURN, ROUNDS


class StartupsOptions(Options):
    rounds: int = Field(ROUNDS, ge=0, le=200, description="The last round, 1-200; 0 for no cap.")
    takeovers: Literal["turn", "anytime"] = Field("turn", description="When you may ask: turn or anytime.")
    requests: int = Field(REQUESTS_PER_TURN, ge=0, le=10, description="Takeover requests a turn, 1-10; 0 for no cap.")
    reroll: bool = Field(False, description="Roll again after a third double.")
    bankrupt_wins: bool = Field(False, description="A bankrupt who is still richest wins.")
    deals: bool = Field(False, description="Allow named prices, counter-offers and swaps.")
    buyout: int = Field(
        0,
        ge=0,
        le=1_000_000,
        description="Pounds over its price that force the sale of a field's last start-up; 0: never.",
    )
    penalty: int = Field(
        0, ge=0, le=50, description="Percent of a bid for a field's last start-up that its owner pays to refuse it."
    )
    stagger: int = Field(0, ge=0, le=100_000, description="Pounds more that each seat starts with than the one before.")


VARIANTS = {
    "original": Variant(
        "no last round, takeovers at any time, and a bankrupt can win",
        {"rounds": "0", "takeovers": "anytime", "requests": "0", "reroll": "yes", "bankrupt_wins": "yes"},
    ),
    "house": Variant(
        "name your price for a rival's start-up, and they pay to refuse",
        {"deals": "yes", "penalty": str(HOUSE_PENALTY), "buyout": str(HOUSE_BUYOUT), "stagger": str(HOUSE_STAGGER)},
    ),
}
