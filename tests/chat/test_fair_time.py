"""Time is charged only when that is fair, and a move answers the prompt that its sender could have seen."""

import re
import time

import pytest

from gm_bot.irc.message import parse
from tests.support.scripted_server import CAPABILITIES, Limits


def turn(world):
    return world.table().match.turn


@pytest.fixture(params=["with echoes", "without"])
def paced(request, make_world):
    world = make_world(
        paced=True, limits=Limits() if request.param == "with echoes" else Limits(capabilities=CAPABILITIES)
    )
    world.wait(20)
    return world


def test_the_last_of_three_pasted_lines_is_not_spent_on_the_next_round(paced):
    ann = paced.enter("ann")
    ann.send("start bots=1")
    paced.wait(20)
    for text in ("bid none", "buy 1"):
        paced.link.session.receive(parsed(ann, text), time.monotonic())
    # The new prompt leaves while the third line is already on its way.
    paced.silent = True
    paced.settle()
    paced.link.session.receive(parsed(ann, "done"), time.monotonic())
    paced.silent = False
    paced.wait(5)
    assert turn(paced) == "Round 2/10" and '"done" came before I had put this to you' in ann.private[-1]


def parsed(user, text):
    return parse(f":{user.nick}!{user.address} PRIVMSG gm :{text}")


def test_a_script_that_answers_each_prompt_at_once_is_never_refused(paced):
    ann = paced.enter("ann")
    ann.send("start bots=1")
    for number in range(1, 11):
        while "".join(ann.private).count(": cash") < number:
            paced.wait(0.25, step=0.25)
        ann.send("done")
    paced.wait(5)
    assert paced.table().record.result and "not counted" not in "".join(ann.private)


def test_an_order_just_after_the_deadline_is_not_counted_and_its_sender_is_told(paced):
    ann = paced.enter("ann")
    ann.send("start bots=1 pace=brisk")
    while turn(paced) == "Round 1/10":
        paced.wait(0.25, step=0.25)
    paced.clock.tick(0.2)
    ann.send("buy 1")
    paced.wait(5)
    assert "just after your time ran out, so it was not counted" in "".join(ann.private)
    assert "buy 1 factory" not in "".join(ann.private)


@pytest.mark.parametrize("silence", [90, 400])
def test_a_silent_link_takes_no_default_and_the_time_is_given_back(paced, silence):
    ann, _ = paced.enter("ann", "bob")
    ann.send("start bob pace=brisk")
    paced.wait(20)
    paced.silent = True
    paced.wait(silence)
    paced.silent = False
    if paced.link.session is None:
        paced.connect()
    paced.wait(35)
    assert turn(paced) == "Round 1/10"
    paced.wait(30)
    assert turn(paced) == "Round 2/10"


@pytest.mark.parametrize("step", [300, -3600])
def test_setting_the_system_clock_has_no_effect(make_world, monkeypatch, step):
    world = make_world(commands_per_minute=3)
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob pace=brisk")
    world.wait(10)
    true_time = time.time
    monkeypatch.setattr(time, "time", lambda: true_time() + step)
    assert "(50 s left)" in ann.send("status")
    world.wait(10)
    world.restart()
    world.wait(39)
    assert turn(world) == "Round 1/10"
    world.wait(12)
    assert turn(world) == "Round 2/10" and all("Round 2" in ann.send("status") for _ in range(3))
    monkeypatch.undo()


def test_a_move_sent_as_soon_as_the_bot_is_back_counts_however_many_channels_it_has(make_world):
    world = make_world(paced=True, channels=["#table", *(f"#c{number}" for number in range(9))])
    world.wait(60)
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob pace=brisk")
    world.wait(55)
    world.restart()
    world.wait(8)
    ann.send("buy 1")
    world.wait(45)
    assert "Round 1: you buy 1" in "".join(ann.private)


