"""Where the cards of a game are, and so who may see each."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Self

from pydantic import BaseModel

from gm_bot.api._dice import Dice
from gm_bot.api._refusal import Refusal

_FACE_DOWN = "?"


class Hands(BaseModel):
    """Cards in play, to keep in a game's state. A card is any string, and there may be copies of it.

    The contract holds the game to what each field says about who sees it.
    """

    held: list[list[str]]
    """By seat. Only that seat sees them."""
    stock: list[str] = []
    """Face down, with the top card last. Nobody sees them."""
    played: list[str] = []
    """Face up, with the latest last. Everyone has seen them."""

    @classmethod
    def deal(cls, cards: Sequence[str], seats: int, each: int, dice: Dice) -> Self:
        """Shuffle, and give `each` cards to every seat. The rest are the stock."""
        if not 0 <= seats * each <= len(cards):
            raise ValueError(f"{len(cards)} cards cannot make {seats} hands of {each}")
        hands = cls(held=[[] for _ in range(seats)], stock=dice.shuffled(cards))
        for seat in range(seats):
            hands.draw(seat, each)
        return hands

    def draw(self, seat: int, count: int = 1) -> list[str]:
        """Move that many cards, or what there is, from the stock to a hand, and return them."""
        drawn = [self.stock.pop() for _ in range(min(count, len(self.stock)))]
        self.held[seat] += drawn
        return drawn

    def play(self, seat: int, card: str) -> None:
        """Move a card from a hand to `played`, or raise `Refusal`."""
        if card not in self.held[seat]:
            raise Refusal(f"You do not hold {card}: you have {' '.join(self.held[seat]) or 'no cards'}.")
        self.held[seat].remove(card)
        self.played.append(card)

    def seen_by(self, seat: int | None) -> Self:
        """A copy for a view, with "?" for each card that the seat, or with None a spectator, cannot see."""
        held = [hand if owner == seat else [_FACE_DOWN] * len(hand) for owner, hand in enumerate(self.held)]
        return type(self)(held=held, stock=[_FACE_DOWN] * len(self.stock), played=self.played)

    @property
    def own(self) -> list[str]:
        """In a copy made by `seen_by`, the viewer's hand, which for a spectator is empty."""
        return [card for hand in self.held for card in hand if card != _FACE_DOWN]

    def imagined(self, cards: Sequence[str], rng: Random) -> Self:
        """A copy for `Rules.imagine`, with each "?" drawn from those of the game's `cards` that are not in sight."""
        in_sight = Counter(card for pile in (*self.held, self.stock, self.played) for card in pile)
        unseen = list((Counter(cards) - in_sight).elements())
        if len(unseen) < in_sight[_FACE_DOWN]:
            raise ValueError("more cards are face down than are unaccounted for: pass all the cards that were dealt")
        rng.shuffle(unseen)
        *held, stock = (
            [unseen.pop() if card == _FACE_DOWN else card for card in pile] for pile in (*self.held, self.stock)
        )
        return type(self)(held=held, stock=stock, played=self.played)
