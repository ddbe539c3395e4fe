"""Orders in a player's own words, and talk that only looks like one."""

from contextlib import closing
from typing import Annotated

import pytest
from oddpot import OddPot

from benchmarks.reading import judging
from benchmarks.reading.situations import WANTED, situation
from gm_bot.api import Blank, LegalMove, Move, Number
from gm_bot.engine.match import Match
from gm_bot.engine.parser import Parser
from gm_bot.language import answer_in, is_order, read_at_table
from gm_bot.language.tokens import scan
from tests.language.typist import means, read


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [("bid and buy", "grab two factories", "buy 2"),
     ("bid and buy", "no bid, a couple of factories", "bid none; buy 2"),
     ("bid and buy", "i will go 9 on the {kind} one", "bid {kind} 9"),
     ("bid and buy", "buy 1 no bid", "buy 1; bid none"),
     ("bid and buy", "sit this round out", "done"), ("tax", "go after bob", "target bob"),
     ("place", "{a}", "place {a}"),
     ("build", "lay a road on {a}", "build road {a}"), ("offered gold", "deal", "accept"),
     ("buy or pass", "I'll take it", "buy"), ("buy or pass", "no thanks", "pass"),
     ("turn", "send three robots to mine {a}", "mine 3 {a}"), ("advance", "go up two squares", "move nn"),
     ("design", "I should like to call it Rocket Sauce please", "name Rocket Sauce"),
     ("in range", "scan {a} and shoot the {gun} at it", "scan {a}; fire {gun} {a}")],
)  # fmt: skip
def test_one_reading_that_accounts_for_every_word_is_certain(where, typed, meant):
    reading = read(where, typed)
    assert means(where, reading, meant) and reading.is_certain


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [("bid and buy", "could I buy 2?", "buy 2"), ("bid and buy", "maybe 2 factories", "buy 2"),
     ("bid and buy", "biy 1", "buy 1"), ("bid and buy", "skip this one, just build two", "buy 2"),
     ("bid and buy", "I won't bid", "bid none"), ("bid to go first", "3", "bid 3"), ("buy or pass", "ok", "buy"),
     ("pick", "anything but {a}", "pick {b}"), ("pick", "not {a}, the other one", "pick {b}"),
     ("build", "build the road to {a} so we can trade", "build road {a}"),
     ("offered gold", "I'll pass on that", "reject"),
     ("turn", "invent a fuel called Peat", "invent; name Peat"), ("advance", "over to you", "done")],
)  # fmt: skip
def test_a_likely_reading_is_only_offered(where, typed, meant):
    reading = read(where, typed)
    assert means(where, reading, meant) and not reading.is_certain


def test_a_choice_may_be_named_by_its_place_or_by_what_it_is_not():
    first, second, *_ = (each.command for each in situation("place").choices)
    readings = read("place", "the first one"), read("place", f"avoid {first.split()[1]}")
    assert [(each.command, each.is_certain) for each in readings] == [(first, False), (second, False)]


TALK = [
    "ready?", "draw?", "buy? no", "not done", "ok wait", "hold on a sec", "bob attacks my robots", "i have 1 factory",
    "e3 odds", "bob has 7", "only if you give me IC", "dont build any more robots", "I just bid 7", "buy 2 next round",
    "he will roll and buy", "bid 9 on art, or 7 if he has less", "move away from e4", "hit me", "pass the salt",
    "well done", "back", "roll and pass?", "play of the game",
]  # fmt: skip


