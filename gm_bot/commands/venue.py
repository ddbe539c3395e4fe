"""The club's channels, for the referee."""

from collections.abc import Callable, Sequence
from zoneinfo import ZoneInfo

from gm_bot.api import bold
from gm_bot.commands.context import Club
from gm_bot.referee.tournaments.records import Tournament


class ClubVenue:
    def __init__(self, club: Club) -> None:
        self._club = club

    def zone_of(self, channel: str) -> ZoneInfo:
        return ZoneInfo(self._club.settings.games_in(channel).timezone)

    def is_secret(self, channel: str) -> bool:
        room = self._club.rooms.room(channel)
        return room is not None and room.secret

    def announce(self, tournament: Tournament, news: Sequence[str], finished: Callable[[bool], None]) -> bool:
        if (room := self._club.rooms.room(tournament.channel)) is None:
            return False
        page = page_of(self._club, tournament) if tournament.state == "finished" else ""
        self._club.rooms.announce(
            room, " ".join([bold(f"Tournament {tournament.name}:"), *news, page]).strip(), finished
        )
        return True


def page_of(club: Club, tournament: Tournament) -> str:
    """Its address, if there are pages."""
    address = club.settings.web.address
    return f"{address}/tournaments/{tournament.name}{tournament.query}" if address else ""
