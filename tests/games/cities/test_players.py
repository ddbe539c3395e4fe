from random import Random

import pytest

from gm_bot.api import Play
from gm_bot.games.cities import Cities
from gm_bot.games.cities.commands.turns import Done
from gm_bot.testing import Table
from tests.games.cities.positions import (
    all_on_one_road,
    linked_through_cy,
    neighbours,
    position,
    trading_phase,
)


def answer(player, table, offer, name="bob"):
    table.send("ann", offer)
    return table.choice_of(player, name).split()[0]


def test_obvious_takes_the_pick_that_pays_it_more_whoever_else_gains():
    assert position("b3", "g8 g3", phase="pick").choice_of("obvious", "ann") == "pick b3"


def test_obvious_builds_toward_its_next_city():
    assert position("b3", "h8", gold=3).choice_of("obvious", "ann") == "build road c3"
    assert position("b3", "h8", roads="c3", gold=9).choice_of("obvious", "ann") == "done"
    assert position("b3", "h8", roads="c3", gold=10).choice_of("obvious", "ann") == "build city d3"


@pytest.mark.parametrize(("keep", "reply"), [(2, "accept"), (3, "reject")])
def test_obvious_accepts_any_trade_that_pays_it(keep, reply):
    assert answer("obvious", neighbours(gold=(98, 0)), f"trade bob keep {keep}") == reply


def test_cpu_gives_up_a_little_to_deny_a_rival_more():
    assert position("a4", "g3 b8 g8", phase="pick").choice_of("cpu", "ann") == "pick c2"


def test_cpu_builds_early_and_saves_when_nothing_could_repay_its_cost():
    assert "city" in position("c3", "h8", gold=13).choice_of("cpu", "ann")
    assert position("c3", "h8", gold=97).choice_of("cpu", "ann") == "done"
    assert position("c3", "h8", gold=13, round=49).choice_of("cpu", "ann") == "done"


def test_cpu_never_trades_or_passes_a_trade_on_for_nothing():
    assert answer("cpu", neighbours(), "trade bob keep 3") == "reject"
    assert answer("cpu", linked_through_cy(), "trade bob keep 2 via cy 0", "cy") == "reject"
    assert answer("cpu", linked_through_cy(), "trade bob keep 1 via cy 1", "cy") == "accept"


def test_cpu_never_falls_more_than_one_gold_behind_in_trades():
    table = all_on_one_road()
    for keep in [2, 2, 3, 2, 1, 2, 2, 3] * 4:
        table.state.used_cities, table.state.closed_offers = [], []
        table.send("ann", f"trade bob keep {keep}")
        table.send("bob", table.choice_of("cpu", "bob"))
        assert table.state.gold[0] - table.state.gold[1] <= 1
    assert table.state.gold[1] > 10


def test_cpu_takes_turns_at_the_larger_share():
    table = all_on_one_road(gold=(0, 0, 9))
    table.state.done_trading = [1, 2]
    for keep in (2, 1):
        offer = table.choice_of("cpu", "ann")
        assert f"keep {keep}" in offer
        table.send("ann", offer)
        table.send("bob", table.choice_of("cpu", "bob"))
    assert table.state.gold[:2] == [3, 3]


def test_cpu_does_not_pester_someone_who_has_said_no():
    table = neighbours()
    table.send("bob", "done")
    table.send("ann", table.choice_of("cpu", "ann"))
    table.send("bob", "reject")
    assert table.choice_of("cpu", "ann") == "done"


def test_cpu_takes_a_trade_that_wins_and_refuses_one_that_loses():
    assert answer("cpu", neighbours(gold=(99, 50)), "trade bob keep 1") == "reject"
    table = neighbours(gold=(50, 99))
    table.state.trade_income[0][1] = 9
    assert answer("cpu", table, "trade bob keep 2") == "accept"


def test_cpu_does_not_trade_a_win_for_a_tie():
    assert answer("cpu", neighbours(gold=(99, 100)), "trade bob keep 2") == "reject"


def test_cpu_usually_beats_obvious():
    wins = 0
    for seed in range(100_000, 100_006):
        table, cpu_seat = Table(Cities(), seed=seed), seed % 2
        while not table.result:
            seat = table.prompts()[0].seat
            name = ("ann", "bob")[seat]
            table.send(name, table.choice_of("cpu" if seat == cpu_seat else "obvious", name))
        wins += table.result.winners == [cpu_seat]
    assert wins >= 4


