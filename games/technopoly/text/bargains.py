"""Offers in a player's own words."""

from gm_bot.api import Bargain, Move, who
from gm_bot.games.technopoly.commands.trades import Trade
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.rules.cards import cards_meant, typed
from gm_bot.games.technopoly.rules.naming import kind_named
from gm_bot.games.technopoly.rules.trading import goods_of
from gm_bot.games.technopoly.state import Goods
from gm_bot.games.technopoly.text.reports import goods_text
from gm_bot.games.technopoly.view import View

_MOST_CARDS = 3
Side = dict[str, list[str]]  # the items of a command, by the sort of thing that they are


def spell_bargain(view: View, bargain: Bargain) -> str | None:
    """An answer to an open offer changes only what it names."""
    parties = [(offer, offer.party if offer.proposer == view.seat else offer.proposer) for offer in view.offers]
    answered = [(offer, other) for offer, other in parties if bargain.partner in (None, other)]
    if len(answered) != 1 and (bargain.partner is None or bargain.unsided):
        return None
    ours: Side = {}
    theirs: Side = {}
    if len(answered) == 1 and not (bargain.gives and bargain.gets):
        offer = answered[0][0]
        goods = (offer.terms.give, offer.terms.get)[:: 1 if offer.proposer == view.seat else -1]
        ours, theirs = _side_of(view, goods[0]), _side_of(view, goods[1])
    for side, items in ((ours, bargain.gives), (theirs, bargain.gets), (None, bargain.unsided)):
        sorts = [_read(view, item) for item in items]
        for sort, written in filter(None, sorts):
            sides = [each for each in (ours, theirs) if each is side or (side is None and sort in each)]
            if len(sides) != 1:
                return None
            sides[0][sort] = written
        if len({each[0] for each in sorts if each}) != len(items):
            return None
    # A card that is given must be named, and the player sees which before the offer goes.
    spare = (f"card {typed(card)}" for card in view.hand)
    given = [next(spare, item) if item == "card" else item for items in ours.values() for item in items]
    halves = (("give", given), ("get", [item for items in theirs.values() for item in items]))
    partner = answered[0][1] if bargain.partner is None else bargain.partner
    return " ".join(["trade", who(partner), *(f"{word} {', '.join(items)}" for word, items in halves if items)])


def both_sides(view: View, move: Move) -> str:
    if not isinstance(move, Trade) or view.seat is None:
        return ""
    ours = goods_text(view.board, goods_of(view.board, view.seat, move.give, offered=True))
    theirs = goods_text(view.board, goods_of(view.board, move.party, move.get), asked=True)
    return f"You give {ours or 'nothing'}, and {who(move.party)} gives {theirs or 'nothing'}."


def _read(view: View, item: str) -> tuple[str, list[str]] | None:
    words = item.split()
    count = words.pop(0) if words[0].isdecimal() or words[0] == "all" else "1"
    name = " ".join(word for word in words if word not in ("card", "cards", "rights", "share", "unit", "units"))
    if words == ["nothing"]:
        return "nothing", []
    if kind := kind_named(view.board, name):
        if {"rights", "share"}.isdisjoint(words):
            return write_kind(kind), [f"{count} {write_kind(kind)}"]
        return f"rights {kind.id}", [f"share {write_kind(kind)}"]
    if words in (["card"], ["cards"]) and count.isdecimal() and int(count) <= _MOST_CARDS:
        return "cards", ["card"] * int(count)
    cards = [card for card in cards_meant(name) if len(name) > 1]
    return ("cards", [f"card {typed(cards[0])}"]) if len(cards) == 1 and count == "1" else None


def _side_of(view: View, goods: Goods) -> Side:
    kinds = view.board.kinds
    side = {write_kind(kinds[key]): [f"{count} {write_kind(kinds[key])}"] for key, count in goods.units.items()}
    side |= {f"rights {key}": [f"share {write_kind(kinds[key])}"] for key in goods.shared}
    side |= {f"rights {key}": [f"surrender {write_kind(kinds[key])}"] for key in goods.surrendered}
    cards = [f"card {typed(each.card)}" if each.card else "card" for each in goods.cards]
    return side | ({"cards": cards} if cards else {})
