"""Offers that wait for other players' consent."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from pydantic import BaseModel

from gm_bot.api._refusal import Refusal
from gm_bot.api._text import listed

Terms = TypeVar("Terms")


class Offer(BaseModel, Generic[Terms]):
    number: int
    """Counts all offers in the book, so do not show it, or use it in a prompt, where offers are secret."""
    proposer: int
    parties: list[int]
    """Everyone whose consent it needs."""
    awaited: list[int]
    """The parties who have not yet given it."""
    terms: Terms

    def involves(self, seat: int) -> bool:
        return seat == self.proposer or seat in self.parties

    def accept(self, seat: int) -> bool:
        """Record a party's consent, and say whether everyone has now agreed."""
        self.awaited.remove(seat)
        return not self.awaited


class Offers(BaseModel, Generic[Terms]):
    """The open offers of a game, to keep in its state as `Offers[YourTerms]`."""

    open: list[Offer[Terms]] = []
    made: int = 0

    def propose(self, proposer: int, parties: Iterable[int], terms: Terms) -> Offer[Terms]:
        self.made += 1
        asked = list(parties)
        fields = {"number": self.made, "proposer": proposer, "parties": asked, "awaited": asked, "terms": terms}
        # Validating through the book gives the offer the book's own type of terms.
        self.open += self.model_validate({"open": [fields]}).open
        return self.open[-1]

    def awaiting(self, seat: int) -> list[Offer[Terms]]:
        return [offer for offer in self.open if seat in offer.awaited]

    def to_answer(self, seat: int, wanted: str | None, label: Callable[[Offer[Terms]], str]) -> Offer[Terms]:
        """The offer that a seat means: the one whose `label` is `wanted`, or else their only one."""
        offers = self.awaiting(seat)
        if not offers:
            raise Refusal("No offer awaits your answer.")
        meant = [offer for offer in offers if wanted in (None, label(offer))]
        if len(meant) != 1:
            cause = "Several offers await you" if meant else "That is not an offer that awaits you"
            raise Refusal(f"{cause}. It may be {listed(map(label, offers), 'or')}.")
        return meant[0]

    def drop(self, doomed: Callable[[Offer[Terms]], bool]) -> list[Offer[Terms]]:
        """Close the offers that `doomed` picks, and return them."""
        dropped = [offer for offer in self.open if doomed(offer)]
        self.open = [offer for offer in self.open if all(offer is not gone for gone in dropped)]
        return dropped

    def close(self, offer: Offer[Terms]) -> None:
        self.drop(lambda other: other.number == offer.number)
