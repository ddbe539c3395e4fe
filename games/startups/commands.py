"""What players type."""

from random import Random
from typing import Annotated, Self

from gm_bot.api import Choice, Doubt, Group, Move, Number, Query, Refusal, Words, listed
from gm_bot.games.startups.rules.board import FIELDS, MOST_HIRES, SQUARE_NAMES, SQUARES, STARTUPS
from gm_bot.games.startups.view import View

_STAFF = ("developer", "developers", "dev", "devs", "cto", "ctos", "staff")
_STAFF_WORD = Choice("STAFF", _STAFF)
_COUNT = Number(low=1, high=MOST_HIRES)


class StartupName(Choice):
    """A square, by its key, its name or its number."""

    def __init__(self) -> None:
        keys = {startup.key: square for square, startup in STARTUPS.items()}
        names = {name: square for square, name in SQUARE_NAMES.items()}
        super().__init__("STARTUP", keys | names | {"rapid 7": keys["rapid7"], "cloud migration": keys["migration"]})

    def read(self, words: Words) -> object:
        word, start = words.peek(), words.position
        if word.isdecimal():
            # The 3 of "hire 3 developers" is not a square.
            return None if words.peek(1) in _STAFF else Number(high=SQUARES - 1).read(words)
        square = super().read(words)
        # "cloud" alone is a field, and not short for Cloud Migration 365.
        is_field = words.position == start + 1 and any(field.startswith(word) for field in FIELDS)
        return None if is_field else square

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if word in FIELDS:
            keys = listed((STARTUPS[square].key for square in FIELDS[word]), "or")
            return Doubt(f'"{word}" is a field. Name one of its start-ups: {keys}.')
        if word.isdecimal() and self.read(Words(word)) is None:
            return Doubt(f"The squares run from 0 to {SQUARES - 1}.")
        if word == "from" or words.seat_named(word) is not None:
            return Doubt("Name only the start-up, and not its owner.")
        doubt = super().doubt(word, words)
        return doubt and Doubt('I know no such start-up: "board" lists them.', doubt.meant)


class Roll(Move):
    """Roll two dice and move. Lap money, tax and fees are paid for you."""

    word = "roll"
    aliases = ("r", "throw")
    examples = ("roll",)
    fillers = ("dice", "again")


class Buy(Move):
    """Buy the ownerless start-up that you have just stopped on."""

    word = "buy"
    examples = ("buy", "buy deloitte")
    fillers = ("it", "this", "that")
    square: Annotated[int | None, StartupName()] = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return cls.word


class Pass(Move):
    """Leave the start-up that you have just stopped on without an owner."""

    word = "pass"
    aliases = ("skip",)
    examples = ("pass",)
    fillers = ("it", "this", "that")


class Hire(Move):
    """Hire once at a start-up, at any time, if you own its whole field. The fourth hire there is its CTO."""

    word = "hire"
    examples = ("hire artisan", "hire 10")
    fillers = (*_STAFF, "in", "another")
    anytime = True
    square: Annotated[int, StartupName()]

    @classmethod
    def parse(cls, words: Words) -> Self:
        start = words.position
        for first, second in ((_COUNT, _STAFF_WORD), (_COUNT, StartupName()), (StartupName(), _COUNT)):
            is_counted = Group(first, second).read(words) is not None and not words
            words.position = start
            if is_counted:
                raise Refusal('To hire several, name the field, as in "hire web 2". "hire" lists your choices.')
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        fields = {} if view.seat is None else view.affordable_hires(view.seat)
        hires = [f"hire {STARTUPS[square].key}" for field in fields for square in view.least_staffed(field)]
        return rng.choice(hires) if hires else None


class HireInField(Move):
    """Hire N times in a field that you own completely, spread evenly. If you cannot make them all, none is made."""

    word = "hire"
    examples = ("hire web 2", "hire fintech")
    fillers = (*_STAFF, "in", "another", "more", "field")
    anytime = True
    field: Annotated[str, Choice("FIELD", list(FIELDS))]
    count: Annotated[int, _COUNT] = 1

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        fields = {} if view.seat is None else view.affordable_hires(view.seat)
        hires = [f"hire {field} {count + 1}" for field, most in fields.items() for count in range(most)]
        return rng.choice(hires) if hires else None


class Takeover(Move):
    """Ask a rival to sell you a start-up for its price plus 20%. Ask on your turn, best before you roll."""

    word = "takeover"
    aliases = ("take", "take-over")
    examples = ("takeover deloitte", "take over 3")
    fillers = ("over",)
    square: Annotated[int, StartupName()]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        targets = [] if view.seat is None else view.takeover_targets(view.seat)
        return f"takeover {STARTUPS[rng.choice(targets)].key}" if targets else None


class Accept(Move):
    """Sell the start-up that a rival has asked you for."""

    word = "accept"
    aliases = ("sell",)
    examples = ("accept",)
    fillers = ("it", "offer", "request", "takeover")


class Reject(Move):
    """Keep the start-up that a rival has asked you for."""

    word = "reject"
    aliases = ("refuse", "keep")
    examples = ("reject",)
    fillers = Accept.fillers


class Yes(Move):
    """The same as "buy" or "accept", whichever you are being asked."""

    word = "yes"
    aliases = ("y",)
    examples = ("yes",)


class No(Move):
    """The same as "pass" or "reject", whichever you are being asked."""

    word = "no"
    aliases = ("n", "decline")
    examples = ("no",)


class Done(Move):
    """End your turn. It ends by itself when there is no hire that you can afford."""

    word = "done"
    aliases = ("end",)
    examples = ("done",)
    fillers = ("my", "turn")


class ListHires(Query):
    """List the hires that you can make, and their costs."""

    word = "hire"
    examples = ("hire",)
    fillers = _STAFF
    personal = True


class ListTakeovers(Query):
    """List the start-ups that you could ask for, and their costs."""

    word = "takeover"
    aliases = ("takeovers",)
    examples = ("takeover",)
    personal = True


class Board(Query):
    """Show each field's owners, staff and fees."""

    word = "board"
    aliases = ("map",)
    examples = ("board",)


class Info(Query):
    """Show a start-up's prices, and its fee at each level of staff."""

    word = "info"
    examples = ("info deloitte", "info 3")
    fillers = ("about", "square")
    square: Annotated[int, StartupName()]


COMMANDS = (
    Roll,
    Buy,
    Pass,
    HireInField,
    Hire,
    ListHires,
    Takeover,
    ListTakeovers,
    Accept,
    Reject,
    Done,
    Board,
    Info,
    Yes,
    No,
)
