"""Reads the words after `start`, and other lists of nicks."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast, get_args

from gm_bot.api import Number, Refusal, Words, listed
from gm_bot.api._arguments import quoted
from gm_bot.chat.request import Request
from gm_bot.config import NICK, Pace
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import STANDARD
from gm_bot.engine.understanding.vocabulary import ASSENT, NOISE, QUESTION_WORDS, is_one_slip_from
from gm_bot.referee.submission import Question

_FILLERS = frozenset(
    {"a", "against", "an", "and", "as", "for", "game", "new", "of", "play", "please", "the", "to", "versus", "vs",
     "with"}
)  # fmt: skip
_INVITING = frozenset({"play", "new", "begin", "start", "launch", "open", "create", "host", "challenge", "game"})
_ASKING_ROUND = frozenset({"anyone", "anybody", "fancy", "wants"})
_OPTION = re.compile(r"([^\s=,]+) ?= ?([^\s=,]+(?:,[^\s=,]+(?![^\s,]*=))*)")
_COMPUTERS = re.compile(r"(?i)(?:\b(\w+) )?\b(?:bot|cpu|computer|ai)(s?)\b(?! ?=)(?: (?:players?|opponents?))?")
_PACES = get_args(Pace)


@dataclass
class Invitation:
    rules: AnyRules | None = None
    nicks: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    bots: int | None = None
    pace: Pace | None = None

    @property
    def begins_at_once(self) -> bool:
        return bool(self.nicks) or self.bots is not None


@dataclass(frozen=True)
class MeantStart:
    arguments: str
    is_certain: bool


def table_options(pace: Pace, rules: AnyRules | None = None) -> list[str]:
    """The options of `start` that are not a game's own, as help describes them."""
    variants = listed(dict.fromkeys([STANDARD, *(rules.variants if rules else ["original", "house"])]), "or")
    return [
        "bots=0: Computer players to seat.",
        "level=normal: How well they play: easy, normal or hard.",
        f"pace={pace}: Time for each decision: brisk, normal (three times as long), daily (24 hours) or off.",
        *([f"variant={STANDARD}: The set of rules: {variants}."] if variants != STANDARD else []),
        'hints=no: Whether "hint" advises in a rated game.',
    ]


def nicks_in(request: Request, text: str) -> list[str]:
    """The nicks in a list as people write one: `Ann, @Bob and me`."""
    words, nicks = Words(text), []
    while words:
        word = words.take().lstrip("@+%~&")
        if request.network.person(word):
            nicks.append(word)
        elif word.lower() in ("me", "myself"):
            nicks.append(request.sender.nick)
        elif word not in ("", ",") and word.lower() not in _FILLERS:
            if not NICK.fullmatch(word):
                raise Refusal(f"{quoted(word)} cannot be a nick. Name players as the channel's list of names does.")
            nicks.append(word)
    return nicks


def start_in(request: Request, text: str) -> MeantStart | None:
    """The `start` that everyday words ask for. It is certain only if every word is accounted for."""
    words = re.findall(r"[^\s,!?]+", _with_computers_as_options(request, text.lower()))
    words = [word.rstrip(".") for word in words]
    is_asking_round = not _ASKING_ROUND.isdisjoint(words)
    if not words or (words[0] in QUESTION_WORDS - {"can", "could", "may"} and not is_asking_round):
        return None
    if "teach" in words or "learn" in words:  # the first game against a computer has tips
        words += [] if any(word.startswith("bots=") for word in words) else ["bots=1"]
    games = [word for word in words if word not in _INVITING and request.registry.meant_by(word)]
    has_computers = any(word.startswith("bots=") for word in words)
    is_waiting = any(here.record.phase == "open" for here in request.tables.played_by(request.sender))
    opening = next((word for word in words if word not in NOISE and word not in ASSENT and word != "have"), "")
    misspelt = [rules.name for rules in request.registry if any(is_one_slip_from(each, rules.name) for each in words)]
    is_invitation = opening in _INVITING and bool(games or misspelt or has_computers or "game" in words[1:])
    is_suggestion = bool(games) and (is_asking_round or not _INVITING.isdisjoint(words))
    if not (is_invitation or is_suggestion or (has_computers and (games or is_waiting))):
        return None
    people = (request.network.person(word) for word in words if word not in games and word not in NOISE)
    nicks = [person.nick for person in people if person and not request.same(person.nick, request.network.nick)]
    options = [word for word in words if "=" in word]
    known = {*games[:1], *map(str.lower, nicks), *options, "have"} | NOISE | ASSENT | _FILLERS | _INVITING
    strays = [word for word in words if word not in known]
    absent = [word for before, word in pairwise(words) if word in strays and before in ("with", "against", "vs", "and")]
    arguments = [*(games or misspelt)[:1], *dict.fromkeys([*nicks, *filter(NICK.fullmatch, absent)]), *options]
    return MeantStart(" ".join(arguments), is_certain=is_invitation and not strays)


def _with_computers_as_options(request: Request, text: str) -> str:
    text = re.sub(r"(?i)\b(easy|normal|hard) ((?:bot|cpu|computer|ai)s?)\b(?! ?=)", r"\2 level=\1", text)
    if re.search(r"(?i)\bbots ?=", text):
        return text
    return _COMPUTERS.sub(lambda found: _as_option(request, found), text, count=1)


def read_invitation(request: Request, text: str) -> Invitation:
    invitation = Invitation()
    text = _with_computers_as_options(request, text)
    options = {name.lower(): value.rstrip(".\"'") for name, value in _OPTION.findall(text)}
    if (bots := options.pop("bots", None)) is not None:
        invitation.bots = Number(high=100).read(Words(bots))
        if invitation.bots is None:
            raise Refusal('"bots" takes a small whole number, as in "start bots=2".')
    if (pace := options.pop("pace", None)) is not None:
        if pace.lower() not in _PACES:
            raise Refusal(f'The pace is {listed(_PACES, "or")}, as in "start pace=brisk".')
        invitation.pace = cast(Pace, pace.lower())
    invitation.options = options
    rest = _OPTION.sub(" ", text)
    if "=" in rest:
        raise Refusal('An option needs a name and a value, as in "pace=brisk". "help options" lists them.')
    for nick in nicks_in(request, rest):
        _add_word(request, invitation, nick, text)
    return invitation


def _as_option(request: Request, found: re.Match[str]) -> str:
    """`2 bots`, or `vs the computer`."""
    before = found[1] or ""
    if (count := Number().read(Words(before))) is not None:
        return f"bots={count}"
    is_a_nick = request.network.person(found[0].split()[-1]) is not None
    return found[0] if is_a_nick else f"{before} bots=1"


def _add_word(request: Request, invitation: Invitation, word: str, text: str) -> None:
    registry, is_here = request.registry, request.network.person(word) is not None
    is_first = invitation.rules is None and not invitation.nicks
    named = registry.find(word) if is_here or not is_first else registry.meant_by(word)
    if invitation.rules is None and (is_first or not is_here) and named:
        invitation.rules = named
    elif is_first and not is_here and (meant := registry.nearest(word)):
        command = f"start {text.replace(word, meant, 1)}"
        raise Question(f'{quoted(word)} is not a game, and nobody here. Did you mean "{command[:86]}"?', command)
    elif request.same(word, request.network.nick):
        raise Refusal('I only referee. To play against a computer, add "bots=1".')
    elif any(request.same(word, other) for other in invitation.nicks):
        raise Refusal(f"{word} is named twice. Name each player once.")
    else:
        invitation.nicks.append(word)
