"""Every stage that a table can be in, and every way from one to another."""

from typing import Literal

from gm_bot.referee.records import Pause, Phase, TableRecord

Stage = Phase | Literal["paused"]
Trigger = Literal["begin", "pause", "resume", "finish", "abort"]

TRANSITIONS: dict[tuple[Stage, Trigger], Stage] = {
    ("open", "begin"): "playing",
    ("open", "abort"): "lapsed",
    ("playing", "pause"): "paused",
    ("playing", "finish"): "finished",
    ("playing", "abort"): "aborted",
    ("paused", "pause"): "paused",  # for another reason
    ("paused", "resume"): "playing",
    ("paused", "finish"): "finished",  # a player may resign at any time
    ("paused", "abort"): "aborted",
}


def advance(record: TableRecord, trigger: Trigger, why: Pause | None = None) -> None:
    """The only place where a record's phase changes. `why` goes with a pause."""
    stage = TRANSITIONS["paused" if record.paused else record.phase, trigger]
    record.phase, record.paused = ("playing", why) if stage == "paused" else (stage, None)
    record.is_set_aside &= stage == "paused"
