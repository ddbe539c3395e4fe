"""Whose line goes next, at the default pace of one a second."""

import pytest


@pytest.fixture
def world(make_world):
    world = make_world(burst=5, lines_per_second=1, channels=["#table", "#other"])
    world.wait(30)
    return world


def targets(world, since):
    return [target for target, _ in world.said[since:]]


def test_a_receipt_goes_ahead_of_a_board(world):
    ann, watcher = world.enter("ann"), world.enter("watcher", channel="#other")
    ann.send("start bots=1")
    watcher.send("start cities bots=1")
    world.wait(30)
    watcher.send("board")
    assert "you buy" in ann.send("buy 1")


def test_queries_leave_most_of_the_burst_for_a_round(world):
    players, spammer = world.enter("ann", "bob", "cy", "dee", "eve", "fay"), world.enter("spammer")
    players[0].send("start bob cy dee eve fay")
    world.wait(30)
    for player in players[1:]:
        player.send("done")
    for topic in ["bid", "buy", "start", "stats", "top", "sub"] * 4:
        spammer.send(f"help {topic}; rules; games")
        world.wait(1)
    since = len(world.said)
    players[0].send("done")
    assert len(world.said) - since >= 2
    world.wait(7)
    assert all("Round 2/10" in player.private[-1] for player in players)
    assert targets(world, since)[:7].count("spammer") == 0


def test_tables_take_turns_and_a_waiting_query_gets_under_a_quarter(world):
    here = world.enter("a1", "a2", "a3", "a4", "a5", "a6")
    there = world.enter("b1", "b2", "b3", "b4", "b5", "b6", channel="#other")
    asker = world.enter("asker")
    world.stalled, since = True, len(world.said)
    here[0].send("start a2 a3 a4 a5 a6")
    there[0].send("start b2 b3 b4 b5 b6")
    asker.send("help; rules; games")
    world.stalled = False
    world.wait(20)
    order = targets(world, since)[:17]
    assert 1 <= order.count("asker") <= 4
    tables = [target[0] == "b" or target == "#other" for target in order if target != "asker"]
    assert tables[:10] == [False, True] * 5


def test_a_repeated_query_replaces_the_queued_one(world):
    asker = world.enter("asker")
    world.stalled = True
    for _ in range(20):
        asker.send("help start")
    world.stalled = False
    world.wait(30)
    assert len(asker.private) == 1


def test_a_players_backlog_of_receipts_shares_lines(world):
    ann = world.enter("ann")
    ann.send("start bots=1")
    world.wait(30)
    world.stalled, told = True, len(ann.private)
    for _ in range(9):
        ann.send("buy 1")
    world.stalled = False
    world.wait(10)
    assert len(ann.private) - told <= 4 and "".join(ann.private[told:]).count("you buy 1") == 9


def test_what_waits_for_an_absent_player_is_bounded(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob rounds=20")
    world.wait(10)
    bob.part()
    for _ in range(15):
        world.table().record.seats[1].missed = 0
        ann.send("pick 1")
        world.wait(100, step=10)
    assert 1 <= world.chat.outbox.backlog(world.chat.tables.of(world.table()), 1) <= 9
