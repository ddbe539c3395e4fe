import pytest

from tests.tournaments.helpers import begin

DAY = 86400


@pytest.fixture
def duo(world):
    users = world.enter("ann", "bob")
    users[0].send("start bob pace=daily")
    users[1].send("done")
    return users


def missed(world, name, game=1):
    table = world.table(game)
    return table.record.seats[table.seat_named(name)].missed


def test_it_stops_the_clock_over_a_restart_and_then_gives_back_the_time_that_was_left(world, duo):
    ann, bob = duo
    world.wait(14 * 3600, step=7 * 3600)
    ann.send("holiday 3")
    assert "holiday until Fri 4 Jan 2030 at 14:00 UTC" in world.public
    for line in ("status", "nudge", "skip ann"):
        assert "4 Jan" in bob.send(line)
    world.restart(after=DAY)
    world.wait(2 * DAY + 9 * 3600, step=3600)
    assert missed(world, "ann") == 0 and "back from holiday" in world.public
    world.wait(2 * 3600, step=3600)
    assert missed(world, "ann") == 1


def test_it_covers_a_game_that_begins_during_it_but_not_rivals_nor_quicker_games(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("holiday a week")
    bob.send("start ann pace=daily")
    bob.send("start ann pace=brisk")
    assert "still runs in game 2" in ann.send("holiday")
    world.wait(DAY + 7200, step=3600)
    assert (missed(world, "ann"), missed(world, "bob")) == (0, 1)
    assert missed(world, "ann", game=2) > 0


def test_twenty_days_are_all_that_any_year_has_and_coming_back_early_saves_whole_days(world, duo):
    ann, _ = duo
    assert '"holiday 20"' in ann.send("holiday 21")
    ann.send("holiday 15")
    world.wait(DAY + 3600, step=DAY + 3600)
    assert "18 days left" in ann.send("holiday off")
    assert world.table().record.seats[world.table().seat_named("ann")].holiday == ""
    assert "8 days left" in ann.send("holiday 10")
    assert "1 day left" in ann.send("holiday 17 days")
    world.wait(300 * DAY, step=300 * DAY)
    assert "You have 1 day" in ann.send("holiday 2")
    world.wait(70 * DAY, step=70 * DAY)
    assert "stopped until" in ann.send("holiday 20")


@pytest.mark.parametrize("line", ["holiday 7?", "holiday -1", "holiday 1.5", "holiday next week", "if I holiday 3"])
def test_anything_but_a_plain_order_takes_no_holiday(world, duo, line):
    duo[0].send(line)
    assert not any(each.holidays for each in world.referee.members)


@pytest.mark.parametrize("is_allowed", [True, False])
def test_a_tournament_may_forbid_it(world, is_allowed):
    users = world.enter("ann", "bob")
    begin(world, users, f"pace=daily holidays={'yes' if is_allowed else 'no'}")
    assert ("still runs" in users[0].send("holiday 5")) != is_allowed
    world.wait(DAY + 7200, step=3600)
    assert world.table().record.is_live == is_allowed
