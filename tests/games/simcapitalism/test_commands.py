"""What people type, and what they are told to type."""

import re
from random import Random

import pytest

from gm_bot.api import Refusal
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.simcapitalism import SimCapitalism
from tests.games.simcapitalism.positions import NAMES, close_phase, firm, give, table_of, target_phase

READ_BACK = {
    "bid 12 on art": [
        "Bid Art 12", "bid  art 12. ", "!bid art 12", "\x02bid\x02 \x0304art\x03 12", "“bid art 12”", "bid 12 art",
        "bid 12 on art", "bid $12 for the art contract", "I'll bid twelve on art please",
    ],
    "bid 9 on science": ["bid sci 9"],
    "bid 9 on government": ["bid gov 9", "bid govt 9"],
    "bid 10 on art": ["bid art min", "buy 1; bid art 10", "buy 1 and bid art 10"],
    "bid 20 on art": ["bid art max"],
    "make no bid": ["bid none", "bid nothing", "bid 0"],
    "buy 1 factory for 10": ["buy factory", "buy a factory", "buy 1; bid art 10", "buy 1 and bid art 10"],
    "buy 2 factories for 20": ["buy two", "buy 2 factories", "buy max"],
    "buy no factories": ["buy 0", "buy none", "buy no factories"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "wording"), [(typed, wording) for wording, forms in READ_BACK.items() for typed in forms]
)
def test_an_order_is_understood_and_read_back_in_full(typed, wording):
    assert f"you {wording}." in table_of().send("ann", typed).private["ann"].lower()


def test_a_bid_needs_no_type_if_only_one_is_on_offer():
    assert "you bid 12 on science" in table_of(3, {"science": 2}).send("ann", "bid 12").private["ann"]
    refusal = table_of(3, {"art": 1, "science": 1}).refusal("ann", "bid 12")
    assert '"bid art 12"' in refusal and '"bid science 12"' in refusal


def test_a_bid_with_no_type_is_shown_one_within_reach():
    table = table_of(3)
    table.send("ann", "buy 1")
    give(table, "ann", cash=18)
    refusal = table.refusal("ann", "bid max")
    assert '"bid science ' in refusal and '"bid art' not in refusal


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("buy art 12", "bid art 12"),
        ("buy 1 art", "bid art min"),
        ("bid goverment 9", "bid government 9"),
        ("bid art", "bid art 10"),
        ("bid", "bid art 10"),
        ("bid art 12 buy 1", "bid art min; buy 1"),
    ],
)
def test_the_likely_command_is_suggested_and_no_money_is_spent_on_a_guess(typed, suggested):
    table = table_of()
    assert f'"{suggested}"' in table.refusal("ann", typed)
    assert firm(table, "ann").orders.held == 0


@pytest.mark.parametrize("number", ["-5", "12.5", "1e3", "1_2", pytest.param("9" * 400, id="400 digits")])
@pytest.mark.parametrize("command", ["bid art", "buy"])
def test_a_bad_number_is_refused_with_an_example_and_the_earlier_order_stands(command, number):
    table = table_of()
    table.send("ann", "bid art 10; buy 1")
    refusal = table.refusal("ann", f"{command} {number}")
    assert "whole number" in refusal and f'You can send "{command} 1' in refusal
    assert firm(table, "ann").orders.held == 20


@pytest.mark.parametrize(
    ("typed", "victim"),
    [
        ("tax bob", "bob"),
        ("target Bob:", "bob"),
        ("target @BOB", "bob"),
        ("tax me", "yourself"),
        ("tax nobody", "nobody, leaving 1 tax unused"),
        ("tax no one", "nobody, leaving 1 tax unused"),
        ("pass", "nobody, leaving 1 tax unused"),
    ],
)
def test_a_target_is_understood_whatever_its_case(typed, victim):
    assert f"you tax {victim}." in target_phase(ann=1).send("ann", typed).private["ann"]


def test_a_mistyped_target_is_suggested():
    assert 'Did you mean "tax bob"?' in target_phase(ann=1).refusal("ann", "tax bobb")


def test_the_nudge_to_finish_is_dropped_when_the_other_order_follows():
    assert table_of().send("ann", "bid art 12").private["ann"].endswith('8 free. Try "buy 0" or "done".')
    assert "Now" not in table_of().send("ann", "bid art 12; buy 0").private["ann"]


def test_done_reads_back_only_what_it_adds():
    receipt = table_of().send("ann", "bid art 12; done").private["ann"]
    assert receipt.startswith("Round 1: you bid 12 on art. You buy no factories. Your orders are in")


def test_a_six_player_round_costs_a_receipt_and_a_prompt_each_and_one_channel_line():
    table = table_of(6, {"art": 3, "science": 2})
    steps = [table.send(name, f"bid {'art' if seat % 2 else 'science'} 10; buy 1") for seat, name in enumerate(NAMES)]
    lines = [line for said in steps for line in (said.public, *said.private.values()) if line]
    assert len(lines) == 12  # the last receipt shares its line with a prompt
    assert max(map(len, lines)) < 400
    assert close_phase(table).public.startswith("Round 2: ")


def test_every_command_quoted_in_a_prompt_or_a_refusal_would_be_accepted():
    rules, rng, tried = SimCapitalism(), Random(0), 0
    game = SelfPlay(rules, ["random"] * 4, rules.options_type(minbid=(12, 7, 1), rounds=8), seed=1)
    for _step in game.steps():
        before = game.match.snapshot
        for prompt in list(game.match.prompts.values())[:1]:
            advice = game.match.ask(prompt).text
            kind, number = rng.choice(["art", "science", "gov", ""]), rng.randrange(1, 40)
            try:
                game.send(prompt.seat, rng.choice([f"bid {kind} {number}", f"buy {number}", "tax ann bob cy dee"]))
            except Refusal as refusal:
                advice += str(refusal)
            for line in re.findall(r'"([^"]+)"', advice):
                game.match.load(before)
                for command in line.split(";"):
                    game.send(prompt.seat, command.strip())
                tried += 1
            game.match.load(before)
    assert tried > 100
