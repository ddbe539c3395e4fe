"""Turns what a keyboard or a paste produced into what the person meant to type."""

import re
import unicodedata

from gm_bot.api._text import unstyled

_LOOKALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {  # full-width ASCII
    ord(typed): ord(plain)
    for plain, lookalikes in {"'": "‘’‚′", '"': "“”„«»", "-": "‐‑‒–—−", ".": "…。", ",": "、،", ";": "؛"}.items()
    for typed in lookalikes
}
# Controls, invisible and direction-changing characters, surrogates, and the private use that marks seats.
# The joiners U+200C and U+200D stay: some scripts need them inside words.
_UNWANTED = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\uf8ff\ufe0f\ufeff]"
)


def clean(text: str) -> str:
    """Plain text on one line: no styling, control character or seat mark survives."""
    spaced = " ".join(unstyled(text).split())
    return unicodedata.normalize("NFC", " ".join(_UNWANTED.sub("", spaced).translate(_LOOKALIKES).split()))
