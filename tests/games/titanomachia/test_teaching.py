import re

import pytest

from gm_bot.engine.parser import Parser
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.rules.catalogue import MISSIONS, SYSTEMS, TERRAINS, TITANS
from gm_bot.games.titanomachia.state.battlefield import Blast
from tests.games.titanomachia.positions import battle, close_round, new_game, set_stack

RULES = Titanomachia()


def lessons(table, name="ann"):
    return RULES.lessons(table.view(name), table.prompts(name)[0])


def reason(table, order):
    move = Parser(tuple(RULES.commands), ["ann", "bob"], 0).parse(order)
    return RULES.reason(table.view("ann"), table.prompts("ann")[0], move)


def why(table, name, word):
    return RULES.explanations(table.view(name))[word]


def test_a_first_game_teaches_one_idea_at_a_time_beginning_with_the_basics():
    table, told = new_game(south="rhea", shielded=True), []
    while not table.result:
        if table.prompts("ann"):
            told += [name for name in lessons(table) if name not in told][:1]
            table.send("ann", re.search('"([^"]+)"', table.prompt("ann"))[1])
        else:
            table.send("bob", table.choices("bob")[0].command)
    assert told[:3] == ["bid", "objective", "ap"]
    assert {"fire", "wound", "reserve", "ending"} <= set(told)


def test_a_lesson_waits_until_it_matters():
    assert not {"fire", "scan", "system", "wound", "blast", "ending"} & set(lessons(battle()))
    assert {"fire", "scan", "shield"} <= set(lessons(battle(bob="e5")))
    assert "ending" in lessons(battle(ann="b7"))
    table = battle()
    set_stack(table, "ann", "core", "aegis green")
    assert "system" in lessons(table)


def test_lessons_follow_the_options():
    assert "you lose at once" in lessons(battle(bob="e5"))["crew"]
    table = battle(bob="e5", knockout=False)
    assert "crew" not in lessons(table) and "play goes on" in RULES.glossary(table.view())["crew"]


def test_the_glossary_has_every_item_and_stat():
    glossary = RULES.glossary(new_game().view())
    stats = "skill stamina agility speed gain acuity strength coherence range power area interference difficulty armour"
    assert {*SYSTEMS, *TERRAINS, *TITANS, *MISSIONS, *stats.split()} <= set(glossary)
    assert glossary["lance"] == "Lance: a weapon with Range 5 that fires 1 blast a shot. Armour 2, price 4."


@pytest.mark.parametrize(
    ("ann", "bob", "order", "words"),
    [
        ("e1", "f10", "move e3", "within 5 squares of your objective e8"),
        ("e7", "b1", "move e8", "e8 is your objective"),
        ("e1", "e7", "move e3", "a better shot"),
        ("e1", "e5", "scan e5", "shots at e5 by 2"),
        ("e1", "e5", "fire left e5", "striders wounded 1/3"),
        ("e8", "b1", "done", "scores 8 when the round closes"),
    ],
)
def test_a_hint_gives_the_reason_for_its_move(ann, bob, order, words):
    assert words in reason(battle(ann=ann, bob=bob), order)


@pytest.mark.parametrize(
    ("core", "orders", "words"),
    [
        ("shield2 striders mesh eager", "scan e5; fire left e5", "That overkill carried 4 on to the striders"),
        ("shield2 striders mesh eager", "scan e5; fire right e5", "Shrapnel strikes two deep"),
        ("striders mesh eager", "fire left e5", "None was left on e5"),
    ],
)
def test_it_is_explained_why_a_shield_did_not_help(core, orders, words):
    table = battle(bob="e5")
    set_stack(table, "bob", "core", core)
    table.send("ann", orders)
    assert words in why(table, "bob", "shield")


def test_a_harmless_shot_is_explained_by_its_attack_and_the_armour():
    table = battle(bob="e3", first="bob")
    set_stack(table, "ann", "right", "shield3 lance shrapnel")
    assert "no damage against Armour 3" in table.send("bob", "fire gatling f1").public
    assert "Attack 2 (Power 2, with no Gain from a scan). It hit the shield (Armour 3): 0 wounds." in why(
        table, "bob", "damage"
    )


def test_a_lingering_blast_is_explained():
    table = battle()
    table.state.field.blasts.append(Blast("e2", 1, 4, 0))
    table.send("ann", "move e2")
    assert "lingering blast on e2 had Attack 4. It hit the legs (Armour 2): 2 wounds." in why(table, "ann", "damage")


def test_the_score_and_the_first_turn_are_explained():
    table = battle(ann="e8")
    set_stack(table, "bob", "right", "shrapnel")
    assert "went first and paid 1" in why(table, "bob", "first")
    close_round(table)
    assert "has 13: 8 for objective e8; destroyed cannon 5." in why(table, None, "score")
