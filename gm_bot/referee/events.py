"""What the referee has to say. Front ends decide how it reaches its audience."""

from dataclasses import dataclass
from enum import IntEnum, auto


class Kind(IntEnum):
    NEWS = auto()
    ADVICE = auto()  # on what to type next; stale if anything else follows for the same audience
    BOARD_ROW = auto()
    PROMPT = auto()
    WARNING = auto()  # that time is short; of no use once its prompt has gone
    TIP = auto()  # one idea for a newcomer, which goes with a prompt
    QUESTION = auto()  # the host's own; for everyone, it is a vote, put to those who have yet to answer
    CODE = auto()  # for the seat's member alone, and never to be stored
    ALERT = auto()  # it must reach the player by every way that can
    BEGAN = auto()  # the place for a front end to say how to play through it
    SEATED = auto()  # a greeting, to which a front end may add
    ENDED = auto()  # the outcome in brief, for a player who may not be following the announcements


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    seat: int | None  # the audience; None is everyone
    text: str = ""
    prompt: str = ""  # the key of a prompt's clock, or of a question
    command: str = ""  # which agrees to a question that is put to one seat
    aside: str = ""  # for a page, if the log lacks it: the text without what to type


def without_stale_advice(events: list[Event]) -> list[Event]:
    last = {event.seat: event for event in events if event.kind is not Kind.BOARD_ROW}
    return [event for event in events if event.kind is not Kind.ADVICE or event is last[event.seat]]
