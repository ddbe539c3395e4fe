"""Reads a line as ann, in one of the benchmark's situations."""

from dataclasses import replace

from benchmarks.reading.situations import situation
from gm_bot.engine.match import Match
from gm_bot.language import Earlier, read_at_table


def read(at, typed, offered="", made=""):
    """Braces in any of the texts are filled from the situation. The reading has names in place of marks."""
    at = situation(at) if isinstance(at, str) else at
    earlier = Earlier((offered or made).format(**at.values), "made" if made else "offered") if offered or made else None
    reading = read_at_table(typed.format(**at.values), at.match, at.parser, at.choices, earlier)
    return reading and replace(reading, command=at.spelt(reading.command), detail=at.spelt(reading.detail))


def means(at, reading, command):
    at = situation(at) if isinstance(at, str) else at
    outcome = at.outcome_of(command.format(**at.values))
    return reading is not None and outcome is not None and at.outcome_of(reading.command) == outcome


def after(where, rivals_move):
    """The situation once bob has made a move."""
    at = situation(where)
    match = Match(at.match.rules, at.match.seed).load(at.match.snapshot)
    match.move(1 - at.seat, replace(at.parser, seat=1 - at.seat).parse(rivals_move.format(**at.values)))
    return replace(at, match=match)
