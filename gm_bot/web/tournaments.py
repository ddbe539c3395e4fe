"""A tournament's page, its JSON and its calendar file."""

import hmac
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from aiohttp import web

from gm_bot.referee.tournaments import scoring, wording
from gm_bot.referee.tournaments.records import Bout, Tournament
from gm_bot.web import guards
from gm_bot.web.door import Door
from gm_bot.web.feeds import Feeds, Source
from gm_bot.web.site import Site
from gm_bot.web.templating import iso_time, render

_GATHER_SECONDS = 1
_MOST_GAMES_SHOWN = 200
_HOURS_A_ROUND = 1  # a guess, since a calendar wants an end


@dataclass(frozen=True)
class _Shown:
    """A bout, for the page."""

    bout: Bout
    slug: str
    results: list[tuple[str, str]]  # each name, with its points if the game has counted


class TournamentRoutes:
    def __init__(self, site: Site, time_share: guards.TimeShare, feeds: Feeds) -> None:
        self._site = site
        self._book = site.reception.tournaments
        self._door = Door(site)
        self._time_share = time_share
        self._feeds = feeds
        self._book.listeners.append(lambda changed: feeds.check(-changed.id))  # tables have the other numbers

    async def page(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            found = self._tournament(request)
            page = render("tournament.html", **self._values(found))
        return web.Response(text=page, content_type="text/html")

    async def events(self, request: web.Request) -> web.StreamResponse:
        async with self._time_share.turn():
            first = self._tournament(request)
        if self._feeds.readers >= self._site.settings.web.max_viewers:
            raise guards.busy("Too many live pages are open.")

        def now() -> Tournament:
            return self._book.numbered(first.id) or first

        source = Source(lambda: render("tournament_parts.html", **self._values(now())), now, _GATHER_SECONDS)
        return await self._feeds.serve(request, -first.id, None, source, lambda: self._may_show(request, now()))

    async def json(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            return web.json_response(_as_json(self._tournament(request)))

    async def calendar(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            found = self._tournament(request)
            if found.at is None:
                raise web.HTTPNotFound
            body = _as_calendar(found, found.at, self._site.settings.web.address or "")
        disposition = {"Content-Disposition": f'attachment; filename="{found.name}.ics"'}
        return web.Response(body=body, content_type="text/calendar", charset="utf-8", headers=disposition)

    def _tournament(self, request: web.Request) -> Tournament:
        """The live one of that name, or else the latest. A secret one without its key looks like none at all."""
        name, number = request.match_info["name"][:64], re.match("[0-9]{1,18}", request.query.get("number", ""))
        named = self._site.reception.archive.tournaments(20, name=name, number=int(number[0]) if number else None)
        shown = sorted((each for each in named if self._may_show(request, each)), key=lambda each: not each.is_live)
        if not shown:
            raise web.HTTPNotFound
        return shown[0]

    def _may_show(self, request: web.Request, found: Tournament) -> bool:
        key = re.match("[0-9a-f]*", request.query.get("key", ""))
        if not found.secret or (key and hmac.compare_digest(key[0], found.page_key)):
            return True
        member = visitor.member if (visitor := self._door.visitor(request)) else None
        return (
            member is not None and self._site.reception.members.fold(found.channel) in self._door.speaker(member).rooms
        )

    def _values(self, found: Tournament) -> dict[str, Any]:
        rows, rounds = scoring.standings(found), dict[int, list[_Shown]]()
        for bout in found.bouts[-_MOST_GAMES_SHOWN:]:
            rounds.setdefault(bout.round * (found.format != "season"), []).append(_shown(found, bout))
        previous = self._book.numbered(found.previous) if found.previous else None
        return {
            "root": "..",
            "tournament": found,
            "rows": rows,
            "rounds": sorted(rounds.items(), reverse=True),
            "winners": wording.winners_of(found, rows),
            "previous": previous if previous and (found.secret or not previous.secret) else None,
            "nick": self._site.chat.nick,
            "gives_links": self._site.settings.web.gives_secret_links,
            "how_it_is_scored": scoring.HOW_IT_IS_SCORED,
        }


def _shown(found: Tournament, bout: Bout) -> _Shown:
    points = map(scoring.spell_points, scoring.points_in(bout)) if bout.counts else None
    results = list(zip(map(found.name_of, bout.players), points or [""] * len(bout.players), strict=True))
    return _Shown(bout, f"{bout.game}-{bout.page_key}" if found.secret else str(bout.game), results)


def _as_json(found: Tournament) -> dict[str, Any]:
    standings = [
        {
            "place": row.place,
            "name": found.name_of(row.record),
            "points": round(float(row.points), 4),
            "rivals_points": round(float(row.rivals_points), 4),
            "wins": row.wins,
            "played": row.played,
            "withdrawn": bool(found.entrants[row.record].out),
        }
        for row in scoring.standings(found)
    ]
    tables = [
        {
            "round": bout.round,
            "game": bout.game,
            "players": list(map(found.name_of, bout.players)),
            "places": bout.places,
            "void": bout.is_over and not bout.counts,
        }
        for bout in found.bouts
    ]
    return found.model_dump(include={"name", "game", "channel", "format", "state", "round", "previous"}) | {
        "number": found.id,
        "rounds": found.last_round or found.rounds,
        "at": iso_time(found.at),
        "until": iso_time(found.until),
        "games": found.games,
        "tables": tables,
        "standings": standings,
    }


def _as_calendar(found: Tournament, at: float, address: str) -> bytes:
    from icalendar import Calendar, Event  # slow to import, and seldom wanted

    calendar, event, start = Calendar(), Event(), datetime.fromtimestamp(at, ZoneInfo(found.zone))
    calendar.add("prodid", "-//gm-bot//tournaments//EN")
    calendar.add("version", "2.0")
    # A series keeps one id from week to week, so that importing it again makes no second entry.
    event.add("uid", f"{found.name}-{round(found.weekly_from or at)}-{found.game}@gm-bot")
    event.add("dtstamp", datetime.fromtimestamp(found.opened_at, UTC))
    event.add("dtstart", start if found.weekly_from else start.astimezone(UTC))
    event.add("duration", timedelta(hours=_HOURS_A_ROUND * min(3, found.rounds or 3)))
    event.add("summary", f"{found.name}: {wording.kind_of(found)}")
    event.add("location", found.channel)
    event.add("url", f"{address}/tournaments/{found.name}{found.query * found.secret}")
    if found.weekly_from:
        event.add("rrule", {"freq": "weekly"})
    calendar.add_component(event)
    calendar.add_missing_timezones(start.date(), start.date() + timedelta(days=3660))
    return bytes(calendar.to_ical())
