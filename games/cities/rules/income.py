"""Rolling, the squares that a roll activates, and what they pay."""

from functools import cache, lru_cache

from gm_bot.api import Play, Refusal
from gm_bot.games.cities.rules.board import BIT, GRID, TOUCHING, Board
from gm_bot.games.cities.rules.numbers import CITY_PAYS, EMPTY_PAYS, FACES, ROAD_PAYS
from gm_bot.games.cities.state import Hit, Income, State
from gm_bot.games.cities.text.names import gains_and_totals, rolls

Assignment = tuple[int, int]
"""The column die and the row die."""


def roll(state: State, play: Play) -> None:
    dice = play.dice("roll", state.round, state.mover)
    state.dice = (dice.roll(FACES), dice.roll(FACES))


def assignments(dice: tuple[int, int]) -> list[Assignment]:
    """The ways to read a roll, with the lower die as column first. A double has one."""
    return sorted({dice, (dice[1], dice[0])})


@cache
def activated_by(assignment: Assignment) -> list[str]:
    column, row = assignment
    crossings = (GRID.at(column + right, row + down) for down in (0, FACES) for right in (0, FACES))
    return [square for square in crossings if square]


def pick_command(assignment: Assignment) -> str:
    return f"pick {activated_by(assignment)[0]}"


@lru_cache(maxsize=1024)
def payout(board: Board, assignment: Assignment) -> dict[int, int]:
    """Gold by seat, for those who earn any."""
    gold = [0] * len(board.holdings)
    for square in activated_by(assignment):
        _, cities, each = _paid_by(board, square)
        for seat, own in enumerate(board.holdings) if cities else ():
            gold[seat] += each * (cities & own).bit_count()
    return {seat: amount for seat, amount in enumerate(gold) if amount}


def hits(board: Board, assignment: Assignment) -> tuple[Hit, ...]:
    found = []
    for square in activated_by(assignment):
        kind, cities, each = _paid_by(board, square)
        if gold := {seat: each * (cities & own).bit_count() for seat, own in enumerate(board.holdings) if cities & own}:
            found.append(Hit.model_validate({"square": square, "kind": kind, "gold": gold}))
    return tuple(found)


def _paid_by(board: Board, square: str) -> tuple[str, int, int]:
    """What is on a square, the cities that it pays, and how much to each."""
    if (bit := BIT[square]) & board.cities:
        return "city", bit, CITY_PAYS
    if bit & board.roads:
        return "road", board.linked_to(bit) & board.cities, ROAD_PAYS
    return "empty", TOUCHING[square] & board.cities, EMPTY_PAYS


def pick_matters(state: State) -> bool:
    board, (first, second) = state.board, state.dice
    return payout(board, (first, second)) != payout(board, (second, first))


def richer_pick(state: State) -> Assignment:
    """The one that pays the mover more, then the rivals less, then the one with the lower die as column."""

    def merit(assignment: Assignment) -> tuple[int, int]:
        gold = dict(payout(state.board, assignment))
        return gold.pop(state.mover, 0), -sum(gold.values())

    return max(assignments(state.dice), key=merit)


def assignment_activating(state: State, square: str) -> Assignment:
    for assignment in assignments(state.dice):
        if square in activated_by(assignment):
            return assignment
    raise _not_rolled(state, f"cannot activate {square}")


def collect(state: State, assignment: Assignment, play: Play) -> None:
    """Pay everyone for the mover's pick, and go on to building."""
    if assignment not in assignments(state.dice):
        raise _not_rolled(state, f"is not {assignment[0]} and {assignment[1]}")
    gold = payout(state.board, assignment)
    for seat, amount in gold.items():
        state.gold[seat] += amount
        if seat != state.mover:
            state.windfalls[seat] = state.windfalls.get(seat, 0) + amount
    state.activated = list(activated_by(assignment))
    state.phase = "build"
    if not play.is_heard:
        return
    income = Income(roller=state.mover, assignment=assignment, hits=hits(state.board, assignment))
    state.incomes = [*state.incomes, income][-len(state.playing) :]
    where = f", hitting {' '.join(hit.square for hit in income.hits)}" if gold else ""
    play.announce(f"{rolls(state)}{where}: {gains_and_totals(state, gold)}.")


def _not_rolled(state: State, fault: str) -> Refusal:
    return Refusal(f"Your roll of {state.dice[0]},{state.dice[1]} {fault}.")
