"""Staying connected, and keeping seats safe, on real servers."""

import hashlib
import re
import signal
import socket
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.party import Party
from tests.support.programs import wait_until
from tests.support.servers import Inspircd, Ngircd


@pytest.fixture
def network(tmp_path):
    with Inspircd(tmp_path, services=True) as server:
        server.register("gm", "ann", "bob")
        yield server


def secure_bot(folder, network, **settings):
    tls = {"irc__tls": True, "irc__ca_file": network.ca_file}
    return Bot(
        folder, network.tls_port, **tls | {"irc__sasl__account": "gm", "irc__sasl__password": "pw-gm"} | settings
    )


def test_a_member_is_followed_as_they_register_and_as_services_rename_their_account(network, tmp_path):
    with secure_bot(tmp_path, network):
        ann, cy = Client(network.port, "ann", account="ann").join("#table"), Client(network.port, "cy").join("#table")
        ann.exchange("start cy; buy 2")
        cy.exchange("buy 1")
        cy.say("NickServ", "REGISTER pw-cy cy@example.invalid")
        cy.expect_raw(" 900 ")
        ann.rename("anna")
        ann.say("NickServ", "GROUP")
        ann.say("NickServ", "SET ACCOUNTNAME anna")
        ann.expect_raw("account name is now")
        cy.quit()
        assert "services account anna" in ann.exchange("me") and "buy 2 factories" in ann.exchange("status")
        assert "buy 1 factory" in Client(network.port, "phone", account="cy").join("#table").exchange("status")


def test_a_game_over_tls_and_sasl_outlives_a_rename_a_thief_a_phone_and_a_server_restart(network, tmp_path):
    def enter(nick, **options):
        return Client(network.port, nick, **options).join("#table")

    with secure_bot(tmp_path, network) as bot:
        ann, bob, cy = enter("ann", account="ann"), enter("bob", account="bob"), enter("cy")
        ann.send("WHOIS gm")
        assert ann.expect_raw(" 330 ann gm gm ") and " 335 ann gm " in ann.everything() + ann.expect_raw(" 318 ")
        ann.exchange("start bob cy rounds=3")
        ann.ask("buy 2", "buy 2 factories")
        cy.ask("buy 1", "buy 1 factory")

        ann.rename("anna")
        thief = enter("ann", user="ann")
        assert "not playing" in thief.exchange("buy 0")
        thief.exchange("status; history; changenick anna ann")
        assert "buy 2 factories" in ann.exchange("status")

        code = re.search(r"rejoin (\w+)", " ".join(cy.private))[1]
        bob_phone, cy_phone = enter("bob_cell", account="bob"), enter("cy_cell")
        bob_phone.expect("Welcome back")
        cy_phone.ask(f"rejoin {code}", "yours again")
        bob.catch_up()
        cy.catch_up()
        left_behind = len(bob.private), len(cy.private)
        for player in (ann, bob_phone, cy_phone):
            player.exchange("done")
        thief.expect_public(r"anna \+2.*cy_cell \+1")
        wait_until(lambda: "Round 2/3" in " ".join(cy_phone.private), "the next prompt")
        assert (len(bob.private), len(cy.private)) == left_behind
        assert not re.search(r"you buy|cash \d|rejoin \w{10}", thief.everything(), re.IGNORECASE)

        party = Party(network, bot)
        before = party.game()[1].snapshot
        bot.process.send_signal(signal.SIGSTOP)  # or it might meet half-started services, and rightly wait a long time
        network.stop()
        network.start()
        bot.process.send_signal(signal.SIGCONT)
        bot.expect_log("Joined #table", 2)
        assert party.game()[1].snapshot == before
        party.clients = {
            "a2": enter("a2", account="ann"),
            "b2": enter("b2", account="bob"),
            "cy_cell": enter("cy_cell"),
        }
        code = re.findall(r'"rejoin (\w{10})"', " ".join(cy_phone.private))[-1]
        party.clients["cy_cell"].expect("rejoin CODE")
        party.clients["cy_cell"].say("gm", f"rejoin {code}")
        for client in party.clients.values():
            client.expect("Welcome back")
        party.play()
        assert "Ratings: a2" in party.clients["b2"].expect_public("Ratings")
        party.verify()
        assert "pw-gm" not in bot.log and code not in bot.log and "ERROR" not in bot.log


