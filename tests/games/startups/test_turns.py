import pytest

from gm_bot.api import Refusal
from gm_bot.games.startups import Startups
from tests.games.startups.positions import ANN, BOB, awaited, give, new_table, roll


def test_two_to_four_players_sit_in_a_random_order():
    assert (Startups.min_players, Startups.max_players, Startups.random_seating) == (2, 4, True)


def test_everyone_begins_on_invest_ni_with_no_lap_money():
    table = new_table(4)
    assert (table.state.squares, table.state.cash) == ([0] * 4, [150_000] * 4)
    assert table.opening.public.endswith('ann (round 1/25, £150,000): your roll. Try "roll".')


def test_spectators_see_all_that_players_see():
    table = new_table()
    roll(table, "ann", 1, 2)
    assert table.view().model_dump(exclude={"seat"}) == table.state.model_dump()


def test_the_dice_are_two_with_six_sides():
    rolls = []
    for seed in range(60):
        table = new_table(seed=seed)
        table.send("ann", "roll")
        rolls.append(table.state.last_roll)
    assert {first for first, _ in rolls} == {second for _, second in rolls} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(("start", "dice", "end"), [(11, (1, 2), 2), (7, (2, 3), 0), (6, (6, 6), 6)])
def test_passing_or_stopping_on_invest_ni_pays_once(start, dice, end):
    table = new_table()
    table.state.squares[ANN] = start
    assert "gets £20,000 for a lap" in roll(table, "ann", *dice).public
    assert (table.state.squares[ANN], table.state.cash[ANN]) == (end, 170_000)


def test_leaving_invest_ni_pays_nothing_and_runway_does_nothing():
    table = new_table()
    table.state.squares[ANN] = 7
    roll(table, "ann", 2, 3)
    roll(table, "bob", 2, 4)
    roll(table, "ann", 2, 4)
    assert (table.state.squares, table.state.cash) == ([6, 6], [170_000, 150_000])


def test_a_roll_of_twelve_resolves_the_same_square_afresh():
    table = new_table()
    give(table, BOB, deloitte=0)
    table.state.squares[ANN] = 3
    roll(table, "ann", 6, 6)
    assert table.state.cash == [168_600, 151_400]


def test_a_third_double_is_taxed_and_is_the_last_roll():
    table = new_table()
    for square, cash in [(6, 150_000), (0, 170_000), (6, 169_000)]:
        said = roll(table, "ann", 3, 3)
        assert (table.state.squares[ANN], table.state.cash[ANN]) == (square, cash)
    assert "pays £1,000 tax for a third double (ann £169,000)" in said.public
    assert "It is bob's turn" in table.refusal("ann", "roll")


def test_a_third_double_still_brings_its_offer():
    table = new_table()
    for face in (3, 3, 1):
        roll(table, "ann", face, face)
    table.send("ann", "buy")
    assert (table.state.owners[2], awaited(table)) == (ANN, (BOB, "roll"))


def test_doubles_are_counted_within_one_turn():
    table = new_table()
    for name, dice in [("ann", (3, 3)), ("ann", (3, 3)), ("ann", (2, 4)), ("bob", (2, 4)), ("ann", (3, 3))]:
        roll(table, name, *dice)
    assert (table.state.cash[ANN], awaited(table)) == (190_000, (ANN, "roll"))


def test_the_offer_after_a_double_comes_before_the_next_roll():
    table = new_table()
    roll(table, "ann", 2, 2)
    assert '"buy" or "pass"' in table.refusal("ann", "roll")
    assert 'another roll. Try "roll"' in table.send("ann", "pass").public


@pytest.mark.parametrize(("cash", "left"), [(400, 0), (0, 0), (1_001, 1)])
def test_tax_takes_no_more_than_you_have_and_never_bankrupts(cash, left):
    table = new_table()
    table.state.doubles, table.state.cash[ANN] = 2, cash
    roll(table, "ann", 3, 3)
    assert (table.state.cash[ANN], awaited(table)) == (left, (BOB, "roll"))


def test_lap_money_comes_before_tax_and_tax_before_the_fee():
    table = new_table()
    give(table, BOB, artisan=0)
    table.state.doubles, table.state.cash[ANN], table.state.squares[ANN] = 2, 0, 11
    assert (
        "gets £20,000 for a lap, pays £1,000 tax for a third double "
        "and pays bob a fee of £800 (ann £18,200, bob £150,800)."
    ) in roll(table, "ann", 1, 1).public


def test_your_own_startup_costs_nothing():
    table = new_table()
    give(table, ANN, deloitte=0)
    roll(table, "ann", 1, 2)
    assert (table.state.cash, awaited(table)) == ([150_000, 150_000], (BOB, "roll"))


def test_a_turn_waits_for_done_while_a_hire_is_affordable():
    table = new_table()
    give(table, ANN, artisan=0, reflex=0)
    assert '"roll"' in table.refusal("ann", "done")
    said = roll(table, "ann", 2, 4)
    assert 'You can afford 8 hires in web at £5,000 each. Try "hire web 8", "done" or "hire artisan".' in said.public
    assert "ann is done, with 8 hires unmade." in table.send("ann", "done").public
    assert awaited(table) == (BOB, "roll")


def test_time_outs_roll_pass_and_end_the_turn():
    table = new_table()
    give(table, ANN, artisan=0, reflex=0)
    table.rig("move", 1, 2)
    for default in ("ann rolls 1+2", "ann passes on Deloitte", "ann is done"):
        assert table.prompts("ann")[0].seconds == 60
        assert f"No word from ann. {default}" in table.timeout("ann").public
    assert (table.state.cash[ANN], awaited(table)) == (150_000, (BOB, "roll"))


def test_each_players_turn_has_its_own_label():
    table = new_table()
    labels = set()
    for name, dice in [("ann", (2, 4)), ("bob", (2, 4)), ("ann", (2, 4)), ("bob", (2, 4))]:
        labels.add(Startups().turn(table.state))
        roll(table, name, *dice)
    assert len(labels) == 4


@pytest.mark.parametrize("rounds", [-1, 201])
def test_the_round_cap_has_limits(rounds):
    with pytest.raises(Refusal, match="1-200"):
        new_table(rounds=rounds)
