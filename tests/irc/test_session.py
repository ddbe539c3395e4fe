"""The protocol state alone: no socket, no host, and time as a number."""

from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_bot.chat.network import Listener, Said, Undelivered
from gm_bot.config import Irc
from gm_bot.irc.message import parse
from gm_bot.irc.registration import LinkError
from gm_bot.irc.session import Session


class Wire:
    def __init__(self, capabilities="", features="", ready=True, **settings):
        self.listener, self.parcels, self.now = Mock(spec=Listener), [], 0.0
        self.listener.next_parcel.side_effect = lambda _spare: self.parcels.pop(0) if self.parcels else None
        self.session = Session(Irc(host="irc.test", **settings), {"#t": None}, self.listener, 0)
        self.hear(f"CAP * LS :{capabilities}", f"CAP * ACK :{capabilities}")
        self.wait(10)
        self.hear("001 gm :Hi", f"005 gm {features} :ok", "376 gm :End")
        self.hear("@time=2030-01-01T12:00:00.000Z :gm!g@h JOIN #t", "353 gm = #t :@gm @+ann!a@a.test bob")
        self.opening = self.wait(10, answering=ready)

    def hear(self, *lines):
        for line in lines:
            self.session.receive(parse(line), self.now)

    def wait(self, seconds, answering=False):
        sent = []
        for _ in range(round(seconds * 4)):
            self.now += 0.25
            self.session.maintain(self.now)
            for line in self.session.outgoing(self.now):
                sent.append(line)
                if answering and line.startswith("PING"):
                    self.hear(f"PONG irc.test {line[5:]}")
        return sent

    def queue(self, count, target="#t"):
        parcels = [
            Mock(target=target, rows=[f"line {number}"], is_awaited=False, must_be_timed=False)
            for number in range(count)
        ]
        self.parcels += parcels
        return parcels

    @property
    def heard(self):
        return [(said.person.nick, said.person.account, said.text) for said in self.reports(Said)]

    def reports(self, kind):
        return [call.args[0] for call in self.listener.report.call_args_list if isinstance(call.args[0], kind)]


def test_the_bucket_is_a_ceiling_on_every_kind_of_line():
    wire = Wire()
    wire.wait(10)
    wire.queue(100)
    wire.hear("PING :first")
    sent = wire.wait(20, answering=True)
    assert sent[0] == "PONG :first" and len(sent) in (24, 25)


@pytest.mark.parametrize("capabilities", ["", "echo-message"])
def test_a_server_that_acknowledges_nothing_gets_only_a_window_of_lines(capabilities):
    wire = Wire(capabilities)
    parcels = wire.queue(100)
    assert len(wire.wait(50)) <= 9 and not any(parcel.delivered.called for parcel in parcels)
    wire.session.close(wire.now)
    parcels[0].failed.assert_called_once_with(Undelivered.LINK_LOST)


def test_an_echo_acknowledges_its_line_and_those_before_it():
    wire = Wire("echo-message")
    first, second, third = wire.queue(1, "ann") + wire.queue(2)
    assert not any(line.startswith("PING") for line in wire.wait(2))
    wire.hear(":gm!g@h PRIVMSG #T :line 0")
    assert [parcel.delivered.called for parcel in (first, second, third)] == [True, True, False]
    assert wire.heard == []


def test_a_refused_line_does_not_count_as_delivered():
    wire = Wire()
    refused, fine = wire.queue(1, "ann") + wire.queue(1, "bob")
    wire.wait(0.5)
    wire.hear("401 gm Ann :No such nick")
    wire.wait(5, answering=True)
    refused.failed.assert_called_once_with(Undelivered.NO_SUCH_NICK)
    assert fine.delivered.called and not refused.delivered.called


@pytest.mark.parametrize(
    "refusal", ["716 gm ann :+g", "415 gm ann :No", ":irc.test NOTICE gm :*** Message to ann throttled"]
)
def test_a_refusal_from_a_far_server_may_come_after_a_later_lines_echo(refusal):
    wire = Wire("echo-message")
    far, near = wire.queue(1, "ann") + wire.queue(1)
    wire.wait(1)
    wire.hear(":gm!g@h PRIVMSG #t :line 0", refusal)
    assert far.failed.called and not near.failed.called


@pytest.mark.parametrize(
    ("capabilities", "address", "is_same"),
    [("", "a@cloak", True), ("", "thief@a.test", False), ("chghost", "a@cloak", False)],
)
def test_a_known_nick_at_an_unannounced_address_is_someone_else(capabilities, address, is_same):
    wire = Wire(capabilities)
    known = wire.session.roster.person("ann")
    wire.hear(f":ann!{address} PRIVMSG gm :status")
    assert (wire.reports(Said)[-1].person is known) == is_same != known.gone


