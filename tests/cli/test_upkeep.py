"""`forget`, `prune`, `restore` and checked backups."""

import os
from pathlib import Path

import pytest

from gm_bot.cli import upkeep
from gm_bot.problem import Problem
from gm_bot.referee.results import audit
from gm_bot.store import erasing
from gm_bot.store.backups import back_up, back_up_if_due, restore
from gm_bot.store.database import open_for_bot


@pytest.fixture
def club(make_world):
    """Two finished games of zanzibar's, ten days apart, and a live one of others."""
    world = make_world(admins=["root"])
    gone, bob, _ = world.enter("zanzibar", address="zed@secret.test"), *world.enter("bob", "cy")
    gone.send("ping on")
    for _ in range(2):
        world.wait(864_000, step=864_000)
        gone.send("start oddpot bbo rounds=1; changenick bbo bob; pick 1")
        bob.send("pick 2")
    bob.send("start cy pace=off; buy 2")
    gone.quit()
    world.wait(2)
    world.path = world.settings.database.path
    return world


def all_bytes(world):
    return b"".join(file.read_bytes() for file in world.path.parent.iterdir())


def test_forget_leaves_no_trace_in_the_file_and_other_results_stand(club, capsys):
    stats = club.users[0].send("stats")
    upkeep.forget(club.path, "Zanzibar", is_meant=False)
    assert "would replace" in capsys.readouterr().out and b"zanzibar" in all_bytes(club)
    with pytest.raises(Problem, match="Stop it first"):
        upkeep.forget(club.path, "zanzibar", is_meant=True)
    club.crash()
    for name, cause in (("nobody", "Nobody called"), ("bob", "playing in game 3")):
        with pytest.raises(Problem, match=cause):
            upkeep.forget(club.path, name, is_meant=True)
    upkeep.forget(club.path, "Zanzibar", is_meant=True)
    assert b"anzibar" not in all_bytes(club) and b"secret.test" not in all_bytes(club)
    club.boot()
    assert club.users[0].send("stats") == stats and "buy 2 factories" in club.users[0].send("status")
    record = audit.export(club.storage.table(1).record, club.storage.journal(1))
    assert len(audit.verify(record, club.registry.get("oddpot")).passed) == 3


def test_forget_takes_a_nicks_account_a_removed_starters_address_and_someone_who_never_played(make_world, capsys):
    world = make_world(admins=["root"])
    bob, gone = world.enter("bob"), world.enter("zanzibar", account="xylophone")
    removed, idle = world.enter("quixote", address="don@mancha.test"), world.enter("wallflower")
    gone.send("start oddpot bob rounds=1; pick 1; notify off")
    bob.send("pick 2")
    removed.send("start bob pace=off")
    idle.send("ping on")
    world.enter("boss", account="root").send("admin remove quixote")
    world.wait(2)
    world.crash()
    world.path, traces = world.settings.database.path, (b"anzibar", b"ylophone", b"uixote", b"mancha", b"allflower")
    assert all(trace in all_bytes(world) for trace in traces)
    for name in ("zanzibar", "quixote", "wallflower"):
        upkeep.forget(world.path, name, is_meant=True)
    assert "xylophone and zanzibar in 1 game" in capsys.readouterr().out
    assert [trace for trace in traces if trace in all_bytes(world)] == []


def test_prune_keeps_ratings_and_live_games_and_a_later_game_can_still_be_voided(club):
    top = club.users[0].send("top oddpot")
    club.crash()
    upkeep.prune(club.path, 5, is_meant=True)
    club.boot()
    assert club.storage.table(1) is None and club.table(3).is_running and club.users[0].send("top oddpot") == top
    club.enter("boss", account="root").send("admin void 2")
    assert "after 1 rated game" in club.users[0].send("stats")


def test_restore_keeps_the_old_file_and_takes_no_bad_one(club, tmp_path):
    back_up(club.path, copy := tmp_path / "copy")
    club.users[0].send("buy 1")
    with pytest.raises(Problem, match="Stop it first"):
        upkeep.restore(club.path, copy)
    club.crash()
    before = club.path.read_bytes()
    for content in (b"", b"not a database" * 100, copy.read_bytes()[:-8192] + bytes(8192), None):
        bad = tmp_path / f"bad{len(content or '')}{content is None}"
        if content is not None:
            bad.write_bytes(content)
        with pytest.raises(Problem, match=bad.name):
            restore(club.path, bad)
    assert restore(club.path, copy).read_bytes() == before
    club.boot()
    assert "buy 2 factories" in club.users[0].send("status")


def test_a_backup_can_go_to_standard_output(club, tmp_path, capsysbinary):
    upkeep.back_up(club.path, Path("-"))
    (tmp_path / "copy").write_bytes(capsysbinary.readouterr().out)
    club.users[0].send("buy 1")
    club.crash()
    restore(club.path, tmp_path / "copy")
    club.boot()
    assert "buy 2 factories" in club.users[0].send("status")


def test_a_damaged_database_is_neither_backed_up_nor_pruned(club, tmp_path):
    club.crash()
    club.path.write_bytes(club.path.read_bytes()[:-8192] + bytes(8192))
    with pytest.raises(Problem, match=r"damaged.*gm-bot restore"):
        back_up(club.path, tmp_path / "copy")
    assert not list(tmp_path.glob("copy*"))
    with pytest.raises(Problem, match=r"damaged.*gm-bot restore"):
        upkeep.prune(club.path, 5, is_meant=True)


def test_a_file_that_cannot_be_rewritten_is_reported_with_the_change_made(club):
    club.crash()
    with open_for_bot(club.path) as db:
        db.exec_driver_sql("PRAGMA query_only=ON")
        with pytest.raises(Problem, match="old pages remain"):
            erasing.compact(db)


def test_scheduled_backups_come_when_due_and_only_the_latest_are_kept(club, tmp_path):
    made = []
    for _ in range(6):
        club.clock.tick(12 * 3600)
        if copy := back_up_if_due(club.path, tmp_path / "backups", every_hours=24, keep=2):
            os.utime(copy, (club.table(3).now(),) * 2)
            made.append(copy)
    assert len(made) == 3 and sorted((tmp_path / "backups").iterdir()) == made[1:]
    back_up(club.path, other := tmp_path / "second.sqlite3")
    assert back_up_if_due(other, tmp_path / "backups", every_hours=24, keep=1) and all(map(Path.exists, made[1:]))
