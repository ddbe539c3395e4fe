"""Pieces of chat text. Rules know no nicks, so a seat is written as a mark that the host fills in."""

import re
from collections.abc import Callable, Iterable, Sequence

# Private-use characters, which are removed from everything that people type.
_SEAT_MARK = 0xE000
_CALL_MARK = 0xE100
MENTION = "\ue200"  # after the first letter of a name that is written out, and should not highlight its owner
_MARKS = re.compile("[\ue000-\ue1ff]")
_STYLE_CODES = re.compile(
    r"\x03(?:\d{1,2}(?:,\d{1,2})?)?|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?|[\x02\x0f\x11\x16\x1d\x1e\x1f]"
)
# The mIRC colours that can be read on both dark and light backgrounds.
_SEAT_COLOURS = ("12", "04", "03", "07", "06", "10", "13", "14")
_COMFORTABLE_LINE = 380  # bytes, which leaves room for the longest prefix that a server adds


def who(seat: int) -> str:
    """Stand for a seat's name, in a message or in a computer player's command."""
    return chr(_SEAT_MARK + seat)


def call(seat: int) -> str:
    """Like `who`, for someone who must take notice: in a channel, only this form highlights them."""
    return chr(_CALL_MARK + seat)


def marked_seat(word: str) -> int | None:
    return (ord(word) - _SEAT_MARK) % 0x100 if _MARKS.fullmatch(word) else None


def fill_names(text: str, name: Callable[[int], str], quiet_name: Callable[[int], str] | None = None) -> str:
    """Replace seat marks by names; `quiet_name`, if given, spells the ones that should not highlight."""

    def spell(match: re.Match[str]) -> str:
        code = ord(match[0])
        return name(code - _CALL_MARK) if code >= _CALL_MARK else (quiet_name or name)(code - _SEAT_MARK)

    return _MARKS.sub(spell, text)


def mentioned(name: str) -> str:
    return f"{name[0]}{MENTION}{name[1:]}" if name[1:] else name


def with_names(text: str, names: Sequence[str]) -> str:
    """Write seats' names out now, keeping which of them should highlight."""
    return fill_names(text, names.__getitem__, lambda seat: mentioned(names[seat]))


def bold(text: str) -> str:
    """Stress a few words. The line must read the same without it."""
    return f"\x02{text}\x02"


def colour(text: str, seat: int) -> str:
    """Show text in a seat's colour. The line must read the same without it."""
    guard = "\x02\x02" if text.startswith(",") else ""  # a comma would start a background colour
    return f"\x03{_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]}{guard}{text}\x0f"


def unstyled(text: str) -> str:
    return _STYLE_CODES.sub("", text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`counted(2, "factory", "factories")` is "2 factories"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`listed(["a", "b", "c"], "or")` is "a, b or c"."""
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def packed(items: Iterable[str], separator: str = " ") -> list[str]:
    """As few chat lines as hold the items whole. Empty items are left out."""
    lines: list[str] = []
    for item in filter(None, items):
        if lines and len(f"{lines[-1]}{separator}{item}".encode()) <= _COMFORTABLE_LINE:
            lines[-1] += separator + item
        else:
            lines.append(item)
    return lines
