"""Offers, counter-offers and corrections."""

import pytest

from benchmarks.reading.situations import situation
from tests.language.typist import after, means, read

SWAP = "trade bob give 2 {a} get 3 robots"


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [("share", "I offer bob 2 gold", "trade bob keep 1"), ("share", "you get 2", "trade bob keep 1"),
     ("share", "bob you can have 2, I take 1", "trade bob keep 1"), ("share", "give 1", "trade bob keep 2"),
     ("share", "2 for me and 1 for you", "trade bob keep 2"), ("turn", "offer bob 2 {a} for 3 robots", SWAP),
     ("turn", "3 of your robots for 2 of my {a}?", SWAP), ("turn", "buy 3 robots from bob for 2 {a}", SWAP),
     ("turn", "would you give me 3 robots for 2 {a}", SWAP), ("turn", "want 2 {a} for 3 robots?", SWAP),
     ("turn", "I'll give you 2 {a} if you give me 3 robots", SWAP), ("turn", "ask bob for 3 robots for 2 {a}", SWAP),
     ("asked to sell", "make it 20000 and you have a deal", "counter 20000"),
     ("asked to sell", "I'll sell for 45k", "counter 45000"),
     ("take over", "would you take 30k for {a}?", "takeover {a} 30000")],
)  # fmt: skip
def test_a_bargain_is_read_the_right_way_round_and_waits_for_a_yes(where, typed, meant):
    reading = read(where, typed)
    assert means(where, reading, meant) and not reading.is_certain and "bob" in reading.detail


def test_both_sides_are_shown():
    fuel = situation("turn").values["a"].title()
    assert read("turn", "2 {a} for 3 robots").detail == f"You give 2 {fuel}, and bob gives 3 Robots."
    assert read("share", "you get 2").detail == "Of the trade's 3 gold, you get 1 and bob gets 2."
    assert read("asked to sell", "make it 20000").detail.endswith(", and bob gives £20,000.")


def test_an_unnamed_card_is_one_from_the_hand_and_is_shown():
    reading = read("turn", "I will give bob a card for his robot")
    assert reading.command.startswith("trade bob give card ") and reading.command.endswith(" get 1 robots")
    assert reading.detail.startswith("You give the card ") and not reading.is_certain


@pytest.mark.parametrize(
    ("where", "typed"),
    [("share", "you get 2, I get 2"), ("share", "bob gets 2"),
     ("share", "I will give you 2 gold if you pick my square"),
     ("turn", "I won't give you 2 {a} for 3 robots"), ("turn", "bob gave me 3 robots for 2 {a}"),
     ("turn", "I'll give you your 2 {a} for my 3 robots"), ("asked to sell", "I'll pay 20000")],
)  # fmt: skip
def test_terms_that_do_not_add_up_or_are_only_told_of_are_no_offer(where, typed):
    reading = read(where, typed)
    assert reading is None or situation(where).outcome_of(reading.command) is None


def test_a_counter_offer_changes_only_what_it_names():
    at = after("turn", "trade ann give 1 robot get 2 {a}")
    assert means(at, read(at, "make it 3 robots"), SWAP)
    assert means(at, read(at, "I'll give you 1 {a}"), "trade bob give 1 {a} get 1 robot")


@pytest.mark.parametrize("typed", ["no, 12", "no, make it 12", "I meant 12", "12 instead", "not 9, 12"])
def test_a_correction_mends_the_offer(typed):
    reading = read("bid and buy", typed, offered="bid {kind} 9")
    assert means("bid and buy", reading, "bid {kind} 12") and reading.is_certain


def test_a_corrected_bargain_is_shown_again():
    reading = read("turn", "no, 2 robots", offered=SWAP)
    assert means("turn", reading, "trade bob give 2 {a} get 2 robots") and not reading.is_certain


def test_correcting_a_move_that_was_made_does_not_make_a_second():
    reading = read("turn", "no, 3", made="build 2 robots")
    assert reading.command == "undo; build 3 robots" and not reading.is_certain
    assert read("turn", "no, 3", made="build 2 robots; invent") is None
