"""What one seat, or a spectator, may know."""

from pydantic import BaseModel

from gm_bot.api import Offer, Prompt
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.ending import is_barred, score
from gm_bot.games.technopoly.state import Board, Goods, State, Terms, TradedCard


class SeenOffer(BaseModel):
    proposer: int
    party: int
    terms: Terms
    agreed: bool  # accepted, and waiting only for an Unpredictable Machine to be aimed

    @property
    def key(self) -> str:
        return offer_key(self.proposer, self.terms)


def offer_key(proposer: int, terms: Terms) -> str:
    return f"{proposer}/{terms.revision}"


class View(BaseModel):
    seat: int | None
    board: Board
    scores: list[int]
    outlaws: list[int]
    """The seats that cannot win while they own Illegal goods."""
    hand_sizes: list[int]
    pile_size: int
    discard_size: int
    hand: list[Card]
    offers: list[SeenOffer]
    last_offered: int | None
    """The round of this seat's latest offer."""
    fruitless: dict[int, int]
    """By rival, this seat's offers since the two last traded."""

    def offer_asked(self, prompt: Prompt) -> SeenOffer:
        return next(offer for offer in self.offers if offer.key == prompt.key)


def view_of(state: State, seat: int | None) -> View:
    board = state.board
    return View(
        seat=seat,
        board=board.clone(),
        scores=[score(board, other) for other in range(len(board.players))],
        outlaws=[other for other in board.seats if is_barred(board, other)],
        hand_sizes=[len(hand) for hand in state.hands],
        pile_size=len(state.pile),
        discard_size=len(state.discards),
        hand=[] if seat is None else state.hands[seat],
        offers=[] if seat is None else [seen_by(seat, offer) for offer in state.offers.open if offer.involves(seat)],
        last_offered=None if seat is None else state.last_offered.get(seat),
        fruitless={} if seat is None else state.fruitless.get(seat, {}),
    )


def seen_by(seat: int | None, offer: Offer[Terms]) -> SeenOffer:
    terms, party = offer.terms, offer.parties[0]
    seen = Terms(
        give=_seen_goods(terms.give, own=seat == offer.proposer),
        get=_seen_goods(terms.get, own=seat == party),
        note=terms.note,
        revision=terms.revision,
    )
    return SeenOffer(proposer=offer.proposer, party=party, terms=seen, agreed=not offer.awaited)


def _seen_goods(goods: Goods, own: bool) -> Goods:
    cards = [
        TradedCard(card=traded.card if own or traded.shown else None, shown=traded.shown, claim=traded.claim)
        for traded in goods.cards
    ]
    return Goods(units=goods.units, shared=goods.shared, surrendered=goods.surrendered, cards=cards)
