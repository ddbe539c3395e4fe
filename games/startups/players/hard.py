"""What the shared search needs of Startups: the moves worth weighing, and quick playouts to judge them by."""

from random import Random
from typing import Any

from gm_bot.api import Prompt, Search
from gm_bot.games.startups.commands.deals import proposal
from gm_bot.games.startups.players import bargaining, cpu
from gm_bot.games.startups.players.evaluation import log_odds
from gm_bot.games.startups.players.playout import Playout
from gm_bot.games.startups.rules.board import HIRE_COSTS, STARTUPS
from gm_bot.games.startups.state import Position, State
from gm_bot.games.startups.view import View

SEARCH = Search(steps=100, depth=1, width=5, doubt=1.0)
_PLAYOUTS = 12  # for each step of the search
_MOST_OFFERS = 2
_AS_GOOD_AS_WON = 4  # log odds
_OUT_OF_THE_QUESTION = -1.2  # a gain in log odds that no error of the formula explains


class ImaginedState(State):
    """The dice to come are all that Startups hides."""

    dice_seed: int


def imagine(view: View, rng: Random) -> State:
    fields: dict[str, Any] = {
        name: list(value) if isinstance(value, list) else value for name, value in view if name != "seat"
    }
    fields["requests"] = view.requests.model_copy(update={"open": list(view.requests.open)})
    return ImaginedState.model_construct(**fields, dice_seed=rng.getrandbits(64))


def evaluate(state: State, seat: int) -> float:
    """The seat's share of some playouts. An open request is first answered as the normal player would."""
    rng = Random(state.dice_seed if isinstance(state, ImaginedState) else 0)
    answering = Random(rng.random())
    if (deal := state.deal) and bargaining.is_acceptable(state, deal, state.awaited, answering):
        state = state.after_deal(deal)
    opening = Playout(state)
    return sum(opening.copy().winner(seat, rng) == seat for _ in range(_PLAYOUTS)) / _PLAYOUTS


def candidates(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """The normal player's move, and others only where much is at stake."""
    seat, usual = prompt.seat, cpu.choose(view, prompt, rng)
    odds = log_odds(view)[seat]
    if odds > _AS_GOOD_AS_WON and not view.request:
        return [usual]
    if deal := view.deal:
        is_absurd = log_odds(view.after_deal(deal))[seat] - odds < _OUT_OF_THE_QUESTION
        return [usual, "reject"] if is_absurd else [usual, "accept", "reject"]
    if view.phase == "buy":
        is_safe = view.cash[seat] - STARTUPS[view.squares[seat]].price >= max(view.fees_payable(seat))
        return [usual] if is_safe and usual == "buy" else [usual, "buy", "pass"]
    if view.phase == "done":
        return [usual, *_other_hires(view, seat)]
    buyouts = [f"buyout {STARTUPS[square].key}" for square in view.buyout_targets(seat)]
    others = [*buyouts, *_tempting_offers(view, seat, rng)]
    # A request costs nothing if it is refused, so it is not weighed against rolling alone.
    return [usual, "roll", *others] if others else [usual]


def _other_hires(position: Position, seat: int) -> list[str]:
    """None while no rival has a field, since cash can then be spent freely."""
    if not any(position.whole_fields(rival) for rival in position.seats if rival != seat):
        return []
    field, most = min(position.affordable_hires(seat).items(), key=lambda hires: HIRE_COSTS[hires[0]])
    return ["done", f"hire {field} {most}", f"hire {field} {(most + 1) // 2}"]


def _tempting_offers(position: Position, seat: int, rng: Random) -> list[str]:
    """For each exchange, the hardest terms that a normal player would take."""
    offers = []
    for exchange in bargaining.openings(position, seat):
        tempting = [
            terms
            for terms in bargaining.weighed(position, [exchange], seat, rng)
            if terms.their_gain > bargaining.margin(position, terms.deal, exchange.seller)
            and terms.own_gain > _OUT_OF_THE_QUESTION
        ]
        offers += sorted(tempting, key=lambda terms: -terms.own_gain)[:1]
    return [proposal(terms.deal, seat) for terms in sorted(offers, key=lambda terms: -terms.own_gain)[:_MOST_OFFERS]]
