"""Games at several tables, in chat and by the seat API, while the bot suffers faults. Players keep their own record."""

import threading
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from random import Random

from tests.support.bot import Bot
from tests.support.programs import free_port, wait_until
from tests.support.relay import Relay
from tests.support.servers import Ngircd
from tests.support.soak.audit import audit_all
from tests.support.soak.chaos import Chaos
from tests.support.soak.clock import FastClock
from tests.support.soak.people import Crowd
from tests.support.soak.table import Plan, SoakTable

PLANS = (
    Plan("simcapitalism", "#club", ("ann", "bob"), "bots=1", guest="sam"),
    Plan("startups", "#club", ("ann", "cy"), "bots=1"),
    Plan("cities", "#club", ("dee", "eve"), in_browser="eve"),
    Plan("technopoly", "#den", ("fay", "gus")),
    Plan("titanomachia", "#den", ("hal", "ivy")),
)


def soak(folder, faults, seed, plans=PLANS, sabotage=None):
    """Returns counts of what happened. An AssertionError says what was lost, repeated, leaked or unfair.

    `faults` gives how many of each of `Chaos`'s to cause. `sabotage` is called in the bot's process, to plant a bug.
    """
    channels, clock, web_port = sorted({plan.channel for plan in plans}), FastClock(folder, sabotage), free_port()
    with ExitStack() as stack:
        server = stack.enter_context(Ngircd(folder))
        relay = stack.enter_context(Relay(server.port))
        settings = {"web__enabled": True, "web__port": web_port, "games__tables_per_channel": 20, "log__level": "info"}
        settings["web__invitations_per_day"] = 200
        bot = stack.enter_context(Bot(folder, relay.port, channels, before_start=clock.install, **settings))
        crowd = Crowd(server.port, plans)
        chaos = Chaos(bot, relay, clock, crowd, Random(seed))
        tables = [SoakTable(plan, crowd, chaos, web_port, Random(f"{seed} {plan.game}")) for plan in plans]
        _play(tables, chaos, faults)
        for table in tables:
            wait_until(table.has_heard_the_end, f"the end of {table.plan.game} to be announced")
        assert "ERROR" not in bot.log, bot.log
    counts = {"nicks stolen": crowd.thefts, "codes asked of someone whose nick was the seat's": crowd.codes_asked_for}
    return dict(Counter(faults)) | counts | audit_all(tables, crowd, chaos)


def _play(tables, chaos, faults):
    called_off = threading.Event()
    with ThreadPoolExecutor(len(tables) + 1) as pool:
        jobs = [pool.submit(chaos.run, faults, tables, called_off)]
        jobs += [pool.submit(table.play, called_off) for table in tables]
        try:
            wait(jobs, return_when=FIRST_EXCEPTION)
        finally:
            called_off.set()
    for job in jobs:
        job.result()
