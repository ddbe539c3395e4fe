"""What one Robot's task or one Machine's run is worth, in points at the end of the game."""

from collections.abc import Collection

from gm_bot.games.technopoly.rules import upkeep
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.rules.work.creating import is_exhausted
from gm_bot.games.technopoly.rules.work.orders import fires_twice, workers_for
from gm_bot.games.technopoly.state import FIRST_END_ROLL, Board, Kind

HELPFUL = (Card.PLENTIFUL, Card.SELF_REPLICATING)
"""The cards that make a Fuel richer."""
_UNFIT_TO_RUN = frozenset({Card.NOISY, Card.UNPREDICTABLE, Card.ILLEGAL, Card.HIGH_MAINTENANCE})
_UNFIT_TO_BUILD = _UNFIT_TO_RUN | {Card.FLAWED, Card.UNIQUE, Card.MYSTERIOUS}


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
    if not kind.cards:
        return points(kind)
    if not scores_reliably(kind) or kind.has(Card.FLAWED) or kind.slots_for("creation") or is_exhausted(board, kind):
        return 0
    if kind.has(Card.LIMITED) and not kind.is_machine and (kind.last_mining_round or 0) < FIRST_END_ROLL:
        return 0
    if kind.has(Card.NOISY) or kind.has(Card.POLLUTING):
        return 0
    return batch(kind) / workers_for(kind)


def batch(kind: Kind) -> int:
    return 2 if kind.has(Card.PLENTIFUL) else 1


def breeds(kind: Kind) -> bool:
    """Whether a stack of it doubles by itself."""
    return kind.has(Card.SELF_REPLICATING) and not kind.has(Card.ELABORATE) and not kind.is_machine


def growth(kind: Kind, from_round: int) -> float:
    """What a unit made in that round has become by the first end roll, or half as much again for the chance of more."""
    return float(max(1.5, (1 + batch(kind)) ** (FIRST_END_ROLL - from_round))) if breeds(kind) else 1


def crew(machine: Kind) -> int:
    return 0 if machine.has(Card.AUTOMATIC) else workers_for(machine)


def is_fit_to_run(machine: Kind) -> bool:
    kills = machine.has(Card.HAZARDOUS) and crew(machine)
    return _UNFIT_TO_RUN.isdisjoint(machine.cards) and not kills


def is_fit_to_build(machine: Kind) -> bool:
    return is_fit_to_run(machine) and _UNFIT_TO_BUILD.isdisjoint(machine.cards)


def is_supplied(machine: Kind, fuels: Collection[int]) -> bool:
    """Whether those Fuels meet all of its costs."""
    takes_any = machine.has(Card.ECOLOGICAL)
    return all(slot.fuel in fuels or (takes_any and slot.use == "activation") for slot in machine.slots)


def run_gain(machine: Kind, ore: float) -> float:
    """What a unit adds in a turn, after its costs and what its crew could have mined. One mining yields `ore`."""
    made = 2 if machine.has(Card.MINER) else 1 if machine.has(Card.COPIER) else 0
    shot = made * ore - len(machine.slots_for("activation")) - machine.has(Card.POLLUTING)
    run = shot * (2 if fires_twice(machine) else 1) - crew(machine) * ore
    return max(0, run) / (2 if machine.has(Card.SLOW) else 1) - len(machine.slots_for("upkeep"))


def build_gain(machine: Kind, ore: float, turns: float) -> float:
    """What one Robot's work on it comes to, with that many turns left to run it."""
    runs = run_gain(machine, ore)
    unit = points(machine) + runs * turns - machine.has(Card.POLLUTING)
    if machine.has(Card.ONE_SHOT):
        unit += (runs - points(machine)) * min(1, turns) - runs * turns
    return (unit * batch(machine) - len(machine.slots_for("creation"))) / workers_for(machine)
