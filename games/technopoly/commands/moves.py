"""The moves that players can type."""

from abc import abstractmethod
from random import Random
from typing import ClassVar, Self

from gm_bot.api import Move, Refusal, Words
from gm_bot.games.technopoly.commands import reading, sampling
from gm_bot.games.technopoly.commands.arguments import Aim, Batch, CardItem, CardPlay, Item, Quantity, Task
from gm_bot.games.technopoly.commands.queries import QUERIES
from gm_bot.games.technopoly.rules.naming import require_well_formed
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.view import View


class SelfReadingMove(Move):
    """A move with a grammar of its own, because the name of a type may be any words at all."""

    shape: ClassVar[str]

    @classmethod
    def usage(cls) -> str:
        return f"{cls.word} {cls.shape}".strip()

    @classmethod
    def parse(cls, words: Words) -> Self:
        return reading.read_all(words, cls.read, cls.examples)

    @classmethod
    @abstractmethod
    def read(cls, words: Words) -> Self:
        """Take the move's words, or raise `BareRefusal`."""

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        return None if view.seat is None else sampling.SAMPLERS[cls.word](view, view.seat, rng)


class Invent(SelfReadingMove):
    """Spend one Robot on a new type of Object, playing its first card if you like. You get the rights to make it."""

    word, aliases, shape = "invent", ("discover",), "[CARD]"
    synonyms = ("design", "research", "develop", "devise", "prototype", "dream up", "think up")
    undoable = True
    examples = ("invent", "invent plentiful")
    opening: CardPlay | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        if reading.accept_only(words, "a", "new", "something", "fuel", "machine", "object", "please"):
            return cls()
        words.accept("with")
        try:
            return cls(opening=reading.read_card_play(words))
        except BareRefusal as cause:
            raise BareRefusal(f"{cause} Your invention gets its name afterwards.") from None


class PlayCard(SelfReadingMove):
    """Add a card to the invention, as its inventor or in response. "on" picks the Fuel that the card needs."""

    word, shape = "play", "CARD [as 1a|1c] [on TYPE, ...]"
    synonyms = (
        "add", "respond", "answer", "put", "lay", "attach", "apply", "spoil", "sabotage", "counter", "respond with",
        "make it",
    )  # fmt: skip
    examples = ("play fragile", "play 2c on coal, oil", "play slow as 1a")
    played: CardPlay

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(played=reading.read_card_play(words))


class Pass(SelfReadingMove):
    """Add no card to the invention. "pass all" skips the rest of a rival's invention."""

    word, shape = "pass", "[all]"
    synonyms = ("no card", "no response", "allow", "let it")
    undoable = True
    examples = ("pass", "pass all")
    whole_design: bool = False

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(whole_design=words.accept("all"))


class Choose(SelfReadingMove):
    """Pick the Fuel for a card, or aim a rival's Unpredictable Machine."""

    word, aliases, shape = "choose", ("pick",), "TYPE, ... | AIM"
    synonyms = ("select", "nominate", "burn", "aim", "point", "go with")
    undoable = True
    examples = ("choose coal", "choose coal, oil, oil", "choose bob robots", "choose to build robots")
    aim: Aim
    more: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("on")
        aim = reading.read_aim(words)
        return cls(aim=aim, more=reading.read_more(words, reading.read_kind))


class Name(SelfReadingMove):
    """Name your invention, which finishes it, or its Waste. Quotes keep a name exactly as typed. The unit of
    measure is only for show."""

    word, shape = "name", "WORDS [unit WORDS]"
    synonyms = ("call", "call it", "dub", "christen", "label", "title", "named", "called")
    undoable = True
    examples = ("name Moon Rock", "name Granite unit tonne")
    name: str
    measure: str | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        start = words.position
        if not words.peek(1) or words.take() not in ("it", "is"):  # "It Girl" is a name
            words.position = start
        name = reading.read_name(words, _is_command)
        require_well_formed(name, "name")
        return cls(name=name, measure=reading.read_name(words, _is_command) if words.accept("unit") else None)


def _is_command(words: Words) -> bool:
    """Whether the words begin a command, so that "name Coal and mine 2 coal" is two but "name Hit and Run" is one."""
    while words.accept("i", "i'll", "will", "now", "please", "show", "my"):
        pass
    head = words.take().lower()
    for form in MOVES:
        if head in (form.word, *form.aliases) and form is not Name:
            try:
                form.read(words)
            except Refusal:
                return False
            return True
    return head == Name.word or any(head in (query.word, *query.aliases) for query in QUERIES)


