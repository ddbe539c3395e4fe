"""The routes that need a seat's token. It comes in a header, which no other site can make a browser send."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from gm_bot.api import Refusal
from gm_bot.engine.typing_noise import clean
from gm_bot.referee.events import Kind, without_stale_advice
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.seating import seats, tokens
from gm_bot.referee.storage import StorageError
from gm_bot.referee.submission import PromptGone, Question, Sender
from gm_bot.referee.table import Table
from gm_bot.web import markup
from gm_bot.web.feeds import Feeds, Source
from gm_bot.web.front_end import Receipt, WebFrontEnd
from gm_bot.web.seat import documents
from gm_bot.web.site import Site
from gm_bot.web.templating import render

LARGEST_BODY = 4096
_LONGEST_COMMAND = 600
_MOST_COMMANDS = 12
_MOST_STREAMS_PER_SEAT = 6
_BODY_SECONDS = 10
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
        self._commands = RateLimit(site.settings.irc.commands_per_minute, 60)
        self._reads = RateLimit(max(1200, 4 * site.settings.irc.commands_per_minute), 60)
        self._asked: dict[tuple[int, int], tuple[str, object]] = {}  # a question, and the seat's progress by then

    async def page(self, _request: web.Request) -> web.Response:
        return web.Response(text=render("seat.html", root="."), content_type="text/html")

    async def state(self, request: web.Request) -> web.Response:
        holder, seat = self._admit(request)
        table = holder.table
        serials = {clock.serial for clock in table.record.clocks.values() if clock.seat == seat}
        self._front_end.visit(table, seat, seats.hashed(holder.token), serials)
        return web.json_response(documents.seat_json(table, seat))

    async def events(self, request: web.Request) -> web.StreamResponse:
        holder, _ = self._admit(request)
        table, viewer = holder.table, seats.hashed(holder.token)
        if self._feeds.readers_of(table.record.id, viewer) >= _MOST_STREAMS_PER_SEAT:
            raise _error(web.HTTPTooManyRequests, "This seat is open in too many tabs. Close some.")
        source = Source(lambda: self._part(holder), lambda: self._signature(holder), _GATHER_SECONDS)
        return await self._feeds.serve(request, table.record.id, viewer, source, lambda: holder.seat is not None)

    async def presence(self, request: web.Request) -> web.Response:
        body = await _body(request)
        holder, seat = self._admit(request)
        ids = body.get("prompts") if isinstance(body.get("prompts"), list) else []
        serials = {int(serial) for each in ids or [] if (serial := str(each).partition("-")[0][:9]).isdecimal()}
        self._front_end.visit(holder.table, seat, seats.hashed(holder.token), serials, body.get("in_view") is True)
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
        with self._site.referee.keeper.change(table) as change:
            guest = change.record.seats[seat]
            guest.token_hashes, guest.is_unclaimed = [seats.hashed(token)], False
        return web.json_response({"claimed": True})

    async def command(self, request: web.Request) -> web.Response:
        body = await _body(request)
        holder, seat = self._admit(request)
        table, text, prompt = holder.table, body.get("text"), body.get("prompt")
        if not isinstance(text, str) or not clean(text).strip("; ") or isinstance(prompt, list | dict):
            raise _error(
                web.HTTPBadRequest, 'Send {"text": COMMAND, "prompt": ID}, with the id of the prompt that it answers.'
            )
        if len(text) > _LONGEST_COMMAND or text.count(";") >= _MOST_COMMANDS:
            raise _error(
                web.HTTPBadRequest, f"A command may have {_LONGEST_COMMAND} characters, and join {_MOST_COMMANDS}."
            )
        if not self._commands.allow((table.record.id, seat)):
            limit = self._site.settings.irc.commands_per_minute
            raise _error(
                web.HTTPTooManyRequests, f"I take {limit} commands a minute from each seat. Wait, then send it again."
            )
        self._front_end.visit(table, seat, seats.hashed(holder.token), set())
        return self._run(table, seat, clean(text).lstrip("!"), None if prompt is None else str(prompt)[:40])

    def _run(self, table: Table, seat: int, line: str, prompt: str | None) -> web.Response:
        key, receipt, answers = (table.record.id, seat), Receipt(), list[str]()
        asked, progress = self._asked.pop(key, (None, None))
        asked = asked if progress == table.record.seats[seat].progress else None
        sender = Sender(seat, table.record.name_of(seat), prompt=prompt, asked=asked, origin=receipt)
        status, error, offers = 200, "", None
        try:
            for _ in range(2 * _MOST_COMMANDS):
                answer = self._site.referee.submit(table, sender, line.strip("; "))
                answers, line, offers = answers + answer.lines, answer.later, answer.offers
                sender.asked, sender.prompt = None, None if receipt.events else sender.prompt
                if not line.strip("; "):
                    break
        except StorageError:
            status, error = 503, "That was not saved: the database is unavailable just now. Send it again."
        except Refusal as refusal:
            status, error = 409 if isinstance(refusal, PromptGone) else 422, str(refusal)
            offers = refusal.command if isinstance(refusal, Question) else None
        if offers and table.record.is_live:
            self._asked[key] = (offers, table.record.seats[seat].progress)
        events = without_stale_advice(receipt.events)
        said = [each.text for each in events if each.seat in (None, seat) and each.kind is Kind.NEWS]
        names = table.record.names_at(table.record.entries)
        lines = [markup.plain(text, names) for text in [*said, *receipt.afterwords, *answers, error] if text]
        body = {
            "lines": lines,
            "moved": bool(receipt.events) and not (error or answers or receipt.afterwords),
            "offers": offers and markup.plain(offers, names),
        }
        if error and not receipt.events:  # otherwise a part stood, and the last line says which did not
            return web.json_response(body | {"error": lines[-1]}, status=status)
        return web.json_response(body)

    def _admit(self, request: web.Request) -> tuple[_Holder, int]:
        if request.headers.get("Sec-Fetch-Site") == "cross-site":
            raise _error(web.HTTPForbidden, "Another site cannot use a seat.")
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        number = tokens.table_number_in(token.strip()) if scheme.lower() == "bearer" else None
        may_guess = self._guesses.has_room(request.remote)
        # Behind a proxy all share one address, so guesses must not shut out a live game's real token.
        table = number and (self._site.table(number) if may_guess else self._site.referee.tables.numbered(number))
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
            cure = 'Send "seat" to the bot for a new one; a guest\'s works only in the browser that first opened it.'
            raise _error(web.HTTPUnauthorized, f"This link opens no seat. {cure}")
        if not self._reads.allow((holder.table.record.id, seat)):
            raise _error(web.HTTPTooManyRequests, "This seat is asking too often. Ask a few times a second at most.")
        if not holder.table.record.seats[seat].held:
            holder.table.record.seats[seat].held = True
            self._site.referee.keeper.touch(holder.table)
        return holder, seat

    def _part(self, holder: _Holder) -> str | None:
        seat = holder.seat
        return None if seat is None else documents.seat_part(self._site.storage, holder.table, seat)

    def _signature(self, holder: _Holder) -> object:
        table, seat = holder.table, holder.seat
        if seat is None:
            return None
        return documents.signature(table, seat), self._front_end.last_heard(table, seat)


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
