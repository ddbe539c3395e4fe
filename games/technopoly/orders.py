"""One order, however large, as one batch of arithmetic.

An order is a `Job`, done by Robots or through a chain of Machines: Robots may run Manipulators, which may run one
other Machine. It is planned without changing anything, so that the largest count that works can be searched for.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gm_bot.api import Play, Refusal, who
from gm_bot.games.technopoly import stock
from gm_bot.games.technopoly.cards import Card
from gm_bot.games.technopoly.paying import Bill, takes_any_fuel
from gm_bot.games.technopoly.phrases import Quantity
from gm_bot.games.technopoly.state import Board, Kind, State
from gm_bot.games.technopoly.wording import Obstacle, amount, amounts, plural, some

ELABORATE_CREW = 3


class Job(ABC):
    """What an order finally does, some number of times. Each time is a "go"."""

    workers = 1
    """The Robots, or shots of a Machine, that each go takes."""
    single = False
    """Whether an order has only one go."""
    product: Kind | None = None
    """What it creates, `batch` times a go."""
    batch = 1
    beaten = 0
    """After `attempt`, the attackers that it has cost."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.seat = board.turn.seat

    def check(self, goes: int, bill: Bill) -> None:
        """Add the job's own costs to the bill, or raise `Obstacle`. Fewer goes must never be harder."""
        return

    def attempt(self, goes: int, play: Play) -> int:
        """Roll any dice, and say how many of the goes are needed."""
        return goes

    @abstractmethod
    def perform(self, state: State, goes: int, play: Play) -> str:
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
class Shift:
    """How much of a stage is put to work."""

    stage: Stage
    units: int
    shots: int
    hazardous_slots: int = 0


