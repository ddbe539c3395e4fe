"""The hard player's share of the engine's search: which moves to weigh, and how imagined games are played."""

from random import Random

from gm_bot.api import Prompt, Search
from gm_bot.games.titanomachia.players import cpu
from gm_bot.games.titanomachia.players.bidding import bid, bids_seen, highest_useful_bid
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.rules.drafts import starting_draft
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.view import View, view_of

SEARCH = Search(steps=300, depth=16, width=8, doubt=0.5)
_WORST_CANDIDATE = 9.0  # how far its plan may fall short of the best
_REPEATS_A_BID = 0.4
_MOST_REMEMBERED = 4000

# Playouts meet the same positions again and again, and planning is nearly all of their cost.
_plans_made: dict[object, tuple[str, ...]] = {}


class Imagined(State):
    viewer: int | None
    planned: tuple[str, ...] = ()  # the rest of the mover's turn


def imagine(view: View, rng: Random) -> Imagined:
    """A rival who is buying is taken to keep the ready-made set."""
    public = {name: getattr(view, name) for name in State.model_fields.keys() & View.model_fields.keys()}
    state = Imagined.model_validate(public | {"field": view.field.copied(), "viewer": view.seat, "news": view.my_news})
    if view.phase == "buying":
        for seat in SEATS:
            own = view.my_draft if seat == view.seat else None
            state.drafts[seat] = own.model_copy(deep=True) if own else starting_draft(view.options, seat)
    for seat in view.have_bid:
        own_bid = view.my_bid if seat == view.seat else None
        state.bids[seat] = _likely_bid(view, seat, rng) if own_bid is None else own_bid
    return state


def candidates(view: View, prompt: Prompt, rng: Random) -> list[str]:
    if view.phase == "buying":
        return [cpu.choose(view, prompt, rng)]
    if view.phase == "bidding":
        usual, most = bid(view, prompt.seat, rng, cpu.NORMAL), highest_useful_bid(view, prompt.seat)
        return [f"bid {min(amount, most)}" for amount in (usual, 0, usual + rng.randint(1, 3), 2 * usual + 4)]
    ranked = cpu.plans(view, prompt.seat)
    good = [plan for plan in ranked if plan.value >= ranked[0].value - _WORST_CANDIDATE]
    moves = [plan for plan in good if plan.moves_first]
    spare = moves[max(1, SEARCH.width - len(good) + len(moves)) :]  # moves are many, and would crowd out the rest
    return [plan.orders[0] for plan in (cpu.chosen_plan(good, view, rng), *good) if plan not in spare]


def playout_move(state: State, prompt: Prompt, rng: Random) -> str | None:
    """As the normal player would, but keeping to a plan once it is made."""
    assert isinstance(state, Imagined)
    if state.phase == "buying":
        return None
    if state.phase == "bidding":
        view = view_of(state, prompt.seat)
        is_own = prompt.seat == state.viewer
        return f"bid {bid(view, prompt.seat, rng, cpu.NORMAL) if is_own else _likely_bid(view, prompt.seat, rng)}"
    if not (state.actions and state.planned) or state.field.blasts or state.options.titans > 1:
        state.planned = _plan(state, prompt.seat)
    order, state.planned = state.planned[0], state.planned[1:]
    return order


def _likely_bid(view: View, seat: int, rng: Random) -> int:
    seen = bids_seen(view, seat)
    if seen and rng.random() < _REPEATS_A_BID:
        return min(rng.choice(seen), view.reserves[seat])
    return bid(view, seat, rng, cpu.NORMAL)


def _plan(state: State, seat: int) -> tuple[str, ...]:
    lead = state.reserves[seat] - state.reserves[rival_of(seat)]
    position = (state.field.model_dump_json(), state.options, seat, state.round, lead > 0, lead < 0)
    if (orders := _plans_made.get(position)) is None:
        if len(_plans_made) >= _MOST_REMEMBERED:
            _plans_made.clear()
        orders = _plans_made[position] = cpu.plans(view_of(state, seat), seat)[0].orders
    return orders
