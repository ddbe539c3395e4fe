"""Parses a line from the server. The `irc` package's own parser raises on odd lines and unquotes control characters."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from irc.message import Tag

_LINE = re.compile(r" *(?:@([^ ]*) +)?(?::([^ ]*) +)?([A-Za-z]+|[0-9]{3})(?: (.*))?", re.DOTALL)
_LONGEST_SENT = 510  # bytes, besides tags and the line's end
_LINE_BREAKS = re.compile("[\r\n\0]")
_DANGLING_ESCAPE = re.compile(r"(?<!\\)((?:\\\\)*)\\$")


@dataclass(slots=True)
class Message:
    tags: dict[str, str]
    source: str
    command: str
    params: list[str]
    nick: str = field(init=False)
    address: str | None = field(init=False)  # the sender's user@host; None for a server

    def __post_init__(self) -> None:
        name, _, address = self.source.partition("!")
        self.nick, self.address = name.partition("@")[0], address or None

    @property
    def time(self) -> float | None:
        """When it was sent, by the server's clock, if the server says."""
        with suppress(ValueError, OverflowError):
            return datetime.fromisoformat(self.tags.get("time", "")).timestamp()
        return None

    def param(self, index: int) -> str:
        """A parameter, or "" if the server left it out."""
        try:
            return self.params[index]
        except IndexError:
            return ""


def decode(raw: bytes) -> str:
    return raw.decode(errors="replace")


def encode(line: str) -> bytes:
    """One line, whatever it holds: some repeat the server's own words, which may be of any length."""
    if line.isascii() and line.isprintable() and len(line) <= _LONGEST_SENT:  # as nearly all are
        return line.encode() + b"\r\n"
    tags, space, rest = line.partition(" ") if line.startswith("@") else ("", "", line)
    fitting = rest.encode(errors="replace")[:_LONGEST_SENT].decode(errors="ignore")
    return _LINE_BREAKS.sub(" ", tags + space + fitting).encode() + b"\r\n"


def parse(line: str) -> Message | None:
    match = _LINE.fullmatch(line)
    if match is None:
        return None
    raw_tags, source, command, rest = match.groups("")
    middle, colon, trailing = f" {rest}".partition(" :")
    params = [*filter(None, middle.split(" ")), *([trailing] if colon else [])]
    return Message(_tags_in(raw_tags) if raw_tags else {}, source, command.upper(), params)


def _tags_in(text: str) -> dict[str, str]:
    tags = [Tag.parse(_DANGLING_ESCAPE.sub(r"\1", item)) for item in text.split(";") if item]
    return {tag["key"]: tag["value"] or "" for tag in tags}
