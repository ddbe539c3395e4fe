"""What must be true between any two steps."""

from collections import Counter

from gm_bot.games.technopoly.rules.cards import COSTS, DECK, Card
from gm_bot.games.technopoly.rules.inventing import inventions_left
from gm_bot.games.technopoly.rules.stockpiles import cap_on
from gm_bot.games.technopoly.rules.trading import cards_in
from gm_bot.games.technopoly.state import ROBOT, Board, State

LAST_POSSIBLE_ROUND = 30
_WHOLE_DECK = Counter(DECK)


def check(state: State) -> None:
    board = state.board
    assert 1 <= board.round <= LAST_POSSIBLE_ROUND
    assert board.ending or (board.mover in board.seats and len(board.seats) > 1)
    assert inventions_left(board) >= 0
    assert not (board.design and board.hand_off)
    assert not board.turn.noisy or board.turn.subjects
    _check_kinds(board)
    _check_stacks(board)
    _check_cards(state)
    pairs = [frozenset((offer.proposer, *offer.parties)) for offer in state.offers.open]
    assert len(set(pairs)) == len(pairs), "two offers stand between one pair"
    assert all(len(pair) == 2 and pair <= set(board.seats) for pair in pairs)


def _check_kinds(board: Board) -> None:
    names = [kind.name.casefold() for kind in board.finished]
    assert len(set(names)) == len(names), "two types have one name"
    assert len(board.kinds) - len(names) <= (1 if board.design else 0), "a finished type has no name"
    assert board.robot.rights == board.seats and not board.robot.cards
    for place, kind in enumerate(board.kinds):
        traits = [card for card in kind.cards if card not in COSTS]
        assert kind.id == place and len(set(traits)) == len(traits)
        assert all(board.players[seat].playing for seat in kind.rights)
        assert not (kind.is_waste and kind.rights), "nobody may mine Waste"
        assert all(slot.fuel != kind.id for slot in kind.slots), "a type fuels itself"


def _check_stacks(board: Board) -> None:
    totals: Counter[int] = Counter()
    for player in board.players:
        assert (ROBOT in player.stacks) == player.playing
        for key, stack in player.stacks.items():
            kind = board.kinds[key]
            assert stack.count > 0 and kind.name and not stack.damaged
            assert all(
                0 <= part <= stack.count for part in (stack.ready, stack.ran, stack.breed, stack.watched, stack.fed)
            )
            assert sum(stack.second_shots.values()) <= stack.count - stack.ready
            assert stack.count == 1 or not kind.has(Card.UNIQUE) or kind.has(Card.INVULNERABLE)
            assert stack.count <= (cap_on(board, kind) or stack.count) or kind.has(Card.INVULNERABLE)
            totals[key] += stack.count
    if board.options.counters:
        # Airdrops may take Robots over the cap.
        assert all(total <= board.options.counters for key, total in totals.items() if key != ROBOT)


def _check_cards(state: State) -> None:
    for offer in state.offers.open:
        assert Counter(cards_in(offer.terms.give)) <= Counter(state.hands[offer.proposer]), "an offered card has gone"
        assert offer.awaited or Counter(cards_in(offer.terms.get)) <= Counter(state.hands[offer.parties[0]])
    if state.board.options.cardless:
        assert not state.pile and not state.discards
        return
    held = [card for hand in state.hands for card in hand]
    spent = state.board.design.spent if state.board.design else []
    assert Counter([*state.pile, *state.discards, *held, *spent]) == _WHOLE_DECK, "a card was lost or duplicated"
