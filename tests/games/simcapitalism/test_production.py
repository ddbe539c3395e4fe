"""Targets and production."""

from fractions import Fraction
from itertools import product

import pytest

from gm_bot.games.simcapitalism.rules.production import HIGHEST_BASE, HIT_ODDS, LOWEST_BASE, factory_income
from tests.games.simcapitalism.positions import awaited, close_phase, firm, give, table_of, target_phase

HIT, MISS = 1, 2


def taxes_borne(table):
    return [corporation.taxes_borne for corporation in table.state.corporations]


def test_each_factory_draws_its_own_base_and_only_the_owner_is_told_the_sum():
    table = table_of()
    table.send("ann", "buy 2")
    table.rig("base", 1, 5, 4, 1)
    said = close_phase(table)
    assert "Your income is 16. Round 2/10: cash 16, 3 factories." in said.private["ann"]
    assert "16" not in said.public + said.private["bob"]


@pytest.mark.parametrize(
    ("science", "taxes", "income"),
    [((HIT, HIT), (HIT, MISS), 12), ((MISS, MISS), (HIT, HIT), 0), ((HIT, 4), (3, 4), 12)],
)
def test_science_adds_the_base_and_a_tax_takes_it_but_never_below_zero(science, taxes, income):
    table = target_phase(bob=2)
    give(table, "ann", science=2)
    table.rig("base", 4)
    table.rig("science", *science)
    table.rig("tax", *taxes)
    table.send("bob", "target ann")
    assert firm(table, "ann").income == income


@pytest.mark.parametrize(
    ("science", "taxes", "mean"), [(0, 0, 5), (1, 0, 6.25), (2, 0, 7.5), (0, 1, 3.75), (1, 1, 5), (0, 2, 2.8125)]
)
def test_the_exact_mean_income_of_a_factory(science, taxes, mean):
    incomes = [
        factory_income(base, faces[:science].count(HIT), faces[science:].count(HIT))
        for base in range(LOWEST_BASE, HIGHEST_BASE + 1)
        for faces in product(range(1, HIT_ODDS + 1), repeat=science + taxes)
    ]
    assert Fraction(sum(incomes), len(incomes)) == mean


def test_science_counts_from_the_round_after_it_is_won():
    table = table_of()
    table.send("ann", "bid science 7")
    table.rig("base", 3)
    table.rig("science", HIT)
    assert "You won science for 7. Your income is 10." in close_phase(table).private["ann"]


def test_with_no_holder_the_target_phase_is_skipped():
    table = table_of()
    close_phase(table)
    assert (table.state.round, table.state.phase) == (2, "bid")


def test_only_holders_target_from_the_round_after_winning_and_before_production():
    table = table_of(3)
    table.send("bob", "bid government 5")
    assert "need a government contract" in table.refusal("bob", "target ann")
    assert "Round 2/10: bob chooses whom to tax." in close_phase(table).public
    assert awaited(table) == ["bob"] and firm(table, "ann").cash == 20
    assert "no government contract" in table.refusal("ann", "target bob")
    assert "not on offer yet" in table.refusal("ann", "bid art 13")
    assert 'You can send "target ' in table.refusal("bob", "buy 1")


@pytest.mark.parametrize(
    ("names", "borne"),
    [("bob", [0, 3, 0]), ("bob cy me", [1, 1, 1]), ("bob bob cy", [0, 2, 1]), ("bob cy", [0, 1, 1]), ("none", [0] * 3)],
)
def test_one_name_takes_all_taxes_and_several_take_one_each(names, borne):
    table = target_phase(ann=3)
    table.send("ann", f"target {names}")
    assert taxes_borne(table) == borne


def test_more_names_than_taxes_are_refused():
    assert 'You can send "target bob".' in target_phase(ann=1).refusal("ann", "target bob cy")


def test_holders_choose_at_once_and_a_victim_learns_how_many_taxes_but_not_whose():
    table = target_phase(ann=1, bob=1)
    assert awaited(table) == ["ann", "bob"]
    assert table.send("bob", "target ann; target cy; done").public == ""
    said = table.send("ann", "target cy")
    assert "with 2 taxes on you" in said.private["cy"]
    assert not any(word in said.private["cy"] + said.public for word in ("ann", "bob"))
    assert "tax" not in said.public


def test_a_time_out_after_30_seconds_repeats_the_last_targets_or_else_taxes_nobody():
    table = target_phase(ann=1)
    assert table.prompts("ann")[0].seconds == 30
    assert "you tax nobody" in table.timeout("ann").private["ann"]
    close_phase(table)
    table.send("ann", "target cy")
    close_phase(table)
    assert "you tax cy" in table.timeout("ann").private["ann"]
    assert taxes_borne(table) == [0, 0, 1]


def test_a_bids_verdict_waits_for_the_next_prompt_so_that_it_costs_no_line():
    table = table_of(3)
    table.send("ann", "bid government 5; done")
    table.send("bob", "bid government 6")
    said = close_phase(table)
    assert said.private["ann"] == "" and said.private["bob"].startswith("You won government for 6. Round 2/10")
    assert table.send("bob", "target none").private["ann"].startswith("Your 5 on government was outbid")
