"""Carrying an order out, with the result that as many orders for one would have.

Units go singly at the start, at the end and wherever anything changes. Between those, all that would do just the same
go as a batch. A million then cost little more than one, yet an Unstable Fuel is gone before a second unit can burn it.
"""

from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from math import prod
from random import Random

from gm_bot.api import Play, Refusal, who
from gm_bot.games.technopoly.commands.arguments import Quantity
from gm_bot.games.technopoly.rules import stockpiles
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.work.orders import (
    ELABORATE_CREW,
    Order,
    Plan,
    StageUse,
    fires_twice,
    highest_working,
)
from gm_bot.games.technopoly.state import State
from gm_bot.games.technopoly.text.names import amount, amounts

MOST_STEPS = 250
_EVENTFUL = frozenset({Card.UNIQUE, Card.POLLUTING, Card.HAZARDOUS, Card.ONE_SHOT, Card.RAPID_FIRE})


def count_for(order: Order, wanted: Quantity | None, write: Callable[[int], str]) -> int:
    """The count to carry out, or a refusal that gives the largest that would work."""
    if not isinstance(wanted, int) and (most := order.most()):
        if wanted is None and most > 1:
            raise Refusal(f"How many? It can be from 1 to {most:,}.", cures=[write(most), write(1)])
        return most
    count = wanted if isinstance(wanted, int) else 1
    try:
        if not order.plan(count).repeats:
            raise Refusal(f"That is Elaborate, so it takes {ELABORATE_CREW} Manipulator shots.")
    except Refusal as cause:
        if not (most := order.most()):
            raise
        if not (most < count <= order.ceiling() and order.job.repeatable and _works_in_steps(order, count)):
            raise Refusal(f"{cause.cause} The most you can do is {most:,}.", cures=[write(most)]) from None
    return count


def carry_out(order: Order, state: State, count: int, play: Play) -> None:
    execution = _Execution(order, state, play)
    left = execution.run(count)
    if play.is_heard:
        execution.announce()
    execution.aftermath.announce(play)
    if left and not order.job.is_over:
        play.announce("The order stops there.")
    order.job.follow_up(state, play)


def _works_in_steps(order: Order, count: int) -> bool:
    """An order that cannot be paid for in advance may pay its way, as when Drills burn the Coal that they mine."""
    trial = deepcopy(order)
    state = State(board=trial.job.board, hands=[[] for _ in trial.job.board.players])
    return not _Execution(trial, state, Play.scratch(Random(0))).run(count)


