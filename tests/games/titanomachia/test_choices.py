import re
from random import Random

import pytest

from gm_bot.api import Refusal, who
from gm_bot.engine.match import Match
from gm_bot.engine.options import options_for
from gm_bot.engine.players import adviser
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.players.levels import ranked_plans
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.state.battlefield import Blast
from gm_bot.testing import Table
from tests.games.titanomachia.positions import battle, new_game, set_stack, titan


def by_command(table, name="ann"):
    return {choice.command: choice for choice in table.choices(name)}


def is_accepted(table, order):
    try:
        table.ask("ann", f"preview {order}")
    except Refusal:
        return False
    return True


def test_every_legal_square_is_listed_for_each_order():
    table = battle(ann="e3", bob="e5", terrain={"c3": "ruins"})
    orders = [f"{verb} {square}" for verb in ("move", "scan", "fire left", "fire right") for square in GRID.squares]
    listed = [choice.command for choice in table.choices("ann") if choice.square]
    assert sorted(listed) == sorted(order for order in orders if is_accepted(table, order))


def test_a_choice_can_be_named_by_bearing_or_by_its_victim():
    choices = by_command(battle(bob="e5"))
    assert choices["move e3"].clues.startswith("north 2")
    assert who(1) in choices["fire left e5"].clues
    assert who(1) not in choices["fire left a1"].clues
    assert choices["fire left e5"].preview == "For 2 AP it deals 1 wound."


def test_split_volleys_wide_scans_and_exact_steps_have_blanks():
    table = battle(south="atlas")
    table.state.field.blasts.append(Blast("e2", 1, 2, 0))
    patterns = {choice.pattern for choice in table.choices("ann")}
    assert {"fire left {} {}", "scan {} {} {}", "move {}"} <= patterns


@pytest.mark.parametrize("layout", ["fixed", "free"])
def test_every_choice_of_a_buyer_is_accepted_and_fills_its_own_pattern(layout):
    table = new_game(custom=True, titans=2, layout=layout)
    for choice in table.choices("bob")[1:]:
        table.send("bob", choice.command)
        assert (
            not choice.pattern
            or choice.pattern.format(*choice.command.split()[-len(choice.blanks) :]) == choice.command
        )


def trailing(core):
    """bob has an objective and the larger Reserve, so ann would lose by achieving hers."""
    table = battle(ann=core, bob="h2")
    table.state.field.achieved[1] = ("f3",)
    return table


@pytest.mark.parametrize("options", [{}, {"titans": 2, "rounds": 2}])
def test_the_first_example_is_the_hint_and_begins_the_computers_best_plan(options):
    table, rules = Table(Titanomachia, **options), Titanomachia()
    assert table.choices("ann")[0].command == "bid 0" or options  # no first shot can score
    while not table.result:
        prompt = table.prompts()[0]
        name = ("ann", "bob")[prompt.seat]
        view, first = table.view(name), re.search('"([^"]+)"', table.prompt(name))[1]
        assert first == adviser(rules)(view, prompt, None)
        if view.phase == "acting":
            best = ranked_plans(view, prompt.seat, 1)[0].orders[0]
            [planned] = (choice for choice in table.choices(name) if choice.command == best and not choice.blanks)
            assert first == best or planned.priority < 0
        table.send(name, first)


def test_advice_never_leads_onto_an_objective_that_would_lose_the_game():
    table = trailing("b6")
    assert "b7" not in table.prompt("ann")
    assert "Taking an objective now would lose you the game" in table.prompt("ann")
    assert "(toward the enemy)" in table.prompt("ann")
    step = by_command(table)["move b7"]
    assert step.ends_game and step.preview.endswith("This loses the game 8 to 8 on Reserve when the round closes.")
    assert "b7" not in table.refusal("ann", "move b9").partition("Try")[2]


def test_a_player_on_such_an_objective_is_told_to_leave_it():
    table = trailing("b6")
    table.send("ann", "move b7")
    assert "Staying on b7 loses the game" in table.prompt("ann")
    assert "(off the objective)" in table.prompt("ann")


def test_a_pass_that_lets_the_rival_end_the_game_says_so_and_is_not_advised():
    table = trailing("b7")
    assert by_command(table)["done"].preview == f"This loses the game 8 to 8 on Reserve if {who(1)} passes."
    assert '"done"' not in table.prompt("ann")


def test_the_last_ap_of_the_game_is_flagged_and_a_winning_shot_is_still_advised():
    table = battle(bob="e5", rounds=1)
    titan(table, "ann").ap, titan(table, "bob").ap = 2, 0
    set_stack(table, "bob", "core", "mesh eager")
    assert '"fire left e5" (scores 3; this wins the game 9 to 0)' in table.prompt("ann")
    assert by_command(table)["fire left a1"].preview.endswith("This wins the game 6 to 0.")
    assert not by_command(table)["shield"].ends_game


def test_walking_into_a_fatal_blast_is_flagged_and_not_advised():
    table = battle()
    set_stack(table, "ann", "core", "legs(2) green(2)")
    table.state.field.blasts.append(Blast("e2", 1, 6, 0))
    assert by_command(table)["move e3"].ends_game
    assert '"move e3"' not in table.prompt("ann")


@pytest.mark.parametrize(
    "options", [{"rounds": "3"}, {"variant": "original", "rounds": "3"}, {"titans": "2", "rounds": "1"}]
)
def test_no_choice_ends_the_game_without_saying_so(options):
    rules, rng, endings = Titanomachia(), Random(0), 0
    game = SelfPlay(rules, ["obvious", "cpu"], options_for(rules, options), 2)
    while not game.match.result:
        prompt = game.next_prompt()
        choices = rules.choices(game.match.view(prompt.seat), prompt)
        for choice in [*choices[:5], *rng.choices(choices, k=5), *(c for c in choices if c.command == "done")]:
            trial = Match(rules, game.match.seed).load(game.match.snapshot)
            trial.move(prompt.seat, game.parser(prompt.seat).parse(choice.command))
            assert choice.ends_game or not trial.result, choice
            endings += bool(trial.result)
        game.step(prompt)
    assert endings


@pytest.mark.parametrize("options", [{}, {"variant": "original"}])
def test_typing_the_first_command_of_each_prompt_plays_a_game_and_scores(options):
    table = new_game(**options)
    while not table.result:
        if table.prompts("ann"):
            table.send("ann", re.search('"([^"]+)"', table.prompt("ann"))[1])
        else:
            table.send("bob", table.choice_of("obvious", "bob"))
    assert table.result.scores[0] > 0
