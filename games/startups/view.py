"""What a seat or a spectator sees."""

from gm_bot.games.startups.state import Position, State


class View(Position):
    seat: int | None  # None for a spectator


def view_of(state: State, seat: int | None) -> View:
    return View(
        seat=seat,
        rounds=state.rounds,
        round=state.round,
        mover=state.mover,
        phase=state.phase,
        doubles=state.doubles,
        last_roll=state.last_roll,
        cash=state.cash,
        squares=state.squares,
        owners=state.owners,
        levels=state.levels,
        requests=state.requests.model_copy(update={"open": list(state.requests.open)}),
        asked_for=state.asked_for,
        asked_out_of_turn=state.asked_out_of_turn,
        rejections=state.rejections,
        ending=state.ending,
        payments=state.payments,
        takeovers_anytime=state.takeovers_anytime,
        most_requests=state.most_requests,
        rerolls_third_double=state.rerolls_third_double,
        bankrupt_may_win=state.bankrupt_may_win,
        allows_deals=state.allows_deals,
        buyout_premium=state.buyout_premium,
        stagger=state.stagger,
    )
