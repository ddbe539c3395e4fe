"""Worlds for the search to try moves in, and each seat's chances in them."""

from collections import Counter
from pathlib import Path
from random import Random

from gm_bot.api import Odds
from gm_bot.games.technopoly.players import designing
from gm_bot.games.technopoly.players.forecast import Plan, endings
from gm_bot.games.technopoly.players.values import merits
from gm_bot.games.technopoly.rules import inventing
from gm_bot.games.technopoly.rules.cards import DECK, Card
from gm_bot.games.technopoly.rules.ending import owns_illegal_goods
from gm_bot.games.technopoly.state import FIRST_END_ROLL, Board, State
from gm_bot.games.technopoly.view import View

_LAST_EARLY_ROUND, _LAST_MIDDLE_ROUND = 4, 8
_NEARNESS = {"score": 1, "near the lead": 8, "lead": 1000}  # each is a power of the share of the best forecast
_WHOLE_DECK = Counter(DECK)


def imagine(view: View, rng: Random) -> State:
    """The unseen cards are dealt so as to agree with the offers, and with the responses that were not made."""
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
    played = {card for kind in board.kinds for card in kind.cards}
    unseen = sorted((_WHOLE_DECK - seen).elements(), key=lambda card: rng.random() - (card in played))
    state.discards, unseen = unseen[: view.discard_size], unseen[view.discard_size :]  # cards on types come first
    unseen.sort(key=lambda _card: rng.random())

    def deal() -> Card:
        return unseen.pop() if unseen and not board.options.cardless else rng.choice(DECK)

    for giver, traded in pledges:
        traded.card = traded.card or deal()
        state.hands[giver].append(traded.card)
    harmless = _holding_no_spoiler(board)
    for seat, hand in enumerate(state.hands):
        if seat == view.seat:
            hand += view.hand
        elif seat in harmless:
            mild = [card for card in unseen if not designing.is_spoiler(board, card)]
            for card in mild[: view.hand_sizes[seat] - len(hand)]:
                unseen.remove(card)
                hand.append(card)
        hand += [deal() for _ in range(view.hand_sizes[seat] - len(hand))]
        hand.sort()
    state.pile = [deal() for _ in range(view.pile_size)]
    if view.seat is not None:
        state.fruitless[view.seat] = dict(view.fruitless)
        if view.last_offered is not None:
            state.last_offered[view.seat] = view.last_offered
    return state


def _holding_no_spoiler(board: Board) -> list[int]:
    """Those who have let a promising design through in this turn."""
    designs = [kind for kind in board.kinds if not kind.is_waste][::-1][: board.turn.inventions]
    if board.design and (board.design.awaited or board.design.shielded):
        designs = designs[1:]
    for kind in designs:
        is_unspoilt = not any(designing.is_spoiler(board, card) or card is Card.RESEARCHED for card in kind.cards)
        if is_unspoilt and designing.promising(board, kind.cards):
            return inventing.responders(board, board.mover)
    return []


def features(state: State) -> dict[int, dict[str, float]]:
    """How near each seat's forecast is to the best, over the endings, and the cards that may yet change that."""
    board = state.board
    outlooks = {seat: _outlook(state, seat) for seat in board.seats}
    bests = [max(1, *scores) for scores in zip(*outlooks.values(), strict=True)]
    stage = sum(board.round > last for last in (_LAST_EARLY_ROUND, _LAST_MIDDLE_ROUND, FIRST_END_ROLL - 1))
    when = f"{'capped' if board.options.machinecap else 'race'} {('early', 'middle', 'late', 'last')[stage]}"
    found, chances = {}, [chance for _, chance in endings(board.round)]
    for place, (seat, outlook) in enumerate(outlooks.items()):
        shares = [(p, max(0, score) / best) for p, score, best in zip(chances, outlook, bests, strict=True)]
        found[seat] = {f"{name}/{when}": sum(p * share**n for p, share in shares) for name, n in _NEARNESS.items()}
        if board.options.machinecap:
            found[seat][f"designs/{when}"] = len(designing.promising(board, state.hands[seat]))
            found[seat][f"spoilers/{when}"] = sum(designing.is_spoiler(board, card) for card in state.hands[seat])
        else:
            found[seat][f"first of two/{when}"] = place == 0 and len(outlooks) == 2
    return found


def _outlook(state: State, seat: int) -> list[float]:
    """A design counts unless a rival is about to spoil it. Illegal goods cost half, and all once the game may end."""
    board, design = state.board, state.board.design
    kind = board.kinds[design.kind] if design and seat == board.mover else None
    threats = [card for rival in design.awaited for card in state.hands[rival]] if design else []
    is_safe = not any(designing.is_spoiler(board, card) for card in threats)
    outlook = Plan(board, seat).outlook(merits(kind) if kind and not kind.name and is_safe else None)
    if owns_illegal_goods(board, seat):
        return [score / 2 * (board.round < FIRST_END_ROLL) for score in outlook]
    return outlook


ODDS = Odds(Path(__file__).with_name("odds.json"), features)
