"""Cards entering and leaving hands."""

from gm_bot.api import Play, Refusal, listed, who
from gm_bot.games.technopoly.rules.cards import DECK, Card
from gm_bot.games.technopoly.state import State


def draw_cards(state: State, seat: int, wanted: int, play: Play) -> list[Card]:
    """Draw that many, or what there is."""
    drawn: list[Card] = []
    while len(drawn) < wanted and (card := _top_card(state, seat, play)):
        drawn.append(card)
    take_cards(state, seat, drawn)
    play.reveal("pile", to=seat)
    return drawn


def take_cards(state: State, seat: int, cards: list[Card]) -> None:
    state.hands[seat] = sorted([*state.hands[seat], *cards])


def require_held(hand: list[Card], cards: list[Card]) -> None:
    for card in cards:
        if cards.count(card) > hand.count(card):
            missing = f"enough of {card}" if card in hand else card
            raise Refusal(f"You do not hold {missing}: you have {listed(hand) or 'no cards'}.")


def give_up_card(state: State, seat: int, card: Card, play: Play) -> None:
    """Take a card out of a hand, and close every offer in which that player has put up a card.

    Closing only the offers of this very card would tell the other party what a hidden card was.
    """
    state.hands[seat].remove(card)
    for offer in state.offers.open[:]:
        party = offer.parties[0]
        pledged = offer.terms.give.cards if seat == offer.proposer else not offer.awaited and offer.terms.get.cards
        if offer.involves(seat) and pledged:
            state.offers.close(offer)
            for told in (offer.proposer, party):
                play.tell(told, f"{who(offer.proposer)}'s offer to {who(party)} lapses: {who(seat)}'s hand changed.")


def discard(state: State, cards: list[Card]) -> None:
    if not state.board.options.cardless:
        state.discards += cards


def _top_card(state: State, seat: int, play: Play) -> Card | None:
    if state.board.options.cardless:
        return play.dice("draw", seat).choice(DECK)
    if not state.pile:
        state.pile, state.discards = play.dice("shuffle").shuffled(state.discards), []
    return state.pile.pop() if state.pile else None
