"""Tables with a position loaded directly. Some of these positions cannot arise in play."""

from gm_bot.games.cities import Cities
from gm_bot.games.cities.rules.board import squares_in
from gm_bot.testing import Table


def position(*cities, roads="", gold=0, phase="build", mover=0, dice=(2, 3), round=1, **options):
    """Each of `cities` lists one player's: ann's, then bob's and so on. `gold` is one amount for all, or one each."""
    table = Table(Cities(), players=len(cities), **options)
    state = table.state
    state.cities = {city: seat for seat, squares in enumerate(cities) for city in squares.split()}
    state.roads = roads.split()
    state.gold = [gold] * len(cities) if isinstance(gold, int) else list(gold)
    state.phase, state.mover, state.dice, state.round = phase, mover, dice, round
    return table


def setting_up(*cities, mover, dice):
    return position(*cities, phase="place", mover=mover, dice=dice, round=0)


def trading_phase(*cities, roads, **details):
    return position(*cities, roads=roads, phase="trade", mover=len(cities) - 1, **details)


def neighbours(**details):
    return trading_phase("a3", "d2", roads="b2 c2 b3", **details)


def linked_through_cy(**details):
    """ann and bob are linked only through cy's city."""
    return trading_phase("a3", "f1", "c2", roads="a1 b1 c1 e1 a2 e2 c3 d3 e3", **details)


def all_on_one_road(**details):
    """Two cities each for ann, bob and cy, all along one road."""
    return trading_phase("a1 c1", "e1 g1", "i1 i3", roads="a2 b2 c2 d2 e2 f2 g2 h2 i2", **details)


def sites(board, piece, seat):
    return tuple(squares_in(board.sites(piece, seat)))


def awaited(table):
    return [(prompt.seat, prompt.decision) for prompt in table.prompts()]
