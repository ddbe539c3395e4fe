import os
import signal
import time
from pathlib import Path

from gm_bot import bot as wiring
from gm_bot import thinkers
from gm_bot.cli import operate
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.programs import wait_until


def workers_of(bot):
    tasks = Path(f"/proc/{bot.process.pid}/task").glob("*/children")
    pids = [int(pid) for task in tasks for pid in contents(task).split()]
    return [pid for pid in pids if b"spawn_main" in contents(Path(f"/proc/{pid}/cmdline"))]


def contents(file):
    try:
        return file.read_bytes()
    except OSError:  # the thread or process has ended
        return b""


def test_hard_computers_think_in_workers_and_outlive_their_death(party):
    (ann,) = party.enter("ann")
    ann.exchange("start oddpot bots=1 level=hard")
    for pid in wait_until(lambda: workers_of(party.bot), "a worker"):
        os.kill(pid, signal.SIGKILL)
    assert party.play(choose=lambda _match, _prompt: "pick 1").result
    assert all(step["action"]["kind"] == "move" for step in party.verify()["steps"] if step["action"])


def test_sigterm_ends_the_bot_and_its_hung_worker(party):
    party.enter("ann")[0].exchange("start oddpot bots=1 level=hard")
    pid = wait_until(lambda: workers_of(party.bot), "a worker")[0]
    os.kill(pid, signal.SIGSTOP)
    party.bot.process.terminate()
    assert party.bot.process.wait(10) == 0
    assert not contents(Path(f"/proc/{pid}/cmdline"))


def with_little_patience():
    thinkers._LONGEST_THOUGHT_SECONDS = 3


def test_a_hung_worker_is_killed_and_replaced_and_the_game_goes_on(ngircd, tmp_path):
    with Bot(tmp_path, ngircd.port, before_start=with_little_patience) as bot, Client(ngircd.port, "ann") as ann:
        ann.join("#table").exchange("start oddpot bots=1 level=hard")
        hung = wait_until(lambda: workers_of(bot), "a worker")[0]
        os.kill(hung, signal.SIGSTOP)
        ann.ask("pick 1", "Choose from")
        ann.ask("pick 1", "Choose from")
        assert "A worker process hung for 3 s on the hard player of oddpot" in bot.log
        assert hung not in wait_until(lambda: workers_of(bot), "a new worker")


def with_a_clock_that_hangs():
    def tick(bot):
        if Path("hang").exists():
            Path("hanging").touch()
            time.sleep(600)

    operate._LONGEST_STOP_SECONDS, wiring.Bot.tick = 0.5, tick


def test_sigterm_ends_a_bot_that_itself_hangs_and_the_log_says_where(ngircd, tmp_path):
    with Bot(tmp_path, ngircd.port, before_start=with_a_clock_that_hangs) as bot:
        (tmp_path / "hang").touch()
        wait_until((tmp_path / "hanging").exists, "the bot to hang")
        bot.process.terminate()
        assert bot.process.wait(10) == 1 and " in tick" in bot.log
