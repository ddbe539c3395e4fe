"""Judging and making offers.

Units that it would get are valued at the least that they can be worth, and those that it would give at the most. No
series of trades can then go round in a circle at its expense. Notes, claims and hidden cards count for nothing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from gm_bot.api import Refusal, who
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.players import designing, values
from gm_bot.games.technopoly.players.forecast import Plan, forecast, turns_left
from gm_bot.games.technopoly.rules import trading, upkeep
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.state import FIRST_END_ROLL, ROBOT, Board, Goods, Kind
from gm_bot.games.technopoly.view import SeenOffer, View

_MARGIN = 1.1
_CHANCE_OF_OFFERING = 0.7
_MOST_FRUITLESS_OFFERS = 2  # to one rival, who is then left alone until they make a trade themselves
_LEAST_GAIN = 0.05  # of its forecast, to be worth an offer
_MOST_RIGHTS_IN_AN_OFFER = 4
_LEADERS_GAIN, _TRAILERS_GAIN = 0.6, 0.4  # how much of a partner's gain counts as a loss, where others play too


def answer(view: View, seat: int, offer: SeenOffer) -> str:
    board, nick, wanted = view.board, who(offer.proposer), offer.terms.get
    if not (acceptance := accepting(view, seat, offer)):
        return f"reject {nick}"
    command, cards = acceptance
    paid, received = wanted, offer.terms.give
    if seat != board.mover:  # in its own turn it would be swapping ready units for ones that cannot act
        paid, received = net(paid, received), net(received, paid)
    price = _price(board, seat, offer.proposer, paid, cards)
    worth = _worth(board, seat, received)
    return command if worth > price * _MARGIN or (worth == 0 and wanted == Goods()) else f"reject {nick}"


def accepting(view: View, seat: int, offer: SeenOffer) -> tuple[str, list[Card]] | None:
    """The command that accepts with its cheapest cards, and all the cards that would go."""
    try:
        trading.require_deliverable(view.board, offer.proposer, seat, offer.terms)
        spare, wanted = trading.cards_to_pick(view.hand, offer.terms.get)
    except Refusal:
        return None
    picked = sorted(spare, key=lambda card: _card_price(view.board, seat, card))[:wanted] if wanted else []
    command = f"accept {who(offer.proposer)}" + (f" with {', '.join(map(typed, picked))}" if picked else "")
    return command, trading.cards_in(offer.terms.get) + picked


def proposals(view: View, seat: int, rng: Random) -> Iterator[str]:
    """At most one offer a round, to share the rights that each side lacks, with Fuel to even it out."""
    board = view.board
    rivals = [rival for rival in board.rivals(seat) if view.fruitless.get(rival, 0) < _MOST_FRUITLESS_OFFERS]
    is_zero_sum = len(board.seats) == 2
    if view.offers or view.last_offered == board.round or is_zero_sum or not trading.may_offer(board, seat):
        return
    if any(kind.cards for kind in board.kinds) and rng.random() < _CHANCE_OF_OFFERING:
        for rival in rng.sample(rivals, min(len(rivals), 3)):
            yield from _deal(board, seat, rival, generosity=rng.uniform(0.2, 0.4) + 0.3 * view.fruitless.get(rival, 0))


def _deal(board: Board, seat: int, rival: int, generosity: float) -> Iterator[str]:
    """`generosity` is the rival's share of what there is to bargain over."""
    wanted, offered = _useful_rights(board, seat, rival), _useful_rights(board, rival, seat)
    if not wanted and not offered:
        return
    mine, theirs = _gain(board, seat, wanted), _gain(board, rival, offered)
    least = _rights_price(board, rival, seat, wanted) * _MARGIN - theirs
    most = mine / _MARGIN - _rights_price(board, seat, rival, offered)
    if most - least < _LEAST_GAIN * forecast(board, seat):
        return
    sides = {
        giver: [f"share {write_kind(kind)}" for kind in kinds] for giver, kinds in ((seat, offered), (rival, wanted))
    }
    payment = round(least + generosity * (most - least))
    payer = seat if payment > 0 else rival
    coin = max(filter(_is_currency, board.owned(payer)), key=lambda kind: board.count(payer, kind), default=None)
    count = min(abs(payment), board.count(payer, coin), LARGEST_NUMBER) if coin else 0
    if coin and count:
        sides[payer].append(f"{count} {write_kind(coin)}")
    if sides[seat] and sides[rival] and least < (count if payer == seat else -count) < most:
        yield f"trade {who(rival)} give {', '.join(sides[seat])} get {', '.join(sides[rival])}"


