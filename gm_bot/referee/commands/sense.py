"""Judges what a text would mean at a table, without carrying it out."""

from enum import IntEnum
from functools import lru_cache
from itertools import dropwhile

from gm_bot.api import Move
from gm_bot.engine.parser import split_head
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    DISSENT,
    NOISE,
    lower_words,
)
from gm_bot.referee.play import moves
from gm_bot.referee.table import Table


class Sense(IntEnum):
    """How much sense a command makes at a table."""

    NONE = 0
    SOME = 1  # the game has that word, or could guess
    CLEAR = 2  # it is understood, but is not legal now
    FULL = 3


@lru_cache(maxsize=8)  # routing asks several times about the same text
def answer_in(text: str) -> str | None:
    """The word "yes" or "no", if the text amounts to either."""
    words = lower_words(text.lstrip("!"))
    plain, unprefaced = [word for word in words if word not in NOISE], dropwhile(NOISE.__contains__, words)
    forms = {" ".join(each) for each in (words, plain, unprefaced)}
    for answer, phrases in (("no", DISSENT), ("yes", ASSENT)):
        if forms & phrases or (words[1:] and words[0] in phrases and " ".join(words[1:]) in phrases | NOISE):
            return answer
    return None


def sense_at(table: Table, seat_number: int | None, text: str, loosely: bool = True) -> Sense:
    if table.installed_rules is None:
        return Sense.NONE
    parser = table.parser(seat_number)
    text = parser.next_command(text)[0]
    if not parser.understands(text):
        reading = moves.interpret(table, seat_number, text) if loosely and table.is_playing(seat_number) else None
        if reading is None or not reading.is_certain:
            return Sense.SOME if reading or table.knows(split_head(text)[0]) else Sense.NONE
        text = reading.command.partition(";")[0]
    command = parser.parse(text) if parser.understands(text) else None
    if not isinstance(command, Move):
        return Sense.FULL if command else Sense.SOME
    is_open = seat_number is not None and table.is_playing(seat_number) and table.loaded_match is not None
    return Sense.FULL if is_open and table.match.accepts(seat_number or 0, command) else Sense.CLEAR
