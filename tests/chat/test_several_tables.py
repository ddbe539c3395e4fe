"""Several tables in one channel."""

import re

import pytest

from tests.support.errands import Errands, Step


@pytest.fixture
def four(world):
    """ann and bob play SimCapitalism as game 1; cy and dee play Odd Pot as game 2."""
    players = world.enter("ann", "bob", "cy", "dee")
    players[0].send("start bob")
    players[2].send("start oddpot dee")
    return players


def test_one_table_is_never_numbered_even_across_a_rematch(world):
    ann = world.enter("ann")
    world.stalled = True
    ann.send("start oddpot bots=1 rounds=1; pick 1")
    ann.send("pick 1; rematch")
    ann.send("rematch")
    world.stalled = False
    world.wait(1)
    assert "game 2" in world.public and "[" not in world.public + "".join(ann.private)


def test_with_several_each_public_line_has_its_number_until_one_is_left(world, four):
    ann, bob, cy, dee = four
    start = len(world.heard())
    for player, command in ((ann, "done"), (bob, "done"), (cy, "pick 1"), (dee, "pick 2"), (dee, "resign confirm")):
        assert not player.send(command).startswith("[")
    assert [line[:3] for line in world.heard()[start:]] == ["[1]", "[2]", "[2]"]
    ann.send("done")
    bob.send("done")
    assert world.heard()[-1].startswith("Round 2")


def test_people_at_one_table_each_never_need_a_number(four):
    ann, _, cy, _ = four
    assert "[1] " in ann.say("!status") and "[2] " in cy.say("!status")
    assert "wants to pause" in cy.say("!pause") and "bid" in ann.send("help") and "pick" in cy.send("moves")


def test_a_spectator_gets_the_list_and_can_name_a_table(world, four):
    watcher = world.enter("watcher")
    for line in ("tables", "status"):
        assert re.search(r"\[1\] SimCapitalism.*ann and bob.*\[2\] Odd Pot.*cy and dee", watcher.send(line))
    assert "Waiting for cy and dee" in watcher.send("game 2 status") == watcher.send("game 2")
    assert '"game 1 history"' in watcher.send("history") and "No game 9" in watcher.send("game 9 status")


def test_a_command_goes_to_the_one_table_where_it_makes_sense(world, four):
    ann = four[0]
    ann.send("start oddpot bots=1")
    assert ann.send("pick 2").startswith("[3] You pick 2") and ann.send("buy 1").startswith("[1] ")
    ann.send("start bots=1")
    assert "game 1 (SimCapitalism) or game 4" in ann.send("buy 2") and "buy 2" not in ann.send("game 1 status")
    assert ann.send("game 4 buy 2; done").startswith("[4] ") and world.table(4).match.turn == "Round 2/10"


def test_a_move_that_only_one_of_two_tables_would_take_goes_there(make_world):
    world = make_world(games=[Errands()])
    ann, bob = world.enter("ann", "bob")
    ann.send("start errands bob")
    bob.send("start errands ann")
    ann.send("step")
    assert [world.table(number).match.state.steps for number in (1, 2)] == [1, 0]


def test_my_games_puts_those_that_await_you_first(four):
    ann = four[0]
    ann.send("done")
    ann.send("start oddpot bots=1")
    assert re.match(r"\[3\] Odd Pot in #table.*YOUR MOVE: pick.*\[1\] SimCapitalism[^;]*$", ann.send("my games"))


def test_join_takes_a_number_when_several_tables_are_open(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.say("!start")
    assert '"!join 2"' in bob.say("!start cities")
    assert '"game 1 join" or "game 2 join"' in cy.send("join")
    assert "bob and cy" in cy.send("join 2") and "game 2" in bob.say("!start")


def test_start_ends_no_game_while_there_is_room_and_is_refused_when_there_is_none(make_world):
    world = make_world(table_settings={"tables_per_channel": 2})
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.send("start bots=1 pace=off")
    world.wait(3600, step=3600)
    bob.send("start bots=1")
    assert world.table(1).is_running
    cy.send("start bots=1")
    assert world.table(1).record.is_set_aside
    assert "2 tables, the most" in ann.send("start bots=1")


def test_a_game_that_its_players_paused_is_kept(make_world):
    world = make_world(table_settings={"tables_per_channel": 1})
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.send("start bob; pause")
    bob.send("yes")
    world.wait(3600, step=3600)
    assert "still on" in cy.say("!start")


def test_every_table_and_its_secrets_come_back_after_a_restart(world, four):
    ann, bob, cy, dee = four
    ann.send("buy 2")
    cy.send("resign confirm")
    world.restart()
    assert "buy 2 factories" in ann.send("status") and "buy 2 factories" not in bob.send("status")
    assert "playing Odd Pot" in dee.send("rematch") and world.table(3).record.game == "oddpot"


def test_link_finds_an_earlier_game_of_a_keyed_channel_for_its_members_alone(make_world):
    world = make_world(web={"enabled": True})
    ann = world.enter("ann")
    world.receive(":op!op@op.test MODE #table +k key")
    ann.send("start oddpot bots=1; abort; rematch")
    assert re.search(r"Game 1: \S+/games/1-\w+", ann.send("link 1")) and "/games/2-" in ann.send("link")
    assert "no game 1" in world.enter("outsider", channel=None).send("link 1")


@pytest.mark.parametrize("word", ["tables", "moves", "undo", "game", "seat", "yes", "pause", "start"])
def test_at_its_own_table_a_games_word_comes_before_the_hosts(make_world, word):
    own = type("Own", (Step,), {"__annotations__": {}, "__doc__": "Its own.", "__module__": __name__})
    own.word = word
    world = make_world(games=[type("Wordy", (Errands,), {"commands": (own,)})()])
    ann, _ = world.enter("ann", "bob")
    ann.send("start errands bob")
    ann.send(word)
    assert world.table().match.state.steps == 1 and "Its own" in ann.send(f"help {word}")


def test_a_spectators_query_is_for_the_game_that_has_begun(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.say("!start startups")
    bob.say("!start cities bots=1")
    assert "a b c d" in cy.send("board")
