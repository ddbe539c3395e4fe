"""What must hold after every step."""

from gm_bot.games.cities.rules import decisions
from gm_bot.games.cities.rules.board import GRID
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.rules.routes import Route, offers_left, unused_routes
from gm_bot.games.cities.state import State


def check(state: State) -> None:
    _check_board(state)
    _check_trading(state)
    assert min(state.gold) >= 0, "a player is in debt"
    assert 0 <= state.round <= (state.last_round or state.round), "the round is out of range"
    assert (state.phase == "over") == (state.result is not None), "a result goes with the end of the game"
    if state.phase != "over":
        assert (state.phase == "place") == (state.round == 0), "first cities belong to set-up"
        assert state.round or not state.incomes, "set-up pays nothing"
        awaited = {prompt.seat for prompt in decisions.waiting(state)}
        assert awaited and awaited <= set(state.playing), "the game must wait for somebody who is playing"


def _check_board(state: State) -> None:
    pieces = [*state.roads, *state.cities]
    assert len(set(pieces)) == len(pieces) and all(square in GRID for square in pieces), "a piece lacks its own square"
    assert not any(map(state.board.cities_touching, state.cities)), "two cities touch"
    owners = set(state.cities.values())
    assert owners <= set(state.playing), "a city has outlived its owner"
    assert not state.round or owners == set(state.playing), "a player has no city"


def _check_trading(state: State) -> None:
    if state.phase != "trade":
        leftovers = state.offers.open or state.closed_offers or state.used_cities or state.done_trading
        assert not (leftovers or state.trading_later or state.is_later), "trading has outlasted its phase"
        return
    assert len(set(state.used_cities)) == len(state.used_cities), "a city has traded twice"
    assert all((offers_left(state, seat) or 0) >= 0 for seat in state.playing), "a player has made too many offers"
    pairs = {(offer.proposer, offer.terms.partner) for offer in state.offers.open}
    assert len(pairs) == len(state.offers.open), "a player has two offers open to one partner"
    for offer in state.offers.open:
        deal = offer.terms
        assert offer.awaited, "an agreed offer was not paid"
        assert deal.shares.keys() == {offer.proposer, *offer.parties}, "the shares are not the parties'"
        assert sum(deal.shares.values()) == TRADE_GOLD, "the shares do not add up"
        assert state.fees == "any" or min(deal.shares.values()) >= 0, "a fee exceeds what the trade makes"
        assert all(state.gold[seat] + share >= 0 for seat, share in deal.shares.items()), "a fee cannot be paid"
        route = Route(*deal.cities, deal.partner, deal.via)
        assert route in unused_routes(state, offer.proposer), "an open offer has no route"
