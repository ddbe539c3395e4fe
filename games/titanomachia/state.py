"""The stored state of a game, its options, and the view that one seat gets of it."""

from typing import Literal, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from gm_bot.api import Options, listed
from gm_bot.games.titanomachia.battlefield import Battlefield
from gm_bot.games.titanomachia.catalogue import MISSIONS, TITANS, Build
from gm_bot.games.titanomachia.geometry import SEATS

Phase = Literal["buying", "bidding", "acting", "over"]
Ending = Literal["crew", "objectives", "no objectives left", "last round", "forfeit"]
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
    active: int | None = None  # whose turn it is
    turn: int = 0  # turns played or begun this round
    actions: int = 0  # in this turn
    after_pass: bool = False  # the turn before this one was a pass
    verdict: Verdict | None = None


class View(BaseModel):
    seat: int | None
    phase: Phase
    round: int
    rounds: int
    field: Battlefield
    scores: list[int]
    reserves: list[int]
    ready: list[int]
    have_bid: list[int]
    went_first: int | None
    active: int | None
    turn: int
    actions: int
    after_pass: bool
    verdict: Verdict | None
    my_bid: int | None
    my_draft: Draft | None


def view_of(state: State, seat: int | None) -> View:
    draft = None if seat is None else state.drafts.get(seat)
    return View(
        seat=seat,
        phase=state.phase,
        round=state.round,
        rounds=state.options.rounds,
        field=state.field.copied(),
        scores=[state.field.score(side) for side in SEATS],
        reserves=list(state.reserves),
        ready=sorted(state.ready),
        have_bid=sorted(state.bids),
        went_first=state.went_first,
        active=state.active,
        turn=state.turn,
        actions=state.actions,
        after_pass=state.after_pass,
        verdict=state.verdict,
        my_bid=None if seat is None else state.bids.get(seat),
        my_draft=draft.model_copy(deep=True) if draft else None,
    )
