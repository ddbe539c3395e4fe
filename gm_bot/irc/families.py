"""The limits of each family of server, as its source sets them by default."""

import re
from dataclasses import dataclass, replace

from gm_bot.config import Irc


@dataclass(frozen=True)
class Pace:
    burst: int = 5
    lines_per_second: float = 1.0
    bytes_per_line: int | None = None  # each full run of this many bytes costs as much as another line
    most_unread_bytes: int | None = None  # past this many waiting to be read, the server hangs up

    def cost(self, size: int) -> float:
        return 1 + (size / self.bytes_per_line if self.bytes_per_line else 0)


@dataclass(frozen=True)
class TargetLimit:
    """A client may write to this many targets, and then to another every so often."""

    at_once: int
    seconds_per_new: float
    remembered: int
    reply_slots: int = 0  # those who have just written to it are free
    lifted_by_rank: bool = False  # for members of a channel where it has voice
    counts_channels: bool = True


@dataclass(frozen=True)
class SlotLimit:
    """A client has a few slots, and each person that it writes to holds one until some time after the last line."""

    at_first: int
    later: int
    later_after_seconds: float
    seconds: float


@dataclass(frozen=True)
class Hiding:
    """The channel modes under which a member can quit or change nick, and the bot is not told."""

    modes: str = ""
    is_lifted_by_voice: bool = False
    is_only_from_operators: bool = False


@dataclass(frozen=True)
class Family:
    name: str
    version: str  # a pattern for the version in its 004
    pace: Pace = Pace()
    targets: TargetLimit | SlotLimit | None = None
    drops_input: bool = False  # what many send to one client at once, unless they have voice
    has_caller_id_limits: bool = False  # see `CallerId`
    hiding: Hiding = Hiding()
    muting_modes: str = ""  # under which the channel takes the lines of those without voice, but few see them
    seconds_per_whois: float = 0  # it refuses those that come faster, counting every user's
    advice: str = ""  # what to ask the channel's owner, or the network, for


UNKNOWN = Family("an unknown kind of server", "", hiding=Hiding("u"))
_UNREAL = Family(
    "UnrealIRCd",
    "unrealircd",
    Pace(10, 1.0, bytes_per_line=90, most_unread_bytes=4000),
    TargetLimit(4, 15, 4, counts_channels=False),
    # With delayed joins an operator is shown the silent members, but not their nick changes.
    hiding=Hiding("Dd", is_only_from_operators=True),
    advice="Log the bot in with [irc.sasl]: it may then write to ten players at once, not four. For more, ask the "
    "network's staff to raise its max-concurrent-conversations.",
)
_UNREAL_LOGGED_IN = replace(
    _UNREAL,
    pace=Pace(13, 1.33, bytes_per_line=180, most_unread_bytes=4000),
    targets=TargetLimit(10, 15, 10, counts_channels=False),
    advice="For over ten players at once, ask the network's staff to raise the bot's max-concurrent-conversations.",
)
_FAMILIES = (
    Family(
        "ircu (Undernet, QuakeNet)",
        r"^u2\.10|snircd",
        Pace(4, 0.5, bytes_per_line=240, most_unread_bytes=1024),
        TargetLimit(10, 128, 20, lifted_by_rank=True),
        advice="Ask the channel's owner to give the bot voice (+v): without it, it may write to only ten new people, "
        "and then one more every two minutes.",
    ),
    _UNREAL,
    Family(
        "Solanum (Libera.Chat)",
        "solanum|charybdis|ircd-seven|ratbox",
        targets=TargetLimit(10, 60, 10, reply_slots=5, lifted_by_rank=True),
        drops_input=True,
        seconds_per_whois=2,
        advice="Ask the channel's owner to make the bot an operator (+o). It can then write to any number of players, "
        "and voice them, so that the server drops none of their orders. Voice (+v) gives it the first of these.",
    ),
    Family(
        "Bahamut (DALnet)",
        "bahamut",
        Pace(4, 0.5, bytes_per_line=240, most_unread_bytes=2560),
        SlotLimit(5, 8, 300, 45),
        hiding=Hiding("A", is_lifted_by_voice=True),
        muting_modes="A",
        advice="It may write to five people in 45 seconds, or to eight once it has been connected for five minutes. "
        "For more, ask the network's staff to exempt it.",
    ),
    Family("Ergo", "ergo|oragono", hiding=Hiding("u", is_lifted_by_voice=True), muting_modes="U"),
    Family("oftc-hybrid (OFTC)", "oftc", Pace(most_unread_bytes=2560), has_caller_id_limits=True, seconds_per_whois=2),
    Family("ircd-hybrid", "hybrid", Pace(most_unread_bytes=2560), seconds_per_whois=2),
    Family("ngIRCd", "ngircd", Pace(5, 2.0)),
    Family("InspIRCd", "inspircd", hiding=Hiding("u"), muting_modes="U"),
)
_SAFE_RATE = Pace(5, 2.0)  # a server that advertises SAFERATE delays a fast client, and never drops it
MOST_CAUTION = 4


def family_of(version: str, is_logged_in: bool) -> Family:
    family = next((each for each in _FAMILIES if re.search(each.version, version, re.IGNORECASE)), UNKNOWN)
    return _UNREAL_LOGGED_IN if family is _UNREAL and is_logged_in else family


def pace_for(settings: Irc, family: Family, has_safe_rate: bool, caution: int) -> Pace:
    """`caution` counts the times that this server has dropped the bot for flooding. A setting comes before all."""
    pace = _SAFE_RATE if has_safe_rate else family.pace
    if caution:
        rate = min(pace.lines_per_second, 1) / 2**caution
        pace = Pace(max(1, 4 - caution), rate, bytes_per_line=240, most_unread_bytes=1024 if caution == 1 else 512)
    if "burst" in settings.model_fields_set:
        pace = replace(pace, burst=settings.burst)
    if "lines_per_second" in settings.model_fields_set:
        pace = replace(pace, lines_per_second=settings.lines_per_second, bytes_per_line=None)
    return pace
