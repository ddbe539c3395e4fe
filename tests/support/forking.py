"""Starts `gm-bot` as a process of its own without paying for its imports each time, which take most of a start."""

import multiprocessing
import os
import sys

_LOADED_ONCE = [
    "tests.support.forking", "gm_bot.cli.main", "gm_bot.cli.operate", "gm_bot.cli.records", "gm_bot.web.server",
    "alembic.command", "gm_bot.games.cities", "gm_bot.games.simcapitalism", "gm_bot.games.startups",
    "gm_bot.games.technopoly", "gm_bot.games.titanomachia", "gm_bot.cli.check",
]  # fmt: skip
_context = multiprocessing.get_context("forkserver")


def preload(*modules):
    """Name what else to import just once. It takes effect only before the first fork."""
    _context.set_forkserver_preload([*_LOADED_ONCE, *modules])


preload()


class Forked:
    """As much of `subprocess.Popen` as tests use. Output is appended to the two files."""

    def __init__(self, arguments, environment, folder, output, errors, before_start=None):
        self._process = _context.Process(
            target=_run, args=(arguments, environment, folder, output, errors, before_start)
        )
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            self.kill()
            raise TimeoutError(f"gm-bot did not end within {timeout} s")
        return self._process.exitcode


def read_from(path):
    """For `before_start`, which otherwise leaves a forked process with no input."""
    sys.stdin = path.open()


def _run(arguments, environment, folder, output, errors, before_start):
    from gm_bot.cli.main import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    for descriptor, path in ((1, output), (2, errors)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), descriptor)
    sys.argv = ["gm-bot", *arguments]
    if before_start:
        before_start()
    main()
