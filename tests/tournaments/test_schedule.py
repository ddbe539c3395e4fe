import time
from datetime import UTC, datetime, timedelta

from dateutil.rrule import rrulestr
from icalendar import Calendar

from tests.tournaments.helpers import cup, live_tables, play_round, points

NEW_YORK = {"timezone": "America/New_York"}


def go_to(world, moment):
    world.wait(step := moment.replace(tzinfo=UTC).timestamp() - time.time(), step=step)


def test_a_weekly_one_keeps_its_hour_across_a_change_of_the_clocks(make_pages):
    pages = make_pages(table_settings=NEW_YORK)
    world, users = pages.world, pages.world.enter("ann", "bob")
    answer = users[0].send("tournament new cup simcapitalism at=8 March 8pm every=week")
    assert "Fri 8 Mar 2030 at 20:00 EST" in answer
    for user in users:
        user.send("tournament join cup")

    [event] = Calendar.from_ical(pages.fetch("/tournaments/cup/calendar.ics").content_text).walk("VEVENT")
    weekly = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start)
    starts = [datetime(2030, 3, 9, 1), datetime(2030, 3, 16, 0)]  # in UTC
    assert [each.astimezone(UTC).replace(tzinfo=None) for each in weekly[:2]] == starts

    for number, start in enumerate(starts, 1):
        go_to(world, start - timedelta(minutes=1))
        assert not live_tables(world) and world.public.count("Playing: ann, bob.") == number
        world.wait(60, step=60)
        assert len(live_tables(world)) == 1
        play_round(world, users)
        pages.restart()
    assert [each.state for each in world.storage.tournaments()] == ["open", "finished", "finished"]
    assert "Last time" in users[0].send("standings cup")
    users[0].send("tournament cancel cup")
    assert not world.referee.tournaments.live


def test_a_date_that_could_be_two_is_asked_about_and_either_answer_works_as_printed(world):
    ann = world.enter("ann")
    answer = ann.send("tournament new cup cities at=3/4 20:00 rounds=2")
    assert "4 Mar" in answer and "3 Apr" in answer and not world.storage.tournaments()
    ann.send("yes")
    assert (cup(world).at, cup(world).rounds) == (datetime(2030, 3, 4, 20, tzinfo=UTC).timestamp(), 2)
    ann.send(ann.send("tournament new vase cities at=3/4 20:00").split('"')[-2])
    assert cup(world, "vase").at == datetime(2030, 4, 3, 20, tzinfo=UTC).timestamp()


def test_it_is_called_off_if_too_few_join_or_the_bot_is_hours_late(world):
    users = world.enter("ann", "bob")
    for name in ("few", "late", "slow"):
        users[0].send(f"tournament new {name} cities at=in 5 minutes {'pace=daily' * (name == 'slow')}")
        for user in users[: 1 + (name != "few")]:
            user.send(f"tournament join {name}")
    world.restart(after=3 * 3600)
    world.wait(2)
    assert [cup(world, name).state for name in ("few", "late", "slow")] == ["cancelled", "cancelled", "playing"]
    assert world.public.count("It is cancelled") == 2


def test_a_weekly_season_begins_afresh_as_it_ends(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("tournament new cup simcapitalism format=season every=week")
    ann.send("start bob")
    ann.send("done")
    bob.send("resign confirm")
    assert points(world) == {"ann": 1, "bob": 0}
    world.wait(7 * 86400, step=86400)
    assert (cup(world).state, points(world), cup(world).previous) == ("playing", {}, 1)
