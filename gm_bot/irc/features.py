"""What one server supports, from its ISUPPORT (005) lines."""

import re
import unicodedata
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

_ASCII = str.maketrans(ascii_uppercase, ascii_lowercase)
_STRICT = str.maketrans(ascii_uppercase + "[]\\", ascii_lowercase + "{}|")
_RFC1459 = str.maketrans(ascii_uppercase + "[]\\~", ascii_lowercase + "{}|^")
_FOLDINGS = {"rfc1459": _RFC1459, "rfc1459-strict": _STRICT, "strict-rfc1459": _STRICT}
_UNICODE_FOLDINGS = ("rfc7613", "rfc8265")


class Features:
    def __init__(self) -> None:
        self._tokens: dict[str, str] = {}
        self.fold = lru_cache(maxsize=4096)(self._fold)  # each line asks about the same few names many times
        self._work_out_sizes()

    def __contains__(self, name: str) -> bool:
        return name in self._tokens

    def learn(self, tokens: list[str]) -> None:
        for token in tokens:
            name, _, value = token.partition("=")
            if name.startswith("-"):
                self._tokens.pop(name[1:], None)
            else:
                self._tokens[name] = re.sub(r"\\x([0-9A-Fa-f]{2})", lambda escape: chr(int(escape[1], 16)), value)
        self.fold.cache_clear()
        self._work_out_sizes()

    def _fold(self, name: str) -> str:
        mapping = self._tokens.get("CASEMAPPING", "rfc1459")
        if mapping in _UNICODE_FOLDINGS or self._tokens.get("UTF8MAPPING") in _UNICODE_FOLDINGS:
            return unicodedata.normalize("NFC", name.lower())
        # An unknown mapping gets the narrowest folding, which never takes two people for one.
        return name.translate(_FOLDINGS.get(mapping, _ASCII))

    def is_channel_name(self, word: str) -> bool:
        return len(word) > 1 and word[0] in self._tokens.get("CHANTYPES", "#&")

    @property
    def network(self) -> str:
        return self._tokens.get("NETWORK", "")

    @property
    def ranks(self) -> dict[str, str]:
        """The sign that NAMES puts before a nick, by the mode that gives it."""
        modes, _, signs = self._tokens.get("PREFIX", "(ov)@+").lstrip("(").partition(")")
        return dict(zip(modes, signs, strict=False))

    def takes_argument(self, mode: str, is_set: bool) -> bool:
        lists, always, when_set, *_ = [*self._tokens.get("CHANMODES", "beI,k,l,").split(","), "", ""]
        return mode in lists + always or (is_set and mode in when_set)

    @property
    def most_monitored(self) -> int:
        return self._number("MONITOR", 100) if "MONITOR" in self else 0

    @property
    def modes_per_line(self) -> int:
        return max(1, min(6, self._number("MODES", 3)))

    @property
    def bot_mode(self) -> str:
        return self._tokens.get("BOT", "")[:1]

    def _work_out_sizes(self) -> None:
        # Never more than 512: clients of the same server may not take longer lines.
        self.line_bytes = max(256, min(512, self._number("LINELEN", 512)))
        self.longest_host = min(255, self._number("HOSTLEN", 64))

    def _number(self, name: str, default: int) -> int:
        value = self._tokens.get(name, "")
        return int(value) if re.fullmatch("[0-9]{1,6}", value) else default
