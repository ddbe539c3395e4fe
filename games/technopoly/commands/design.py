"""The moves that shape an invention, or aim a rival's Machine."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

from gm_bot.api import (
    After,
    Blank,
    Keyword,
    LegalMove,
    Listed,
    Move,
    Phrase,
    Refusal,
    Words,
    who,
)
from gm_bot.games.technopoly.commands.arguments import (
    CARD_PLAY,
    KIND,
    MOST_ITEMS,
    VERBS,
    Aim,
    AnyAim,
    CardPlay,
)
from gm_bot.games.technopoly.commands.uses import MOST_AIMS_LISTED, aim_blank, one_of
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.rules import inventing, nominating
from gm_bot.games.technopoly.rules.cards import PLAIN_COSTS, Card, explained, typed
from gm_bot.games.technopoly.rules.naming import unused_name
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.state import Board, HandOff, Kind
from gm_bot.games.technopoly.view import View

_MOST_AIMS_SPELT = 12
# "Coal and mine 2 coal" is a name and a command, but "Hit and Run" is a name.
_SECOND_COMMAND = re.compile(
    rf"(?i)(?:[,.&]| and| then) +(?:{'|'.join(VERBS)}) +\S"
    r"|(?:[,&]| and| then) +(?:done|end|draw|pass|invent|hand|score|objects|offers)\W*$"
)


class _NewName(Phrase):
    """Any words up to "unit". Its capital makes that word part of "Power Unit Mk2", as it does in "It Girl"."""

    def read(self, words: Words) -> str | None:
        start = words.position
        if not words.peek(1) or words.take() not in ("it", "is"):
            words.position = start
        start = words.position
        if (name := words.quoted()) and words.peek() in ("", ",", "unit", "please", "and", "then"):
            return name
        words.position = start
        if _SECOND_COMMAND.search(words.rest()):
            raise Refusal("That reads as two commands. A name that looks so goes in double quotes.")
        words.position, taken = start, list[str]()
        while word := words.take():
            if taken and words and word in ("unit", "UNIT"):
                words.position -= 1
                break
            taken.append(word)
        return re.sub(r"(?: ,)*(?: please| pls| thanks)?$", "", " ".join(taken)).replace(" ,", ",") or None

    def write(self, value: object) -> None:
        return None


class _FurtherKinds(Listed):
    def read(self, words: Words) -> list[object] | None:
        return super().read(words) if words.accept(",", "and") and words.peek() not in VERBS else None

    def write(self, value: object) -> str:
        return f", {super().write(value)}"


def playable(view: View, kind: Kind) -> list[Card]:
    return [card for card in dict.fromkeys(view.hand) if inventing.may_add(kind, card)]


def _design(view: View) -> tuple[Kind, str]:
    """What is being invented, and the phase that it is in."""
    design = view.board.design
    assert design is not None
    return view.board.kinds[design.kind], inventing.phase(view.board, design)


class PlayCard(Move):
    """Add a card to the invention, as its inventor or in response. "on" picks the Fuel that the card needs."""

    word = "play"
    synonyms = (
        "add", "respond", "answer", "put", "lay", "attach", "apply", "spoil", "sabotage", "counter", "respond with",
        "make it",
    )  # fmt: skip
    examples = ("play fragile", "play 2c on coal, oil", "play slow as 1a")
    played: Annotated[CardPlay, CARD_PLAY]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        for card in playable(view, _design(view)[0]):
            yield cls.as_choice(f"Play {card}", f"{explained(card)}.", played=typed(card), card=card)
        for card in dict.fromkeys(view.hand) if view.board.options.anyfuel else ():
            for cost in PLAIN_COSTS:
                played = CardPlay(card=card, instead=cost)
                yield cls.as_choice(f"Play {card} as {cost}", f"{explained(cost)}.", played=played, card=card)


class Pass(Move):
    """Add no card to the invention. "pass all" skips the rest of a rival's invention."""

    word = "pass"
    synonyms = ("no card", "no response", "allow", "let it")
    undoable = True
    examples = ("pass", "pass all")
    consequence = "ends turn"
    whole_design: Annotated[bool, Keyword("all", {"all": True})] = False

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        phase = _design(view)[1]
        if phase == "responding":
            yield cls.as_choice("Pass", "You add no card now.", priority=1)
            yield cls.as_choice("Pass for the whole invention", "You are not asked about it again.", whole_design=True)
        elif phase == "adding":
            yield cls.as_choice("Add no more cards", "You are then asked for its name.")
        else:
            yield cls.as_choice("Leave it unnamed", "The Waste gets a number instead.", priority=1)


