"""What a table's players say and whisper, and whether it was kept and who read it."""

import itertools
import re
import string
from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from gm_bot.referee.talk import MOST_KEPT, Remark
from gm_bot.store.schema import talk

WORD = re.compile(r"\bremark\d+x\b")
_numbers = itertools.count()


@dataclass
class Said:
    word: str  # all of its text, which no other remark has
    speaker: str
    to: str  # nobody, if it is for the table
    command: str
    is_acknowledged: bool = False


def person_at(seat):
    """Someone who has lost their nick takes it again with a number."""
    return seat.name.rstrip(string.digits)


def new_remark(record, notes, number, rng):
    """None if the bot might drop an earlier one to make room for it."""
    speaker = person_at(record.seats[number])
    if sum(each.speaker == speaker for each in notes.talk) >= MOST_KEPT - 1:
        return None
    word, others = f"remark{next(_numbers)}x", [s for n, s in enumerate(record.seats) if n != number and not s.computer]
    if rng.random() < 0.4:
        return Said(word, speaker, "", f"say {word}")
    to = rng.choice(others)
    return Said(word, speaker, person_at(to), f"tell {to.name} {word}")


def check_talk(connection, games, crowd):
    """`games` has each one's record and notes. Returns counts."""
    stored, readers, counts = defaultdict(list), defaultdict(set), Counter()
    for text in connection.scalars(select(talk.c.remark)):
        remark = Remark.model_validate_json(text)
        stored[remark.text].append((remark.table, remark.to_name.rstrip(string.digits), remark.is_private))
    pages = [(person_at(record.seats[n]), each.talk) for record, notes in games for n, each in notes.browsers.items()]
    chat = [(each.name, each.private) for each in crowd.chatters]
    for name, lines in (*pages, *chat, *(("a channel", each.public) for each in crowd.chatters)):
        for word in WORD.findall(" ".join(lines)):
            readers[word].add(name)
    for record, notes in games:
        for said in notes.talk:
            copies, once = stored.pop(said.word, []), [(record.id, said.to, bool(said.to))]
            assert copies == once or not (copies or said.is_acknowledged), (
                f"game {record.id}: a remark was lost, repeated or misfiled. {said} is stored as {copies}"
            )
            strangers = readers[said.word] - {said.speaker, said.to}
            assert not (said.to and strangers), f"game {record.id}: a whisper reached {strangers}. {said}"
            counts["remarks acknowledged, each stored once"] += said.is_acknowledged
            counts["whispers read, by nobody else"] += said.to in readers[said.word]
    assert not stored, f"remarks are stored that nobody made: {dict(stored)}"
    return counts
