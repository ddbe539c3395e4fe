"""Makes text safe to send, and cuts it to fit a line."""

import re

from gm_bot.chat.network import SEAM

# Every control character but those for bold, colour and reset.
_UNSAFE = re.compile("[\x00\x01\x04-\x0e\x10-\x1f\x7f\ud800-\udfff]")
_BREAKS = (SEAM, " | ", ". ", "; ", ", ", " ")  # the best first


def safe(text: str) -> str:
    return text if text.isprintable() else _UNSAFE.sub(" ", text)


def cut(text: str, budget: int) -> tuple[str, str]:
    """The most that fits `budget` bytes, and the rest: between items if it can, and never inside a character."""
    if len((whole := safe(text)).encode()) <= budget:
        return whole, ""
    text = SEAM.join(map(safe, text.split(SEAM)))
    fitting = text.encode()[:budget].decode(errors="ignore")
    # A quoted command should reach its reader whole, ready to copy.
    for whole_quotes in (True, False):
        for mark in _BREAKS:
            at = fitting.rfind(mark)
            while whole_quotes and at > 0 and fitting.count('"', 0, at) % 2:
                at = fitting.rfind(mark, 0, at)
            if at > len(fitting) // (3 if mark == SEAM else 2):
                return safe(text[:at]) + mark.strip(" |" + SEAM), text[at + len(mark) :].lstrip(" ")
    return safe(fitting), text[len(fitting) :]