class Choose(Move):
    """Pick the Fuel for a card, or aim a rival's Unpredictable Machine."""

    word, aliases = "choose", ("pick",)
    synonyms = ("select", "nominate", "burn", "aim", "point", "go with")
    undoable = True
    examples = ("choose coal", "choose coal, oil, oil", "choose bob robots", "choose to build robots")
    aim: Annotated[Aim, AnyAim()]
    more: Annotated[tuple[str, ...], _FurtherKinds(KIND, MOST_ITEMS - 1, VERBS)] = ()

    @classmethod
    def usage(cls) -> str:
        return "choose TYPE, ... | AIM"

    @classmethod
    def written(cls, **values: Any) -> str:
        return super().written(**values).replace(" ,", ",")

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        return cls._aims(view.board, view.board.hand_off) if view.board.hand_off else cls._fuels(view)

    @classmethod
    def _fuels(cls, view: View) -> Iterator[LegalMove]:
        assert view.board.design is not None
        nomination = view.board.design.nominations[0]
        fuels = nominating.candidates(view.board, _design(view)[0], nomination)
        verb = "will burn" if nomination.slots else "is tied to"
        for fuel in fuels:
            yield cls.as_choice(
                fuel.name, f"{nomination.card} {verb} {fuel.name}.", aim=write_kind(fuel), card=fuel.tag
            )
        if (points := len(nomination.slots)) > 1:
            first, *more = (
                *[one_of("Fuel", fuels)] * (points - 1),
                replace(one_of("Fuel", fuels), value=write_kind(fuels[1])),
            )
            yield cls.as_choice("A mixture", f"{nomination.card} will burn one of each.", aim=first, more=more)

    @classmethod
    def _aims(cls, board: Board, hand_off: HandOff) -> Iterator[LegalMove]:
        aims = list(islice(activating.possible_aims(board, hand_off.machines[-1][1]), MOST_AIMS_LISTED))
        aims.sort(key=lambda aim: aim.owner == hand_off.chooser)
        legal, preview = activating.legal_choices(board, hand_off, aims), f"It runs that way for {who(board.mover)}."

        def words(aim: Aim) -> str:
            return activating.write_choice(board, aim).removeprefix("choose ")

        for aim in islice(legal, _MOST_AIMS_SPELT):
            yield cls.as_choice(f"Aim it: {words(aim)}", preview, aim=words(aim))
        if further := next(legal, None):
            yield cls.as_choice("Aim it elsewhere", preview, aim=aim_blank(board, [*map(words, aims)], words(further)))


class Name(Move):
    """Name your invention, which finishes it, or its Waste. Quotes keep a name exactly as typed. The unit of
    measure is only for show."""

    word = "name"
    synonyms = ("call", "call it", "dub", "christen", "label", "title", "named", "called")
    undoable = True
    examples = ("name Moon Rock", "name Granite unit tonne")
    name: Annotated[str, _NewName("WORDS", examples=("Moon Rock", "Gizmo", "Stardust", "Widget"))]
    measure: Annotated[str | None, After("unit", _NewName("WORDS", examples=("tonne",)))] = None

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        assert view.board.design is not None
        unused = Blank("Name", value=unused_name(view.board, view.board.design), is_quoted=True)
        yield cls.as_choice("Name it", "That finishes it: no card can be added afterwards.", name=unused, priority=3)


class Scrap(Move):
    """Finish a spoilt invention without naming it. It still exists, under a number."""

    word = "scrap"
    synonyms = ("abandon", "bin", "ditch", "discard", "junk", "trash", "forget", "throw away")
    undoable = True
    examples = ("scrap",)
    fillers = ("it", "this", "that", "my", "invention", "design")

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        kind, phase = _design(view)
        priority = phase == "naming" and kind.has(Card.FLAWED)
        yield cls.as_choice(
            "Leave it unnamed", "It still exists, and the cards are spent.", clues="abandon", priority=priority
        )
