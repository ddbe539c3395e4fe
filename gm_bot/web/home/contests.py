"""What a member's home page shows of tournaments."""

from dataclasses import dataclass

from gm_bot.commands.speaker import Speaker
from gm_bot.referee.tournaments import scoring, wording
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.web.site import Site

_LATEST = 12  # of each channel, among which ended ones are looked for
_MOST_ENDED = 2


@dataclass(frozen=True)
class Contest:
    tournament: Tournament
    is_in: bool
    is_organiser: bool
    own: str  # how the member stands in it


def contests_of(site: Site, speaker: Speaker) -> list[Contest]:
    """The live ones of their channels, their own first, and then the latest that they have played in."""
    reception, member = site.reception, speaker.member
    latest = (each for key in speaker.rooms for each in reception.archive.tournaments(_LATEST, channel=key))
    ended = [each for each in latest if each.state == "finished" and each.entry_of(member)][:_MOST_ENDED]
    contests = [_contest(each, speaker) for each in [*live_for(site, speaker), *ended]]
    return sorted(contests, key=lambda each: (not each.tournament.is_live, not each.is_in))


def live_for(site: Site, speaker: Speaker) -> list[Tournament]:
    return [each for key in speaker.rooms for each in site.reception.tournaments.live_in(key)]


def _contest(tournament: Tournament, speaker: Speaker) -> Contest:
    record, own = tournament.entry_of(speaker.member), ""
    if record and tournament.round:
        row = next(row for row in scoring.standings(tournament) if row.record == record)
        own = wording.standing_of(tournament, row) if row.played or row.points else ""
    return Contest(tournament, tournament.is_in(speaker.member), tournament.organiser == speaker.member.id, own)
