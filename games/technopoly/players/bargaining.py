"""Judging and making offers.

Units that it would get are valued at the least that they can be worth, and those that it would give at the most. No
series of trades can then go round in a circle at its expense. Notes, claims and hidden cards count for nothing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, floor, inf

from gm_bot.api import Refusal, who
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.players import designing
from gm_bot.games.technopoly.players.advice import Advice
from gm_bot.games.technopoly.players.forecast import Plan, turns_left
from gm_bot.games.technopoly.players.values import merits
from gm_bot.games.technopoly.rules import trading
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.state import FIRST_END_ROLL, ROBOT, Board, Goods, Kind
from gm_bot.games.technopoly.view import SeenOffer, View

_PARTNERS_GAIN = 0.7  # how much of a partner's gain counts as a loss, where others play too
_MARGIN = 1.05
_MOST_FRUITLESS_OFFERS = 2  # to one rival, who is then left alone until they make a trade themselves
_LEAST_GAIN = 0.05  # of its forecast, to be worth an offer
_MOST_RIGHTS_IN_AN_OFFER = 4


def answer(view: View, seat: int, offer: SeenOffer) -> Advice:
    board, rival, refusal = view.board, offer.proposer, f"reject {who(offer.proposer)}"
    paid, received = offer.terms.get, offer.terms.give
    try:
        trading.require_deliverable(board, rival, seat, offer.terms)
        spare, wanted = trading.cards_to_pick(view.hand, paid)
    except Refusal:
        return refusal, "That trade cannot be made as things stand."
    picked = sorted(spare, key=lambda card: _card_price(board, seat, card))[:wanted]
    acceptance = f"accept {who(rival)}" + (f" with {', '.join(map(typed, picked))}" if picked else "")
    is_gift = paid == Goods()
    cards = sum(_card_price(board, seat, card) for card in trading.cards_in(paid) + picked)
    if seat != board.mover:  # in its own turn it would be swapping ready units for ones that cannot act
        paid, received = _net(paid, received), _net(received, paid)
    worth, price = _worth(board, seat, rival, received), _price(board, seat, rival, paid) + cards
    if worth < 0:
        return refusal, "Some of what you would get could do you harm."
    if is_gift:
        return acceptance, "It costs you nothing."
    if worth > price * _MARGIN:
        return acceptance, f"It should leave you better off, even counting what {who(rival)} gains."
    if ROBOT in received.units and board.round >= FIRST_END_ROLL:
        return refusal, "Robots score nothing, and this round may be the last."
    return refusal, f"What you would surely get is not worth what you would give and {who(rival)} would gain."


def proposals(view: View, seat: int) -> Iterator[Advice]:
    """At most one offer a round, to share the rights that each side lacks, with Fuel to even it out."""
    board = view.board
    is_zero_sum = len(board.seats) == 2
    if board.turn.working or view.offers or view.last_offered == board.round or is_zero_sum:
        return
    rivals = [rival for rival in board.rivals(seat) if view.fruitless.get(rival, 0) < _MOST_FRUITLESS_OFFERS]
    deals = [deal for rival in rivals if (deal := _deal(board, seat, rival, view.fruitless.get(rival, 0)))]
    for _, command in sorted(deals, reverse=True) if trading.may_offer(board, seat) else ():
        yield command, "Shared rights should let you both make more, and so gain on the other players."


def _deal(board: Board, seat: int, rival: int, refusals: int) -> tuple[float, str] | None:
    """What the two would gain in all, and the offer. It is more generous after a refusal."""
    wanted, offered = _useful_rights(board, seat, rival), _useful_rights(board, rival, seat)
    if not wanted and not offered:
        return None
    mine, theirs, weight = _gain(board, seat, wanted), _gain(board, rival, offered), 1 + _PARTNERS_GAIN
    # The payments between which both would accept. Below 0 it is the rival who pays.
    least = _rights_price(board, seat, wanted) * _MARGIN - theirs
    most = mine - _rights_price(board, rival, offered) * _MARGIN
    low = floor(least / weight / (1 if least > 0 else _MARGIN)) + 1
    high = ceil(most / weight / (_MARGIN if most > 0 else 1)) - 1
    payment = round(low + (high - low) * (1 + refusals) / 4)
    payer = seat if payment > 0 else rival
    coins = [kind for kind in board.owned(payer) if kind.id != ROBOT and not kind.cards]
    coin = max(coins, key=lambda kind: board.count(payer, kind), default=None)
    count = min(abs(payment), board.count(payer, coin), LARGEST_NUMBER) if coin else 0
    sides = {
        giver: [f"share {write_kind(kind)}" for kind in kinds] for giver, kinds in ((seat, offered), (rival, wanted))
    }
    sides[payer] += [f"{count} {write_kind(coin)}"] if coin and count else []
    is_fair = sides[seat] and sides[rival] and low <= (count if payer == seat else -count) <= high
    if not is_fair or mine + theirs < _LEAST_GAIN * Plan(board, seat).forecast():
        return None
    return mine + theirs, f"trade {who(rival)} give {', '.join(sides[seat])} get {', '.join(sides[rival])}"


def _useful_rights(board: Board, seat: int, holder: int) -> list[Kind]:
    """Those of the holder's rights that the seat would use, among the newest."""
    lacking = [kind for kind in board.rights_of(holder) if seat not in kind.rights and not _is_poisoned(kind)]
    burnt = {slot.fuel for kind in board.kinds if seat in kind.rights or holder in kind.rights for slot in kind.slots}
    useful = [
        kind
        for kind in lacking
        if merits(kind).is_buildable or designing.promising(board, kind.cards) or kind.id in burnt
    ]
    useful = useful[-_MOST_RIGHTS_IN_AN_OFFER:]
    with_all = _gain(board, seat, useful)
    for kind in useful[:]:
        if _gain(board, seat, [other for other in useful if other is not kind]) >= with_all:
            useful.remove(kind)
    return useful


