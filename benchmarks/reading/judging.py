"""Types a set of lines to the whole bot, and says what became of each."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.reading.situations import WANTED, Situation, situation
from tests.support.world import World

SETS = Path(__file__).parent
CARRIED_OUT, OFFERED, MISSED = "carried out", "offered", "missed"
WRONG_OFFER, WRONG_ACTION = "offered another move", "wrong action"
OUTCOMES = (CARRIED_OUT, OFFERED, MISSED, WRONG_OFFER, WRONG_ACTION)


@dataclass(frozen=True)
class Verdict:
    where: str
    typed: str
    outcome: str
    reply: str


class Typist:
    """Sits at a table of two people, which is set up afresh whenever a line has changed anything."""

    def __init__(self, at: Situation) -> None:
        self._at = at
        self._folder = tempfile.TemporaryDirectory(prefix="gm-reading-")
        self._world: Any = None
        self._sittings = 0

    def judge(self, typed: str, meant: str = "") -> Verdict:
        """With nothing meant, the line is no order, and the right outcome is that it is missed."""
        at, world = self._at, self._world or self._sit()
        table, before = world.table(), _all_that_may_change(world)
        member = world.referee.members.get(table.record.seats[at.seat].member)
        world.referee.members.touch(member, question=self._question)
        table.last_orders.clear()
        typed = typed.format(**at.values) if meant else typed
        reply = next(user for user in world.users if user.nick == "ann").send(typed)
        right = [at.outcome_of(each.format(**at.values)) for each in meant.split(" / ") if each]
        asked = member.question
        if _all_that_may_change(world) != before:
            outcome = CARRIED_OUT if table.match.snapshot.state in right else WRONG_ACTION
            self._leave()
        elif asked and asked.topic in ("suggestion", "confirmation") and (offered := at.outcome_of(asked.yes)):
            outcome = OFFERED if offered in right else WRONG_OFFER
        else:
            outcome = MISSED
        return Verdict(at.name, typed, outcome, reply)

    def close(self) -> None:
        self._leave()
        self._folder.cleanup()

    def _sit(self) -> Any:
        self._sittings += 1
        world = self._world = World(Path(self._folder.name, str(self._sittings)), clock=None)
        world.enter("ann", "bob")[0].send(f"start {self._at.match.rules.name} bob pace=off")
        _arrange(world, self._at)
        self._question = world.referee.members.get(world.table().record.seats[self._at.seat].member).question
        return world

    def _leave(self) -> None:
        if self._world:
            self._world.crash()
        self._world = None


def orders(name: str, step: int = 1) -> Iterator[Verdict]:
    """Under `# SITUATION`, each line is `MEANT = TYPED | TYPED ...`. A `/` parts meanings that would do equally."""
    for section in (SETS / name).read_text().split("# ")[1:]:
        where, *lines = section.strip().splitlines()
        with closing(Typist(situation(where))) as typist:
            for meant, _, typed in (line.partition(" = ") for line in lines):
                yield from (typist.judge(each, meant) for each in typed.split(" | ")[::step])


def lines_of_talk(name: str) -> list[str]:
    return [typed for line in (SETS / name).read_text().splitlines() if line for typed in line.split(" | ")]


def talk(name: str, step: int = 1) -> Iterator[Verdict]:
    """Each line is typed in every situation, or in one of every `step`."""
    for place, where in enumerate(WANTED):
        with closing(Typist(situation(where))) as typist:
            yield from map(typist.judge, lines_of_talk(name)[place % step :: step])


def _arrange(world: Any, at: Situation) -> None:
    table = world.table()
    with world.referee.keeper.change(table) as change:
        if table.seat_named("ann") != at.seat:
            change.record.seats.reverse()
        change.record.seats[at.seat].moves = 1  # the bot falls silent to someone who has only ever talked
        table.match.seed = at.match.seed
        table.match.load(at.match.snapshot)
    world.settle()


def _all_that_may_change(world: Any) -> object:
    table, latest = world.table(1), world.table().record.id
    record = table.record
    seats = [(seat.auto, seat.tips, seat.left) for seat in record.seats]
    nudged = [clock.nudged for clock in record.clocks.values()]
    return latest, table.match.snapshot.state, record.phase, record.paused, list(record.votes), seats, nudged
