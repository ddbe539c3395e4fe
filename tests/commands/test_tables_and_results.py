"""Nobody's game is ended to make room, and a game has one result."""

import re

from gm_bot.referee.results import audit
from gm_bot.web import pages
from gm_bot.web.seat.documents import seat_json


def test_one_person_has_two_tables_against_computers_and_an_idle_game_is_only_set_aside(make_world):
    world = make_world(table_settings={"tables_per_channel": 2})
    ann, bob, watcher = world.enter("ann", "bob", "watcher")
    ann.send("start bob pace=off; buy 2")
    world.wait(3600, step=3600)
    answers = [watcher.send("start bots=1") for _ in range(4)]
    assert ["Round 1/10" in answer for answer in answers] == [True, True, False, False]
    assert [table.record.is_set_aside for table in world.referee.tables] == [True, False, False]
    world.restart()
    assert "not counted" in ann.send("buy 1") and "goes on" in bob.send("resume")
    assert "2 factories" in ann.send("status") and not world.table(1).record.is_set_aside


def test_a_new_connection_does_not_get_round_the_limit_on_tables_against_computers(world):
    for _ in range(3):
        watcher = world.enter("watcher")
        answer = watcher.send("start bots=1")
        watcher.quit()
    assert "the most that one person may" in answer and world.referee.tables.last_id == 2


def test_whoever_resigns_comes_last_everywhere_though_a_computer_wins_their_seat(world):
    ann, bob = world.enter("ann", "bob")
    for _ in range(30):
        ann.send("start eights bob pace=off")
        bob.send("resign confirm")
        start = len(world.heard())
        world.play_out()
        table = world.table()
        seat = table.seat_named("bob")
        if seat in table.record.result.winners:
            break
    assert seat in table.record.result.winners
    assert not re.search(r"bob wins|won by bob", " ".join([*world.heard()[start:], ann.send("history 20; status")]))
    assert ann.send("results").startswith(f"{table.record.id}. {table.record.title}: ann beat bob")
    documents = pages.game_json(world.storage, table), seat_json(table, 1 - seat)
    assert all(each["result"]["winners"] == [1 - seat] for each in documents)
    assert not audit.verify(audit.export(table.record, world.storage.journal(table.record.id)), table.rules).failed
