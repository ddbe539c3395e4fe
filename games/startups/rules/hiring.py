"""Hiring: in a whole field, evenly, at any time."""

from gm_bot.api import Play, Refusal, counted, listed, who
from gm_bot.games.startups.commands.turns import Hire, HireInField
from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, HIRE_COSTS, MOST_HIRES, STARTUPS, startup_on
from gm_bot.games.startups.rules.payments import pay
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text.names import balances, next_hire, pounds
from gm_bot.games.startups.text.prompts import refusal


def hire_at(state: State, seat: int, move: Hire, play: Play) -> None:
    square, startup = move.square, startup_on(move.square)
    _require_hires(state, seat, startup.field, 1)
    if square not in (allowed := state.least_staffed(startup.field)):
        first = STARTUPS[allowed[0]]
        cause = (
            f"{startup.name} already has its CTO."
            if state.levels[square] == CTO_LEVEL
            else f"A field is staffed evenly: {first.name} must catch up with {startup.name} first."
        )
        raise Refusal(cause)
    _make_hires(state, seat, startup.field, [square], play)


def hire_in_field(state: State, seat: int, move: HireInField, play: Play) -> None:
    """Each hire goes to the lowest level, and among equals to the lowest square."""
    field, count = move.field, move.count
    if field not in FIELDS or not 1 <= count <= MOST_HIRES:
        raise refusal(state, seat, f"Name {listed(FIELDS, 'or')}, and from 1 to {MOST_HIRES} hires.")
    _require_hires(state, seat, field, count)
    _make_hires(state, seat, field, state.hiring_order(field)[:count], play)


def _require_hires(state: State, seat: int, field: str, count: int) -> None:
    most = state.affordable_hires(seat).get(field, 0)
    if count <= most:
        return
    vacancies = state.vacancies(field)
    if lacking := state.lacking(seat, field):
        names = listed(STARTUPS[square].name for square in lacking)
        cause = f"To hire in {field} you must own all of it, and you lack {names}."
    elif not vacancies:
        cause = f"The {field} field is fully staffed."
    elif count > vacancies:
        cause = f"The {field} field has room for only {counted(vacancies, 'more hire')}."
    else:
        cause = f"That would cost {pounds(count * HIRE_COSTS[field])}, and you have {pounds(state.cash[seat])}"
        cause += f", enough for {most}." if most else "."
    raise Refusal(cause)


def _make_hires(state: State, seat: int, field: str, squares: list[int], play: Play) -> None:
    cost = len(squares) * HIRE_COSTS[field]
    pay(state, play, "hire", seat, None, cost, squares[0])
    for square in squares:
        state.levels[square] += 1
    if not play.is_heard:
        return
    payment = f"for {pounds(cost)} {balances(state, seat)}"
    if len(squares) == 1:
        name, fee = STARTUPS[squares[0]].name, pounds(state.fee(squares[0]))
        role = next_hire(state.levels[squares[0]] - 1)
        play.announce(f"{who(seat)} hires {role} at {name} {payment}: fee {fee}.")
    else:
        fees = listed(pounds(state.fee(square)) for square in FIELDS[field])
        play.announce(f"{who(seat)} makes {len(squares)} hires in {field} {payment}: fees {fees}.")
