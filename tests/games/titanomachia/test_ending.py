import pytest

from tests.games.titanomachia.positions import battle, close_round, new_game, open_round, pile, set_stack


def test_an_objective_is_achieved_by_a_core_on_it_when_the_round_closes():
    table = battle(ann="e7")
    table.send("ann", "move e8")
    assert table.view().scores == [0, 0]
    assert "ann achieves e8 for 8 points" in close_round(table).public
    assert (table.view().scores, table.state.field.objectives_of(0), table.result) == ([8, 0], ["b7", "i7"], None)


@pytest.mark.parametrize("core", ["d8", "f3"])
def test_neither_a_side_stack_nor_the_enemys_objective_achieves(core):
    table = battle(ann=core)
    close_round(table)
    assert table.state.field.achieved == [(), ()]


def test_when_both_have_achieved_the_higher_score_wins():
    table = battle(ann="e8", bob="f3")
    set_stack(table, "bob", "left", "optics")
    set_stack(table, "ann", "left", "lance optics")
    table.send("ann", "done")
    assert "Stopping now loses the game 14 to 15" in table.prompt("bob")
    assert "Game over: both have achieved an objective. ann wins. Score: ann 15, bob 14." in close_round(table).public
    assert (table.result.winners, table.result.scores) == ([0], [15, 14])


def test_the_two_objectives_may_be_achieved_in_different_rounds_and_reserve_breaks_a_tie():
    table = battle(ann="e8", bob="f4")
    close_round(table)
    open_round(table)
    table.send("ann", "done")
    table.send("bob", "move f3")
    assert "bob wins on Reserve (ann 9, bob 13)" in close_round(table).public


def test_losing_the_last_objective_ends_the_game_only_when_the_round_closes():
    table = battle()
    table.state.field.objectives = {"e8": pile("obj3")[0], "f3": pile("obj1")[0]}
    table.send("ann", "fire left f3")
    assert table.result is None
    assert "bob has no objective left" in close_round(table).public
    assert (table.result.ending, table.result.scores) == ("no objectives left", [0, 0])


def test_the_eighth_round_is_the_last_and_a_level_game_is_drawn():
    table = new_game()
    while not table.result:
        table.timeout(["ann", "bob"][table.prompts()[0].seat])
    assert (table.state.round, table.result.ending, table.result.winners) == (8, "last round", [0, 1])


def test_losing_the_crew_loses_at_once_whatever_the_score():
    table = battle(bob="d4")
    table.state.field.achieved[1] = ("f3", "b4")
    set_stack(table, "bob", "core", "eager(2)")
    set_stack(table, "ann", "right", "")
    assert "Game over: bob has no Crew. ann wins." in table.send("ann", "fire left d4").public
    assert table.result.scores[0] < table.result.scores[1]


def test_losing_both_crews_to_one_order_is_a_draw():
    table = battle(south="atlas", bob="e2")
    set_stack(table, "ann", "core", "eager(2)")
    set_stack(table, "bob", "core", "eager(2)")
    table.send("ann", "scan e1 e2; fire left e2 e1")
    assert (table.result.ending, table.result.winners) == ("crew", [0, 1])


@pytest.mark.parametrize("custom", [False, True])
def test_resigning_gives_the_rival_the_game(custom):
    table = new_game(custom=custom)
    assert "Game over. bob wins." in table.resign("ann").public
    assert (table.result.winners, table.result.scores) == ([1], [None, 0])
