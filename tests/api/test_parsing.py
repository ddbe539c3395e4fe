from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_bot.api import After, Choice, Grid, Group, Many, Move, Number, Player, Query, Refusal, Square, Words, who
from gm_bot.engine.parser import Parser
from gm_bot.engine.registry import Registry
from gm_bot.engine.typing_noise import clean


class Ship(Move):
    """Send goods."""

    word, examples = "ship", ("ship 3 salt bob",)
    count: Annotated[int, Number(low=1, high=2000)]
    goods: Annotated[str, Choice("GOODS", {"salt": "salt", "salmon": "salmon", "olive oil": "oil"})]
    to: Annotated[int, Player()]
    tolls: Annotated[list[tuple[str, int]], Many(After("via", Group(Square(Grid(10, 10)), Number("FEE"))))] = []


class Rest(Move):
    """Do nothing."""

    word, examples = "rest", ("rest",)


PARSER = Parser((Ship, Rest), ["ann", "Bob", "two", "Жанна"], 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ship 3 salt bob", (3, "salt", 1, [])),
        ("Please ship the SALMON to @Bob: twenty-one!", (21, "salmon", 1, [])),
        ("ship twenty one olive oil to жанна", (21, "oil", 3, [])),
        ("ship $1,200 of oli for me", (1200, "oil", 0, [])),
        (f"3 ship salt {who(2)} via c 7 1, and via J10 for 0", (3, "salt", 2, [("c7", 1), ("j10", 0)])),
        ("ship 2 salt two", (2, "salt", 2, [])),
    ],
)
def test_arguments_are_read_in_any_order_and_spelling(text, expected):
    move = PARSER.parse(text)
    assert (move.count, move.goods, move.to, move.tolls) == expected


@pytest.mark.parametrize("number", ["-5", "12.5", "1e3", "1_2", "9" * 400, "0", "2001", ".5", "1²", "1,5", "3 4"])
def test_a_doubtful_number_is_refused_with_an_example(number):
    with pytest.raises(Refusal, match=f'"ship 3 salt {who(1)}"') as refusal:
        PARSER.parse(clean(f"ship {number} salt bob"))
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("shp 4 salt bob", 'know the command "shp"'),
        ("ship 4 slat bob", 'Did you mean "ship 4 salt bob"'),
        ("ship 4 salt bbo", 'Did you mean "ship 4 salt bob"'),
        ("rest 4 salt bob", 'does not fit "rest"'),
        ("ship 4 sal bob", "not salt, salmon or olive oil"),
        ("ship 4 salt", "NICK is missing"),
    ],
)
def test_a_near_miss_gets_a_suggestion_and_no_guess(text, advice):
    with pytest.raises(Refusal, match=advice):
        PARSER.parse(text)


@pytest.mark.parametrize("joiner", ["; ", ";", " and ", ", then ", ". ", " & "])
def test_commands_are_cut_apart(joiner):
    first, rest = PARSER.next_command(f"ship 3 salt and bob{joiner}rest")
    assert (PARSER.parse(first).count, rest) == (3, "rest")


def test_nobody_can_type_a_seat_mark():
    assert Words("", ["ann"]).seat_named(who(0)) == 0 and clean(f"a{who(0)}\r\n\x00\x01\x10rb\u202e") == "a rb"


@pytest.mark.parametrize("rules", list(Registry.installed()), ids=lambda rules: rules.name)
def test_no_text_makes_a_games_parser_raise_or_hang(rules):
    parser = Parser(tuple(rules.commands), ["ann", "bob", "cy"], 0)
    heads = sorted({word for form in rules.commands for word in (form.word, *form.aliases)})
    vocabulary = sorted({word for form in rules.commands for example in form.examples for word in example.split()})
    odd = [",", ";", "and", "²", "١", "-1", "9" * 90, "#", "#²", "'s", "bob's", ""]

    @settings(max_examples=400)
    @given(
        st.sampled_from(heads),
        st.lists(st.sampled_from(vocabulary + odd) | st.text(max_size=4), max_size=9),
        st.sampled_from([1, 1, 40]),
    )
    def check(head, words, repeats):
        line = clean(" ".join([head, *words] * repeats)[:600])
        first, rest = parser.next_command(line)
        assert len(rest) < len(line)
        try:
            assert isinstance(parser.parse(first), Move | Query)
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 400

    check()


def test_a_refusal_is_data_and_its_str_words_all_of_it():
    refusal = Refusal("You have 3.", cures=["bid 3", "done"], offer="bid 2")
    assert (refusal.cause, refusal.cures, refusal.offer) == ("You have 3.", ("bid 3", "done"), "bid 2")
    assert str(refusal) == 'You have 3. Did you mean "bid 2"? You can send "bid 3" or "done".'
    assert str(Refusal("No.")) == "No."
