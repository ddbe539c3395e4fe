"""What a restore brings back, and what it must not."""

import gzip
import os
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from gm_bot.cli import upkeep
from gm_bot.referee.results import audit
from gm_bot.referee.seating import tokens
from gm_bot.store.backups import back_up, back_up_if_due
from gm_bot.store.database import open_for_bot
from gm_bot.store.restoring import restore
from tests.released.interface import RELEASES
from tests.store.faults import contents


@pytest.fixture
def club(make_world, tmp_path):
    """ann, bob and cy in game 1, and an admin."""
    world = make_world(admins=["root"], web={"enabled": True}, sections={"notify": {"ntfy_url": "https://ntfy.test"}})
    world.ann, world.bob, world.cy = world.enter("ann", "bob", "cy")
    world.boss = world.enter("boss", account="root")
    world.ann.send("start bob cy rounds=2 pace=off")
    for player in (world.ann, world.bob, world.cy):
        player.send("buy 1")
    world.path, world.copy = world.settings.database.path, tmp_path / "copy"
    return world


def back_up_now(club):
    club.wait(2)
    back_up(club.path, club.copy)
    club.wait(2)


def go_back(club, copy=None):
    club.wait(2)
    club.crash()
    kept, club.changes = restore(club.path, copy or club.copy)
    club.boot()
    club.wait(2)
    return kept


def topic_in(answer):
    return re.search(r"gm-\w+", answer)[0].encode()


def test_what_is_set_aside_after_a_kill_is_one_whole_file_and_restores_whole(club, tmp_path):
    back_up_now(club)
    club.enter("dee").send("start bots=1; buy 1")
    path = shutil.copytree(club.path.parent, tmp_path / "killed") / club.path.name
    whole = contents(path)
    kept, changes = restore(path, club.copy)
    assert list(path.parent.glob("*.before-*")) == [kept] and contents(kept) == whole and changes.left_behind == [2]
    restore(path, kept)
    assert len(contents(path)["games"]) == 2 and set(whole["journal"]) <= set(contents(path)["journal"])


def test_a_file_is_read_with_its_wal_and_left_as_it_was(club, tmp_path):
    killed = shutil.copytree(club.path.parent, tmp_path / "killed")
    before = {file: file.read_bytes() for file in killed.iterdir()}
    restore(path := tmp_path / "new" / "gm.sqlite3", killed / club.path.name)
    assert len(contents(path)["games"]) == 1 and before == {file: file.read_bytes() for file in killed.iterdir()}


def test_a_game_that_has_ended_since_goes_on_unrated_and_its_players_are_told(club):
    back_up_now(club)
    club.play_out()
    assert club.table(1).record.rated and club.table(1).record.seed in club.public
    go_back(club)
    assert "restored from a backup" in club.public
    assert all("restored from a backup" in player.send("history") for player in (club.ann, club.bob, club.cy))
    club.play_out()
    record = club.storage.table(1).record
    assert record.result and not record.rated and "unrated" in club.ann.send("stats")
    verdict = audit.verify(audit.export(record, club.storage.journal(1)), club.registry.get(record.game))
    assert len(verdict.passed) == 3


def test_links_are_void_and_only_the_latest_code_works(club):
    token, old_code = club.ann.send("seat").rpartition("#")[2], club.bob.code
    assert tokens.seat_with_token(club.table(1), token) is not None
    back_up_now(club)
    club.bob.send("rejoin")
    club.bob.quit()
    go_back(club)
    assert tokens.seat_with_token(club.table(1), token) is None
    phone = club.enter("phone")
    assert "fits no seat" in phone.send(f"rejoin {old_code}")
    assert "yours again" in phone.send(f"rejoin {club.bob.code}")


def test_a_replaced_code_stays_void_though_its_game_has_ended_and_been_pruned(club):
    code = club.bob.code
    back_up_now(club)
    club.bob.send("rejoin")
    club.play_out()
    club.bob.quit()
    club.wait(2)
    club.crash()
    upkeep.prune(club.path, 0, True)
    restore(club.path, club.copy)
    club.boot()
    assert club.table(1).record.is_live and "fits no seat" in club.enter("eve").send(f"rejoin {code}")


def test_a_connection_that_has_stayed_up_needs_no_code_and_one_that_a_code_has_displaced_gets_nothing(club):
    back_up_now(club)
    phone = club.enter("phone")
    phone.send(f"rejoin {club.bob.code}")
    go_back(club)
    assert "buy 1" in club.ann.send("status") and "buy 1" in phone.send("status")
    assert "buy 1" not in club.bob.send("status")


