import pickle
from dataclasses import replace
from random import Random

import pytest

from gm_bot.api import Play, copied
from gm_bot.api._dice import SeededDice
from gm_bot.engine.options import options_for
from gm_bot.engine.search import Searcher
from gm_bot.engine.selfplay import SelfPlay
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


@pytest.mark.parametrize("round_number", [1, 12, 22])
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


def test_cpu_pays_no_premium_for_a_field_that_would_stay_blocked():
    table = new_table()
    give(table, ANN, pearson=0)
    give(table, BOB, deloitte=0, pwc=0)
    assert table.choice_of("cpu", "ann") == "roll"


def bid_for_web():
    table = new_table(variant="house")
    give(table, ANN, artisan=0)
    give(table, BOB, reflex=0)
    return table


def test_cpu_refuses_a_low_bid_and_takes_a_high_one():
    assert [answer_to(bid_for_web(), f"reflex {price}") for price in ("20k", "150k")] == ["reject", "accept"]


def test_cpu_bids_where_the_owner_changes_their_mind():
    word, key, price = bid_for_web().choice_of("cpu", "ann").split()
    assert (word, key) == ("takeover", "reflex")
    assert [answer_to(bid_for_web(), f"reflex {int(price) + more}") for more in (-1000, 1000)] == ["reject", "accept"]


def against_two_leaders(**options):
    table = new_table(4, deals="yes", **options)
    give(table, CY, rapid7=0, liberty=0, migration=0)
    give(table, DEE, hal=0, ic=0)
    return table


def test_cpu_counters_a_low_offer_with_a_price_that_the_buyer_would_pay():
    table = against_two_leaders()
    give(table, ANN, deloitte=0, pwc=0)
    give(table, BOB, pearson=0)
    table.state.cash[ANN] = 250_000
    counter = answer_to(table, "pearson")
    assert counter.startswith("counter") and table.choices("bob")[0].command == counter
    table.send("bob", counter)
    assert table.choice_of("cpu", "ann") == "accept"


def two_fields_to_swap():
    table = against_two_leaders()
    give(table, ANN, artisan=0, pearson=0)
    give(table, BOB, deloitte=0, pwc=0, reflex=0)
    return table


def test_cpu_offers_a_swap_that_gives_both_a_field_and_the_other_cpu_takes_it():
    table = two_fields_to_swap()
    offer = table.choice_of("cpu", "ann")
    assert offer.startswith("swap pearson") and "reflex" in offer and table.choices("ann")[0].command == offer
    table.send("ann", offer)
    assert table.choice_of("cpu", "bob") == "accept"


def test_cpu_waits_before_it_repeats_an_offer_that_is_free_to_refuse():
    table = two_fields_to_swap()
    table.send("ann", table.choice_of("cpu", "ann"))
    table.send("bob", "reject")
    table.state.round, table.state.asked_for = 3, []
    assert table.choice_of("cpu", "ann") == "roll"
    table.state.round = 4
    assert table.choice_of("cpu", "ann").startswith("swap")


@pytest.mark.parametrize(("round_number", "move"), [(5, "buyout pwc"), (25, "roll")])
def test_cpu_buys_out_only_while_there_is_time_to_earn_it_back(round_number, move):
    table = new_table(4, buyout=100_000)
    give(table, ANN, deloitte=0, pearson=0)
    give(table, BOB, pwc=0)
    table.state.round, table.state.cash[ANN] = round_number, 260_000
    assert table.choice_of("cpu", "ann") == move


def test_the_chances_add_up_to_one_and_count_the_answer_to_an_open_bid():
    table, rules = bid_for_web(), Startups()
    table.send("ann", "takeover reflex 150k")
    chances = [rules.evaluate(table.state, seat) for seat in (ANN, BOB)]
    table.send("bob", "accept")
    assert sum(chances) == pytest.approx(1) and chances[ANN] == pytest.approx(rules.evaluate(table.state, ANN))


@pytest.mark.parametrize("seed", range(4))
def test_an_unheard_game_goes_as_a_heard_one_does(seed):
    rules = Startups()
    game = SelfPlay(rules, ["random", "cpu", "easy"], options_for(rules, {"variant": "house", "rounds": "8"}), seed)
    quiet, play, counters = copied(game.match.state), Play.scratch(Random(0)), {}
    play.dice = lambda purpose, seat: SeededDice(game.match.seed, f"{purpose}/{seat}", counters)
    for step in game.steps():
        rules.apply(quiet, step.action.seat, game.match.move_of(step.action), play)
        assert quiet.model_dump(exclude={"payments"}) == game.match.state.model_dump(exclude={"payments"})


def test_a_view_with_an_open_request_can_be_sent_to_a_worker_process():
    table = new_table()
    give(table, BOB, pwc=0)
    table.send("ann", "takeover pwc")
    assert pickle.loads(pickle.dumps(table.view("bob"))) == table.view("bob")


def test_the_search_overrules_a_first_choice_that_gives_the_game_away():
    class Careless(Startups):
        def candidates(self, view, prompt, rng):
            return ["accept", *super().candidates(view, prompt, rng)]

    table = new_table()
    give(table, ANN, pwc=0, pearson=0, artisan=0, hal=0, rapid7=0)
    give(table, BOB, deloitte=0, reflex=0, ic=0, liberty=0, migration=0)
    table.send("ann", "takeover deloitte")
    searcher = Searcher(Careless(), replace(Startups.search, steps=600))
    assert searcher.choose(table.view("bob"), table.prompts()[0], Random(0)) == "reject"


@pytest.mark.parametrize(("rival", "variant"), [("random", "standard"), ("easy", "standard"), ("obvious", "house")])
def test_cpu_beats_weak_play(rival, variant):
    simulation = Simulation(Startups(), ["cpu", rival], {"variant": variant})
    report = simulation.report([simulation.play(seed) for seed in range(12)])
    assert report["errors"] == 0
    assert report["by_player"][0]["rate"] >= 0.6
