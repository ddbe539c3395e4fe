"""The talk at a table, as one member may read it."""

from dataclasses import dataclass
from typing import Any

from gm_bot.people.member import Member
from gm_bot.referee.table import Table
from gm_bot.referee.talk import LONGEST, Remark
from gm_bot.web.templating import iso_time, render

_MOST_SHOWN = 100


@dataclass(frozen=True)
class Talk:
    table: Table
    reader: Member | None  # None if talk is turned off

    @property
    def remarks(self) -> list[Remark]:
        """The oldest first."""
        return [each for each in self.table.talk if self.reader and each.is_read_by(self.reader)][-_MOST_SHOWN:]

    def json(self) -> list[dict[str, Any]]:
        return [
            {"from": each.name, "text": each.text, "at": iso_time(each.at), "private": each.is_private}
            | {"to": each.to_name or None}
            for each in self.remarks
        ]

    def signature(self) -> object:
        """It does not change with others' whispers."""
        return [each.number for each in self.remarks], self.reader and self.reader.ignores

    def part(self) -> str:
        reader, record, remarks = self.reader, self.table.record, self.remarks
        own = {reader.id, *reader.absorbed} if reader else set()
        others = [seat.name for seat in record.seats if seat.member and seat.member not in own and not seat.computer]
        ignored = sorted(set(reader.ignores.values())) if reader else []
        heard = dict.fromkeys([*others, *(each.name for each in remarks if each.speaker not in own)])
        facts = {"table": record.id, "others": others, "heard": [each for each in heard if each not in ignored]}
        facts |= {"ignored": ignored, "channel": record.channel, "longest": LONGEST}
        return render("seat_talk.html", remarks=remarks, own=own, facts=facts if reader else None)
