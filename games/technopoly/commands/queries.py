"""The questions that players can type."""

from random import Random
from typing import Self

from gm_bot.api import Query, Words, who
from gm_bot.games.technopoly.commands import reading
from gm_bot.games.technopoly.rules.cards import DECK, typed
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.view import View


class Hand(Query):
    """Your cards, each with what it does."""

    word, aliases, personal = "hand", ("cards",), True
    synonyms = ("attributes",)
    examples = ("hand",)


class Objects(Query):
    """Every type that has been invented, with its cards and who may make it."""

    word, aliases = "objects", ("inventions",)
    synonyms = ("types", "fuels", "machines", "things", "catalogue")
    examples = ("objects",)


class Score(Query):
    """The scores, and how likely the game is to end."""

    word, aliases = "score", ("scores",)
    synonyms = ("points", "standings", "odds", "winning", "leading")
    examples = ("score",)


class OpenOffers(Query):
    """The offers that you have made or been made."""

    word, personal = "offers", True
    synonyms = ("trades", "deals")
    examples = ("offers",)


class Info(Query):
    """Explain a type of Object, a card or a term, or show all that a player has."""

    word = "info"
    synonyms = ("explain", "describe", "inspect", "examine", "look at")
    examples = ("info plentiful", "info robot", "info bob")
    subject: str
    player: int | None = None

    @classmethod
    def usage(cls) -> str:
        return "info TYPE|CARD|NICK"

    @classmethod
    def parse(cls, words: Words) -> Self:
        return reading.read_all(words, cls.read, cls.examples)

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.peek(1):
            words.accept("on", "about", "card")
        if words and not words.peek(1) and (player := reading.read_seat(words)) is not None:
            return cls(subject="", player=player)
        if subject := reading.read_words(words):
            return cls(subject=subject)
        raise BareRefusal("Say which Object, card or player.")

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        subjects = (rng.choice(view.board.finished).tag, typed(rng.choice(DECK)), who(rng.randrange(seats)))
        return f"info {rng.choice(subjects)}"


QUERIES: tuple[type[Query], ...] = (Hand, Objects, Info, Score, OpenOffers)
