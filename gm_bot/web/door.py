"""Recognises a signed-in member's request."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp import web

from gm_bot.commands.speaker import Speaker
from gm_bot.people.browsers import KEY_SECONDS
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member
from gm_bot.people.members import Members
from gm_bot.web.site import Site

# No other site can make a browser send a header of its choosing, so the cookie counts only beside this one.
PAGE_HEADER = "X-Page"


@dataclass(frozen=True)
class Visitor:
    members: Members
    key_hash: str

    @property
    def member(self) -> Member | None:
        """Looked up each time, since the browser may be signed out, or its member become one with another."""
        return self.members.with_key(self.key_hash)


class Door:
    def __init__(self, site: Site) -> None:
        self._site = site

    def visitor(self, request: web.Request) -> Visitor | None:
        """None unless it shows a member's key: a program's in its header, or a browser's in its cookie."""
        visitor = Visitor(self._site.reception.members, hashed(self._key(request)))
        if visitor.member is None or is_cross_site(request):
            return None
        self._site.reception.members.note_browser(visitor.key_hash)
        return visitor

    def speaker(self, member: Member) -> Speaker:
        return self._site.router.club.visitors.speaker(member)

    def set_cookie(self, response: web.StreamResponse, key: str) -> None:
        """Safari erases what a script stores after a week, but not a cookie that the server sets."""
        url = urlsplit(self._site.settings.web.address or "")
        response.set_cookie(
            self._cookie,
            key,
            max_age=KEY_SECONDS if key else 0,
            path=f"{url.path}/",
            secure=url.scheme == "https",
            httponly=True,
            samesite="Lax",
        )

    def renew_cookie(self, request: web.Request, response: web.StreamResponse) -> None:
        if (key := self._key(request)) == request.cookies.get(self._cookie):
            self.set_cookie(response, key)

    @property
    def _cookie(self) -> str:
        """Cookies know nothing of ports, so two bots on one host need two names."""
        return f"gm-key-{urlsplit(self._site.settings.web.address or '').port or ''}".rstrip("-")

    def _key(self, request: web.Request) -> str:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":  # a proxy in front may ask for a password of its own
            key = request.cookies.get(self._cookie, "") if PAGE_HEADER in request.headers else ""
        return key.strip()


def is_cross_site(request: web.Request) -> bool:
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
