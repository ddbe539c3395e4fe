"""What machines and networks do to a table."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.errands import Errands, State
from tests.support.scripted_server import CAPABILITIES, Limits


def sql(world, statement):
    with closing(sqlite3.connect(world.settings.database.path)) as other, other:
        return other.execute(statement).fetchall()


def test_a_move_that_was_saved_but_not_yet_answered_is_answered_after_a_crash(world, trio):
    world.stalled = True
    trio[0].send("buy 2")
    world.stalled = False
    world.restart()
    assert "you buy 2 factories" in "\n".join(trio[0].private)


def test_delivered_lines_are_not_said_again_after_a_crash(world, trio):
    trio[0].send("buy 2")
    world.wait(3)
    told = len(trio[0].private)
    world.restart()
    assert len(trio[0].private) == told and sql(world, "SELECT * FROM outbox") == []


def test_a_line_that_the_server_never_acknowledged_goes_again_on_the_next_connection(make_world):
    world = make_world(limits=Limits(capabilities=CAPABILITIES))
    trio = world.enter("ann", "bob")
    trio[0].send("start bob")
    world.wait(3)
    trio[0].send("buy 2")
    world.disconnect()
    world.connect()
    assert "\n".join(trio[0].private).count("you buy 2 factories") == 2


@pytest.mark.parametrize("fault", ["locked", "full", "read-only", "failing to commit"])
def test_a_database_fault_gets_no_false_receipt_and_mends_by_itself(world, trio, fault, caplog):
    own, other = world.connection.connection.driver_connection, sqlite3.connect(world.settings.database.path)
    if fault == "locked":
        other.execute("BEGIN IMMEDIATE")
    elif fault == "full":
        own.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
    elif fault == "read-only":
        own.execute("PRAGMA query_only = ON")
    else:
        own.set_authorizer(lambda _action, what, *_: sqlite3.SQLITE_DENY if what == "COMMIT" else sqlite3.SQLITE_OK)
    for count in range(400):
        before, answer = world.table().match.snapshot, trio[0].send(f"buy {count % 2 + 1}")
        if "you buy" not in answer:
            break
    assert "Not saved" in answer and "send it again" in answer
    assert world.table().match.snapshot == before and not world.referee.keeper.writer.writable
    assert "Round 1/10" in trio[0].send("status")

    other.close()
    own.set_authorizer(None)
    own.execute("PRAGMA max_page_count = 100000")
    own.execute("PRAGMA query_only = OFF")
    world.wait(2)
    assert sql(world, "SELECT state FROM games") == [(before.state,)]
    assert world.referee.keeper.writer.writable and "you buy" in trio[0].send("buy 1")
    assert "Moves are refused" in caplog.text
    caplog.clear()


def test_a_start_that_cannot_be_saved_leaves_no_table(world, caplog):
    ann = world.enter("ann")
    world.connection.connection.driver_connection.execute("PRAGMA query_only = ON")
    assert "Not saved" in ann.send("start bots=1")
    assert world.table() is None and world.public == ""
    caplog.clear()


def test_a_game_that_raises_pauses_its_own_table_only_and_logs_no_secret(make_world, caplog):
    world = make_world(games=[Errands()], channels=["#table", "#other"])
    ann, _ = world.enter("ann", "bob")
    cy = world.enter("cy", channel="#other")
    ann.send("start errands bob; step")
    cy.send("start bots=1")
    assert "not counted" in ann.send("step; crash")
    assert "paused by a fault" in world.public and "you buy" in cy.send("buy 1")
    assert "ValueError" in caplog.text and "4711" not in caplog.text
    ann.send("resume")
    assert "1 steps" in ann.send("status")
    caplog.clear()


def test_a_computer_that_fails_takes_the_default(make_world, caplog):
    world = make_world(games=[Errands()])
    world.enter("ann").send("start errands bots=1; pester")
    assert world.table().match.state.pestered == [] and "takes the default" in caplog.text


@pytest.mark.parametrize(
    "damage", ["state = '{}'", "state_version = 99", "record = replace(record, 'simcapitalism', 'gone')"]
)
def test_a_game_that_will_not_load_is_kept_and_stops_no_other(make_world, damage, caplog):
    world = make_world(channels=["#table", "#other"])
    ann, cy = world.enter("ann"), world.enter("cy", channel="#other")
    ann.send("start bots=1")
    cy.send("start bots=1")
    sql(world, f"UPDATE games SET {damage} WHERE id = 1")
    stored = sql(world, "SELECT state, state_version FROM games WHERE id = 1")
    world.restart()
    world.wait(30, step=10)
    assert "cannot be loaded" in ann.send("status") and "you buy" in cy.send("buy 1")
    assert "Round 1/10" in ann.send("start bots=1")
    assert sql(world, "SELECT state, state_version FROM games WHERE id = 1") == stored
    assert all("cannot be loaded" in record.getMessage() for record in caplog.records if record.levelname == "ERROR")
    caplog.clear()


def test_a_stored_state_is_upgraded_step_by_step(make_world):
    class Later(Errands):
        state_version = 3

        def upgrade(self, data, version):
            return State(**data).model_dump() | {"steps": data["steps"] * 10 + version}

    world = make_world(games=[Errands()])
    ann, _ = world.enter("ann", "bob")
    ann.send("start errands bob; step")
    world.registry._by_word["errands"] = Later()
    world.restart()
    assert "112 steps" in ann.send("status")


def test_a_kick_pauses_the_table_until_the_bot_is_back(world, trio):
    world.banned.add("#table")
    world.joined.clear()
    world.receive(":op!op@op.test KICK #table gm :out")
    assert all("kicked from #table" in player.private[-1] for player in trio)
    world.wait(1000, step=10)
    assert "paused" in trio[0].send("buy 1")
    assert sum(line.startswith("JOIN") for line in world.sent) < 12
    world.banned.clear()
    world.wait(300, step=10)
    assert "I am back. Game 1, Round 1/10" in world.public


def test_a_table_pauses_while_the_bot_cannot_speak_and_loses_no_announcement(world, trio):
    world.wait(2)
    world.muted.add("#table")
    for player in trio:
        player.send("done")
    world.wait(1000, step=10)
    assert all("\n".join(player.private).count("I cannot speak in #table") == 1 for player in trio)
    world.muted.clear()
    world.receive(":op!op@op.test MODE #table +v gm")
    world.wait(2)
    assert "Round 2/10" in world.heard()[-1] and "goes on" in trio[0].private[-1]
    assert world.table().is_running and world.table().match.turn == "Round 2/10"


def test_the_bot_joins_only_the_channels_that_it_was_given(world):
    world.enter("stranger").act("INVITE gm #trap")
    world.wait(10)
    assert world.joined == {"#table"}
    world.joined.add("#forced")
    world.receive(":gm!gm@bot.test JOIN #forced")
    assert world.joined == {"#table"}


def test_clocks_stand_still_while_moves_cannot_be_saved(world, trio, caplog):
    database = world.connection.connection.driver_connection
    database.execute("PRAGMA query_only = ON")
    assert "Not saved" in trio[0].send("buy 1")
    world.wait(1000, step=10)
    database.execute("PRAGMA query_only = OFF")
    world.wait(5)
    assert "Round 1: you buy 1" in trio[0].send("buy 1")
    caplog.clear()
