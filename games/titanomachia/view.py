"""What one seat, or a spectator, may know."""

from pydantic import BaseModel

from gm_bot.games.titanomachia.rules.board import SEATS
from gm_bot.games.titanomachia.state import Blow, Draft, Harm, Phase, State, TitanOptions, Verdict
from gm_bot.games.titanomachia.state.battlefield import Battlefield


class View(BaseModel):
    seat: int | None
    phase: Phase
    round: int
    rounds: int  # 0 if there is no last round
    options: TitanOptions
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
    passes: tuple[int, int]
    last_order_round: int
    last_bids: tuple[int, ...]
    earlier_bids: tuple[tuple[int, ...], ...]
    blows: list[Blow]
    verdict: Verdict | None
    my_bid: int | None
    my_draft: Draft | None
    my_news: list[Harm]


def view_of(state: State, seat: int | None) -> View:
    draft = None if seat is None else state.drafts.get(seat)
    return View(
        seat=seat,
        phase=state.phase,
        round=state.round,
        rounds=state.options.rounds,
        options=state.options,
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
        passes=state.passes,
        last_order_round=state.last_order_round,
        last_bids=state.last_bids,
        earlier_bids=state.earlier_bids,
        blows=list(state.blows),
        verdict=state.verdict,
        my_bid=None if seat is None else state.bids.get(seat),
        my_draft=draft.model_copy(deep=True) if draft else None,
        my_news=[harm for harm in state.news if harm.seat == seat],
    )
