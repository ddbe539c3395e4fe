"""One message to the bot: who sent it, which table it is for, and how to answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from gm_bot.api import Refusal, listed
from gm_bot.host.change import Change
from gm_bot.host.club import Club
from gm_bot.host.limits import RateLimit
from gm_bot.host.network import Channel, Person
from gm_bot.host.table import Table

_MOST_LINES_IN_CHANNEL = 4
_MOST_URGENT_REPLIES = 3


@dataclass
class Request:
    club: Club
    sender: Person
    said_in: Channel | None  # None for a private message
    code_guesses: RateLimit
    named: str | None = None  # a leading #channel
    text: str = ""  # the command in hand
    table: Table | None = None  # once it is known
    turns: dict[Table, str] = field(default_factory=dict)  # in which the line's first move at each table was made

    @property
    def channel_name(self) -> str | None:
        """The channel that the command is about, if it says."""
        return self.named or (self.said_in.name if self.said_in else None)

    def may_see(self, table: Table) -> bool:
        if table.record.secret or (table.channel and table.channel.secret):
            return table.channel is not None and self.sender in table.channel.members
        return True

    def find_table(self, fits: Callable[[Table], bool]) -> Table | None:
        """The one table where the command makes sense: one of the sender's own, or else one in sight."""
        tables = self.club.tables
        if name := self.channel_name:
            table = tables.at(name)
            self.table = table if table and self.may_see(table) and fits(table) else None
            return self.table
        near = [table for table in tables.around(self.sender) if fits(table)]
        seats = {table: seat for table in near if (seat := table.playing_seat_of(self.sender)) is not None}
        candidates = (
            [table for table, seat in seats.items() if table.record.seats[seat].spoke]
            or list(seats)
            or [table for table in near if table.record.is_live]
            or near
        )
        if not candidates and not self.sender.channels:
            candidates = [table for table in tables if table.record.is_live and self.may_see(table) and fits(table)]
        if len(candidates) > 1:
            raise self.ambiguous([table.record.channel for table in candidates])
        self.table = candidates[0] if candidates else None
        return self.table

    def own_seat(self, fits: Callable[[Table], bool] = lambda _table: True) -> tuple[Table, int]:
        """The table where the sender is playing, and their seat."""
        table = self.find_table(lambda each: each.playing_seat_of(self.sender) is not None and fits(each))
        seat = table.playing_seat_of(self.sender) if table else None
        if table is None or seat is None:
            raise self.not_seated()
        return table, seat

    def ambiguous(self, channels: Sequence[str]) -> Refusal:
        self.table = None
        return Refusal(
            f'That could be for {listed(channels[:6], "or")}. Say which, as in "{channels[0]} {self.text[:60]}".'
        )

    def not_seated(self) -> Refusal:
        """Why the sender has no seat, and what to do about it."""
        club, sender = self.club, self.sender
        for table in club.tables:
            record = table.record
            if not record.is_live or (self.channel_name and not club.same(self.channel_name, record.channel)):
                continue
            if table.seat_of(sender) is not None:
                continue
            for seat in filter(lambda seat: seat.is_person_playing, record.seats):
                proven = club.same(seat.account, sender.account) or club.same(seat.mask, sender.mask)
                if proven and table.channel is None:
                    return Refusal(
                        f"I am not in {record.channel} just now, so your game is paused. "
                        "Send that again when I am back."
                    )
                if not (proven or (club.same(seat.name, sender.nick) and self.may_see(table))):
                    continue
                if table.channel is None or sender not in table.channel.members:
                    return Refusal(f'You need to be in {record.channel} to play there: "/join {record.channel}".')
                login = f"Log in as {seat.account}, or send" if seat.account else "Send"
                return Refusal(
                    f"I cannot tell that you are the {seat.name} of game {record.id}. "
                    f'{login} "rejoin CODE" with your code.'
                )
        return Refusal('You are not playing in a game here. "status" shows what is on, and "start" opens a table.')

    def note_activity(self, table: Table, seat: int) -> None:
        """The sender has shown that they mean to play at this table."""
        if not table.record.seats[seat].spoke:
            table.record.seats[seat].spoke = True
            self.club.tables.touch(table)

    @contextmanager
    def change(self, table: Table, taking_part: bool = True) -> Iterator[Change]:
        with self.club.tables.change(table) as change:
            change.answer_to = self.sender if self.said_in is None or self.said_in is not table.channel else None
            if (seat := table.playing_seat_of(self.sender)) is not None:
                change.record.seats[seat].spoke |= taking_part
                (table.in_private.add if change.answer_to else table.in_private.discard)(seat)
            yield change

    def answers_in_channel(self, lines: int = 1) -> bool:
        about_here = self.named is None or (self.said_in is not None and self.club.same(self.named, self.said_in.name))
        return self.said_in is not None and about_here and lines <= _MOST_LINES_IN_CHANNEL

    def answer(self, lines: list[str]) -> None:
        """Answer where the question was put. The lines must hold nothing personal unless that was in private."""
        if self.said_in and self.answers_in_channel(len(lines)):
            self.club.outbox.answer(self.sender, self.said_in, lines, self.table, self._topic)
        else:
            self.answer_privately(lines)

    def answer_privately(self, lines: list[str]) -> None:
        self.club.outbox.answer(self.sender, self._private_audience(), lines, self.table, self._topic)

    def refuse_privately(self, text: str) -> None:
        """A player who must act is not kept waiting behind boards, unless they keep on being refused."""
        to = self._private_audience()
        if self.table and isinstance(to, int) and self.club.outbox.backlog(self.table, to) < _MOST_URGENT_REPLIES:
            self.club.outbox.note(self.table, to, text)
        else:
            self.answer_privately([text])

    def _private_audience(self) -> int | Person:
        seat = self.table.seat_of(self.sender) if self.table and self.table.record.phase != "open" else None
        return self.sender if seat is None else seat

    @property
    def _topic(self) -> str:
        return f"{self.named} {self.text.lower()}"