class Scrap(SelfReadingMove):
    """Finish a spoilt invention without naming it. It still exists, under a number."""

    word, shape = "scrap", ""
    synonyms = ("abandon", "bin", "ditch", "discard", "junk", "trash", "forget", "throw away")
    undoable = True
    examples = ("scrap",)

    @classmethod
    def read(cls, words: Words) -> Self:
        reading.accept_only(words, "it", "this", "that", "my", "the", "invention", "design")
        return cls()


class Build(SelfReadingMove):
    """Have Robots build Machines or mine Fuel, one unit each. You need the rights, except to build Robots."""

    word, aliases, shape = "build", ("mine", "make", "create"), "[N|all] TYPE, ... [using TYPE, ...]"
    synonyms = ("produce", "construct", "manufacture", "assemble", "craft", "grow")
    undoable = True
    examples = ("build all robots", "mine 5 coal", "build 2 drills, 3 robots using peat")
    batches: tuple[Batch, ...]
    using: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        batches = reading.read_list(words, reading.read_batch)
        if len(batches) == 1 and batches[0].count == 1 and (count := reading.read_workforce(words)):
            batches = (Batch(count=count, kind=batches[0].kind),)
        return cls(batches=batches, using=reading.read_using(words))


class Activate(SelfReadingMove):
    """Run Machines. "as" picks one of several abilities, "once" saves a Rapid-Fire shot for "once more", and "via"
    names the rival who aims an Unpredictable one."""

    word, aliases = "activate", ("use", "run")
    shape = "[N|all] TYPE [as ABILITY] [on AIM | to TASK] [once [more]] [via NICK] [using TYPE, ...]"
    synonyms = ("fire", "operate", "trigger", "launch", "power", "work", "turn on", "switch on", "fire up")
    undoable = True
    examples = (
        "activate 2 drills on coal",
        "activate death ray on bob robots",
        "activate still on coal into oil",
        "activate 4 waldos to mine coal",
        "activate beacon as transmitter on +",
        "activate all cannons once via bob using waste",
    )
    count: Quantity
    task: Task
    once: bool = False
    again: bool = False
    via: int | None = None
    using: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        batch = reading.read_batch(words)
        task = reading.read_activation(words, batch.kind)
        once, again, via, using = False, False, None, tuple[str, ...]()
        while words.peek() in ("once", "via", "using"):
            if words.accept("once"):
                once, again = True, words.accept("more", "again")
            via = reading.require_seat(words) if words.accept("via") else via
            using += reading.read_using(words)
        return cls(count=batch.count, task=task, once=once, again=again, via=via, using=using)


class Attack(SelfReadingMove):
    """Send Robots against a stack. Each destroys one unit if a d20 shows no more than the stack's size; one that
    misses against Robots is destroyed."""

    word, shape = "attack", "[NICK] TYPE [with N|all]"
    synonyms = (
        "kill", "destroy", "hit", "shoot", "smash", "raid", "fight", "strike", "bomb", "wreck", "assault", "blow up",
    )  # fmt: skip
    undoable = True
    examples = ("attack bob coal", "attack bob's robots with 5", "attack my waste with all")
    target: Aim
    count: Quantity = 1

    @classmethod
    def read(cls, words: Words) -> Self:
        everything = words.accept("all")
        words.accept("of")
        target = reading.read_target(words)
        return cls(target=target, count=reading.read_workforce(words) or ("all" if everything else 1))


class UpkeepMove(SelfReadingMove):
    shape = "[N|all] TYPE [using TYPE, ...]"
    batch: Batch
    using: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(batch=reading.read_batch(words, default="all"), using=reading.read_using(words))


class Replicate(UpkeepMove):
    """Have Self-Replicating units copy themselves now. It takes no Robots."""

    word = "replicate"
    synonyms = ("breed", "multiply", "reproduce", "clone", "duplicate")
    undoable = True
    examples = ("replicate yeast", "replicate 3 yeast")


class Monitor(UpkeepMove):
    """Set Robots to watch High-Maintenance units, one each, so that they survive this turn."""

    word, aliases = "monitor", ("watch",)
    synonyms = ("guard", "tend", "maintain", "mind", "supervise", "look after")
    undoable = True
    examples = ("monitor orchids", "monitor 3 orchids")


class Feed(UpkeepMove):
    """Pay this turn's Fuel: 1P upkeep now."""

    word = "feed"
    synonyms = ("fuel", "refuel", "pay", "sustain")
    undoable = True
    examples = ("feed sheep", "feed 3 sheep using hay")


class Care(SelfReadingMove):
    """Say whether a stack is replicated, monitored and fed for you as your turn ends."""

    word, shape, anytime = "care", "TYPE on|off", True
    synonyms = ("upkeep",)
    undoable = True
    examples = ("care sheep off", "care sheep on")
    kind: str
    on: bool

    @classmethod
    def read(cls, words: Words) -> Self:
        kind = reading.read_kind(words)
        if words.peek() not in ("on", "off"):
            raise BareRefusal('End with "on" or "off".')
        return cls(kind=kind, on=words.take().lower() == "on")


