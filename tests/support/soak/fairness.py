"""Judges each default by what the players and the cause of the faults saw, and never by the bot's own clocks."""

from collections import Counter
from dataclasses import dataclass

from gm_bot.api._text import fill_names
from gm_bot.engine.match import Match
from gm_bot.engine.options import read_options
from gm_bot.engine.trail import Trail
from tests.support.client import plain
from tests.support.soak.clock import SPEED
from tests.support.soak.saved import REGISTRY

_SLACK = 0.25  # real seconds by which a client may be late in noting a line
_NAME = "\0"


@dataclass(frozen=True)
class _Asked:
    entry: int  # of the journal, which brought it about
    words: str = ""  # by which its line can be known


def seconds_heard(since, until, deaf_spans):
    """In the bot's seconds: the part of that span in which an answer could have been heard."""
    lost = sum(max(0, min(until, end) - max(since, start)) for start, end in deaf_spans)
    return SPEED * (until - since - lost)


def judge_defaults(record, steps, notes, crowd, chaos):
    """Returns counts of the defaults, all of which were fair."""
    counts = Counter()
    went_away = any(" is away after " in text for step in steps for _, text in step.lines)
    assert not went_away, f"game {record.id}: a player was shut out for three turns, or the machine is too slow"
    for entry, seat, limits in _defaults(record, steps):
        which = f"game {record.id}, entry {entry}, seat {seat}: an unfair default"
        earliest, latest = _when(notes, entry)
        player = None if seat is None or seat in notes.browsers else crowd.owner(record.seats[seat])
        shortfalls = []
        for asked, seconds in limits:
            since = _when(notes, asked.entry)[0]
            # A browser, or someone who has left their nick, may be out of reach by their own doing.
            if player and asked.words and not _was_out_of_reach(notes, seat, since, latest):
                arrivals = [at for at, text in player.heard(since, latest + _SLACK) if asked.words in _bare(text)]
                assert arrivals, f"{which}, for the prompt {asked.words!r} never arrived"
                since = arrivals[0] - _SLACK
            deaf_spans = chaos.off_irc if player else chaos.stopped
            shortfalls.append(seconds - seconds_heard(since, latest, deaf_spans))
        assert min(shortfalls) <= 0, f"{which}, taken {min(shortfalls):.0f} s early"
        is_unheard = any(start + _SLACK < earliest and latest < end for start, end in chaos.silent)
        assert not (player and is_unheard), f"{which}, taken while the link was silent"
        counts["defaults, all fair"] += 1
        first = _when(notes, limits[0][0].entry)[0]
        spans = [*chaos.off_irc, *chaos.silent, *((at, at) for at in chaos.steps)]
        counts["defaults whose clock met a fault"] += any(first < end and start < latest for start, end in spans)
    return counts


def _defaults(record, steps):
    """Each default's entry and seat, with the limits that could justify it: a moment, and the seconds from then."""
    if not any(step.action and step.action.kind in ("timeout", "timer") for step in steps):
        return
    rules = REGISTRY.get(record.game)
    match, asked, turn_began = Match(rules, bytes.fromhex(record.seed)), {}, {}
    match.trail = Trail()
    match.begin(len(record.seats), read_options(rules.options_type, record.options))
    idle = {step.action.seat for step in steps if step.action and step.action.kind == "timeout"}
    before = set()
    for entry, step in enumerate(steps):
        action = step.action
        if action and action.kind == "timer":
            yield entry, None, [(asked[match.timer.key], match.timer.seconds)]
        elif action and action.kind == "timeout":
            key, prompt = next((k, p) for k, p in match.prompts.items() if action.of_timeout(p) == action)
            whole_turn = [(turn_began[match.turn], prompt.turn_seconds)] if prompt.turn_seconds else []
            yield entry, action.seat, [(asked[key], prompt.seconds), *whole_turn]
        if action:
            match.perform(action)
        elif entry:
            continue
        turn_began.setdefault(match.turn, _Asked(entry))
        now_open = {*match.prompts, *([match.timer.key] if match.timer else [])}
        for key in now_open - before:
            prompt = match.prompts.get(key)
            if not (action and action.kind == "undo" and key in asked):  # after an undo the clock runs on
                asked[key] = _Asked(entry, _words_of(match, prompt) if prompt and prompt.seat in idle else "")
        before = now_open


def _words_of(match, prompt):
    """The longest run of the prompt's first words that holds no name, since names change."""
    text = _bare(plain(fill_names(match.ask(prompt).text, lambda _seat: _NAME)))
    return max(text[:60].replace("\n", _NAME).split(_NAME), key=len).strip()


def _bare(text):
    return text.replace('"!', '"')


def _when(notes, entry):
    """The earliest and the latest that an entry can have been made."""
    earliest = max((at for length, at in notes.lacked.items() if length <= entry), default=notes.absent_at)
    return earliest, min((at for length, at in notes.reached.items() if length > entry), default=notes.over_at)


def _was_out_of_reach(notes, seat, since, until):
    return any(number == seat and since <= at <= until for number, at in notes.out_of_reach)
