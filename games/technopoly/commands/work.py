"""The moves of a turn: orders for the Robots, and what may be done instead."""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar

from pydantic import BaseModel

from gm_bot.api import After, Either, Keyword, LegalMove, Listed, Move, Player, Record, Words, who
from gm_bot.games.technopoly.commands.arguments import (
    CARD_PLAY,
    COUNT,
    CREW,
    KIND,
    MOST_ITEMS,
    VERBS,
    Activation,
    Aim,
    Batch,
    CardPlay,
    Quantity,
    Target,
    Task,
    Using,
)
from gm_bot.games.technopoly.commands.design import playable
from gm_bot.games.technopoly.commands.uses import (
    DOUBLING,
    ENDING,
    INVENTING,
    MAKING,
    MOST_KINDS_LISTED,
    activations,
    card_title,
    end_roll_warning,
    fuel_blanks,
    how_many,
    is_worth_making,
    quantity,
)
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.rules import inventing, upkeep
from gm_bot.games.technopoly.rules.cards import Card, explained, typed
from gm_bot.games.technopoly.rules.work import attacking
from gm_bot.games.technopoly.rules.work.creating import Manufacture, Replication
from gm_bot.games.technopoly.rules.work.orders import most_of, workers_for
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT, Kind
from gm_bot.games.technopoly.text.names import amount, amounts, category, costs, creation_verb, plural
from gm_bot.games.technopoly.view import View

_MINING = "dig up extract harvest gather collect farm robots units"


class _Batch(Record):
    """Its count may also come last: "coal with 5 robots"."""

    def read(self, words: Words) -> BaseModel | None:
        batch, end = super().read(words), words.position
        if isinstance(batch, Batch) and batch.count is None and (crew := CREW.read(words)):
            return Batch(count=crew, kind=batch.kind)
        words.position = end
        return batch


