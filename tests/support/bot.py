"""The real bot, as a process of its own."""

import subprocess
import tempfile
from pathlib import Path

from gm_bot.engine.match import Match
from gm_bot.engine.registry import Registry
from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store
from tests.support.forking import Forked
from tests.support.programs import clean_environment, wait_until

UNPACED = {"irc__burst": 1000, "irc__lines_per_second": 10_000, "irc__commands_per_minute": 1_000_000}


class Bot:
    """Settings go by their variables' names, as in `irc__nick="referee"`. With no `program` it is forked."""

    def __init__(self, folder, port, channels=("#table",), paced=False, program=None, before_start=None, **settings):
        self.folder, self.channels, self.program, self.process = folder, channels, program, None
        self.database, self._log = folder / "data" / "gm.sqlite3", folder / "bot.log"
        self.settings = {
            "irc__host": "127.0.0.1", "irc__port": port, "irc__tls": False, "irc__channels": ",".join(channels),
            "database__path": self.database, "log__level": "debug", **({} if paced else UNPACED), **settings,
        }  # fmt: skip
        self._before_start = before_start  # called in the forked process
        self._log.touch()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.kill()

    @property
    def log(self):
        return self._log.read_text()

    @property
    def environment(self):
        return clean_environment(**{f"GM_{name.upper()}": str(value) for name, value in self.settings.items()})

    def start(self, wait=True):
        joins = self.log.count("Joined ") if wait else 0
        self.process = _started(
            self.program, ["run"], self.environment, self.folder, self._log, self._log, self._before_start
        )
        if wait:
            self.expect_log("Joined ", joins + len(self.channels))
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        """After SIGKILL."""
        self.kill()
        self.start()

    def forget_log(self):
        self._log.write_text("")

    def expect_log(self, text, times=1, seconds=60):
        wait_until(lambda: self.log.count(text) >= times, lambda: f"{text!r} in the log:\n{self.log[-3000:]}", seconds)

    def run(self, *arguments):
        """Another `gm-bot` command, under the same settings."""
        return run_to_its_end(arguments, self.environment, self.folder, self.program)


def run_to_its_end(arguments, environment, folder, program=None):
    with tempfile.TemporaryDirectory() as scratch:
        output, errors = Path(scratch, "output"), Path(scratch, "errors")
        code = _started(program, list(map(str, arguments)), environment, folder, output, errors).wait(120)
        return subprocess.CompletedProcess(arguments, code, output.read_text(), errors.read_text())


def _started(program, arguments, environment, folder, output, errors, before_start=None):
    if program is None:
        return Forked(arguments, environment, folder, output, errors, before_start)
    with output.open("ab") as out, errors.open("ab") as err:
        command = [program, *arguments]
        return subprocess.Popen(command, env=environment, cwd=folder, stdout=out, stderr=err, stdin=subprocess.DEVNULL)


class Oracle:
    """Reads games from the bot's database, so that a test can work out a legal move."""

    def __init__(self, database):
        self._database = database
        self._registry = Registry.installed()

    def game(self, game_id=1):
        """The table's record, and its match."""
        with open_for_reading(self._database) as connection:
            return self._loaded(Store(connection).table(game_id))

    def _loaded(self, stored):
        rules = self._registry.get(stored.record.game)
        return stored.record, Match(rules, bytes.fromhex(stored.record.seed)).load(stored.snapshot)
