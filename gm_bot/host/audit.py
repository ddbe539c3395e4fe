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
from gm_bot.host.records import Entry, TableRecord

Lines = list[tuple[int | None, str]]


class Step(BaseModel):
    at: datetime
    action: Action | None
    lines: Lines


class GameRecord(BaseModel):
    """The format of `gm-bot export`."""

    format: Literal[1] = 1
    id: int
    game: str
    revision: int
    options: dict[str, str]
    players: list[str] = Field(max_length=256)
    seed: str = Field(pattern="^[0-9a-f]{64}$")
    seed_hash: str
    fingerprint: str
    steps: list[Step]
    result: Result | None  # None if the game was aborted


def chained(digest: str, action: Action, lines: Lines) -> str:
    """The running digest of a game's steps."""
    return _digest_of([digest, action.kind, action.seat, action.name, action.key, action.arguments, lines])


def fingerprint(record: TableRecord) -> str:
    """Announced when a game ends, so that its record cannot be altered later."""
    players = [seat.name for seat in record.seats]
    return _sealed(record.digest, record.game, record.revision, record.options, players, record.seed, record.result)


def export(record: TableRecord, journal: Iterable[Entry]) -> GameRecord:
    if not record.is_over:
        raise Refusal(f"Game {record.id} is not over. Its record holds its secrets, so ask again when it has ended.")
    return GameRecord(
        id=record.id,
        game=record.game,
        revision=record.revision,
        options=record.options,
        players=[seat.name for seat in record.seats],
        seed=record.seed,
        seed_hash=seed_hash(bytes.fromhex(record.seed)),
        fingerprint=fingerprint(record),
        result=record.result,
        steps=[Step(at=datetime.fromtimestamp(e.at, UTC), action=e.action, lines=e.lines) for e in journal],
    )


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
    digest = ""
    for step in record.steps:
        digest = chained(digest, step.action, step.lines) if step.action else digest
    sealed = _sealed(digest, record.game, record.revision, record.options, record.players, record.seed, record.result)
    verdict.note(
        sealed == record.fingerprint,
        f"The players, options, moves and result match the fingerprint {record.fingerprint}.",
        "The seed, players, options, moves or result have been changed: they do not match the fingerprint.",
    )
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
    try:
        match.begin(len(record.players), read_options(rules.options_type, record.options))
        for action, lines in moves:
            said = match.perform(action).messages
            reworded += lines != [(line.seat, line.text) for line in said if not (line.block or line.hint)]
            done += 1
    except Exception:  # an altered record can hold anything
        return f"The first {counted(done, 'move')} replay, but the rules do not allow move {done + 1}."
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
    outcome = result and [result.winners, result.scores, result.ending]
    return _digest_of([digest, game, revision, options, players, seed, outcome])[:32]


def _digest_of(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
