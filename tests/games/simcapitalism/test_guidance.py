"""Choices, prompts, lessons and the answers to questions."""

import re
from random import Random

import pytest

from gm_bot.api import who
from gm_bot.engine.players import adviser
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.games.simcapitalism.commands import Bid, Buy
from tests.games.simcapitalism.positions import awaited, close_phase, firm, give, table_of, target_phase

RULES = SimCapitalism()


def commands(table, name="ann"):
    return [choice.command for choice in table.choices(name)]


def test_every_type_within_reach_and_every_purchase_can_be_tapped():
    table = table_of(minbid=(50, 7, 5))
    give(table, "ann", cash=45)
    assert {"bid none", "done", "buy 1", "buy 4", "buy 2", "buy 0"} < set(commands(table))
    ranges = {each.pattern: (each.blanks[0].low, each.blanks[0].high) for each in table.choices("ann") if each.blanks}
    assert ranges == {"bid science {}": (7, 45), "bid government {}": (5, 45), "buy {}": (1, 4)}


def test_the_missing_order_comes_first_and_leaves_out_held_money():
    table = table_of(offer={"art": 1})
    table.send("ann", "bid art 10")
    assert commands(table) == ["buy 1", "done", "bid art 10", "bid none", "buy 0"]


def test_taxes_can_be_aimed_at_anybody_or_split_by_tapping():
    table = target_phase(bob=2)
    assert commands(table, "bob") == ["target cy", "target cy ann", "target none", "target ann", "done", "target bob"]
    assert table.choices("bob")[1].pattern == "target {} {}"
    assert table.prompt("bob").endswith('Try "target cy", "target cy ann" or "target none".')


def test_only_the_order_that_completes_the_last_round_may_end_the_game():
    table = table_of(offer={"art": 1}, rounds=1)
    assert [choice.command for choice in table.choices("ann") if choice.ends_game] == ["done"]
    table.send("ann", "bid art 10")
    assert {choice.command for choice in table.choices("ann") if choice.ends_game} == {"buy 1", "done", "buy 0"}
    assert not any(choice.ends_game for choice in table_of().choices("ann"))


def test_the_prompt_asks_for_the_whole_round_in_one_line():
    assert re.search(r'Try "bid [^";]+; buy \d", .* or "done"\.$', table_of().prompt("ann"))


@pytest.mark.parametrize("seats", [2, 3])
def test_the_first_example_is_the_hint_and_a_sure_bid_does_win(seats):
    game, sure = SelfPlay(RULES, ["cpu"] * seats, RULES.options_type(), seed=seats), []
    while not game.match.result:
        prompt = game.next_prompt()
        view = game.match.view(prompt.seat)
        hint = adviser(RULES)(view, prompt, Random())
        assert re.search(r'Try "([^";]+)', game.match.ask(prompt).text)[1] == hint
        reason = RULES.reason(view, prompt, move := game.parser(prompt.seat).parse(hint))
        assert reason.endswith(".")
        if "sure to win" in reason:
            sure.append((view.round, (prompt.seat, move.contract, move.amount)))
        game.send(prompt.seat, hint)
    assert all(sale in game.match.state.history[number - 1].sales for number, sale in sure)


@pytest.mark.parametrize(("cash", "said"), [(19, "No rival can bid 22, so it is sure"), (20, "could bid up to 39")])
def test_a_bids_reason_goes_by_what_rivals_can_pay(cash, said):
    table = table_of()
    close_phase(table)
    give(table, "ann", cash=50)
    give(table, "bob", cash=cash)
    table.state.offer = {"art": 1}
    assert said in RULES.reason(table.view("ann"), table.prompts("ann")[0], Bid(contract="art", amount=22))


@pytest.mark.parametrize(("variant", "earned"), [("standard", "2.8"), ("original", "2.5")])
def test_a_purchases_reason_counts_the_taxes_borne(variant, earned):
    table = target_phase(variant=variant, bob=2)
    table.send("bob", "target ann")
    reason = RULES.reason(table.view("ann"), table.prompts("ann")[0], Buy(count=table.view("ann").mine.most_factories))
    assert f"under 2 taxes as now, earns you about {earned} a round" in reason


