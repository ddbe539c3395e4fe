"""A typed command as a row of words."""

import re
from collections.abc import Callable, Sequence

from gm_bot.api._text import marked_seat

# A comma is a word of its own, unless it groups thousands.
_WORD = re.compile(r"[$£€]?\d{1,3}(?:,\d{3})+(?![^\s,.!?;])|[^\s,]+|,")
_IN_QUOTES = re.compile(r'"(.+?)"(?![^\s,.!?;:])')
_OPENERS = "\"'(<"
_CLOSERS = "\"')>.!?:;"


class Words:
    """A cursor over a command's words, without their quotes and end punctuation."""

    _explains = True  # whether anyone will read why they do not fit

    def __init__(
        self, text: str, names: Sequence[str] = (), me: int | None = None, fold: Callable[[str], str] = str.lower
    ) -> None:
        self._text = text
        self._names = names
        self._me = me
        self._fold = fold
        found = [(word, m.start()) for m in _WORD.finditer(text) if (word := m[0].lstrip(_OPENERS).rstrip(_CLOSERS))]
        self._words = [word for word, _ in found]
        self._starts = [start for _, start in found]
        self.position = 0
        """How many words have been taken. Set it back to try another reading."""

    def __bool__(self) -> bool:
        return self.position < len(self._words)

    def peek(self, ahead: int = 0) -> str:
        """The next word in lower case, or "" at the end."""
        index = self.position + ahead
        return self._words[index].lower() if index < len(self._words) else ""

    def take(self) -> str:
        """Move past the next word and return it as it was typed, or "" at the end."""
        if self.position >= len(self._words):
            return ""
        self.position += 1
        return self._words[self.position - 1]

    def accept(self, *choices: str) -> bool:
        """Move past the next word if it is one of `choices`."""
        if self.position < len(self._words) and self._words[self.position].lower() in choices:
            self.position += 1
            return True
        return False

    def rest(self) -> str:
        """Take all that is left, exactly as it was typed."""
        text = self._text[self._starts[self.position] :].strip() if self else ""
        self.position = len(self._words)
        return text

    def quoted(self) -> str:
        """Take what stands between the next pair of double quotes, or return "" if no quote is next."""
        found = _IN_QUOTES.match(self._text, self._starts[self.position]) if self else None
        while found and self and self._starts[self.position] < found.end():
            self.position += 1
        return found[1].strip() if found else ""

    def seat_named(self, word: str) -> int | None:
        """The seat that a word names: a nick, `@nick`, "me", or `who(seat)`."""
        if (seat := marked_seat(word)) is not None:
            return seat if seat < len(self._names) else None
        wanted = self._fold(word.lstrip("@+%~&"))
        for seat, name in enumerate(self._names):
            if self._fold(name) == wanted:
                return seat
        return self._me if wanted in ("me", "myself") else None
