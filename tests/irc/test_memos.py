"""MemoServ's answers, in the words of Atheme and Anope."""

import pytest

from tests.irc.test_session import Wire

MEMOSERV = ":MemoServ!MemoServ@services.test NOTICE gm :"


def test_ten_memos_all_get_past_athemes_limit(world, caplog):
    for number in range(10):
        world.link.leave_memo(f"player{number}", "Your turn.")
    world.wait(300, step=5)
    assert world.server.memos == [f"SEND player{number} Your turn." for number in range(10)] and not caplog.text


@pytest.mark.parametrize(
    "words",
    [
        "ann's inbox is full",
        "\x02ann\x02 does not wish to receive memos.",
        "\x02ann\x02 is not registered.",
        "Sorry, ann currently has too many memos and cannot receive more.",
        "Das Postfach ist voll.",
    ],
)
def test_a_memo_that_cannot_be_left_is_logged_with_the_cause_and_holds_up_no_other(world, caplog, words):
    world.server.memo_refusals["ann"] = words
    for account in ("ann", "bob"):
        world.link.leave_memo(account, "Your turn.")
    world.wait(600, step=20)
    assert world.server.memos == ["SEND bob Your turn."] and sum("SEND ann" in line for line in world.sent) == 1
    assert words.replace("\x02", "") in caplog.text


def test_memos_wait_through_a_lost_link(world):
    world.link.leave_memo("ann", "Game 1.")
    world.silent = True
    world.wait(1)
    world.disconnect()
    world.silent = False
    world.link.leave_memo("ann", "Game 2.")
    world.connect()
    world.wait(1)
    assert world.server.memos == ["SEND ann Game 2. Game 1."]


def sending(text="Your turn."):
    wire = Wire()
    wire.session._memos.leave("ann", text, wire.now)
    (line,) = memos_in(wire, 1)
    return wire, line


def memos_in(wire, seconds):
    return [line for line in wire.wait(seconds, answering=True) if ":SEND" in line]


@pytest.mark.parametrize(
    ("answer", "seconds", "logged"),
    [
        (f"{MEMOSERV}Please wait 25 seconds before using the SEND command again.", 25, ""),
        (f"{MEMOSERV}You are not logged in.", 250, "[irc.sasl]"),
        (f"{MEMOSERV}You need to verify your email address before you may perform this operation.", 250, "verify your"),
        (f"{MEMOSERV}You must confirm your account before you may send a memo.", 250, "must confirm"),
        (":irc.test 401 gm MemoServ :No such nick", 250, "no MemoServ"),
        (":irc.test 707 gm MemoServ :Targets changing too fast, message dropped", 250, "too fast"),
        (":irc.test NOTICE gm :Nothing to do with it", 50, ""),
    ],
)
def test_a_memo_is_sent_again_when_the_cause_may_pass(caplog, answer, seconds, logged):
    wire, line = sending()
    wire.hear(answer)
    assert memos_in(wire, seconds) == [] and memos_in(wire, 55) == [line] and logged in caplog.text
    wire.hear(f"{MEMOSERV}ann is currently online, and you may talk directly.", f"{MEMOSERV}Memo sent to \x02ann\x02.")
    assert memos_in(wire, 400) == [] and "Gave up" not in caplog.text


def test_dalnet_names_the_address_to_use():
    wire, _ = sending()
    wire.hear(':irc.test 487 gm :Error! "/msg MemoServ" is no longer supported. Use "/msg MemoServ@services.dal.net".')
    assert memos_in(wire, 1) == ["PRIVMSG MemoServ@services.dal.net :SEND ann Your turn."]


def test_a_memo_is_cut_to_the_bytes_that_atheme_takes():
    assert sending("語" * 200)[1].endswith("SEND ann " + "語" * 100)
