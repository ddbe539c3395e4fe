"""The routes of a seat. They need its token or its member's key, with a header that no other site can have sent."""

import re
from dataclasses import dataclass

from aiohttp import web

from gm_bot.api import Refusal
from gm_bot.commands.speaker import Speaker
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.seating import tokens
from gm_bot.referee.table import Table
from gm_bot.web import markup
from gm_bot.web.bodies import error, read_body
from gm_bot.web.door import Door, Visitor
from gm_bot.web.feeds import Feeds, Source
from gm_bot.web.front_end import WebFrontEnd
from gm_bot.web.seat import documents, previews
from gm_bot.web.seat.commands import Commands, text_in
from gm_bot.web.seat.fixture import fixture_of
from gm_bot.web.seat.talk import Talk
from gm_bot.web.site import Site
from gm_bot.web.templating import render

_MOST_STREAMS_PER_SEAT = 6
_GATHER_SECONDS = 0.05


@dataclass(frozen=True)
class _Holder:
    """Whoever has shown a seat's token, or is signed in."""

    table: Table
    token: str = ""
    visitor: Visitor | None = None

    @property
    def seat(self) -> int | None:
        """Looked up each time, since seats move as a game begins and a token or a key may be voided."""
        if self.visitor is None:
            return tokens.seat_with_token(self.table, self.token)
        member = self.visitor.member
        return self.table.seat_of(member) if member else None

    @property
    def hash(self) -> str:
        return self.visitor.key_hash if self.visitor else hashed(self.token)


