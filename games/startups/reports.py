"""The answers to "status", "board" and the other questions."""

from gm_bot.api import bold, colour, listed, who
from gm_bot.games.startups.board import (
    FIELDS,
    HIRE_COSTS,
    INVEST_NI,
    LAP_MONEY,
    RUNWAY,
    SQUARE_NAMES,
    SQUARES,
    STARTUPS,
)
from gm_bot.games.startups.rules.ownership import startup_on
from gm_bot.games.startups.state import View
from gm_bot.games.startups.text import next_hire, pounds, round_number, tenure


def status(view: View) -> list[str]:
    players = (
        f"{colour(who(seat), seat)} on {SQUARE_NAMES[view.squares[seat]]} ({view.squares[seat]}): "
        f"cash {pounds(view.cash[seat])}, worth {pounds(view.worth(seat))}"
        for seat in view.seats
    )
    return [f'Round {round_number(view)}. {" | ".join(players)}. "!board" shows who owns what.']


def board(view: View) -> list[str]:
    """A line for each field. Invest NI and Runway follow the field before them, so that the loop has no gaps."""
    lines = []
    for field, squares in FIELDS.items():
        line = f"{bold(field)}: " + " | ".join(_board_entry(view, square) for square in squares)
        following = (squares[-1] + 1) % SQUARES
        lines.append(line if following in STARTUPS else f"{line}. Then {_board_entry(view, following)}")
    return lines


def info(view: View, square: int) -> list[str]:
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
        f"Now: {tenure(view, square)}."
    ]


def hires(view: View, seat: int) -> list[str]:
    fields = view.whole_fields(seat)
    if fields:
        return [f"You have {pounds(view.cash[seat])}. " + " ".join(_hires_in(view, seat, field) for field in fields)]
    gaps = [
        f"For {field} you lack {listed(STARTUPS[square].name for square in missing)}."
        for field, squares in FIELDS.items()
        if len(missing := view.missing(seat, field)) < len(squares)
    ]
    return [" ".join(["To hire, you must own a whole field.", *gaps, '"!board" shows who owns what.'])]


def takeovers(view: View, seat: int) -> list[str]:
    startups = [STARTUPS[square] for square in view.for_takeover(seat)]
    if not startups:
        return ['No rival has a start-up that can be sold. "!board" shows who owns what.']
    lots = []
    for rival in view.seats:
        if theirs := [f"{s.key} {pounds(s.takeover_price)}" for s in startups if view.owners[s.square] == rival]:
            lots.append(f"From {who(rival)}: {listed(theirs)}.")
    example = STARTUPS[next(iter(view.takeover_targets(seat)), startups[0].square)].key
    how = f'You have {pounds(view.cash[seat])}. Ask on your turn, before you roll, as in "!takeover {example}".'
    return [" ".join([*lots, how])]


def _board_entry(view: View, square: int) -> str:
    visitors = [who(seat) for seat in view.seats if view.squares[seat] == square]
    here = f" [{listed(visitors)} here]" if visitors else ""
    details = f" ({tenure(view, square)})" if square in STARTUPS else ""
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
    ways = [f'"!hire {STARTUPS[s].key}" (its fee becomes {pounds(STARTUPS[s].fees[level + 1])})' for s in squares]
    if most > 1:
        ways.append(f'up to "!hire {field} {most}" ({pounds(most * HIRE_COSTS[field])})')
    return f"{cost}: {listed(ways, 'or')}."
