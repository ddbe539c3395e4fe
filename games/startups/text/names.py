"""How money, staff, squares and rounds are spelt."""

from gm_bot.api import colour, counted, listed, who
from gm_bot.games.startups.rules.board import CTO_LEVEL, STARTUPS
from gm_bot.games.startups.state import Deal, State


def pounds(amount: int) -> str:
    return f"£{amount:,}"


def balances(state: State, *seats: int) -> str:
    return "(" + ", ".join(f"{who(seat)} {pounds(state.cash[seat])}" for seat in seats) + ")"


def typed(amount: int) -> str:
    """An amount as a player would type it."""
    return f"{amount // 1000}k" if amount and not amount % 1000 else str(amount)


def payment_in(deal: Deal) -> str:
    """What the seller gets."""
    if deal.swap is None:
        return pounds(deal.price)
    return STARTUPS[deal.swap].name + (f" and {pounds(deal.price)}" if deal.price else "")


def terms_for(deal: Deal, seat: int) -> str:
    """What one party would do: "sell PWC for £21,600". In a swap, what they give comes first."""
    name, payment = STARTUPS[deal.square].name, payment_in(deal)
    if deal.swap is None:
        return f"{'buy' if seat == deal.buyer else 'sell'} {name} for {payment}"
    return f"swap {payment} for {name}" if seat == deal.buyer else f"swap {name} for {payment}"


def staff(level: int) -> str:
    if level == CTO_LEVEL:
        return f"{CTO_LEVEL - 1} developers and a CTO"
    return counted(level, "developer") if level else "no staff"


def owner_and_fee(state: State, square: int) -> str:
    owner, level = state.owners[square], state.levels[square]
    if owner is None:
        return f"for sale, {pounds(STARTUPS[square].price)}"
    employees = f"{staff(level)}, " if level else ""
    return f"{colour(who(owner), owner)}'s, {employees}fee {pounds(state.fee(square))}"


def next_hire(level: int) -> str:
    return "a CTO" if level == CTO_LEVEL - 1 else "a developer"


def round_label(state: State) -> str:
    return f"{state.round}/{state.rounds}" if state.rounds else str(state.round)


def turn_label(state: State) -> str:
    return f"Round {round_label(state)}, {who(state.mover)}'s turn"


def consequences(state: State, deal: Deal, seat: int) -> str:
    """What a deal would do to whole fields, told to one party. It begins with a space, unless it is empty."""
    other, effects = deal.other(seat), []
    if field := state.field_won(deal, seat):
        effects.append(f"give you all of {field}")
    if field := state.field_won(deal, other):
        effects.append(f"give {who(other)} all of {field}")
    if (given := deal.gained_by(other)) is not None and not state.lacking(seat, STARTUPS[given].field):
        effects.append(f"break up your {STARTUPS[given].field} field")
    return f" It would {listed(effects)}." if effects else ""