class Build(Move):
    """Have Robots build Machines or mine Fuel, one unit each. You need the rights, except to build Robots."""

    word, aliases = "build", ("mine", "make", "create")
    synonyms = ("produce", "construct", "manufacture", "assemble", "craft", "grow")
    undoable = True
    examples = ("build all robots", "mine 5 coal", "build 2 drills, 3 robots using peat")
    batches: Annotated[tuple[Batch, ...], Listed(_Batch(Batch), MOST_ITEMS, VERBS)]
    using: Using = ()

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        board = upkeep.after_unstoppable(view.board)
        spare = upkeep.spare_robots(board)
        inventions = [kind for kind in reversed(board.rights_of(seat)) if kind.id != ROBOT]
        for kind in [*inventions[:MOST_KINDS_LISTED], board.robot] if board.ready_robots else ():
            if not (most := most_of(Manufacture, board, kind)):
                continue
            verb, wise = creation_verb(kind), min(most, spare // workers_for(kind))
            if kind.has(Card.UNIQUE) and not kind.has(Card.INVULNERABLE):  # a second would be destroyed at once
                wise = min(wise, 1 - board.count(seat, kind))
            usual, doubling = wise if wise > 0 else most, DOUBLING * (board.round < FIRST_END_ROLL)
            preview = f"Each takes {amount(workers_for(kind), board.robot)}, of {board.ready_robots:,} ready."
            preview += "".join(f" Each burns {cost}." for cost in costs(board, kind))
            clues = f"{category(kind)} {_MINING if verb == 'mine' else 'add bots' * (kind.id == ROBOT)}"
            yield cls.as_choice(
                f"{verb.title()} {amount(usual, kind)}",
                preview,
                word=verb,
                batches=[(quantity(usual, most), write_kind(kind))],
                card=card_title(kind),
                clues=clues + (" all" + " double" * (kind.id == ROBOT)) * (usual == most),
                priority=(doubling if kind.id == ROBOT else MAKING) if wise > 0 and is_worth_making(kind) else 0,
            )
            for manner, using in fuel_blanks(board, kind, "creation"):
                if most > 1 or using:
                    label, some = f"{verb.title()} some {plural(kind)}{manner}", [(how_many(most), write_kind(kind))]
                    yield cls.as_choice(
                        label, preview, word=verb, batches=some, using=using, card=card_title(kind), clues=clues
                    )


class Invent(Move):
    """Spend one Robot on a new type of Object, playing its first card if you like. You get the rights to make it."""

    word, aliases = "invent", ("discover",)
    synonyms = (
        "design", "research", "develop", "devise", "prototype", "dream up", "think up", "invention", "new invention",
        "new fuel",
    )  # fmt: skip
    undoable = True
    examples = ("invent", "invent plentiful")
    fillers = ("new", "something", "fuel", "machine", "object")
    opening: Annotated[CardPlay | None, CARD_PLAY] = None

    @classmethod
    def usage(cls) -> str:
        return "invent [CARD]"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        board = upkeep.after_unstoppable(view.board)
        if not board.ready_robots or inventing.inventions_left(board) <= 0:
            return
        preview = "It takes 1 Robot. You then add cards to it, or name it as a plain Fuel."
        has_fuel = any(not kind.is_machine and is_worth_making(kind) for kind in board.rights_of(seat))
        clues = "new fuel machine design invention"
        yield cls.as_choice("Invent something", preview, clues=clues, priority=INVENTING * (not has_fuel))
        responder = "The next player" if board.options.oneresponse else "Every rival"
        for card in dict.fromkeys(view.hand):
            risk = f"{explained(card)}. {responder} may then add a card."
            yield cls.as_choice(f"Invent with {card}", risk, opening=typed(card), card=card, clues="fuel machine")


class Activate(Move):
    """Run Machines. "as" picks one of several abilities, "once" saves a Rapid-Fire shot for "once more", and "via"
    names the rival who aims an Unpredictable one."""

    word, aliases = "activate", ("use", "run")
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
    count: Annotated[Quantity | None, COUNT] = None
    task: Annotated[Task, Activation()]
    once: Annotated[bool, Keyword("once", {"once": True})] = False
    again: Annotated[bool, Keyword("more", {"more": True, "again": True})] = False
    via: Annotated[int | None, After("via", Player())] = None
    using: Using = ()

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        return activations(cls, upkeep.after_unstoppable(view.board))


class Attack(Move):
    """Send Robots against a stack. Each destroys one unit if a d20 shows no more than the stack's size; one that
    misses against Robots is destroyed."""

    word = "attack"
    synonyms = (
        "kill", "destroy", "hit", "shoot", "smash", "raid", "fight", "strike", "bomb", "wreck", "assault", "blow up",
    )  # fmt: skip
    undoable = True
    examples = ("attack bob coal", "attack bob's robots with 5", "attack my waste with all")
    consequence = "attacks"
    target: Annotated[Aim, Target()]
    count: Annotated[Quantity, Either(CREW, Keyword("all", {"all": "all"}), label=CREW.label)] = 1

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        board = upkeep.after_unstoppable(view.board)
        for owner in [*board.rivals(seat), seat] if board.ready_robots else ():
            stacks = list(attacking.open_to_attack(board, owner))
            for kind in [*stacks[:1], *stacks[1:][-MOST_KINDS_LISTED:]]:  # Robots come first
                if owner == seat and (kind.id == ROBOT or is_worth_making(kind)):
                    continue
                size = board.count(owner, kind)
                chance = 100 if kind.has(Card.FRAGILE) else min(size, DIE) * 100 // DIE
                risk = " A Robot that misses is destroyed." if chance < 100 and attacking.strikes_back(kind) else ""
                whose = "your own" if owner == seat else f"{who(owner)}'s"
                yield cls.as_choice(
                    f"Attack {whose} {plural(kind)}",
                    f"The stack has {size:,}, so the first Robot has a {chance}% chance of destroying one.{risk}",
                    target=Aim(owner=owner, kind=write_kind(kind)),
                    count=how_many(board.ready_robots, "Robots"),
                    card=card_title(kind),
                )


class UpkeepMove(Move):
    """With no count, it is for the whole stack."""

    undoable = True
    job: ClassVar[type[Replication | upkeep.Watching | upkeep.Feeding]]
    applies: ClassVar[Callable[[Kind], bool]]
    outcome: ClassVar[str]
    batch: Annotated[Batch, Record(Batch)]
    using: Using = ()

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        board = upkeep.after_unstoppable(view.board)
        for kind in filter(cls.applies, board.owned(seat)):
            if most := most_of(cls.job, board, kind):
                batch = how_many(most, value=quantity(most)), write_kind(kind)
                yield cls.as_choice(f"{cls.word.title()} {kind.name}", cls.outcome, batch=batch, card=kind.tag)


class Replicate(UpkeepMove):
    """Have Self-Replicating units copy themselves now. It takes no Robots."""

    word = "replicate"
    synonyms = ("breed", "multiply", "reproduce", "clone", "duplicate")
    examples = ("replicate yeast", "replicate 3 yeast")
    job, applies = Replication, lambda kind: kind.has(Card.SELF_REPLICATING)
    outcome = "Each copies itself now, and takes no Robot."


class Monitor(UpkeepMove):
    """Set Robots to watch High-Maintenance units, one each, so that they survive this turn."""

    word, aliases = "monitor", ("watch",)
    synonyms = ("guard", "tend", "maintain", "mind", "supervise", "look after")
    examples = ("monitor orchids", "monitor 3 orchids")
    job, applies = upkeep.Watching, upkeep.needs_watching
    outcome = "Each takes 1 Robot, and so survives this turn."


class Feed(UpkeepMove):
    """Pay this turn's Fuel: 1P upkeep now."""

    word = "feed"
    synonyms = ("fuel", "refuel", "pay", "sustain")
    examples = ("feed sheep", "feed 3 sheep using hay")
    job, applies = upkeep.Feeding, upkeep.needs_feeding
    outcome = "Each burns its Fuel now, and so survives this turn."


class Care(Move):
    """Say whether a stack is replicated, monitored and fed for you as your turn ends."""

    word, anytime, unprompted = "care", True, True
    synonyms = ("upkeep",)
    undoable = True
    examples = ("care sheep off", "care sheep on")
    kind: Annotated[str, KIND]
    on: Annotated[bool, Keyword("on|off", {"on": True, "off": False})]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        for kind in filter(upkeep.needs_care, view.board.owned(seat)):
            on = not upkeep.is_cared_for(view.board, seat, kind)
            preview = f"It will be looked after {'for you as your turn ends' if on else 'only when you order it'}."
            label = f"{'Start' if on else 'Stop'} automatic care of {kind.name}"
            yield cls.as_choice(label, preview, kind=write_kind(kind), on=on, card=kind.tag)


class Evaporate(Move):
    """Say which of your Evaporating stacks loses a unit as your turns end."""

    word, anytime, unprompted = "evaporate", True, True
    synonyms = ("lose", "sacrifice")
    undoable = True
    examples = ("evaporate mist",)
    kind: Annotated[str, KIND]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        stacks = upkeep.evaporating(view.board, seat)
        for kind in stacks if len(stacks) > 1 else ():
            preview = "It is the stack that loses a unit as each of your turns ends."
            yield cls.as_choice(
                f"Let {kind.name} evaporate",
                preview,
                kind=write_kind(kind),
                card=kind.tag,
                priority=kind is stacks[1] and not view.board.turn.working,
            )


class Draw(Move):
    """Give up your whole turn to draw a card, or to refill your hand to three."""

    word = "draw"
    synonyms = (
        "redraw",
        "refill",
        "pick up",
        "take cards",
        "new cards",
        "get cards",
        "more cards",
        "grab cards",
        "pick cards",
    )
    examples = ("draw",)
    fillers = ("new", "card", "cards", "my", "hand", "from", "deck")
    consequence = "ends turn"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if not view.board.turn.working:
            board = upkeep.after_unstoppable(view.board)
            losses, ends = upkeep.foreseen_losses(board), end_roll_warning(board)
            yield cls.as_choice(
                "Draw cards instead of working",
                f"It takes your whole turn{f', and you would lose {amounts(board, losses)}' if losses else ''}.",
                ends=ends,
                aside="costs the whole turn",
            )


class Replace(Move):
    """Give up your whole turn to swap the Mysterious card on any type for a card that you hold."""

    word = "replace"
    synonyms = ("change", "substitute", "alter", "transform")
    examples = ("replace coal with worthless",)
    consequence = "ends turn"
    kind: Annotated[str, KIND]
    played: Annotated[CardPlay, After("with", CARD_PLAY)]

    @classmethod
    def usage(cls) -> str:
        return "replace TYPE with CARD"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        mysterious = [kind for kind in view.board.finished if kind.has(Card.MYSTERIOUS)]
        for kind in () if view.board.turn.working else mysterious[-MOST_KINDS_LISTED:]:
            for card in playable(view, kind):
                yield cls.as_choice(
                    f"Make {kind.name} {card}",
                    f"{explained(card)}. It takes your whole turn.",
                    kind=write_kind(kind),
                    played=typed(card),
                    card=card,
                    clues="mysterious",
                    ends=end_roll_warning(view.board),
                )


class Done(Move):
    """End your turn."""

    word, aliases = "done", ("end",)
    undoable = True
    examples = ("done",)
    fillers = ("my", "turn")
    consequence = "ends turn"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        board = upkeep.after_unstoppable(view.board)
        idle, ends = upkeep.spare_robots(board), end_roll_warning(board)
        preview = f"{amount(idle, board.robot)} would stay idle." if idle else "Your turn ends."
        yield cls.as_choice(
            "End turn", preview, ends=ends, priority=ENDING, aside="when you have finished" * bool(idle)
        )
