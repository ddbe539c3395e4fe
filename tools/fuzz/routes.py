"""The application's own list of routes, and requests to start from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote_from_bytes

from aiohttp import web
from yarl import URL

_BLANK = re.compile(r"\{(\w+)\}")
# A word with a dollar sign stands for something that is true just then; see `seat.Target`.
_NAMES = {"id": ["$game", "$ended"], "game": ["cities"], "name": ["cup", "ann"], "file": ["page.css", "home.js"]}
_QUERIES = ("game=$ended&step=2&channel=%23table&number=1&key=0a", "review", "game=cities&player=ann&before=9&skip=1")
_PUSH_KEYS = (  # the base point of P-256, and 16 bytes
    '"p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU", '
    '"auth": "AAAAAAAAAAAAAAAAAAAAAA"'
)
PUSH_SERVICE = "https://127.0.0.1:1"  # nothing is sent to it, since a `World` has no sender
_BODIES = (
    '{"text": "done", "prompt": "$prompt"}',
    '{"text": "status", "request": "\\ud800", "channel": "#table"}',
    '{"text": "undo; status", "prompt": 1e999}',
    '{"text": "name \\ud800 \\u0000", "prompt": null}',
    '{"prompts": ["$prompt", 2, {}], "in_view": true}',
    '{"token": "$gamex0123456789abcdef0123456789abcdef"}',
    '{"token": "$link", "request": "0123456789abcdef", "first_time": true}',
    '{"token": "$invitation", "as_myself": true}',
    '{"code": "$code"}',
    '{"link": "http://127.0.0.1/login#0", "browser": "$browser"}',
    f'{{"endpoint": "{PUSH_SERVICE}/a", "keys": {{{_PUSH_KEYS}}}}}',
)


@dataclass(frozen=True)
class Route:
    method: str
    path: str

    def __str__(self) -> str:
        return f"{self.method} {self.path}"

    def address(self, name: bytes, query: bytes) -> URL:
        """With no host, so that no input can send a request anywhere but to the target's own server."""
        path = _BLANK.sub(lambda _: quote_from_bytes(name, safe="%"), self.path)
        return URL.build(path=path, query_string=quote_from_bytes(query, safe="%=&+"), encoded=True)

    def samples(self) -> Iterator[str]:
        """Each has three lines: what fills the path's blank, the query, and the body."""
        blank = _BLANK.search(self.path)
        every_name = [name for names in _NAMES.values() for name in names]
        for name in _NAMES.get(blank[1], every_name) if blank else [""]:
            if self.method == "GET":
                yield from (f"{name}\n{query}\n" for query in ("game=$game", *_QUERIES))
            else:
                yield from (f"{name}\ngame=$game\n{body}" for body in (*_BODIES, "\xfe\0"))


def routes_of(application: web.Application) -> list[Route]:
    return [
        Route(route.method, resource.canonical + "/{file}" * isinstance(resource, web.StaticResource))
        for resource in application.router.resources()
        for route in resource
        if route.method != "HEAD"
    ]


def words() -> set[str]:
    return {word for text in (*_QUERIES, *_BODIES) for word in re.findall(r'"\w+":|\$[a-z]+|\w+=', text)}
