import re
import signal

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


def test_a_hangup_reloads_the_settings_and_a_bad_file_changes_nothing(party):
    (ann,) = party.enter("ann")
    settings = party.bot.folder / "config.toml"
    for text, news in (
        ("[games\n", "The old settings stay"),
        ('[games]\ndefault = "cities"\n[backup]\nevery_hours = 1', "changed"),
    ):
        settings.write_text(text)
        party.bot.process.send_signal(signal.SIGHUP)
        party.bot.expect_log(news)
    assert "Cities" in ann.exchange("start")
    party.bot.expect_log("Backed up to")
