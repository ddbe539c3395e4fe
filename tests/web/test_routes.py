import itertools
import json
import re
import socket
import sqlite3
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest

from gm_bot.api import label, shape, who
from gm_bot.web import markup
from tests.support.programs import wait_until


def next_event(stream):
    """Passes over comments. It is "" at the end of the stream."""
    event = b"".join(itertools.takewhile(bytes.strip, iter(stream.readline, None))).decode()
    return next_event(stream) if event.startswith(":") else event


def test_a_secret_move_changes_no_byte(site):
    ann, bob = site.enter("ann", "bob")
    ann.exchange("start bob")
    assert f"Watch at {site.address}/games/1" in bob.expect_public("Watch at") and "/games/1" in bob.exchange("link")
    paths = ["/", "/games/1", "/api/games/1"]
    before = [site.get(path) for path in paths]
    with site.open("/games/1/events") as stream:
        assert "Round 1/10" in next_event(stream)
        ann.exchange("buy 2")
        assert [site.get(path) for path in paths] == before
        time.sleep(1)  # longer than a feed gathers changes, so that an event for that move would come first
        bob.exchange("resign confirm")
        assert next_event(stream).startswith("event: over")


def test_the_json_gives_the_public_view_with_absolute_deadlines(site):
    ann, _ = site.enter("ann", "bob")
    ann.exchange("start oddpot bob; pick 3")
    game = json.loads(site.get("/api/games/1"))
    (awaited,) = game["awaited"]
    assert (game["state"], game["seed"], game["view"]["my_pick"], awaited["seat"]) == ("playing", None, None, 1)
    assert 0 < (datetime.fromisoformat(awaited["deadline"]) - datetime.now(UTC)).total_seconds() <= 90
    assert game["status"] == ["ann 0, bob 0."] and "text-view" in site.get("/games/1")
    assert site.status("/games/1/record") == 404


def test_a_finished_game_is_listed_stepped_through_and_downloaded(site):
    ann, _ = site.enter("ann", "bob")
    ann.exchange("start oddpot bob")
    site.play()
    ann.exchange("start oddpot bob")
    index = site.get("/")
    assert "Odd Pot, game 1" in index and "Game 2 in #table" in index and re.search(r"1\. <a [^>]+>(ann|bob)", index)
    last = int(re.search(r"Step (\d+) of \1", site.get("/games/1"))[1])
    assert "picked" not in site.get("/games/1?step=1") and "picked" in site.get("/games/1?step=2")
    for path, step in (("?step=999", last), ("?step=abc", last), ("?step=2.", 2), ("/", last), (".", last)):
        assert f"Step {step} of" in site.get(f"/games/1{path}")
    assert "gm-bot verify game-1.json" in site.get("/games/1") and "ended <time" in site.get("/games/1")
    assert "game 1" in site.get("/?player=ann&game=oddpot") and "game 1" not in site.get("/?game=cities")
    assert "game 1" in site.get("/players/ann") and "/players/bob" in site.get("/standings/oddpot")
    assert json.loads(site.get("/games/1/record")) == site.verify()


def test_a_secret_channels_game_is_neither_listed_nor_found_by_counting(site):
    site.bot.kill()
    ann, bob = site.enter("ann", "bob")  # first in the channel, so that ann may set its modes
    site.bot.start()
    ann.exchange("start oddpot bob")
    with site.open("/games/1/events") as stream:
        assert "Round 1/3" in next_event(stream)
        ann.send("MODE #table +s")
        ann.exchange("pick 1")
        bob.exchange("pick 2")
        assert next_event(stream) == ""
    address = re.search(r"/games/1-\w+", ann.exchange("link"))[0]
    for ending in ("status", "resign confirm"):
        ann.exchange(ending)
        assert "Odd Pot" in site.get(address) and not re.search("ann|#table|games/1", site.get("/"))
        for path in ("/games/1", "/games/1-abc", "/games/1/events", "/games/1/record", "/api/games/1"):
            assert site.status(path) == 404


def test_what_does_not_exist_is_a_404_and_nothing_can_be_written(site):
    for path in (
        "/games/7",
        "/games/0",
        "/games/-1",
        "/games/x",
        "/games/" + "9" * 40,
        "/api/games/7",
        "/nope",
        "/static/nope",
        "/static/" + "a" * 300,
    ):
        assert site.status(path) == 404
    assert site.status("/", "POST") == 405
    with site.open("/") as response:
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("site", [3], indirect=True)
def test_live_pages_and_connections_are_capped_and_idle_ones_hold_up_no_game(site):
    (ann,) = site.enter("ann")
    ann.exchange("start bots=1")
    with ExitStack() as held:
        for _ in range(3):
            held.enter_context(site.open("/games/1/events"))
        assert site.status("/games/1/events") == 503 and "gm_web_viewers 3" in site.get("/metrics")
        sockets = [held.enter_context(socket.create_connection(("127.0.0.1", site.port), 30)) for _ in range(101)]
        assert b" 503 " in sockets[-1].recv(100)
        assert "you buy" in ann.exchange("buy 1")
    time.sleep(0.5)  # a request that is turned away unread may be reset
    wait_until(
        lambda: site.status("/healthz") == 200 and "gm_web_viewers 0" in site.get("/metrics"),
        "the pages to be counted as closed",
    )


def test_health_fails_while_the_bot_cannot_write_or_is_off_irc(site):
    assert site.get("/healthz") == "ok\n"
    with closing(sqlite3.connect(site.bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Not saved" in site.enter("ann")[0].exchange("start")
        assert site.status("/healthz") == 503
    wait_until(lambda: site.status("/healthz") == 200, "recovery")
    site.bot.forget_log()
    site.server.stop()
    wait_until(lambda: site.status("/healthz") == 503, "ill health")
    assert "gm_irc_online 0" in site.get("/metrics")


def test_players_text_is_escaped_in_words_and_in_drawings():
    names = ['<b a="1">']
    for html in (markup.rich(f"<script>{who(0)}", names), markup.svg(label(0, 0, f"<script>{who(0)}", '"><x'), names)):
        assert "&lt;script&gt;" in html and "&lt;b a=&#34;1&#34;&gt;" in html and not re.search("<(script|b|x)", html)
    for bad in (shape("script", ""), shape("rect", "", onload="x")):
        with pytest.raises(ValueError, match="not allowed"):
            markup.svg(bad, names)