@pytest.mark.parametrize("where", WANTED)
def test_talk_is_neither_carried_out_nor_offered(where):
    with closing(judging.Typist(situation(where))) as typist:
        assert [each for each in map(typist.judge, TALK) if each.outcome != judging.MISSED] == []


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        ("take over", "send roll to move"),
        ("advance", "step it up"),
        ("share", "let's finish it up"),
        ("roll", "move it please"),
        ("design", "no deal"),
        ("asked to sell", "nevermind"),
        ("asked to sell", "but sure"),
    ],
)
def test_talk_that_is_made_of_a_games_own_words_is_not_carried_out(where, typed):
    reading = read(where, typed)
    assert reading is None or not reading.is_certain


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        ("asked to sell", "no deal bob", "reject"),
        ("asked to sell", "not at that price, 45k", "counter 45000"),
        ("buy or pass", "nah skip it", "pass"),
        ("share", "ill give bob two of the three", "trade bob keep 1"),
        ("take over", "i bid 30k for bobs {a}", "takeover {a} 30000"),
    ],
)
def test_a_reply_as_it_is_typed_on_a_phone_is_offered(where, typed, meant):
    with closing(judging.Typist(situation(where))) as typist:
        assert typist.judge(typed, meant).outcome == judging.OFFERED


def test_a_word_to_spare_never_leads_to_the_offer_of_an_attack():
    reading = read("turn", "put them all on making robots")
    assert reading is None or "attack" not in " ".join([reading.command, *reading.others])


def test_a_courtesy_is_no_part_of_a_name():
    assert situation("design").parser.parse("name it Red Sand please").name == "Red Sand"


def test_a_clear_order_that_is_not_legal_goes_to_the_rules_and_is_not_bent_to_fit():
    reading = read("bid and buy", "grab nine factories")
    assert reading.is_refused and situation("bid and buy").parser.parse(reading.command).count == 9


def test_an_amount_that_was_not_said_is_not_supplied():
    assert not read("bid and buy", "get some factories").is_certain
    assert not read("turn", "produce robots").is_certain


def test_ones_own_things_are_not_swapped_for_a_rivals():
    reading = read("turn", "smash my robots with 2")
    assert not (means("turn", reading, "attack bob robots with 2") and reading.is_certain)


@pytest.mark.parametrize(
    ("text", "answer"),
    [("yes", "yes"), ("ok", "yes"), ("Yes please!", "yes"), ("sure, go ahead", "yes"), ("go", "yes"), ("nope", "no"),
     ("no thanks", "no"), ("ok no", "no"), ("not now", "no"), ("accept", None), ("reject", None), ("pass", None),
     ("yes?", None), ("yes and no", None), ("no, make it 33", None), ("ok wait", None), ("no idea", None),
     ("thanks", None), ("not sure", None), ("", None)],
)  # fmt: skip
def test_a_yes_or_no_is_all_that_its_line_says(text, answer):
    assert answer_in(text) == answer


@pytest.mark.parametrize(
    ("text", "expected"),
    [("draw", True), ("please draw", True), ("draw?", False), ("i have 1 factory", False), ("my bid 7", False),
     ('name "Not Bad?"', True), ("take the 5", False)],
)  # fmt: skip
def test_a_line_that_parses_may_still_be_no_command(text, expected):
    assert is_order(text) == expected


@pytest.mark.parametrize(
    ("typed", "words"),
    [("twenty one", "21"), ("£20,000", "20000"), ("two, one", "2 , 1"), ("the art one", "the art that"), ("D-5", "d5"),
     ("3 4s", "3 4"), ("I'll buy :)", "i will buy"), ("1.5", "1.5"), ("cpu 2's", "cpu 2 's")],
)  # fmt: skip
def test_a_line_is_cut_into_plain_words(typed, words):
    assert " ".join(scan(typed)) == words


def test_two_numbers_are_kept_in_their_order():
    class Bid(Move):
        """Claim that so many dice show that face."""

        word, examples = "bid", ("bid 2 5",)
        count: Annotated[int, Number()]
        face: Annotated[int, Number()]

    class Liars(OddPot):
        commands = (Bid,)

        def apply(self, state, seat, move, play):
            play.announce("Bid.")

    match = Match(Liars(), b"")
    match.begin(2, Liars.options_type())
    choice = LegalMove("bid 1 1", "Bid", pattern="bid {} {}", blanks=[Blank(name, low=1, high=6) for name in "NF"])
    for typed in ("bid 3 4s", "I bid three 4s"):
        assert read_at_table(typed, match, Parser((Bid,), ["ann", "bob"], 0), [choice]).command == "bid 3 4"
