"""The routes that need a seat's token. It comes in a header, which no other site can make a browser send."""

from dataclasses import dataclass

from aiohttp import web

from gm_bot.commands.speaker import Speaker
from gm_bot.people.codes import hashed
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.seating import tokens
from gm_bot.referee.table import Table
from gm_bot.web.bodies import error, read_body
from gm_bot.web.feeds import Feeds, Source
from gm_bot.web.front_end import WebFrontEnd
from gm_bot.web.seat import documents
from gm_bot.web.seat.commands import Commands
from gm_bot.web.site import Site
from gm_bot.web.templating import render

_MOST_STREAMS_PER_SEAT = 6
_GATHER_SECONDS = 0.05


@dataclass(frozen=True)
class _Holder:
    table: Table
    token: str

    @property
    def seat(self) -> int | None:
        """Looked up each time, since seats move as a game begins and a token may be voided."""
        return tokens.seat_with_token(self.table, self.token)


class SeatRoutes:
    def __init__(self, site: Site, front_end: WebFrontEnd, feeds: Feeds) -> None:
        self._site = site
        self._front_end = front_end
        self._feeds = feeds
        self._guesses = RateLimit(20, 60)
        self.commands = Commands(site)
        self._reads = RateLimit(max(1200, 4 * site.settings.irc.commands_per_minute), 60)

    async def page(self, _request: web.Request) -> web.Response:
        return web.Response(text=render("seat.html", root="."), content_type="text/html")

    async def state(self, request: web.Request) -> web.Response:
        holder, seat = self._admit(request)
        table = holder.table
        serials = {clock.serial for clock in table.record.clocks.values() if clock.seat == seat}
        self._front_end.visit(table, seat, hashed(holder.token), serials)
        return web.json_response(documents.seat_json(table, seat))

    async def events(self, request: web.Request) -> web.StreamResponse:
        holder, _ = self._admit(request)
        table, viewer = holder.table, hashed(holder.token)
        if self._feeds.readers_of(table.record.id, viewer) >= _MOST_STREAMS_PER_SEAT:
            raise error(web.HTTPTooManyRequests, "This seat is open in too many tabs. Close some.")
        source = Source(lambda: self._part(holder), lambda: self._signature(holder), _GATHER_SECONDS)
        return await self._feeds.serve(request, table.record.id, viewer, source, lambda: holder.seat is not None)

    async def presence(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        holder, seat = self._admit(request)
        ids = body.get("prompts") if isinstance(body.get("prompts"), list) else []
        serials = {int(serial) for each in ids or [] if (serial := str(each).partition("-")[0][:9]).isdecimal()}
        self._front_end.visit(holder.table, seat, hashed(holder.token), serials, body.get("in_view") is True)
        return web.json_response({})

    async def claim(self, request: web.Request) -> web.Response:
        """A guest's browser swaps the link, which the inviter has seen, for a token of its own making."""
        token = (await read_body(request)).get("token")
        holder, seat = self._admit(request)
        table = holder.table
        if not (table.record.seats[seat].is_unclaimed and table.record.is_live):
            return web.json_response({"claimed": False})
        if not isinstance(token, str) or tokens.table_number_in(token) != table.record.id:
            raise error(web.HTTPBadRequest, 'The body needs a "token" of the same form as the link\'s.')
        self._site.reception.claim(table, seat, token)
        return web.json_response({"claimed": True})

    async def command(self, request: web.Request) -> web.Response:
        body = await read_body(request)
        holder, seat = self._admit(request)
        self._front_end.visit(holder.table, seat, hashed(holder.token), set())
        return self.commands.answer(self._speaker(holder.table, seat), body, holder.table)

    def _speaker(self, table: Table, seat: int) -> Speaker:
        member = self._site.reception.members.get(table.record.seats[seat].member)
        if member is None:
            raise error(web.HTTPUnauthorized, "Nobody holds this seat any more.")
        return Speaker(member, "link", table.record.name_of(seat), f"seat {member.id}", seat_link=table)

    def _admit(self, request: web.Request) -> tuple[_Holder, int]:
        if request.headers.get("Sec-Fetch-Site") == "cross-site":
            raise error(web.HTTPForbidden, "Another site cannot use a seat.")
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        number = tokens.table_number_in(token.strip()) if scheme.lower() == "bearer" else None
        may_guess = self._guesses.has_room(request.remote)
        # Behind a proxy all share one address, so guesses must not shut out a live game's real token.
        table = number and (
            self._site.reception.table(number) if may_guess else self._site.reception.tables.numbered(number)
        )
        holder = _Holder(table, token.strip()) if table else None
        seat = holder.seat if holder else None
        if (
            holder is None
            or seat is None
            or (holder.table.record.seats[seat].guest and not self._site.settings.web.guests)
        ):
            if not self._guesses.allow(request.remote):
                raise error(
                    web.HTTPTooManyRequests, "Too many wrong tokens have come from your address. Wait a minute."
                )
            cure = "It may have been replaced, or shown in a channel. "
            cure += '"seat" gets a new one from the bot; a guest needs a new invitation.'
            raise error(web.HTTPUnauthorized, f"This link opens no seat. {cure}")
        if not self._reads.allow((holder.table.record.id, seat)):
            raise error(web.HTTPTooManyRequests, "This seat is asking too often. Ask a few times a second at most.")
        self._site.reception.arrived(holder.table, seat)
        return holder, seat

    def _part(self, holder: _Holder) -> str | None:
        seat = holder.seat
        return None if seat is None else documents.seat_part(self._site.reception.archive, holder.table, seat)

    def _signature(self, holder: _Holder) -> object:
        table, seat = holder.table, holder.seat
        if seat is None:
            return None
        return documents.signature(table, seat), self._front_end.last_heard(table, seat)
