import re
from random import Random

import pytest

from gm_bot.api import Play, Refusal
from gm_bot.engine.options import read_options
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.commands.moves import Bid, Fire, MoveTitan, Scan
from gm_bot.games.titanomachia.state import TitanOptions
from tests.games.titanomachia.positions import battle, close_round, new_game, set_stack


def test_the_board_is_eleven_lines_of_three_characters_a_square():
    table = battle(ann="e3", terrain={"d3": "ruins", "a1": "tower"})
    table.send("ann", "scan a3; scan b3; fire left b3")
    lines = table.ask(None, "board")
    assert len(lines) == 11
    assert lines[0] == "10 ... ... ... ... r.. c.. l.. ... ... ..."
    assert lines[7] == " 3 ..+ ..* ... Lu. C.. R.N ... ... ... ..."
    assert lines[10].index("e") == lines[7].index("C") + 1


def test_both_players_get_the_board_at_the_start():
    table = new_game()
    board = " ".join(table.ask(None, "board"))
    assert all(board in heard for heard in table.opening.private.values())
    assert "..." not in table.opening.public


def test_titan_is_one_line_with_wounds_and_targets():
    table = battle(bob="f6", first="bob")
    set_stack(table, "bob", "left", "shield2 gatling(1) slug optics")
    table.send("bob", "scan e3; fire cannon b6")
    assert table.ask(None, "titan bob") == [
        "bob rhea f6 AP 3/6, 2 moves left | left g6: shield, gatling(1), slug, optics | core f6: striders, mesh, eager"
        " | right e6 (fired): cannon, shrapnel | targets e3x2"
    ]


def test_look_lists_the_pile_targets_and_blasts():
    table = battle(south="rhea", terrain={"f3": "woods(1)"})
    table.send("ann", "scan d3; fire gatling d3")
    assert table.ask(None, "look d3") == ["d3: empty. Target of ann, Gain 2. 3 lingering blasts from ann, Attack 4."]
    assert table.ask(None, "look f3") == [
        "f3, top down: woods (Armour 1, 1/3 wounds, Interference 1, Difficulty 1), bob's objective (Armour 3)."
    ]


def test_the_catalogue_gives_stats_and_prices_whole_or_in_part():
    table = new_game()
    assert all(len(line) <= 400 for line in table.ask(None, "catalogue"))
    (weapons,) = table.ask(None, "catalogue plasma")
    assert "gatling 2/2/3 [5]" in weapons
    assert "objectives 3 i4 3 f3 3 b4" in table.ask("bob", "catalogue missions")[1]


def test_a_titan_that_cannot_move_is_told_why():
    table = battle()
    set_stack(table, "ann", "core", "aegis green")
    assert "5 AP and no propulsion" in table.prompt("ann")


def test_the_bid_prompt_says_who_leads():
    table = battle()
    set_stack(table, "bob", "right", "shrapnel")
    said = close_round(table)
    assert "You lead 5 to 0." in said.private["ann"]
    assert "You trail 0 to 5." in said.private["bob"]


def test_status_shows_a_draft_only_once_the_prompt_no_longer_does():
    table = new_game(custom=True)
    assert "Total 54/65" in table.prompt("ann")
    assert table.ask("ann", "status") == ["Titans and missions are being bought in secret."]
    table.send("ann", "ready")
    assert "Total 54/65" in table.ask("ann", "status")[-1]


def test_the_prompt_says_what_is_in_range_and_affordable():
    assert (
        "bob is on f10. On e1 you have 5 AP and 2 moves left. The enemy is 4 squares too far for your lance."
        in battle().prompt("ann")
    )
    table = battle(bob="e5")
    assert '"scan e5; fire left e5" (scores 9)' in table.prompt("ann")
    table.send("ann", "shield; shield; shield")
    assert '"fire left e5" (1 wound)' in table.prompt("ann")
    table.send("ann", "shield")
    assert "fire" not in table.prompt("ann")


