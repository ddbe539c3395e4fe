"""Spells a line for the place where it will be read."""

import re
from collections.abc import Iterable
from functools import cache
from weakref import WeakSet

from gm_bot.api._text import MENTION, fill_names, mentioned, unstyled
from gm_bot.chat.network import Channel, Person
from gm_bot.chat.people.chat_table import ChatTables
from gm_bot.chat.sending.line import Line
from gm_bot.config import Irc
from gm_bot.engine.match import AnyRules

_ZERO_WIDTH_SPACE = "\u200b"  # inside a nick, it looks the same but does not make its owner's client beep


class Wording:
    def __init__(self, settings: Irc, tables: ChatTables, host_words: Iterable[str], games: Iterable[AnyRules]) -> None:
        self.settings = settings
        self._tables = tables
        self._host_words = frozenset(host_words)
        self._games = tuple(games)
        self.plain_channels: WeakSet[Channel] = WeakSet()  # which have refused bold or colour

    def spelt(self, line: Line, target: Person | Channel) -> str:
        in_channel, table = isinstance(target, Channel), line.table
        text = line.text if self.settings.styling and target not in self.plain_channels else unstyled(line.text)
        if in_channel:  # read there, a command will be typed there, where it needs its "!"
            rules = table.table.installed_rules if table else None
            text = _quoted_commands(self._host_words, (rules,) if rules else self._games).sub('"!', text)
        if table:
            record = table.record

            def quiet_name(seat: int) -> str:
                name = record.name_of(seat)
                return name if seat >= len(record.seats) or record.seats[seat].computer else mentioned(name)

            text = fill_names(text, record.name_of, quiet_name)
        return text.replace(MENTION, _ZERO_WIDTH_SPACE if in_channel and self.settings.quiet_names else "")

    def label(self, line: Line, target: Person | Channel) -> str:
        """What says which table the line is about, where there could be doubt."""
        here = line.table
        if here is None:
            return ""
        if isinstance(target, Channel):
            is_one_of_several = line.numbered or (here.record.is_live and here.table.has_neighbours)
            return f"[{here.record.id}] " if is_one_of_several else ""
        if not isinstance(line.to, int) or line.topic:
            return ""
        others = [other for other in self._tables.played_by(target) if other is not here]
        if any(other.channel is here.channel for other in others):
            return f"[{here.record.id}] " if line.numbered or here.record.is_live else ""
        return f"[{here.record.channel}] " if others else ""


@cache
def _quoted_commands(host_words: frozenset[str], games: tuple[AnyRules, ...]) -> re.Pattern[str]:
    forms = [form for rules in games for form in rules.commands]
    secret = {form.word for form in forms if getattr(form, "secret", False)}
    words = (host_words | {form.word for form in forms}) - secret
    return re.compile(f'(?<![^ (])"(?=(?:{"|".join(map(re.escape, sorted(words)))})[ ";])')
