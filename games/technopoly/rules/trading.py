"""Offers, which are secret, and the trades that they become, which are not."""

from collections.abc import Sequence

from gm_bot.api import Offer, Play, Refusal, listed, who
from gm_bot.games.technopoly.commands.arguments import CardItem, Item, RightsItem, UnitsItem
from gm_bot.games.technopoly.rules import deck, stockpiles
from gm_bot.games.technopoly.rules.cards import Card, explained
from gm_bot.games.technopoly.rules.naming import count_meant, find_batch, find_kind, kinds_meant
from gm_bot.games.technopoly.state import ROBOT, Board, Goods, Kind, State, Terms, TradedCard
from gm_bot.games.technopoly.text.names import amount, plural
from gm_bot.games.technopoly.text.reports import offer_text, trade_text
from gm_bot.games.technopoly.view import seen_by

LONGEST_NOTE = 200
MOST_PAUSES = 5


def propose(
    state: State, seat: int, party: int, give: Sequence[Item], get: Sequence[Item], note: str, play: Play
) -> None:
    board = state.board
    if not may_offer(board, seat):
        raise Refusal(f"You have stopped play with {MOST_PAUSES} offers in this turn. You can offer again in the next.")
    try:
        if party not in board.rivals(seat):
            raise Refusal("You can trade only with a rival who is still playing.")
        if not give and not get:
            raise Refusal("A trade needs something to give or to get.")
        if len(note) > LONGEST_NOTE:
            raise Refusal(f"A note has at most {LONGEST_NOTE} characters.")
        terms = Terms(give=goods_of(board, seat, give, offered=True), get=goods_of(board, party, get), note=note)
        require_deliverable(board, seat, party, terms)
        # The other hand is not looked at until its owner accepts, or offers could be used to probe it.
        deck.require_held(state.hands[seat], cards_in(terms.give))
    except Refusal as cause:
        raise cause if cause.cures else Refusal(cause.cause, cures=["help trade"]) from None
    replaced = state.offers.drop(lambda offer: offer.involves(seat) and offer.involves(party))
    if replaced:
        terms.revision = replaced[0].terms.revision + 1
        play.tell(party, f"The earlier offer between you and {who(seat)} is replaced.")
    offer = state.offers.propose(seat, [party], terms)
    play.reveal(f"trade/{seat}", to=None if board.options.tradepause else party)
    state.last_offered[seat] = board.round
    fruitless = state.fruitless.setdefault(seat, {})
    fruitless[party] = fruitless.get(party, 0) + 1
    if board.options.tradepause:
        board.turn.pauses[seat] = board.turn.pauses.get(seat, 0) + 1
        if not replaced:
            play.announce(f"Play stops while {who(seat)} and {who(party)} talk trade.")
    play.tell(seat, f"{offer_text(board, seen_by(seat, offer), seat)} You can cancel it until it is answered.")


def may_offer(board: Board, seat: int) -> bool:
    """Without a limit, one player could keep play stopped for ever."""
    return board.turn.pauses.get(seat, 0) < MOST_PAUSES


def is_paused(state: State) -> bool:
    return state.board.options.tradepause and any(offer.awaited for offer in state.offers.open)


def require_no_pause(state: State) -> None:
    if is_paused(state):
        raise Refusal("Play has stopped until a trade is settled.")


def accept(state: State, seat: int, proposer: int | None, fills: Sequence[CardItem], play: Play) -> None:
    offer = _offer_to(state, seat, proposer)
    unnamed = [traded for traded in offer.terms.get.cards if traded.card is None]
    hand, nick = state.hands[seat], who(offer.proposer)
    try:
        require_deliverable(state.board, offer.proposer, seat, offer.terms)
        spare, wanted = cards_to_pick(hand, offer.terms.get)
        deck.require_held(spare, [fill.card for fill in fills if fill.card])
    except Refusal as cause:
        raise Refusal(cause.cause, cures=[f"reject {nick}"]) from None
    if len(fills) != wanted:
        raise Refusal(f"That offer leaves you {wanted} of your cards to pick.")
    for traded, fill in zip(unnamed, fills, strict=True):
        traded.card, traded.claim = fill.card, fill.claim
    offer.accept(seat)
    play.reveal(f"accept/{seat}", to=offer.proposer if state.board.hand_off else None)
    if state.board.hand_off:
        for told in (seat, offer.proposer):
            play.tell(told, f"{who(seat)} accepts {nick}'s offer. It goes through once the Machine has been aimed.")


