"""Reads which game someone wants to start, and with whom."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from gm_bot.api import Number, Words
from gm_bot.engine.registry import Registry
from gm_bot.language.english import COURTESIES, EVERYDAY, words
from gm_bot.language.grammar import Mood, is_question, opening
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import MOST_WORDS, scan, slip_for

_INVITING = words("play try do new begin start launch open create host challenge set fire teach learn game")
_ASKING_ROUND = words("anyone anybody fancy wants want up who who's whos")
_BEFORE_A_NAME = words("with against vs versus v")
_JOINING = COURTESIES | _INVITING | _BEFORE_A_NAME | words("a an the some of and & as for to on up us how")
_JOINING |= words("match round quick rules level mode player players opponent opponents")
_TIMES = words("today tonight tomorrow week weekend morning evening later")
_OPTION = re.compile(r"([^\s=,]+) ?= ?([^\s=,]+(?:,[^\s=,]+(?![^\s,]*=))*)")
_ANY_GAME = re.compile(r"\b(?:a|new|another|start|begin)(?: quick| daily)? game\b")
_COMPUTER = re.compile(r"(?:bot|cpu|computer|ai)s?|solo")
_LEVELS = words("easy normal hard")
_PACES = words("brisk daily")


@dataclass
class Invited:
    """What the words after `start` hold."""

    game: str = ""
    nicks: list[str] = field(default_factory=list)  # "me" among them, and any who may be absent
    options: dict[str, str] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # words that are none of those

    @property
    def command(self) -> str:
        """The `start` that says the same without the strays."""
        options = (f"{name}={value}" for name, value in self.options.items())
        return " ".join(filter(None, ["start", self.game, *self.nicks, *options]))


def invited_in(text: str, registry: Registry, is_here: Callable[[str], bool]) -> Invited:
    """A word that names nobody here is taken for an absent player only where a name would stand."""
    invited = Invited(options={name.lower(): value.rstrip(".\"'") for name, value in _OPTION.findall(text)})
    typed = [word.lstrip("@+%~") for word in iter(Words(_OPTION.sub(" ", text)).take, "") if word != ","]
    lower = [word.lower() for word in typed]
    game_at = next((at for at, word in enumerate(lower) if _game_in(word, registry, is_here, at)), None)
    rules = None if game_at is None else registry.meant_by(lower[game_at])
    invited.game, count = rules.name if rules else "", 0
    for at, word in enumerate(lower):
        before = lower[at - 1] if at else ""
        if at == game_at or not word:
            continue
        if word in ("me", "myself") or (is_here(typed[at]) and (word not in EVERYDAY or before in _BEFORE_A_NAME)):
            invited.nicks.append(typed[at])
        elif _COMPUTER.fullmatch(word):
            invited.options.setdefault("bots", str(count or 1))
        elif (number := Number().read(Words(word))) and any(map(_COMPUTER.fullmatch, lower[at + 1 : at + 3])):
            count = number
        elif is_here(typed[at]) and word not in _JOINING:
            invited.nicks.append(typed[at])
        elif option := _option_for(word, tuple(rules.variants) if rules else ()):
            invited.options.setdefault(option, word)
        elif word not in _JOINING:
            is_placed = before in _BEFORE_A_NAME or (at > (game_at or -1) and before not in ("a", "an", "the", "for"))
            is_a_name = is_placed and word not in EVERYDAY | _TIMES and before not in map(str.lower, invited.strays)
            (invited.nicks if is_a_name else invited.strays).append(typed[at])
    return invited


def read_start(text: str, registry: Registry, is_here: Callable[[str], bool]) -> Reading | None:
    """The `start` that a line in everyday words asks for, as "play chess against the computer" would.

    A question about a game comes out as its `rules`.
    """
    reading, last = _asked_for(text, registry, is_here), re.split(r"[.!?,] ", text)[-1]
    after_a_remark = None if reading or last == text else _asked_for(last, registry, is_here)
    return reading or (after_a_remark and Reading(after_a_remark.command, after_a_remark.command.startswith("rules")))


def _asked_for(text: str, registry: Registry, is_here: Callable[[str], bool]) -> Reading | None:
    line = scan(text) if text.count(" ") < MOST_WORDS else ()
    mood, rest = opening(tuple(word for word in line if word not in (",", "?")))
    is_asking_round = not _ASKING_ROUND.isdisjoint(rest[:3])
    if not rest or (is_question(line) and mood is not Mood.HEDGED and not is_asking_round and len(rest) > 1):
        rules = next(filter(None, map(registry.find, rest)), None) if rest[:1] in (("how",), ("what",)) else None
        return Reading(f"rules {rules.name}", True) if rules else None
    lead = {*line[: len(line) - len(rest) - line.count(",") - line.count("?")], *_ASKING_ROUND, "have"}
    typed = (word.strip(",.?!") for word in text.split())
    kept = [word for word in typed if not lead.issuperset(scan(word))]
    names = [rules.name for rules in registry]
    mended = [
        word if registry.meant_by(word) or is_here(word) else slip_for(word.lower(), names) or word for word in kept
    ]
    invited = invited_in(" ".join(mended), registry, is_here)
    invited.nicks = [nick for nick in invited.nicks if nick.lower() not in ("me", "myself")]
    if is_to_learn := not {"teach", "learn"}.isdisjoint(rest):  # the first game against a computer has tips
        invited.options.setdefault("bots", "1")
    is_opened = rest[0] in _INVITING or registry.meant_by(rest[0]) is not None
    has_company = bool(invited.nicks or "bots" in invited.options)
    is_wanted = (rest[0] in _INVITING or is_asking_round or mood is not Mood.BARE or has_company) and bool(invited.game)
    is_any_game = rest[0] in ("play", "new", "start", "begin", "challenge") and (
        _ANY_GAME.search(" ".join(rest)) or "bots" in invited.options
    )
    absent = [nick for nick in invited.nicks if not is_here(nick)]
    if not (is_wanted or is_any_game) or not (is_opened or is_asking_round or len(rest) < 3):
        return None
    if (
        (len(invited.strays) > 1 and rest[0] != "start")
        or (absent and _BEFORE_A_NAME.isdisjoint(rest))
        or "not" in line
    ):
        return None
    is_doubtful = invited.strays or absent or mended != kept or is_asking_round or mood is Mood.HEDGED or "?" in line
    return Reading(invited.command, not (is_doubtful or is_to_learn))


def _game_in(word: str, registry: Registry, is_here: Callable[[str], bool], at: int) -> bool:
    """Someone who is here outranks the first letters of a game's name, and past the first word its whole name too."""
    if is_here(word):
        return at == 0 and registry.find(word) is not None
    return word not in _INVITING and registry.meant_by(word) is not None


def _option_for(word: str, variants: tuple[str, ...]) -> str:
    return "level" if word in _LEVELS else "pace" if word in _PACES else "variant" if word in variants else ""
