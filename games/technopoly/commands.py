"""What players can type."""

from abc import abstractmethod
from random import Random
from typing import ClassVar, Self

from gm_bot.api import Move, Query, Words, who
from gm_bot.games.technopoly import grammar, sampling
from gm_bot.games.technopoly.cards import DECK, typed
from gm_bot.games.technopoly.names import require_well_formed
from gm_bot.games.technopoly.phrases import Aim, Batch, CardItem, CardPlay, Item, Quantity, Task
from gm_bot.games.technopoly.view import View
from gm_bot.games.technopoly.wording import Obstacle


class Phrased(Move):
    """A move with a grammar of its own, because the name of a type may be any words at all."""

    shape: ClassVar[str]

    @classmethod
    def usage(cls) -> str:
        return f"{cls.word} {cls.shape}".strip()

    @classmethod
    def parse(cls, words: Words) -> Self:
        return grammar.read_all(words, cls.read, cls.examples)

    @classmethod
    @abstractmethod
    def read(cls, words: Words) -> Self:
        """Take the move's words, or raise `Obstacle`."""

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        return None if view.seat is None else sampling.SAMPLERS[cls.word](view, view.seat, rng)


class Invent(Phrased):
    """Spend one Robot on a new type of Object, playing its first card if you like. You get the rights to make it."""

    word, aliases, shape = "invent", ("discover",), "[CARD]"
    examples = ("invent", "invent plentiful")
    opening: CardPlay | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        if grammar.accept_only(words, "a", "new", "something", "fuel", "machine", "object", "please"):
            return cls()
        words.accept("with")
        try:
            return cls(opening=grammar.read_card_play(words))
        except Obstacle as obstacle:
            raise Obstacle(f"{obstacle} Your invention gets its name afterwards.") from None


class PlayCard(Phrased):
    """Add a card to the invention, as its inventor or in response. "on" picks the Fuel that the card needs."""

    word, shape = "play", "CARD [as 1a|1c] [on TYPE, ...]"
    examples = ("play fragile", "play 2c on coal, oil", "play slow as 1a")
    played: CardPlay

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(played=grammar.read_card_play(words))


class Pass(Phrased):
    """Add no card to the invention. "pass all" skips the rest of a rival's invention."""

    word, shape = "pass", "[all]"
    examples = ("pass", "pass all")
    whole_design: bool = False

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(whole_design=words.accept("all"))


class Choose(Phrased):
    """Pick the Fuel for a card, or aim a rival's Unpredictable Machine."""

    word, aliases, shape = "choose", ("pick",), "TYPE, ... | AIM"
    examples = ("choose coal", "choose coal, oil, oil", "choose bob robots", "choose to build robots")
    aim: Aim
    more: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("on")
        aim = grammar.read_aim(words)
        return cls(aim=aim, more=grammar.read_more(words, grammar.read_kind))


class Name(Phrased):
    """Name your invention, which finishes it, or its Waste. The unit of measure is only for show."""

    word, shape = "name", "WORDS [unit WORDS]"
    examples = ("name Moon Rock", "name Granite unit tonne")
    name: str
    measure: str | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.peek(1):
            words.accept("it")
        name = grammar.read_name(words)
        require_well_formed(name, "name")
        return cls(name=name, measure=grammar.read_name(words) if words.accept("unit") else None)


class Build(Phrased):
    """Have Robots build Machines or mine Fuel, one unit each. You need the rights, except to build Robots."""

    word, aliases, shape = "build", ("mine", "make", "create"), "[N|all] TYPE, ... [using TYPE, ...]"
    examples = ("build all robots", "mine 5 coal", "build 2 drills, 3 robots using peat")
    batches: tuple[Batch, ...]
    using: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(batches=grammar.read_list(words, grammar.read_batch), using=grammar.read_using(words))


