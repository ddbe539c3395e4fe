import pytest

from gm_bot.api import Timer
from tests.support.errands import Errands


def round_of(world):
    return world.table().match.turn


@pytest.mark.parametrize(
    ("pace", "seconds", "warning"), [("brisk", 60, 15), ("normal", 180, 45), ("daily", 86_400, 7200)]
)
def test_a_warning_comes_and_then_the_default(world, pace, seconds, warning):
    ann, bob = world.enter("ann", "bob")
    ann.send(f"start bob pace={pace}")
    ann.send("done")
    step = seconds // 12
    world.wait(seconds - warning - step, step)
    assert "left to" not in "".join(bob.private)
    world.wait(step, step)
    assert "left to bid" in bob.private[-1] and "left to" not in "".join(ann.private)
    world.wait(warning - step, step)
    assert round_of(world) == "Round 1/10"
    world.wait(step, step)
    assert round_of(world) == "Round 2/10"


def test_with_the_pace_off_nothing_times_out(world):
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob pace=off")
    world.wait(30 * 86_400, step=86_400)
    assert round_of(world) == "Round 1/10"


def test_a_clock_starts_when_its_prompt_has_been_sent(world):
    ann, _ = world.enter("ann", "bob")
    world.stalled = True
    ann.send("start bob pace=brisk")
    world.wait(100, step=10)
    world.stalled = False
    world.wait(60)
    assert round_of(world) == "Round 1/10"
    world.wait(1)
    assert round_of(world) == "Round 2/10"


def test_the_clock_of_a_seat_out_of_reach_starts_at_once(world):
    ann = world.enter("ann")
    ann.send("start zed pace=brisk")
    ann.send("yes; done")
    world.wait(60, step=10)
    assert round_of(world) == "Round 2/10"


def test_downtime_is_not_charged_to_clocks(world, trio):
    world.wait(100)
    world.restart(after=5000)
    world.wait(1)
    world.restart(after=5000)
    world.wait(75)
    assert round_of(world) == "Round 1/10"
    world.wait(16)  # up to one heartbeat is given back
    assert round_of(world) == "Round 2/10"


def test_clocks_stop_while_the_bot_is_off_the_network_even_if_it_then_crashes(world, trio):
    world.wait(100, step=10)
    world.disconnect()
    world.wait(5000, step=100)
    world.restart()
    assert "80 s left" in world.heard()[-1]


def test_three_time_outs_make_a_player_away_until_they_speak(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob pace=brisk rounds=9")
    for _ in range(3):
        assert "away" not in world.public
        ann.send("pick 1")
        world.wait(30, step=5)
    assert "bob is away" in world.public
    told = len(bob.private)
    ann.send("pick 1")
    assert round_of(world) == "Round 5/9" and len(bob.private) == told
    bob.send("hi")
    assert "bob is back" in world.public
    ann.send("pick 1")
    ann.send("pick 1")
    assert round_of(world) == "Round 6/9"


def test_a_move_breaks_the_run_of_time_outs(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob pace=brisk rounds=9")
    for moves in (False, False, True, False, False):
        ann.send("pick 1")
        world.wait(2 if moves else 30, step=2)
        if moves:
            bob.send("pick 2")
    assert "away" not in world.public


def test_only_one_time_out_a_turn_counts_and_none_that_a_rival_provoked(make_world):
    world = make_world(games=[Errands()])
    ann, _ = world.enter("ann", "bob")
    ann.send("start errands bob pace=brisk")
    for _ in range(4):
        ann.send("step; pester")
        world.wait(5)
    assert world.table().record.seats[1].missed == 0
    world.table().match.state.mover = 1
    ann.send("pester")
    world.wait(60)
    assert (round_of(world), world.table().record.seats[1].missed) == ("Turn 2", 1)


def test_small_moves_cannot_stretch_a_turn_past_its_cap(make_world):
    world = make_world(games=[Errands()])
    ann, _ = world.enter("ann", "bob")
    ann.send("start errands bob pace=brisk")
    for _ in range(3):
        world.wait(15)
        answer = ann.send("step")
    assert "(5 s)" in answer
    world.wait(7)
    assert round_of(world) == "Turn 2"


def test_a_hidden_prompt_is_not_listed_to_others(make_world):
    world = make_world(games=[Errands()])
    ann, bob = world.enter("ann", "bob")
    ann.send("start errands bob; pester")
    assert "bob" not in ann.send("status") and "bob" not in bob.say("!status")
    assert "Answer" in bob.send("status")


def test_a_table_pauses_when_everyone_is_away_and_may_then_be_replaced(world, trio):
    world.wait(3 * 180 + 600, step=10)
    assert "Everyone is away" in world.public and round_of(world) == "Round 4/10"
    assert "Round 1/10" in world.enter("dee").send("start bots=1")


def test_a_table_where_everyone_was_away_goes_on_when_one_speaks(world, trio):
    world.wait(3 * 180, step=10)
    assert "Round 4/10: cash" in trio[0].send("resume")
    assert world.table().is_running


def test_the_last_order_and_the_deadline_resolve_the_round_once(world, trio):
    trio[0].send("done")
    trio[1].send("done")
    world.clock.tick(180)
    trio[2].send("done")
    world.wait(1)
    assert round_of(world) == "Round 2/10" and world.public.count("Round 2/10") == 1


def test_an_order_that_beats_the_new_rounds_prompt_is_not_applied_to_it(world, trio):
    world.wait(170, step=10)
    world.stalled = True
    for player in trio:
        player.send("done")
    world.wait(2)
    trio[0].send("buy 1")
    world.stalled = False
    world.wait(1)
    assert "not counted" in "\n".join(trio[0].private)
    assert "buy 1 factory" not in trio[0].send("status")
    assert "buy 1 factory" in trio[0].send("buy 1")


def test_an_answer_that_beats_a_hidden_prompt_is_not_applied_to_it(make_world):
    world = make_world(games=[Errands()])
    ann, bob = world.enter("ann", "bob")
    ann.send("start errands bob")
    world.stalled = True
    bob.send("pester")
    ann.send("step")
    world.stalled = False
    world.settle()
    assert "not counted" in ann.private[-1] and world.table().match.state.steps == 0


def test_at_daily_pace_a_returning_player_is_told_what_awaits_them(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob pace=daily")
    bob.quit()
    world.wait(4 * 3600, step=3600)
    news = world.enter("bob").send(f"rejoin {bob.code}")
    assert "Welcome back" in news and "On offer" in news and "20 hours left" in news


def test_the_tables_timer_caps_what_prompts_promise_and_is_warned_of(make_world):
    class Hurried(Errands):
        def timer(self, state):
            return Timer("all", 30)

        def on_timer(self, state, play):
            state.turn = 1000

    world = make_world(games=[Hurried()])
    ann, _ = world.enter("ann", "bob")
    ann.send("start errands bob pace=brisk")
    world.wait(9)
    ann.send("step")
    world.wait(9)
    assert "(12 s)" in ann.send("step")
    world.wait(12)
    assert "10 s left to step" in ann.private[-2] and world.table().record.result