def reject(state: State, seat: int, proposer: int | None, play: Play) -> None:
    offer = _offer_to(state, seat, proposer)
    _abandon(state, offer, play)
    play.tell(seat, f"You turn down {who(offer.proposer)}'s offer.")
    play.tell(offer.proposer, f"{who(seat)} turns down your offer.")


def cancel(state: State, seat: int, party: int | None, play: Play) -> None:
    meant = [offer for offer in made_by(state, seat) if party in (None, offer.parties[0])]
    if not meant:
        raise Refusal("You have no such offer to withdraw.", cures=["offers"])
    if len(meant) > 1:
        raise Refusal("You have several offers open.")
    _abandon(state, meant[0], play)
    play.tell(seat, f"You withdraw your offer to {who(meant[0].parties[0])}.")
    play.tell(meant[0].parties[0], f"{who(seat)} withdraws their offer.")


def made_by(state: State, seat: int) -> list[Offer[Terms]]:
    return [offer for offer in state.offers.open if offer.proposer == seat and offer.awaited]


def lapse(state: State, offer: Offer[Terms], play: Play, reason: str = "") -> None:
    _abandon(state, offer, play)
    for told in (offer.proposer, offer.parties[0]):
        if told in state.board.seats:
            play.tell(told, f"{who(offer.proposer)}'s offer to {who(offer.parties[0])} lapses. {reason}".strip())


def drop_offers_of(state: State, seat: int, play: Play) -> None:
    for offer in [offer for offer in state.offers.open if offer.involves(seat)]:
        lapse(state, offer, play)


def complete_agreed(state: State, play: Play) -> None:
    while offer := next((offer for offer in state.offers.open if not offer.awaited), None):
        try:
            require_deliverable(state.board, offer.proposer, offer.parties[0], offer.terms)
        except Refusal as cause:
            lapse(state, offer, play, cause.cause)
        else:
            _exchange(state, offer, play)


def require_deliverable(board: Board, proposer: int, party: int, terms: Terms) -> None:
    """Check all that is public about a trade."""
    for giver, taker, goods in ((proposer, party, terms.give), (party, proposer, terms.get)):
        for key, count in goods.units.items():
            kind = board.kinds[key]
            if kind.has(Card.FIXED):
                raise Refusal(f"{kind.name} is Fixed, so only its rights can be traded.")
            if not 0 < count <= tradable(board, giver, kind):
                kept = ", as one Robot must stay" if key == ROBOT else ""
                raise Refusal(f"{who(giver)} can part with {amount(tradable(board, giver, kind), kind)} at most{kept}.")
        for key in goods.shared + goods.surrendered:
            kind = board.kinds[key]
            if key == ROBOT:
                raise Refusal("Everyone can always build Robots.")
            if giver not in kind.rights:
                raise Refusal(f"{who(giver)} does not hold the rights to {kind.name}.")
            if taker in kind.rights and key in goods.shared:
                raise Refusal(f"{who(taker)} already holds the rights to {kind.name}.")


def tradable(board: Board, seat: int, kind: Kind) -> int:
    """Giving away the last Robot brings a free airdrop, so two players could make any number."""
    may_go = board.options.lastrobot and board.players[seat].last_robot_traded != board.round
    return board.count(seat, kind) - (kind.id == ROBOT and not may_go)


def cards_in(goods: Goods) -> list[Card]:
    return [traded.card for traded in goods.cards if traded.card]


