"""What the shared search needs for the hard player: worlds to try moves in, the moves, and a verdict."""

from collections import Counter
from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.technopoly.players import bargaining, cpu, designing
from gm_bot.games.technopoly.players.forecast import forecast
from gm_bot.games.technopoly.rules import decisions, inventing, trading
from gm_bot.games.technopoly.rules.cards import DECK, Card, typed
from gm_bot.games.technopoly.rules.ending import owns_illegal_goods
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.state import FIRST_END_ROLL, State
from gm_bot.games.technopoly.view import View

_SHARPNESS = 4  # a forecast twice as high is 16 times as likely to win
_LAST_ROUND_TO_DRAW = 8


def imagine(view: View, rng: Random) -> State:
    board = view.board.clone()
    state = State(board=board, hands=[[] for _ in board.players])
    seen = Counter([*view.hand, *(board.design.spent if board.design else ())])
    for offer in view.offers:
        state.offers.propose(offer.proposer, [offer.party], offer.terms.model_copy(deep=True))
        if offer.agreed:
            state.offers.open[-1].accept(offer.party)
    pledges = [
        (giver, traded)
        for offer in state.offers.open
        for giver, goods in ((offer.proposer, offer.terms.give), (offer.parties[0], offer.terms.get))
        if giver != view.seat and (giver == offer.proposer or not offer.awaited)
        for traded in goods.cards
    ]
    seen.update(traded.card for _, traded in pledges if traded.card)
    unseen = list((Counter(DECK) - seen).elements())
    rng.shuffle(unseen)
    played = {card for kind in board.kinds for card in kind.cards}
    unseen.sort(key=lambda card: card not in played)  # so that those are among the discards
    state.discards, unseen = unseen[: view.discard_size], unseen[view.discard_size :]
    rng.shuffle(unseen)

    def deal() -> Card:
        return unseen.pop() if unseen and not board.options.cardless else rng.choice(DECK)

    for giver, traded in pledges:
        traded.card = traded.card or deal()
        state.hands[giver].append(traded.card)
    for seat, hand in enumerate(state.hands):
        hand += view.hand if seat == view.seat else [deal() for _ in range(view.hand_sizes[seat] - len(hand))]
        hand.sort()
    state.pile = [deal() for _ in range(view.pile_size)]
    if view.seat is not None:
        state.fruitless[view.seat] = dict(view.fruitless)
        if view.last_offered is not None:
            state.last_offered[view.seat] = view.last_offered
    return state


def candidates(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """The normal player's choice, with others only where its rules of thumb are roughest."""
    board, seat = view.board, prompt.seat
    preferred = cpu.preferences(view, prompt, rng)
    first = next(preferred)
    if prompt.decision == decisions.RESPOND:
        return [first, *preferred]
    if prompt.decision == decisions.ANSWER:
        offer = view.offer_asked(prompt)
        acceptance = bargaining.accepting(view, seat, offer)
        is_for_rights = offer.terms.get.shared and not offer.terms.get.units and not trading.cards_in(offer.terms.get)
        return [first, f"reject {who(offer.proposer)}"] if acceptance and is_for_rights else [first]
    if prompt.decision == decisions.ADD and board.design:
        kind = board.kinds[board.design.kind]
        return [first, *designing.improvements(view, seat, kind)] if kind.cards else [first]
    if prompt.decision != decisions.TURN or board.turn.working or first.startswith("trade"):
        return [first]
    if first == "draw" or first.startswith("invent "):
        return [first, next(preferred)]
    if board.round in (FIRST_END_ROLL - 1, FIRST_END_ROLL) and board.ready_robots > 1 and not board.turn.forced:
        cards = designing.promising(board, view.hand) if inventing.inventions_left(board) > 1 else []
        return [first, *(f"invent {typed(card)}" for card in cards)]
    is_capped = not most_made(board, board.robot) and board.round < FIRST_END_ROLL
    return [first, "draw"] if is_capped and board.round <= _LAST_ROUND_TO_DRAW and len(view.hand) < 3 else [first]


def evaluate(state: State, seat: int) -> float:
    board = state.board
    strengths = {}
    for each in board.seats:
        cards = len(designing.promising(board, state.hands[each])) if board.options.autominers else 0
        opposing = sum(len(state.hands[rival]) for rival in inventing.responders(board, each))
        expected = forecast(board, each) + (cards * designing.machine_card_worth(board, each, opposing) if cards else 0)
        strengths[each] = max(1, expected / (2 if owns_illegal_goods(board, each) else 1))
    best = max(strengths.values())
    shares = {each: (strength / best) ** _SHARPNESS for each, strength in strengths.items()}
    return shares.get(seat, 0) / sum(shares.values())
