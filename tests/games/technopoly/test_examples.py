"""The published game's worked examples, and two of our own."""

import pytest

from gm_bot.games.technopoly.rules.cards import Card
from tests.games.technopoly.positions import ArrangedTable


def test_one_command_gives_several_bulk_orders():
    table = ArrangedTable(3).define("Spy Satellite", "monitor")
    table.send("ann", "build 7 spy satellites, 3 robots")
    assert (table.has("ann", "spy satellite", "robot"), table.ready()) == ((7, 13), 0)
    assert "none ready" in table.refusal("ann", "build robot")


def test_granite_is_invented_and_mined_in_one_turn():
    table = ArrangedTable(3, robots=6).deal(ann="invulnerable slow 1a", bob="1a 1a 1c", cy="inert 1c 1c")
    table.send("ann", "invent; play invulnerable")
    table.send("bob", "pass")
    table.send("cy", "play inert")
    table.send("ann", "pass; name Granite unit tonne; mine 5 granite")
    granite = table.kind("granite")
    assert (granite.cards, granite.measure, granite.is_machine) == ([Card.INVULNERABLE, Card.INERT], "tonne", False)
    assert (table.rights("granite"), table.has("ann", "granite", "robot"), table.ready()) == (["ann"], (5, 6), 0)
    assert (table.score("ann"), table.view().hand_sizes) == (5, [2, 3, 2])


def test_a_cloning_machine_runs_once_a_turn():
    table = ArrangedTable(3, robots=2).define("Cloning Machine", "copier unique", ann=1).define("Sheep", ann=1)
    table.send("ann", "activate cloning machine on sheep")
    assert "0 Cloning Machine ready" in table.refusal("ann", "activate cloning machine on sheep")
    assert (table.has("ann", "sheep"), table.ready()) == (2, 1)


@pytest.mark.parametrize("line", ["attack cy uranium with 3", ";".join(["attack cy uranium"] * 3)])
def test_attacks_roll_against_the_shrinking_stack(line):
    table = ArrangedTable(3, robots=3).define("Uranium", "hazardous", cy=6)
    table.rig("attack", 6, 6, 20)
    table.send("ann", line)
    assert (table.has("cy", "uranium"), table.has("ann", "robot"), table.ready()) == (5, 3, 0)


def test_a_death_ray_is_contested_built_and_fired_a_turn_later():
    table = ArrangedTable(3, robots=2).define("Electricity", by="bob", cy=2).define("Titanium", cy=2)
    table.kind("electricity").rights = [0]
    table.deal(ann="1a slow slow", bob="3c slow slow", cy="automatic destroyer slow")
    for name, line in [
        ("ann", "done"), ("bob", "done"), ("cy", "invent automatic"), ("ann", "play 1a"), ("bob", "pass"),
        ("cy", "choose electricity; play destroyer"), ("ann", "pass"), ("bob", "play 3c"),
        ("cy", "choose one Electricity and two Titanium; name Death Ray; build death ray"),
    ]:  # fmt: skip
        table.send(name, line)
    assert "1 Electricity + 2 Titanium to make; 1 Electricity to run" in table.ask(None, "info death ray")[0]
    assert (table.rights("death ray"), table.has("cy", "death ray", "electricity", "titanium")) == (["cy"], (1, 1, 0))
    assert "from the turn after you get it" in table.refusal("cy", "activate death ray on ann robot")
    for name in ("cy", "ann", "bob"):
        table.send(name, "done")
    table.send("cy", "activate death ray on ann robot")
    assert (table.has("ann", "robot"), table.ready("robot", "cy"), table.has("cy", "electricity")) == (1, 2, 0)


def test_rights_are_shared_or_surrendered_without_units():
    table = ArrangedTable(3).define("Kryptonite", ann=1).define("Phonebox", "copier", by="bob", bob=1)
    table.send("ann", "trade bob give share kryptonite get surrender phonebox")
    table.send("bob", "accept")
    assert (table.rights("kryptonite"), table.rights("phonebox")) == (["ann", "bob"], ["ann"])
    assert table.has("ann", "kryptonite", "phonebox") == (1, 0)


def test_promises_and_threats_are_relayed_and_never_enforced():
    table = ArrangedTable(3).define("Soil", bob=10).define("Gold", bob=10)
    table.send("ann", "trade bob get 10 soil note half my earthworms' nitrates will be yours")
    assert "half my earthworms' nitrates will be yours" in table.send("bob", "accept").public
    table.send("cy", "trade bob get 10 gold note pay or your robots suffer")
    table.send("bob", "accept")
    assert (table.has("ann", "soil"), table.has("cy", "gold"), table.has("bob", "soil", "gold")) == (10, 10, (0, 0))
    table.send("ann", "done")
    table.send("bob", "done")
    assert "attacks bob's Robots" in table.send("cy", "attack bob's robots").public


def test_plastic_thistle_is_tied_as_it_is_played():
    table = ArrangedTable(3, robots=13).define("Sandstone", ann=7).define("Thistle", by="cy")
    table.deal(ann="synthetic slow slow", bob="slow", cy="fragile")
    table.send("ann", "invent; play synthetic on thistle")
    table.send("bob", "pass")
    table.send("cy", "play fragile")
    said = table.send("ann", "name Plastic Thistle; mine 10 plastic thistles; build 2 robots; done")
    assert "Plastic Thistle, a Fuel (Synthetic for Thistle, Fragile)" in said.public
    assert "17 points, with 15 Robots, 10 Plastic Thistle and 7 Sandstone" in said.public


def test_a_huge_attack_rolls_only_for_the_last_few():
    table = ArrangedTable(3, robots=262144).define("Coal", bob=50010)
    table.rig("attack", *[20] * 9)
    said = table.send("ann", "attack coal with 50000")
    assert f"(rolling {', '.join(['20'] * 9)}): 49,991 destroyed, 19 left" in said.public
    assert (table.has("bob", "coal"), table.ready()) == (19, 212144)


@pytest.mark.parametrize(
    ("number", "die", "signals", "ends"),
    [
        (10, 1, (0, 0), False), (11, 11, (0, 0), True), (11, 12, (0, 0), False), (11, 20, (-10, 0), True),
        (20, 11, (10, 10), False), (20, 10, (10, 10), True), (11, 12, (-10, 10), False), (30, 20, (10, 0), True),
    ],
)  # fmt: skip
def test_the_game_ends_on_a_roll_no_higher_than_the_round(number, die, signals, ends):
    table = ArrangedTable().at_round(number)
    table.board.players[0].signal, table.board.players[1].signal = signals
    table.rig("end", die)
    table.go_round()
    assert bool(table.result) == ends
