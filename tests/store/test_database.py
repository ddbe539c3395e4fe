import os
import sqlite3
import stat
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from gm_bot.problem import Problem
from gm_bot.store.backups import back_up
from gm_bot.store.database import open_for_bot
from gm_bot.store.schema import metadata


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd %name? #1" / "gm.sqlite3"


def test_the_migrations_make_the_declared_schema_in_a_private_durable_file(path):
    with open_for_bot(path) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")] == [
            "wal",
            2,
        ]
        assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


def test_a_migration_that_fails_half_way_leaves_nothing(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("alembic.op.create_index", lambda *_a, **_k: 1 / 0)
        with pytest.raises(ZeroDivisionError), open_for_bot(path):
            pass
    with open_for_bot(path) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize(
    ("script", "message"),
    [("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')", "newer release"),
     ("CREATE TABLE recipes (name)", "another program's"), (None, "not a database")],
)  # fmt: skip
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(path, script, message):
    path.parent.mkdir()
    if script:
        with closing(sqlite3.connect(path)) as other:
            other.executescript(script)
    else:
        path.write_text("a shopping list " * 100)
    before = path.read_bytes()
    with pytest.raises(Problem, match=message), open_for_bot(path):
        pass
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_written_is_named_with_the_user_and_the_cure():
    user = os.getuid() or 65534  # root may write anywhere
    script = (
        "import os, sys, pathlib; from gm_bot.store.database import open_for_bot\n"
        f"os.setuid({user}); open_for_bot(pathlib.Path(sys.argv[1], 'gm.sqlite3')).__enter__()"
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o555)
        errors = subprocess.run([sys.executable, "-c", script, folder], capture_output=True, text=True).stderr
    assert f"{folder}/gm.sqlite3 as user id {user}" in errors and f"chown -R {user}" in errors


def test_a_backup_never_overwrites_and_leaves_nothing_half_done(path, tmp_path):
    with open_for_bot(path):
        back_up(path, tmp_path / "copy")
        with pytest.raises(Problem, match="already exists"):
            back_up(path, tmp_path / "copy")
        with pytest.raises(Problem, match="Cannot copy"):
            back_up(path, tmp_path / "copy" / "below a file")
    assert [(file.name, stat.S_IMODE(file.stat().st_mode)) for file in tmp_path.glob("copy*")] == [("copy", 0o600)]