class SeatRoutes:
    def __init__(self, site: Site, front_end: WebFrontEnd, feeds: Feeds) -> None:
        self._site = site
        self._front_end = front_end
        self._feeds = feeds
        self._door = Door(site)
        self._guesses = RateLimit(20, 60)
        self._reads = RateLimit(max(1200, 4 * site.settings.irc.commands_per_minute), 60)
        self.commands = Commands(site)

    async def page(self, _request: web.Request) -> web.Response:
        return web.Response(text=render("seat.html", root="."), content_type="text/html")

    async def state(self, request: web.Request) -> web.Response:
        holder, seat = self._admit(request)
        table = holder.table
        serials = {clock.serial for clock in table.record.clocks.values() if clock.seat == seat}
        self._front_end.visit(table, seat, holder.hash, serials)
        return web.json_response(documents.seat_json(table, seat) | {"talk": self._talk(holder, seat).json()})

    async def events(self, request: web.Request) -> web.StreamResponse:
        holder, _ = self._admit(request)
        table = holder.table
        if self._feeds.readers_of(table.record.id, holder.hash) >= _MOST_STREAMS_PER_SEAT:
            raise error(web.HTTPTooManyRequests, "This seat is open in too many tabs. Close some.")
        source = Source(lambda: self._part(holder), lambda: self._signature(holder), _GATHER_SECONDS)
        return await self._feeds.serve(request, table.record.id, holder.hash, source, lambda: holder.seat is not None)

    async def presence(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        holder, seat = self._admit(request)
        ids = body["prompts"] if isinstance(body.get("prompts"), list) else []
        serials = {int(serial) for each in ids if (serial := str(each).partition("-")[0][:9]).isdecimal()}
        self._front_end.visit(holder.table, seat, holder.hash, serials, body.get("in_view") is True)
        return web.json_response({})

    async def claim(self, request: web.Request) -> web.Response:
        """A guest's browser swaps the link, which the inviter has seen, for a token of its own making.

        Without a token it only asks whether that is needed, so that loading a link does not use it up.
        """
        token = (await read_body(request)).get("token")
        holder, seat = self._admit(request, arrives=False)
        table = holder.table
        is_unclaimed = table.record.seats[seat].is_unclaimed and table.record.is_live
        if token is None or not is_unclaimed:
            return web.json_response({"unclaimed": is_unclaimed})
        if not isinstance(token, str) or tokens.table_number_in(token) != table.record.id:
            raise error(web.HTTPBadRequest, 'The body needs a "token" of the same form as the link\'s.')
        self._site.reception.claim(table, seat, token)
        return web.json_response({"claimed": True})

    async def command(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        holder, seat = self._admit(request)
        self._front_end.visit(holder.table, seat, holder.hash, set())
        return self.commands.answer(self._speaker(holder, seat), body, holder.table)

    async def preview(self, request: web.Request) -> web.Response:
        """What a filled form would do. It counts as a command, since the rules try it."""
        text = text_in(await read_body(request))
        holder, seat = self._admit(request)
        table = holder.table
        names = [each.name for each in table.record.seats]
        self.commands.require_room(self._speaker(holder, seat), table)
        try:
            return web.json_response({"preview": markup.plain(previews.foreseen(table, seat, text), names)})
        except Refusal as refusal:
            raise error(web.HTTPUnprocessableEntity, markup.plain(refusal.cause, names)) from None

    def _member(self, holder: _Holder, seat: int) -> Member | None:
        """Whoever is signed in, or for a token the seat's own member."""
        if holder.visitor:
            return holder.visitor.member
        return self._site.reception.members.get(holder.table.record.seats[seat].member)

    def _speaker(self, holder: _Holder, seat: int) -> Speaker:
        if (member := self._member(holder, seat)) is None:
            raise error(web.HTTPUnauthorized, "Nobody holds this seat any more.")
        if holder.visitor:
            return self._door.speaker(member)
        return Speaker(member, "link", holder.table.record.name_of(seat), f"seat {member.id}", seat_link=holder.table)

    def _admit(self, request: web.Request, arrives: bool = True) -> tuple[_Holder, int]:
        if request.headers.get("Sec-Fetch-Site") == "cross-site":
            raise error(web.HTTPForbidden, "Another site cannot use a seat.")
        visitor = self._door.visitor(request)
        holder, seat = self._as_member(request, visitor) if visitor else self._by_token(request)
        if not self._reads.allow((holder.table.record.id, seat)):
            raise error(web.HTTPTooManyRequests, "This seat is asking too often. Ask a few times a second at most.")
        if arrives:
            self._site.reception.arrived(holder.table, seat)
        return holder, seat

    def _as_member(self, request: web.Request, visitor: Visitor) -> tuple[_Holder, int]:
        number = request.query.get("game", "")
        if not re.fullmatch("[0-9]{1,18}", number):
            raise error(web.HTTPBadRequest, "The address needs the game's number, as in ?game=7.")
        if not self._reads.allow(visitor.key_hash):  # an old game is read from the database
            raise error(web.HTTPTooManyRequests, "You are asking too often. Ask a few times a second at most.")
        table = self._site.reception.table(int(number))
        if table is None or (seat := (holder := _Holder(table, visitor=visitor)).seat) is None:
            raise web.HTTPNotFound
        return holder, seat

    def _by_token(self, request: web.Request) -> tuple[_Holder, int]:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        number = tokens.table_number_in(token.strip()) if scheme.lower() == "bearer" else None
        reception, may_guess = self._site.reception, self._guesses.has_room(request.remote)
        # Behind a proxy all share one address, so guesses must not shut out a live game's real token.
        table = None if number is None else reception.table(number) if may_guess else reception.tables.numbered(number)
        if table and request.query.get("game", str(number)) == str(number):
            holder, takes_guests = _Holder(table, token.strip()), self._site.settings.web.guests
            if (seat := holder.seat) is not None and (takes_guests or not table.record.seats[seat].guest):
                return holder, seat
        if not self._guesses.allow(request.remote):
            raise error(web.HTTPTooManyRequests, "Too many wrong tokens have come from your address. Wait a minute.")
        if number is None and "game" in request.query:
            raise error(web.HTTPUnauthorized, "You are not signed in here.")
        cause = "This link opens no seat. It may have been replaced, or shown in a channel."
        raise error(web.HTTPUnauthorized, f"{cause} A new one comes from where you got this one.")

    def _part(self, holder: _Holder) -> str | None:
        seat = holder.seat
        if seat is None:
            return None
        reception = self._site.reception
        fixture = fixture_of(reception.tournaments, holder.table, seat)
        part = documents.seat_part(reception.archive, holder.table, seat, bool(holder.visitor), fixture)
        return part + self._talk(holder, seat).part()

    def _signature(self, holder: _Holder) -> object:
        table, seat = holder.table, holder.seat
        if seat is None:
            return None
        talk, fixture = self._talk(holder, seat).signature(), fixture_of(self._site.reception.tournaments, table, seat)
        return documents.signature(table, seat), self._front_end.last_heard(table, seat), talk, fixture

    def _talk(self, holder: _Holder, seat: int) -> Talk:
        """Someone who only stands in for a seat's member does not read that member's whispers."""
        has_talk = self._site.settings.games_in(holder.table.record.channel).talk
        return Talk(holder.table, self._member(holder, seat) if has_talk else None)
