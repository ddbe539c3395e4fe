import os
import re
import shutil
import signal
from contextlib import closing
from http.client import HTTPConnection

from gm_bot.chat.listener import ChatListener
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.programs import ROOT, free_port, wait_until


def test_a_second_copy_is_refused_and_a_crash_leaves_no_lock(party):
    second = party.bot.run("run")
    assert second.returncode == 1 and "Another gm-bot is using" in second.stderr
    party.bot.restart()
    assert "referee" in party.enter("ann")[0].exchange("help")


def test_sigterm_says_goodbye_and_health_follows_the_bot(party):
    (ann,), bot = party.enter("ann"), party.bot
    ann.exchange("start bots=1")
    wait_until(lambda: bot.run("health").returncode == 0, "health")
    bot.process.terminate()
    assert bot.process.wait(10) == 0
    ann.expect_public("I am stopping for now")
    ann.expect_raw(":gm!.* QUIT")
    assert "off IRC" in bot.run("health").stderr


def test_a_backup_made_during_play_restores_the_game(party, tmp_path):
    (ann,), bot = party.enter("ann"), party.bot
    ann.exchange("start bots=1 rounds=3; buy 2")
    assert bot.run("backup", tmp_path / "copy").returncode == 0
    ann.exchange("buy 1")
    bot.kill()
    shutil.rmtree(bot.database.parent)
    bot.database.parent.mkdir()
    shutil.copy(tmp_path / "copy", bot.database)
    bot.start()
    assert "buy 2 factories" in ann.exchange("status")
    assert "not over" in bot.run("export", 1).stderr and "no game 7" in bot.run("export", 7).stderr
    party.play()
    assert party.verify()["players"] == ["ann", "cpu1"]


def test_a_game_from_another_package_plays_with_no_change_to_the_bot(party):
    ann, _ = party.enter("ann", "bob")
    assert "oddpot" in ann.exchange("games")
    ann.exchange("start oddpot bob bots=1")
    party.play()
    ann.expect_public("Game over")
    assert party.verify()["game"] == "oddpot"


def test_a_failed_backup_shows_in_the_metrics_that_the_alerts_name_and_is_retried_after_a_reload(ngircd, tmp_path):
    settings, port = tmp_path / "config.toml", free_port()
    settings.write_text('[backup]\nevery_hours = 24\nfolder = "config.toml/backups"\n')
    with Bot(tmp_path, ngircd.port, web__enabled=True, web__port=port) as bot:
        bot.expect_log("The backup failed")
        assert "Check backup.folder" in bot.run("check").stderr
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as web:
            web.request("GET", "/metrics")
            metrics = dict(re.findall(r"(?m)^(gm_\w+) (.+)", web.getresponse().read().decode()))
        assert metrics["gm_failed_backups_total"] == "1.0"
        watched = set(re.findall(r"\bgm_\w+", (ROOT / "deploy" / "alerts.yml").read_text()))
        assert watched and watched <= metrics.keys(), "an alert rule names a metric that does not exist"
        settings.write_text("[backup]\nevery_hours = 24\n")
        os.kill(bot.process.pid, signal.SIGHUP)
        bot.expect_log("Backed up to")


def with_a_reload_that_fails_halfway():
    reconfigure = ChatListener.reconfigure

    def failing(listener, settings):
        reconfigure(listener, settings)
        if settings.games.default == "startups":
            raise KeyError("hunter2")

    ChatListener.reconfigure = failing


def test_no_bad_reload_ends_the_bot_and_each_is_logged_with_its_cause(ngircd, tmp_path):
    mistakes = {
        '[games]\ndefault = "cities"\n[backup]\nfolder = "a\\u0000b"': "backup.folder is wrong",
        '[games]\ndefault = "cities"\n[backup': "line 3",
        '[games]\ndefault = "startups"': "KeyError",
    }
    bot = Bot(tmp_path, ngircd.port, irc__admins="ann!*@*", before_start=with_a_reload_that_fails_halfway)
    with bot, Client(ngircd.port, "ann").join("#table") as ann:
        for text, cause in mistakes.items():
            (tmp_path / "config.toml").write_text(text)
            bot.process.send_signal(signal.SIGHUP)
            bot.expect_log(cause)
            assert cause in ann.exchange("admin reload")
            bot.expect_log(cause, times=2)
        assert "SimCapitalism" in ann.exchange("start bots=1") and "hunter2" not in bot.log
