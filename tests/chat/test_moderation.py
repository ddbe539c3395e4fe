"""Admins, channel operators, and settings by channel."""

import re

import pytest

from gm_bot.config import Settings
from gm_bot.problem import Problem


@pytest.fixture
def world(make_world):
    club = {"games": ["cities", "technopoly"], "default": "cities", "pace": "daily", "variant": "original"}
    return make_world(admins=["root"], channels=["#table", "#club"], sections={"channels": {"#Club": club}})


@pytest.fixture
def admin(world):
    return world.enter("boss", account="root")


def test_a_channel_has_its_own_games_default_pace_and_variant(world):
    ann = world.enter("ann", channel="#club")
    assert "not played in #club" in ann.send("start startups bots=1") and "startups" not in ann.send("games")
    ann.send("start bots=1")
    record = world.table("#club").record
    assert (record.game, record.pace, record.variant) == ("cities", "daily", "original") and record.options[
        "rounds"
    ] == "0"


def test_reloading_applies_what_it_can_names_the_rest_and_keeps_the_old_on_a_mistake(world, trio):
    wanted = world.settings.model_dump(exclude_unset=True)
    wanted["irc"] |= {"nick": "referee", "channels": ["#table", "#new"]}
    news = world.bot.reload(Settings.model_validate(wanted | {"games": {"default": "startups"}}))
    world.wait(1)
    assert "changed: irc.channels, games.default" in news and "need a restart: irc.nick" in news
    assert '[channels."#Club"] is for a channel that is not in irc.channels' in news
    assert world.joined == {"#table", "#new"} and world.table().is_running
    with pytest.raises(Problem, match=r"games\.default"):
        world.bot.reload(Settings.model_validate(wanted | {"games": {"default": "chess"}}))
    assert "Startups" in world.enter("dee").send("start")


def test_removing_a_player_leaves_the_game_going(world, admin, caplog):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob")
    assert "Nobody called zed" in admin.send("admin remove zed")
    with caplog.at_level("INFO"):
        admin.send("admin remove bob")
    assert "An admin has removed bob" in world.public and "remove 'bob' from game 1" in caplog.text
    assert "not playing" in bob.send(f"rejoin {bob.code}; buy 1")
    world.play_out()
    assert world.table().record.result and not world.table().record.rated


def test_a_ban_takes_the_seat_and_its_link_is_remembered_and_can_be_lifted(make_world):
    world = make_world(admins=["root"], web={"enabled": True})
    ann, bob, admin = *world.enter("ann", "bob"), world.enter("boss", account="root")
    ann.send("start bob")
    bob.send("seat")
    admin.send("admin ban *!*@bob.test")
    assert "is banned" in world.public and not any(seat.token_hashes for seat in world.table().record.seats)
    world.restart()
    bob.rename("rob")
    assert "banned" in bob.send("start") and bob.send("help") == "" and "banned rob" in ann.send("start rob")
    admin.send("admin unban *!*@bob.test")
    assert "opens a table" in bob.send("start")


def test_a_ban_can_be_for_one_channel_and_finds_a_player_who_has_gone(world, admin, trio):
    world.enter("dee", channel="#club").send("start bots=1")
    admin.send("admin ban dee #table")
    assert not world.table(2).record.handovers and "admin unban dee #table" in admin.send("admin unban dee")
    trio[1].quit()
    assert "bob (*!bob@bob.test) is banned" in admin.send("admin ban bob") and world.table(1).record.seats[1].computer
    assert "The account zed is banned" in admin.send("admin ban zed")


def test_a_wrong_name_or_number_is_refused_and_changes_nothing(world, admin, trio, caplog):
    world.enter("dee", channel="#club").send("start bots=1")
    admin.send("admin pause 2")
    caplog.clear()
    refusals = {
        "ban bob #nowhere": "no channel called", "ban gm": "my own nick", "ban cpu1": "no account or address",
        "part #nowhere": "not in #nowhere", "pause 2": "left to pause", "resume 1": "No such game is paused",
        "remove bob 2": "in another game", "abort 9": "No such game is on",
    }  # fmt: skip
    with caplog.at_level("INFO"):
        for command, cause in refusals.items():
            assert cause in admin.send(f"admin {command}")
    assert "Admin" not in caplog.text


def test_a_channels_operator_moderates_its_tables_and_no_others(world, trio):
    op = world.enter("op")
    world.enter("dee", channel="#club").send("start bots=1")
    assert "for the admins" in op.send("admin tables")
    world.receive(":x!x@x.test MODE #table +o op")
    assert "game 2" not in op.send("admin tables") and "No such game" in op.send("admin abort 2")
    assert "for the admins" in op.send("admin void 1")
    op.send("admin pause 1")
    assert "only an admin" in trio[0].send("resume") and "paused by an admin" in op.send("admin tables")
    op.send("admin resume 1; admin ban dee")
    assert world.table(1).is_running and not world.table(2).record.handovers


def test_voiding_a_game_leaves_the_ratings_that_the_others_alone_would_give(make_world):
    def ratings_after(winners, voided=None):
        world = make_world(admins=["root"])
        players, admin = world.enter("ann", "bob"), world.enter("boss", account="root")
        for winner in winners:
            players[0].send("start oddpot bob rounds=1")
            players[winner].send("pick 1")
            players[1 - winner].send("pick 2")
        if voided:
            assert "voided" in admin.send(f"admin void {voided}") and "not a finished, rated" in admin.send(
                f"admin void {voided}"
            )
        history = [each[-1] for each in world.storage.ratings_over_time(world.table().record.seats[0].player, 10)]
        return re.findall(r"(\w+ \d+) \(", admin.send("top oddpot")), history

    assert ratings_after([0, 1, 0], voided=2) == ratings_after([0, 0]) != ratings_after([0, 1, 0])


def test_banned_from_every_channel_the_bot_is_unhealthy(make_world):
    world = make_world()
    world.wait(2)
    assert world.storage.last_heartbeat()[1]
    world.banned.add("#table")
    world.receive(":op!op@op.test KICK #table gm :out")
    world.wait(2)
    assert not world.storage.last_heartbeat()[1] and world.link.missing_channels == 1
