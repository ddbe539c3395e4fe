"""A question comes out as the command that answers it."""

import pytest

from benchmarks.reading.situations import situation
from tests.language.typist import read


@pytest.mark.parametrize(
    ("where", "typed", "command"),
    [("roll", "how much am I worth", "status me"), ("build", "how far am I from winning", "status me"),
     ("turn", "how many robots does he have?", "status bob"), ("roll", "whose turn is it", "status"),
     ("build", "e3 odds", "info e3"), ("bid and buy", "what is prestige?", "info prestige"),
     ("bid and buy", "how do I bid", "help bid"), ("build", "how do I make a deal", "help trade"),
     ("bid and buy", "why is my income that low", "why income"), ("turn", "should I resign?", "hint"),
     ("turn", "what can I do", "moves"), ("turn", "wait did that end my turn?", "history"),
     ("advance", "where's the map?", "board"), ("advance", "what is on e5", "look e5"),
     ("turn", "show me my cards", "hand"), ("bid and buy", "why can't I buy 9 factories", "why buy 9 factories")],
)  # fmt: skip
def test_a_question_is_turned_into_a_command(where, typed, command):
    reading = read(where, typed)
    assert reading.command == command and reading.is_certain


@pytest.mark.parametrize("typed", ["what happens if it rains?", "", "?", ",", "word " * 40])
def test_what_the_game_knows_nothing_of_has_no_reading(typed):
    assert read(situation("build"), typed) is None
