"""What players are told of where to connect and which links to open, and what `gm-bot check` makes of it."""

import asyncio
import signal
from contextlib import closing
from http.client import HTTPConnection

from gm_bot.cli import reach
from gm_bot.config import Irc, Settings
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.programs import free_port
from tests.support.relay import Relay


def get(port, path, headers=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as web:
        web.request("GET", path, headers=headers or {})
        response = web.getresponse()
        return response.status, response.read().decode()


def reload(bot, text):
    times = bot.log.count("Settings reloaded") + 1
    (bot.folder / "config.toml").write_text(text)
    bot.process.send_signal(signal.SIGHUP)
    bot.expect_log("Settings reloaded", times)


def test_players_are_given_only_addresses_that_are_meant_for_them(ngircd, tmp_path):
    port = free_port()
    with Bot(tmp_path, ngircd.port, web__enabled=True, web__port=port) as bot, Client(ngircd.port, "ann") as ann:
        ann.join("#table").exchange("start bots=1")
        assert "127.0.0.1" not in get(port, "/")[1]
        ann.say("#table", "<dee> gm: join")
        assert "127.0.0.1" not in ann.expect_public("through a relay")

        reload(bot, '[irc]\npublic_url = "irc://192.168.1.20"\n[web]\npublic_host = "192.168.1.20"')
        assert "<kbd>192.168.1.20</kbd>, port 6667" in get(port, "/")[1]
        ann.say("#table", "<eve> gm: join")
        ann.expect_public("eve.*connect to 192.168.1.20 port 6667")
        assert f"http://192.168.1.20:{port}/seat#" in ann.exchange("seat")

        reload(bot, '[web]\npublic_url = "http://games.example.org"')
        answer = ann.exchange("seat")
        assert "HTTPS" in answer and "/seat#" not in answer
        assert "seat</kbd>" not in get(port, "/")[1] and "Players get no seat links" in bot.log
        assert "http://games.example.org/games/1" in ann.exchange("link")
        reload(bot, '[web]\npublic_url = "http://games.example.org"\nallow_plain_http = true')
        assert "http://games.example.org/seat#" in ann.exchange("seat")

        assert (get(port, "/metrics")[0], get(port, "/metrics", {"X-Forwarded-For": "10.0.0.1"})[0]) == (200, 403)


def test_check_tries_the_addresses_and_knows_its_own_pages_from_another_bots(ngircd, tmp_path):
    def bot_in(name, port, public_port, **settings):
        (tmp_path / name).mkdir(exist_ok=True)
        pages = {"web__enabled": True, "web__port": port, "web__public_url": f"http://127.0.0.1:{public_port}"}
        return Bot(tmp_path / name, ngircd.port, irc__nick=name, **pages, **settings)

    port, other_port, unused = free_port(), free_port(), free_port()
    with Relay(port) as proxy:
        first = bot_in("first", port, proxy.port)
        done = first.run("check")
        assert done.returncode == 0 and f"127.0.0.1:{proxy.port}, which answers" in done.stdout
        assert "not told where to connect" in done.stdout and "open only on this machine" in done.stdout
        with first:
            done = first.run("check")
            assert done.returncode == 0 and "this very bot" in done.stdout
            done = bot_in("second", other_port, proxy.port).run("check")
            assert done.returncode == 1 and "another bot's pages" in done.stdout
            done = bot_in("first", port, unused).run("check")
            assert done.returncode == 1 and "does not answer" in done.stdout and "Joined #table" in done.stdout


def test_check_tries_the_irc_server_that_players_are_told_of(ngircd, monkeypatch):
    def faults(port):
        settings = Settings(irc=Irc(host="irc", public_url=f"irc://127.0.0.1:{port}"))
        return asyncio.run(reach.faults_of_reach(settings, is_running=True))

    monkeypatch.setattr(reach, "is_this_machine", lambda _host: False)  # loopback stands in for the LAN
    assert faults(ngircd.port) == []
    assert "does not answer" in faults(free_port())[0]
