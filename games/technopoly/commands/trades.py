"""Offers, and the answers to them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel

from gm_bot.api import After, Blank, Either, LegalMove, Listed, Move, Phrase, Player, Record, Refusal, Words, who
from gm_bot.games.technopoly.commands.arguments import (
    KIND,
    LARGEST_NUMBER,
    MOST_ITEMS,
    VERBS,
    CardItem,
    Item,
    RightsItem,
    UnitsItem,
)
from gm_bot.games.technopoly.commands.uses import one_of
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.rules import trading
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.state import ROBOT, Board, Goods, TradedCard
from gm_bot.games.technopoly.text.reports import offer_text
from gm_bot.games.technopoly.view import SeenOffer, View

_OFFER_WORDS = ("my", "offer", "trade", "it", "from")


class _Item(Either):
    """Rights, a card or some units. "nothing" and "0 coal", as a page's form writes them, are read as False."""

    def __init__(self) -> None:
        super().__init__(Record(RightsItem), Record(UnitsItem), label="ITEM")

    def read(self, words: Words) -> object:
        if words.accept("nothing") or (words.accept("0") and KIND.read(words)):
            return False
        if words.peek(1) == "card":
            words.accept("a", "any", "one", "1")
        return Record(CardItem).read(words) if words.accept("card") else super().read(words)

    def write(self, value: object) -> str | None:
        return f"card {Record(CardItem).write(value)}".strip() if isinstance(value, CardItem) else super().write(value)


class _Items(Listed):
    def read(self, words: Words) -> list[object] | None:
        items = super().read(words)
        return items and [item for item in items if item]


class _Note(Phrase):
    def read(self, words: Words) -> str | None:
        return words.rest() or None

    def write(self, value: object) -> None:
        return None


class _NamedCard(Record):
    def read(self, words: Words) -> BaseModel | None:
        item = super().read(words)
        return item if isinstance(item, CardItem) and item.card else None


_ITEMS = _Items(_Item(), MOST_ITEMS, VERBS)


class Trade(Move):
    """Offer a trade, at any time. An ITEM is "3 coal", "share coal" or "surrender coal" (its rights), "card slow",
    "card slow hidden", "card slow as plentiful" (a claim, true or not) or, to get, any "card". Notes bind nobody."""

    word, aliases = "trade", ("offer",)
    synonyms = ("swap", "barter", "exchange", "propose", "deal with")
    examples = (
        "trade bob give 3 coal get 1 robot",
        "trade bob give card slow hidden get share oil",
        "trade cy get 10 gold note pay or your robots suffer",
    )
    secret, anytime, free_text_after = True, True, "note"
    unprompted = True
    party: Annotated[int, Player()]
    give: Annotated[tuple[Item, ...], After("give", _ITEMS)] = ()
    get: Annotated[tuple[Item, ...], After("get", _ITEMS)] = ()
    note: Annotated[str, After("note", _Note("TEXT", examples=("I will owe you one",)))] = ""

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        board = view.board
        if seat not in board.seats or not trading.may_offer(board, seat):
            return
        hand, manners = dict.fromkeys(view.hand), ("", " hidden", f" as {typed(Card.PLENTIFUL)}")
        cards = [f"card {typed(card)}{how}" for card in hand for how in manners]
        answerable = {offer.proposer: offer for offer, _, _ in _acceptable(view, seat)}
        for rival in board.rivals(seat):
            preview = f"Nothing moves unless {who(rival)} accepts."
            if offer := answerable.get(rival):
                give = _side(board, seat, "You give", cards, offer.terms.get, cards[1:2])
                get = _side(board, rival, "You get", ["card"], offer.terms.give, ["card"])
                yield cls.as_choice("Counter", preview, party=rival, give=give, get=get, key=offer.key)
                continue
            give = _side(board, seat, "You give", cards, Goods(), [])
            get = _side(board, rival, "You get", ["card"], Goods(cards=[TradedCard()]), ["card"])
            form = cls.as_choice(f"Offer {who(rival)} a trade", preview, party=rival, give=give, get=get)
            yield replace(form, command=cls.written(party=rival, get=["card"]))  # the same offer, in fewer words