def test_check_tries_each_way_of_logging_in_and_says_what_to_mend(network, tmp_path):
    def check(**settings):
        done = secure_bot(tmp_path, network, **settings).run("check")
        assert "Traceback" not in done.stderr and (done.returncode == 0) == (done.stderr == "")
        return done.stdout + done.stderr

    certificate = network.authority.issue_cert("gm.test")
    certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "gm.pem")
    digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate.cert_chain_pems[0].bytes().decode())).hexdigest()
    with Client(network.port, "owner", account="gm") as owner:
        owner.say("NickServ", f"CERT ADD {digest}")
        owner.expect_raw("Added fingerprint")

    external = {
        "irc__sasl__mechanism": "external",
        "irc__client_cert_file": tmp_path / "gm.pem",
        "irc__sasl__password": "",
    }
    assert re.search(r"TLS, verified.*Logged in by external.*Joined #table", check(**external), re.DOTALL)
    by_nickserv = check(irc__sasl__mechanism="nickserv")
    assert "Logged in by nickserv" in by_nickserv and "remove irc.burst and irc.lines_per_second" in by_nickserv
    assert "Check irc.sasl.account and irc.sasl.password" in check(irc__sasl__password="wrong")
    assert "irc.ca_file" in check(irc__ca_file="")
    assert "irc.tls" in check(irc__port=network.port, irc__timeout_seconds=3)


def test_played_back_history_a_channel_without_colour_and_a_player_who_takes_no_messages(tmp_path):
    with Inspircd(tmp_path) as server:
        ann, bob = (Client(server.port, nick, wait=False) for nick in ("ann", "bob"))
        ann.signed_on().join("#table").send("MODE #table +cH 10:1h")
        ann.expect_raw(r"MODE #table \+cH")
        ann.say("#table", "!start bots=1")
        with Bot(tmp_path, server.port):
            assert "No game is on" in ann.exchange("status")

            bob.signed_on().join("#table").send("MODE bob +g")
            bob.expect_raw(r"MODE bob :?\+g")
            ann.exchange("start bob")
            wait_until(
                lambda: re.search("(?=.*game 1: ann)(?=.*bob: my private messages)", " ".join(ann.public)), "both lines"
            )
            assert not bob.private
            bob.send("ACCEPT gm")
            assert "cash 20" in bob.ask("hello", "Round 1/10") and "cash" not in " ".join(ann.public)


def test_a_server_password_a_channel_key_a_taken_nick_a_kick_and_a_mute(tmp_path):
    with Ngircd(tmp_path, password="door") as server:
        squatter = Client(server.port, "gm", password="door").join("#table")
        ann = Client(server.port, "ann", password="door", bot="gm_").join("#table")
        squatter.send("MODE #table +ko sesame ann")
        ann.expect_raw("MODE #table")
        (tmp_path / "password").write_text("door\n")
        assert "irc.channel_keys" in Bot(tmp_path, server.port, irc__password="door").run("check").stderr
        with Bot(tmp_path, server.port, irc__password_file=tmp_path / "password", irc__channel_keys="#table=sesame"):
            ann.expect_public('The nick gm is not free, so send commands with "/msg gm_"')
            ann.bot = "gm"
            squatter.quit()
            ann.expect_public("my own nick back")

            ann.exchange("start bots=1")
            ann.send("KICK #table gm")
            ann.expect("kicked from #table")
            ann.expect_public("I am back")

            ann.send("MODE #table +m")
            ann.exchange("done")
            wait_until(lambda: "cannot speak in #table" in " ".join(ann.private), "word of the mute")
            ann.send("MODE #table +v gm")
            ann.expect_public("Round 2/10")


def test_no_bytes_drop_the_link_or_come_back_as_a_command(party):
    ann, watcher = party.enter("ann", "watcher")
    for text in (b"\xff\xfe\xfd", b"x\x10rQUIT", b"x\x10nPRIVMSG #table :owned", b"a\x01b\x01c", b"%s{0}\x1b[2J", b" "):
        ann.send(b"PRIVMSG gm :" + text)
        ann.send(b"PRIVMSG gm :start " + text + b" =")
    ann.say("gm", "\x01VERSION\x01")
    ann.expect_raw("NOTICE ann :\x01VERSION gm-bot")
    assert "No game is on" in ann.exchange("status")
    assert not watcher.public and party.bot.log.count("Signed on") == 1