@pytest.mark.parametrize("options", [{}, {"titans": "2", "rounds": "2"}, {"custom": "yes", "rounds": "3"}])
def test_every_order_that_a_prompt_suggests_is_accepted(options):
    rules = Titanomachia()
    game = SelfPlay(rules, ["obvious", "random"], read_options(rules.options_type, options), 1)
    tried = 0
    while not game.match.result:
        prompt, before = game.next_prompt(), game.match.snapshot
        for line in set(re.findall(r'"([^"]+)"', game.match.ask(prompt).text)) - {"preview", "board", "catalogue", "2"}:
            for order in line.split("; "):
                game.send(prompt.seat, order)
            game.match.load(before)
            tried += 1
        game.step(prompt)
    assert tried > 20


def test_preview_says_what_an_order_would_do_and_changes_nothing():
    table = battle(bob="e5")
    before = table.state.model_dump()
    (preview,) = table.ask("ann", "preview fire left e5")
    assert table.state.model_dump() == before
    assert preview == "Preview: " + table.send("ann", "fire left e5").public.replace("ann fires", "You would fire")


@pytest.mark.parametrize("joint", ["; ", " and ", ", then ", "; preview "])
def test_orders_joined_to_a_preview_are_previewed_and_never_carried_out(joint):
    line = f"preview scan e5{joint}fire left e5"
    assert SelfPlay(Titanomachia(), ["random"] * 2, TitanOptions(), 0).parser(0).next_command(line) == (line, "")
    assert "(Attack 6): bob's core striders destroyed" in battle(bob="e5").ask("ann", line)[0]


def test_preview_works_out_of_turn_and_for_a_second_titan():
    assert "were it your turn: Titan 2 would move to c9" in battle(titans=2).ask("bob", "preview 2 move s")[0]


def test_preview_foresees_the_end_of_the_game():
    table = battle(bob="e5", rounds=1)
    set_stack(table, "bob", "core", "eager(2)")
    assert "That would win the game." in table.ask("ann", "preview fire left e5")[0]
    table.send("ann", "done")
    assert "ends the game in your loss, 0 to 9" in table.ask("bob", "preview done")[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("preview move e9", "Speed is 2"), ("preview", "orders to preview"), ("preview bid 1", "I can preview")],
)
def test_a_preview_of_an_illegal_order_gives_the_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        battle().ask("ann", line)


def test_a_move_at_the_wrong_moment_is_told_what_to_type():
    assert '"ready"' in new_game(custom=True).refusal("ann", "bid 1")
    assert '"bid 0"' in new_game().refusal("ann", "move e2")
    assert "custom=yes" in new_game().refusal("ann", "use atlas")
    assert '"move ' in battle().refusal("ann", "bid 1")
    assert "It is ann's turn" in battle().refusal("bob", "done")


@pytest.mark.parametrize(
    "move",
    [
        MoveTitan(where="z9"),
        MoveTitan(where=""),
        MoveTitan(where="e2", titan=0),
        Scan(squares=("k1",)),
        Scan(squares=()),
        Fire(squares=()),
        Fire(squares=("e0",)),
        Bid(amount=-1),
    ],
)
def test_the_rules_refuse_what_the_parser_would_never_produce(move):
    table = new_game() if isinstance(move, Bid) else battle()
    with pytest.raises(Refusal, match='"'):
        Titanomachia().apply(table.state, 0, move, Play.scratch(Random(0)))


@pytest.mark.parametrize("order", ["move", "scan", "fire", "fire lance", "fire core e5", "move north 2"])
def test_an_unfinished_order_is_offered_one_that_suits_the_board(order):
    table = battle(bob="e5")
    offered = re.search(r'Try "([^"]+)"', table.refusal("ann", order))[1]
    assert offered.startswith("scan e5")
    table.send("ann", offered)


def test_case_is_ignored_and_commas_separate_words():
    table = battle(south="atlas")
    said = table.send("ann", "SCAN A1,a2, A3; Shield C,L; FIRE Left,d2,d3").public
    assert all(text in said for text in ("a3 (Gain 2)", "left and core x2", "d2 (Attack 2) and d3 (Attack 2)"))