def cards_to_pick(hand: list[Card], asked: Goods) -> tuple[list[Card], int]:
    """What is left of a hand once the cards asked for by name are out, and how many more are asked for."""
    spare, named = list(hand), cards_in(asked)
    deck.require_held(hand, named)
    for card in named:
        spare.remove(card)
    if len(spare) < len(asked.cards) - len(named):
        raise Refusal("You have too few cards for that offer.")
    return spare, len(asked.cards) - len(named)


def _abandon(state: State, offer: Offer[Terms], play: Play) -> None:
    state.offers.close(offer)
    if state.board.options.tradepause:
        play.announce(f"{who(offer.proposer)} and {who(offer.parties[0])} make no trade.")


def goods_of(board: Board, giver: int, items: Sequence[Item], *, offered: bool = False) -> Goods:
    goods = Goods()
    for item in items:
        if isinstance(item, UnitsItem):
            if " for " in item.units.kind.lower() and not kinds_meant(board, item.units.kind):
                raise Refusal('Put "get", not "for", before what you want in return.')
            count, kind = find_batch(board, item.units)
            if not (count := count_meant(count, item.units.kind, kind)) and tradable(board, giver, kind) > 1:
                raise Refusal(f"How many {plural(kind)}?")
            more = tradable(board, giver, kind) if count == "all" else count or 1
            goods.units[kind.id] = goods.units.get(kind.id, 0) + more
        elif isinstance(item, RightsItem):
            kind = find_kind(board, item.rights)
            if kind.id in goods.shared + goods.surrendered:
                raise Refusal(f"The rights to {kind.name} are listed twice.")
            (goods.surrendered if item.surrender else goods.shared).append(kind.id)
        else:
            goods.cards.append(_traded_card(item, offered))
    return goods


def _traded_card(item: CardItem, offered: bool) -> TradedCard:
    concealed = item.hidden or item.claim is not None
    if offered and item.card is None:
        raise Refusal('Name the card that you give; put "hidden" after it to keep it face down.')
    if concealed and not offered:
        raise Refusal('Only its giver can hide a card: ask for one by name, or for any "card".')
    return TradedCard(card=item.card, shown=item.card is not None and not concealed, claim=item.claim)


def _offer_to(state: State, seat: int, proposer: int | None) -> Offer[Terms]:
    meant = [offer for offer in state.offers.awaiting(seat) if proposer in (None, offer.proposer)]
    if not meant:
        raise Refusal("No such offer awaits your answer.", cures=["offers"])
    if len(meant) > 1:
        raise Refusal("Several offers await you.")
    return meant[0]


def _exchange(state: State, offer: Offer[Terms], play: Play) -> None:
    board, proposer, party = state.board, offer.proposer, offer.parties[0]
    state.offers.close(offer)
    play.reveal(f"offer/{proposer}/{party}")
    play.announce(trade_text(board, seen_by(None, offer)))
    sides = ((proposer, party, offer.terms.give), (party, proposer, offer.terms.get))
    # Everything leaves before anything arrives, so that neither side's goods can pay for themselves.
    for giver, taker, goods in sides:
        state.fruitless.get(giver, {}).pop(taker, None)
        for key, count in goods.units.items():
            stockpiles.remove(board, giver, board.kinds[key], count)
        if not board.count(giver, board.robot):
            board.players[giver].last_robot_traded = board.round
        for key in goods.surrendered:
            board.kinds[key].rights.remove(giver)
        for card in cards_in(goods):
            deck.give_up_card(state, giver, card, play)
    for giver, taker, goods in sides:
        _receive(state, giver, taker, goods, play)
    stockpiles.settle(board, play)


def _receive(state: State, giver: int, taker: int, goods: Goods, play: Play) -> None:
    board = state.board
    for key, count in goods.units.items():
        stockpiles.gain(board, taker, board.kinds[key], count)
    for key in goods.shared + goods.surrendered:
        board.kinds[key].rights = sorted({*board.kinds[key].rights, taker})
    cards = cards_in(goods)
    deck.take_cards(state, taker, cards)
    play.reveal(f"traded card/{giver}", to=taker)
    received = f" You receive {listed(map(explained, cards))}." if cards else ""
    play.tell(taker, f"Your trade with {who(giver)} is done.{received}")
