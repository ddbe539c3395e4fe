"""Rolling, the squares that a roll activates, and what they pay."""

from collections import Counter

from gm_bot.api import Play, Refusal
from gm_bot.games.cities.rules.board import GRID, Board
from gm_bot.games.cities.rules.numbers import CITY_PAYS, EMPTY_PAYS, FACES, ROAD_PAYS
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import either, gains_and_totals, rolls

Assignment = tuple[int, int]
"""The column die and the row die."""


def roll(state: State, play: Play) -> None:
    dice = play.dice("roll", state.round, state.mover)
    state.dice = (dice.roll(FACES), dice.roll(FACES))


def assignments(dice: tuple[int, int]) -> list[Assignment]:
    """The ways to read a roll, with the lower die as column first. A double has one."""
    return sorted({dice, (dice[1], dice[0])})


def activated_by(assignment: Assignment) -> list[str]:
    column, row = assignment
    crossings = (GRID.at(column + right, row + down) for down in (0, FACES) for right in (0, FACES))
    return [square for square in crossings if square]


def pick_command(assignment: Assignment) -> str:
    return f"pick {activated_by(assignment)[0]}"


def payout(board: Board, assignment: Assignment) -> dict[int, int]:
    """Gold by seat, for those who earn any."""
    gold: Counter[int] = Counter()
    for square in activated_by(assignment):
        if square in board.owners:
            gold[board.owners[square]] += CITY_PAYS
        elif square in board.roads:
            for city in board.network_of[square].cities:
                gold[board.owners[city]] += ROAD_PAYS
        else:
            for city in board.cities_touching(square):
                gold[board.owners[city]] += EMPTY_PAYS
    return dict(sorted(gold.items()))


def pick_matters(state: State) -> bool:
    choices = assignments(state.dice)
    return payout(state.board, choices[0]) != payout(state.board, choices[-1])


def richer_pick(state: State) -> Assignment:
    """The one that pays the mover more, then the rivals less, then the one with the lower die as column."""

    def merit(assignment: Assignment) -> tuple[int, int]:
        gold = payout(state.board, assignment)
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
    state.activated = activated_by(assignment)
    state.phase = "build"
    where = f" for {' '.join(state.activated)}" if gold else ""  # most early rolls miss, and should be quick to read
    play.announce(f"{rolls(state)}{where}: {gains_and_totals(state, gold)}.")


def _not_rolled(state: State, fault: str) -> Refusal:
    choices = either(*map(pick_command, assignments(state.dice)))
    return Refusal(f"Your roll of {state.dice[0]},{state.dice[1]} {fault}. Send {choices}.")
