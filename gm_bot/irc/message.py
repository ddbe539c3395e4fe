"""Parses a line from the server. The `irc` package's own parser raises on odd lines and unquotes control characters."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from irc.message import Tag

_LINE = re.compile(r" *(?:@([^ ]*) +)?(?::([^ ]*) +)?([A-Za-z]+|[0-9]{3})(?: (.*))?", re.DOTALL)
_LONGEST_SENT = 510  # bytes, besides tags and the line's end
_DANGLING_ESCAPE = re.compile(r"(?<!\\)((?:\\\\)*)\\$")


@dataclass(frozen=True, slots=True)
class Message:
    tags: dict[str, str]
    source: str
    command: str
    params: list[str]

    @property
    def nick(self) -> str:
        return self.source.partition("!")[0].partition("@")[0]

    @property
    def address(self) -> str | None:
        """The sender's user@host; None for a server."""
        return self.source.partition("!")[2] or None

    @property
    def time(self) -> float | None:
        """When it was sent, by the server's clock, if the server says."""
        with suppress(ValueError, OverflowError):
            return datetime.fromisoformat(self.tags.get("time", "")).timestamp()
        return None

    def param(self, index: int) -> str:
        """A parameter, or "" if the server left it out."""
        return self.params[index] if -len(self.params) <= index < len(self.params) else ""


def decode(raw: bytes) -> str:
    return raw.decode(errors="replace")


def encode(line: str) -> bytes:
    """One line, whatever it holds: some repeat the server's own words, which may be of any length."""
    tags, space, rest = line.partition(" ") if line.startswith("@") else ("", "", line)
    fitting = rest.encode(errors="replace")[:_LONGEST_SENT].decode(errors="ignore")
    return re.sub("[\r\n\0]", " ", tags + space + fitting).encode() + b"\r\n"


def parse(line: str) -> Message | None:
    match = _LINE.fullmatch(line)
    if match is None:
        return None
    raw_tags, source, command, rest = match.groups("")
    middle, colon, trailing = f" {rest}".partition(" :")
    params = [param for param in middle.split(" ") if param] + ([trailing] if colon else [])
    tags = (Tag.parse(_DANGLING_ESCAPE.sub(r"\1", item)) for item in raw_tags.split(";") if item)
    return Message({tag["key"]: tag["value"] or "" for tag in tags}, source, command.upper(), params)