def test_a_channel_that_the_server_joins_us_to_before_the_login_is_not_missed():
    login = {"mechanism": "nickserv", "account": "gm", "password": "secret"}
    wire = Wire(sasl=login, ready=False)
    wire.hear("900 gm gm!g@h gm :Logged in")
    assert "JOIN #t" not in wire.wait(10, answering=True) and wire.session.roster.channel("#t").ready


def test_silence_is_probed_and_then_given_up_on():
    wire = Wire()
    assert len(wire.wait(600, answering=True)) in (9, 10)
    with pytest.raises(LinkError, match="stopped answering"):
        wire.wait(121)


def test_history_that_is_played_back_is_not_run():
    wire = Wire("batch server-time", ready=False)
    wire.hear(":ann!a@a.test PRIVMSG #t :!before the channel is ready", "315 gm #t :End")
    wire.hear("BATCH +x chathistory #t", "@batch=x :ann!a@a.test PRIVMSG #t :!in a batch", "BATCH -x")
    wire.hear("@time=2030-01-01T11:59:59.000Z :ann!a@a.test PRIVMSG #t :!stamped as old")
    wire.hear("@time=2030-01-01T12:00:01.000Z :ann!a@a.test PRIVMSG #t :!new")
    assert wire.heard == [("ann", None, "!new")]


def test_a_private_message_waits_until_it_is_known_who_sent_it():
    wire = Wire(features="WHOX", ready=False)
    wire.hear(":bob!b@b.test PRIVMSG gm :bid", ":ann!old@old.test PRIVMSG gm :from the nick's last holder")
    assert wire.heard == [] and "WHO #t %tcuhnfa,77" in wire.opening
    wire.hear("354 gm 77 #t b b.test bob H robert", "315 gm #t :End")
    assert wire.heard == [("bob", "robert", "bid")]


def test_a_missing_account_tag_means_no_account_only_where_tags_are_sent():
    for capabilities, account in (("account-notify account-tag", None), ("account-notify", "annie")):
        wire = Wire(capabilities)
        wire.hear(":ann!a@a.test ACCOUNT annie", ":ann!a@a.test PRIVMSG gm :hi")
        assert wire.heard == [("ann", account, "hi")]


@pytest.mark.parametrize(("features", "limit"), [("", 512), ("HOSTLEN=100", 512), ("LINELEN=300", 300)])
def test_a_full_line_still_fits_once_the_bot_is_given_the_longest_host(features, limit):
    host = "h" * (100 if "HOSTLEN" in features else 64)
    text = "x" * Wire(features=features).session.budget("#тест")
    assert len(f":gm!g@{host} PRIVMSG #тест :{text}\r\n".encode()) == limit


def test_ctcp_version_is_answered_sparingly_and_bot_mode_is_set():
    wire = Wire(features="BOT=B")
    wire.hear(*[":ann!a@a.test PRIVMSG gm :\x01VERSION\x01"] * 9)
    (reply,) = wire.wait(0.5)
    assert reply.startswith("NOTICE ann :\x01VERSION gm-bot ") and "MODE gm +B" in wire.opening and wire.heard == []


def test_a_channel_is_secret_until_its_modes_say_otherwise():
    wire = Wire()
    channel, secrecy = wire.session.roster.channel("#T"), []
    for line in ("NOTICE gm :nothing", "324 gm #t +nt", "MODE #t +ik-t key", "MODE #t -k+o key ann", "MODE #t -i"):
        wire.hear(line)
        secrecy.append(channel.secret)
    assert secrecy == [True, False, True, True, False]


_COMMANDS = (
    "JOIN PART KICK QUIT NICK ACCOUNT CHGHOST MODE PRIVMSG BATCH PONG INVITE CAP 005 315 324 352 353 354 401 474"
)
_WORDS = st.sampled_from(["gm", "ann", "ANN", "bob", "#t", "#u", "77", "*", "+", "=", "@", "!", ":"])


@settings(max_examples=400)
@given(st.lists(st.tuples(_WORDS, st.sampled_from(_COMMANDS.split()), st.lists(_WORDS, max_size=7)), max_size=25))
def test_the_roster_stays_consistent_whatever_the_server_says(events):
    wire = Wire()
    roster = wire.session.roster
    for source, command, params in events:
        wire.hear(f":{source}!u@h {command} {' '.join(params)}")
        for channel in roster.channels.values():
            for person in channel.members:
                assert (
                    roster.person(person.nick) is person and person.channels[channel.key] is channel and not person.gone
                )
