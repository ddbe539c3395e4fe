"""What one Robot's task or one Machine's run is worth, in points at the end of the game."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from math import inf
from typing import NamedTuple

from gm_bot.games.technopoly.rules.cards import COSTS, Card
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.rules.work.orders import fires_twice, workers_for
from gm_bot.games.technopoly.state import FIRST_END_ROLL, ROBOT, Kind

RICH = frozenset({Card.PLENTIFUL, Card.SELF_REPLICATING})
"""The cards that make a Fuel richer."""
# A Mysterious type can be made Illegal at the last moment.
_DANGEROUS = frozenset({Card.ILLEGAL, Card.MYSTERIOUS})
_PERISHABLE = frozenset({Card.UNIQUE, Card.UNSTABLE, Card.HIGH_MAINTENANCE, Card.FUEL_1P})
_UNFIT_TO_MINE = frozenset({Card.FLAWED, Card.NOISY, Card.POLLUTING})
_UNFIT_TO_RUN = frozenset({Card.NOISY, Card.ILLEGAL, Card.HIGH_MAINTENANCE})
_UNFIT_TO_BUILD = _UNFIT_TO_RUN | {Card.FLAWED, Card.MYSTERIOUS}
_EASY_PREY = frozenset({Card.FRAGILE, Card.UNSTABLE})  # a rival wrecks such Machines as fast as they are built


class Merits(NamedTuple):
    """All that a type's cards mean for making points with it. A burnt Fuel or a Waste costs one point."""

    points: int
    is_dangerous: bool
    keeps: bool  # whether a stack of it can be relied on to score
    output: float  # the points that one Robot makes of it in a turn, if it needs no Fuel
    batch: int
    workers: int
    price: int
    breeds: bool
    is_machine: bool
    is_buildable: bool
    most: float  # units that one player can keep
    crew: int
    runs: float  # in a turn
    minings: int  # in a run
    running_cost: int
    upkeep: int
    is_one_shot: bool

    def run_gain(self, ore: float) -> float:
        """What a unit adds in a turn, after its costs and what its crew could have mined. One mining yields `ore`."""
        return self.runs * max(0, (self.minings - self.crew) * ore - self.running_cost) - self.upkeep

    def build_gain(self, ore: float, turns: float) -> float:
        """What one Robot's work on it comes to, with that many turns left to run it."""
        runs = (self.run_gain(ore) - self.points) * min(1, turns) if self.is_one_shot else self.run_gain(ore) * turns
        return ((self.points + runs) * self.batch - self.price) / self.workers

    def growth(self, from_round: int) -> float:
        """What a unit made then has become by the first end roll, or half as much again for the chance of more."""
        return float(max(1.5, (1 + self.batch) ** (FIRST_END_ROLL - from_round))) if self.breeds else 1


def merits(kind: Kind) -> Merits:
    return _ROBOT if kind.id == ROBOT else merits_of(*kind.cards)


@lru_cache(maxsize=4096)
def merits_of(*cards: Card) -> Merits:
    kind, costs = Kind(id=-1, cards=list(cards)), Counter[str]()
    for cost in filter(None, map(COSTS.get, cards)):
        costs[cost.use] += cost.points
    lasts, is_dangerous = kind.has(Card.INVULNERABLE), not _DANGEROUS.isdisjoint(cards)
    keeps = points(kind) > 0 and not is_dangerous and (lasts or _PERISHABLE.isdisjoint(cards))
    batch, workers, shots = 1 + kind.has(Card.PLENTIFUL), workers_for(kind), 1 + fires_twice(kind)
    crew = 0 if kind.has(Card.AUTOMATIC) else workers
    runs = kind.is_machine and _UNFIT_TO_RUN.isdisjoint(cards) and not (crew and kind.has(Card.HAZARDOUS))
    return Merits(
        points=points(kind),
        is_dangerous=is_dangerous,
        keeps=keeps,
        output=batch / workers if keeps and not costs["creation"] and _UNFIT_TO_MINE.isdisjoint(cards) else 0,
        batch=batch,
        workers=workers,
        price=costs["creation"] + batch * kind.has(Card.POLLUTING),
        breeds=kind.has(Card.SELF_REPLICATING) and not kind.has(Card.ELABORATE) and not kind.is_machine,
        is_machine=kind.is_machine,
        is_buildable=runs and _UNFIT_TO_BUILD.isdisjoint(cards) and (lasts or _EASY_PREY.isdisjoint(cards)),
        most=1 if kind.has(Card.UNIQUE) and not lasts else inf,
        crew=crew,
        runs=runs / (1 + kind.has(Card.SLOW)),
        minings=shots * (2 if kind.has(Card.MINER) else kind.has(Card.COPIER)),
        running_cost=shots * (costs["activation"] + kind.has(Card.POLLUTING)),
        upkeep=0 if lasts else costs["upkeep"],
        is_one_shot=kind.has(Card.ONE_SHOT) and not lasts,
    )


_ROBOT = merits_of(Card.WORTHLESS)._replace(is_machine=True)


def is_supplied(machine: Kind, fuels: Collection[int]) -> bool:
    """Whether those Fuels meet all of its costs."""
    return not machine.slots or all(
        slot.fuel in fuels or (slot.use == "activation" and machine.has(Card.ECOLOGICAL)) for slot in machine.slots
    )