def _useful_rights(board: Board, seat: int, holder: int) -> list[Kind]:
    """Those of the holder's rights that the seat would use, among the newest."""
    lacking = [kind for kind in board.rights_of(holder) if seat not in kind.rights and not _is_poisoned(kind)]
    burnt = {slot.fuel for kind in board.kinds if seat in kind.rights or holder in kind.rights for slot in kind.slots}
    useful = [kind for kind in lacking if kind.cards or kind.id in burnt][-_MOST_RIGHTS_IN_AN_OFFER:]
    if not useful:
        return []
    rights = board.rights_of(seat)
    with_all = forecast(board, seat, rights + useful)
    for kind in useful[:]:
        if forecast(board, seat, rights + [other for other in useful if other is not kind]) >= with_all:
            useful.remove(kind)
    return useful


def _is_currency(kind: Kind) -> bool:
    return kind.id != ROBOT and not kind.cards


def _is_poisoned(kind: Kind) -> bool:
    return kind.has(Card.UNSTOPPABLE) or kind.has(Card.MYSTERIOUS)


def _gain(board: Board, seat: int, kinds: Sequence[Kind]) -> float:
    new = [kind for kind in kinds if seat not in kind.rights]
    return max(0, forecast(board, seat, board.rights_of(seat) + new) - forecast(board, seat)) if new else 0


def net(goods: Goods, in_return: Goods) -> Goods:
    """Units of one type that go both ways cancel out."""
    return goods.model_copy(update={"units": dict(Counter(goods.units) - Counter(in_return.units))})


def _rights_in(board: Board, goods: Goods) -> list[Kind]:
    return [board.kinds[key] for key in goods.shared + goods.surrendered]


def _worth(board: Board, seat: int, goods: Goods) -> float:
    units = sum(_unit_worth(board, seat, board.kinds[key]) * count for key, count in goods.units.items())
    rights = _rights_in(board, goods)
    return -inf if any(map(_is_poisoned, rights)) else units + _gain(board, seat, rights)


def _unit_worth(board: Board, seat: int, kind: Kind) -> float:
    if kind.id == ROBOT:
        return _robot_floor(board, seat)
    if values.is_dangerous(kind) or upkeep.needs_feeding(kind):  # a herd would eat its Fuel
        return -inf
    if points(kind) < 0:
        return -1
    may_be_lost = kind.has(Card.EVAPORATING) or (kind.is_machine and board.options.machinecap)
    return 1 if values.scores_reliably(kind) and not may_be_lost else 0


def _robot_floor(board: Board, seat: int) -> float:
    """The least that a Robot gained now should earn: it may yet double, and then mines in the last round."""
    next_turn = board.round + (seat <= board.mover)
    if board.options.machinecap:
        return 0
    if next_turn <= FIRST_END_ROLL:
        return 1 if board.options.counters else float(2 ** (FIRST_END_ROLL - next_turn))
    return 1 if next_turn == board.round else 0  # there may be no next round


def _robot_ceiling(board: Board) -> float:
    """The most that a Robot or a Machine should earn anyone, with a rich Fuel and a long game."""
    rounds = max(0, FIRST_END_ROLL - board.round)
    return float(4 * (1 + rounds if board.options.machinecap else 2**rounds))


def _price(board: Board, seat: int, rival: int, goods: Goods, cards: list[Card]) -> float:
    plan = Plan(board, board.rights_of(seat))
    if any(board.kinds[key] in plan.fuels + plan.machines for key in goods.surrendered):
        return inf
    units = sum(_unit_price(board, seat, board.kinds[key]) * count for key, count in goods.units.items())
    rights = _rights_price(board, seat, rival, _rights_in(board, goods))
    return units + rights + sum(_card_price(board, seat, card) for card in cards)


def _unit_price(board: Board, seat: int, kind: Kind) -> float:
    if kind.is_machine:
        return _robot_ceiling(board)
    if kind.has(Card.SELF_REPLICATING):
        return float((1 + values.batch(kind)) ** (turns_left(board, seat) + 2))
    return 0 if points(kind) < 0 or kind.has(Card.ILLEGAL) else 1


def _rights_price(board: Board, seat: int, rival: int, kinds: Sequence[Kind]) -> float:
    """A part of what the rival stands to gain. A Fuel may be wanted for a cost, so it counts with their Machines."""
    if not kinds:
        return 0
    # Otherwise a Machine and then its Fuel could each be had for nothing.
    fuels = [board.kinds[slot.fuel] for kind in kinds for slot in kind.slots if slot.fuel is not None]
    gain = _gain(board, rival, list({kind.id: kind for kind in [*kinds, *fuels]}.values()))
    if len(board.seats) == 2:
        return gain + len(kinds)
    would_lead = forecast(board, rival) + gain > forecast(board, seat)
    return gain * (_LEADERS_GAIN if would_lead else _TRAILERS_GAIN) + len(kinds)


def _card_price(board: Board, seat: int, card: Card) -> float:
    """A card that could make a good design is worth a good part of a game's output."""
    is_decisive = designing.promising(board, [card]) or card in (Card.RESEARCHED, Card.FLAWED, Card.ILLEGAL)
    return _robot_ceiling(board) * (board.count(seat, board.robot) / 4 if is_decisive else 0.1)