def _is_poisoned(kind: Kind) -> bool:
    return kind.has(Card.UNSTOPPABLE) or kind.has(Card.MYSTERIOUS)


def _gain(board: Board, seat: int, kinds: Sequence[Kind]) -> float:
    if not (new := [kind for kind in kinds if seat not in kind.rights]):
        return 0
    return max(0, Plan(board, seat, board.rights_of(seat) + new).forecast() - Plan(board, seat).forecast())


def _net(goods: Goods, in_return: Goods) -> Goods:
    """Units of one type that go both ways cancel out."""
    return goods.model_copy(update={"units": dict(Counter(goods.units) - Counter(in_return.units))})


def _rights_in(board: Board, goods: Goods) -> list[Kind]:
    return [board.kinds[key] for key in goods.shared + goods.surrendered]


def _rivalry(board: Board) -> float:
    """What a partner's gain of one point counts as a loss. A unit that changes hands counts on both sides."""
    return 1 if len(board.seats) == 2 else _PARTNERS_GAIN


def _worth(board: Board, seat: int, giver: int, goods: Goods) -> float:
    units = sum(_unit_worth(board, seat, giver, board.kinds[key]) * count for key, count in goods.units.items())
    rights = _rights_in(board, goods)
    return -inf if any(map(_is_poisoned, rights)) else units * (1 + _rivalry(board)) + _gain(board, seat, rights)


def _unit_worth(board: Board, seat: int, giver: int, kind: Kind) -> float:
    if kind.id == ROBOT:
        # A Robot may yet double, and then mines. One that has worked for its giver costs them a round less.
        if board.options.machinecap or board.round >= FIRST_END_ROLL:
            return 0
        next_turn = board.round + (min(seat, giver) <= board.mover)
        return 1 if board.options.counters else float(2 ** (FIRST_END_ROLL - next_turn))
    if (its := merits(kind)).is_dangerous or its.upkeep:  # a herd would eat its Fuel
        return -inf
    may_be_lost = kind.has(Card.EVAPORATING) or (its.is_machine and board.options.machinecap)
    return min(its.points, its.keeps and not may_be_lost)


def _robot_ceiling(board: Board) -> float:
    """The most that a Robot or a Machine should earn anyone, with a rich Fuel and a long game."""
    rounds = max(0, FIRST_END_ROLL - board.round)
    return float(4 * (1 + rounds if board.options.machinecap else 2**rounds))


def _price(board: Board, seat: int, rival: int, goods: Goods) -> float:
    plan = Plan(board, seat)
    if any(board.kinds[key] in plan.fuels + plan.machines for key in goods.surrendered):
        return inf
    units = sum(_unit_price(board, seat, rival, board.kinds[key]) * count for key, count in goods.units.items())
    return units * (1 + _rivalry(board)) + _rights_price(board, rival, _rights_in(board, goods))


def _unit_price(board: Board, seat: int, rival: int, kind: Kind) -> float:
    its, machines = merits(kind), [*board.rights_of(rival), *board.owned(rival)]
    unlocks = rival not in kind.rights and any(slot.fuel == kind.id for each in machines for slot in each.slots)
    if kind.has(Card.SELF_REPLICATING):
        return max(_robot_ceiling(board), float((1 + its.batch) ** (turns_left(board, seat) + 2)))
    if its.is_machine or unlocks:
        return _robot_ceiling(board)
    return 0 if its.points < 0 or kind.has(Card.ILLEGAL) else 1


def _rights_price(board: Board, rival: int, kinds: Sequence[Kind]) -> float:
    """What the rival stands to gain. A Machine counts with its Fuels, or each could be had for nothing."""
    fuels = [board.kinds[slot.fuel] for kind in kinds for slot in kind.slots if slot.fuel is not None]
    usable = list({kind.id: kind for kind in [*kinds, *fuels]}.values())
    return _rivalry(board) * _gain(board, rival, usable) + len(kinds)


def _card_price(board: Board, seat: int, card: Card) -> float:
    """A card that could make or spoil a good design is worth a good part of a game's output."""
    makes = designing.promising(board, [card]) or card in (Card.RESEARCHED, Card.RAPID_FIRE)
    is_decisive = makes or designing.is_spoiler(board, card) or not merits(Kind(id=-1, cards=[card])).output
    return _robot_ceiling(board) * (board.count(seat, board.robot) / 2 if is_decisive else 0.2)
