"""The one way that money moves."""

from gm_bot.games.startups.state import PAYMENTS_KEPT, Payment, State


def pay(state: State, payment: Payment) -> None:
    if payment.payer is not None:
        state.cash[payment.payer] -= payment.amount
    if payment.payee is not None:
        state.cash[payment.payee] += payment.amount
    payments = [*state.payments, payment]
    kept: set[int] = set()
    for seat in state.seats:
        kept.update([index for index, each in enumerate(payments) if each.involves(seat)][-PAYMENTS_KEPT:])
    state.payments = [payments[index] for index in sorted(kept)]
