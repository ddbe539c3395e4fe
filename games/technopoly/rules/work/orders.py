"""One order, however large, as one batch of arithmetic.

An order is a `Job`, done by Robots or through a chain of Machines: Robots may run Manipulators, which may run one
other Machine. It is planned without changing anything, so that the largest count that works can be searched for.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gm_bot.api import Play, Refusal, who
from gm_bot.games.technopoly.commands.arguments import Quantity
from gm_bot.games.technopoly.rules import stockpiles
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.rules.work.paying import Bill, takes_any_fuel
from gm_bot.games.technopoly.state import Board, Kind, State
from gm_bot.games.technopoly.text.names import amount, amounts, plural, short_list

ELABORATE_CREW = 3


class Job(ABC):
    """What an order finally does, some number of times. Each time is a "repeat"."""

    workers = 1
    """The Robots, or shots of a Machine, that each repeat takes."""
    single = False
    """Whether an order has only one repeat."""
    product: Kind | None = None
    """What it creates, `batch` times a repeat."""
    batch = 1
    beaten = 0
    """After `attempt`, the attackers that it has cost."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.mover = board.mover

    @property
    def is_news(self) -> bool:
        """Whether it is announced even when no Machine is run for it."""
        return True

    def check(self, repeats: int, bill: Bill) -> None:
        """Add the job's own costs to the bill, or raise `BareRefusal`. Fewer repeats must never be harder."""
        return

    def attempt(self, repeats: int, play: Play) -> int:
        """Roll any dice, and say how many of the repeats are needed."""
        return repeats

    @abstractmethod
    def perform(self, state: State, repeats: int, play: Play) -> str:
        """Do it, and say what the mover did: "mines 4 Coal"."""

    def follow_up(self, state: State, play: Play) -> None:
        """Anything that comes after the order has been announced and its losses taken."""
        return


@dataclass(frozen=True)
class Stage:
    """A Machine in an order's chain."""

    machine: Kind
    ability: Card
    shots_each: int

    @property
    def crew(self) -> int:
        return 0 if self.machine.has(Card.AUTOMATIC) else workers_for(self.machine)


@dataclass
class StageUse:
    """How much of a stage is put to work."""

    stage: Stage
    units: int
    shots: int
    hazardous_slots: int = 0


@dataclass(frozen=True)
class Plan:
    robots: int
    uses: list[StageUse]
    repeats: int
    bill: Bill


