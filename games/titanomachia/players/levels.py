"""What the shared search weighs, and how imagined games are played."""

import math
from collections.abc import Iterator
from itertools import takewhile
from random import Random

from gm_bot.api import Prompt, Search, copied, imagined
from gm_bot.games.titanomachia.players.bidding import bid, highest_useful_bid, is_serious, likely_bid
from gm_bot.games.titanomachia.players.planner import Plan, plans
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.board import SEATS, rank_from_home, rival_of
from gm_bot.games.titanomachia.state import Draft, Position, State
from gm_bot.games.titanomachia.view import View

HARD = Search(steps=1700, depth=20, width=8, doubt=0.5)
LEVELS = {"cpu": Search(steps=1, depth=13, width=3)}

_PATIENCE = 20  # with no last round, two Titans can parry for ever, so after this round it only answers orders
_WHIM = 0.4  # a move that is worse by this much is made about a third as often
_OPENING_WHIM = 0.8  # more, since every game opens from the same position
_REPLIES, _REPLY_WHIM = 4, 2.0  # a rival's next turn is any of its best few, since it may know better than we do
_WORST_CANDIDATE = 9.0  # how far its plan may fall short of the best
# Less while the rival is still at home: a search does not see far enough to know that hanging back loses the race.
_WORST_OPENING, _HOME_RANKS = 1.5, 3
_WITH_TWO_TITANS = 2  # the most plans that are weighed, since each takes several times as long to play on
PLANS_RANKED = 32
_MOST_REMEMBERED = 8000

# Playouts meet the same positions again and again, and planning is most of their cost.
# They are kept as plain tuples under a number, which the garbage collector skips: its pauses would slow decisions.
_plans_made: dict[int, tuple[tuple[float, tuple[str, ...]], ...]] = {}


class Imagined(State):
    viewer: int | None
    planned: tuple[str, ...] = ()  # the rest of the mover's turn
    has_replied: bool = False


def imagine(view: View, rng: Random) -> Imagined:
    """A rival who is buying is taken to keep the ready-made set."""
    state = imagined(
        view,
        view.seat,
        rng,
        Imagined,
        viewer=view.seat,
        news=view.my_news,
        planned=(),
        has_replied=False,
        bids={},
        drafts={},
    )
    for seat in SEATS if view.phase == "buying" else ():
        own = view.my_draft if seat == view.seat else None
        state.drafts[seat] = copied(own) if own else drafts.starting_draft(view.options, seat)
    for seat in view.have_bid:
        own_bid = view.my_bid if seat == view.seat else None
        state.bids[seat] = likely_bid(view, seat, rng) if own_bid is None else own_bid
    return state


def candidates(view: View, prompt: Prompt, rng: Random) -> Iterator[str]:
    seat = prompt.seat
    if view.my_draft:
        yield buying_move(view.my_draft, seat)
    elif view.phase == "bidding":
        usual, most = bid(view, seat, rng), highest_useful_bid(view, seat)
        higher = (usual + rng.randint(1, 3), 2 * usual + 4) if is_serious(view) else ()
        yield from (f"bid {min(amount, most)}" for amount in (usual, 0, *higher))
    else:
        ranked = ranked_plans(view, seat, PLANS_RANKED)
        advance = max(rank_from_home(each.seat, each.core) for each in view.field.titans_of(rival_of(seat)))
        margin = _WORST_OPENING if view.round == 1 and advance <= _HOME_RANKS else _WORST_CANDIDATE
        good = [plan for plan in ranked if plan.value >= ranked[0].value - margin]
        yield _chosen(good, view, rng).orders[0]
        # Moves are many, and would crowd out the rest.
        moves = [plan for plan in good if plan.moves_first]
        spare = moves[max(1, HARD.width - len(good) + len(moves)) :]
        others = [plan.orders[0] for plan in good if plan not in spare]
        yield from others[:_WITH_TWO_TITANS] if view.options.titans > 1 else others


def playout_move(state: State, prompt: Prompt, rng: Random) -> str | None:
    """As the normal player would, but keeping to a plan once it is made."""
    assert isinstance(state, Imagined)
    if state.phase == "buying":
        return None
    if state.phase == "bidding":
        return f"bid {(bid if prompt.seat == state.viewer else likely_bid)(state, prompt.seat, rng)}"
    is_stale = state.field.blasts or (state.options.titans > 1 and state.planned == ("done",))
    if is_stale or not (state.actions and state.planned):
        is_unknown = prompt.seat != state.viewer and not state.has_replied
        ranked = ranked_plans(state, prompt.seat, _REPLIES if is_unknown else 1)
        state.planned = _drawn(ranked, _REPLY_WHIM, rng).orders
        state.has_replied |= is_unknown and len(ranked) > 1
    order, state.planned = state.planned[0], state.planned[1:]
    return order


def buying_move(draft: Draft, seat: int) -> str:
    """Keep the draft. One taken over from a person may first need mending."""
    for number, build in enumerate(draft.builds, start=1):
        if drafts.build_fault(build):
            return f"use {number} hyperion"
    return "use crossroads" if drafts.fault(draft, seat) else "ready"


def ranked_plans(position: Position, seat: int, most: int) -> list[Plan]:
    """Those of the first Titan that has something worth doing, best first."""
    field, options = position.field, position.options
    if not options.rounds and position.round > max(_PATIENCE, position.last_order_round):
        return [Plan(0, ("done",))]
    lead = position.reserves[seat] - position.reserves[rival_of(seat)]
    stage = options.refire, options.exposed, position.round == options.rounds, lead > 0, lead < 0
    key = hash((field.key(), seat, most, stage))
    if key not in _plans_made:
        found: list[Plan] = []
        for titan in field.crewed(seat):
            if titan.ap and (not found or found[0].orders == ("done",)):
                found = plans(position, titan, most)
        if len(_plans_made) >= _MOST_REMEMBERED:
            _plans_made.clear()
        _plans_made[key] = tuple([(plan.value, plan.orders) for plan in found])
    return [Plan(*each) for each in _plans_made[key]]


def _chosen(ranked: list[Plan], view: View, rng: Random) -> Plan:
    """The best, but where that begins with a move, any that is nearly as good and beats doing nothing."""
    if not ranked[0].moves_first:
        return ranked[0]
    moves = [plan for plan in takewhile(lambda plan: plan.orders != ("done",), ranked) if plan.moves_first]
    return _drawn(moves, _OPENING_WHIM if view.round == 1 else _WHIM, rng)


def _drawn(ranked: list[Plan], whim: float, rng: Random) -> Plan:
    if len(ranked) == 1:
        return ranked[0]
    return rng.choices(ranked, [math.exp((plan.value - ranked[0].value) / whim) for plan in ranked])[0]
