"""The link under strain, on real servers."""

import itertools
import signal
import socket
import sqlite3
import time
from contextlib import closing, contextmanager

from gm_bot.store.store import Store
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.party import Party
from tests.support.programs import wait_until
from tests.support.servers import Hybrid, Znc


def test_a_game_on_ircd_hybrid_at_its_stock_limits(tmp_path):
    with Hybrid() as server, Bot(tmp_path, server.port, paced=True) as bot:
        ann, bob = (Client(server.port, nick).join("#table") for nick in ("ann", "bob"))
        ann.say("#table", "!start bob rounds=2")
        for number in (1, 2):
            for player in (ann, bob):
                player.expect(f"Round {number}/2")
                player.say("gm", "buy 1; done")
        ann.expect_public("Game over")
        assert "the server is ircd-hybrid" in bot.log and "WARNING" not in bot.log


def test_behind_znc_its_status_is_not_argued_with_and_a_replayed_order_is_not_run(ngircd, tmp_path):
    with Znc(ngircd.port) as znc, Bot(tmp_path, znc.port, irc__password="gm/net:secret") as bot:
        (ann,) = Party(ngircd, bot).enter("ann")
        ann.exchange("start bots=1")
        bot.kill()
        # Until ZNC has seen the bot go, it would pass a line on and not keep it. After that it answers CTCP itself.
        wait_until(lambda: ann.say("gm", "\x01VERSION\x01") or "VERSION ZNC" in ann.everything(), "ZNC", pause=0.5)
        ann.say("gm", "buy 2")
        ann.send("PING :sent")
        ann.expect_raw("PONG")
        bot.start()
        ann.expect("reached me late, and was not counted")
        assert "buy 2 factories" not in ann.exchange("status") and "you buy 1" in ann.exchange("buy 1")
        assert "ERROR" not in bot.log


def test_what_arrived_while_the_bot_stood_still_is_read_before_it_speaks_and_the_time_is_given_back(party):
    ann, bob = party.enter("ann", "bob")
    ann.exchange("start bots=1; buy 2")
    party.bot.process.send_signal(signal.SIGSTOP)
    ann.say("gm", "status")
    ann.rename("anna")
    bob.rename("ann")
    time.sleep(2.5)
    party.bot.process.send_signal(signal.SIGCONT)
    ann.expect("You buy 2 factories")
    bob.catch_up()
    party.bot.expect_log("its clocks get that time back")
    assert "cash 20" not in bob.everything()


@contextmanager
def on_a_bare_socket(folder, **settings):
    """The bot in #table with ann, and the server's end of its connection: the socket, and its lines."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        bot = Bot(folder, listener.getsockname()[1], **settings).start(wait=False)
        try:
            with closing(listener.accept()[0]) as wire, wire.makefile() as lines:
                wire.sendall(b"001 gm :Hi\r\n376 gm :End\r\n:gm!g@h JOIN #table\r\n")
                wire.sendall(b"353 gm = #table :gm ann\r\n315 gm #table :End\r\n")
                bot.expect_log("Joined")
                yield bot, wire, lines
        finally:
            bot.kill()


def test_a_ping_is_answered_ahead_of_moves_that_wait_for_a_held_lock(tmp_path):
    """By the order of the lines: the PONG must not queue behind the moves that came before the PING."""
    with on_a_bare_socket(tmp_path) as (bot, wire, lines), closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        wire.sendall(b":ann!a@h PRIVMSG #table :!start\r\n" * 20)
        next(line for line in lines if "Not saved" in line)
        wire.sendall(b"PING :alive\r\n")
        before = list(itertools.takewhile(lambda line: "PONG" not in line, lines))
    assert sum("Not saved" in line for line in before) <= 5


def slow_down_the_disk():
    save = Store.save
    Store.save = lambda store, batch: time.sleep(0.05) or save(store, batch)


def test_a_ping_is_answered_ahead_of_moves_that_wait_for_a_slow_disk(tmp_path):
    with on_a_bare_socket(tmp_path, before_start=slow_down_the_disk) as (bot, wire, lines):
        wire.sendall(b":ann!a@h PRIVMSG gm :start bots=1\r\n" + b":ann!a@h PRIVMSG gm :buy 1\r\n" * 120)
        next(line for line in lines if "you buy 1" in line)
        wire.sendall(b"PING :alive\r\n")
        next(line for line in lines if "PONG" in line)
        with closing(sqlite3.connect(bot.database)) as database:
            assert database.execute("SELECT count(*) FROM journal").fetchone()[0] < 60
