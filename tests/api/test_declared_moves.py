"""One declaration gives a move's choices, its form, chat's advice, cures and random play."""

from random import Random
from typing import Annotated

import pytest
from eights import CrazyEights
from pydantic import BaseModel

from gm_bot.api import (
    After,
    Blank,
    Choice,
    Listed,
    Move,
    Number,
    Options,
    Phrase,
    Player,
    Prompt,
    Record,
    Refusal,
    Result,
    Rules,
    Words,
    who,
)
from gm_bot.engine.choices import filled_at_random
from gm_bot.engine.match import Match
from gm_bot.engine.parser import Parser
from gm_bot.testing import GameContract, Table
from tests.api import eights_1_1


class Purses(BaseModel):
    coins: list[int]
    sales: int = 0


class Bid(Move):
    """Buy some goods."""

    word, examples = "bid", ("bid salt 2",)
    goods: Annotated[str, Choice("GOODS", {"olive oil": "oil", "salt": "salt", "silk": "silk"})]
    amount: Annotated[int, Number()]

    @classmethod
    def legal(cls, view, seat):
        amount = Blank("Coins", low=0, high=view.coins[seat], value=min(2, view.coins[seat]))
        yield cls.as_choice("Salt", "You buy salt.", goods="salt", amount=amount)
        yield cls.as_choice("Oil", "You buy oil.", amount=amount, goods="oil", priority=1, aside="the best")


class Tip(Move):
    """Give a coin away."""

    word, examples, unprompted = "tip", ("tip bob",), True
    to: Annotated[int, Player()]

    @classmethod
    def legal(cls, view, seat):
        if view.coins[seat]:
            yield cls.as_choice("Tip", "It costs 1.", to=1 - seat)


class Market(Rules):
    name, title, summary, aim, max_players, has_secrets = "market", "Market", "buy", ("Buy.",), 2, False
    commands, state_type, view_type, options_type = (Bid, Tip), Purses, Purses, Options

    def setup(self, seats, options, play):
        return Purses(coins=[9, 9])

    def apply(self, state, seat, move, play):
        cost = move.amount if isinstance(move, Bid) else 1
        if cost > state.coins[seat] or (isinstance(move, Bid) and (move.goods == "silk" or seat != state.sales % 2)):
            raise Refusal("Not that.")
        state.coins[seat] -= cost
        state.sales += isinstance(move, Bid)

    def turn(self, state):
        return f"Sale {state.sales}"

    def waiting(self, state):
        return [Prompt(state.sales % 2, "bid", 30, [Bid])]

    def ask(self, view, prompt):
        return "What will you buy?"

    def on_timeout(self, state, prompt, play):
        state.sales += 1

    def view(self, state, seat):
        return state.model_copy(deep=True)

    def status(self, view):
        return [str(view.coins)]

    def result(self, state):
        return Result(winners=[], scores=state.coins, ending="sold") if state.sales == 6 else None


class TestMarket(GameContract):
    rules, games = Market, 12


class TestAGameWrittenFromTheLastManual(GameContract):
    rules, games = eights_1_1.CrazyEights, 2


def begun(rules):
    match = Match(rules, b"seed")
    match.begin(2, rules.options_type())
    return match, match.prompts_of(0)[0]


def test_a_choice_is_written_from_its_fields_and_the_advised_one_comes_first():
    oil, salt = Table(Market()).choices("ann")
    assert (oil.command, oil.pattern, oil.preview, oil.form) == (
        "bid 2 olive oil",
        "bid {} olive oil",
        "You buy oil.",
        Bid,
    )
    assert (salt.command, salt.pattern, salt.blanks[0].high) == ("bid salt 2", "bid salt {}", 9)


def test_chat_gets_commands_after_the_question_and_a_page_does_not():
    match, prompt = begun(Market())
    assert match.question(prompt) == "What will you buy?"
    assert match.ask(prompt).text == 'What will you buy? Try "bid 2 olive oil" (the best).'


def test_a_game_that_quotes_its_own_commands_is_given_no_more():
    match, prompt = begun(eights_1_1.CrazyEights())
    assert match.ask(prompt).text == match.question(prompt) and match.question(prompt).count("Try") == 1


def test_a_public_prompt_in_a_game_with_secrets_names_no_command():
    class Public(CrazyEights):
        def waiting(self, state):
            return [Prompt(state.mover, "play", 30, self.commands, public=True)]

    match, prompt = begun(Public())
    assert match.choices(prompt) and '"' not in match.ask(prompt).text


def test_moves_that_no_prompt_asks_for_are_choices_too_and_follow_the_position():
    match, _ = begun(Market())
    assert [each.command for each in match.choices_of(1)] == [f"tip {who(0)}"]
    assert [each.form for each in match.choices_of(0)] == [Bid, Bid, Tip]
    match.move(0, Bid(goods="salt", amount=9))
    assert not match.anytime(0)


@pytest.mark.parametrize(
    ("name", "line", "cures"),
    [("ann", "bid salt 50", ("bid salt 9",)), ("ann", "bid silk 4", ("bid 4 olive oil",)), ("bob", "bid salt 1", ())],
)
def test_a_refusal_is_cured_by_the_nearest_legal_move(name, line, cures):
    with pytest.raises(Refusal) as refusal:
        Table(Market()).send(name, line)
    assert (refusal.value.cause, refusal.value.cures) == ("Not that.", cures)


def test_random_play_reaches_the_whole_of_a_blank():
    salt, rng = Table(Market()).choices("ann")[1], Random(0)
    assert {filled_at_random(salt, rng) for _ in range(200)} == {f"bid salt {coins}" for coins in range(10)}


class Lot(BaseModel):
    count: Annotated[int, Number()] = 1
    goods: Annotated[str, Phrase("GOODS", ("and", "to"))]


class Ship(Move):
    word, examples = "ship", ("ship salt to bob",)
    lots: Annotated[list[Lot], Listed(Record(Lot), most=2, until=["ship"])]
    to: Annotated[int | None, After("to", Player())] = None


def test_a_list_of_made_up_names_is_read_and_written_back():
    parser = Parser((Ship,), ["ann", "bob"], 0)
    move = parser.parse('ship 2 grand pianos and "Salt and Pepper" to bob')
    assert move == Ship(lots=[Lot(count=2, goods="grand pianos"), Lot(goods="Salt and Pepper")], to=1)
    assert parser.parse(Ship.written(**dict(move))) == move
    assert parser.next_command("ship salt and ship oil") == ("ship salt", "ship oil")
    with pytest.raises(Refusal, match="at most 2"):
        parser.parse("ship x, y, z")


@pytest.mark.parametrize(
    ("text", "value"),
    [("two hundred", 200), ("20 thousand", 20_000), ("20 grand", 20_000), ("20 k", 20_000), ("2 grand pianos", 2),
     ("two hundred and fifty", 250), ("two hundred thousand", 200_000), ("3 thousand five hundred", 3500)],
)  # fmt: skip
def test_large_numbers_may_be_said(text, value):
    assert Number().read(Words(text)) == value
