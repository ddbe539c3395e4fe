"""Bids, purchases and the auction."""

from collections import Counter

import pytest

from gm_bot.api import Refusal
from gm_bot.engine.options import read_options
from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.testing import Table
from tests.games.simcapitalism.positions import NAMES, awaited, close_phase, firm, give, table_of


@pytest.mark.parametrize("players", range(2, 7))
def test_everybody_enters_round_one_with_20_and_a_factory_and_one_contract_too_few(players):
    table = Table(SimCapitalism(), players)
    assert awaited(table) == list(NAMES[:players])
    assert all("Round 1/10: cash 20, 1 factory. On offer:" in line for line in table.opening.private.values())
    assert table.opening.public.startswith("Round 1/10. On offer:")
    assert sum(table.view().offer.values()) == players - 1


def test_each_contract_on_offer_is_drawn_separately():
    table = table_of(5)
    table.rig("offer", 3, 1, 2, 1)
    assert "On offer: 2 art (min 13), 1 science (min 10), 1 government (min 8)." in close_phase(table).public


def test_minimums_rise_by_3_a_round_for_ten_rounds():
    table, art = table_of(), []
    while not table.result:
        art.append(table.view().minimums["art"])
        close_phase(table)
    assert art == [10, 13, 16, 19, 22, 25, 28, 31, 34, 37]


def test_options_set_the_minimums_and_the_length():
    table = table_of(minbid=(1, 100, 3), rounds=1)
    assert table.view().minimums == {"art": 1, "science": 100, "government": 3}
    assert "Game over" in close_phase(table).public


@pytest.mark.parametrize("option", ["rounds=0", "rounds=13", "minbid=0,7,5", "minbid=10,7,101", "minbid=10,7"])
def test_options_out_of_range_are_refused(option):
    with pytest.raises(Refusal, match="will not do"):
        read_options(SimCapitalism.options_type, dict([option.split("=")]))


def test_a_bid_below_the_minimum_or_on_a_type_not_offered_is_refused():
    table = table_of(offer={"art": 1})
    assert table.refusal("ann", "bid art 9") == 'The minimum bid for art is 10 this round. You can send "bid art 10".'
    assert "no science this round" in table.refusal("ann", "bid science 9")


def test_money_held_for_factories_cannot_be_bid():
    table = table_of()
    table.send("ann", "buy 1")
    assert "10 is held for your factories" in table.refusal("ann", "bid art 11")
    assert "You bid 10 on art." in table.send("ann", "bid art 10").private["ann"]


def test_money_held_for_a_bid_cannot_buy_and_the_bid_stands():
    table = table_of()
    table.send("ann", "bid art 12")
    assert table.refusal("ann", "buy 1") == (
        "A factory costs 10 and only 8 of your cash 20 is free (12 is held for your bid). "
        'Your bid stands. You can send "buy 0".'
    )
    assert firm(table, "ann").orders.bid == ("art", 12)


@pytest.mark.parametrize(("cash", "band"), [(0, 0), (19, 0), (20, 20), (33, 20), (40, 40), (1234, 1220)])
def test_others_see_cash_only_as_a_band_rounded_down(cash, band):
    table = table_of()
    give(table, "ann", cash=cash)
    assert f"ann: {band}+ cash" in table.ask("bob", "status")[-1]
    assert f"ann: cash {cash}," in table.ask("ann", "status")[-1]


def test_money_held_still_counts_as_cash_and_moves_no_band():
    table = table_of()
    table.send("ann", "bid art 10; buy 1")
    assert "ann: 20+ cash, 1 factory" in table.ask(None, "status")[1]
    assert "ann: cash 20, 1 factory" in table.ask("ann", "status")[1]


@pytest.mark.parametrize(
    ("line", "finished"),
    [("bid art 10", False), ("buy 1", False), ("bid none; buy 0", True), ("buy 1; bid art 10", True), ("pass", True)],
)
def test_a_player_is_finished_by_both_orders_or_by_done(line, finished):
    table = table_of()
    assert table.send("ann", line).public == ""
    assert ("ann" not in awaited(table)) == finished


def test_a_finished_player_may_replace_either_order_and_buy_sets_the_total():
    table = table_of()
    table.send("ann", "buy 2; done; buy 1; bid art 10; bid science 8")
    said = table.send("bob", "done")
    assert "Round 1: ann wins science for 8; art and government unsold. Factories: ann +1." in said.public
    assert firm(table, "ann").factories == 2


def test_a_bid_may_be_withdrawn():
    table = table_of()
    table.send("ann", "bid art 20; bid none; buy 2")
    assert "wins" not in close_phase(table).public


def test_a_time_out_after_60_seconds_counts_as_done():
    table = table_of()
    table.send("ann", "bid art 12")
    assert table.prompts("ann")[0].seconds == 60
    assert "time is up, so you bid 12 on art and buy no factories" in table.timeout("ann").private["ann"]
    assert "ann wins art for 12" in close_phase(table).public


def test_nobody_is_finished_for_being_poor():
    table = table_of()
    table.send("ann", "bid art 20")
    table.rig("base", 1)
    close_phase(table)
    assert awaited(table) == ["ann", "bob"]
    assert "cash 3," in table.prompt("ann") and 'Try "done"' in table.prompt("ann")


def test_contracts_go_from_the_highest_bid_down_and_winners_pay_their_own_bid():
    table = table_of(4, {"art": 2, "science": 1}, rounds=1)
    for name, amount in (("ann", 11), ("bob", 15), ("cy", 12)):
        table.send(name, f"bid art {amount}")
    assert "bob wins art for 15; cy wins art for 12; science unsold." in close_phase(table).public
    assert [corporation.cash for corporation in table.state.corporations] == [20, 5, 8, 20]


def test_one_bid_wins_one_contract_and_unsold_ones_vanish():
    table = table_of(4, {"art": 3})
    table.send("ann", "bid art 10")
    assert "ann wins art for 10; 2 art unsold." in close_phase(table).public
    assert firm(table, "ann").contracts["art"] == 1
    assert sum(table.view().offer.values()) == 3


def tie(seed, order, **options):
    table = table_of(3, {"art": 1}, seed=seed, **options)
    for name in order:
        table.send(name, "bid art 12")
    said = close_phase(table)
    return "ann" if "ann wins art" in said.public else "bob", said


def test_the_dice_and_never_arrival_order_equal_bids():
    winners = [tie(seed, ["ann", "bob"])[0] for seed in range(20)]
    assert winners == [tie(seed, ["bob", "ann"])[0] for seed in range(20)]
    assert min(Counter(winners)[name] for name in ("ann", "bob")) >= 4


@pytest.mark.parametrize("rounds", [1, 2])
def test_only_the_tied_loser_is_told_of_the_tie(rounds):
    winner, said = tie(0, ["ann", "bob"], rounds=rounds)
    assert {name for name, line in said.private.items() if "tied" in line} == {"ann", "bob"} - {winner}
    assert "tie" not in said.public


def test_losers_are_not_told_that_they_tied_with_each_other():
    table = table_of(3, {"art": 1})
    for name, amount in (("ann", 11), ("bob", 11), ("cy", 15)):
        table.send(name, f"bid art {amount}")
    said = close_phase(table)
    assert "Your 11 on art was outbid; you paid nothing." in said.private["ann"]
    assert "11" not in said.public.partition("Round 2")[0]