@dataclass(frozen=True)
class Order:
    job: Job
    stages: Sequence[Stage] = ()
    using: Sequence[Kind] = ()
    committed: int = 0
    """How many of the stages are paid for in full, even where shots go unused."""
    forced: bool = False
    """Unstoppable creations neither trigger nor obey Noisy."""

    def plan(self, count: int, most_repeats: int | None = None) -> Plan:
        """Staff and price the order, or raise `BareRefusal`."""
        board, job = self.job.board, self.job
        uses, repeats = self._staff(count, most_repeats)
        robots = uses[0].units * uses[0].stage.crew if uses else repeats * job.workers
        self._require_noisy_rule()
        if job.single and repeats > 1:
            raise BareRefusal("That is done once per order.")
        self._require_ready(robots, uses)
        bill = Bill(board, self.using)
        job.check(repeats, bill)
        # A Machine that takes any Fuel pays last, so as not to burn what another cost needs.
        for use in sorted(uses, key=lambda use: takes_any_fuel(use.stage.machine, "activation")):
            use.hazardous_slots = bill.charge(use.stage.machine, "activation", use.shots)
        return Plan(robots, uses, repeats, bill)

    def allows(self, count: int, most_repeats: int | None = None) -> bool:
        try:
            self.plan(count, most_repeats)
        except BareRefusal:
            return False
        return True

    def most(self) -> int:
        """The largest count that works, which may be 0."""
        board, job = self.job.board, self.job
        if self.stages:
            ceiling = board.stack(job.mover, self.stages[0].machine).ready
        elif job.workers:
            ceiling = board.ready_robots // job.workers
        else:
            ceiling = max(stack.count for stack in board.players[job.mover].stacks.values())
        count = highest_working(self.allows, ceiling)
        return count if count and self.repeats(count) else 0

    def repeats(self, count: int) -> int:
        return self._staff(count, None)[1]

    def count_for(self, wanted: Quantity, write: Callable[[int], str]) -> int:
        """The count to carry out, or a refusal that gives the largest that would work."""
        count = wanted if isinstance(wanted, int) else self.most() or 1
        try:
            if not self.plan(count).repeats:
                raise BareRefusal(f"That is Elaborate, so it takes {ELABORATE_CREW} Manipulator shots.")
        except BareRefusal as cause:
            if most := self.most():
                raise Refusal(f'{cause} The most you can do is "{write(most)}".') from None
            raise
        return count

    def carry_out(self, state: State, count: int, play: Play, most_repeats: int | None = None) -> None:
        board, job = state.board, self.job
        plan = self.plan(count, most_repeats)
        needed = job.attempt(plan.repeats, play)
        if needed < plan.repeats:
            plan = self.plan(count, needed)  # attackers with nothing left to hit stay ready, and burn nothing
        self._spend(plan)
        report = self._report(plan, job.perform(state, plan.repeats, play))
        if job.is_news or plan.uses:
            play.announce(report)
        if job.product:
            stockpiles.pollute(board, job.mover, job.product, plan.repeats * job.batch, play)
        for use in plan.uses:
            stockpiles.pollute(board, job.mover, use.stage.machine, use.shots, play)
        self._take_losses(plan, play)
        stockpiles.settle(board, play)
        job.follow_up(state, play)

    def _staff(self, count: int, most_repeats: int | None) -> tuple[list[StageUse], int]:
        uses: list[StageUse] = []
        for stage in self.stages:
            units = uses[-1].shots // stage.crew if uses else count
            uses.append(StageUse(stage, units, units * stage.shots_each))
        repeats = uses[-1].shots // self.job.workers if uses else count
        if most_repeats is None or most_repeats > repeats:
            return uses, repeats
        shots = most_repeats * self.job.workers
        for use in reversed(uses[self.committed :]):
            use.shots, use.units = shots, -(-shots // use.stage.shots_each)
            shots = use.units * use.stage.crew
        return uses, most_repeats

    def _require_ready(self, robots: int, uses: list[StageUse]) -> None:
        board, seat = self.job.board, self.job.mover
        for use in uses:
            machine = use.stage.machine
            stack = board.stack(seat, machine)
            if sum(other.units for other in uses if other.stage.machine is machine) > stack.ready:
                raise too_few_ready(machine, stack.ready)
        if robots > board.ready_robots:
            ready = f"{board.ready_robots:,}" if board.ready_robots else "none"
            raise BareRefusal(f"That takes {amount(robots, board.robot)}, and you have {ready} ready.")

    def _noisy_subject(self) -> tuple[Kind | None, bool]:
        """The order's subject, if Noisy concerns it, and whether it makes or runs anything Noisy."""
        involved = [stage.machine for stage in self.stages] + ([self.job.product] if self.job.product else [])
        if self.forced or not involved:
            return None, False
        return involved[0], any(kind.has(Card.NOISY) for kind in involved)

    def _require_noisy_rule(self) -> None:
        board = self.job.board
        subject, noisy = self._noisy_subject()
        if subject and (noisy or board.turn.noisy):
            others = [plural(board.kinds[key]) for key in board.turn.subjects if key != subject.id]
            if others:
                raise BareRefusal(
                    f"A turn with anything Noisy makes or runs one type, and this one has {short_list(others)}."
                )

    def _spend(self, plan: Plan) -> None:
        board, seat = self.job.board, self.job.mover
        subject, noisy = self._noisy_subject()
        if subject and subject.id not in board.turn.subjects:
            board.turn.subjects.append(subject.id)
        board.turn.noisy |= noisy
        board.stack(seat, board.robot).ready -= plan.robots
        for use in plan.uses:
            stack = board.stack(seat, use.stage.machine)
            stack.ready -= use.units
            stack.ran += use.units
        for key, count in plan.bill.burnt.items():
            stockpiles.burn(board, seat, board.kinds[key], count)

    def _take_losses(self, plan: Plan, play: Play) -> None:
        """Each link of the chain can lose only the units that it put to work, and each of those once."""
        board, job = self.job.board, self.job
        links = [(board.robot, plan.robots), *((use.stage.machine, use.units) for use in plan.uses)]
        for place, (kind, used) in enumerate(links):
            if kind.has(Card.ONE_SHOT):
                lost, cause = used, Card.ONE_SHOT.value
            elif place < len(plan.uses):
                lost, cause = _crew_killed(plan.uses[place]), Card.HAZARDOUS.value
            else:
                lost, cause = job.beaten, "beaten in the attack"
            stockpiles.lose(board, job.mover, kind, min(lost, used), cause, play)

    def _report(self, plan: Plan, action: str) -> str:
        running = " to run ".join(amount(use.units, use.stage.machine) for use in plan.uses)
        steps = [
            f"burns {amounts(self.job.board, plan.bill.burnt)}" if plan.bill.burnt else "",
            f"runs {running}" if running else "",
        ]
        before = ", ".join(filter(None, steps))
        forced = " (Unstoppable)" if self.forced else ""
        return f"{who(self.job.mover)} {f'{before} and ' if before else ''}{action}{forced}."


def most_of(job: Callable[[Board, Kind], Job], board: Board, kind: Kind) -> int:
    """How many times the mover could have that job done to a kind now."""
    try:
        return Order(job(board, kind)).most()
    except BareRefusal:
        return 0


def workers_for(kind: Kind) -> int:
    return ELABORATE_CREW if kind.has(Card.ELABORATE) else 1


def too_few_ready(machine: Kind, ready: int) -> BareRefusal:
    rest = "every other turn" if machine.has(Card.SLOW) else "once a turn"
    return BareRefusal(f"You have {amount(ready, machine)} ready: each runs {rest}, from the turn after you get it.")


def highest_working(works: Callable[[int], bool], ceiling: int) -> int:
    """The highest number up to `ceiling` that works, or 0, given that those below it work too."""
    if ceiling < 1 or works(ceiling):
        return ceiling
    if not works(1):
        return 0
    good, bad = 1, ceiling
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if works(middle) else (good, middle)
    return good


def _crew_killed(use: StageUse) -> int:
    crews = use.units if use.stage.machine.has(Card.HAZARDOUS) else min(use.units, use.hazardous_slots)
    return crews * use.stage.crew