class Activate(Phrased):
    """Run Machines. "as" picks one of several abilities, "once" skips a Rapid-Fire shot, and "via" names the rival
    who aims an Unpredictable one."""

    word, aliases = "activate", ("use", "run")
    shape = "[N|all] TYPE [as ABILITY] [on AIM | to TASK] [once] [via NICK] [using TYPE, ...]"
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
    via: int | None = None
    using: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        batch = grammar.read_batch(words)
        task = grammar.read_activation(words, batch.kind)
        once, via, using = False, None, tuple[str, ...]()
        while words.peek() in ("once", "via", "using"):
            once |= words.accept("once")
            via = grammar.require_seat(words) if words.accept("via") else via
            using += grammar.read_using(words)
        return cls(count=batch.count, task=task, once=once, via=via, using=using)


class Attack(Phrased):
    """Send Robots against a stack. Each destroys one unit if a d20 shows no more than the stack's size; one that
    misses against Robots is destroyed."""

    word, shape = "attack", "[NICK] TYPE [with N|all]"
    examples = ("attack bob coal", "attack bob's robots with 5", "attack my waste with all")
    target: Aim
    count: Quantity = 1

    @classmethod
    def read(cls, words: Words) -> Self:
        target = grammar.read_target(words)
        if not words.accept("with"):
            return cls(target=target)
        count = grammar.read_quantity(words)
        if count is None and words.peek() not in ("a", "robot"):
            raise Obstacle('After "with", say how many Robots.')
        words.accept("a", "my")
        words.accept("robot", "robots")
        return cls(target=target, count=count or 1)


