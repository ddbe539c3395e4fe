"""Stops a piece of work at a chosen step, in a process of its own, by a kill or by a disk that takes no more."""

import errno
import io
import itertools
import os
import resource
import shutil
import signal
import sqlite3
import sys
import tempfile
import traceback
from contextlib import closing
from pathlib import Path

from gm_bot.problem import Problem

_FINISHED, _REFUSED, _FINISHED_ANYWAY, _CRASHED = range(4)
_FILE_STEPS = ("os.rename", "os.remove", "shutil.copyfile")
_SQL_STEPS = ("COMMIT", "VACUUM", "PRAGMA journal_mode=DELETE", "PRAGMA journal_mode=WAL", "PRAGMA wal_checkpoint")


def contents(path):
    """All that a database holds, read from a copy so that the reading mends nothing."""
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("", "-wal", "-journal"):
            if Path(f"{path}{suffix}").exists():
                shutil.copyfile(f"{path}{suffix}", f"{folder}/copy{suffix}")
        with closing(sqlite3.connect(f"{folder}/copy")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return {name: sorted(database.execute(f'SELECT * FROM "{name}"'), key=repr) for name in names}


def at_every_step(folder: Path, work, fault):
    """Yields after each try, with whether the work claimed success. The folder is put back as it was before each."""
    pristine = shutil.copytree(folder, folder.with_name("pristine"))
    work()  # so that each try finds its modules imported and its SQL compiled
    for step in itertools.count():
        shutil.rmtree(folder)
        shutil.copytree(pristine, folder)
        if not (child := os.fork()):
            os._exit(_until(step, work, fault))
        ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert ending != _CRASHED, f"a traceback at step {step}"
        yield ending in (_FINISHED, _FINISHED_ANYWAY)
        if ending == _FINISHED:
            assert step >= 3, "the steps are not being seen"
            return


def _until(last, work, fault):
    steps, connect, is_struck = itertools.count(), sqlite3.connect, False

    def step():
        nonlocal is_struck
        if next(steps) == last:
            is_struck = True
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))  # the kernel refuses every write

    def on_event(event, arguments):
        is_clearing_up = event == "os.remove" and not Path(arguments[0]).exists()  # or it is within a scratch folder
        if event in (*_FILE_STEPS, "shutil.rmtree") and not is_clearing_up:
            step()
            if is_struck and event == "os.rename":
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def traced(*arguments, **keywords):
        connection = connect(*arguments, **keywords)
        connection.set_trace_callback(lambda sql: sql.startswith(_SQL_STEPS) and step())
        return connection

    sqlite3.connect, sys.stdout = traced, io.StringIO()
    sys.addaudithook(on_event)
    try:
        work()
    except Problem:
        return _REFUSED if is_struck else _CRASHED
    except BaseException:
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        traceback.print_exc()
        return _CRASHED
    return _FINISHED_ANYWAY if is_struck else _FINISHED
