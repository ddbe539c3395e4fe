"""Staffing and pricing an order, however large, as one piece of arithmetic.

An order is a `Job`, done by Robots or through a chain of Machines: Robots may run Manipulators, which may run other
Machines. It is planned without changing anything, so that the largest count that works can be searched for.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gm_bot.api import Play, Refusal
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.work.paying import Bill, takes_any_fuel
from gm_bot.games.technopoly.state import Board, Kind, State
from gm_bot.games.technopoly.text.names import amount, plural, short_list

ELABORATE_CREW = 3


class Job(ABC):
    """What an order finally does, some number of times. Each time is a "repeat"."""

    workers = 1
    """The Robots, or shots of a Machine, that each repeat takes."""
    attendants = 0
    """The Robots that must be at each Machine that does it, counting its crew."""
    single = False
    """Whether a plan has only one repeat, so that "all" means one."""
    repeatable = True
    """Whether a second repeat can follow the first with no decision in between."""
    is_news = True
    """Whether it is announced even when no Machine is run for it."""
    product: Kind | None = None
    """What it creates."""
    done = 0
    """The repeats so far, including those being performed."""
    beaten = 0
    """The attackers that the latest `attempt` has cost."""
    is_over = False
    """Whether the rest of the order has nothing left to do."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.mover = board.mover

    def check(self, repeats: int, bill: Bill) -> None:
        """Add the job's own costs to the bill, or raise `Refusal`. Fewer repeats must never be harder."""
        return

    def at_most(self, repeats: int) -> int:
        """No more than those, and fewer where that is known without planning."""
        return repeats

    def is_steady(self, repeats: int, bill: Bill) -> bool:
        """Whether that many repeats at once come to the same as one after another."""
        return True

    def attempt(self, repeats: int, play: Play) -> int:
        """Roll any dice, and say how many of the repeats are needed."""
        return repeats

    @abstractmethod
    def perform(self, state: State, repeats: int, play: Play) -> str:
        """Do it, and say all that the mover has done in this order: "mines 4 Coal"."""

    def waste_made(self) -> int:
        """How many times the latest `perform` set off its product's Polluting."""
        return 0

    def follow_up(self, state: State, play: Play) -> None:
        """Anything that comes after the order has been announced and its losses taken."""
        return


@dataclass(frozen=True)
class Stage:
    """A Machine in an order's chain."""

    machine: Kind
    ability: Card
    shots_each: int
    again: bool = False
    """Its units have fired once already, and their crews are still at them."""

    @property
    def crew(self) -> int:
        return 0 if self.machine.has(Card.AUTOMATIC) else workers_for(self.machine)

    def available(self, board: Board) -> int:
        stack = board.stack(board.mover, self.machine)
        return stack.second_shots.get(self.ability, 0) if self.again else stack.ready


@dataclass
class StageUse:
    """How much of a stage is put to work."""

    stage: Stage
    units: int
    shots: int
    hazardous_slots: int = 0


@dataclass
class Plan:
    robots: int
    uses: list[StageUse]
    repeats: int
    bill: Bill


