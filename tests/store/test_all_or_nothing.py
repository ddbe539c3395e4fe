"""Migrating, backing up, restoring, forgetting and pruning, each stopped at every rename, removal and commit."""

import gzip
import shutil
import sqlite3
from contextlib import closing

import pytest

from gm_bot.cli import upkeep
from gm_bot.store.backups import back_up, back_up_if_due, own_copies
from gm_bot.store.database import open_for_bot
from tests.released.interface import RELEASES
from tests.store.faults import at_every_step, contents

pytestmark = [
    pytest.mark.parametrize("fault", ["kill", "full disk"]),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


@pytest.fixture
def path(world, tmp_path, monkeypatch):
    """As a kill leaves it, with its latest moves in the -wal, and with a backup from a day before."""
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)  # a kill loses nothing that was written
    gone, bob, _ = world.enter("zanzibar", "bob", "cy")
    gone.send("start oddpot bob rounds=1; pick 1")
    bob.send("pick 2")
    back_up_if_due(world.settings.database.path, world.settings.backup_folder, 24, 7)
    world.wait(90_000, step=90_000)
    bob.send("start cy pace=off; buy 2")
    folder = shutil.copytree(world.settings.database.path.parent, tmp_path / "killed")
    assert (folder / "gm.sqlite3-wal").stat().st_size
    monkeypatch.setattr("secrets.token_hex", lambda size: "ab" * size)  # so that every try ends alike
    return folder / "gm.sqlite3"


def copies(path):
    return own_copies(path, path.parent / "backups")


def outcomes(path, work, fault):
    """Checks that the database is the old or the new, and that nothing half made outlasts the bot's next start."""
    old, seen = contents(path), []
    for has_succeeded in at_every_step(path.parent, work, fault):
        seen.append((has_succeeded, now := contents(path)))
        yield now != old, has_succeeded
        with open_for_bot(path):
            back_up_if_due(path, path.parent / "backups", 10**6, 7)
        assert not list(path.parent.rglob("*.partial"))
    new = seen[-1][1]
    for has_succeeded, each in seen:
        assert each == new if has_succeeded else each == old or (fault == "kill" and each == new)


def test_restore(path, fault):
    (backup,), old = copies(path), contents(path)
    for is_changed, has_succeeded in outcomes(path, lambda: upkeep.restore(path, backup), fault):
        kept = copies(path)[1:]
        assert all(contents(each) == old for each in kept) and not list(path.parent.glob("*.before-*-wal"))
        assert (kept or not is_changed) and (is_changed or not has_succeeded)


def test_forget(path, fault):
    (backup,) = copies(path)
    games = len(contents(backup)["games"])
    for is_changed, _ in outcomes(path, lambda: upkeep.forget(path, "zanzibar", True, backup.parent), fault):
        assert len(contents(backup)["games"]) == games
        left = b"".join(file.read_bytes() for file in path.parent.rglob("gm*") if file.is_file())
        assert (b"anzibar" not in left) == is_changed
    assert is_changed


def test_prune(path, fault):
    assert list(outcomes(path, lambda: upkeep.prune(path, 1, True), fault))[-1] == (True, True)


def test_a_scheduled_backup(path, fault):
    (earlier,), old = copies(path), contents(path)
    for _, has_succeeded in outcomes(path, lambda: back_up_if_due(path, earlier.parent, 24, keep=1), fault):
        later = [each for each in copies(path) if each != earlier]
        assert all(contents(each) == old for each in later) and (later or (earlier.exists() and not has_succeeded))


def test_a_backup_by_hand_is_whole_or_absent_and_the_next_clears_up(path, fault):
    (folder := path.parent / "elsewhere").mkdir()
    for _, has_succeeded in outcomes(path, lambda: back_up(path, folder / "first"), fault):
        assert contents(folder / "first") == contents(path) if (folder / "first").exists() else not has_succeeded
        back_up(path, folder / "second")


def test_a_migration(tmp_path, fault):
    (path := tmp_path / "old" / "gm.sqlite3").parent.mkdir()
    path.write_bytes(gzip.decompress((RELEASES[0] / "gm.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:  # for speed
        database.execute("DELETE FROM journal WHERE number > 5")

    def migrate():
        with open_for_bot(path):
            pass

    old = contents(path)
    for is_changed, _ in outcomes(path, migrate, fault):
        assert [contents(each) for each in copies(path)] in ([[old]] if is_changed else [[], [old]])
    assert is_changed