class Accept(Move):
    """Accept an offer. If it asks for any card, "with" says which: it goes face down, or "as" what you claim."""

    word = "accept"
    synonyms = ("agree", "deal", "take it")
    examples = ("accept", "accept bob with slow", "accept bob with slow as plentiful")
    secret, anytime = True, True
    fillers = _OFFER_WORDS
    consequence = "accepts"
    proposer: Annotated[int | None, Player()] = None
    cards: Annotated[tuple[CardItem, ...], After("with", Listed(_NamedCard(CardItem), MOST_ITEMS, VERBS))] = ()

    @classmethod
    def usage(cls) -> str:
        return "accept [NICK] [with CARD [as CARD], ...]"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        for offer, spare, wanted in _acceptable(view, seat):
            words = [typed(card) for card in dict.fromkeys(spare)]
            yield cls.as_choice(
                f"Accept {who(offer.proposer)}'s offer",
                offer_text(view.board, offer, seat),
                proposer=offer.proposer,
                cards=tuple(Blank("Card to give", words=words, value=typed(card)) for card in spare[:wanted]),
                key=offer.key,
                priority=1,
            )


class Reject(Move):
    """Turn down an offer."""

    word, aliases = "reject", ("decline",)
    synonyms = ("refuse", "no deal", "turn down")
    undoable = True
    examples = ("reject", "reject bob")
    secret, anytime = True, True
    fillers = _OFFER_WORDS
    proposer: Annotated[int | None, Player()] = None

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        for offer in _awaiting(view, seat):
            label = f"Reject {who(offer.proposer)}'s offer"
            yield cls.as_choice(
                label, "Nothing changes hands.", proposer=offer.proposer, clues="decline", key=offer.key, priority=1
            )


class Cancel(Move):
    """Withdraw an offer of yours. With none open, it scraps your invention."""

    word = "cancel"
    synonyms = ("withdraw", "retract", "revoke")
    undoable = True
    examples = ("cancel", "cancel bob")
    secret, anytime = True, True
    unprompted = True
    fillers = _OFFER_WORDS
    party: Annotated[int | None, Player()] = None

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        for offer in (offer for offer in view.offers if offer.proposer == seat and not offer.agreed):
            yield cls.as_choice(
                f"Withdraw your offer to {who(offer.party)}", "It can no longer be accepted.", party=offer.party
            )


def _awaiting(view: View, seat: int) -> list[SeenOffer]:
    return [offer for offer in view.offers if offer.party == seat and not offer.agreed]


def _acceptable(view: View, seat: int) -> Iterator[tuple[SeenOffer, list[Card], int]]:
    """Each with the cards to pick from, and how many."""
    for offer in _awaiting(view, seat):
        with suppress(Refusal):
            trading.require_deliverable(view.board, offer.proposer, seat, offer.terms)
            yield offer, *trading.cards_to_pick(view.hand, offer.terms.get)


def _side(board: Board, giver: int, heading: str, cards: list[str], goods: Goods, unnamed: list[str]) -> list[object]:
    """Blanks for units, and for rights or cards, which hold those goods at first. `unnamed` stands for any card."""
    kinds = [kind for kind in board.owned(giver) if not kind.has(Card.FIXED)]
    most = min(max(trading.tradable(board, giver, kind) for kind in kinds), LARGEST_NUMBER)
    held = [write_kind(kind) for kind in board.rights_of(giver) if kind.id != ROBOT]
    words = ["nothing", *(f"{verb} {name}" for name in held for verb in ("share", "surrender")), *cards]
    others = [f"share {write_kind(board.kinds[key])}" for key in goods.shared]
    others += [f"surrender {write_kind(board.kinds[key])}" for key in goods.surrendered]
    others += [f"card {typed(card)}" for card in trading.cards_in(goods)]
    others += unnamed * any(not traded.card for traded in goods.cards)
    units = []
    for key, count in (goods.units or {kinds[0].id: 0}).items():
        kind = replace(one_of("of", kinds), value=write_kind(board.kinds[key]))
        units.append((Blank(heading, low=0, high=most, value=min(count, most)), kind))
    rest = [Blank("and", words=list(dict.fromkeys([*words, other])), value=other) for other in others or ["nothing"]]
    return [*units, *rest][:MOST_ITEMS]
