"""The commands that only ask."""

import re
from random import Random
from typing import Annotated, Self

from gm_bot.api import Choice, Player, Query, Refusal, Words
from gm_bot.games.titanomachia.commands.arguments import SQUARE
from gm_bot.games.titanomachia.commands.moves import TURN_MOVES, Done, Order
from gm_bot.games.titanomachia.text.purchases import SECTION_OF
from gm_bot.games.titanomachia.view import View

_ORDERS = {word: form for form in TURN_MOVES for word in (form.word, *form.aliases)}
_BETWEEN_ORDERS = re.compile(
    rf";|(?:[,.&]| and| then)+ (?=(?:\d )?(?:{'|'.join(_ORDERS)}|preview)\b)", flags=re.IGNORECASE
)
_MOST_PREVIEWED = 6


class ShowBoard(Query):
    """Show the board. Each square shows what is on top there, and north is up."""

    word = "board"
    aliases = ("map",)
    synonyms = ("grid", "battlefield", "field", "where", "position", "letters", "symbols", "legend")
    examples = ("board",)


class ShowTitan(Query):
    """Show each Titan's AP, stacks from the top down (wounds in brackets) and targets."""

    word = "titan"
    aliases = ("titans",)
    synonyms = ("health", "hp", "systems", "mech", "robot", "loadout", "inventory")
    examples = ("titan", "titan bob")
    seat: Annotated[int | None, Player()] = None


class Look(Query):
    """List a square's pile from the top down, and the targets and blasts on it."""

    word = "look"
    aliases = ("inspect",)
    synonyms = ("examine", "check", "look at")
    examples = ("look f6",)
    square: Annotated[str, SQUARE]


class ShowScore(Query):
    """Show the scores, Reserves and objectives."""

    word = "score"
    aliases = ("scores", "reserve", "objectives")
    synonyms = ("points", "standings", "winning", "leading")
    examples = ("score",)


class ShowCatalogue(Query):
    """List what can be bought, with stats and prices: all of it, or the part that holds a kind or an item."""

    word = "catalogue"
    aliases = ("catalog", "shop")
    synonyms = ("prices", "store", "parts")
    examples = ("catalogue", "catalogue weapons", "catalogue sets")
    section: Annotated[str | None, Choice("KIND", SECTION_OF)] = None


class ShowDraft(Query):
    """While buying: show your draft and its cost."""

    word = "draft"
    examples = ("draft",)
    personal = True


class Preview(Query):
    """Say what an order would do, at no cost, even out of turn. Orders joined to it by ; are previewed too."""

    word = "preview"
    synonyms = ("test", "simulate", "what if")
    examples = ("preview fire cannon f6", "preview move e3", "preview scan f6; fire cannon f6")
    personal = True
    free_text_after = "preview"  # or all but the first order would be played
    orders: tuple[Order | Done, ...]

    @classmethod
    def usage(cls) -> str:
        return "preview ORDER [; ORDER ...]"

    @classmethod
    def parse(cls, words: Words) -> Self:
        parts = [part for part in _BETWEEN_ORDERS.split(words.rest()) if part.strip()]
        if not 1 <= len(parts) <= _MOST_PREVIEWED:
            raise Refusal(f"A preview takes from 1 to {_MOST_PREVIEWED} orders.")
        return cls(orders=tuple(_read_order(Words(part)) for part in parts))

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        return f"preview {rng.choice(TURN_MOVES).sample(view, seats, rng)}"


def _read_order(words: Words) -> Order | Done:
    words.accept("preview")
    number = words.take() if words.peek().isdecimal() else ""
    form = _ORDERS.get(words.take().lower())
    if form is None:
        raise Refusal("I can preview move, scan, shield, fire and done.")
    try:
        return form.parse(Words(f"{number} {words.rest()}"))
    except Refusal as refusal:
        raise Refusal(refusal.cause, cures=[f"preview {form.examples[0]}"]) from None
