"""The answers to "status", "board" and the other queries."""

from dataclasses import replace
from itertools import islice

from gm_bot.api import Query, Refusal, colour, counted, listed, suggested, who
from gm_bot.games.startups.commands.common import LAST_MOVE
from gm_bot.games.startups.commands.deals import Buyout, Swap, Takeover
from gm_bot.games.startups.commands.queries import Board, Holdings, Info, ListHires
from gm_bot.games.startups.commands.turns import Hire, HireInField
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, INVEST_NI, RUNWAY, SQUARE_NAMES, STARTUPS
from gm_bot.games.startups.text.names import next_hire, pounds, round_label
from gm_bot.games.startups.text.terms import SQUARE_TERMS
from gm_bot.games.startups.view import View

_LETTERS = "ABCD"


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
        term = SQUARE_TERMS[query.square]
        return [f"{term.text} {term.now(view)}" if term.now else term.text]
    if isinstance(query, Holdings):
        return _holdings(view, query.seat)
    if view.seat is None:
        raise Refusal("That is for players.", cures=["board"])
    listing = _hires if isinstance(query, ListHires) else _takeovers
    return listing(view, view.seat)


def _board(view: View) -> list[str]:
    """A row of at most 28 characters for each start-up, and a key. Letters stand for nicks, which may be long."""
    rows = []
    for square, startup in STARTUPS.items():
        owner, level = view.owners[square], view.levels[square]
        name = f"{square:<2} {startup.key:<8} {startup.field}"
        amount = f"{(startup.price if owner is None else view.fee(square)) / 1000:g}k"
        holder = "-" if owner is None else colour(f"{_LETTERS[owner]}{level or ''}", owner)
        rows.append(f"{name}{amount:>{25 - len(name)}} {holder}")
    seats = (f"{colour(_LETTERS[seat], seat)} is {who(seat)}, on {view.squares[seat]}." for seat in view.seats)
    columns = "Square, start-up, field, fee, owner and staff; - is for sale at that price."
    return [*rows, " ".join([columns, f"{INVEST_NI} is Invest NI and {RUNWAY} is Runway.", *seats])]


def _holdings(view: View, seat: int) -> list[str]:
    startups = listed(
        f"{STARTUPS[square].name} ({STARTUPS[square].field}, fee {pounds(view.fee(square))})"
        for square in view.owned_by(seat)
    )
    money = f"{pounds(view.cash[seat])} in cash, is worth {pounds(view.worth(seat))}"
    return [f"{who(seat)} has {money} and owns {startups or 'no start-up'}."]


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
    examples = suggested(use for move in (Takeover, Swap, Buyout) for use in islice(move.legal(view, seat), 1))
    how = f"You can ask with {examples}." if examples else "You can ask for none of them just now."
    odds = [] if view.allows_deals else ["A rival seldom sells the last of a field at these prices."]
    return [" ".join([*by_rival, f"You have {pounds(view.cash[seat])}.", how, *odds])]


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
    uses = [use for move in (HireInField, Hire) for use in move.legal(view, seat) if field in use.command + use.clues]
    warning = f" {LAST_MOVE}" if any(use.ends_game for use in uses) else ""
    commands = suggested((replace(use, ends_game=False) for use in uses), 4)
    return f"{cost}, and you can make {counted(most, 'hire')}: {commands}.{warning} New fees: {fees}."
