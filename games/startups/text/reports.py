"""The answers to "status", "board" and the other queries."""

from gm_bot.api import Query, Refusal, bold, colour, counted, listed, suggested, who
from gm_bot.games.startups import choices
from gm_bot.games.startups.commands import Board, Info, ListHires
from gm_bot.games.startups.rules.board import (
    FIELDS,
    HIRE_COSTS,
    INVEST_NI,
    LAP_MONEY,
    RUNWAY,
    SQUARE_NAMES,
    SQUARES,
    STARTUPS,
    startup_on,
)
from gm_bot.games.startups.text.names import next_hire, owner_and_fee, pounds, round_label
from gm_bot.games.startups.view import View


def status(view: View) -> list[str]:
    seats = (
        f"{colour(who(seat), seat)} on {SQUARE_NAMES[view.squares[seat]]} ({view.squares[seat]}): "
        f"cash {pounds(view.cash[seat])}, worth {pounds(view.worth(seat))}"
        for seat in view.seats
    )
    return [f'Round {round_label(view)}. {" | ".join(seats)}. "board" shows who owns what.']


def answer(view: View, query: Query) -> list[str]:
    if isinstance(query, Board):
        return _board(view)
    if isinstance(query, Info):
        return _info(view, query.square)
    if view.seat is None:
        raise Refusal('That is for players. "board" shows who owns what.')
    listing = _hires if isinstance(query, ListHires) else _takeovers
    return listing(view, view.seat)


def _board(view: View) -> list[str]:
    """A line for each field. Invest NI and Runway follow the field before them, so that the loop has no gaps."""
    lines = []
    for field, squares in FIELDS.items():
        line = f"{bold(field)}: " + " | ".join(_board_entry(view, square) for square in squares)
        following = (squares[-1] + 1) % SQUARES
        lines.append(line if following in STARTUPS else f"{line}. Then {_board_entry(view, following)}")
    return lines


def _info(view: View, square: int) -> list[str]:
    if square == INVEST_NI:
        return [f"Square {square}, {SQUARE_NAMES[square]}, pays {pounds(LAP_MONEY)} when you pass it or stop on it."]
    if square == RUNWAY:
        return [f"Square {square}, {SQUARE_NAMES[square]}, has no effect."]
    startup = startup_on(square)
    base, *developers, cto = startup.fees
    return [
        f"{bold(startup.name)} ({startup.key}, square {square}, {startup.field}): price {pounds(startup.price)}, "
        f"takeover {pounds(startup.takeover_price)}, each hire {pounds(HIRE_COSTS[startup.field])}. "
        f"Fee {pounds(base)}, or {pounds(2 * base)} with the whole field; "
        f"with 1, 2 or 3 developers {listed(map(pounds, developers), 'or')}; with a CTO {pounds(cto)}. "
        f"Now: {owner_and_fee(view, square)}."
    ]


def _hires(view: View, seat: int) -> list[str]:
    fields = view.whole_fields(seat)
    if fields:
        return [f"You have {pounds(view.cash[seat])}. " + " ".join(_hires_in(view, seat, field) for field in fields)]
    gaps = [
        f"For {field} you lack {listed(STARTUPS[square].name for square in lacking)}."
        for field, squares in FIELDS.items()
        if len(lacking := view.lacking(seat, field)) < len(squares)
    ]
    return [" ".join(["To hire, you must own a whole field.", *gaps, '"board" shows who owns what.'])]


def _takeovers(view: View, seat: int) -> list[str]:
    startups = [STARTUPS[square] for square in view.unlocked_rival_startups(seat)]
    if not startups:
        return ['No rival has a start-up that can be sold. "board" shows who owns what.']
    by_rival = []
    for rival in view.seats:
        if theirs := [f"{s.key} {pounds(s.takeover_price)}" for s in startups if view.owners[s.square] == rival]:
            by_rival.append(f"From {who(rival)}: {listed(theirs)}.")
    example = suggested(choices.takeovers(view, seat), 1)
    how = f"Try {example}." if example else "You can ask for none of them just now."
    return [" ".join([*by_rival, f"You have {pounds(view.cash[seat])}.", how])]


def _board_entry(view: View, square: int) -> str:
    seats_here = [who(seat) for seat in view.seats if view.squares[seat] == square]
    here = f" [{listed(seats_here)} here]" if seats_here else ""
    details = f" ({owner_and_fee(view, square)})" if square in STARTUPS else ""
    return f"{square} {SQUARE_NAMES[square]}{details}{here}"


def _hires_in(view: View, seat: int, field: str) -> str:
    squares = view.least_staffed(field)
    if not squares:
        return f"The {field} field is fully staffed."
    level = view.levels[squares[0]]
    cost = f"In {field}, {next_hire(level)} costs {pounds(HIRE_COSTS[field])}"
    most = view.affordable_hires(seat).get(field, 0)
    if not most:
        return f"{cost}, which is more than you have."
    fees = listed(f"{STARTUPS[s].name} {pounds(STARTUPS[s].fees[level + 1])}" for s in squares)
    commands = suggested(choices.hires_in(view, seat, field), 4)
    return f"{cost}, and you can make {counted(most, 'hire')}. New fees: {fees}." + (commands and f" Try {commands}.")
