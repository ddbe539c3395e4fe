"""What people say at a table. It is kept apart from the journal, so that no record or public page can hold it."""

from collections.abc import Sequence

from pydantic import BaseModel

from gm_bot.people.member import Member

LONGEST = 300  # characters
LINES_A_MINUTE = 6
MOST_KEPT = 50  # of one player's to one audience, and of all spectators' together
CHANNEL = ""  # in `Remark.owed`


class Remark(BaseModel):
    """This model is a file format: a new field needs a default."""

    table: int
    number: int
    at: float
    speaker: str  # a member's id
    name: str
    text: str
    address: str = ""  # hashed, and only if they are a spectator
    to: str = ""  # the one member whom it is for, if it is not for the table
    to_name: str = ""
    is_private: bool = False  # it is for one member, and was not said in the channel
    ignored_by: list[str] = []  # when it was said
    owed: list[str] = []  # the members who have yet to be given it in chat, and `CHANNEL`

    @property
    def is_from_a_player(self) -> bool:
        return not self.address

    def is_read_by(self, member: Member) -> bool:
        """For someone who has a seat at its table."""
        own = {member.id, *member.absorbed}
        is_for_them = (not self.to or self.to in own) and own.isdisjoint(self.ignored_by)
        return self.speaker in own or (is_for_them and not member.is_ignoring(self.speaker, self.name, self.address))


def crowded_out(earlier: Sequence[Remark], new: Remark) -> list[Remark]:
    """Only its like make room for it, so that nobody can flush out others' talk, or count their whispers."""
    return [each for each in earlier if _thread(each) == _thread(new)][: 1 - MOST_KEPT]


def _thread(remark: Remark) -> tuple[str, str]:
    return remark.speaker if remark.is_from_a_player else "", remark.to
