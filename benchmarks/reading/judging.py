"""Types a set of lines, and says what became of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.reading.situations import WANTED, Situation, situation
from gm_bot.language import Reading, is_order, read_at_table

SETS = Path(__file__).parent
CARRIED_OUT, OFFERED, MISSED = "carried out", "offered", "missed"
WRONG_OFFER, WRONG_ACTION = "offered something else", "wrong action"


@dataclass(frozen=True)
class Verdict:
    where: str
    typed: str
    outcome: str
    command: str


def reading_of(text: str, at: Situation) -> Reading | None:
    """As the router reads a line for a table: as it stands if it is a command, and otherwise as everyday words."""
    if is_order(text, at.parser) and at.outcome_of(text) is not None:
        return Reading(text, True)
    return read_at_table(text, at.match, at.parser, at.choices)


def judge(where: str, typed: str, meant: str = "") -> Verdict:
    """With nothing meant, the line is no order, and the right outcome is that it is missed."""
    at = situation(where)
    typed, meant = typed.format(**at.values) if meant else typed, meant.format(**at.values)
    reading = reading_of(typed, at)
    outcome = at.outcome_of(reading.command) if reading else None
    if reading is None or outcome is None:
        return Verdict(where, typed, MISSED, at.spelt(reading.command) if reading else "")
    is_right = bool(meant) and outcome in map(at.outcome_of, meant.split(" / "))
    words = (CARRIED_OUT, OFFERED) if is_right else (WRONG_ACTION, WRONG_OFFER)
    return Verdict(where, typed, words[not reading.is_certain], at.spelt(reading.command))


def orders(name: str) -> Iterator[Verdict]:
    """Under `# SITUATION`, each line is `MEANT = TYPED | TYPED ...`. A `/` parts meanings that would do equally."""
    where = ""
    for line in filter(None, (SETS / name).read_text().splitlines()):
        if line.startswith("# "):
            where = line[2:]
        else:
            meant, _, lines = line.partition(" = ")
            yield from (judge(where, typed, meant) for typed in lines.split(" | "))


def lines_of_talk(name: str) -> list[str]:
    return [typed for line in (SETS / name).read_text().splitlines() if line for typed in line.split(" | ")]


def talk(name: str) -> Iterator[Verdict]:
    """Each line is typed in every situation."""
    return (judge(where, typed) for typed in lines_of_talk(name) for where in WANTED)
