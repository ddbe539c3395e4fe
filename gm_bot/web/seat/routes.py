"""The routes that need a seat's token. It comes in a header, which no other site can make a browser send."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from gm_bot.commands.reply import Reply
from gm_bot.commands.router import MOST_COMMANDS
from gm_bot.commands.speaker import Message, Speaker
from gm_bot.engine.typing_noise import clean
from gm_bot.people.codes import hashed
from gm_bot.referee.events import Kind, without_stale_advice
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.seating import tokens
from gm_bot.referee.table import Table
from gm_bot.web import markup
from gm_bot.web.feeds import Feeds, Source
from gm_bot.web.front_end import Receipt, WebFrontEnd
from gm_bot.web.seat import documents
from gm_bot.web.site import Site
from gm_bot.web.templating import render

LARGEST_BODY = 4096
_LONGEST_COMMAND = 600
_MOST_STREAMS_PER_SEAT = 6
_BODY_SECONDS = 10
_GATHER_SECONDS = 0.05
_STATUSES = {"stale": 409, "unsaved": 503}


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
        self._commands = RateLimit(site.settings.irc.commands_per_minute, 60)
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
            raise _error(web.HTTPTooManyRequests, "This seat is open in too many tabs. Close some.")
        source = Source(lambda: self._part(holder), lambda: self._signature(holder), _GATHER_SECONDS)
        return await self._feeds.serve(request, table.record.id, viewer, source, lambda: holder.seat is not None)

    async def presence(self, request: web.Request) -> web.Response:
        body = await _body(request)
        holder, seat = self._admit(request)
        ids = body.get("prompts") if isinstance(body.get("prompts"), list) else []
        serials = {int(serial) for each in ids or [] if (serial := str(each).partition("-")[0][:9]).isdecimal()}
        self._front_end.visit(holder.table, seat, hashed(holder.token), serials, body.get("in_view") is True)
        return web.json_response({})

    async def claim(self, request: web.Request) -> web.Response:
        """A guest's browser swaps the link, which the inviter has seen, for a token of its own making."""
        token = (await _body(request)).get("token")
        holder, seat = self._admit(request)
        table = holder.table
        if not (table.record.seats[seat].is_unclaimed and table.record.is_live):
            return web.json_response({"claimed": False})
        if not isinstance(token, str) or tokens.table_number_in(token) != table.record.id:
            raise _error(web.HTTPBadRequest, 'The body needs a "token" of the same form as the link\'s.')
        self._site.reception.claim(table, seat, token)
        return web.json_response({"claimed": True})

    async def command(self, request: web.Request) -> web.Response:
        body = await _body(request)
        holder, seat = self._admit(request)
        table, text, prompt = holder.table, body.get("text"), body.get("prompt")
        if not isinstance(text, str) or not clean(text).strip("; ") or isinstance(prompt, list | dict):
            raise _error(
                web.HTTPBadRequest, 'Send {"text": COMMAND, "prompt": ID}, with the id of the prompt that it answers.'
            )
        if len(text) > _LONGEST_COMMAND or text.count(";") >= MOST_COMMANDS:
            raise _error(
                web.HTTPBadRequest, f"A command may have {_LONGEST_COMMAND} characters, and join {MOST_COMMANDS}."
            )
        if not self._commands.allow((table.record.id, seat)):
            limit = self._site.settings.irc.commands_per_minute
            raise _error(
                web.HTTPTooManyRequests, f"I take {limit} commands a minute from each seat. Wait, then send it again."
            )
        self._front_end.visit(table, seat, hashed(holder.token), set())
        return self._run(table, seat, clean(text).lstrip("!"), None if prompt is None else str(prompt)[:40])

    def _run(self, table: Table, seat: int, line: str, prompt: str | None) -> web.Response:
        receipt, member = Receipt(), self._site.reception.members.get(table.record.seats[seat].member)
        if member is None:
            raise _error(web.HTTPUnauthorized, "Nobody holds this seat any more.")
        speaker = Speaker(member, "link", table.record.name_of(seat), f"seat {member.id}", seat_link=table)
        replies = self._site.router.run(speaker, Message(line, prompt=prompt, origin=receipt))
        last, names = replies[-1] if replies else Reply(), table.record.names_at(table.record.entries)
        events = without_stale_advice(receipt.events)
        said = [each.text for each in events if each.seat in (None, seat) and each.kind in (Kind.NEWS, Kind.QUESTION)]
        answers = [*receipt.afterwords, *(line for reply in replies for line in reply.lines), _worded(last)]
        offers = last.question.yes if last.question and last.question.topic != "which" else ""
        body = {
            "lines": [markup.plain(text, names) for text in [*said, *answers] if text],
            "moved": bool(receipt.events) and not any(answers),
            "offers": markup.plain(offers, names) or None,
            "cures": [markup.plain(cure, names) for cure in last.cures],
        }
        if last.trouble and not receipt.events:  # otherwise a part stood, and the last line says which did not
            error = markup.plain(_worded(last), names)
            return web.json_response(body | {"error": error}, status=_STATUSES.get(last.trouble, 422))
        return web.json_response(body)

    def _admit(self, request: web.Request) -> tuple[_Holder, int]:
        if request.headers.get("Sec-Fetch-Site") == "cross-site":
            raise _error(web.HTTPForbidden, "Another site cannot use a seat.")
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
                raise _error(
                    web.HTTPTooManyRequests, "Too many wrong tokens have come from your address. Wait a minute."
                )
            cure = "It may have been replaced, or shown in a channel. "
            cure += '"seat" gets a new one from the bot; a guest needs a new invitation.'
            raise _error(web.HTTPUnauthorized, f"This link opens no seat. {cure}")
        if not self._reads.allow((holder.table.record.id, seat)):
            raise _error(web.HTTPTooManyRequests, "This seat is asking too often. Ask a few times a second at most.")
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


def _worded(reply: Reply) -> str:
    """A page has buttons for the rest."""
    offer = f'Did you mean "{reply.question.yes}"?' if reply.question and reply.question.topic == "suggestion" else ""
    return " ".join(filter(None, [reply.cause, offer, reply.detail]))


async def _body(request: web.Request) -> dict[str, Any]:
    try:
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        async with asyncio.timeout(_BODY_SECONDS):
            body = json.loads(await request.read())
    except TimeoutError:
        raise _error(web.HTTPRequestTimeout, "The body did not arrive.") from None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise _error(web.HTTPBadRequest, 'The body must be a JSON object, such as {"text": "done", "prompt": "1-0"}.')
    return body


def _error(kind: type[web.HTTPException], text: str) -> web.HTTPException:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "10"}}.get(kind.status_code)
    return kind(text=json.dumps({"error": text, "lines": [text]}), content_type="application/json", headers=headers)
