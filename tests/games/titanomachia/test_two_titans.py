import pytest

from tests.games.titanomachia.positions import battle, close_round, new_game, set_stack, titan


@pytest.fixture
def table():
    return battle(titans=2)


def wreck(table, name, number):
    set_stack(table, name, "core", "", number)
    titan(table, name, number).ap = 0


def test_the_second_titan_is_atlas_unless_named_and_the_budget_covers_it():
    table = new_game(titans=2, south="hyperion,rhea")
    placed = [(each.name, each.core) for each in table.state.field.titans]
    assert placed == [("hyperion", "c1"), ("rhea", "h1"), ("rhea", "h10"), ("atlas", "c10")]
    assert table.state.reserves == [11, 11]


def test_an_order_with_no_number_goes_to_the_titan_used_last(table):
    table.send("ann", "move c2; 2 move h2; shield")
    assert [(each.core, each.ap) for each in table.state.field.titans_of(0)] == [("c2", 4), ("h2", 4)]


def test_a_target_helps_only_the_titan_that_laid_it(table):
    table.send("ann", "2 scan b3")
    assert "(Attack 3)" in table.send("ann", "1 fire left b3").public


def test_a_turn_lasts_until_both_are_out_of_ap(table):
    titan(table, "ann", 1).ap = titan(table, "ann", 2).ap = 1
    table.send("ann", "shield")
    refusal = table.refusal("ann", "shield")
    assert "Titan 1 has 0" in refusal
    assert '"2 shield"' in refusal
    assert "bob's turn" in table.send("ann", "2 shield").public


def test_a_titan_may_not_overlap_its_fellow(table):
    assert "overlap" in table.refusal("ann", "2 move e1")


def test_a_wreck_blocks_and_can_be_shot_but_the_game_goes_on(table):
    titan(table, "bob").core = "c2"
    set_stack(table, "bob", "core", "eager(2)")
    table.send("ann", "fire left c2")
    assert (table.result, titan(table, "bob").ap) == (None, 0)
    assert "overlap" in table.refusal("ann", "move c2")
    assert "slug wounded 1/3" in table.send("ann", "fire right d2").public


def test_a_wreck_neither_acts_nor_achieves_nor_regains_ap(table):
    titan(table, "ann").core = "e8"
    wreck(table, "ann", 1)
    assert "Titan 2 moves" in table.send("ann", "move h2").public
    assert "wreck" in table.refusal("ann", "1 scan e5")
    close_round(table)
    assert (table.state.field.achieved[0], titan(table, "ann").ap) == ((), 0)


def test_losing_both_crews_loses_the_game(table):
    wreck(table, "bob", 2)
    titan(table, "bob").core = "c2"
    set_stack(table, "bob", "core", "eager(2)")
    table.send("ann", "fire left c2")
    assert (table.result.ending, table.result.winners) == ("crew", [0])


def test_both_titans_may_achieve_in_one_round(table):
    titan(table, "ann", 1).core, titan(table, "ann", 2).core = "b7", "i7"
    close_round(table)
    assert table.view().scores == [16, 0]


def test_each_titan_is_bought_within_its_own_limit():
    table = new_game(titans=2, custom=True)
    table.send("ann", "build right; 2 use rhea; build core striders mesh steady")
    assert "Titan 2 is 2 over its limit" in table.refusal("ann", "ready")
