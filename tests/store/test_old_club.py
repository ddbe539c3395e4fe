"""A database that release 1.1.0 made by make_old_club.py, which says who sits where, comes through whole."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gm_bot.cli import upkeep
from gm_bot.problem import Problem
from gm_bot.referee.seating import tokens
from gm_bot.store.database import open_for_bot
from gm_bot.store.restoring import restore
from tests.store.faults import contents

NOTED = json.loads(Path(__file__).with_name("old_club.json").read_text())
OLD = gzip.decompress(Path(__file__).with_name("old_club.sqlite3.gz").read_bytes())
LAST_ALIVE = "2026-12-05 00:00:10"


@pytest.fixture
def club(make_world):
    sections = {"notify": {"ntfy_url": "https://ntfy.test"}}
    world = make_world(
        channels=["#table", "#den"], admins=["root"], web={"enabled": True}, sections=sections,
        table_settings={"tables_per_channel": 10},
    )  # fmt: skip
    world.crash()
    world.clock.move_to(LAST_ALIVE)
    world.path = world.settings.database.path
    world.path.write_bytes(OLD)
    world.boot()
    return world


def stayed(club, nick, **facts):
    """Someone whose connection has been up since before the upgrade."""
    user = club.enter(nick, channel=None, **facts)
    user.connected_at = 1
    user.join("#den" if nick == "jo" else "#table")
    club.wait(2)
    return user


def with_code(club, whose):
    user = club.enter(f"phone{len(club.users)}")
    assert "yours again" in user.send(f"rejoin {NOTED[whose]}")
    return user


def games_of(club, user):
    (person,) = (each for each in club.chat.tables.of(club.table(5)).channel.members if each.nick == user.nick)
    tables = (table for table in club.referee.tables if table.record.is_live)
    return [table.record.id for table in tables if person in club.people(table.record.id).values()]


def migrated(path, *edits):
    path.write_bytes(OLD)
    with closing(sqlite3.connect(path)) as database, database:
        for edit in edits:
            database.execute(edit)
    with open_for_bot(path):
        pass
    return contents(path)


def test_whoever_has_stayed_connected_or_logs_in_has_their_seat_and_record_with_no_code(club):
    users = [stayed(club, "ann"), stayed(club, "bob"), club.enter("cy", account="Cyrus", address="new@new.test")]
    for user in users:
        assert games_of(club, user) == [5]
        assert re.findall(r"\d+", user.send("stats")) == re.findall(r"\d+", NOTED["stats"][user.nick])
    assert "buy 2" in users[0].send("status")


def test_a_look_alike_who_connects_after_the_upgrade_needs_the_code(club):
    ann = club.enter("ann")
    club.wait(2)
    assert games_of(club, ann) == [] and "buy 2" not in ann.send("status")
    ann.send(f"rejoin {NOTED['ann']}")
    assert "buy 2" in ann.send("status")


def test_two_people_under_one_nick_share_a_record_and_no_secret(club):
    first, second = with_code(club, "first sam"), with_code(club, "second sam")
    assert (games_of(club, first), games_of(club, second)) == ([6], [7])
    assert len({club.referee.members.get(club.table(each).record.seats[0].member).record for each in (6, 7)}) == 1


def test_a_seat_that_changed_hands_is_its_holders_and_its_result_its_first_players(club):
    assert games_of(club, stayed(club, "dee")) == [] and "fits no" in club.enter("x").send(f"rejoin {NOTED['dee']}")
    assert games_of(club, with_code(club, "eve")) == [6]
    assert club.referee.members.get(club.table(6).record.seats[1].player).name == "dee"


def test_someone_who_was_vouched_for_plays_on_and_the_owners_code_opens_nothing_else_of_theirs(club):
    ivy = stayed(club, "ivy")
    assert games_of(club, ivy) == [9, 10]
    assert games_of(club, with_code(club, "hal")) == [9] and games_of(club, ivy) == [10]


def test_links_open_their_seats_and_a_guest_is_a_member_and_someone_who_never_came_is_not(club):
    assert tokens.seat_with_token(club.table(5), NOTED["link"]) == 1
    guest = club.table(8).record.seats[tokens.seat_with_token(club.table(8), NOTED["guest"])]
    assert club.referee.members.get(guest.member).guest and guest.is_unclaimed
    assert not club.table(7).record.seats[1].member and not club.referee.members.called("nemo")


@pytest.mark.parametrize("nick", ["kim", "jo"], ids=["its line was waiting", "at an open table"])
def test_someone_whom_no_code_had_reached_is_given_one_and_none_is_stored_in_the_clear(club, nick):
    assert b'"rejoin ' in OLD and "rejoin " not in repr(contents(club.path))
    user = stayed(club, nick)
    assert nick == "jo" or "You are playing SimCapitalism" in " ".join(user.private)
    assert "yours again" in club.enter("phone").send(f"rejoin {user.code}")


def test_topics_and_lists_are_their_members(club):
    member = {each.name: each for each in club.referee.members}
    assert (member["ann"].notify, member["cy"].notify) == (NOTED["topic"], "off")
    assert [name for name in sorted(member) if "#table" in member[name].on_call] == ["bob", "cy"]
    club.enter("boss", account="root")
    club.enter("newcomer").send("start cities")
    assert club.table().seat_named("boss") is not None


def test_bans_bind_where_they_did_and_can_be_lifted(club):
    pest, spammer = club.enter("pest"), club.enter("other", account="Spammer").join("#den")
    assert "banned" in pest.send("start bots=1") and "banned" in spammer.send("#table start bots=1")
    assert "banned" not in spammer.send("#den start bots=1")
    club.enter("boss", account="root").send("admin unban *!*@pest.test")
    assert "banned" not in pest.send("start bots=1")


def test_an_open_vote_keeps_its_proposer(club):
    stayed(club, "bob").send("abort")
    assert club.table(5).record.is_live
    club.enter("cy", account="Cyrus").send("abort")
    assert club.table(5).record.phase == "aborted"


def test_a_vote_on_a_seat_says_whose_and_names_the_newcomer_by_id(tmp_path):
    vote = json.dumps({"sub 1 fay": {"proposer": 0, "expires": 9e9, "agreed": [2], "accepted": False}})
    after = migrated(tmp_path / "db", f"UPDATE games SET record = json_set(record, '$.motions', json('{vote}'))")
    (fay,) = (number for number, text in after["members"] if json.loads(text)["name"] == "fay")
    vote = json.loads(after["games"][0][4])["motions"][f"sub 1 {fay}"]
    assert (vote["subject"], vote["agreed"], vote["command"]) == (1, [2], "sub \ue001 fay")


def test_ratings_of_pruned_games_and_charts_follow_their_players(club):
    ann = stayed(club, "ann")
    assert len(club.storage.ratings_over_time(club.table(5).record.seats[0].player, 10)) == 3
    club.enter("boss", account="root").send("admin void 4")
    assert "after 3 rated games" in ann.send("stats")


def test_someone_forgotten_stays_so_and_someone_forgotten_now_leaves_no_id_derived_from_their_name(club):
    (former,) = (each for each in club.referee.members if each.name.startswith("former_"))
    assert not (former.mask or former.account or former.code_hashes) and "of 1" in club.enter("x").send(
        f"stats {former.name}"
    )
    derived = club.referee.members.called("dee")[0].id
    assert derived in repr(contents(club.path))
    club.crash()
    upkeep.forget(club.path, "dee", True, club.settings.backup_folder)
    for file in (club.path, *club.path.parent.glob("*.before-*")):
        assert derived.encode() not in file.read_bytes() and b'"dee"' not in file.read_bytes()
    club.boot()
    assert games_of(club, with_code(club, "eve")) == [6]


def test_forget_refuses_a_player_by_their_account_with_a_cure_that_works(club):
    with pytest.raises(Problem, match="game 5") as refusal:
        upkeep.forget(club.path, "cyrus", False, club.settings.backup_folder)
    club.enter("boss", account="root").send(str(refusal.value).split('"')[1])
    club.crash()
    upkeep.forget(club.path, "cyrus", True, club.settings.backup_folder)
    assert b"yrus" not in club.path.read_bytes()


def test_a_backup_from_before_the_upgrade_has_the_same_members_as_the_database_that_went_on(club, tmp_path):
    phone = with_code(club, "ann")
    club.wait(60)
    club.crash()
    (backup := tmp_path / "backup").write_bytes(OLD)
    restore(club.path, backup)
    club.boot()
    club.wait(2)
    assert "buy 2" in phone.send("status") and "fits no" in club.enter("x").send(f"rejoin {NOTED['ann']}")
    assert games_of(club, with_code(club, "second sam")) == [7]


def test_damaged_rows_stay_as_they_are_and_stop_nothing_else(tmp_path):
    after = migrated(
        tmp_path / "db",
        "UPDATE games SET record = 'not JSON' WHERE id = 6",
        "UPDATE games SET record = json_set(record, '$.seats[0]', 7) WHERE id = 12",
        "UPDATE facts SET value = '[1' WHERE name = 'ping #table' OR name LIKE 'ratings %'",
    )
    records = {row[0]: row[4] for row in after["games"]}
    assert records[6] == "not JSON" and '"seats":[7,' in records[12] and ("ping #table", "[1") in after["facts"]
    assert json.loads(records[5])["seats"][0]["member"] in dict(after["members"])
