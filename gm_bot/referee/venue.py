"""What the referee must know of the channels, when it acts by itself and nobody has spoken."""

from collections.abc import Callable, Sequence
from typing import Protocol
from zoneinfo import ZoneInfo

from gm_bot.referee.tournaments.records import Tournament


class Venue(Protocol):
    def zone_of(self, channel: str) -> ZoneInfo: ...
    def is_secret(self, channel: str) -> bool:
        """Whether it is known to be, just now."""

    def announce(self, tournament: Tournament, news: Sequence[str], finished: Callable[[bool], None]) -> bool:
        """Returns whether it is on its way. If so, `finished` is later told whether it arrived."""
