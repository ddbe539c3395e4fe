"""Worlds that differ in an offer, or in a card within one. Offers belong to pairs, so no `Secret` can say this."""

from collections.abc import Iterator
from random import Random

from gm_bot.api import Move, Twin
from gm_bot.games.technopoly.commands.arguments import CardItem
from gm_bot.games.technopoly.commands.trades import Accept, Trade
from gm_bot.games.technopoly.rules.cards import DECK, Card
from gm_bot.games.technopoly.state import Goods, State, Terms, TradedCard


def twins(state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random) -> Iterator[Twin[State]]:
    yield from _other_offers(state, viewer, rng)
    yield from _other_cards_on_offer(state, viewer, rng)
    if mover is not None and mover != viewer:
        yield from _other_cards_given(state, mover, move, rng)


def _other_offers(state: State, viewer: int | None, rng: Random) -> Iterator[Twin[State]]:
    """Between two other players, an offer that stands is gone, or one stands where there was none."""
    others = [seat for seat in state.board.seats if seat != viewer]
    unseen = [offer for offer in state.offers.open if viewer is None or not offer.involves(viewer)]
    if len(others) < 2:
        return
    twin = state.model_copy(update={"offers": state.offers.model_copy(deep=True)})
    if state.board.options.tradepause:  # everyone sees play stop, so only the terms are secret
        for offer in twin.offers.open:
            if offer in unseen:
                offer.terms.note += "?"
                yield Twin(f"offer/{offer.proposer}/{offer.parties[0]}", twin)
                break
        return
    if unseen:
        offer = rng.choice(unseen)
        proposer, party = offer.proposer, offer.parties[0]
        twin.offers.close(offer)
    else:
        proposer, party = rng.sample(others, 2)
        twin.offers.propose(proposer, [party], Terms(give=Goods(), get=Goods(cards=[TradedCard()])))
        twin.last_offered = state.last_offered | {proposer: state.board.round}
    yield Twin(f"offer/{proposer}/{party}", twin)


def _other_cards_on_offer(state: State, viewer: int | None, rng: Random) -> Iterator[Twin[State]]:
    for offer in state.offers.open:
        for traded in offer.terms.give.cards:
            if not traded.card or traded.shown or offer.proposer == viewer:
                continue
            if twin := _with_card_changed(state, offer.proposer, traded.card, rng.choice(DECK)):
                yield Twin(f"traded card/{offer.proposer}", twin)


def _other_cards_given(state: State, mover: int, move: Move | None, rng: Random) -> Iterator[Twin[State]]:
    if isinstance(move, Trade | Accept):
        field, items = ("give", move.give) if isinstance(move, Trade) else ("cards", move.cards)
        for item in items:
            if isinstance(item, CardItem) and item.card and (item.hidden or item.claim or isinstance(move, Accept)):
                other = rng.choice(DECK)
                changed = tuple(item.model_copy(update={"card": other}) if each is item else each for each in items)
                if twin := _with_card_changed(state, mover, item.card, other):
                    yield Twin(f"traded card/{mover}", twin, move.model_copy(update={field: changed}))


def _with_card_changed(state: State, seat: int, card: Card, other: Card) -> State | None:
    """One card of a hand is another, in offers too; None if somebody has been shown it."""
    if state.hands[seat].count(card) != 1:
        return None
    hands = list(state.hands)
    hands[seat] = sorted(other if held == card else held for held in hands[seat])
    twin = state.model_copy(update={"hands": hands, "offers": state.offers.model_copy(deep=True)})
    for offer in twin.offers.open:
        goods = offer.terms.give if offer.proposer == seat else offer.terms.get
        for traded in goods.cards if offer.involves(seat) else ():
            if traded.card == card:
                if traded.shown:
                    return None
                traded.card = other
    return twin
