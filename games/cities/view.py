"""What a player or a spectator sees."""

from gm_bot.api import Offers
from gm_bot.games.cities.state import Deal, State


class View(State):
    """Nothing in Cities is secret, so a view has the shape of the state and the rules' questions work on both."""

    viewer: int | None


def view_of(state: State, seat: int | None) -> View:
    return View(
        viewer=seat,
        last_round=state.last_round,
        offer_limit=state.offer_limit,
        fees=state.fees,
        may_withdraw=state.may_withdraw,
        gold=state.gold,
        trade_income=state.trade_income,
        resigned=state.resigned,
        roads=state.roads,
        cities=state.cities,
        round=state.round,
        phase=state.phase,
        mover=state.mover,
        dice=state.dice,
        activated=state.activated,
        incomes=state.incomes,
        result=state.result,
        offers=_copy_of_offers(state),
        rejections=state.rejections,
        closed_offers=state.closed_offers,
        used_cities=state.used_cities,
        done_trading=state.done_trading,
        trading_later=state.trading_later,
        is_later=state.is_later,
    )


def state_of(view: View) -> State:
    fields = {name: getattr(view, name) for name in State.model_fields}
    return State.model_validate(fields | {"offers": _copy_of_offers(view)})


def _copy_of_offers(state: State) -> Offers[Deal]:
    """Validation copies a state's lists, but not the models in them, and only open offers change in place."""
    return state.offers.model_copy(update={"open": [offer.model_copy(deep=True) for offer in state.offers.open]})
