"""Games, talk and tournaments, in chat and by the API, while the bot suffers faults. Players keep their own record."""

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
from tests.support.soak.cups import CupPlan, SoakCups
from tests.support.soak.evidence import kept_on_failure
from tests.support.soak.people import Crowd
from tests.support.soak.table import Plan, SoakTable

PLANS = (
    Plan("simcapitalism", "#club", ("ann", "bob"), "bots=1", guest="sam"),
    Plan("startups", "#club", ("ann", "cy"), "bots=1"),
    Plan("cities", "#club", ("dee", "eve"), in_browser="eve"),
    Plan("technopoly", "#den", ("fay", "gus")),
    Plan("titanomachia", "#den", ("hal", "ivy")),
    CupPlan("simcapitalism", "#cup", ("jo", "max", "ned"), "game.rounds=3", members=("kim", "lee")),
)


def soak(folder, faults, seed, plans=PLANS, sabotage=None, keep_in=None):
    """Returns counts of what happened. An AssertionError says what was lost, repeated, leaked or unfair.

    `faults` gives how many of each of `Chaos`'s to cause. `sabotage` is called in the bot's process, to plant a bug.
    A failure's evidence goes to a new folder in `keep_in`, or else among the system's temporary files.
    """
    channels, clock, web_port = sorted({plan.channel for plan in plans}), FastClock(folder, sabotage), free_port()
    with kept_on_failure(folder, chatters := [], keep_in), ExitStack() as stack:
        server = stack.enter_context(Ngircd(folder))
        relay = stack.enter_context(Relay(server.port))
        settings = {"web__enabled": True, "web__port": web_port, "games__tables_per_channel": 20, "log__level": "info"}
        settings["web__invitations_per_day"] = 200
        bot = stack.enter_context(Bot(folder, relay.port, channels, before_start=clock.install, **settings))
        crowd = Crowd(server.port, plans)
        chatters += crowd.chatters
        chaos, tables = Chaos(bot, relay, clock, crowd, Random(seed)), []
        for plan in plans:
            kind = SoakCups if isinstance(plan, CupPlan) else SoakTable
            tables.append(kind(plan, crowd, chaos, web_port, Random(f"{seed} {plan.game}")))
        _play(tables, chaos, faults)
        for table in tables:
            wait_until(table.has_heard_the_end, f"the end of {table.plan.game} in {table.plan.channel} to be announced")
        cups = [table for table in tables if isinstance(table, SoakCups)]
        for each in cups:
            each.read_the_pages()
        assert "ERROR" not in bot.log, [line for line in bot.log.splitlines() if "ERROR" in line]
        stack.close()
        counts = {"nicks stolen": crowd.thefts}
        counts["codes asked of someone whose nick was the seat's"] = crowd.codes_asked_for
        return dict(Counter(faults)) | counts | audit_all(tables, cups, crowd, chaos)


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