def test_cpu_completes_a_link_that_a_rival_has_begun():
    table = position("c3 c5", "f3 f5", roads="c4 f4 e3", gold=3)
    table.send("ann", table.choice_of("cpu", "ann"))
    assert "You can pair" in table.ask("ann", "trade")[0]


def test_cpu_opens_a_way_for_a_rival_to_link_to_it():
    table = position("c3 c5 c7", "f3 f5 f7", roads="c4 c6 f4 f6", gold=3)
    assert "would link you" not in table.ask("bob", "trade")[0]
    table.send("ann", table.choice_of("cpu", "ann"))
    assert "(3 gold) would link you to ann" in table.ask("bob", "trade")[0]


def next_trading_phase(table):
    state = table.state
    state.round += 1
    state.used_cities, state.closed_offers, state.done_trading = [], [], [1]


@pytest.mark.parametrize("player", ["easy", "cpu", "hard"])
def test_a_computer_asks_less_and_less_often_someone_who_always_says_no(player):
    table, asked = neighbours(round=0), []
    for _ in range(12):
        next_trading_phase(table)
        if (offer := table.choice_of(player, "ann")) != "done":
            asked.append(table.state.round)
            table.send("ann", offer)
            table.send("bob", "reject")
    assert asked[:2] == [1, 2]
    assert len(asked) <= 5


def test_cpu_offers_the_larger_share_once_to_someone_who_refused_the_smaller():
    table, kept = trading_phase("a1 c1", "e1 g1", roads="a2 b2 c2 d2 e2 f2 g2", round=0), []
    for reply in ("reject", "accept", "reject", "reject"):
        next_trading_phase(table)
        offer = table.choice_of("cpu", "ann")
        kept.append(offer.split()[3])
        table.send("ann", offer)
        table.send("bob", reply)
    assert kept == ["2", "1", "2", "2"]


def test_a_trade_wipes_out_earlier_rejections():
    table = all_on_one_road()
    table.send("ann", "trade bob keep 2")
    table.send("bob", "reject")
    assert table.state.rejections_of(0, 1).count == 1
    table.send("bob", "trade ann keep 2")
    table.send("ann", "accept")
    assert table.state.rejections == []


def test_easy_sometimes_takes_the_poorer_pick():
    table = position("b3", "e10", phase="pick")
    picks = [table.choice_of("easy", "ann", seed) for seed in range(40)]
    assert 0 < picks.count("pick c2") < picks.count("pick b3")


def test_only_normal_lays_a_road_that_would_give_its_only_rival_as_much():
    table = position("c3 c5 c7", "f3 f5 f7", roads="c4 c6 f4 f6", gold=3)
    assert table.choice_of("cpu", "ann").startswith("build road")
    assert table.choice_of("hard", "ann") == table.choices("ann")[0].command == "done"


def test_hard_refuses_a_fair_trade_that_would_help_a_poorer_rival_more_than_itself():
    def offered():
        return trading_phase("a3", "d2 a7 d7 g7", roads="b2 c2 b3", gold=(20, 20))

    assert [answer(player, offered(), "trade bob keep 2") for player in ("cpu", "hard")] == ["accept", "reject"]


def test_a_move_is_judged_before_the_next_roll():
    rules, view = Cities(), position("c3", "h8", gold=5).view("ann")
    chances = set()
    for seed in range(5):
        state = rules.imagine(view, Random(seed))
        rules.apply(state, 0, Done(), Play.scratch(Random(seed)))
        chances.add(rules.evaluate(state, 0))
    assert list(chances) == [pytest.approx(rules.evaluate(view, 0))]


def test_hard_passes_up_gold_that_would_end_the_game_with_a_rival_ahead():
    table = position("f8", "b3 b8 j2", gold=(97, 80), phase="pick", mover=1, dice=(2, 3))
    assert [table.choice_of(player, "bob") for player in ("cpu", "hard")] == ["pick b3", "pick c2"]


def test_the_estimated_chances_add_up_and_follow_gold_and_cities():
    rules = Cities()
    level, richer, larger = position("c3", "h8"), position("c3", "h8", gold=(9, 0)), position("c3 c6", "h8")
    assert rules.evaluate(level.state, 0) == pytest.approx(0.5, abs=0.02)
    for table in (richer, larger):
        assert rules.evaluate(table.state, 0) > 0.55
        assert rules.evaluate(table.state, 0) + rules.evaluate(table.state, 1) == pytest.approx(1)
