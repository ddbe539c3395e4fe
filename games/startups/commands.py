"""What players type."""

from random import Random
from typing import Annotated, Self

from gm_bot.api import Choice, Doubt, Group, Move, Number, Player, Query, Refusal, Words, listed
from gm_bot.games.startups.rules.board import FIELDS, LEAST_OFFER, MOST_HIRES, SQUARE_NAMES, SQUARES, STARTUPS
from gm_bot.games.startups.view import View

_STAFF = ("developer", "developers", "dev", "devs", "cto", "ctos", "staff")
_HIRING_VERBS = (
    "employ",
    "recruit",
    "staff",
    "staff up",
    "appoint",
    "take on",
    "add",
    "build",
    "upgrade",
    "develop",
    "improve",
    "expand",
)
_STAFF_WORD = Choice("STAFF", _STAFF)
_COUNT = Number(low=1, high=MOST_HIRES)


class Money(Number):
    def __init__(self, low: int = LEAST_OFFER) -> None:
        super().__init__("AMOUNT", low=low)

    def read(self, words: Words) -> int | None:
        """Nothing between 0 and the least offer, since "40" was surely meant as 40k."""
        amount = super().read(words)
        return None if amount and amount < LEAST_OFFER else amount

    def doubt(self, word: str, words: Words) -> Doubt | None:
        return super().doubt(word, words) and Doubt(f"An amount is whole pounds from {LEAST_OFFER:,}: 40000 or 40k.")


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
        if Money().read(Words(word)) is not None:
            return Doubt("An amount does not fit here.")
        if word.isdecimal() and self.read(Words(word)) is None:
            return Doubt(f"The squares run from 0 to {SQUARES - 1}.")
        if word == "from" or words.seat_named(word) is not None:
            return Doubt("Name only the start-up, and not its owner.")
        doubt = super().doubt(word, words)
        return doubt and Doubt('I know no such start-up: "board" lists them.', doubt.meant)


class PublicMove(Move):
    undoable = True  # nothing in Startups is secret


class Roll(PublicMove):
    """Roll two dice and move. Lap money, tax and fees are paid for you."""

    word = "roll"
    aliases = ("r", "throw")
    synonyms = ("move", "go", "spin", "toss", "shake", "advance", "dice", "reroll")
    examples = ("roll",)
    fillers = ("dice", "again")


class Buy(PublicMove):
    """Buy the ownerless start-up that you have just stopped on."""

    word = "buy"
    synonyms = ("purchase", "acquire", "invest", "invest in", "get", "grab", "claim", "snap up", "pay for")
    examples = ("buy", "buy deloitte")
    fillers = ("it", "this", "that")
    square: Annotated[int | None, StartupName()] = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return cls.word


class Pass(PublicMove):
    """Leave the start-up that you have just stopped on without an owner."""

    word = "pass"
    aliases = ("skip",)
    synonyms = ("ignore", "don't buy", "dont buy", "not buying", "walk away", "move on", "too expensive")
    examples = ("pass",)
    fillers = ("it", "this", "that")


class Hire(PublicMove):
    """Hire once at a start-up, at any time, if you own its whole field. The fourth hire there is its CTO."""

    word = "hire"
    synonyms = _HIRING_VERBS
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
                raise Refusal('To hire several, name the field and then the number. "hire" lists your choices.')
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        fields = {} if view.seat is None else view.affordable_hires(view.seat)
        hires = [f"hire {STARTUPS[square].key}" for field in fields for square in view.least_staffed(field)]
        return rng.choice(hires) if hires else None


class HireInField(PublicMove):
    """Hire N times in a field that you own completely, spread evenly. If you cannot make them all, none is made."""

    word = "hire"
    synonyms = _HIRING_VERBS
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


class Takeover(PublicMove):
    """Ask a rival to sell you a start-up for its price plus 20%. It is best to ask just before you roll.

    With variant=house you may name the amount.
    """

    word = "takeover"
    aliases = ("take", "take-over", "offer")
    synonyms = (
        "ask for",
        "request",
        "buy out",
        "acquire",
        "bid",
        "bid for",
        "trade",
        "poach",
        "steal",
    )
    examples = ("takeover deloitte", "take over 3", "offer 40k for deloitte")
    fillers = ("over", "from")
    anytime = True
    square: Annotated[int, StartupName()]
    price: Annotated[int | None, Money()] = None
    owner: Annotated[int | None, Player("OWNER")] = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        targets = [] if view.seat is None else view.takeover_targets(view.seat)
        if not targets:
            return None
        return f"takeover {STARTUPS[rng.choice(targets)].key}" + (
            f" {rng.randint(10, 80)}k" if view.allows_deals else ""
        )


