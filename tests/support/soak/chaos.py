"""Causes the faults, one after another, and notes when the bot could not hear.

Each span is noted as no longer than it truly was, so that the audit never blames the bot for the soak's own delays.
"""

import signal
import threading
import time
from time import perf_counter

from tests.support.soak.people import BOT_JOINS
from tests.support.soak.restores import Restores
from tests.support.soak.saved import SavedGames

_STEPS = (300, 3600, 86_400, -300, -3600, -86_400)


class Chaos:
    def __init__(self, bot, relay, clock, crowd, rng):
        self.bot, self._relay, self._clock, self._crowd, self._rng = bot, relay, clock, crowd, rng
        self.is_up, self.is_over = True, threading.Event()
        self.stopped, self.off_irc, self.silent = [], [], []  # spans; the second includes the first
        self.steps = []  # moments
        self.restores = Restores(bot, crowd, rng)
        self._read = dict.fromkeys(crowd.thieves.values(), 0)
        self._absent_since = 0

    def run(self, faults, tables, called_off):
        causes = {
            "kills": lambda: self._kill(tables),
            "restores": lambda: self._restore(tables),
            "cut links": self._cut,
            "stalls": self._stall,
            "silent links": self._silence,
            "clock steps": self._step,
        }
        order = [name for name, count in faults.items() for _ in range(count)]
        self._rng.shuffle(order)
        while not (all(table.has_sat_out for table in tables) or called_off.wait(0.02)):
            pass  # so that even the first fault meets a running clock
        for name in order:
            is_lull = self._rng.random() < 0.06
            if name == "kills" and self._rng.random() < 0.15:  # it may strike while the bot starts
                self._await_bot(self._rng.uniform(0, 0.3))
            else:
                self._await_bot()
                called_off.wait(self._rng.uniform(0, 0.4))
                for _ in range(30 if is_lull else 0):  # long enough for a clock to run out
                    called_off.wait(0.1 * any(table.is_sitting_out for table in tables))
            if called_off.is_set():
                return
            causes[name]()
        self._await_bot()
        self.is_over.set()

    def _kill(self, tables):
        self.bot.kill()
        self.is_up, self._absent_since = False, perf_counter()
        time.sleep(1 if self._rng.random() < 0.05 else 0.05)
        with SavedGames(self.bot.database) as saved:
            games = [game for table in tables for game in saved.live(table.plan)]
            self._crowd.steal_a_nick(self._rng, saved, games)
        self._skip_joins()
        self.stopped.append((self._absent_since, perf_counter()))
        self.bot.start(wait=False)

    def _restore(self, tables):
        self.restores.back_up(tables)
        time.sleep(self._rng.uniform(0, 1.5))
        self.bot.kill()
        self.is_up, self._absent_since = False, perf_counter()
        self.restores.go_back(tables)
        self._skip_joins()
        self.stopped.append((self._absent_since, perf_counter()))
        self.bot.start(wait=False)

    def _cut(self):
        self._skip_joins()
        self._relay.cut()
        self.is_up, self._absent_since = False, perf_counter()

    def _stall(self):
        self.bot.process.send_signal(signal.SIGSTOP)
        began = perf_counter()
        time.sleep(self._rng.uniform(0.3, 1.5))
        self.stopped.append((began, perf_counter()))
        self.off_irc.append(self.stopped[-1])
        self.bot.process.send_signal(signal.SIGCONT)

    def _silence(self):
        self._relay.flowing.clear()
        began = perf_counter()
        time.sleep(self._rng.uniform(0.5, 2))
        self.silent.append((began, perf_counter()))
        if self._rng.random() < 0.3:  # what was held up is lost
            self._cut()
            self._absent_since = began
        self._relay.flowing.set()

    def _step(self):
        self._clock.step(self._rng.choice(_STEPS))
        self.steps.append(perf_counter())

    def _skip_joins(self):
        self._read = {watcher: len(watcher.raw) for watcher in self._read}

    def _await_bot(self, at_most=None):
        """Until it has been seen to join every channel."""
        began = absent_until = perf_counter()
        was_up = self.is_up
        while not self.is_up and (at_most is None or perf_counter() - began < at_most):
            now = perf_counter()
            assert now - began < 120, f"the bot did not come back:\n{self.bot.log[-3000:]}"
            joined = [any(map(BOT_JOINS.match, watcher.raw[read:])) for watcher, read in self._read.items()]
            absent_until, self.is_up = absent_until if any(joined) else now, all(joined)
            time.sleep(0.01)
        if not was_up:
            self.off_irc.append((self._absent_since, absent_until))
