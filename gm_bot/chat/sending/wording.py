"""Spells a line for the place where it will be read."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from weakref import WeakSet

from gm_bot.api._text import MENTION, fill_names, mentioned, unstyled
from gm_bot.chat.connections import Connections
from gm_bot.chat.network import Channel, Person
from gm_bot.chat.sending.line import Line
from gm_bot.commands.declaration import Catalogue
from gm_bot.config import Irc
from gm_bot.engine.match import AnyRules
from gm_bot.referee.reception import Reception
from gm_bot.referee.table import Table

_ZERO_WIDTH_SPACE = "\u200b"  # inside a nick, it looks the same but does not make its owner's client beep


class Wording:
    """Any text writes a command between straight quotes. Here each gets what it needs to work where it is read."""

    def __init__(
        self,
        settings: Irc,
        reception: Reception,
        connections: Connections,
        commands: Catalogue,
        games: Iterable[AnyRules],
    ) -> None:
        self.settings = settings
        self._reception = reception
        self._connections = connections
        self._host_words = frozenset({word.split()[0] for word in commands.by_word} - {"rejoin"})
        self._table_words = frozenset(word for word, command in commands.by_word.items() if command.is_for_a_table)
        self._games = tuple(games)
        self.plain_channels: WeakSet[Channel] = WeakSet()  # which have refused bold or colour

    def labelled(self, line: Line, target: Person | Channel) -> str:
        """What is still to go of the line, after what says which table it is about."""
        others = self._other_tables(line, target)
        return _label(line, target, others) + (line.rest or self._spelt(line, target, others))

    def spelt(self, line: Line, target: Person | Channel) -> str:
        return self._spelt(line, target, self._other_tables(line, target))

    def _spelt(self, line: Line, target: Person | Channel, others: list[Table]) -> str:
        in_channel, table = isinstance(target, Channel), line.table
        is_plain = not self.settings.styling or (in_channel and target in self.plain_channels)
        text = unstyled(line.text) if is_plain else line.text
        if table and '"' in text and others:
            words = self._table_words.union(
                word for word in table.table.forms if any(each.knows(word) for each in others)
            )
            rules = table.table.installed_rules
            text = _quoted(words - _secret_words((rules,) if rules and in_channel else ())).sub(
                f'"game {table.record.id} ', text
            )
        if in_channel:  # read there, a command will be typed there, where it needs its "!"
            rules = table.table.installed_rules if table else None
            text = _quoted(_open_words(self._host_words, (rules,) if rules else self._games)).sub('"!', text)
        if text.isascii():  # so it has no marks for names
            return text
        if table:
            record = table.record

            def quiet_name(seat: int) -> str:
                name = record.name_of(seat)
                return name if seat >= len(record.seats) or record.seats[seat].computer else mentioned(name)

            text = fill_names(text, record.name_of, quiet_name)
        return text.replace(MENTION, _ZERO_WIDTH_SPACE if in_channel and self.settings.quiet_names else "")

    def _other_tables(self, line: Line, target: Person | Channel) -> list[Table]:
        """Those that a command typed by the line's readers could also be for."""
        if line.table is None:
            return []
        table, tables, members = line.table.table, self._reception.tables, self._reception.members
        if isinstance(target, Person):
            own = tables.played_by(self._connections.of(target).member) if target.channels else []
            return [] if own == [table] else [each for each in own if each is not table]
        players = filter(
            None, [members.get(seat.member) for seat in table.record.seats] if table.has_neighbours else []
        )
        own = [each for member in players for each in tables.played_by(member)]
        return [each for each in own if each is not table and each.same(each.record.channel, target.name)]


def _label(line: Line, target: Person | Channel, others: list[Table]) -> str:
    """It is empty unless there could be doubt."""
    here = line.table
    if here is None:
        return ""
    if isinstance(target, Channel):
        is_one_of_several = line.numbered or (here.record.is_live and here.table.has_neighbours)
        return f"[{here.record.id}] " if is_one_of_several else ""
    if line.topic or not others:
        return ""
    if any(other.same(other.record.channel, here.record.channel) for other in others):
        return f"[{here.record.id}] " if line.numbered or here.record.is_live else ""
    return f"[{here.record.channel}] "


@cache
def _secret_words(games: tuple[AnyRules, ...]) -> frozenset[str]:
    return frozenset(form.word for rules in games for form in rules.commands if getattr(form, "secret", False))


@cache
def _open_words(host_words: frozenset[str], games: tuple[AnyRules, ...]) -> frozenset[str]:
    return host_words.union(form.word for rules in games for form in rules.commands) - _secret_words(games)


@lru_cache(maxsize=256)
def _quoted(words: frozenset[str]) -> re.Pattern[str]:
    return re.compile(f'(?<![^ (\n])"(?=(?:{"|".join(map(re.escape, sorted(words)))})[ ";])')
