"""Parsing, folding and splitting."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_bot.irc.features import Features
from gm_bot.irc.link import backoff
from gm_bot.irc.message import Message, decode, encode, parse
from gm_bot.irc.splitting import cut, safe
from gm_bot.irc.transport import Transport


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("QUIT", Message({}, "", "QUIT", [])),
        (":n!u@h privmsg  gm  :a  :b ", Message({}, "n!u@h", "PRIVMSG", ["gm", "a  :b "])),
        (":s 005 gm a\u00a0b :", Message({}, "s", "005", ["gm", "a\u00a0b", ""])),
        (r"@a=x\sy\:\\;b;c=z\ :s PING t", Message({"a": "x y;\\", "b": "", "c": "z"}, "s", "PING", ["t"])),
        (":n!u@h PRIVMSG gm :\x10r\x01", Message({}, "n!u@h", "PRIVMSG", ["gm", "\x10r\x01"])),
        ("   ", None),
        (":only-a-source", None),
    ],
)
def test_parsing(line, expected):
    assert parse(line) == expected


middles = st.text(st.characters(exclude_characters=" "), min_size=1).filter(lambda word: word[0] != ":")


@given(st.lists(middles, max_size=5), st.text())
def test_parameters_come_back_as_they_were_written(params, trailing):
    assert parse(" ".join([":source", "CMD", *params, f":{trailing}"])).params == [*params, trailing]


@given(st.binary())
def test_any_bytes_parse_or_are_passed_over(raw):
    message = parse(decode(raw))
    assert message is None or message.command


@pytest.mark.parametrize(
    ("mapping", "same"),
    [("ascii", "A"), ("rfc1459", "A[\\~"), ("strict-rfc1459", "A[\\"), ("rfc7613", "AÉ"), ("unheard-of", "A")],
)
def test_case_mappings(mapping, same):
    features = Features()
    features.learn([f"CASEMAPPING={mapping}"])
    assert (
        "".join(one for one, other in ["Aa", "[{", "\\|", "~^", "Éé"] if features.fold(one) == features.fold(other))
        == same
    )


def test_features_keep_bare_tokens_and_can_be_withdrawn():
    features = Features()
    features.learn(["WHOX", "PREFIX=(qov)~@+", "CHANTYPES=#", "LINELEN=400", "BOT=B", "HOSTLEN=x"])
    assert "WHOX" in features and not features.is_channel_name("&local")
    assert ("".join(features.ranks.values()), features.line_bytes, features.bot_mode, features.longest_host) == (
        "~@+",
        400,
        "B",
        64,
    )
    features.learn(["-WHOX"])
    assert "WHOX" not in features


@given(st.text(st.sampled_from('aé語😀 ,.|"\n\r\x00\x01') | st.characters(), max_size=300), st.integers(8, 120))
def test_pieces_fit_hold_no_line_break_and_lose_nothing(text, budget):
    pieces, rest = [], text
    while rest:
        piece, rest = cut(rest, budget)
        pieces.append(piece)
        assert len(piece.encode()) <= budget and not set(piece) & set("\r\n\0\x01")

    def letters(words):
        return safe(words).replace(" ", "").replace("|", "")

    assert letters("".join(pieces)) == letters(text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Жанна 12, Борис 7 | Вера 3, Глеб 1", "Жанна 12, Борис 7"),
        ("A first message.\nA second one. And its tail goes on", "A first message."),
        ('You may now try this: "bid art 12; buy 0" or more', "You may now try this:"),
    ],
)
def test_a_line_is_cut_between_items(text, first):
    assert cut(text, 40)[0] == first


@pytest.mark.parametrize(
    ("line", "sent"),
    [("PONG :\0a\rQUIT", "PONG : a QUIT"), ("PRIVMSG a\nb :\ud800", "PRIVMSG a b :?"),
     ("PONG :x" + "é" * 300, "PONG :x" + "é" * 251), ("@batch=b1 " + "x" * 510, "@batch=b1 " + "x" * 510)],
    ids=["NUL and CR", "LF and a surrogate", "too long", "tags are extra"],
)  # fmt: skip
def test_what_repeats_the_servers_own_words_still_leaves_as_one_line(line, sent):
    assert encode(line) == f"{sent}\r\n".encode()


@given(st.lists(st.integers(1, 9000), min_size=1, max_size=8))
def test_lines_are_reassembled_however_they_arrive_and_an_endless_one_is_dropped(sizes):
    async def lines():
        heard, stream = [], b"one\r\n" + b"x" * 40_000 + b"\r\ntw\xff\nthree\r\n"
        transport = Transport(heard.extend, lambda: None)
        for size in sizes:
            transport.process_data(stream[:size])
            stream = stream[size:]
        transport.process_data(stream)
        return heard

    assert asyncio.run(lines()) == ["one", "tw\ufffd", "three"]


def test_backoff_grows_to_a_cap_and_respects_a_least_wait():
    assert backoff(0, 0) <= 1 < backoff(3, 0) < 90 <= backoff(10_000, 0) <= 120
    assert backoff(0, 300) == 300


def test_bytes_that_are_not_utf_8_are_marked_and_leave_the_rest_of_the_line_alone():
    assert decode("café ".encode() + b"\xa35") == "café \ufffd5"