class Chore(Phrased):
    shape = "[N|all] TYPE [using TYPE, ...]"
    batch: Batch
    using: tuple[str, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(batch=grammar.read_batch(words, default="all"), using=grammar.read_using(words))


class Replicate(Chore):
    """Have Self-Replicating units copy themselves now. It takes no Robots."""

    word = "replicate"
    examples = ("replicate yeast", "replicate 3 yeast")


class Monitor(Chore):
    """Set Robots to watch High-Maintenance units, one each, so that they survive this turn."""

    word, aliases = "monitor", ("watch",)
    examples = ("monitor orchids", "monitor 3 orchids")


class Feed(Chore):
    """Pay this turn's Fuel: 1P upkeep now."""

    word = "feed"
    examples = ("feed sheep", "feed 3 sheep using hay")


class Care(Phrased):
    """Say whether a stack is replicated, monitored and fed for you as your turn ends."""

    word, shape, anytime = "care", "TYPE on|off", True
    examples = ("care sheep off", "care sheep on")
    kind: str
    on: bool

    @classmethod
    def read(cls, words: Words) -> Self:
        kind = grammar.read_kind(words)
        if words.peek() not in ("on", "off"):
            raise Obstacle('End with "on" or "off".')
        return cls(kind=kind, on=words.take().lower() == "on")


class Draw(Phrased):
    """Give up your whole turn to draw a card, or to refill your hand to three."""

    word, shape = "draw", ""
    examples = ("draw",)

    @classmethod
    def read(cls, words: Words) -> Self:
        grammar.accept_only(words, "a", "new", "card", "cards")
        return cls()


class Replace(Phrased):
    """Give up your whole turn to swap the Mysterious card on any type for a card that you hold."""

    word, shape = "replace", "TYPE with CARD"
    examples = ("replace coal with worthless",)
    kind: str
    played: CardPlay

    @classmethod
    def read(cls, words: Words) -> Self:
        kind = grammar.read_kind(words)
        if not words.accept("with"):
            raise Obstacle('Say "with" and the card.')
        return cls(kind=kind, played=grammar.read_card_play(words))


class Done(Phrased):
    """End your turn."""

    word, aliases, shape = "done", ("end",), ""
    examples = ("done",)

    @classmethod
    def read(cls, words: Words) -> Self:
        grammar.accept_only(words, "my", "turn")
        return cls()


class Trade(Phrased):
    """Offer a trade, at any time. An ITEM is "3 coal", "share coal" or "surrender coal" (its rights), "card slow",
    "card slow hidden", "card slow as plentiful" (a claim, true or not) or, to get, any "card". Notes bind nobody."""

    word, aliases, shape = "trade", ("offer",), "NICK [give ITEM, ...] [get ITEM, ...] [note TEXT]"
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
        party = grammar.require_seat(words)
        words.accept(",")
        sides: dict[str, tuple[Item, ...]] = {}
        while (side := words.peek()) in {"give", "get"} - sides.keys():
            words.take()
            sides[side] = tuple(filter(None, grammar.read_list(words, grammar.read_item)))
        if not any(sides.values()):
            raise Obstacle('Put "give" before what you offer, and "get" before what you want.')
        note = words.rest() if words.accept("note") else ""
        return cls(party=party, give=sides.get("give", ()), get=sides.get("get", ()), note=note)


class Accept(Phrased):
    """Accept an offer. If it asks for any card, "with" says which: it goes face down, or "as" what you claim."""

    word, shape = "accept", "[NICK] [with CARD [as CARD], ...]"
    examples = ("accept", "accept bob with slow", "accept bob with slow as plentiful")
    secret, anytime = True, True
    proposer: int | None = None
    cards: tuple[CardItem, ...] = ()

    @classmethod
    def read(cls, words: Words) -> Self:
        proposer = grammar.read_partner(words)
        cards = grammar.read_list(words, grammar.read_card_item) if words.accept("with") else ()
        return cls(proposer=proposer, cards=cards)


class Reject(Phrased):
    """Turn down an offer."""

    word, aliases, shape = "reject", ("decline",), "[NICK]"
    examples = ("reject", "reject bob")
    secret, anytime = True, True
    proposer: int | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(proposer=grammar.read_partner(words))


class Cancel(Phrased):
    """Withdraw an offer of yours."""

    word, shape = "cancel", "[NICK]"
    examples = ("cancel", "cancel bob")
    secret, anytime = True, True
    party: int | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(party=grammar.read_partner(words))


class Hand(Query):
    """Your cards, each with what it does."""

    word, aliases, personal = "hand", ("cards",), True
    examples = ("hand",)


class Objects(Query):
    """Every type that has been invented, with its cards and who may make it."""

    word, aliases = "objects", ("inventions",)
    examples = ("objects",)


class Score(Query):
    """The scores, and how likely the game is to end."""

    word, aliases = "score", ("scores",)
    examples = ("score",)


class OpenOffers(Query):
    """The offers that you have made or been made."""

    word, personal = "offers", True
    examples = ("offers",)


class Info(Query):
    """Explain a type of Object or a card, or show all that a player has."""

    word = "info"
    examples = ("info plentiful", "info robot", "info bob")
    subject: str
    player: int | None = None

    @classmethod
    def usage(cls) -> str:
        return "info TYPE|CARD|NICK"

    @classmethod
    def parse(cls, words: Words) -> Self:
        return grammar.read_all(words, cls.read, cls.examples)

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.peek(1):
            words.accept("on", "about", "card")
        if words and not words.peek(1) and (player := grammar.read_seat(words)) is not None:
            return cls(subject="", player=player)
        if subject := grammar.read_words(words):
            return cls(subject=subject)
        raise Obstacle("Say which Object, card or player.")

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        subjects = (rng.choice(view.board.finished).tag, typed(rng.choice(DECK)), who(rng.randrange(seats)))
        return f"info {rng.choice(subjects)}"


COMMANDS: tuple[type[Move] | type[Query], ...] = (
    Build, Invent, PlayCard, Pass, Choose, Name, Activate, Attack, Replicate, Monitor, Feed, Care, Draw, Replace, Done,
    Trade, Accept, Reject, Cancel, Hand, Objects, Info, Score, OpenOffers,
)  # fmt: skip
