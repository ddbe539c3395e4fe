"""Reads the words after `start`, and other lists of nicks."""

import re
from dataclasses import dataclass, field
from typing import cast, get_args

from gm_bot.api import Number, Refusal, Words, listed
from gm_bot.api._arguments import quoted
from gm_bot.config import NICK, Pace
from gm_bot.engine.match import AnyRules
from gm_bot.host.request import Request

_FILLERS = frozenset(
    {"a", "against", "and", "as", "for", "game", "new", "of", "please", "the", "to", "versus", "vs", "with"}
)
_OPTION = re.compile(r"([^\s=,]+) ?= ?([^\s=,]+(?:,[^\s=,]+(?![^\s,]*=))*)")
_COMPUTERS = re.compile(r"(?i)\b(\w+) (?:bots?|cpus?|computers?)\b")
_PACES = get_args(Pace)


@dataclass
class Invitation:
    rules: AnyRules | None = None
    nicks: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    bots: int | None = None
    pace: Pace | None = None


def nicks_in(request: Request, text: str) -> list[str]:
    """The nicks in a list as people write one: `Ann, @Bob and me`."""
    network, words, nicks = request.club.network, Words(text), []
    while words:
        word = words.take().lstrip("@+%~&")
        if network.person(word):
            nicks.append(word)
        elif word.lower() in ("me", "myself"):
            nicks.append(request.sender.nick)
        elif word not in ("", ",") and word.lower() not in _FILLERS:
            if not NICK.fullmatch(word):
                raise Refusal(f"{quoted(word)} cannot be a nick. Name players as the channel's list of names does.")
            nicks.append(word)
    return nicks


def read_invitation(request: Request, text: str) -> Invitation:
    club, invitation = request.club, Invitation()
    text = _COMPUTERS.sub(lambda m: m[0] if Number().read(Words(m[1])) is None or "=" in text else f"bots={m[1]}", text)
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
        is_first, is_here = invitation.rules is None and not invitation.nicks, club.network.person(nick) is not None
        if invitation.rules is None and (is_first or not is_here) and (rules := club.registry.find(nick)):
            invitation.rules = rules
        elif is_first and not is_here and (meant := club.registry.nearest(nick)):
            raise Refusal(
                f"{quoted(nick)} is not a game, and nobody here. "
                f'Did you mean "start {text.replace(nick, meant, 1)[:80]}"?'
            )
        elif club.same(nick, club.network.nick) or (not is_here and nick.lower() in ("bot", "bots", "cpu", "computer")):
            raise Refusal('I only referee. To play against a computer, add "bots=1".')
        elif any(club.same(nick, other) for other in invitation.nicks):
            raise Refusal(f"{nick} is named twice. Name each player once.")
        else:
            invitation.nicks.append(nick)
    return invitation
