"""The routes that need a member's key."""

import time
from itertools import islice
from pathlib import Path

from aiohttp import web
from pydantic import ValidationError

from gm_bot.api import Refusal
from gm_bot.commands.visitors import is_at_hand
from gm_bot.people.browsers import Subscription
from gm_bot.people.member import Member
from gm_bot.referee.limits import RateLimit
from gm_bot.web import guards
from gm_bot.web.bodies import error, read_body
from gm_bot.web.door import Door, Visitor, is_cross_site
from gm_bot.web.feeds import Feeds, Source
from gm_bot.web.front_end import WebFrontEnd
from gm_bot.web.home.contests import contests_of, live_for
from gm_bot.web.home.forms import game_forms
from gm_bot.web.home.overview import me_json, overview_of, results_of
from gm_bot.web.seat.commands import Commands
from gm_bot.web.site import Site
from gm_bot.web.templating import render

HOME_STATIC = Path(__file__).parent / "static"
_FEED = 0  # a home page follows no one table
_CHECK_SECONDS = 0.5
_MOST_STREAMS = 6  # for one browser
_MOST_FRIENDS_SHOWN = 24
_LONGEST_LINK = 400


class HomeRoutes:
    def __init__(self, site: Site, front_end: WebFrontEnd, commands: Commands) -> None:
        self._site = site
        self._door = Door(site)
        self._front_end = front_end
        self._commands = commands
        self._time_share = guards.TimeShare()
        self.feeds = Feeds(self._time_share)
        self._checked_at = 0.0
        self._guesses = RateLimit(20, 60)
        self._requests = RateLimit(max(600, 4 * site.settings.irc.commands_per_minute), 60)

    def tick(self) -> None:
        """By the clock and not at each change, so that a move costs nothing here, and its moment tells nothing."""
        if time.monotonic() >= self._checked_at + _CHECK_SECONDS:
            self._checked_at = time.monotonic()
            self.feeds.check(_FEED)

    async def page(self, _request: web.Request) -> web.Response:
        return web.Response(text=render("home.html", root="."), content_type="text/html")

    async def worker(self, _request: web.Request) -> web.FileResponse:
        """A service worker looks after only what is beside it or below."""
        return web.FileResponse(HOME_STATIC / "worker.js")

    async def me(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            _, member = self._admit(request)
            response = web.json_response(me_json(self._site, self._door.speaker(member)))
        self._door.renew_cookie(request, response)
        return response

    async def command(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        visitor, member = self._admit(request)
        for table in self._site.reception.tables.played_by(member):
            if table.obstacle:  # chat cannot carry it just now, but here is one of its players
                self._front_end.visit(table, table.seat_of(member) or 0, visitor.key_hash, set())
        return self._commands.answer(self._door.speaker(member), body)

    async def events(self, request: web.Request) -> web.StreamResponse:
        visitor, _ = self._admit(request)
        if self.feeds.readers_of(_FEED, visitor.key_hash) >= _MOST_STREAMS:
            raise error(web.HTTPTooManyRequests, "This page is open in too many tabs. Close some.")
        if self.feeds.readers >= self._site.settings.web.max_viewers:
            raise guards.busy("Too many live pages are open.")

        def is_allowed() -> bool:
            self._site.reception.members.note_browser(visitor.key_hash)
            return visitor.member is not None

        def signature() -> object:
            speaker = (member := visitor.member) and self._door.speaker(member)
            return speaker and (overview_of(self._site, speaker), live_for(self._site, speaker))

        source = Source(lambda: self._parts(visitor), signature, 0)
        return await self.feeds.serve(request, _FEED, visitor.key_hash, source, is_allowed)

    async def friends(self, request: web.Request) -> web.Response:
        """The members who could be asked to a table in one of the member's channels, the likeliest first."""
        _, member = self._admit(request)
        speaker, members = self._door.speaker(member), self._site.reception.members
        key = members.fold(request.query.get("channel", ""))
        found = [each for each in members.belonging_to(key) if key in speaker.rooms and each is not member]
        found.sort(key=lambda each: (not is_at_hand(each), each.name.lower()))
        friends = (each for each in found if each.plays_in_a_browser and key in self._door.speaker(each).rooms)
        return web.json_response({"names": list({each.name: None for each in islice(friends, _MOST_FRIENDS_SHOWN)})})

    async def qr_code(self, request: web.Request) -> web.Response:
        import segno

        link = (await read_body(request)).get("link")
        async with self._time_share.turn():
            self._admit(request)
            if not (isinstance(link, str) and link.isascii() and 0 < len(link) <= _LONGEST_LINK):
                raise error(web.HTTPBadRequest, f'Send {{"link": LINK}}, of at most {_LONGEST_LINK} characters.')
            picture = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
        return web.json_response({"svg": picture})

    async def sign_out(self, request: web.Request) -> web.Response:
        ended = (await read_body(request)).get("browser")
        visitor, member = self._admit(request)
        self._site.reception.signing_in.sign_out(member, {str(ended)})
        response = web.json_response({})
        if visitor.member is None:
            self._door.set_cookie(response, "")
        return response

    async def push_key(self, request: web.Request) -> web.Response:
        self._admit(request)
        if not self._site.settings.notify.web_push:
            return web.json_response({"key": None})
        await self._site.push_keys.load()
        return web.json_response({"key": self._site.push_keys.public})

    async def subscribe(self, request: web.Request) -> web.Response:
        """The body is a browser's own subscription, or is empty to end it."""
        body = await read_body(request)
        async with self._time_share.turn():
            visitor, member = self._admit(request)
            try:
                push = Subscription(endpoint=body["endpoint"], **body["keys"]) if body else None
                if push:
                    self._site.push_keys.require_usable(push, self._site.settings.notify)
            except (KeyError, TypeError, ValidationError):
                raise error(
                    web.HTTPBadRequest, 'A subscription has "endpoint", and "p256dh" and "auth" in "keys".'
                ) from None
            except Refusal as refusal:
                raise error(web.HTTPUnprocessableEntity, str(refusal)) from None
            self._site.reception.signing_in.subscribe(member, visitor.key_hash, push)
        return web.json_response({})

    def _admit(self, request: web.Request) -> tuple[Visitor, Member]:
        if is_cross_site(request):
            raise error(web.HTTPForbidden, "Another site cannot act for a member.")
        visitor = self._door.visitor(request)
        member = visitor.member if visitor else None
        if visitor is None or member is None:
            if "Authorization" in request.headers and not self._guesses.allow(request.remote):
                raise error(web.HTTPTooManyRequests, "Too many wrong keys have come from your address. Wait a minute.")
            raise error(web.HTTPUnauthorized, 'You are not signed in. "login" gets a link from the bot.')
        if not self._requests.allow(member.id):
            raise error(web.HTTPTooManyRequests, "You are asking too often. Ask a few times a second at most.")
        return visitor, member

    def _parts(self, visitor: Visitor) -> str | None:
        if (member := visitor.member) is None:
            return None
        site, speaker = self._site, self._door.speaker(member)
        overview, settings = overview_of(site, speaker), site.settings
        return render(
            "home_parts.html",
            root=".",
            me=overview,
            record=member.record,
            results=results_of(site, speaker),
            contests=contests_of(site, speaker),
            zones=list({settings.games_in(name).timezone: None for name in overview.channels}),
            forms=game_forms(site, overview.channels),
            pace=settings.games_in(next(iter(overview.channels), "")).pace,
            own_browser=next(each.id for each in member.browsers if each.key_hash == visitor.key_hash),
            may_invite=settings.takes_invitations,
            has_ntfy=bool(settings.notify.ntfy_url),
        )
