from itertools import product
from random import Random

import pytest

from gm_bot.api import Play, Refusal, who
from gm_bot.engine.options import options_for
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.startups import Startups
from gm_bot.games.startups.rules.board import FIELDS
from tests.games.startups.positions import ANN, BOB, SQUARE, give, new_table, roll

EVERY_COMMAND = [
    *("roll", "buy", "pass", "accept", "reject", "done"),
    *(f"{word} {key}" for word in ("hire", "takeover") for key in SQUARE),
    *(f"hire {field} {count}" for field in FIELDS for count in range(2, 13)),
]


def commands(table, name):
    return [choice.command for choice in table.choices(name)]


def spelt_out(choice):
    if not choice.blanks:
        return [choice.command]
    return [choice.pattern.format(count) for count in range(2, choice.blanks[0].high + 1)]


def outcomes(game, seat):
    """Each command that the rules accept, and whether it ended the game."""
    ended, state = {}, game.match.state.model_copy(deep=True)
    for command in EVERY_COMMAND:
        try:
            game.rules.apply(state, seat, game.parser(seat).parse(command), Play.scratch(Random(0)))
        except Refusal:
            continue
        ended[command], state = state.ending is not None, game.match.state.model_copy(deep=True)
    return ended


@pytest.mark.parametrize("variant", ["standard", "original"])
@pytest.mark.parametrize("seed", range(12))
def test_the_choices_are_all_the_legal_moves_and_flag_each_that_ends_the_game(seed, variant):
    rules = Startups()
    game = SelfPlay(rules, ["random"] * 2, options_for(rules, {"rounds": "1", "variant": variant}), seed)
    give(game.match, ANN, pwc=0, hal=0, ic=0)
    give(game.match, BOB, artisan=0, reflex=0, liberty=0)
    game.match.state.cash[BOB] = 5_000 + 4_000 * seed
    game.match.settle()
    while not game.match.result:
        prompt = game.next_prompt()
        choices = rules.choices(game.match.view(prompt.seat), prompt)
        flagged = {command: choice.ends_game for choice in choices for command in spelt_out(choice)}
        ended = outcomes(game, prompt.seat)
        assert flagged.keys() == ended.keys()
        assert all(flagged[command] for command in ended if ended[command])
        game.step(prompt)


def test_the_move_that_the_game_waits_for_comes_first_and_then_a_takeover_that_completes_a_field():
    table = new_table()
    give(table, ANN, hal=0)
    give(table, BOB, artisan=0, ic=0)
    assert commands(table, "ann") == ["roll", "takeover ic", "takeover artisan"]
    assert not any(choice.ends_game for choice in table.choices("ann"))


def test_a_takeover_can_be_picked_out_by_its_square_field_or_owner():
    table = new_table()
    give(table, BOB, migration=0)
    takeover = table.choices("ann")[1]
    assert (takeover.square, takeover.clues.split()) == ("9", ["9", "cloud", who(BOB)])
    assert "£33,600, leaving you £116,400" in takeover.preview


def test_an_owner_who_is_asked_to_sell_may_hire_instead():
    table = new_table()
    give(table, BOB, hal=0, ic=0)
    table.send("ann", "takeover hal")
    assert commands(table, "bob") == ["reject", "accept", "hire ai 2", "hire hal", "hire ic"]
    assert "Nothing in ai can be sold afterwards" in table.choices("bob")[-1].preview


@pytest.mark.parametrize(("square", "cash", "doubles"), [(0, 44_999, 0), (0, 45_500, 2), (7, 24_999, 0)])
def test_a_roll_that_may_bankrupt_gives_its_exact_odds_first(square, cash, doubles):
    def position():
        table = new_table()
        give(table, BOB, artisan=4, reflex=4)
        table.state.squares[ANN], table.state.cash[ANN], table.state.doubles = square, cash, doubles
        return table

    def goes_bankrupt(dice):
        return "bankrupt." in roll(position(), "ann", *dice).public

    warning = f"Risk of bankruptcy: {sum(map(goes_bankrupt, product(range(1, 7), repeat=2)))} in 36."
    (choice,) = position().choices("ann")
    assert (choice.ends_game, choice.preview) == (True, f"You move by two dice. {warning}")
    assert '"roll"' in position().prompt("ann") and warning[1:-1] in position().prompt("ann")


def test_the_last_move_of_the_last_round_says_so_first():
    table = new_table(rounds=1)
    assert "may end" not in roll(table, "ann", 1, 3).public
    table.send("ann", "pass")
    assert '"buy" or "pass". The game may end with this move.' in roll(table, "bob", 1, 2).public


def test_commands_are_named_even_when_every_choice_may_end_the_game():
    table = new_table(rounds=1)
    give(table, BOB, artisan=0, reflex=0)
    table.state.mover, table.state.cash[BOB] = BOB, 5_000
    assert '"roll"' in table.prompt("bob")
    roll(table, "bob", 2, 4)
    assert all(choice.ends_game for choice in table.choices("bob"))
    assert '"done"' in table.prompt("bob")
    for text in (table.prompt("bob"), table.ask("bob", "hire")[0], table.refusal("bob", "hire web 2")):
        assert '"hire artisan"' in text and "may end" in text