def test_resuming_gives_a_fresh_prompt_and_a_fair_time(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob pace=brisk")
    world.wait(57)
    ann.send("pause")
    bob.send("pause")
    ann.send("resume")
    assert "Round 1/10: cash" in bob.private[-1] and bob.private[-1].endswith("(20 s)")
    world.wait(19)
    assert turn(world) == "Round 1/10"


def test_on_a_spare_nick_players_are_told_in_private_where_to_write(world, trio):
    world.receive(":gm!gm@bot.test NICK gm_")
    assert all('send commands with "/msg gm_"' in player.private[-1] for player in trio)


def test_a_clock_waits_for_the_board_that_goes_with_its_prompt(paced):
    ann = paced.enter("ann")
    ann.send("start titanomachia bots=1")
    table = paced.table()
    while "The board follows" not in "".join(ann.private):
        paced.wait(1)
        if (prompts := table.prompts_of(0)) and all(
            clock.deadline for clock in table.record.clocks.values() if clock.seat == 0
        ):
            ann.send(table.rules.choices(table.match.view(0), prompts[0])[0].command)
    rows = len(ann.private)
    while not any(clock.deadline for clock in table.record.clocks.values()):
        paced.wait(1)
    paced.wait(30)
    assert len(ann.private) - rows >= 7 and table.record.seats[0].missed == 0
    (clock,) = table.record.clocks.values()
    assert clock.deadline - table.now() == pytest.approx(clock.seconds - 30, abs=1)


def test_beside_two_lively_tables_no_clock_runs_on_a_part_of_the_board(make_world):
    world = make_world(paced=True)
    world.wait(20)
    ann, *lively = world.enter("ann", "bob", "cy")
    ann.send("start titanomachia bots=1 level=easy pace=brisk")
    table = world.table()
    for player in lively:
        player.send("start bots=1 level=easy pace=off")
    for _ in range(200):
        for player in lively:
            player.send("buy 0")
        world.wait(1)
        if any(clock.deadline for clock in table.record.clocks.values() if clock.seat == 0):
            if table.prompts_of(0)[0].decision == "act":
                break
            ann.send("bid 0")
    place, rows = next(
        (place, int(found[1]))
        for place, line in reversed(list(enumerate(ann.private)))
        if (found := re.search(r"The board follows, in (\d+) lines", line))
    )
    assert table.prompts_of(0)[0].decision == "act" and len(ann.private) - place > rows
    assert table.record.seats[0].missed == 0


def test_the_warning_says_what_will_happen_to_this_players_orders(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob pace=brisk")
    ann.send("buy 1")
    world.wait(45)
    assert ann.private[-1].startswith("15 s left") and bob.private[-1].startswith("15 s left")
    assert ann.private[-1] != bob.private[-1]


@pytest.mark.parametrize(("stall", "step"), [(300, 0), (0, 300), (0, -300)])
@pytest.mark.parametrize("is_noticed_first", [True, False])
def test_a_crash_just_after_a_stall_or_a_step_of_the_clock_costs_no_time(
    world, monkeypatch, stall, step, is_noticed_first
):
    ann, _, cy, _ = everyone = world.enter("ann", "bob", "cy", "dee")
    for player in everyone:  # once the clock has gone back, a connection alone proves nothing
        player.log_in(player.nick)
    ann.send("start bob")
    cy.send("start dee")
    world.wait(10)
    world.clock.tick(stall)
    true_time = time.time
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: true_time() + step)
        if is_noticed_first:
            if stall:
                world.referee.give_back(stall)
            world.bot.tick()
        cy.send("buy 1")
        world.restart()
        assert all("(3 min left)" in player.send("status") for player in (ann, cy))


def test_a_clock_that_went_back_does_not_make_a_new_connection_an_old_one(world):
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob pace=daily")
    assert "cash 20" in ann.send("status")
    world.users.remove(ann)  # she quits while the bot is down
    world.restart(after=-300)
    stranger = world.enter("ann", channel=None, address=ann.address)
    world.wait(400, step=50)
    stranger.join()
    assert "cash 20" not in stranger.send("status") + " ".join(stranger.private)


def test_a_late_order_is_not_counted_for_a_round_that_a_rivals_taxes_open(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob")
    while "government" not in world.public.rpartition("On offer")[2]:
        ann.send("done")
        bob.send("done")
    bob.send("bid government min; done")
    ann.send("done")
    world.stalled = True
    bob.send("target nobody")
    ann.send("done")
    assert world.table().prompts_of(0)


def test_taking_back_a_secret_move_leaves_the_deadline_that_rivals_see(world, trio):
    bob, clocks = trio[1], world.table().record.clocks
    world.wait(1)
    before = [clock.deadline for clock in clocks.values()]
    bob.send("buy 2")
    world.stalled = True
    bob.send("undo")
    world.wait(3)
    assert [clock.deadline for clock in clocks.values()] == before and all(before)
    world.stalled = False
    world.wait(1)
    assert "cash 20" in bob.private[-1]
