"""Nobody's game is ended to make room, and a game has one result."""

import re

import pytest
from eights import CrazyEights

from gm_bot.api import Variant
from gm_bot.referee.results import audit
from gm_bot.web import pages
from gm_bot.web.seat.documents import seat_json
from tests.support.errands import Errands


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


class HastyEights(CrazyEights):
    """Its computer plays the first card that fits, where a search would take most of the test's time."""

    name, players = "hasty", {"cpu": lambda view, prompt, rng: CrazyEights().choices(view, prompt)[0].command}


def test_whoever_resigns_comes_last_everywhere_though_a_computer_wins_their_seat(make_world):
    world = make_world(games=[HastyEights()])
    ann, bob = world.enter("ann", "bob")
    for _ in range(30):
        ann.send("start hasty bob pace=off")
        bob.send("resign confirm")
        start = len(world.heard())
        world.play_out()
        world.wait(5)  # even an unpaced link runs out of lines on a frozen clock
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


@pytest.mark.parametrize("rival", ["bob", "bots=1"])
@pytest.mark.parametrize("attempt", range(2))
def test_a_game_that_the_seats_decide_says_so_is_unrated_and_one_yes_gives_the_house_rules(make_world, rival, attempt):
    class Lopsided(Errands):
        variants = {"house": Variant("Fairer.", {"fair": "yes"})}

        class options_type(Errands.options_type):
            fair: bool = False

        def unfairness(self, seats, options):
            return "" if options.fair else "The first seat always wins."

    world = make_world(games=[Lopsided()])
    ann, _ = world.enter("ann", "bob")
    ann.send(f"start errands {rival} {'ann' * attempt} pace=off")
    assert "The first seat always wins" in world.public and not world.table().record.rated
    ann.send("yes")
    record = world.table().record
    assert (record.id, record.variant, record.pace, len(record.seats)) == (2, "house", "off", 2)


def test_a_first_game_against_computers_is_easy_unless_a_level_is_named(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bots=1 rounds=1")
    bob.send("start oddpot bots=1 level=normal")
    world.play_out(1)
    ann.send("start oddpot bots=1")
    assert [world.storage.table(number).record.level for number in (1, 2, 3)] == ["easy", "normal", "normal"]
