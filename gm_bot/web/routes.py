"""The routes that anyone may use."""

import hmac
import json
import re
from itertools import islice

from aiohttp import web

from gm_bot.engine.match import AnyRules
from gm_bot.referee.results import audit, spectating
from gm_bot.referee.table import Table
from gm_bot.web import club_pages, guards, pages, review_page
from gm_bot.web.feeds import Feeds, Source
from gm_bot.web.front_end import FRONT_PAGE
from gm_bot.web.site import Site

_GATHER_SECONDS = 0.3
_ENTRIES_AT_ONCE = 200


class PublicRoutes:
    def __init__(self, site: Site, time_share: guards.TimeShare, feeds: Feeds) -> None:
        self._site = site
        self._time_share = time_share
        self._feeds = feeds
        self._replays = site.router.club.replays

    async def index(self, request: web.Request) -> web.Response:
        game, player = (request.query.get(name, "").strip()[:64] for name in ("game", "player"))
        async with self._time_share.turn():
            return _html(club_pages.index(self._site, _number(request, "before"), game, player))

    async def index_events(self, request: web.Request) -> web.StreamResponse:
        site = self._site
        source = Source(lambda: club_pages.live_part(site), lambda: club_pages.live_signature(site), 1)
        return await self._stream(request, FRONT_PAGE, source)

    async def rules(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            return _html(club_pages.rules_page(self._rules(request)))

    async def standings(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            return _html(club_pages.standings_page(self._site, self._rules(request), _number(request, "skip") or 0))

    async def player(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            return _html(club_pages.player_page(self._site, request.match_info["name"][:64]))

    async def game(self, request: web.Request) -> web.Response:
        if any(name.rstrip(".,)") == "review" for name in request.query):
            return await self._review(request)
        archive, step, replay = self._site.reception.archive, _number(request, "step"), None
        async with self._time_share.turn():
            table = self._table(request)
            has_secrets = table.installed_rules and table.installed_rules.has_secrets
            if step is None or not (has_secrets and (replay := self._replays.of(table, archive))):
                return _html(pages.game_page(archive, table, step))
            wanted = step + spectating.opening_step(archive, table)
        while not replay.has_reached(wanted):
            async with self._time_share.turn(may_refuse=False):
                replay.go_on()
        async with self._time_share.turn(may_refuse=False):
            return _html(pages.game_page(archive, table, step, replay))

    async def _review(self, request: web.Request) -> web.Response:
        reviews, archive = self._site.router.club.reviews, self._site.reception.archive
        async with self._time_share.turn():
            table = self._table(request)
            record, rules = table.record, table.installed_rules
            if not (record.result and rules and (review := reviews.kept(record, rules))):
                return _html(review_page.without_review(table, reviews))
        secrets = review_page.Secrets(table)
        journal = archive.journal(record.id) if rules.has_secrets else iter(())
        while True:
            async with self._time_share.turn(may_refuse=False):
                if not secrets.read(list(islice(journal, _ENTRIES_AT_ONCE))):
                    return _html(review_page.with_review(table, review, secrets))

    async def game_json(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            return web.json_response(pages.game_json(self._site.reception.archive, self._table(request)))

    async def record(self, request: web.Request) -> web.StreamResponse:
        """Written a part at a time, so that a long game holds nothing up."""
        async with self._time_share.turn():
            record = self._table(request).record
        if not record.is_over:
            raise web.HTTPNotFound
        journal, steps, number = self._site.reception.archive.journal(record.id), [], 1
        while True:
            async with self._time_share.turn(may_refuse=False):
                part = audit.export(record, islice(journal, _ENTRIES_AT_ONCE))
                steps += [step.model_dump_json() for step in part.steps]
                number = max(number, part.format)
            if not part.steps:
                break
        head = json.dumps(part.model_dump(mode="json", exclude={"steps"}) | {"format": number})
        disposition = {"Content-Disposition": f'attachment; filename="game-{record.id}.json"'}
        return web.json_response(text=f'{head[:-1]}, "steps": [{",".join(steps)}]}}', headers=disposition)

    async def events(self, request: web.Request) -> web.StreamResponse:
        async with self._time_share.turn():
            table = self._table(request)
        source = Source(
            lambda: pages.live_part(self._site.reception.archive, table),
            lambda: pages.signature(table),
            _GATHER_SECONDS,
        )
        return await self._stream(request, table.record.id, source, table)

    async def _stream(
        self, request: web.Request, number: int, source: Source, table: Table | None = None
    ) -> web.StreamResponse:
        if self._feeds.readers >= self._site.settings.web.max_viewers:
            raise guards.busy("Too many live pages are open.")
        return await self._feeds.serve(
            request, number, None, source, lambda: table is None or _may_show(request, table)
        )

    def _rules(self, request: web.Request) -> AnyRules:
        if rules := self._site.registry.find(request.match_info["game"]):
            return rules
        raise web.HTTPNotFound

    def _table(self, request: web.Request) -> Table:
        """A secret game without its key looks just like no game at all."""
        slug = re.fullmatch(r"([0-9]{1,18})(?:-[0-9a-f]+)?", request.match_info["id"])
        table = self._site.reception.table(int(slug[1])) if slug else None
        if table is None or not table.record.has_begun or not _may_show(request, table):
            raise web.HTTPNotFound
        return table


def _html(page: str | None) -> web.Response:
    if page is None:
        raise web.HTTPNotFound
    return web.Response(text=page, content_type="text/html")


def _may_show(request: web.Request, table: Table) -> bool:
    key = request.match_info["id"].partition("-")[2]
    return not table.record.secret or hmac.compare_digest(key, table.record.page_key)


def _number(request: web.Request, name: str) -> int | None:
    """What a chat client has added to a link, such as a full stop, is passed over."""
    digits = re.match("[0-9]{1,18}", request.query.get(name, ""))
    return int(digits[0]) if digits else None
