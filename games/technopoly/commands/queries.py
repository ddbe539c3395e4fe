"""The questions that players can type."""

from typing import Annotated, Self

from gm_bot.api import Phrase, Player, Query, Refusal, Words
from gm_bot.games.technopoly.commands.arguments import STOPS


class _LoneNick(Player):
    """With more words after it, a nick begins the name of a type."""

    def read(self, words: Words) -> int | None:
        return None if words.peek(1) else super().read(words)


class _Subject(Phrase):
    def read(self, words: Words) -> str | None:
        return None if words.peek() in ("about", "card") and words.peek(1) else super().read(words)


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
    fillers = ("about", "card")
    player: Annotated[int | None, _LoneNick()] = None
    subject: Annotated[str, _Subject("TYPE|CARD", STOPS, ("robot", "#1", "slow"))] = ""

    @classmethod
    def usage(cls) -> str:
        return "info TYPE|CARD|NICK"

    @classmethod
    def parse(cls, words: Words) -> Self:
        if not (query := super().parse(words)).model_fields_set:
            raise Refusal("Which Object, card or player?")
        return query


QUERIES: tuple[type[Query], ...] = (Hand, Objects, Info, Score, OpenOffers)
