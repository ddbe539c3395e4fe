"""What one seat, or a spectator, may know."""

from gm_bot.api import seen_by
from gm_bot.games.titanomachia.rules.board import SEATS
from gm_bot.games.titanomachia.state import Draft, Harm, Position, State


class View(Position):
    seat: int | None
    rounds: int  # 0 if there is no last round
    scores: list[int]
    have_bid: list[int]
    my_bid: int | None
    my_draft: Draft | None
    my_news: list[Harm]


def view_of(state: State, seat: int | None) -> View:
    return seen_by(
        state,
        seat,
        View,
        seat=seat,
        rounds=state.options.rounds,
        scores=[state.field.score(side) for side in SEATS],
        ready=sorted(state.ready),
        have_bid=sorted(state.bids),
        my_bid=None if seat is None else state.bids.get(seat),
        my_draft=None if seat is None else state.drafts.get(seat),
        my_news=[harm for harm in state.news if harm.seat == seat],
    )
