"""Telling someone who is away."""

import re

import pytest

from gm_bot.commands.speaker import Message, Speaker


@pytest.fixture
def world(make_world):
    world = make_world(sections={"notify": {"ntfy_url": "https://n.test"}})
    world.pushed = []
    world.bot.notices.push = lambda topic, text: world.pushed.append((topic, text))
    return world


@pytest.fixture
def ann(world):
    """bob, who has a phone, has ended his round of a daily game and gone."""
    ann, bob = world.enter("ann"), world.enter("bob", account="bob")
    ann.send("start bob pace=daily rounds=2")
    bob.send("notify on; done")
    bob.quit()
    return ann


def test_a_turn_that_was_withdrawn_and_comes_again_is_told_again(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start titanomachia bob pace=daily")
    bob.send("notify on")
    table = world.table()
    world.play_out(until=lambda: "turn" in table.match.turn and table.prompts_of(table.seat_named("ann")))
    bob.quit()
    ann.send("done")
    assert "takes back" in ann.send("undo") and len(world.pushed) == 1
    world.wait(3600, step=3600)
    ann.send("done")
    assert len(world.pushed) == 2


def test_a_vote_and_a_result_are_told_and_the_result_is_heard_on_return(world, ann):
    ann.send("abort")
    assert "A vote to end the game" in world.pushed[-1][1]
    ann.send("resign confirm")
    world.wait(100, step=50)
    assert "won by bob" in world.pushed[-1][1] and "won by bob" in " ".join(world.server.memos)
    world.enter("cy").send("start bots=1; abort; rematch")
    world.restart()
    assert "Game 1 is over, won by bob" in " ".join(world.enter("bob", account="bob").private)


def test_notices_go_on_while_irc_is_down(world, ann):
    table = world.table()
    world.disconnect()
    table.obstacle = None  # as when a player's page is open
    speaker = Speaker(world.referee.members.get(table.record.seats[0].member), "link", "ann", "", seat_link=table)
    assert world.chat.router.run(speaker, Message("done")) == []
    assert [text for _, text in world.pushed] == ["Your turn in SimCapitalism, game 1 in #table, 24 hours left."]


def test_the_last_warning_reaches_the_phone_of_someone_who_seems_to_be_there(world):
    ann, bob = world.enter("ann", "bob")
    bob.send("notify on")
    ann.send("start bob; done")
    world.wait(170, step=10)
    assert [text.rpartition(", ")[2] for _, text in world.pushed] == ["40 s left."]


def test_nobody_is_told_of_a_turn_merely_because_the_bot_has_restarted(world):
    _, bob = world.enter("ann", "bob")
    bob.send("notify on; start ann")
    world.restart(after=30)
    world.bot.notices.push = lambda *notice: world.pushed.append(notice)
    world.wait(10)
    assert not world.pushed


def test_another_person_with_the_same_nick_does_not_ring_ones_phone(world):
    sam, ann = world.enter("sam", "ann")
    assert re.search(r"gm-\w{24}", sam.send("notify on"))
    sam.quit()
    for address in ("other@elsewhere.test", sam.address):
        other = world.enter("sam", address=address)
        ann.send("start sam pace=daily")
        other.quit()
        world.wait(24 * 3600, step=3600)
    assert not world.pushed


def test_a_notice_of_a_secret_channels_game_names_neither_it_nor_its_players(world, ann):
    world.receive(":op!op@op.test MODE #table +s")
    ann.send("done; abort")
    ann.send("resign confirm")
    assert len(world.pushed) == 3 and not re.search("#table|ann|bob", " ".join(text for _, text in world.pushed))
