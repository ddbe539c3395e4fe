"""Reads the server's errors: which lines did not arrive, and whether the cause will pass."""

import logging
import re
from collections import Counter
from collections.abc import Callable

from gm_bot.chat.network import Undelivered
from gm_bot.irc.families import UNKNOWN
from gm_bot.irc.message import Message
from gm_bot.irc.pacing import Sent, Unacknowledged, fail
from gm_bot.irc.sign_ons import is_refused_whois
from gm_bot.irc.targets import Targets

log = logging.getLogger(__name__)
_LASTING = frozenset({"404", "408", "415", "477", "486", "489", "492", "493", "494", "531", "716"})
_TOO_MANY_TARGETS = frozenset({"439", "707"})
# No errors, or answers to what else the bot sends: NICK, JOIN, PART, MODE, WHO, ACCEPT and the login.
_NOT_ABOUT_A_MESSAGE = re.compile(
    r"40[25]|416|42[12]|43[1-8]|44[1-3]|45[6-8]|46[27]|47[0-69]|48[02]|50[12]|520|6..|71[78]|7[2-9].|90."
)
_THROTTLED = re.compile(r"\*\*\* Message to (\S+) throttled")  # Solanum drops the line, and sends no numeric
_THROTTLE_SECONDS = 3
_UNKNOWN_SECONDS = 10
_MOST_UNKNOWN = 3  # in a row for one target, after which the cause is taken to last
_LOG_SECONDS = 300


class Refusals:
    def __init__(self, sent: Unacknowledged, targets: Targets, fold: Callable[[str], str]) -> None:
        self._sent = sent
        self._targets = targets
        self._fold = fold
        self._unknown: Counter[str] = Counter()
        self._unknown_at = 0.0
        self._logged_at: dict[str, float] = {}
        self.family = UNKNOWN

    def receive(self, message: Message, now: float) -> None:
        command, target = message.command, self._fold(message.param(1))
        if command == "NOTICE" and not message.address and (dropped := _THROTTLED.match(message.param(1))):
            self._pause(self._sent.suspects(self._fold(dropped[1]), now), _THROTTLE_SECONDS, now)
            self.warn("throttled", now, "The server is holding lines back: a channel or a player is getting too many")
        elif command == "494" and self.family.has_caller_id_limits:  # `CallerId` is making room.
            self._pause(self._sent.suspects(target, now), _THROTTLE_SECONDS, now)
        elif command == "401" or command in _LASTING:
            why = Undelivered.NO_SUCH_NICK if command == "401" else Undelivered.REFUSED
            fail(self._sent.suspects(target, now), why)
        elif command in _TOO_MANY_TARGETS:
            self._too_many_targets(target, message.param(-1), now)
        elif is_refused_whois(message):
            return
        elif command in ("FAIL", "263") or (command.isdecimal() and command >= "400"):
            self._unknown_error(message, now)

    def warn(self, kind: str, now: float, text: str) -> None:
        if now - self._logged_at.get(kind, -_LOG_SECONDS) >= _LOG_SECONDS:
            self._logged_at[kind] = now
            log.warning("%s", text)

    def _too_many_targets(self, target: str, reason: str, now: float) -> None:
        # Later tries at new targets fail too, and ircu stops saying so.
        lines = self._sent.suspects(target, now)
        since = lines[0].at if lines else now
        lines += [line for line in self._sent.parcels if line.is_new_target and line.at >= since and line not in lines]
        wait = re.search(r"wait (\d{1,4}) second", reason)
        self._targets.refused({target, *(line.target for line in lines)}, int(wait[1]) if wait else None, now)
        self.warn(
            "targets",
            now,
            f"The server is holding lines back: it limits whom the bot may write to. {self.family.advice}".strip(),
        )
        fail(lines, Undelivered.NOT_YET)

    def _unknown_error(self, message: Message, now: float) -> None:
        named = [line for word in message.params[1:-1] for line in self._sent.suspects(self._fold(word), now)]
        if _NOT_ABOUT_A_MESSAGE.fullmatch(message.command) and (not named or message.command[0] in "679"):
            return
        lines = [line for line in named or self._sent.parcels if line.parcel]
        if not lines:
            return
        remark = "" if _NOT_ABOUT_A_MESSAGE.fullmatch(message.command) else ", an error that the bot does not know"
        self.warn(message.command, now, f"The server refused a line with {message.command}{remark}")
        if now - self._unknown_at > 6 * _UNKNOWN_SECONDS:
            self._unknown.clear()
        self._unknown_at = now
        self._unknown.update({line.target for line in lines})
        lasting = [line for line in lines if self._unknown[line.target] >= _MOST_UNKNOWN]
        fail(lasting, Undelivered.REFUSED)
        self._pause([line for line in lines if line not in lasting], _UNKNOWN_SECONDS, now)

    def _pause(self, lines: list[Sent], seconds: float, now: float) -> None:
        for line in lines:
            self._targets.pause(line.target, now + seconds, now)
        fail(lines, Undelivered.BUSY)