class Counter(PublicMove):
    """With variant=house, answer an offer with another amount."""

    word = "counter"
    aliases = ("counter-offer", "counteroffer")
    synonyms = ("haggle", "make it", "how about")
    examples = ("counter 50k",)
    fillers = ("offer",)
    price: Annotated[int, Money(low=0)]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return f"counter {rng.randint(10, 80)}k"


class Swap(PublicMove):
    """With variant=house, offer a start-up of yours for a rival's. Cash goes with the one on its side of "for"."""

    word = "swap"
    synonyms = ("exchange", "trade", "switch")
    examples = ("swap pwc for reflex", "swap pwc and 10k for reflex", "swap pwc for reflex and 10k")
    first: int
    second: int
    cash: int = 0  # that goes with the first; if negative, with the second

    @classmethod
    def usage(cls) -> str:
        return "swap STARTUP [and AMOUNT] for STARTUP [and AMOUNT]"

    @classmethod
    def parse(cls, words: Words) -> Self:
        squares: list[object] = []
        amounts: list[int] = []
        is_second_side = False
        while words:
            start = words.position
            if words.accept("for", "with"):
                is_second_side = bool(squares)
            elif (amount := Money().read(words)) is not None:
                amounts.append(-amount if is_second_side or len(squares) > 1 else amount)
            else:
                words.position = start
                if words.accept("and", "plus", "+", ",", "my", "your", "the", "please"):
                    continue
                squares.append(StartupName().read(words))
                if squares[-1] is None:
                    break
        if len(squares) != 2 or None in squares or len(amounts) > 1:
            raise Refusal(f'A swap names two start-ups and at most one amount, as in "{cls.examples[1]}".')
        return cls.model_validate({"first": squares[0], "second": squares[1], "cash": sum(amounts)})

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        if view.seat is None or not (swaps := view.swaps(view.seat)):
            return None
        given, wanted = (STARTUPS[square].key for square in rng.choice(swaps))
        return "swap " + rng.choice(("{} for {}", "{} and 10k for {}", "{} for {} and 10k")).format(given, wanted)


class Buyout(PublicMove):
    """With variant=house, force a rival to sell the one start-up that you lack in a field, at a steep price."""

    word = "buyout"
    aliases = ("buy-out",)
    synonyms = ("buy out", "force")
    examples = ("buyout deloitte",)
    square: Annotated[int, StartupName()]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        targets = [] if view.seat is None else view.buyout_targets(view.seat)
        return f"buyout {STARTUPS[rng.choice(targets)].key}" if targets else None


class Accept(PublicMove):
    """Sell the start-up that a rival has asked you for, or agree to their counter-offer or swap."""

    word = "accept"
    aliases = ("sell",)
    synonyms = ("approve", "sold", "hand over", "give")
    examples = ("accept",)
    fillers = ("it", "offer", "request", "takeover")


class Reject(PublicMove):
    """Keep the start-up that a rival has asked you for, or turn down their counter-offer or swap."""

    word = "reject"
    aliases = ("refuse", "keep")
    synonyms = ("deny", "hold", "turn down", "don't sell", "dont sell", "not selling")
    examples = ("reject",)
    fillers = Accept.fillers


class Yes(PublicMove):
    """The same as "buy" or "accept", whichever you are being asked."""

    word = "yes"
    aliases = ("y",)
    examples = ("yes",)


class No(PublicMove):
    """The same as "pass" or "reject", whichever you are being asked."""

    word = "no"
    aliases = ("n", "decline")
    examples = ("no",)


class Done(PublicMove):
    """End your turn. It ends by itself when there is no hire that you can afford."""

    word = "done"
    aliases = ("end",)
    synonyms = ("stop hiring", "no hires")
    examples = ("done",)
    fillers = ("my", "turn")


class ListHires(Query):
    """List the hires that you can make, and their costs."""

    word = "hire"
    synonyms = _HIRING_VERBS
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
    """Show each start-up's field, owner, staff and fee, and where the players stand."""

    word = "board"
    aliases = ("map",)
    synonyms = ("properties", "startups", "start-ups", "companies", "owners", "squares", "fields")
    examples = ("board",)


class Info(Query):
    """Show a start-up's prices, and its fee at each level of staff."""

    word = "info"
    synonyms = ("price", "cost", "fee", "fees", "rent", "who owns")
    examples = ("info deloitte", "info 3")
    fillers = ("about", "square")
    square: Annotated[int, StartupName()]


class Holdings(Query):
    """Show a player's cash, worth and start-ups."""

    word = "info"
    examples = ("info bob",)
    fillers = ("about",)
    seat: Annotated[int, Player()]


COMMANDS = (
    Roll,
    Buy,
    Pass,
    HireInField,
    Hire,
    ListHires,
    Takeover,
    ListTakeovers,
    Counter,
    Swap,
    Buyout,
    Accept,
    Reject,
    Done,
    Board,
    Info,
    Holdings,
    Yes,
    No,
)
