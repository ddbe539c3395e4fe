"""The common pack of playing cards. A card is its short name, such as "QS" or "10H"."""

import re
from collections.abc import Iterable
from random import Random

from gm_bot.api._arguments import Argument, Doubt, nearest, quoted
from gm_bot.api._text import listed
from gm_bot.api._words import Words

_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANKS = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine",
          "10": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}  # fmt: skip
_RANK_OF_WORD = {word: rank for rank, name in _RANKS.items() for word in (rank.lower(), name)} | {"t": "10"}
_SUIT_OF_WORD = {
    word: suit
    for (suit, name), signs in zip(_SUITS.items(), ("♣♧", "♦♢", "♥♡", "♠♤"), strict=True)
    for word in (suit.lower(), name, name[:-1], *signs)
}
_CARD_OF_WORD = {
    word: rank + suit
    for rank_word, rank in _RANK_OF_WORD.items()
    for suit_word, suit in _SUIT_OF_WORD.items()
    if len(rank_word) <= 2 and len(suit_word) == 1
    for word in (rank_word + suit_word, suit_word + rank_word)
}
_MEANT_AS_CARD = re.compile(r"(\d{1,2}|[jqka])\D|\d{1,2}")


class Deck:
    """Four suits of the given ranks, which run from low to high: `Deck("7 8 9 J Q K 10 A")`."""

    suits = tuple(_SUITS.values())
    cards: tuple[str, ...]
    """By suit, then from low to high."""

    def __init__(self, ranks: str = "2 3 4 5 6 7 8 9 10 J Q K A") -> None:
        self._ranks = ranks.upper().split()
        if not self._ranks or len({*self._ranks} & {*_RANKS}) != len(self._ranks):
            raise ValueError(f'"{ranks}" will not do: choose ranks from "{" ".join(_RANKS)}", each at most once')
        self.cards = tuple(rank + suit for suit in _SUITS for rank in self._ranks)
        self._places = {card: place for place, card in enumerate(self.cards)}

    def rank(self, card: str) -> str:
        """Such as "Q" or "10"."""
        return card[:-1]

    def suit(self, card: str) -> str:
        """One of `suits`, such as "spades"."""
        return _SUITS[card[-1]]

    def strength(self, card: str) -> int:
        """The place of its rank in this deck, from 1 for the lowest."""
        return self._places[card] % len(self._ranks) + 1

    def name(self, card: str) -> str:
        """Such as "queen of spades"."""
        return f"{_RANKS[self.rank(card)]} of {self.suit(card)}"

    def sorted(self, cards: Iterable[str]) -> list[str]:
        return sorted(cards, key=self._places.__getitem__)


class PlayingCard(Argument):
    """A card of a deck: `QS`, `10h`, `Q♠`, `queen of spades`, `2 clubs`. Its value is the short name."""

    def __init__(self, deck: Deck, label: str = "CARD") -> None:
        self.label = label
        self._deck = deck

    def read(self, words: Words) -> str | None:
        card = _any_card(words)
        return card if card in self._deck.cards else None

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(self._deck.cards)

    def doubt(self, word: str, words: Words) -> Doubt | None:
        start = words.position
        card = _any_card(words)
        words.position = start
        if card in self._deck.cards:
            return None
        if card:
            return Doubt(f"This game has no {self._deck.name(card)}: its ranks are {listed(self._deck._ranks)}.")
        if word in _RANK_OF_WORD:
            return Doubt(f"{quoted(word)} needs a suit after it: {listed(self._deck.suits, 'or')}.")
        meant = None if _MEANT_AS_CARD.fullmatch(word) else nearest(word, _RANKS.values())
        return Doubt(f"{quoted(word)} is not a card.", meant)


def _any_card(words: Words) -> str | None:
    word = words.take().lower()
    if word in _CARD_OF_WORD:
        return _CARD_OF_WORD[word]
    words.accept("of")
    rank, suit = _RANK_OF_WORD.get(word), _SUIT_OF_WORD.get(words.take().lower())
    return rank + suit if rank and suit else None
