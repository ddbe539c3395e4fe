import base64

import pytest

from gm_bot.config import Irc
from gm_bot.irc.features import Features
from gm_bot.irc.message import parse
from gm_bot.irc.registration import LinkError, Registration, closed_by_server

LOGIN = {"account": "gm", "password": "secret"}


class Dialogue:
    def __init__(self, **settings):
        self.sent, self.features = [], Features()
        self.registration = Registration(Irc(host="irc.test", **settings), self.features, self.sent.append, 0)

    def hear(self, *lines):
        self.sent.clear()
        for line in lines:
            self.registration.receive(parse(line), 0)
        return self.sent


def test_only_wanted_capabilities_are_requested_once_the_whole_list_has_come():
    dialogue = Dialogue()
    assert dialogue.hear("CAP * LS * :batch vendor/poison sasl") == []
    assert dialogue.hear("CAP * LS :echo-message ") == ["CAP REQ :batch echo-message"]
    assert dialogue.hear("CAP * ACK :batch echo-message ") == ["CAP END"]
    dialogue.hear("001 gm :Hi", "376 gm :End", "CAP gm DEL :echo-message")
    assert dialogue.registration.done and dialogue.registration.capabilities == {"batch"}


@pytest.mark.parametrize("answer", [["421 * CAP :Unknown"], ["CAP * LS :batch", "CAP * NAK :batch"]])
def test_a_server_without_capabilities_will_do(answer):
    dialogue = Dialogue()
    dialogue.hear(*answer, "001 gm :Hi", "422 gm :No MOTD")
    assert dialogue.registration.done and not dialogue.registration.capabilities


@pytest.mark.parametrize(("length", "chunks"), [(6, [16]), (296, [400, 1]), (400, [400, 140])])
def test_a_sasl_login_is_sent_in_chunks(length, chunks):
    dialogue = Dialogue(sasl={"account": "gm", "password": "p" * length})
    assert dialogue.hear("CAP * LS :sasl=EXTERNAL,PLAIN", "CAP * ACK :sasl")[-1] == "AUTHENTICATE PLAIN"
    sent = [line.split()[1] for line in dialogue.hear("AUTHENTICATE +")]
    assert list(map(len, sent)) == chunks
    assert base64.b64decode("".join(chunk for chunk in sent if chunk != "+")) == b"\0gm\0" + b"p" * length
    assert dialogue.hear("903 gm :Done") == ["CAP END"]


@pytest.mark.parametrize(
    "lines",
    [
        ["CAP * LS :sasl", "CAP * ACK :sasl", "904 gm :Failed"],
        ["CAP * LS :sasl", "CAP * ACK :sasl", "902 gm :Locked"],
        ["CAP * LS :sasl", "CAP * NAK :sasl"],
        ["CAP * LS :sasl=EXTERNAL"],
        ["CAP * LS :batch"],
        ["001 gm :Welcome without a word of CAP"],
    ],
)
def test_without_its_login_the_bot_never_signs_on_and_never_retries_fast(lines):
    dialogue = Dialogue(sasl=LOGIN)
    with pytest.raises(LinkError, match=r"irc\.sasl") as failure:
        dialogue.hear(*lines)
    assert "CAP END" not in dialogue.sent and failure.value.least_wait >= 15


def test_a_login_that_is_never_answered_is_given_up():
    dialogue = Dialogue(sasl=LOGIN)
    dialogue.hear("CAP * LS :sasl", "CAP * ACK :sasl")
    dialogue.registration.maintain(59)
    with pytest.raises(LinkError, match=r"never answered.*irc\.sasl"):
        dialogue.registration.maintain(60)


def test_nickserv_is_believed_only_from_nickserv():
    dialogue = Dialogue(sasl=LOGIN | {"mechanism": "nickserv"})
    assert dialogue.hear("001 gm :Hi", "376 gm :End") == ["PRIVMSG NickServ :IDENTIFY secret"]
    dialogue.hear(":joker!j@h NOTICE gm :You are now identified", ":joker!j@h NOTICE gm :Invalid password")
    assert not dialogue.registration.done
    dialogue.hear(":NickServ!s@s NOTICE gm :You are now identified for gm.")
    assert dialogue.registration.done


def test_other_nicks_are_tried_but_not_for_ever():
    dialogue = Dialogue()
    assert dialogue.hear("433 * gm :In use", "437 * gm_ :Unavailable") == ["NICK gm_", "NICK gm_2"]
    with pytest.raises(LinkError, match=r"irc\.nick"):
        dialogue.hear(*["432 * x :Erroneous"] * 9)


@pytest.mark.parametrize(
    ("network", "line"),
    [
        ("OFTC", "PRIVMSG NickServ :IDENTIFY secret club"),
        ("DALnet", "PRIVMSG NickServ@services.dal.net :IDENTIFY club secret"),
        ("QuakeNet", "PRIVMSG Q@CServe.quakenet.org :AUTH club secret"),
        ("UnderNet", "PRIVMSG X@channels.undernet.org :LOGIN club secret"),
        ("Other", "PRIVMSG NickServ :IDENTIFY club secret"),
    ],
)
@pytest.mark.parametrize("sign", [":gm MODE gm :+iR-x+r", "330 gm gm club :is authed as", "900 gm gm!g@h club :Hello"])
def test_each_networks_services_are_addressed_in_their_way_and_the_server_shows_success(network, line, sign):
    dialogue = Dialogue(sasl={"mechanism": "nickserv", "account": "club", "password": "secret"})
    dialogue.features.learn([f"NETWORK={network}"])
    assert dialogue.hear("001 gm :Hi", "376 gm :End") == [line]
    dialogue.registration.maintain(4)
    assert dialogue.sent[-1] == "WHOIS gm" and not dialogue.registration.done
    dialogue.hear(sign)
    assert dialogue.registration.logged_in


def test_a_server_that_takes_only_sasl_is_named_and_not_hammered():
    with pytest.raises(LinkError, match=r"\[irc.sasl\]") as raised:
        Dialogue().hear("465 gm :You need to identify via SASL to use this server")
    assert raised.value.least_wait >= 60


def test_a_password_refused_only_by_closing_the_link_is_named_and_not_hammered():
    error = closed_by_server("Access denied: Bad password?", Irc(host="irc.test"))
    assert "irc.password" in str(error) and "quotes" in str(error) and error.least_wait >= 60


def test_the_contact_is_in_the_real_name():
    assert "run by ann@example.org" in Dialogue(contact="ann@example.org").sent[-1]
