"""A finished game's record, and the checks that anyone can run on it."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field

from gm_bot.api import Refusal, Result, counted
from gm_bot.engine.match import Action, AnyRules, Match, seed_hash
from gm_bot.engine.options import read_options
from gm_bot.engine.trail import Trail
from gm_bot.referee.records import Entry, TableRecord

Lines = list[tuple[int | None, str]]
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


class RecordedStep(BaseModel):
    at: datetime
    action: Action | None
    lines: Lines


class GameRecord(BaseModel):
    """The format of `gm-bot export`."""

    format: Literal[1, 2, 3] = 1  # the lowest that holds it, so that an older release says when it is too old
    id: int
    game: str
    revision: int
    options: dict[str, str]
    players: list[str] = Field(max_length=256)
    seed: str = Field(pattern="^[0-9a-f]{64}$")
    seed_hash: str
    fingerprint: str
    steps: list[RecordedStep]
    result: Result | None  # None if the game was aborted
    erased: bool = Field(default=False, exclude_if=lambda erased: not erased)  # a name was taken out afterwards


def chained(digest: str, action: Action, lines: Lines) -> str:
    """The running digest of a game's steps."""
    return _digest_of([digest, action.kind, action.seat, action.name, action.key, action.arguments, lines])


def digest_of_steps(steps: Iterable[Entry | RecordedStep]) -> str:
    digest = ""
    for step in steps:
        digest = chained(digest, step.action, step.lines) if step.action else digest
    return digest


def fingerprint(record: TableRecord) -> str:
    """Announced when a game ends, so that its record cannot be altered later."""
    players = [seat.name for seat in record.seats]
    return _sealed(record.digest, record.game, record.revision, record.options, players, record.seed, record.result)


def export(record: TableRecord, journal: Iterable[Entry | RecordedStep]) -> GameRecord:
    if not record.is_over:
        raise Refusal(f"Game {record.id} is not over. Its record holds its secrets, so ask again when it has ended.")
    steps = [each if isinstance(each, RecordedStep) else recorded_step(each) for each in journal]
    return GameRecord(
        format=max([_format_for(step.action) for step in steps if step.action], default=1),
        id=record.id,
        game=record.game,
        revision=record.revision,
        options=record.options,
        players=[seat.name for seat in record.seats],
        seed=record.seed,
        seed_hash=seed_hash(bytes.fromhex(record.seed)),
        fingerprint=fingerprint(record),
        result=record.result,
        steps=steps,
        erased=record.erased,
    )


def _format_for(action: Action) -> Literal[1, 2, 3]:
    return 3 if action.kind == "position" else 2 if action.kind == "undo" else 1


def recorded_step(entry: Entry) -> RecordedStep:
    return RecordedStep(at=datetime.fromtimestamp(entry.at, UTC), action=entry.action, lines=entry.lines)


@dataclass
class Verdict:
    passed: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def note(self, holds: bool, passed: str, failed: str) -> None:
        (self.passed if holds else self.failed).append(passed if holds else failed)


def verify(record: GameRecord, rules: AnyRules | None) -> Verdict:
    verdict = Verdict()
    verdict.note(
        seed_hash(bytes.fromhex(record.seed)) == record.seed_hash,
        f"The seed matches the hash {record.seed_hash}.",
        "The seed does not match its hash.",
    )
    digest = digest_of_steps(record.steps)
    sealed = _sealed(digest, record.game, record.revision, record.options, record.players, record.seed, record.result)
    verdict.note(
        sealed == record.fingerprint,
        f"The players, options, moves and result match the fingerprint {record.fingerprint}.",
        "The seed, players, options, moves or result have been changed: they do not match the fingerprint.",
    )
    if record.erased:  # a forger could say so too, so it excuses no failure
        verdict.remarks.append(
            "The record says that a name was erased from it. That changes a fingerprint, so the one announced "
            "before then cannot show that the rest is unaltered."
        )
    if any(step.action and _format_for(step.action) == 3 for step in record.steps):
        verdict.remarks.append("This is a practice game: it is replayed from a position that the record itself gives.")
    if rules is None:
        verdict.unchecked.append(f"The moves were not replayed, because the game {record.game!r} is not installed.")
    elif difference := _replay(record, rules, verdict):
        if rules.revision == record.revision:
            verdict.failed.append(difference)
        else:
            revisions = f"The game was played under revision {record.revision} of the rules; this is {rules.revision}."
            verdict.unchecked.append(f"{revisions} {difference}")
    return verdict


def _replay(record: GameRecord, rules: AnyRules, verdict: Verdict) -> str | None:
    """Play the record again, and return the first real difference."""
    moves = [(step.action, step.lines) for step in record.steps if step.action]
    match, done, reworded = Match(rules, bytes.fromhex(record.seed)), 0, 0
    match.trail = Trail() if record.format > 1 else None
    try:
        match.begin(len(record.players), read_options(rules.options_type, record.options))
        for action, lines in moves:
            reworded += lines != match.perform(action).lines
            done += 1
    except Refusal:
        return f"The first {counted(done, 'move')} replay, but the rules do not allow move {done + 1}."
    except Exception:  # an altered record can hold anything, but no correction of a rule excuses a crash
        verdict.failed.append(f"The first {counted(done, 'move')} replay, but the rules fail at move {done + 1}.")
        return None
    if match.result != record.result:
        return f"All {counted(done, 'move')} replay, but to another result than the record's."
    ending = "the same result" if record.result else "an unfinished game, as recorded"
    verdict.passed.append(f"All {counted(done, 'move')} replay to {ending}.")
    if reworded:
        verdict.remarks.append(f"For {counted(reworded, 'move')} this release says other words than the record holds.")
    return None


def _sealed(
    digest: str,
    game: str,
    revision: int,
    options: dict[str, str],
    players: Sequence[str],
    seed: str,
    result: Result | None,
) -> str:
    outcome = result and [result.winners, result.scores, result.ending, *filter(None, [result.places])]
    return _digest_of([digest, game, revision, options, players, seed, outcome])[:32]


def _digest_of(facts: object) -> str:
    return hashlib.sha256(_CANONICAL.encode(facts).encode()).hexdigest()