@pytest.mark.parametrize("cash", [0, 6, 12, 20, 95])
@pytest.mark.parametrize("begun", ["", "bid none", "buy 0", "buy max"])
def test_each_line_that_a_prompt_quotes_finishes_the_round_by_itself(cash, begun):
    def position():
        table = table_of()
        give(table, "ann", cash=cash)
        table.send("ann", begun)
        return table

    lines = re.findall(r'"([^"]+)"', position().prompt("ann"))
    assert lines
    for line in lines:
        table = position()
        table.send("ann", line)
        assert awaited(table) == ["bob"], line


@pytest.mark.parametrize(("line", "rounds", "told"), [("done", 2, True), ("buy 2; done", 2, False), ("done", 1, False)])
def test_finishing_with_the_price_of_a_factory_idle_is_pointed_out(line, rounds, told):
    assert ("That leaves 20 unspent." in table_of(rounds=rounds).send("ann", line).private["ann"]) == told


def test_the_warning_says_what_a_time_out_would_do_with_the_orders_as_they_stand():
    def default(table):
        return RULES.default(table.view("ann"), table.prompts("ann")[0])

    table = table_of()
    assert default(table) == "You will make no bid and buy no factories."
    table.send("ann", "bid government 5")
    assert default(table) == "You will bid 5 on government and buy no factories."
    close_phase(table)
    assert default(table) == "You will tax nobody."
    table.send("ann", "tax bob")
    close_phase(table)
    assert default(table) == f"You will tax {who(1)}."


def test_the_income_says_what_it_came_from_on_asking_until_the_next_one():
    table = target_phase(bob=1)
    give(table, "ann", factories=2, science=1)
    table.rig("base", 1, 4)
    table.rig("science", 1, 2)
    table.rig("tax", 2, 1)
    table.send("bob", "target ann")
    why = "Your income in round 2 was 6: 2 factories drew 9 (3 to 7 each, so 10 on average), science added 3 and 1 tax took 6."  # noqa: E501
    assert RULES.explanations(table.view("ann"))["income"] == why
    close_phase(table)
    assert RULES.explanations(table.view("ann"))["income"] == why
    assert "income" not in RULES.explanations(table.view())


def test_a_lost_bid_and_the_cash_are_explained():
    table = table_of()
    table.send("ann", "bid art 10; buy 1")
    table.send("bob", "bid art 15; buy 0")
    why, income = RULES.explanations(table.view("ann")), firm(table, "ann").income
    assert why["lose"].startswith("Your 10 on art was outbid") and f"art to {who(1)} for 15" in why["lose"]
    assert why["cash"].endswith(f"you paid 0 for contracts and 10 for factories, and have since earned {income}.")


def test_the_glossary_says_what_people_have_and_gives_exact_cash_only_to_its_owner():
    table = table_of()
    give(table, "ann", cash=33, factories=4)
    own, rivals = (RULES.glossary(table.view(name)) for name in ("ann", "bob"))
    assert own["money"].endswith("You have cash 33.")
    assert rivals[who(0)] == f"{who(0)}: 20+ cash, 4 factories."
    assert rivals["factories"].endswith(f"{who(0)} 4, {who(1)} 1.")
    assert rivals["art"].endswith("On offer: 1, from 10.")


def test_a_first_game_reaches_the_main_lessons_and_every_computer_move_has_a_reason():
    game, taught = SelfPlay(RULES, ["cpu"] * 3, RULES.options_type(), seed=1), []
    while not game.match.result:
        prompt = game.next_prompt()
        view = game.match.view(prompt.seat)
        if prompt.seat == 0 and not view.mine.orders.begun:
            taught += [name for name in RULES.lessons(view, prompt) if name not in taught][:1]
        move = game.match.move_of(game.step(prompt).action)
        assert RULES.reason(view, prompt, move).endswith(".")
    assert taught[0] == "orders"
    assert {"factories", "auction", "art", "science", "government", "prestige"} <= set(taught)


def test_a_game_can_be_played_to_the_end_by_tapping():
    game, rng = SelfPlay(RULES, ["random"] * 3, RULES.options_type(minbid=(5, 3, 1)), seed=0), Random(0)
    while not game.match.result:
        prompt = game.next_prompt()
        choice = rng.choice(RULES.choices(game.match.view(prompt.seat), prompt))
        filled = [rng.choice(blank.words or range(blank.low, blank.high + 1)) for blank in choice.blanks]
        game.send(prompt.seat, choice.pattern.format(*filled) or choice.command)
    assert any(record.sales for record in game.match.state.history)
