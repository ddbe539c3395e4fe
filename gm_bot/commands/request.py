"""One line on its way through the router. It is all that a command is given."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from gm_bot.api import Refusal
from gm_bot.commands.context import Club
from gm_bot.commands.reply import NotSeated, Reply
from gm_bot.commands.speaker import Message, Room, Speaker
from gm_bot.config import Games
from gm_bot.people.bans import is_described_by
from gm_bot.people.member import Member
from gm_bot.people.question import Question
from gm_bot.referee.change import Change
from gm_bot.referee.table import Table


@dataclass(slots=True)
class Request:
    club: Club
    speaker: Speaker
    message: Message
    channel: str | None = None  # a leading "#channel"
    number: int | None = None  # a leading "game N"
    line: str = ""  # from the command in hand to the end
    table: Table | None = None  # once it is known
    asked: Question | None = None  # what was open when the command in hand came
    is_confirmed: bool = False  # the command in hand is the one that the sender was asked to confirm
    read_back: str = ""  # how the sender's own words were taken
    in_own_words: int = 0  # how many parts of the line have been
    turns: dict[Table, str] = field(default_factory=dict)  # in which the line's first move at each table was made
    replies: list[Reply] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.channel, self.number = self.message.channel, self.message.table

    @property
    def member(self) -> Member:
        return self.speaker.member

    @property
    def channel_name(self) -> str | None:
        """The channel that the command is about, if it says."""
        said_in, link = self.message.said_in, self.speaker.seat_link
        return link.record.channel if link else self.channel or (said_in.name if said_in else None)

    @property
    def is_from_admin(self) -> bool:
        speaker, fold = self.speaker, self.club.referee.members.fold
        admins = self.club.settings.irc.admins if speaker.is_in_chat else []  # the settings name connections
        return any(is_described_by(each, speaker.account, speaker.mask, fold) for each in admins)

    @property
    def games(self) -> Games:
        """The settings for the channel that the command is about, or else for the sender's only one."""
        shared = [room.name for room in self.speaker.rooms.values()]
        return self.club.settings.games_in(self.channel_name or (shared[0] if len(shared) == 1 else ""))

    @property
    def is_answered_in_public(self) -> bool:
        """Whether an answer that is short and not personal goes where others can read it."""
        room = self.message.said_in
        if room is None:
            return False
        is_here = self.table is None or self.same(self.table.record.channel, room.name)
        return is_here and self.same(self.channel_name, room.name)

    def same(self, one: str | None, other: str | None) -> bool:
        return self.club.referee.members.same(one, other)

    def room_of(self, table: Table) -> Room | None:
        """If the sender is in it."""
        return self.speaker.rooms.get(table.fold(table.record.channel))

    def is_at(self, table: Table) -> bool:
        """Whether the sender is where the table's secrets can reach them and nobody else."""
        is_in_their_browser = self.speaker.proof == "browser" and table.seat_of(self.member) is not None
        return is_in_their_browser or self.speaker.seat_link is table or self.room_of(table) is not None

    def private_seat(self, table: Table) -> int | None:
        """Whose view an answer may show if it is personal."""
        return table.seat_of(self.speaker.member) if self.is_at(table) else None

    def viewer(self, table: Table) -> int | None:
        """Whose view an answer may show if it goes where the question was put."""
        return None if self.is_answered_in_public else self.private_seat(table)

    def seat_at(self, table: Table, tells_no_secret: bool = False) -> int:
        """The seat that the sender is playing, or a refusal."""
        seat = table.playing_seat_of(self.speaker.member)
        if seat is None:
            raise NotSeated
        # What tells no secret lets players get out of a game whose channel the bot has lost.
        if not self.is_at(table) and (self.club.rooms.room(table.record.channel) or not tells_no_secret):
            raise self.why_not_at(table)
        return seat

    def why_not_at(self, table: Table) -> Refusal:
        name = table.record.channel
        if room := self.club.rooms.room(name):
            return Refusal(room.blindness or f'You need to be in {name} to play there: "/join {name}".')
        return Refusal(f"I am not in {name} just now, so the game there is paused. Send that when I am back.")

    def change(self, table: Table) -> AbstractContextManager[Change]:
        return self.club.referee.keeper.change(table, self.message.origin)

    def take_part(self, change: Change) -> None:
        """The sender has shown that they mean to play, so the result will be theirs."""
        if (seat := change.table.playing_seat_of(self.speaker.member)) is not None:
            change.record.seats[seat].spoke = True

    def answer_in_secret(self, text: str, link: str = "", table: Table | None = None) -> None:
        """It holds a link or a code, so it is never stored. In chat, one about a table goes with that table's news."""
        line = f"{text} {link}".strip()
        if table and self.speaker.is_in_chat:
            self.club.rooms.tell(table, self.speaker, line)
        else:
            self.replies.append(Reply([line], table=table, subject=text, is_secret=True, link=link))

    def answer(
        self,
        lines: Sequence[str],
        is_personal: bool = False,
        question: Question | None = None,
        for_page: Sequence[str] | None = None,
    ) -> None:
        """Unless it `is_personal` it may go where the question was put, so it must be what `viewer` may know."""
        is_public = not is_personal and self.is_answered_in_public and len(lines) <= self.message.public_lines
        question = question and self.club.questions.put(self.member, question, self.table)
        subject = f"{self.channel} {self.line.partition(';')[0].lower()}"
        self.replies.append(
            Reply(lines, for_page, question=question, table=self.table, is_personal=not is_public, subject=subject)
        )
