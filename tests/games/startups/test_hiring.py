from random import Random

import pytest

from gm_bot.api import Play, Refusal
from gm_bot.games.startups import Startups
from gm_bot.games.startups.commands.deals import Takeover
from gm_bot.games.startups.commands.turns import Hire, HireInField
from tests.games.startups.positions import ANN, BOB, awaited, fees, give, new_table, roll


@pytest.fixture
def table():
    """Ann owns all of web."""
    table = new_table()
    give(table, ANN, artisan=0, reflex=0)
    return table


def test_part_of_a_field_charges_the_base_fee_and_cannot_hire():
    table = new_table()
    give(table, ANN, artisan=0)
    assert fees(table, "artisan") == [800]
    assert "you lack Reflex Studios" in table.refusal("ann", "hire artisan")


def test_a_whole_field_doubles_the_fee_of_each_unstaffed_startup(table):
    assert fees(table, "artisan", "reflex") == [1_600, 1_600]
    assert "hires a developer at Artisan Web for £5,000 (ann £145,000)" in table.send("ann", "hire artisan").public
    assert fees(table, "artisan", "reflex") == [4_000, 1_600]


@pytest.mark.parametrize("levels", [(1, 0), (2, 1), (3, 2)])
def test_developers_and_ctos_are_hired_evenly(table, levels):
    give(table, ANN, artisan=levels[0], reflex=levels[1])
    refusal = table.refusal("ann", "hire artisan")
    assert "Reflex Studios must catch up" in refusal and '"hire reflex"' in refusal


def test_a_cto_costs_the_same_as_a_developer_and_there_is_only_one(table):
    give(table, ANN, artisan=3, reflex=3)
    assert "hires a CTO at Artisan Web for £5,000" in table.send("ann", "hire artisan").public
    assert "already has its CTO" in table.refusal("ann", "hire artisan")


def test_eight_hires_fill_web(table):
    table.send("ann", "hire web 8")
    assert (table.state.cash[ANN], table.state.worth(ANN)) == (110_000, 174_000)
    assert fees(table, "artisan", "reflex") == [45_000, 45_000]
    assert "fully staffed" in table.refusal("ann", "hire web")


def test_liberty_it_charges_the_same_as_rapid7(table):
    give(table, ANN, rapid7=0, liberty=0, migration=0)
    table.state.cash[ANN] = 180_000
    for fee in (11_000, 33_000, 80_000, 97_500):
        table.send("ann", "hire cloud 3")
        assert fees(table, "rapid7", "liberty") == [fee, fee]


def test_an_unstaffed_field_does_not_hold_back_another(table):
    give(table, ANN, hal=1, ic=1)
    table.send("ann", "hire hal")
    assert (table.state.cash[ANN], fees(table, "hal")) == (130_000, [45_000])


def test_hires_in_a_field_go_to_the_lowest_level_then_the_lowest_square(table):
    give(table, ANN, deloitte=1, pwc=0, pearson=1)
    table.send("ann", "hire fintech 2")
    assert table.state.levels[3:6] == [2, 1, 1]


def test_several_hires_are_all_or_nothing(table):
    assert 'room for only 8 more hires. You can send "hire web 8"' in table.refusal("ann", "hire web 9")
    table.state.cash[ANN] = 14_999
    assert 'cost £15,000, and you have £14,999, enough for 2. You can send "hire web 2"' in table.refusal(
        "ann", "hire web 3"
    )
    assert not any(table.state.levels)


def test_a_hire_on_a_rivals_turn_affects_only_later_rolls(table):
    roll(table, "ann", 2, 4)
    table.send("ann", "done")
    roll(table, "bob", 1, 1)
    table.send("ann", "hire reflex")
    assert table.state.cash[BOB] == 150_000 - 1_600
    roll(table, "bob", 6, 6)
    assert table.state.cash[BOB] == 170_000 - 1_600 - 4_000


def test_only_the_awaited_players_own_hire_restarts_their_clock(table):
    give(table, BOB, hal=0, ic=0)
    before = table.prompts()
    assert '"roll"' not in table.send("bob", "hire ai").public
    assert table.prompts()[0].key == before[0].key
    table.send("ann", "hire web")
    assert table.prompts()[0].key != before[0].key


def test_a_hire_restarts_the_clock_of_an_owner_who_is_asked_to_sell(table):
    give(table, BOB, hal=0, ic=0, pwc=0)
    table.send("ann", "takeover pwc")
    (before,) = table.prompts()
    table.send("ann", "hire web")
    assert table.prompts()[0].key == before.key
    table.send("bob", "hire ai")
    assert table.prompts("bob")[0].key != before.key


def test_a_hire_that_leaves_too_little_withdraws_the_offer_to_buy(table):
    table.state.cash[ANN] = 20_000
    roll(table, "ann", 1, 2)
    assert "ann cannot afford Deloitte" in table.send("ann", "hire web").public
    assert awaited(table) == (ANN, "hire or end the turn")


def test_the_last_affordable_hire_ends_the_turn(table):
    table.state.cash[ANN] = 9_000
    roll(table, "ann", 2, 4)
    table.send("ann", "hire web")
    assert awaited(table) == (BOB, "roll")


@pytest.mark.parametrize(
    "move",
    [
        Hire(square=-1),
        Hire(square=6),
        Takeover(square=99),
        HireInField(field="web", count=0),
        HireInField(field="web", count=-2),
        HireInField(field="farming"),
    ],
)
def test_the_rules_refuse_values_that_the_parser_would_not_give(table, move):
    with pytest.raises(Refusal):
        Startups().apply(table.state, ANN, move, Play.scratch(Random(0)))


def test_a_cto_waits_for_three_developers_at_every_startup_in_the_field(table):
    give(table, ANN, artisan=3, reflex=2)
    assert "must catch up" in table.refusal("ann", "hire artisan")
    assert "hires a CTO" in table.send("ann", "hire reflex; hire artisan").public
