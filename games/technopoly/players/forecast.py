"""The score that a player is heading for if nobody interferes. Rights, designs and draws are judged by it."""

from collections.abc import Sequence
from functools import cache
from math import inf

from gm_bot.games.technopoly.players import values
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, Board, Kind

_LAST_ROUND_FORESEEN = 14


@cache
def chance_of_round(now: int, later: int) -> float:
    """That the game lasts until then."""
    if later <= max(now, FIRST_END_ROLL):
        return 1
    return chance_of_round(now, later - 1) * max(0, 1 - (later - 1) / DIE)


@cache
def rounds_after(now: int, later: int) -> float:
    """How many rounds are to be expected after that one."""
    return sum(chance_of_round(now, number) for number in range(later + 1, DIE + 1))


def turns_left(board: Board, seat: int) -> float:
    """Not counting one that has begun."""
    return (seat > board.mover) + rounds_after(board.round, board.round)


class Plan:
    """The best use of some rights."""

    def __init__(self, board: Board, rights: Sequence[Kind]) -> None:
        outputs = {kind.id: values.output(board, kind) for kind in rights if not kind.is_machine}
        fuels = [kind for kind in rights if outputs.get(kind.id)]
        self.fuels = sorted(fuels, key=lambda kind: -outputs[kind.id] * values.growth(kind, board.round))
        self.supplies = {fuel.id for fuel in fuels if not fuel.has(Card.INERT)}
        self.machines = [
            kind
            for kind in rights
            if kind.abilities and values.is_fit_to_build(kind) and values.is_supplied(kind, self.supplies)
        ]
        self._board, self._outputs = board, outputs
        self._steady = max([1, *outputs.values()])  # anyone can invent a plain Fuel
        self._breeders = list(filter(values.breeds, fuels))

    def ore(self, number: int) -> float:
        """What mining once in that round comes to."""
        bred = (self._outputs[fuel.id] * values.growth(fuel, number) for fuel in self._breeders)
        return max([self._steady, *bred]) if self._breeders else self._steady

    def worth_building(self, number: int) -> list[Kind]:
        """The Machines that beat mining in that round, best first."""
        now = self._board.round
        turns, ore = rounds_after(now, number) / (chance_of_round(now, number) or 1), self.ore(number + 1)
        gains = [(values.build_gain(kind, ore, turns), kind) for kind in self.machines]
        return [kind for gain, kind in sorted(gains, key=lambda pair: -pair[0]) if gain > self.ore(number)]

    def is_growing(self, number: int) -> bool:
        """Whether another Robot is worth more than anything else that its builder could make."""
        if number == FIRST_END_ROLL - 1:
            return not self._breeders and not self.worth_building(number)
        return number < FIRST_END_ROLL


def forecast(board: Board, seat: int, rights: Sequence[Kind] | None = None, *, resting: bool = False) -> float:
    """With other `rights` than the seat's own, if given; `resting` leaves out the turn under way."""
    plan = Plan(board, board.rights_of(seat) if rights is None else rights)
    stacks, cap = board.players[seat].stacks, board.options.machinecap or board.options.counters or inf
    is_working = seat == board.mover and not resting
    first = board.round + (seat <= board.mover)
    robots: float = board.count(seat, board.robot)
    total, fleet = 0.0, dict[int, float]()
    kinds = {kind.id: kind for kind in plan.machines}
    for kind in board.owned(seat):
        bred = kind.cards and values.output(board, kind) and values.breeds(kind)
        total += points(kind) * stacks[kind.id].count * (values.growth(kind, first - 1 - is_working) if bred else 1)
        if kind.abilities and values.is_fit_to_run(kind) and values.is_supplied(kind, plan.supplies):
            fleet[kind.id], kinds[kind.id] = stacks[kind.id].count, kind
    for number in range(first - is_working, max(first, _LAST_ROUND_FORESEEN) + 1):
        is_under_way, ore = number < first, plan.ore(number)
        workers = board.ready_robots if is_under_way else robots
        made = 0.0
        for key, count in fleet.items():
            running = stacks[key].ready if is_under_way else count
            made += running * values.run_gain(kinds[key], ore)
            if kinds[key].has(Card.ONE_SHOT):
                fleet[key] -= running
                made -= running * points(kinds[key])
        if plan.is_growing(number):
            built = max(0, min(workers, cap - robots))
            robots, workers = robots + built, workers - built
        for kind in plan.worth_building(number) if workers and plan.machines else ():
            each = values.batch(kind) / (3 if kind.has(Card.ELABORATE) else 1)
            most = min(cap, robots / values.crew(kind)) if values.crew(kind) else cap
            spent = max(0, min(workers, (most - fleet.get(kind.id, 0)) / each))
            fleet[kind.id], workers = fleet.get(kind.id, 0) + spent * each, workers - spent
            made += spent * values.build_gain(kind, ore, turns=0)
        total += (made + workers * ore) * chance_of_round(board.round, number)
    return total
