"""What a player or a spectator sees."""

from gm_bot.games.cities.state import State


class View(State):
    """Nothing in Cities is secret, so a view has the shape of the state and the rules' questions work on both."""

    viewer: int | None


def view_of(state: State, seat: int | None) -> View:
    # Validation copies the lists, but not the models in them, and only open offers change in place.
    offers = state.offers.model_copy(update={"open": [offer.model_copy(deep=True) for offer in state.offers.open]})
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
        offers=offers,
        closed_offers=state.closed_offers,
        used_cities=state.used_cities,
        done_trading=state.done_trading,
        trading_later=state.trading_later,
        is_later=state.is_later,
    )
