"""The words that a game may not use. The lists are closed: every later word of the host yields to a game's own."""

from collections.abc import Iterable

from gm_bot.engine.parser import Form

RESERVED_WORDS = frozenset({
    "abort", "admin", "changenick", "commands", "games", "help", "history", "join", "leave", "link", "pause", "quit",
    "rejoin", "rematch", "resign", "resume", "rules", "start", "stats", "status", "sub", "top",
})  # fmt: skip
RESERVED_OPTIONS = frozenset({"bots", "pace"})


def clashes(commands: Iterable[Form]) -> list[str]:
    return sorted({word for command in commands for word in (command.word, *command.aliases)} & RESERVED_WORDS)
