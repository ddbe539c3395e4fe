"""The web page."""

import pytest

from gm_bot.api import Shape, marker, who
from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.games.simcapitalism.drawing.scales import linear, logarithmic
from tests.games.simcapitalism.positions import close_phase, give, table_of, target_phase

ANN, BOB, CY = map(who, range(3))


def drawn(table, name=None):
    return {panel.title: panel for panel in SimCapitalism().draw(table.view(name))}


def faces(panel):
    return [(card.title, card.subtitle, *card.tags) for card in panel.cards]


def words(shapes):
    return [word for each in shapes for word in (words(each.children) if isinstance(each, Shape) else [each])]


def test_the_offer_shows_each_types_count_and_minimum():
    offer = drawn(table_of(3, {"science": 2}))["On offer in round 1"]
    art, science, _government = (words([tile]) for tile in offer.shapes)
    assert art == ["none", "Art", "min 10 · 5 prestige"]
    assert science == ["\N{MULTIPLICATION SIGN}2", "Science", "min 7 · 2 prestige"]


def test_a_seats_own_page_begins_with_its_cash_and_orders():
    table = table_of()
    give(table, "ann", cash=33)
    table.send("ann", "bid art 12")
    own = next(iter(drawn(table, "ann").values()))
    assert own.rows == [["33", "21", "12 on art", "not yet"]]
    assert own.title not in drawn(table)


def test_a_seats_own_page_shows_whom_it_taxes():
    table = target_phase(ann=1, bob=1)
    assert drawn(table, "ann")["Yours"].rows == [["20", "not yet aimed"]]
    table.send("ann", "tax cy")
    assert drawn(table, "ann")["Yours"].rows == [["20", CY]]
    close_phase(table)
    assert drawn(table, "ann")["Yours"].caption.endswith(f"You tax {CY}.")


def test_tapping_a_tile_offers_the_bid_on_it():
    table = table_of()
    tiles = [tile.attributes["data-square"] for tile in drawn(table, "ann")["On offer in round 1"].shapes]
    bids = {choice.square: choice.command for choice in table.choices("ann")}
    assert [bids[tile] for tile in tiles] == ["bid art 10", "bid science 7", "bid government 5"]


def test_holdings_put_the_leader_first_and_give_exact_cash_only_at_the_end():
    table = table_of(rounds=1)
    give(table, "bob", cash=33, factories=2, art=1)
    assert faces(drawn(table)["Holdings"]) == [
        (BOB, "10 prestige · 20+ cash · 2 factories", "1 art", "most factories +5"),
        (ANN, "-2 prestige · 20+ cash · 1 factory", "fewest factories -2"),
    ]
    close_phase(table)
    assert faces(drawn(table)["Final standings"]) == [
        (BOB, "12 prestige · 33 cash · 2 factories", "1 art", "most factories +5", "most cash +2"),
        (ANN, "-3 prestige · 20 cash · 1 factory", "fewest factories -2", "least cash -1"),
    ]


def test_the_charts_follow_each_player_until_they_resign_and_end_with_the_cash_bonuses():
    table = table_of(3, rounds=2)
    table.send("ann", "buy 2")
    close_phase(table)
    table.resign("cy")
    give(table, "bob", cash=99)
    close_phase(table)
    panels = drawn(table)
    assert panels["Prestige by round"].description.endswith(f"{ANN} 3, 5, 5, 4; {BOB} 3, -2, -2, 0; {CY} 3, -2.")
    assert panels["Factories by round"].description.endswith(f"{ANN} 1, 3, 3; {BOB} 1, 1, 1; {CY} 1, 1.")
    assert f"Resigned: {CY}." in panels["Final standings"].caption


def test_a_forfeit_is_named_in_place_of_the_bonuses():
    table = table_of()
    table.resign("bob")
    assert drawn(table)["Final standings"].caption == f"{ANN} wins by forfeit. Resigned: {BOB}."


@pytest.mark.parametrize(
    ("scale", "values", "ticks"),
    [
        (linear, [3], [0, 1, 2, 3, 4]),
        (linear, [-3, 17], [-5, 0, 5, 10, 15, 20]),
        (logarithmic, [1, 20], [1, 2, 5, 10, 20]),
        (logarithmic, [1, 373], [1, 3, 10, 30, 100, 300, 1000]),
    ],
)
def test_a_scale_takes_in_every_value_with_round_numbers(scale, values, ticks):
    assert list(scale(values).ticks) == ticks


def test_six_level_players_each_have_their_own_marker_in_its_own_place():
    shapes = drawn(table_of(6))["Prestige by round"].shapes
    tokens = [each.attributes for each in shapes if "token" in each.attributes["class"]]
    assert [token["d"] for token in tokens] == [marker(0, 0, 1, seat).attributes["d"] for seat in range(6)]
    assert len({token["transform"] for token in tokens}) == 6


@pytest.mark.parametrize("line", ["bid art 12", "buy 2", "bid art 10; buy 1", "done", "target bob"])
def test_an_order_changes_no_byte_of_the_spectators_view(line):
    table = target_phase(ann=1, bob=1) if line.startswith("target") else table_of()
    before = table.view().model_dump_json()
    assert not table.send("ann", line).public
    assert table.view().model_dump_json() == before