def test_a_look_alike_who_came_after_the_backup_is_not_taken_for_its_connection(club):
    back_up_now(club)
    club.bob.quit()
    club.wait(5)
    stranger = club.enter("bob")
    club.crash()
    club.path.unlink()
    restore(club.path, club.copy)
    club.boot()
    club.wait(2)
    assert "buy 1" not in stranger.send("status") and "buy 1" in club.ann.send("status")


@pytest.mark.parametrize("is_asked_before", [True, False])
def test_no_question_stays_open(club, is_asked_before):
    steps = [lambda: club.ann.send("resign"), lambda: back_up_now(club)]
    for step in steps if is_asked_before else reversed(steps):
        step()
    go_back(club)
    club.ann.send("yes")
    assert not club.table(1).record.seats[0].left


def test_someone_who_has_come_since_keeps_their_code_and_an_account_goes_with_its_member(club):
    back_up_now(club)
    club.bob.log_in("robert")
    dee = club.enter("dee")
    dee.send("start bots=1")
    club.wait(60)
    for player in (club.bob, dee):
        player.quit()
    go_back(club)
    assert "buy 1" in club.enter("phone", account="robert").send("status")
    assert "yours again" in club.enter("tablet").send(f"rejoin {dee.code}")


@pytest.mark.parametrize("is_by_code", [True, False], ids=["by a code", "by an admin"])
def test_two_members_who_have_become_one_stay_one(club, is_by_code):
    club.play_out()
    club.bob.quit()
    phone = club.enter("phone")
    club.ann.send("start phone rounds=1")
    club.play_out()
    phone.send("start cy pace=off; buy 2")
    back_up_now(club)
    phone.send(f"rejoin {club.bob.code}") if is_by_code else club.boss.send("admin merge bob phone confirm")
    stats = [player.send("stats") for player in (phone, club.ann)]
    assert "after 2 rated games" in stats[0]
    go_back(club)
    assert [player.send("stats") for player in (phone, club.ann)] == stats and "buy 2" in phone.send("status")
    club.play_out(3)
    assert "of 3" in phone.send("stats")


def test_a_backup_may_come_through_a_pipe(club, tmp_path):
    back_up_now(club)
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[club.copy.read_bytes()], daemon=True).start()
    go_back(club, pipe)
    assert "buy 1" in club.ann.send("status")


def test_a_database_that_has_gone_missing_beside_its_backups_is_not_begun_afresh_in_silence(club, caplog):
    daily = back_up_if_due(club.path, club.settings.backup_folder, 24, 7)
    club.crash()
    club.path.unlink()
    club.boot()
    assert [each for each in caplog.records if each.levelname == "WARNING" and str(daily) in each.getMessage()]


@pytest.mark.parametrize("has_ended", [False, True])
def test_someone_banned_since_has_neither_their_seat_nor_a_new_one(club, has_ended):
    back_up_now(club)
    code = club.bob.code
    if has_ended:
        club.play_out()
    club.boss.send("admin ban bob")
    go_back(club)
    assert "bob.test" in club.boss.send("admin bans") and club.table(1).seat_named("bob") is None
    elsewhere = club.enter("bob2")
    elsewhere.send(f"rejoin {code}")
    assert "banned" in elsewhere.send("start bots=1") and "buy 1" not in elsewhere.send("status")
    club.play_out(1)
    assert club.table(1).record.result


def test_a_seat_that_has_changed_hands_stays_with_its_new_holder(club):
    dee = club.enter("dee")
    back_up_now(club)
    club.bob.send("changenick bob dee")
    club.boss.send("admin remove cy")
    go_back(club)
    assert "buy 1" in dee.send("status")
    assert "buy 1" not in club.bob.send("status") + club.cy.send("status")


def test_topics_and_channels_that_were_replaced_or_removed_stay_so(club):
    old = [topic_in(player.send("notify on")) for player in (club.ann, club.bob)]
    club.boss.send("admin join #den sesame")
    back_up_now(club)
    new = topic_in(club.ann.send("notify on"))
    club.bob.send("notify off")
    club.boss.send("admin part #den")
    go_back(club)
    stored = repr(contents(club.path)).encode()
    assert new in stored and not any(each in stored for each in (*old, b"sesame")) and "#den" not in club.joined


def test_a_database_begun_afresh_after_a_loss_takes_nothing_away(club):
    topic = topic_in(club.ann.send("notify on"))
    club.boss.send("admin join #den; admin ban *!*@pest.test")
    back_up_now(club)
    code = club.bob.code
    club.crash()
    club.path.unlink()
    club.boot()
    club.enter("dee").send("#table start bots=1")
    go_back(club)
    assert not club.changes.knows_since and topic in repr(contents(club.path)).encode() and "#den" in club.joined
    assert "pest.test" in club.boss.send("admin bans") and "yours again" in club.bob.send(f"rejoin {code}")


