"""Hints, lessons, the glossary, explanations and the warning before a time-out."""

import pytest

from gm_bot.api import who
from gm_bot.engine.choices import advised
from gm_bot.engine.options import options_for
from gm_bot.engine.players import adviser
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.cities import Cities
from tests.games.cities.positions import all_on_one_road, neighbours, position

RULES = Cities()


@pytest.mark.parametrize("variant", ["standard", "house"])
def test_a_first_game_teaches_each_idea_and_the_first_example_is_the_computers_move(variant):
    game, taught = SelfPlay(RULES, ["cpu"] * 3, options_for(RULES, {"variant": variant}), 0), []
    while not game.match.result:
        prompt = game.next_prompt()
        view, first = game.match.view(prompt.seat), advised(game.match.choices(prompt))[0].command
        assert first == adviser(RULES)(view, prompt, None)
        move, step = game.parser(prompt.seat).parse(game.spelt(first)), game.step(prompt)
        if step.text.startswith("trade"):  # the computer also names the cities
            assert game.match.move_of(step.action).keep == move.keep
        else:
            assert step.text in (first, "later")
        assert RULES.reason(view, prompt, move).endswith(".") and RULES.default(view, prompt).endswith(".")
        if prompt.seat == 0:
            taught += [name for name in RULES.lessons(view, prompt) if name not in taught][:1]
    assert taught[0] == "set-up" and {"dice", "income", "odds", "link", "trade", "offer"} <= set(taught)
    assert taught.index("road") < taught.index("city") < taught.index("gold")
    assert ("forfeit" in taught) == (variant == "house")


def test_a_prompt_tells_what_rivals_rolls_have_paid_since_the_players_last_move():
    table = position("b3", "h8", "e5", gold=3)
    table.rig("roll", 2, 2, 3, 3, 5, 5, 4, 4)
    table.send("ann", "done")
    table.send("bob", "done")
    table.send("cy", "done")
    assert "ann, you have 9 gold. Rivals' rolls paid you 6." in table.prompt("ann")
    table.send("ann", "build road c3")
    assert "Rivals'" not in table.prompt("ann")


def test_income_is_explained_square_by_square_as_the_board_then_stood():
    table = position("b3", "g7", phase="pick")
    table.send("ann", "pick b3; build road c3")
    table.state.incomes = table.state.incomes[:1]
    assert RULES.explanations(table.view("ann"))["income"] == (
        f"{who(0)}'s roll hit b3 g3 b8 g8: b3 was a city, paying 5 ({who(0)} +5); "
        f"g8 was empty, paying 3 a city touching it ({who(1)} +3)."
    )


def test_the_roll_that_paid_a_player_is_explained_after_a_later_one_has_missed():
    table = position("b3", "a1", phase="pick")
    table.rig("roll", 5, 5, 2, 3)
    table.send("ann", "pick b3; done")
    text = RULES.explanations(table.view("ann"))["gold"]
    assert "b3 was a city" in text and f"Later, {who(1)}'s roll hit e5 j5 e10 j10: none was a city" in text


def test_the_result_and_a_lack_of_trade_are_explained():
    assert "roads from both sides" in RULES.explanations(position("c3", "f3").view("ann"))["trade"]
    table = neighbours(gold=(7, 8), round=50)
    table.timeout()
    assert RULES.explanations(table.view())["won"].startswith(f"{who(1)} won because round 50 was the last.")


def test_the_glossary_knows_every_square_and_the_rules_in_force():
    terms = RULES.glossary(position("b3", "h8", roads="c3").view())
    assert terms["c3"] == "c3 is hit by a roll of 3,3. It is a road, and pays 1 for each city linked to it: b3."
    assert "9 rolls in 25" in terms["b3"] and "4 rolls in 25" in terms["j10"] and "touching it: h8" in terms["g7"]
    assert "comes out of" in terms["fee"] and "round 50" in terms["goal"]
    terms = RULES.glossary(neighbours(variant="original").view())
    assert "any amount" in terms["fee"] and "After round" not in terms["goal"]


def test_the_warning_says_whether_an_open_offer_will_lapse():
    table = all_on_one_road()
    assert "lapse" not in RULES.default(table.view("ann"), table.prompts("ann")[0])
    table.send("ann", "trade bob keep 2")
    assert "will lapse" in RULES.default(table.view("ann"), table.prompts("ann")[0])
