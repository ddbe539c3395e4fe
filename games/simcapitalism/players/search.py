"""What the shared search needs to be the hard player: the bids to weigh, and worlds guessed from the public record."""

from random import Random

from gm_bot.api import Move, Prompt, Search, copied
from gm_bot.games.simcapitalism.commands import Buy, bid_command
from gm_bot.games.simcapitalism.players.guesses import Rival
from gm_bot.games.simcapitalism.players.levels import HARD
from gm_bot.games.simcapitalism.players.mixing import Mix
from gm_bot.games.simcapitalism.state import MINIMUM_RISE, NO_ORDERS, Corporation, State
from gm_bot.games.simcapitalism.view import View

# Two moves, a bid and a purchase, close the round: imagined rivals have given their orders already.
SEARCH = Search(steps=120, depth=2, width=3, doubt=1.5)
_STEADY = 0.4  # the `Rival.steadiness` above which a habit is plain
_NEW = Corporation()
_BUY_ALL = Buy(count="max")


def candidates(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """Several draws from the mix only where a rival's habit is plain: to pick against a mere guess would spoil it."""
    if view.phase == "target" or view.mine.orders.bid_given or not view.affordable():
        return [HARD(view, prompt, rng)]
    mix = Mix(view, HARD.skill, rng)
    has_habit = any(Rival(view, seat).steadiness() > _STEADY for seat in view.rivals())
    return [bid_command(mix.bid(rng)) for _ in range(SEARCH.width if has_habit else 1)]


def playout_move(state: State, prompt: Prompt, rng: Random) -> Move | None:
    return _BUY_ALL if state.corporations[prompt.seat].orders.bid_given else None


def imagine(view: View, rng: Random) -> State:
    rise = MINIMUM_RISE * (view.round - 1)
    return State(
        rounds=view.rounds,
        opening_minimums={contract: minimum - rise for contract, minimum in view.minimums.items()},
        corporations=[_corporation(view, seat, rng) for seat in range(len(view.holdings))],
        rebid=view.rebid,
        taxes_are_public=view.taxes_are_public,
        losses=view.losses,
        round=view.round,
        phase=view.phase,
        offer=view.offer,
        history=view.history,
    )


def _corporation(view: View, seat: int, rng: Random) -> Corporation:
    shown, mine = view.holdings[seat], view.books
    firm = copied(_NEW)
    firm.factories, firm.contracts = shown.factories, dict(shown.contracts)
    if shown.resigned:
        firm.resigned_in = 1 + sum(record.prestige[seat] is not None for record in view.history)
    if mine and mine.seat == seat:
        firm.cash, firm.orders, firm.last_bid = mine.cash, mine.orders, mine.last_bid
        firm.income, firm.taxes_borne, firm.production = mine.income, mine.taxes_borne, mine.production
        firm.targets, firm.must_target = _targets(view, seat, mine.taxing), view.phase == "target" and mine.awaited
        return firm
    rival = Rival(view, seat)
    firm.cash = rival.cash(rng.random()) if shown.final_cash is None else shown.final_cash
    firm.targets = _targets(view, seat, shown.taxing)
    if shown.resigned:
        return firm
    if view.phase == "target" and shown.contracts["government"]:
        firm.must_target, firm.targets = True, [rng.choice([other for other in view.playing() if other != seat])]
    elif view.phase == "bid" and mine and mine.awaited:
        orders = NO_ORDERS.with_bid(rival.usual_bid(firm.cash, rng))
        firm.orders = orders.with_purchase(orders.most_factories(firm.cash))
    return firm


def _targets(view: View, seat: int, victims: list[int]) -> list[int]:
    """A single name would take every tax, so where it bears only one, the other name was of a player who resigned."""
    if len(victims) == 1 < view.holdings[seat].contracts["government"]:
        return [*victims, next(other for other, firm in enumerate(view.holdings) if firm.resigned)]
    return list(victims)
