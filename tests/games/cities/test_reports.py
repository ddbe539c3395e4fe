import re
from random import Random

import pytest

from gm_bot.games.cities import Cities
from gm_bot.testing import Table
from tests.games.cities.positions import all_on_one_road, linked_through_cy, position


def test_the_board_fits_28_columns_and_reads_without_colour():
    lines = linked_through_cy().ask(None, "board")
    assert len(lines) == 12 and max(map(len, lines)) <= 28
    assert lines[-1] == "Cities: 1 ann, 2 bob, 3 cy"
    assert lines[:4] == [
        "a b c d e f g h i j | # road",
        "# # # . # 2 . . . . | 1",
        "# . 3 . # . . . . . | 2",
        "1 . # # # . . . . . | 3",
    ]


def test_status_gives_the_round_and_everyones_holdings():
    assert position("b3 d3", "h8", gold=(4, 9)).ask(None, "status") == [
        "Round 1 of at most 50. The goal is 100 gold. ann (1): 4 gold, cities on b3 d3. bob (2): 9 gold, a city on h8."
    ]


def test_bare_build_lists_your_sites_at_any_time():
    [line] = position("h8", "a1", roads="b1").ask("bob", "build")
    assert "A road (3) changes your average gold a roll on c1 (+0.04), a2 b2 (-0.08)." in line
    assert "A city (10) can go on c1 (pays on 6 rolls in 25, averaging 0.72 gold a roll)." in line


def test_bare_trade_lists_open_offers_and_pairs_with_their_intermediaries():
    table = linked_through_cy()
    table.send("bob", "trade cy keep 2")
    offers, pairs = table.ask("ann", "trade")
    assert offers == "Offer 1, f1 with c2: bob +2, cy +1. It awaits cy."
    assert "your a3 with bob's f1 via cy; your a3 with cy's c2. You have 8 offers left." in pairs


def test_cities_with_the_same_choices_are_listed_together():
    assert "your a1/c1 with bob's e1/g1; your a1/c1 with cy's i1/i3." in all_on_one_road().ask("ann", "trade")[0]


def test_roll_does_nothing():
    table = position("b3", "a1", phase="pick")
    assert table.ask("ann", "roll") == ["I roll the dice for everyone."]
    assert "Waiting for ann to pick." in table.ask("bob", "roll")[0]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_whole_game_can_be_played_by_copying_commands_from_the_prompts(players):
    table, rng = Table(Cities(), players=players, seed=players, rounds=15), Random(players)
    while not table.result:
        name = ("ann", "bob", "cy", "dee", "eve", "fay")[table.prompts()[0].seat]
        commands = [text for text in re.findall(r'"(.+?)"', table.prompt(name)) if text != "build"]
        table.send(name, rng.choice(commands))
        Cities().check(table.state)
    assert len(table.state.cities) > players


def test_a_player_with_no_partner_is_shown_how_to_get_one():
    assert "roads from both sides" in position("c3", "f3").ask("ann", "trade")[0]
    table = position("c3", "f3", roads="e3", gold=3)
    assert '"build road d3" (3 gold) would link you to bob.' in table.ask("ann", "trade")[0]
    assert table.prompt("ann").endswith('"build road d3" (3 gold; lets you trade with bob).')
    table.state.round = 50
    assert "trade" not in table.prompt("ann")


def test_the_suggested_road_leaves_the_suggested_city_site_free():
    table = position("g7", "a1", roads="g6", gold=3)
    assert "A city on g5 would take 10" in table.prompt("ann")
    assert table.choices("ann")[-1].command == "build road g5"


def test_a_build_that_names_no_piece_is_asked_for_one():
    assert '"build road c3" or "build city c3"' in position("b3", "h8", gold=3).refusal("ann", "build c3")


def test_a_bare_pick_is_asked_for_a_square():
    assert 'is missing from "pick ' in position("b3", "a1", phase="pick").refusal("ann", "pick")


def test_a_player_with_no_room_for_a_city_is_told_to_save():
    assert 'save toward 100. Try "done"' in position("a1", "d1 b3", gold=3).prompt("ann")


def test_answering_the_wrong_offer_points_to_the_right_one():
    table = linked_through_cy()
    table.send("ann", "trade cy keep 2")
    assert 'You can send "accept 1".' in table.refusal("cy", "accept 7")


def test_everything_is_public():
    table = position("b3", "g7", roads="c3", gold=(4, 9))
    assert table.view().model_dump(exclude={"viewer"}) == table.state.model_dump()
