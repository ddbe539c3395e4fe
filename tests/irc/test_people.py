"""What the bot learns of a connection: when it began, whether it ended, and what it showed to others."""

import time

import pytest

from gm_bot.chat.network import ConnectedAt, Departed, Shown
from tests.irc.test_session import Wire
from tests.support.scripted_server import FAMILIES


def answers(world, monkeypatch):
    heard, report = [], world.chat.report

    def noting(each):
        heard.append((each.person.nick, each.at)) if isinstance(each, ConnectedAt) else report(each)

    monkeypatch.setattr(world.chat, "report", noting)
    return heard


@pytest.mark.parametrize("clock_error", [0, -3600, 86400.5])
def test_a_sign_on_time_is_by_the_bots_clock_and_errs_late_if_the_servers_is_wrong(world, monkeypatch, clock_error):
    world.server.clock_error, heard = clock_error, answers(world, monkeypatch)
    world.wait(100.25, step=100.25)
    ann = world.enter("ann")
    world.wait(50, step=50)
    for _ in range(2):
        world.link.ask_when_connected(world.link.person("ann"))
    world.wait(60, step=10)
    ((nick, at),) = heard
    assert nick == "ann"
    assert ann.connected_at <= at <= ann.connected_at + 2 if clock_error else at == int(ann.connected_at)


def test_everyone_is_answered_for_on_a_server_that_limits_whois(make_world, monkeypatch, caplog):
    world = make_world(paced=True, limits=FAMILIES["solanum"])
    heard, users = answers(world, monkeypatch), world.enter(*(f"p{number}" for number in range(12)))
    users[3].connected_at = None
    world.wait(10)
    world.server._whois_at = time.monotonic() + 5  # other users' questions count too
    for user in users:
        world.link.ask_when_connected(world.link.person(user.nick))
    users[0].send("help")
    world.wait(60)
    assert sorted(heard) == sorted((user.nick, user.connected_at) for user in users)
    assert world.server.kills == 0 and "refused a line" not in caplog.text


def asking(nick="ann"):
    wire = Wire("server-time")
    person = wire.session.roster.person(nick)
    wire.session.sign_ons.ask(person)
    assert f"WHOIS {nick} {nick}" in wire.wait(3, answering=True)
    return wire, person


def test_an_answer_about_the_nicks_next_holder_is_not_taken():
    wire, ann = asking()
    stamp = "@time=2030-01-01T00:00:00.000Z"  # 1893456000
    wire.hear(":ann!a@a.test NICK anna", ":bob!b@b.test NICK ann", f"{stamp} 317 gm ann 0 5 :idle", "318 gm ann :End")
    assert wire.reports(ConnectedAt) == [] and "WHOIS anna anna" in wire.wait(5, answering=True)
    wire.hear(f"{stamp} 317 gm anna 0 1893455900 :idle", "318 gm anna :End")
    (answer,) = wire.reports(ConnectedAt)
    assert answer.person is ann and answer.at == pytest.approx(time.time() - 99, abs=5)


@pytest.mark.parametrize("lines", [[], ["318 gm ANN :End"], ["317 gm ann 12 :seconds idle"], ["317 gm ann 0 0 :idle"]])
def test_a_hidden_or_missing_sign_on_time_is_reported_as_none(lines):
    wire, ann = asking()
    wire.hear(*lines)
    wire.wait(60, answering=True)
    assert wire.reports(ConnectedAt) == [ConnectedAt(ann, None)]


def test_nothing_is_reported_of_someone_who_has_gone():
    wire, _ = asking()
    wire.hear(":ann!a@a.test QUIT :bye", ":ann!x@x.test JOIN #t", "317 gm ann 0 5 :idle", "318 gm ann :End")
    assert not any("WHOIS" in line for line in wire.wait(60, answering=True)) and wire.reports(ConnectedAt) == []


@pytest.mark.parametrize(
    ("line", "has_quit"),
    [
        ("QUIT :Quit: see example.org www.example.org", True),
        ("QUIT :Killed (op (go away))", True),
        ("QUIT :Ping timeout: 240 seconds", True),
        ("QUIT", True),
        ("QUIT :*.net *.split", False),
        ("QUIT :hub.example.org leaf-1.example.org", False),
        ("QUIT :Changing host", False),
        ("QUIT :Registered", False),
        ("PART #t", False),
        ("KICK #t ann", False),
    ],
)
def test_only_the_end_of_a_connection_counts_as_quitting(line, has_quit):
    wire, seen = Wire(), []
    wire.listener.report.side_effect = lambda each: isinstance(each, Departed) and seen.append(each.person.has_quit)
    wire.hear(f":ann!a@a.test {line}")
    assert seen == [has_quit]


@pytest.mark.parametrize(
    "line",
    [
        *(
            f":ann!a@a.test {start} :secret"
            for start in ("TOPIC #t", "PART #t", "QUIT", "KICK #t bob", "AWAY", "SETNAME", "NICK", "MODE #t +k")
        ),
        ":cy!c@c.test JOIN #t * :secret",
        ":ann!a@a.test NOTICE #t :secret",
        ":ann!a@a.test PRIVMSG @#t :secret",
        ":irc.test 332 gm #t :secret",
        ":irc.test NOTICE #t :secret",
        ":ChanServ!c@services.test PRIVMSG #t :secret",
        "@time=2020-01-01T00:00:00.000Z :left!l@l.test PRIVMSG #t :secret",
    ],
)
def test_all_that_others_see_is_reported(line):
    wire = Wire()
    wire.hear(line)
    assert wire.reports(Shown) == [Shown("secret")]


@pytest.mark.parametrize("line", [":ann!a@a.test NOTICE gm :x", ":gm!g@h PRIVMSG ann :x", ":irc.test NOTICE gm :x"])
def test_what_passes_in_private_is_not_reported_as_shown(line):
    wire = Wire()
    wire.hear(line)
    assert wire.reports(Shown) == []


@pytest.mark.parametrize(
    ("capabilities", "features", "has_accounts"),
    [("multi-prefix", "", False), ("account-tag", "", True), ("", "WHOX", True)],
)
def test_whether_the_server_shows_accounts(capabilities, features, has_accounts):
    assert Wire(capabilities, features).session.has_accounts == has_accounts
