import pickle
from dataclasses import replace
from random import Random

import pytest

from gm_bot.engine.search import Searcher
from gm_bot.engine.simulation import Simulation
from gm_bot.games.startups import Startups
from tests.games.startups.positions import ANN, BOB, CY, DEE, give, new_table, roll


def answer_to(table, key):
    table.send("ann", f"takeover {key}")
    return table.choice_of("cpu", "bob")


def test_obvious_buys_and_hires_with_its_last_pound():
    table = new_table()
    give(table, ANN, artisan=0)
    table.state.cash[ANN] = 27_000
    roll(table, "ann", 1, 1)
    assert table.choice_of("obvious", "ann") == "buy"
    table.send("ann", "buy")
    assert table.choice_of("obvious", "ann") == "hire web 3"


def test_cpu_hires_after_its_roll_and_in_one_command():
    table = new_table()
    give(table, ANN, artisan=0, reflex=0)
    assert table.choice_of("cpu", "ann") == "roll"
    roll(table, "ann", 2, 4)
    assert table.choice_of("cpu", "ann") == "hire web 8"


def test_cpu_keeps_the_cash_for_a_fee_that_lies_ahead():
    table = new_table()
    give(table, ANN, artisan=1, reflex=1)
    give(table, BOB, rapid7=3, liberty=3, migration=3)
    table.state.cash[ANN], table.state.squares[BOB] = 85_000, 3
    roll(table, "ann", 1, 1)
    table.state.phase = "done"
    assert table.choice_of("cpu", "ann") == "done"


@pytest.mark.parametrize("round_number", [1, 12, 25])
@pytest.mark.parametrize(
    ("held", "wanted"), [(["artisan"], "reflex"), (["pwc", "pearson"], "deloitte"), (["ic"], "hal")]
)
def test_cpu_does_not_sell_a_rival_the_last_of_a_field(round_number, held, wanted):
    table = new_table()
    table.state.round = round_number
    give(table, ANN, **dict.fromkeys(held, 0))
    give(table, BOB, **{wanted: 0})
    assert answer_to(table, wanted) == "reject"


def test_cpu_does_not_break_up_its_own_field():
    table = new_table()
    give(table, BOB, hal=0, ic=0)
    assert answer_to(table, "hal") == "reject"


def test_cpu_takes_a_premium_for_a_spare_but_keeps_the_startup_that_blocks_the_field():
    table = new_table()
    give(table, ANN, pearson=0)
    give(table, BOB, deloitte=0, pwc=0)
    table.state.round = 20  # any earlier, its fees are worth more than the premium
    assert answer_to(table, "pwc") == "accept"
    table.send("bob", "accept")
    assert answer_to(table, "deloitte") == "reject"


def test_cpu_pays_no_premium_for_a_field_that_would_stay_blocked():
    table = new_table()
    give(table, ANN, pearson=0)
    give(table, BOB, deloitte=0, pwc=0)
    assert table.choice_of("cpu", "ann") == "roll"


def test_cpu_asks_for_the_last_of_a_field_but_less_often_after_each_rejection():
    table = new_table()
    give(table, ANN, hal=0)
    give(table, BOB, ic=0)
    asked_in = []
    for number in range(1, 26):
        table.state.round, table.state.asked_for = number, []
        if table.choice_of("cpu", "ann") == "takeover ic":
            asked_in.append(number)
            table.send("ann", "takeover ic")
            table.send("bob", "reject")
    assert asked_in == [1, 6, 16]


@pytest.mark.parametrize("seed", range(6))
def test_cpu_gains_from_every_sale_when_trading_back_and_forth(seed):
    """Ann asks for all that she can, and sells whatever would not give the computer a field."""
    table = new_table(seed=seed)
    give(table, ANN, artisan=0, deloitte=0, rapid7=0, liberty=0, hal=0)
    give(table, BOB, reflex=0, pwc=0, pearson=0, migration=0, ic=0)
    sales = 0
    while not table.result:
        state, seat = table.state, table.prompts()[0].seat
        if seat == BOB:
            line = table.choice_of("cpu", "bob")
        elif state.request:
            line = "reject" if state.completes_field(BOB, state.request.terms.square) else "accept"
        else:
            targets = state.takeover_targets(ANN)
            line = f"takeover {targets[state.round % len(targets)]}" if targets else table.choice_of("obvious", "ann")
        lead = state.worth(BOB) - state.worth(ANN)
        table.send(("ann", "bob")[seat], line)
        if line == "accept":
            sales += 1
            assert table.state.worth(BOB) - table.state.worth(ANN) > lead
            assert not table.state.whole_fields(ANN)
    assert sales


def against_two_leaders():
    table = new_table(4, variant="house", stagger=0)
    give(table, CY, rapid7=0, liberty=0, migration=0)
    give(table, DEE, hal=0, ic=0)
    return table


