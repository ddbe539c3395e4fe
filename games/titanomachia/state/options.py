"""The options of a game."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from gm_bot.api import Options, Variant, listed
from gm_bot.games.titanomachia.rules.catalogue import MISSIONS, TITAN_SETS, TITANS, Build

_TITAN_CHOICE = listed(TITANS, "or")
# North has Rhea too. The options' own defaults are those of stored games, and so cannot change.
_EVEN_TITANS = {"south": "rhea", "atlas": "legs"}

VARIANTS = {
    "standard": Variant("an even start: Rhea against Rhea, with shields up", _EVEN_TITANS | {"shielded": "yes"}),
    "original": Variant(
        "the designer's outline: buy freely, fire again, no knockout and no last round",
        {
            **_EVEN_TITANS,
            "custom": "yes",
            "layout": "free",
            "rounds": "0",
            "knockout": "no",
            "passes": "2",
            "refire": "yes",
            "lift": "any",
            "shielding": "any",
            "exposed": "no",
        },
    ),
}


class TitanOptions(Options):
    south: tuple[str, ...] = Field(("hyperion",), description=f"First player's Titan: {_TITAN_CHOICE}.")
    north: tuple[str, ...] = Field(("rhea",), description=f"Second player's: {_TITAN_CHOICE}.")
    mission: str = Field("crossroads", description=f"The map: {listed(MISSIONS, 'or')}.")
    custom: bool = Field(False, description="yes to buy Titans and missions first.")
    titans: int = Field(1, ge=1, le=2, description="Titans a side, 1 or 2 (south=atlas,rhea names both).")
    rounds: int = Field(8, ge=0, le=50, description="The last round, 1-50, or 0 for none.")
    layout: Literal["fixed", "free"] = Field("fixed", description="free to buy any systems in any stack.")
    knockout: bool = Field(True, description="Losing your Crew loses the game.")
    passes: int = Field(1, ge=1, le=2, description="Passes each to close a round, 1 or 2.")
    refire: bool = Field(False, description="A weapon may fire again in a round.")
    lift: Literal["oldest", "any"] = Field("oldest", description="any to pick the target that a scan reuses.")
    shielding: Literal["own", "any"] = Field("own", description="any to shield other Titans too.")
    exposed: bool = Field(True, description="Long shots hit an objective under a Titan.")
    shielded: bool = Field(False, description="Titans begin with their shields up.")
    atlas: Literal["treads", "legs"] = Field("treads", description="The ready-made Atlas's propulsion: treads or legs.")

    @property
    def ready_made(self) -> dict[str, Build]:
        return TITAN_SETS[self.atlas]

    @field_validator("south", "north")
    @classmethod
    def _ready_made_titans(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not 1 <= len(names) <= 2 or not set(names) <= set(TITANS):
            raise ValueError("not one or two ready-made Titans")
        return names

    @field_validator("mission")
    @classmethod
    def _ready_made_mission(cls, name: str) -> str:
        if name not in MISSIONS:
            raise ValueError("not a ready-made mission")
        return name

    @model_validator(mode="after")
    def _no_spare_titans(self) -> Self:
        if max(len(self.south), len(self.north)) > self.titans:
            raise ValueError('Two Titans are named for one side: add "titans=2", or name only one.')
        return self
