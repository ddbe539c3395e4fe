"""The published rules where the standard game departs from them. The other files pin the rules that both share."""

import pytest

from gm_bot.api import who
from gm_bot.games.simcapitalism import SimCapitalism
from tests.games.simcapitalism.positions import awaited, close_phase, firm, give, table_of, target_phase

HIT = 1


@pytest.mark.parametrize("options", [{"variant": "original"}, {"rebid": False}])
@pytest.mark.parametrize("second", ["bid art 11", "bid science 7", "bid none"])
def test_each_player_bids_only_once(options, second):
    table = table_of(**options)
    table.send("ann", "bid art 10")
    assert table.refusal("ann", second) == (
        'A bid is final in this game, and you have bid 10 on art. You can send "buy 1" or "done".'
    )
    assert [choice.command for choice in table.choices("ann")] == ["buy 1", "done", "buy 0"]
    assert "ann wins art for 10" in close_phase(table).public
    close_phase(table)
    table.state.offer = {"government": 1}
    assert "you bid 11 on government" in table.send("ann", "bid government 11").private["ann"]


def test_neither_a_refused_bid_nor_declining_uses_up_the_one_bid_and_a_purchase_can_change():
    table = table_of(variant="original")
    table.refusal("ann", "bid art 9")
    receipt = table.send("ann", "bid none; buy 2; buy 1; bid art 10").private["ann"]
    assert receipt.endswith("you may change your purchase until everyone has finished.")
    assert firm(table, "ann").orders.held == 20


def test_all_information_but_money_is_public_so_taxes_are_announced_once_all_are_aimed():
    table = target_phase(variant="original", ann=2, bob=1)
    assert table.send("ann", "target cy").public == ""
    assert "taxing" not in " ".join(table.ask("bob", "status"))
    assert table.send("bob", "target ann").public.startswith("ann taxes cy twice; bob taxes ann. Round 2/10.")
    assert "2 government, taxing cy twice |" in table.ask(None, "status")[1]
    holdings = next(panel for panel in SimCapitalism().draw(table.view()) if panel.title == "Holdings")
    assert [card.lines for card in holdings.cards if card.seat == 1] == [[f"Taxes {who(0)}."]]


def test_the_target_is_told_in_private_that_it_has_been_taxed():
    said = target_phase(variant="original", ann=1).send("ann", "target cy")
    assert "with 1 tax on you from ann." in said.private["cy"]
    assert "tax" not in said.private["bob"]


def taxed_twice_on_a_base_of_7(variant, cash):
    table = target_phase(variant=variant, bob=2)
    give(table, "ann", cash=cash)
    table.rig("base", 5)
    table.rig("tax", HIT, HIT)
    table.send("bob", "target ann")
    return table


@pytest.mark.parametrize(("variant", "income"), [("original", -7), ("standard", 0)])
def test_each_tax_that_hits_takes_the_base_even_below_zero(variant, income):
    ann = firm(taxed_twice_on_a_base_of_7(variant, cash=20), "ann")
    assert (ann.income, ann.production.income, ann.cash) == (income, income, 20 + income)


def test_a_player_in_debt_can_only_pass():
    table = taxed_twice_on_a_base_of_7("original", cash=2)
    assert "cash -5," in table.prompt("ann") and "ann: -20+ cash" in table.ask("bob", "status")[0]
    assert [choice.command for choice in table.choices("ann")] == ["done", "bid none", "buy 0"]
    assert table.refusal("ann", "buy 1").endswith('You can send "buy 0".')
    table.send("ann", "buy max; bid none")
    assert firm(table, "ann").orders.held == 0 and "ann" not in awaited(table)


@pytest.mark.parametrize("player", ["cpu", "obvious"])
@pytest.mark.parametrize("rounds", [2, 3])
def test_computer_players_cope_with_their_own_debt_and_a_rivals(player, rounds):
    table = table_of(variant="original", rounds=rounds)
    give(table, "ann", cash=-200)
    give(table, "bob", cash=60, government=1)
    while not table.result:
        name = awaited(table)[0]
        table.send(name, table.choice_of(player, name))
    assert table.result.winners == [1]