def test_an_older_database_in_the_way_brings_no_old_code_or_topic_to_a_newer_backup(club, tmp_path):
    old_topic, old_code = topic_in(club.ann.send("notify on")), club.bob.code
    back_up(club.path, older := tmp_path / "older")
    club.ann.send("notify on")
    club.bob.send("rejoin")
    back_up_now(club)
    club.crash()
    shutil.copyfile(older, club.path)
    restore(club.path, club.copy)
    club.boot()
    assert old_topic not in club.path.read_bytes() and "fits no seat" in club.enter("eve").send(f"rejoin {old_code}")


@pytest.mark.parametrize("is_noted", [True, False], ids=["by this release", "by release 1.1.0"])
def test_someone_forgotten_since_stays_forgotten_and_the_others_can_finish(club, is_noted):
    club.cy.rename("zanzibar")
    back_up_now(club)
    club.play_out()
    club.cy.quit()
    club.crash()
    upkeep.forget(club.path, "zanzibar", True, club.settings.backup_folder)
    if not is_noted:
        with closing(sqlite3.connect(club.path)) as database, database:
            database.execute("DELETE FROM facts WHERE name = 'erasures'")
    restore(club.path, club.copy)
    left = b"".join(file.read_bytes() for file in club.path.parent.iterdir())
    assert b"anzibar" not in left and b"cy.test" not in left
    club.boot()
    club.play_out()
    assert club.table(1).record.result


def test_a_newcomer_who_took_a_forgotten_name_is_not_erased_by_a_restore(club):
    club.play_out()
    club.crash()
    upkeep.forget(club.path, "cy", True, club.settings.backup_folder)
    club.boot()
    club.cy.send("start bots=1")
    back_up_now(club)
    go_back(club)
    assert club.table(2).seat_named("cy") is not None


def test_no_number_is_used_again_even_by_a_table_that_was_open(club):
    dee, eve = club.enter("dee", "eve")
    dee.send("start cities")
    back_up_now(club)
    dee.send("start bots=1")
    eve.send("start bots=1")
    assert club.table(2).record.has_begun and club.table(3)
    go_back(club)
    assert not club.table(2).record.is_live
    eve.send("start bots=1")
    assert club.table().record.id == 4


def test_a_game_voided_since_stays_void(club):
    club.play_out()
    back_up_now(club)
    club.boss.send("admin void 1")
    stats = club.ann.send("stats")
    go_back(club)
    assert club.ann.send("stats") == stats and not club.storage.table(1).record.rated


@pytest.mark.parametrize("is_all_lost", [False, True])
def test_a_damaged_database_is_kept_and_gives_what_it_can(club, is_all_lost, capsys):
    back_up_now(club)
    club.boss.send("admin ban *!*@pest.test")
    club.crash()
    with closing(sqlite3.connect(club.path)) as database:
        page = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()[0]
    with club.path.open("r+b") as file:
        file.seek(0 if is_all_lost else 4096 * (page - 1))
        file.write(b"\xff" * 4096)
    damaged = club.path.read_bytes()
    upkeep.restore(club.path, club.copy)
    assert "no whole record" in capsys.readouterr().out
    assert [each.read_bytes() for each in club.path.parent.glob("*.before-*")] == [damaged]
    club.boot()
    assert ("pest.test" in club.boss.send("admin bans")) != is_all_lost and "buy 1" in club.ann.send("status")


def test_a_backup_of_an_older_release_is_migrated_and_itself_left_alone(club):
    club.boss.send("admin ban *!*@pest.test")
    club.copy.write_bytes(old := gzip.decompress((RELEASES[0] / "gm.sqlite3.gz").read_bytes()))
    go_back(club)
    assert club.copy.read_bytes() == old and "pest.test" in club.boss.send("admin bans")
    assert club.changes.unrated and all(club.table(number).loaded_match for number in club.changes.unrated)


def test_a_database_that_is_a_symbolic_link_is_replaced_where_it_lies(club, tmp_path):
    back_up_now(club)
    club.crash()
    (link := tmp_path / "link.sqlite3").symlink_to(club.path)
    restore(link, club.copy)
    with open_for_bot(link):
        assert link.is_symlink() and not Path(f"{link}-wal").exists()
    club.boot()
    assert not club.table(1).record.rated