class Evaporate(SelfReadingMove):
    """Say which of your Evaporating stacks loses a unit as your turns end."""

    word, shape, anytime = "evaporate", "TYPE", True
    synonyms = ("lose", "sacrifice")
    undoable = True
    examples = ("evaporate mist",)
    kind: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(kind=reading.read_kind(words))


class Draw(SelfReadingMove):
    """Give up your whole turn to draw a card, or to refill your hand to three."""

    word, shape = "draw", ""
    synonyms = ("redraw", "refill", "pick up", "take cards", "new cards", "get cards", "more cards")
    examples = ("draw",)

    @classmethod
    def read(cls, words: Words) -> Self:
        reading.accept_only(words, "a", "new", "card", "cards")
        return cls()


class Replace(SelfReadingMove):
    """Give up your whole turn to swap the Mysterious card on any type for a card that you hold."""

    word, shape = "replace", "TYPE with CARD"
    synonyms = ("change", "substitute", "alter", "transform")
    examples = ("replace coal with worthless",)
    kind: str
    played: CardPlay

    @classmethod
    def read(cls, words: Words) -> Self:
        kind = reading.read_kind(words)
        if not words.accept("with"):
            raise BareRefusal('Say "with" and the card.')
        return cls(kind=kind, played=reading.read_card_play(words))


class Done(SelfReadingMove):
    """End your turn."""

    word, aliases, shape = "done", ("end",), ""
    undoable = True
    examples = ("done",)

    @classmethod
    def read(cls, words: Words) -> Self:
        reading.accept_only(words, "my", "turn")
        return cls()


class Trade(SelfReadingMove):
    """Offer a trade, at any time. An ITEM is "3 coal", "share coal" or "surrender coal" (its rights), "card slow",
    "card slow hidden", "card slow as plentiful" (a claim, true or not) or, to get, any "card". Notes bind nobody."""

    word, aliases, shape = "trade", ("offer",), "NICK [give ITEM, ...] [get ITEM, ...] [note TEXT]"
    synonyms = ("swap", "barter", "exchange", "propose", "deal with")
    examples = (
        "trade bob give 3 coal get 1 robot",
        "trade bob give card slow hidden get share oil",
        "trade cy get 10 gold note pay or your robots suffer",
    )
    secret, anytime, free_text_after = True, True, "note"
    party: int
    give: tuple[Item, ...] = ()
    get: tuple[Item, ...] = ()
    note: str = ""

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("with")
        party = reading.require_seat(words)
        words.accept(",")
        sides: dict[str, tuple[Item, ...]] = {}
        while (side := words.peek()) in {"give", "get"} - sides.keys():
            words.take()
            sides[side] = tuple(filter(None, reading.read_list(words, reading.read_item)))
        if not any(sides.values()):
            raise BareRefusal('Put "give" before what you offer, and "get" before what you want.')
        note = words.rest() if words.accept("note") else ""
        return cls(party=party, give=sides.get("give", ()), get=sides.get("get", ()), note=note)


class Accept(SelfReadingMove):
    """Accept an offer. If it asks for any card, "with" says which: it goes face down, or "as" what you claim."""

    word, shape = "accept", "[NICK] [with CARD [as CARD], ...]"
    synonyms = ("agree", "deal", "take it")
    examples = ("accept", "accept bob with slow", "accept bob with slow as plentiful")
    secret, anytime = True, True
    proposer: int | None = None
    cards: tuple[CardItem, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        proposer = reading.read_partner(words)
        cards = reading.read_list(words, reading.read_card_item) if words.accept("with") else ()
        return cls(proposer=proposer, cards=cards)


class Reject(SelfReadingMove):
    """Turn down an offer."""

    word, aliases, shape = "reject", ("decline",), "[NICK]"
    synonyms = ("refuse", "no deal", "turn down")
    undoable = True
    examples = ("reject", "reject bob")
    secret, anytime = True, True
    proposer: int | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(proposer=reading.read_partner(words))


class Cancel(SelfReadingMove):
    """Withdraw an offer of yours. With none open, it scraps your invention."""

    word, shape = "cancel", "[NICK]"
    synonyms = ("withdraw", "retract", "revoke")
    undoable = True
    examples = ("cancel", "cancel bob")
    secret, anytime = True, True
    party: int | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(party=reading.read_partner(words))


MOVES: tuple[type[SelfReadingMove], ...] = (
    Build, Invent, PlayCard, Pass, Choose, Name, Scrap, Activate, Attack, Replicate, Monitor, Feed, Care,
    Evaporate, Draw, Replace, Done, Trade, Accept, Reject, Cancel,
)  # fmt: skip
