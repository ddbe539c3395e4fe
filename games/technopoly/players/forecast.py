"""The score that a player is heading for if nobody interferes. Designs, draws, rights and chances are judged by it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from gm_bot.games.technopoly.players.values import Merits, is_supplied, merits
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT, Board, Kind

_ENDINGS_FORESEEN = 4
Fleet = tuple[tuple[Merits, int, int], ...]  # each Machine, with its units and those of them that are ready


@cache
def endings(now: int) -> tuple[tuple[int, float], ...]:
    """The rounds that may be the last, each with its chance. The latest stands for all that follow it."""
    found, left, first = [], 1.0, max(now, FIRST_END_ROLL)
    for number in range(first, first + _ENDINGS_FORESEEN - 1):
        found.append((number, left * min(1, number / DIE)))
        left -= found[-1][1]
    return (*found, (first + _ENDINGS_FORESEEN - 1, left))


@cache
def rounds_after(number: int) -> float:
    """How many rounds are to be expected after that one."""
    return sum(chance * (last - number) for last, chance in endings(number))


def turns_left(board: Board, seat: int) -> float:
    """Not counting one that has begun."""
    return (seat > board.mover) + rounds_after(board.round)


class Means(NamedTuple):
    """What a player's rights let them make."""

    fuels: tuple[Merits, ...]
    machines: tuple[Merits, ...]

    def adding(self, design: Merits) -> "Means":
        if design.is_machine:
            return Means(self.fuels, (*self.machines, design)) if design.is_buildable else self
        return Means((*self.fuels, design), self.machines) if design.output else self


class Round(NamedTuple):
    """The best use of some means in one round."""

    ore: float  # what mining once comes to
    machines: tuple[int, ...]  # the places of those that beat mining, best first
    is_growing: bool  # whether another Robot is worth more than anything else that its builder could make


@lru_cache(maxsize=2048)
def best_use(means: Means, number: int) -> Round:
    # Anyone can invent a plain Fuel.
    ore, next_ore = (max([1, *(fuel.output * fuel.growth(n) for fuel in means.fuels)]) for n in (number, number + 1))
    gains = [machine.build_gain(next_ore, rounds_after(number)) for machine in means.machines]
    worthwhile = sorted((place for place, gain in enumerate(gains) if gain > ore), key=lambda place: -gains[place])
    has_better = bool(worthwhile) or any(fuel.breeds for fuel in means.fuels)
    return Round(ore, tuple(worthwhile), number < FIRST_END_ROLL - has_better)


class Plan:
    """What a player would make with their rights, or with others."""

    def __init__(self, board: Board, seat: int, rights: Sequence[Kind] | None = None) -> None:
        self.board, self.seat = board, seat
        self.fuels: list[Kind] = []
        self.machines: list[Kind] = []
        for kind in board.rights_of(seat) if rights is None else rights:
            if (its := merits(kind)).is_machine:
                self.machines += [kind] * its.is_buildable
            elif its.output and (kind.last_mining_round or inf) >= max(board.round, FIRST_END_ROLL):
                self.fuels.append(kind)
        self.supplies = {fuel.id for fuel in self.fuels if Card.INERT not in fuel.cards}
        if self.machines:
            self.machines = [kind for kind in self.machines if is_supplied(kind, self.supplies)]
        self.means = Means(tuple(map(merits, self.fuels)), tuple(map(merits, self.machines)))
        self.now = best_use(self.means, board.round)

    def outlook(self, design: Merits | None = None, *, resting: bool = False) -> list[float]:
        """The score at each of the `endings`, with a further design if given. `resting` leaves out this turn."""
        board, seat = self.board, self.seat
        means = self.means.adding(design) if design else self.means
        is_working = seat == board.mover and not resting
        first = board.round + (seat <= board.mover and not is_working)
        stock, owned, stacks = 0.0, {}, board.players[seat].stacks
        for key, stack in stacks.items():
            its = merits(kind := board.kinds[key])
            stock += its.points * stack.count * (its.growth(first - 1) if its.breeds and its.output else 1)
            if its.runs and is_supplied(kind, self.supplies):
                owned[key] = its, stack.count, stack.ready if is_working else stack.count
        fleet = [owned.pop(kind.id, (merits(kind), 0, 0)) for kind in self.machines]
        fleet += [(its, 0, 0) for its in means.machines[len(fleet) :]]
        robots, cap = stacks[ROBOT], board.options.machinecap or board.options.counters or inf
        workers = robots.ready if is_working else robots.count
        made = _made(means, (*fleet, *owned.values()), robots.count, workers, cap, first, endings(board.round)[0][0])
        return [stock + each for each in made]

    def forecast(self, design: Merits | None = None, *, resting: bool = False) -> float:
        scores = zip(endings(self.board.round), self.outlook(design, resting=resting), strict=True)
        return sum([chance * score for (_, chance), score in scores])


@lru_cache(maxsize=2048)
def _made(
    means: Means, fleet: Fleet, robots: float, workers: float, cap: float, first: int, end: int
) -> tuple[float, ...]:
    """The points made from round `first` to each ending from `end`."""
    units: list[float] = [count for _, count, _ in fleet]
    total, totals = 0.0, [0.0] * (first > end)
    for number in range(first, end + _ENDINGS_FORESEEN):
        ore, worthwhile, is_growing = best_use(means, number)
        for place, (machine, _, ready) in enumerate(fleet):
            if running := ready if number == first else units[place]:
                total += running * (machine.run_gain(ore) - machine.is_one_shot * machine.points)
                units[place] -= running * machine.is_one_shot
        if is_growing and robots < cap:
            built = min(workers, cap - robots)
            robots, workers = robots + built, workers - built
        for place in worthwhile:
            machine = means.machines[place]
            if (room := min(cap, machine.most, robots / machine.crew if machine.crew else inf) - units[place]) > 0:
                each = machine.batch / machine.workers
                spent = min(workers, room / each)
                units[place], workers = units[place] + spent * each, workers - spent
                total += spent * machine.build_gain(ore, turns=0)
        total, workers = total + workers * ore, robots
        if number >= end:
            totals.append(total)
    return tuple(totals)