class _Execution:
    def __init__(self, order: Order, state: State, play: Play) -> None:
        self._order, self._job, self._state, self._play = order, order.job, state, play
        self._board = state.board
        self.aftermath = stockpiles.Aftermath(state.board)
        self._burnt: dict[int, int] = defaultdict(int)
        self._units = [0] * len(order.stages)
        self._action = ""
        # Manipulators that share Elaborate work go in threes.
        self._stride = prod(stage.crew for stage in order.stages[1:]) * order.job.workers if order.stages else 1

    def run(self, count: int) -> int:
        """Do as much of the count as can be done, and say how much is left."""
        if self._is_uneventful() and (plan := self._plan(count)) and self._job.is_steady(plan.repeats, plan.bill):
            if not self._job.product:
                return count - self._step(count, plan, is_batch=False)
            self._spend(plan)
            self._perform(plan.repeats)
            return 0
        left, previous = count, None
        for _ in range(MOST_STEPS):
            if not left or (self._job.is_over and not self._order.committed):
                break
            size = self._stride if left >= 2 * self._stride else left
            if (plan := self._plan(size)) is None:
                break
            footprint = _footprint(plan)
            strides = self._batch(left // size - 1, footprint) if footprint == previous else 1
            if strides > 1:
                size, plan = size * strides, self._plan(size * strides) or plan
            previous = None if strides > 1 else footprint
            left -= self._step(size, plan, is_batch=strides > 1)
        return left

    def announce(self) -> None:
        order = self._order
        running = " to run ".join(map(amount, self._units, (stage.machine for stage in order.stages)))
        steps = [
            f"burns {amounts(self._board, self._burnt)}" if self._burnt else "",
            f"runs {running}" if running else "",
        ]
        before = ", ".join(filter(None, steps))
        forced = " (Unstoppable)" if order.forced else ""
        if self._job.is_news or running:
            self._play.announce(f"{who(self._job.mover)} {f'{before} and ' if before else ''}{self._action}{forced}.")

    def _is_uneventful(self) -> bool:
        """Whether it can go in one step, since no unit's work burns anything or changes the next one's."""
        order, job = self._order, self._job
        is_direct = self._stride == 1 and len(order.stages) <= bool(job.product) and not order.committed
        is_plain = all(not kind.slots and _EVENTFUL.isdisjoint(kind.cards) for kind in order.subjects)
        return is_direct and is_plain and job.workers > 0

    def _perform(self, repeats: int) -> None:
        self._job.done += repeats
        self._action = self._job.perform(self._state, repeats, self._play)

    def _plan(self, size: int) -> Plan | None:
        """Shots that a rival aims are paid for even if they can do nothing."""
        order, job, usable = self._order, self._job, None
        if order.committed:
            is_spent = job.is_over or (job.single and job.done)
            usable = 0 if is_spent else highest_working(lambda most: order.allows(size, most), order.repeats(size))
        try:
            return order.plan(size, usable)
        except Refusal:
            return None

    def _batch(self, most: int, footprint: dict[object, int]) -> int:
        """How many strides can go at once."""

        def is_alike(strides: int) -> bool:
            plan = self._plan(strides * self._stride)
            if plan is None or not self._job.is_steady(plan.repeats, plan.bill):
                return False
            return _footprint(plan) == {part: strides * each for part, each in footprint.items()}

        return highest_working(is_alike, most) or 1

    def _step(self, size: int, plan: Plan, *, is_batch: bool) -> int:
        """Carry out one plan, and say how much of the count it used."""
        job = self._job
        needed = job.attempt(plan.repeats, self._play) if plan.repeats else 0
        if needed < plan.repeats:
            plan = self._order.plan(size, needed)  # attackers with nothing left to hit stay ready, and burn nothing
            size = plan.uses[0].units if plan.uses else needed
        self._spend(plan)
        if not is_batch:
            self._burn(plan)
        if needed:
            self._perform(needed)
            if job.product:
                self.aftermath.pollute(job.product, job.waste_made())
        for use in plan.uses:
            self.aftermath.pollute(use.stage.machine, use.shots)
        if is_batch:  # within it, what one unit makes is there for the next to burn
            self._burn(plan)
        self._take_losses(plan, job.beaten if needed else 0)
        self.aftermath.settle()
        return size

    def _spend(self, plan: Plan) -> None:
        board, seat, turn = self._board, self._job.mover, self._board.turn
        for kind in self._order.subjects:
            turn.subjects += [] if kind.id in turn.subjects else [kind.id]
            turn.noisy |= kind.has(Card.NOISY)
        board.stack(seat, board.robot).ready -= plan.robots
        for place, use in enumerate(plan.uses):
            stack = board.stack(seat, use.stage.machine)
            self._units[place] += use.units
            if use.stage.again:
                stack.second_shots[use.stage.ability] -= use.units
            else:
                stack.ready -= use.units
                stack.ran += use.units

    def _burn(self, plan: Plan) -> None:
        for key, count in plan.bill.burnt.items():
            self._burnt[key] += count
            stockpiles.burn(self._board, self._job.mover, self._board.kinds[key], count)

    def _take_losses(self, plan: Plan, beaten: int) -> None:
        """Each link of the chain can lose only the units that it put to work, and each of those once."""
        board, uses = self._board, plan.uses
        crews = uses[0].units * uses[0].stage.crew if uses else plan.robots
        links = [(board.robot, crews), *((use.stage.machine, use.units) for use in uses)]
        lost = []
        for place, (kind, used) in enumerate(links):
            if kind.has(Card.ONE_SHOT):
                count, cause = used, Card.ONE_SHOT.value
            elif place < len(uses):
                count, cause = _crews_killed(uses[place]) * uses[place].stage.crew, Card.HAZARDOUS.value
            else:
                count, cause = beaten, "beaten in the attack"
            self.aftermath.lose(self._job.mover, kind, min(count, used), cause)
            lost.append(0 if kind.has(Card.INVULNERABLE) else count)
        if uses:
            self._keep_second_shots(uses[0], lost[1] + (_crews_killed(uses[0]) if uses[0].stage.crew else 0))

    def _keep_second_shots(self, use: StageUse, out_of_action: int) -> None:
        stage = use.stage
        stack = self._board.stack(self._job.mover, stage.machine)
        used = stack.count - stack.ready - sum(stack.second_shots.values())
        saved = min(2 * use.units - use.shots - out_of_action, used)
        if saved > 0 and fires_twice(stage.machine) and not stage.again:
            stack.second_shots[stage.ability] = stack.second_shots.get(stage.ability, 0) + saved


def _footprint(plan: Plan) -> dict[object, int]:
    """All that a plan uses. Two plans are alike if one's is a multiple of the other's."""
    hazards = {("hazard", place): use.hazardous_slots for place, use in enumerate(plan.uses)}
    return dict([("repeats", plan.repeats), ("robots", plan.robots), *plan.bill.burnt.items(), *hazards.items()])


def _crews_killed(use: StageUse) -> int:
    return use.units if use.stage.machine.has(Card.HAZARDOUS) else min(use.units, use.hazardous_slots)