def answers(table, name):
    return {table.choice_of("cpu", name, seed) for seed in range(8)}


def test_cpu_counters_a_low_offer_with_varied_amounts_and_takes_a_generous_one():
    table = against_two_leaders()
    give(table, ANN, artisan=0)
    give(table, BOB, reflex=0)
    table.state.round = 12
    table.send("ann", "takeover reflex 15k")
    words, amounts = zip(*map(str.split, answers(table, "bob")), strict=True)
    assert set(words) == {"counter"} and len(amounts) > 2
    table.send("bob", "counter 140k")
    table.send("ann", "counter 100k")
    assert table.choice_of("cpu", "bob") == "accept"


def test_cpu_does_not_give_a_field_away_when_it_is_far_behind():
    table = against_two_leaders()
    give(table, ANN, deloitte=0, pwc=0)
    give(table, BOB, pearson=0)
    table.state.round = 12
    table.send("ann", "takeover pearson")
    assert "accept" not in answers(table, "bob")


def test_cpu_offers_a_swap_that_gives_both_a_field_and_the_other_cpu_takes_it():
    table = against_two_leaders()
    give(table, ANN, artisan=0, pearson=0)
    give(table, BOB, deloitte=0, pwc=0, reflex=0)
    offer = table.choice_of("cpu", "ann")
    assert offer.startswith("swap pearson") and "reflex" in offer
    table.send("ann", offer)
    assert answers(table, "bob") == {"accept"}


def test_cpu_leaves_a_rival_who_refuses_alone_but_asks_another():
    table = new_table(3)
    give(table, ANN, hal=0, artisan=0)
    give(table, BOB, ic=0, reflex=0)
    table.send("ann", "takeover ic")
    table.send("bob", "reject")
    table.state.round, table.state.asked_for = 2, []
    assert answers(table, "ann") == {"roll"}
    give(table, CY, reflex=0)
    assert answers(table, "ann") == {"takeover reflex"}


@pytest.mark.parametrize(("round_number", "move"), [(5, "buyout pwc"), (25, "roll")])
def test_cpu_buys_out_only_while_there_is_time_to_earn_it_back(round_number, move):
    table = new_table(4, variant="house")
    give(table, ANN, deloitte=0, pearson=0)
    give(table, BOB, pwc=0)
    table.state.round, table.state.cash[ANN] = round_number, 260_000
    table.send("ann", "takeover pwc")
    table.send("bob", "reject")
    assert table.choice_of("cpu", "ann") == move


def test_easy_sells_the_last_of_a_field_for_a_small_profit_but_never_at_a_loss():
    def answers_to(price):
        table = new_table(variant="house")
        give(table, ANN, hal=0)
        give(table, BOB, ic=0)
        table.send("ann", f"takeover ic {price}")
        return {table.choice_of("easy", "bob", seed) for seed in range(8)}

    assert (answers_to("42k"), answers_to("30k")) == ({"accept", "reject"}, {"reject"})


def test_a_view_with_an_open_request_can_be_sent_to_a_worker_process():
    table = new_table()
    give(table, BOB, pwc=0)
    table.send("ann", "takeover pwc")
    assert pickle.loads(pickle.dumps(table.view("bob"))) == table.view("bob")


def test_a_playout_lets_the_mover_hire_after_the_roll_that_is_being_weighed():
    """Only staff hired in this turn can bankrupt Bob, who is otherwise far ahead."""
    table = new_table(rounds=1)
    give(table, ANN, artisan=0, reflex=0)
    give(table, BOB, deloitte=0, pearson=0, rapid7=0, liberty=0, hal=0)
    table.state.cash, table.state.squares[BOB] = [40_000, 2_000], 7
    roll(table, "ann", 2, 4)
    rules = Startups()
    assert sum(rules.evaluate(rules.imagine(table.view("ann"), Random(seed)), ANN) for seed in range(10)) > 1


def test_the_search_overrules_a_first_choice_that_gives_the_game_away():
    class Careless(Startups):
        def candidates(self, view, prompt, rng):
            return ["accept", *super().candidates(view, prompt, rng)]

    table = new_table()
    give(table, ANN, pwc=0, pearson=0, artisan=0, hal=0, rapid7=0)
    give(table, BOB, deloitte=0, reflex=0, ic=0, liberty=0, migration=0)
    table.send("ann", "takeover deloitte")
    searcher = Searcher(Careless(), replace(Startups.search, steps=10))
    assert searcher.choose(table.view("bob"), table.prompts()[0], Random(0)) == "reject"


@pytest.mark.parametrize("rival", ["random", "easy"])
def test_cpu_beats_weak_play(rival):
    simulation = Simulation(Startups(), ["cpu", rival], {})
    report = simulation.report([simulation.play(seed) for seed in range(12)])
    assert report["errors"] == 0
    assert report["by_player"][0]["rate"] >= 0.7
