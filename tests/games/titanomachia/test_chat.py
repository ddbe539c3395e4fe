import re
from random import Random

import pytest

from gm_bot.api import Play, Refusal, who
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.commands.moves import Bid, Fire, MoveTitan, Scan
from gm_bot.games.titanomachia.state import TitanOptions
from tests.games.titanomachia.positions import battle, close_round, new_game, open_round, set_stack, titan


def test_the_board_fits_a_phone_and_leaves_out_empty_ranks_at_its_edges():
    table = battle(ann="e3", bob="e8", terrain={"a3": "tower"})
    table.send("ann", "scan a3; fire left b3")
    assert table.ask("bob", "board") == [
        " 8 . . . r c!l . . . .",
        " 7 . S . . . . . . S .",
        " 6 . . . . . . . . . .",
        " 5 . . . . . . . . . .",
        " 4 . N . . . . . . N .",
        " 3 t+.*. L C R!. . . .",
        "-- a b c d e f g h i j",
        "lcr your Titan, N your objectives; LCR ann's Titan, S its objectives; t tower, + target, * blast, "
        "! objective below",
    ]


def test_the_board_comes_unasked_only_with_a_players_first_turn():
    table = new_game()
    files = "a b c d e f g h i j"
    assert files not in str(table.opening)
    said = open_round(table)
    assert (files in said.private["ann"], files in said.private["bob"], files in said.public) == (True, False, False)
    assert files in table.send("ann", "shield; done").private["bob"]
    assert files not in table.send("bob", "shield; done").private["ann"]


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
    assert "you lead 5 to 0." in said.private["ann"]
    assert "you trail 0 to 5." in said.private["bob"]


def test_status_shows_a_draft_only_once_the_prompt_no_longer_does():
    table = new_game(custom=True)
    assert "Total 54/65" in table.prompt("ann")
    assert table.ask("ann", "status") == ["Titans and missions are being bought in secret."]
    table.send("ann", "ready")
    assert "Total 54/65" in table.ask("ann", "status")[-1]


def test_the_prompt_says_what_is_in_range_and_affordable():
    assert battle().prompt("ann") == (
        "Your turn. You are on e1 with 5 AP and 2 moves left; bob is on f10, 4 squares out of range. "
        'Try "move e3" (toward your objective e8), "shield" (to soak up hits) or "done" (passes).'
    )
    table = battle(bob="e5")
    assert '"scan e5" (then a shot there scores 9)' in table.prompt("ann")
    table.send("ann", "scan e5")
    assert table.prompt("ann").startswith('4 AP left. Try "fire left e5" (scores 9)')
    table.send("ann", "shield; shield; shield")
    assert "fire" not in table.prompt("ann")


def test_the_prompt_tells_of_the_damage_taken_since_the_last_move():
    table = battle(bob="e5")
    said = table.send("ann", "scan e5; fire left e5; done")
    hit = "You were hit: your core striders destroyed (6 pts), mesh destroyed (3 pts), eager Crew wounded 1/3."
    assert hit in table.prompt("bob")
    assert "You were hit" not in said.private["ann"] + table.send("bob", "scan a1").private["bob"]


def test_damage_that_closes_a_round_is_told_with_the_bid_and_summed():
    table = battle(ann="e3", bob="e5", south="atlas")
    titan(table, "ann").ap, titan(table, "bob").ap = 4, 0
    set_stack(table, "bob", "core", "shield2 striders mesh eager")
    said = table.send("ann", "fire left e5; fire right e5")
    assert said.private["bob"].startswith(
        "You were hit: your core shield destroyed, striders wounded 1/3. Round 2 of 8."
    )


def test_the_end_of_a_turn_says_what_was_left_unused():
    assert "ann passes with 5 AP unused." in battle().send("ann", "done").public
    assert "ends the turn with 4 AP and a shot unused." in battle(bob="e5").send("ann", "shield; done").public


def test_the_warning_of_a_time_out_says_what_it_would_do():
    def default(table, name):
        return Titanomachia().default(table.view(name), table.prompts(name)[0])

    table = new_game(custom=True)
    table.send("bob", "build core striders aegis elite")
    assert "locked as it stands" in default(table, "ann")
    assert "the set that it began as" in default(table, "bob")
    assert default(new_game(), "ann") == "You will bid 0."
    table = battle(rounds=1)
    table.send("ann", "shield")
    assert default(table, "ann") == "Your turn will end and your orders stand, keeping your AP."
    table.send("ann", "done")
    assert default(table, "bob") == f"You will pass, which wins the game 0 to 0 on Reserve if {who(0)} passes."


def test_with_one_titan_a_number_after_a_heading_is_a_distance():
    assert "ann moves to e3" in battle().send("ann", "move north 2").public
    assert "Titan 2 moves to h2" in battle(titans=2).send("ann", "move north 2").public


def test_preview_says_what_an_order_would_do_and_changes_nothing():
    table = battle(bob="e5")
    before = table.state.model_dump()
    (preview,) = table.ask("ann", "preview fire left e5")
    assert table.state.model_dump() == before
    said = table.send("ann", "fire left e5").public
    assert preview == f"Preview: {said.replace('ann fires', 'You would fire')} 3 AP left."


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
    assert "That wins the game." in table.ask("ann", "preview fire left e5")[0]
    table.send("ann", "done")
    assert "loses the game 0 to 9" in table.ask("bob", "preview done")[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("preview move e9", "Speed is 2"), ("preview", "1 to 6 orders"), ("preview bid 1", "I can preview")],
)
def test_a_preview_of_an_illegal_order_gives_the_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        battle().ask("ann", line)


def test_a_move_at_the_wrong_moment_is_told_what_to_type():
    assert '"ready"' in new_game(custom=True).refusal("ann", "bid 1")
    assert '"bid 3"' in new_game().refusal("ann", "move e2")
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
    with pytest.raises(Refusal, match=r"\w"):
        Titanomachia().apply(table.state, 0, move, Play.scratch(Random(0)))


@pytest.mark.parametrize("order", ["move", "scan", "fire", "fire lance", "fire core e5"])
def test_an_unfinished_order_is_offered_one_that_suits_the_board(order):
    table = battle(bob="e5")
    offered = re.search(r'You can send "([^"]+)"', table.refusal("ann", order))[1]
    assert offered.startswith(order.split()[0])
    table.send("ann", offered)


def test_case_is_ignored_and_commas_separate_words():
    table = battle(south="atlas")
    said = table.send("ann", "SCAN A1,a2, A3; Shield C,L; FIRE Left,d2,d3").public
    assert all(text in said for text in ("a3 (Gain 2)", "core x2 and left", "d2 (Attack 2) and d3 (Attack 2)"))
