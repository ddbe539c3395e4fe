from random import Random

import pytest

from gm_bot.api import who
from gm_bot.games.cities import Cities
from gm_bot.games.cities.rules.board import squares_in
from gm_bot.testing import Table
from tests.games.cities.positions import all_on_one_road, linked_through_cy, neighbours, position, setting_up

NAMES = ("ann", "bob", "cy")


def choice(table, name, command):
    [found] = (move for move in table.choices(name) if move.command == command)
    return found


def test_every_square_of_a_roll_can_be_picked_and_the_richer_reading_comes_first():
    moves = position("c2", "a1", phase="pick").choices("ann")
    assert [move.square for move in moves] == ["c2", "b3", "h2", "c7", "h7", "g3", "b8", "g8"]
    assert moves[0].label == "c2: ann +5"


def test_every_site_can_be_built_on_and_shows_its_cost_and_odds():
    table = position("b3", "h8", roads="c3", gold=12)
    singles = {
        f"build {piece} {site}" for piece in ("road", "city") for site in squares_in(table.state.board.sites(piece, 0))
    }
    assert {move.command for move in table.choices("ann")} == {*singles, "done"}
    assert choice(table, "ann", "build city d3").preview == (
        "It costs 10, leaving you 2. The city pays on 9 rolls in 25, averaging 1.08 gold a roll."
    )


def test_any_trade_can_be_composed_from_blanks():
    table = linked_through_cy(gold=5, variant="original")
    [move] = (move for move in table.choices("ann") if move.square == "f1")
    keep, source, fee = move.blanks
    assert (keep.low, keep.high, source.words, fee.low, fee.high) == (-5, 3, ["a3"], 0, 13)
    assert "ann -5, bob -5, cy +13" in table.send("ann", move.pattern.format(-5, "a3", 13).replace(who(2), "cy")).public


def test_a_player_who_is_only_asked_to_answer_can_still_offer_or_finish():
    table = neighbours()
    table.send("bob", "later")
    table.send("ann", "trade bob keep 2")
    assert {"accept 1", "reject 1", "trade ann keep 2", "done"} <= {
        move.command for move in table.choices("bob") + table.anytime("bob")
    }


def test_an_offer_can_be_countered_and_lapses_if_the_counter_is_taken():
    table = neighbours()
    table.send("ann", "trade bob keep 2")
    [counter] = (move for move in table.choices("bob") if move.label == "Counter")
    table.send("bob", counter.command)
    assert "Offer 1 lapses" in table.send("ann", "accept 2").public
    assert table.state.trade_income == [[0, 1], [2, 0]]


def test_after_a_rejection_another_partner_is_suggested_and_then_a_better_offer():
    table = all_on_one_road()
    table.send("ann", "trade bob keep 2")
    assert 'ann, your offer? Try "trade cy keep 2" or "done".' in table.send("bob", "reject").public
    table.send("ann", "trade cy keep 2")
    assert 'ann, your offer? Try "done" or "trade bob keep 1".' in table.send("cy", "reject").public


def test_saving_is_advised_once_a_city_could_not_be_repaid_before_a_rival_wins():
    assert position("b3", "h8", gold=(20, 75)).choices("ann")[0].command == "build road c3 city d3"
    assert position("b3", "h8", gold=(20, 90)).choices("ann")[0].command == "done"


def test_a_move_that_loses_is_named_with_its_result():
    table = position("b3", "h8", gold=(100, 9), mover=1)
    assert choice(table, "bob", "done").preview.endswith(f"That ends the game, won by {who(0)}.")
    assert table.prompt("bob").endswith('Try "done" (that ends the game, won by ann).')
    assert not choice(table, "bob", "build road h7").ends_game


def test_a_move_is_flagged_when_the_next_roll_could_end_the_game():
    assert "may end the game" in choice(position("b3", "h8", gold=(98, 0)), "ann", "done").preview
    assert not choice(position("b3", "h8", gold=(98, 3)), "ann", "done").ends_game
    assert not choice(position("b3", "h8", gold=(60, 0)), "ann", "done").ends_game


def test_only_the_answer_that_decides_the_game_is_flagged():
    table = neighbours(gold=(98, 50))
    table.send("ann", "trade bob keep 2")
    assert choice(table, "bob", "accept 1").preview.endswith(f"That ends the game, won by {who(0)}.")
    assert 'Try "reject 1" or "accept 1" (that ends' in table.prompt("bob")
    table = all_on_one_road(gold=(98, 50, 0))
    table.send("ann", "trade bob keep 2")
    assert not choice(table, "bob", "accept 1").ends_game


@pytest.mark.parametrize("seed", range(8))
def test_a_game_played_by_choices_alone_ends_only_on_a_move_that_says_so(seed):
    table, rng = Table(Cities(), players=2 + seed % 2, seed=seed, rounds=1 + 2 * seed), Random(seed)
    while not table.result:
        name = NAMES[rng.choice(table.prompts()).seat]
        move = rng.choice(table.choices(name))
        table.send(name, move.command)
        assert table.result or "That ends the game" not in move.preview
    assert move.ends_game


@pytest.mark.parametrize("line", ["pick b3", "build a town at b3"])
def test_the_first_city_can_be_asked_for_in_other_words(line):
    table = setting_up("", "", mover=0, dice=(2, 3))
    table.send("ann", line)
    assert table.state.cities == {"b3": 0}
