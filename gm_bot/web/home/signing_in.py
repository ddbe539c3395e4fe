"""The routes that let a browser in. Loading a link uses nothing up, since mail scanners load links too."""

import time
from typing import Any

from aiohttp import web

from gm_bot.api import Refusal
from gm_bot.people.hashing import hashed
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.signing_in import Claim
from gm_bot.web.bodies import error, read_body
from gm_bot.web.door import PAGE_HEADER, Door, is_cross_site
from gm_bot.web.site import Site
from gm_bot.web.templating import render

_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "SamsungBrowser": "Samsung Internet",
             "CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari"}  # fmt: skip
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
_SHORTEST_REQUEST, _RETRY_SECONDS = 16, 600
_NO_LINK = (
    "This link no longer works: it has been used or replaced, is over a day old, or was shown in a channel. "
    "Ask for a new one where you got it."
)


class SignInRoutes:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._door = Door(site)
        self._signing_in = site.reception.signing_in
        self._given: dict[str, tuple[float, dict[str, Any], str]] = {}  # until when, the answer, and the key
        self._wrong_links = RateLimit(20, 60)
        self._wrong_codes = RateLimit(10, 600)
        self._wrong_codes_in_all = RateLimit(300, 600)

    async def page(self, _request: web.Request) -> web.Response:
        page = render(
            "login.html", root=".", nick=self._site.chat.nick, is_on=self._site.settings.web.gives_secret_links
        )
        return web.Response(text=page, content_type="text/html")

    async def look(self, request: web.Request) -> web.Response:
        """What a tap would do."""
        claim, visitor = self._claim(request, await read_body(request)), self._door.visitor(request)
        member, here = claim.member, visitor and visitor.member
        inviter = self._site.reception.members.get(member.invited_by) if claim.is_invitation else None
        tables = self._site.reception.tables.played_by(member) if claim.is_invitation else []
        return web.json_response({
            "name": member.name,
            "invitation": claim.is_invitation,
            "inviter": inviter and inviter.name,
            "title": tables[-1].record.title if tables else None,
            "in_doubt": claim.is_in_doubt,
            "browsers": [each.label for each in member.browsers],
            "signed_in_as": here and here.name,
            "is_signed_in": here is member,
            "is_inviter": here is not None and here is inviter,
        })  # fmt: skip

    async def sign_in(self, request: web.Request) -> web.Response:
        """If the reply is lost, the same body again gets it, provided that its `request` cannot be guessed."""
        body, is_page = await read_body(request), PAGE_HEADER in request.headers
        asked = hashed(ascii(body)) if len(str(body.get("request"))) >= _SHORTEST_REQUEST else ""
        self._given = {each: given for each, given in self._given.items() if given[0] > time.monotonic()}
        _, answer, key = self._given.get(asked) or (0, *self._sign_in(request, body, is_page))
        if asked:
            self._given.setdefault(asked, (time.monotonic() + _RETRY_SECONDS, answer, key))
        response = web.json_response(answer | ({} if is_page else {"key": key}))
        if is_page and key:
            self._door.set_cookie(response, key)
        return response

    def _sign_in(self, request: web.Request, body: dict[str, Any], is_page: bool) -> tuple[dict[str, Any], str]:
        claim, visitor = self._claim(request, body), self._door.visitor(request) if is_page else None
        here = visitor and visitor.member
        try:
            if here and claim.is_invitation and (body.get("as_myself") is True or here.id == claim.member.invited_by):
                member, answer, key = self._signing_in.accept_as(claim, here), dict[str, Any](), ""
            else:
                label = _label(request.headers.get("User-Agent", ""))
                done = self._signing_in.sign_in(claim, label, body.get("first_time") is True)
                member, answer, key = done.member, {"code": done.code}, done.key
        except Refusal as refusal:
            raise error(web.HTTPForbidden, str(refusal)) from None
        if key and visitor and (former := visitor.member):  # its cookie is about to be replaced
            self._signing_in.forget_browser(former, visitor.key_hash)
        for table in self._site.reception.tables.played_by(member):
            if not table.record.has_begun:
                self._site.reception.arrived(table, table.seat_of(member) or 0)
        return {"name": member.name} | answer, key

    def _claim(self, request: web.Request, body: dict[str, Any]) -> Claim:
        token, code, settings = body.get("token"), body.get("code"), self._site.settings
        if is_cross_site(request):
            raise error(web.HTTPForbidden, "Another site cannot sign a browser in.")
        if not settings.web.gives_secret_links:
            raise error(web.HTTPForbidden, "Nobody can sign in, since these pages are not on HTTPS.")
        if isinstance(code, str) and token is None:
            return self._by_code(request, code)
        if not isinstance(token, str):
            raise error(web.HTTPBadRequest, 'Send {"token": TOKEN}, with what follows the "#" of a sign-in link.')
        # Behind a proxy all share one address, so guesses must not shut out a real link, which cannot be guessed.
        claim = self._signing_in.by_link(token.strip())
        if claim and claim.is_invitation and not settings.takes_invitations:
            raise error(web.HTTPForbidden, "This bot no longer takes invitations.")
        if claim:
            return claim
        if not self._wrong_links.allow(request.remote):
            raise error(web.HTTPTooManyRequests, "Too many wrong links have come from your address. Wait a minute.")
        raise error(web.HTTPUnauthorized, _NO_LINK)

    def _by_code(self, request: web.Request, code: str) -> Claim:
        if not (self._wrong_codes.has_room(request.remote) and self._wrong_codes_in_all.has_room(None)):
            raise error(web.HTTPTooManyRequests, "Too many wrong codes have been tried. Try again in 10 minutes.")
        if claim := self._signing_in.by_code(code):
            return claim
        self._wrong_codes.allow(request.remote)
        self._wrong_codes_in_all.allow(None)
        raise error(web.HTTPUnauthorized, "That code fits no member. Each works once, so look for your newest.")


def _label(agent: str) -> str:
    """Only words of our own, so that nobody can write on another's page."""
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), None)
    system = next((name for name in _SYSTEMS if name in agent), None)
    return f"{browser or 'A browser'} on {system}" if system else browser or "A program"
