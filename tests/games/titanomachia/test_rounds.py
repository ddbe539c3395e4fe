import pytest

from gm_bot.api import Refusal
from gm_bot.games.titanomachia import Titanomachia
from tests.games.titanomachia.positions import battle, close_round, new_game, titan


def test_the_higher_bidder_goes_first_and_pays_the_rival():
    table = new_game()
    table.send("ann", "bid 2")
    said = table.send("bob", "bid 4")
    assert said.public == "Bids: ann 2, bob 4. bob goes first and pays 4."
    assert (table.state.active, table.state.reserves) == (1, [15, 7])


def test_a_tie_goes_to_whoever_went_second_last_round():
    table = new_game()
    table.send("ann", "bid 2")
    table.send("bob", "bid 4")
    close_round(table)
    table.send("ann", "bid 3")
    table.send("bob", "bid 3")
    assert (table.state.active, table.state.reserves) == (0, [12, 10])


@pytest.mark.parametrize(("face", "reserves"), [(1, [9, 13]), (2, [13, 9])])
def test_a_tie_in_the_first_round_is_tossed_for(face, reserves):
    table = new_game()
    table.rig("toss", face)
    table.send("ann", "bid 2")
    table.send("bob", "bid 2")
    assert (table.state.active, table.state.reserves) == (face - 1, reserves)


def test_a_bid_is_sealed_and_may_be_changed_unseen():
    table = new_game()
    said = table.send("ann", "bid 7")
    assert (said.public, said.private["bob"]) == ("ann has bid.", "")
    assert table.send("ann", "bid 3").public == ""
    assert "You have bid 3" in table.ask("ann", "status")[-1]
    assert table.view("bob").my_bid is None
    assert "ann 3, bob 5" in table.send("bob", "bid 5").public


@pytest.mark.parametrize("amount", ["12", "-5", "2.5", "1e3", "9" * 400])
def test_a_bad_bid_is_refused_and_the_earlier_one_stands(amount):
    table = new_game()
    table.send("ann", "bid 3")
    assert '"bid ' in table.refusal("ann", f"bid {amount}")
    assert table.state.bids == {0: 3}


def test_the_bot_bids_for_a_player_with_no_reserve():
    table = new_game()
    table.send("ann", "bid 11")
    table.send("bob", "bid 0")
    assert "ann has no Reserve and bids 0" in close_round(table).public
    assert [prompt.seat for prompt in table.prompts()] == [1]


def test_with_no_reserve_on_either_side_the_round_begins_at_once():
    table = battle()
    table.state.reserves = [0, 0]
    close_round(table)
    assert (table.state.round, table.state.active) == (2, 1)


def test_a_missed_bid_is_zero_and_sounds_like_any_other():
    table = new_game()
    said = table.timeout("ann")
    assert (said.public, table.state.bids) == ("ann has bid.", {0: 0})
    assert "you bid 0" in said.private["ann"]


def test_a_turn_ends_by_itself_at_no_ap():
    table = battle()
    table.send("ann", "shield; shield; shield; scan a1")
    assert table.state.active == 0
    assert "bob's turn" in table.send("ann", "scan a2").public


def test_only_two_passes_in_succession_close_the_round():
    table = battle()
    table.send("ann", "pass")
    table.send("bob", "shield; done")
    table.send("ann", "shield; done")
    table.send("bob", "done")
    assert table.state.round == 1
    assert "Round 1 closes" in table.send("ann", "done").public


def test_a_player_with_no_ap_is_skipped_which_counts_as_a_pass():
    table = battle()
    titan(table, "bob").ap = 0
    assert "bob has no AP and is skipped" in table.send("ann", "shield; done").public
    assert '"done" (closes the round)' in table.prompt("ann")
    assert "Round 1 closes" in table.send("ann", "done").public


def test_the_round_closes_when_both_run_out_of_ap():
    table = battle()
    titan(table, "ann").ap, titan(table, "bob").ap = 1, 0
    assert "Round 1 closes" in table.send("ann", "shield").public


@pytest.mark.parametrize(("kept", "regained"), [(0, 4), (1, 5), (3, 6)])
def test_stamina_is_regained_up_to_skill(kept, regained):
    table = battle()
    titan(table, "bob").ap = kept
    close_round(table)
    assert titan(table, "bob").ap == regained


def test_each_action_restarts_the_clock_and_stands_after_a_time_out():
    table = battle()
    before = table.prompts("ann")[0]
    table.send("ann", "move e2")
    assert table.prompts("ann")[0].key != before.key
    assert "ann runs out of time and ends the turn" in table.timeout("ann").public
    assert (titan(table, "ann").core, table.state.active) == ("e2", 1)


def test_each_decision_has_its_own_time_limit():
    assert [table.prompts()[0].seconds for table in (new_game(custom=True), new_game(), battle())] == [300, 45, 90]


def test_every_turn_has_its_own_label():
    table = battle()
    titan(table, "bob").ap = 0
    labels = []
    for order in ("shield; done", "shield; done", "done"):
        labels.append(Titanomachia().turn(table.state))
        table.send("ann", order)
    assert len({*labels, Titanomachia().turn(table.state)}) == 4


@pytest.mark.parametrize(
    "options",
    [{"rounds": -1}, {"rounds": 51}, {"titans": 3}, {"south": "zeus"}, {"mission": "moon"}, {"north": "rhea,rhea"}],
)
def test_options_outside_the_rules_are_refused(options):
    with pytest.raises(Refusal, match=r"will not do|titans=2"):
        new_game(**options)
