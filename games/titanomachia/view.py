"""What one seat, or a spectator, may know."""

from pydantic import BaseModel

from gm_bot.games.titanomachia.rules.board import SEATS
from gm_bot.games.titanomachia.state import Draft, Phase, State, Verdict
from gm_bot.games.titanomachia.state.battlefield import Battlefield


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
    active: int | None  # the mover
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
