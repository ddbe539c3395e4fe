"""The one way that money moves."""

from gm_bot.api import Play
from gm_bot.games.startups.state import PAYMENTS_KEPT, Payment, Reason, State


def pay(
    state: State, play: Play, reason: Reason, payer: int | None, payee: int | None, amount: int, square: int
) -> None:
    """None stands for the bank."""
    if payer is not None:
        state.cash[payer] -= amount
    if payee is not None:
        state.cash[payee] += amount
    if play.is_heard:  # payments are kept only to be explained
        payments = [*state.payments, Payment(reason, payer, payee, amount, square)]
        kept: set[int] = set()
        for seat in state.seats:
            kept.update([index for index, each in enumerate(payments) if each.involves(seat)][-PAYMENTS_KEPT:])
        state.payments = [payments[index] for index in sorted(kept)]
