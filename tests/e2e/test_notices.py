import asyncio
import re
import signal

import pytest

from gm_bot.config import Notify
from gm_bot.notices.ntfy import Ntfy as Pusher
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.programs import wait_until
from tests.support.servers import Inspircd, Ntfy


def test_an_away_player_is_told_by_ntfy_by_memo_and_as_they_connect(tmp_path):
    with Inspircd(tmp_path, services=True) as server, Ntfy(tmp_path) as ntfy:
        server.register("gm", "bob")
        login = {"irc__sasl__account": "gm", "irc__sasl__password": "pw-gm"}
        with Bot(tmp_path, server.port, notify__ntfy_url=ntfy.address, **login) as bot:
            ann, bob = (
                Client(server.port, "ann").join("#table"),
                Client(server.port, "bob", account="bob").join("#table"),
            )
            topic = re.search(r"gm-\w+", bob.exchange("notify on"))[0]
            ann.exchange("start bob pace=daily")
            bob.quit()
            (notice,) = wait_until(lambda: ntfy.messages(topic), "a notice", pause=0.5)
            assert notice == "Your turn in SimCapitalism, game 1 in #table, 24 hours left."
            bob = Client(server.port, "bob", account="bob")
            bob.expect('Your turn in SimCapitalism.*"/join #table"')
            bob.say("MemoServ", "READ 1")
            bob.expect_raw("MemoServ.*Your turn in SimCapitalism")
            assert topic not in bot.log and "WARNING" not in bot.log


def test_a_hangup_reloads_the_settings_and_a_bad_file_changes_nothing(ngircd, tmp_path):
    with Bot(tmp_path, ngircd.port) as bot, Client(ngircd.port, "ann").join("#table") as ann:
        for text, news in (
            ("[games\n", "The old settings stay"),
            ('[games]\ndefault = "cities"\n[backup]\nevery_hours = 1', "changed"),
        ):
            (bot.folder / "config.toml").write_text(text)
            bot.process.send_signal(signal.SIGHUP)
            bot.expect_log(news)
        assert "Cities" in ann.exchange("start")
        bot.expect_log("Backed up to")
        assert "ERROR" not in bot.log


TOKEN = "tk_" + "a" * 29
CLOSED = f"""\
auth-file: users.db
auth-default-access: read-only
auth-users: ["gm:$2a$10$YLiO8U21sX1uhZamTLJXHuxgVC0Z/GKISibrKCLohPgtG7yIxSk4C:admin"]
auth-tokens: ["gm:{TOKEN}"]"""


@pytest.fixture
def push(monkeypatch):
    """Pushes notices with hardly any wait between tries, and returns when each has gone or been given up."""
    monkeypatch.setattr("gm_bot.notices.ntfy._WAITS", (0, 0))
    monkeypatch.setattr("gm_bot.notices.ntfy._REFILL_SECONDS", 0.2)

    async def push_all(texts, **settings):
        pusher = Pusher(lambda: Notify(**settings))
        for text in texts:
            pusher.push("gm-private", text)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    return lambda *texts, **settings: asyncio.run(push_all(texts, **settings))


def test_the_bot_logs_in_to_a_closed_ntfy_server_and_says_when_it_cannot(tmp_path, push, caplog):
    with Ntfy(tmp_path, CLOSED) as server:
        push("no token", ntfy_url=server.address)
        push("wrong token", ntfy_url=server.address, ntfy_token=TOKEN.replace("a", "b"))
        push("right token", ntfy_url=server.address, ntfy_token=TOKEN)
        assert server.messages("gm-private") == ["right token"]
    push("server down", ntfy_url=server.address, ntfy_token=TOKEN)
    missing, wrong, down = caplog.messages
    assert "Set notify.ntfy_token" in missing and "refused the access token" in wrong and "Connection refused" in down
    assert "tk_" not in caplog.text and "gm-private" not in caplog.text


def test_notices_queue_behind_ntfys_rate_limit_and_its_daily_quota_is_named(tmp_path, push, caplog):
    limits = 'visitor-request-limit-burst: 2\nvisitor-request-limit-replenish: "1s"\nvisitor-message-daily-limit: 3'
    with Ntfy(tmp_path, limits) as server:
        push("one", "two", "three", ntfy_url=server.address)
        assert not caplog.text
        push("four", ntfy_url=server.address)
    assert "daily quota" in caplog.text and "ntfy_url" not in caplog.text
