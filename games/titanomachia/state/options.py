"""The options of a game."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from gm_bot.api import Options, listed
from gm_bot.games.titanomachia.rules.catalogue import MISSIONS, TITANS

_TITAN_CHOICE = f"{listed(TITANS, 'or')}. With titans=2 a second may follow a comma; it is atlas otherwise."


class TitanOptions(Options):
    south: tuple[str, ...] = Field(("hyperion",), description=f"The first player's Titan: {_TITAN_CHOICE}")
    north: tuple[str, ...] = Field(("rhea",), description=f"The second player's Titan: {_TITAN_CHOICE}")
    mission: str = Field("crossroads", description=f"Both sides' terrain and objectives: {listed(MISSIONS, 'or')}.")
    custom: bool = Field(False, description="With yes, each player first buys a Titan and a mission in secret.")
    titans: int = Field(1, ge=1, le=2, description="Titans a side, 1 or 2.")
    rounds: int = Field(8, ge=1, le=50, description="The most rounds played, 1-50.")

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
