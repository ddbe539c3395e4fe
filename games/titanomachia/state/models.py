"""The state of a game, with the secret drafts and the verdict."""

from typing import Literal

from pydantic import BaseModel

from gm_bot.games.titanomachia.rules.catalogue import Build
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.state.options import TitanOptions

Phase = Literal["buying", "bidding", "acting", "over"]
Ending = Literal["crew", "objectives", "no objectives left", "last round", "forfeit"]


class Draft(BaseModel):
    """One side's purchase, in true board coordinates. It may be over budget until it is locked."""

    builds: list[Build]
    terrain: dict[str, str]  # the kind on each square
    objectives: dict[str, int]  # the Armour on each square
    last_used: int = 1  # the Titan that takes a change with no number


class Verdict(BaseModel):
    ending: Ending
    winners: list[int]  # both in a draw


class State(BaseModel):
    options: TitanOptions
    phase: Phase = "buying"
    drafts: dict[int, Draft] = {}  # secret; only while buying
    ready: list[int] = []  # seats whose drafts are locked; only while buying
    field: Battlefield = Battlefield()  # bare while buying
    reserves: list[int] = [0, 0]
    round: int = 0
    bids: dict[int, int] = {}  # secret; only until both are in
    went_first: int | None = None  # in the latest round whose bids are settled
    active: int | None = None  # the mover
    turn: int = 0  # turns played or begun this round
    actions: int = 0  # in this turn
    after_pass: bool = False  # the turn before this one was a pass
    verdict: Verdict | None = None
