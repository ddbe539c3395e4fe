"""What things are worth to the computer, in points at the end of the game."""

from gm_bot.games.technopoly.rules import upkeep
from gm_bot.games.technopoly.rules.cards import COSTS, Card
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.rules.work.creating import is_exhausted
from gm_bot.games.technopoly.state import FIRST_END_ROLL, Board, Kind

HELPFUL = (Card.PLENTIFUL, Card.SELF_REPLICATING, Card.INVULNERABLE)
"""Cards worth the risk of a response, best first."""
SPOILERS = (
    Card.FLAWED, Card.ILLEGAL, Card.POLLUTANT, Card.WORTHLESS, Card.UNIQUE, Card.HIGH_MAINTENANCE, Card.FUEL_3C,
    Card.FUEL_2C, Card.FUEL_1P, Card.FUEL_1C_STAR, Card.FUEL_1C, Card.ELABORATE, Card.POLLUTING, Card.UNSTABLE,
    Card.LIMITED, Card.MYSTERIOUS,
)  # fmt: skip
"""Cards that make a type a poor way to score, most damaging first."""
DRAWBACKS = (*SPOILERS, Card.NOISY, Card.UNSTOPPABLE, *COSTS)


def scores_reliably(kind: Kind) -> bool:
    """Whether a stack of it can be relied on to score at the end."""
    fragile = (
        kind.has(Card.UNIQUE) or kind.has(Card.UNSTABLE) or upkeep.needs_watching(kind) or upkeep.needs_feeding(kind)
    )
    return points(kind) > 0 and not is_dangerous(kind) and not (fragile and not kind.has(Card.INVULNERABLE))


def is_dangerous(kind: Kind) -> bool:
    """A Mysterious type can be made Illegal at the last moment."""
    return kind.has(Card.ILLEGAL) or kind.has(Card.MYSTERIOUS)


def output(board: Board, kind: Kind) -> float:
    """The points that one Robot makes of it in a turn, counting only types that need no fuel."""
    if not scores_reliably(kind) or kind.has(Card.FLAWED) or kind.slots_for("creation") or is_exhausted(board, kind):
        return 0
    if kind.has(Card.LIMITED) and not kind.is_machine and (kind.last_mining_round or 0) < FIRST_END_ROLL:
        return 0
    units = (2 if kind.has(Card.PLENTIFUL) else 1) * (1.5 if kind.has(Card.SELF_REPLICATING) else 1)
    safety = 1.1 if kind.has(Card.INVULNERABLE) else 1
    return (units * safety - kind.has(Card.POLLUTING)) / (3 if kind.has(Card.ELABORATE) else 1)


def best_output(board: Board, seat: int) -> float:
    return max(output(board, kind) for kind in board.rights_of(seat))


def doublings_left(board: Board) -> int:
    return max(0, FIRST_END_ROLL - board.round)


def robot_floor(board: Board, seat: int) -> float:
    """The least that a Robot gained now should earn: it may yet double, and then mines in the last round."""
    next_turn = board.round + (seat <= board.mover)
    if next_turn <= FIRST_END_ROLL:
        return float(2 ** (FIRST_END_ROLL - next_turn))
    return 1 if next_turn == board.round else 0  # there may be no next round


def robot_ceiling(board: Board) -> float:
    """The most that a Robot should earn anyone, with a rich Fuel and a long game."""
    return float(4 * 2 ** doublings_left(board))