def test_a_long_line_of_other_scripts_is_relayed_whole(party):
    (ann,) = party.enter("ann")
    names = [letter * 28 for letter in "語言文字名"]
    for _ in range(2):  # nobody of those names is here, so it must be confirmed
        ann.exchange("start " + " ".join(names))
    ann.expect_public("Round 1/10")
    wait_until(lambda: all(" ".join(ann.public).count(name) >= 2 for name in names), "each name, whole, twice")
    for _, data in ann.received:
        assert len(data) <= 512 and data.decode()


def test_a_server_that_goes_silent_and_then_refuses_is_retried(tmp_path):
    """Scripted, because a real server cannot be told to hang."""
    listener, connections = socket.create_server(("127.0.0.1", 0)), []

    def welcome_and_hang():
        connections.append(listener.accept()[0])
        connections[0].sendall(b"\xff\r\n:\r\n   \r\n001 gm :Hi\r\n376 gm :End\r\nPRIVMSG\r\n:a!b@c QUIT\r\n")
        listener.close()

    threading.Thread(target=welcome_and_hang, daemon=True).start()
    bot = Bot(tmp_path, listener.getsockname()[1], irc__timeout_seconds=1).start(wait=False)
    try:
        bot.expect_log("refused or unreachable", 2)
        assert re.search("Signed on.*stopped answering.*refused", bot.log, re.DOTALL) and "ERROR" not in bot.log
    finally:
        bot.kill()
        connections[0].close()


@pytest.mark.first
def test_three_busy_tables_and_a_spammer_never_get_the_bot_dropped(tmp_path):
    """Side by side, since each mostly waits for its server."""
    with ThreadPoolExecutor(4) as pool:
        runs = [pool.submit(play_under_limits, each, tmp_path / each) for each in ("ngircd", "stock", "kill", "slow")]
    for run in runs:
        run.result()


def play_under_limits(flood_rules, tmp_path):
    tmp_path.mkdir()
    channels = ["#one", "#two", "#three"]
    with Ngircd(tmp_path, stock=True) if flood_rules == "ngircd" else Inspircd(tmp_path) as server:
        port = server.port if flood_rules == "ngircd" else server.limited[flood_rules]
        clients = [Client(server.port, f"p{number}", wait=False) for number in range(10)]
        for number, client in enumerate(clients):
            client.signed_on().join(channels[number // 3 % 3])
        *players, spammer = clients
        with Bot(tmp_path, port, channels, paced=True) as bot:
            for first in (0, 3, 6):
                players[first].say("gm", f"start p{first + 1} p{first + 2} pace=off")
            # More lines are asked for than any of these servers would take, or hold back, without pacing.
            for second in range(20):
                spammer.say("gm", f"rules {['cities', 'startups', 'technopoly'][second % 3]}; help; games")
                for player in players[second % 2 :: 2]:
                    player.say("gm", "buy 1; status")
                time.sleep(1)
            heard = lambda: all("you buy 1" in " ".join(player.private) for player in players)  # noqa: E731
            wait_until(lambda: heard() and spammer.private, "a receipt for every player", seconds=150)
            assert "Trying again" not in bot.log and ":gm!" not in "".join(
                line for line in spammer.raw if " QUIT " in line
            )


def test_in_an_auditorium_play_goes_on_and_whoever_takes_a_nick_is_told_nothing(tmp_path):
    with Inspircd(tmp_path, services=True) as server:
        server.register("ann", "bob")
        ann, bob = (Client(server.port, nick, account=nick).join("#table") for nick in ("ann", "bob"))
        with Bot(tmp_path, server.port) as bot:
            ann.exchange("start bob")
            ann.send("MODE #table +u")
            ann.expect_raw(r"MODE #table :?\+u")
            assert "you buy 1" in bob.exchange("buy 1; done")
            bob.quit()
            stranger = Client(server.port, "bob", user="other").join("#table")
            assert "Round 2/10: cash" in ann.exchange("done")
            assert not re.search(r"cash \d", stranger.exchange("status") + stranger.everything())
            stranger.say("#table", "!start cities bots=1")
            stranger.expect_public("Cities, game 2")
            assert "WARNING" not in bot.log and "ERROR" not in bot.log
