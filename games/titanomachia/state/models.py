"""The state of a game, with the secret drafts and the verdict."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from gm_bot.games.titanomachia.rules.catalogue import Build
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Pile
from gm_bot.games.titanomachia.state.options import TitanOptions

Phase = Literal["buying", "bidding", "acting", "over"]
Ending = Literal["crew", "objectives", "no objectives left", "last round", "standstill", "forfeit"]


class Draft(BaseModel):
    """One side's purchase, in true board coordinates. It may be over budget until it is locked."""

    builds: list[Build]
    terrain: dict[str, str]  # the kind on each square
    objectives: dict[str, int]  # the Armour on each square
    last_used: int = 1  # the Titan that takes a change with no number


class Verdict(BaseModel):
    ending: Ending
    winners: list[int]  # both in a draw


class Harm(NamedTuple):
    """What became of a marker that was hit."""

    seat: int | None  # its owner; None for terrain
    titan: int | None  # the Titan's number
    place: str  # a stack, or the square of terrain or an objective
    name: str
    wounds: int  # in all


class Blow(NamedTuple):
    """One blast on one pile, as the pile then was."""

    seat: int  # who fired it
    square: str
    attack: int
    gain: int | None  # None for a blast that had lingered
    area: int
    exposed: bool
    pile: Pile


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
    passes: tuple[int, int] = (0, 0)  # this round, by seat
    last_order_round: int = 0
    last_bids: tuple[int, ...] = ()  # the latest that were settled, by seat
    earlier_bids: tuple[tuple[int, ...], ...] = ()  # those of a few rounds before that, oldest first
    news: list[Harm] = []  # what the rival has done to each seat since its last move
    blows: list[Blow] = []  # a few from each seat's latest shot, oldest first, to explain it
    verdict: Verdict | None = None
