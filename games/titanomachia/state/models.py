"""The state of a game, with the secret drafts and the verdict."""

from random import Random
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel

from gm_bot.api import QuickModel, Secret
from gm_bot.games.titanomachia.rules.board import objective_squares, terrain_squares
from gm_bot.games.titanomachia.rules.catalogue import TERRAINS, TITANS, Build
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


class Position(QuickModel):
    """What everyone knows."""

    options: TitanOptions
    phase: Phase = "buying"
    ready: list[int] = []  # seats whose drafts are locked; only while buying
    field: Battlefield = Battlefield()  # bare while buying
    reserves: list[int] = [0, 0]
    round: int = 0
    went_first: int | None = None  # in the latest round whose bids are settled
    active: int | None = None  # the mover
    turn: int = 0  # turns played or begun this round
    actions: int = 0  # in this turn
    after_pass: bool = False  # the turn before this one was a pass
    passes: tuple[int, int] = (0, 0)  # this round, by seat
    last_order_round: int = 0
    last_bids: tuple[int, ...] = ()  # the latest that were settled, by seat
    earlier_bids: tuple[tuple[int, ...], ...] = ()  # those of a few rounds before that, oldest first
    blows: list[Blow] = []  # a few from each seat's latest shot, oldest first, to explain it
    verdict: Verdict | None = None


def _any_draft(state: Position, seat: int, rng: Random) -> Draft:
    draft = Draft(
        builds=[dict(rng.choice(list(TITANS.values()))) for _ in range(state.options.titans)],
        terrain={square: rng.choice(list(TERRAINS)) for square in rng.sample(terrain_squares(seat), 3)},
        objectives={square: rng.randint(1, 3) for square in rng.sample(objective_squares(seat), 2)},
        last_used=rng.randint(1, state.options.titans),
    )
    if seat not in state.ready and rng.random() < 0.3:  # being over budget is a secret too
        draft.builds[0]["core"] = ("striders", "aegis", "elite")
    return draft


def _any_bid(state: Position, seat: int, rng: Random) -> int:
    return rng.randint(0, state.reserves[seat])


class State(Position):
    drafts: Annotated[dict[int, Draft], Secret("draft", draw=_any_draft)] = {}  # only while buying
    bids: Annotated[dict[int, int], Secret("bid", draw=_any_bid)] = {}  # only until both are in
    news: list[Harm] = []  # what the rival has done to each seat since its last move