@dataclass(frozen=True)
class Plan:
    robots: int
    shifts: list[Shift]
    goes: int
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

    def plan(self, count: int, most_goes: int | None = None) -> Plan:
        """Staff and price the order, or raise `Obstacle`."""
        board, job = self.job.board, self.job
        shifts, goes = self._staff(count, most_goes)
        robots = shifts[0].units * shifts[0].stage.crew if shifts else goes * job.workers
        self._require_quiet()
        if job.single and goes > 1:
            raise Obstacle("That is done once per order.")
        self._require_ready(robots, shifts)
        bill = Bill(board, self.using)
        job.check(goes, bill)
        # A Machine that takes any Fuel pays last, so as not to burn what another cost needs.
        for shift in sorted(shifts, key=lambda shift: takes_any_fuel(shift.stage.machine, "activation")):
            shift.hazardous_slots = bill.charge(shift.stage.machine, "activation", shift.shots)
        return Plan(robots, shifts, goes, bill)

    def allows(self, count: int, most_goes: int | None = None) -> bool:
        try:
            self.plan(count, most_goes)
        except Obstacle:
            return False
        return True

    def most(self) -> int:
        """The largest count that works, which may be 0."""
        board, job = self.job.board, self.job
        if self.stages:
            ceiling = board.stack(job.seat, self.stages[0].machine).ready
        elif job.workers:
            ceiling = board.ready_robots // job.workers
        else:
            ceiling = max(stack.count for stack in board.players[job.seat].stacks.values())
        count = largest(self.allows, ceiling)
        return count if count and self.goes(count) else 0

    def goes(self, count: int) -> int:
        return self._staff(count, None)[1]

    def count_for(self, wanted: Quantity, spell: Callable[[int], str]) -> int:
        """The count to carry out, or a refusal that gives the largest that would work."""
        count = wanted if isinstance(wanted, int) else self.most() or 1
        try:
            if not self.plan(count).goes:
                raise Obstacle(f"That is Elaborate, so it takes {ELABORATE_CREW} Manipulator shots.")
        except Obstacle as obstacle:
            if most := self.most():
                raise Refusal(f'{obstacle} The most you can do is "{spell(most)}".') from None
            raise
        return count

    def carry_out(self, state: State, count: int, play: Play, most_goes: int | None = None) -> None:
        board, job = state.board, self.job
        plan = self.plan(count, most_goes)
        needed = job.attempt(plan.goes, play)
        if needed < plan.goes:
            plan = self.plan(count, needed)  # attackers with nothing left to hit stay ready, and burn nothing
        self._spend(plan)
        play.announce(self._report(plan, job.perform(state, plan.goes, play)))
        if job.product:
            stock.pollute(board, job.seat, job.product, plan.goes * job.batch, play)
        for shift in plan.shifts:
            stock.pollute(board, job.seat, shift.stage.machine, shift.shots, play)
        self._take_losses(plan, play)
        stock.settle(board, play)
        job.follow_up(state, play)

    def _staff(self, count: int, most_goes: int | None) -> tuple[list[Shift], int]:
        shifts: list[Shift] = []
        for stage in self.stages:
            units = shifts[-1].shots // stage.crew if shifts else count
            shifts.append(Shift(stage, units, units * stage.shots_each))
        goes = shifts[-1].shots // self.job.workers if shifts else count
        if most_goes is None or most_goes > goes:
            return shifts, goes
        shots = most_goes * self.job.workers
        for shift in reversed(shifts[self.committed :]):
            shift.shots, shift.units = shots, -(-shots // shift.stage.shots_each)
            shots = shift.units * shift.stage.crew
        return shifts, most_goes

    def _require_ready(self, robots: int, shifts: list[Shift]) -> None:
        board, seat = self.job.board, self.job.seat
        for shift in shifts:
            machine = shift.stage.machine
            stack = board.stack(seat, machine)
            if sum(other.units for other in shifts if other.stage.machine is machine) > stack.ready:
                raise unready(machine, stack.ready)
        if robots > board.ready_robots:
            ready = f"{board.ready_robots:,}" if board.ready_robots else "none"
            raise Obstacle(f"That takes {amount(robots, board.robot)}, and you have {ready} ready.")

    def _noise(self) -> tuple[Kind | None, bool]:
        """The order's subject, if Noisy concerns it, and whether it makes or runs anything Noisy."""
        involved = [stage.machine for stage in self.stages] + ([self.job.product] if self.job.product else [])
        if self.forced or not involved:
            return None, False
        return involved[0], any(kind.has(Card.NOISY) for kind in involved)

    def _require_quiet(self) -> None:
        board = self.job.board
        subject, noisy = self._noise()
        if subject and (noisy or board.turn.noisy):
            others = [plural(board.kinds[key]) for key in board.turn.subjects if key != subject.id]
            if others:
                raise Obstacle(f"A turn with anything Noisy makes or runs one type, and this one has {some(others)}.")

    def _spend(self, plan: Plan) -> None:
        board, seat = self.job.board, self.job.seat
        subject, noisy = self._noise()
        if subject and subject.id not in board.turn.subjects:
            board.turn.subjects.append(subject.id)
        board.turn.noisy |= noisy
        board.stack(seat, board.robot).ready -= plan.robots
        for shift in plan.shifts:
            stack = board.stack(seat, shift.stage.machine)
            stack.ready -= shift.units
            stack.ran += shift.units
        for key, count in plan.bill.burnt.items():
            stock.burn(board, seat, board.kinds[key], count)

    def _take_losses(self, plan: Plan, play: Play) -> None:
        """Each link of the chain can lose only the units that it put to work, and each of those once."""
        board, job = self.job.board, self.job
        links = [(board.robot, plan.robots), *((shift.stage.machine, shift.units) for shift in plan.shifts)]
        for place, (kind, used) in enumerate(links):
            if kind.has(Card.ONE_SHOT):
                lost, cause = used, Card.ONE_SHOT.value
            elif place < len(plan.shifts):
                lost, cause = _crew_killed(plan.shifts[place]), Card.HAZARDOUS.value
            else:
                lost, cause = job.beaten, "beaten in the attack"
            stock.lose(board, job.seat, kind, min(lost, used), cause, play)

    def _report(self, plan: Plan, deed: str) -> str:
        running = " to run ".join(amount(shift.units, shift.stage.machine) for shift in plan.shifts)
        steps = [
            f"burns {amounts(self.job.board, plan.bill.burnt)}" if plan.bill.burnt else "",
            f"runs {running}" if running else "",
        ]
        before = ", ".join(filter(None, steps))
        forced = " (Unstoppable)" if self.forced else ""
        return f"{who(self.job.seat)} {f'{before} and ' if before else ''}{deed}{forced}."


def workers_for(kind: Kind) -> int:
    return ELABORATE_CREW if kind.has(Card.ELABORATE) else 1


def unready(machine: Kind, ready: int) -> Obstacle:
    rest = "every other turn" if machine.has(Card.SLOW) else "once a turn"
    return Obstacle(f"You have {amount(ready, machine)} ready: each runs {rest}, from the turn after you get it.")


def largest(works: Callable[[int], bool], ceiling: int) -> int:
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


def _crew_killed(shift: Shift) -> int:
    crews = shift.units if shift.stage.machine.has(Card.HAZARDOUS) else min(shift.units, shift.hazardous_slots)
    return crews * shift.stage.crew