@dataclass
class Order:
    job: Job
    stages: Sequence[Stage] = ()
    using: Sequence[Kind] = ()
    committed: int = 0
    """How many of the stages are paid for in full, even where shots go unused."""
    forced: bool = False
    """Whether it is the work of an Unstoppable card."""

    def plan(self, count: int, most_repeats: int | None = None) -> Plan:
        """Staff and price the order, or raise `Refusal`."""
        board, job = self.job.board, self.job
        uses, repeats = self._staff(count, most_repeats)
        robots = self._robots_for(uses, repeats)
        self._require_noisy_rule()
        if job.single and repeats > 1:
            raise Refusal("That is done once per order.")
        self._require_ready(robots, uses)
        bill = Bill(board, self.using)
        if repeats:
            job.check(repeats, bill)
        # A Machine that takes any Fuel pays last, so as not to burn what another cost needs.
        paying = [use for use in uses if use.stage.machine.slots]
        for use in sorted(paying, key=lambda use: takes_any_fuel(use.stage.machine, "activation")):
            use.hazardous_slots = bill.charge(use.stage.machine, "activation", use.shots)
        return Plan(robots, uses, repeats, bill)

    def allows(self, count: int, most_repeats: int | None = None) -> bool:
        try:
            self.plan(count, most_repeats)
        except Refusal:
            return False
        return True

    def most(self) -> int:
        """The largest count that can be staffed and paid for in advance, which may be 0."""
        if not self.stages:
            return highest_working(self.allows, self.job.at_most(self.ceiling()))
        count = highest_working(self.allows, self.ceiling())
        return count if count and self.repeats(count) else 0

    def ceiling(self) -> int:
        board, job = self.job.board, self.job
        if self.stages:
            return self.stages[0].available(board)
        if job.workers:
            return board.ready_robots // job.workers
        return max(stack.count for stack in board.players[job.mover].stacks.values())

    def repeats(self, count: int) -> int:
        return self._staff(count, None)[1]

    @property
    def subjects(self) -> list[Kind]:
        """The types that it runs or makes."""
        return [stage.machine for stage in self.stages] + ([self.job.product] if self.job.product else [])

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

    def _robots_for(self, uses: list[StageUse], repeats: int) -> int:
        if not uses:
            return repeats * self.job.workers
        first, last = uses[0], uses[-1].stage
        crews = 0 if first.stage.again else first.units * first.stage.crew
        return crews + -(-repeats // last.shots_each) * max(0, self.job.attendants - last.crew)

    def _require_ready(self, robots: int, uses: list[StageUse]) -> None:
        board = self.job.board
        for use in uses:
            machine, available = use.stage.machine, use.stage.available(board)
            alike = [other for other in uses if other.stage.machine is machine and other.stage.again == use.stage.again]
            if sum(other.units for other in alike) > available:
                raise too_few_ready(machine, available, again=use.stage.again)
        if robots > board.ready_robots:
            ready = f"{board.ready_robots:,}" if board.ready_robots else "none"
            why = "What it makes is Elaborate. " if self.job.attendants else ""
            raise Refusal(f"{why}That takes {amount(robots, board.robot)}, and you have {ready} ready.")

    def _require_noisy_rule(self) -> None:
        """Every order of a noisy turn has the Noisy type in it, and between them they have one Machine and product."""
        board, turn, subjects = self.job.board, self.job.board.turn, self.subjects
        noisy = any(Card.NOISY in kind.cards for kind in subjects)
        if not subjects or not (noisy or turn.noisy):
            return
        these, earlier = {kind.id for kind in subjects}, set(turn.subjects)
        if board.options.strictnoise:
            allowed = len(these | earlier) == 1
        else:
            allowed = not earlier or (noisy and turn.noisy and (these <= earlier or earlier <= these))
        if not allowed:
            types = short_list(plural(board.kinds[key]) for key in sorted(these | earlier))
            raise Refusal(f"A turn with anything Noisy makes or runs no other type, and this would have {types}.")


def most_of(job: Callable[[Board, Kind], Job], board: Board, kind: Kind) -> int:
    """How many times the mover could have that job done to a kind now."""
    try:
        return Order(job(board, kind)).most()
    except Refusal:
        return 0


def workers_for(kind: Kind) -> int:
    return ELABORATE_CREW if kind.has(Card.ELABORATE) else 1


def fires_twice(machine: Kind) -> bool:
    spent_by_one = machine.has(Card.ONE_SHOT) and not machine.has(Card.INVULNERABLE)
    return machine.has(Card.RAPID_FIRE) and not spent_by_one


def too_few_ready(machine: Kind, ready: int, *, again: bool = False) -> Refusal:
    if again:
        return Refusal(f"You have {amount(ready, machine)} with a second shot left for that ability.")
    rest = "every other turn" if machine.has(Card.SLOW) else "once a turn"
    return Refusal(f"You have {amount(ready, machine)} ready: each runs {rest}, from the turn after you get it.")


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
