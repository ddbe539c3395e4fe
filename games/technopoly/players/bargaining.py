"""Judging and making offers.

What it would get is valued at the least that it can be worth, and what it would give at the most. No series of
trades can then go round in a circle at its expense. Notes, claims and hidden cards count for nothing.
"""

from collections import Counter
from math import inf
from random import Random

from gm_bot.api import who
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.players import values
from gm_bot.games.technopoly.rules import trading, upkeep
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.state import FIRST_END_ROLL, ROBOT, Board, Goods, Kind
from gm_bot.games.technopoly.view import SeenOffer, View

_MARGIN = 1.1
_ROUNDS_BETWEEN_OFFERS = 5
_FIRST_ROUND_TO_OFFER = 6
_CHANCE_OF_OFFERING = 0.4


def answer(view: View, seat: int, offer: SeenOffer) -> str:
    nick, wanted = who(offer.proposer), offer.terms.get
    spare = sorted(view.hand, key=lambda card: _card_price(view.board, seat, card))
    named = trading.cards_in(wanted)
    try:
        trading.require_deliverable(view.board, offer.proposer, seat, offer.terms)
        for card in named:
            spare.remove(card)
    except (BareRefusal, ValueError):
        return f"reject {nick}"
    picked = spare[: len(wanted.cards) - len(named)]
    paid, received = wanted, offer.terms.give
    if seat != view.board.mover:  # in its own turn it would be swapping ready units for ones that cannot act
        paid, received = _net(paid, received), _net(received, paid)
    price = _price(view.board, seat, offer.proposer, paid, named + picked)
    worth = _worth(view.board, seat, received)
    pays = worth > price * _MARGIN or (worth == 0 and wanted == Goods())
    if len(named + picked) < len(wanted.cards) or not pays:
        return f"reject {nick}"
    return f"accept {nick}" + (f" with {', '.join(map(typed, picked))}" if picked else "")


def proposal(view: View, seat: int, rng: Random) -> str | None:
    """Now and then, offer Robots for a share in a rival's richer Fuel."""
    board = view.board
    recent = view.last_offered is not None and board.round - view.last_offered < _ROUNDS_BETWEEN_OFFERS
    if recent or view.offers or board.round < _FIRST_ROUND_TO_OFFER or rng.random() > _CHANCE_OF_OFFERING:
        return None
    best = max(board.finished, key=lambda kind: values.output(board, kind) if kind.rights else 0)
    robots = board.count(seat, board.robot) // 5
    if not robots or not _rights_worth(board, seat, best) > robots * values.robot_floor(board, seat):
        return None
    return f"trade {who(best.rights[0])} give {robots} robots get share {write_kind(best)}"


def _net(goods: Goods, in_return: Goods) -> Goods:
    """Units of one type that go both ways cancel out."""
    return goods.model_copy(update={"units": dict(Counter(goods.units) - Counter(in_return.units))})


def _worth(board: Board, seat: int, goods: Goods) -> float:
    units = sum(_unit_worth(board, seat, board.kinds[key]) * count for key, count in goods.units.items())
    rights = [_rights_worth(board, seat, board.kinds[key]) for key in goods.shared + goods.surrendered]
    # It would mine only the best of several Fuels, but any one of them can do harm.
    return units + (-inf if -inf in rights else max(rights, default=0))


def _unit_worth(board: Board, seat: int, kind: Kind) -> float:
    if kind.id == ROBOT:
        return 1 if board.options.counters and board.round < FIRST_END_ROLL else values.robot_floor(board, seat)
    if values.is_dangerous(kind) or upkeep.needs_feeding(kind):  # a herd would eat its Fuel
        return -inf
    if points(kind) < 0:
        return -1
    return 1 if values.scores_reliably(kind) and not kind.has(Card.EVAPORATING) else 0


def _rights_worth(board: Board, seat: int, kind: Kind) -> float:
    """Any Robot can invent a plain Fuel, so rights are worth only what they yield beyond that."""
    if kind.has(Card.UNSTOPPABLE) or kind.has(Card.MYSTERIOUS):
        return -inf
    if board.options.counters or kind.has(Card.LIMITED):
        return 0
    gain = values.output(board, kind) - max(1, values.best_output(board, seat))
    return max(0, gain) * board.count(seat, board.robot) * values.robot_floor(board, seat) / 2


def _price(board: Board, seat: int, rival: int, goods: Goods, cards: list[Card]) -> float:
    units = sum(_unit_price(board, board.kinds[key]) * count for key, count in goods.units.items())
    rights = sum(_rights_price(board, rival, board.kinds[key]) for key in goods.shared + goods.surrendered)
    needed = any(values.output(board, board.kinds[key]) for key in goods.surrendered)
    return inf if needed else units + rights + sum(_card_price(board, seat, card) for card in cards)


def _unit_price(board: Board, kind: Kind) -> float:
    if kind.is_machine:
        return values.robot_ceiling(board)
    if kind.has(Card.SELF_REPLICATING):
        return float((3 if kind.has(Card.PLENTIFUL) else 2) ** (values.doublings_left(board) + 2))
    return 0 if points(kind) < 0 or kind.has(Card.ILLEGAL) else 1


def _rights_price(board: Board, rival: int, kind: Kind) -> float:
    """What the rival stands to gain, and at least the Robot's turn that inventing took."""
    rich = kind.is_machine or kind.has(Card.PLENTIFUL) or kind.has(Card.SELF_REPLICATING)
    return values.robot_ceiling(board) * (board.count(rival, board.robot) if rich else 0.1)


def _card_price(board: Board, seat: int, card: Card) -> float:
    """A card that decides who gets a rich Fuel is worth a good part of a game's output."""
    decisive = card in values.HELPFUL or card in values.SPOILERS or card is Card.RESEARCHED
    return values.robot_ceiling(board) * (board.count(seat, board.robot) / 4 if decisive else 0.1)
