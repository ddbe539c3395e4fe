"""The published game's worked examples, and two of our own."""

import pytest

from gm_bot.games.technopoly.cards import Card
from tests.games.technopoly.lab import Lab


def test_one_command_gives_several_bulk_orders():
    lab = Lab(3).define("Spy Satellite", "monitor")
    lab.send("ann", "build 7 spy satellites, 3 robots")
    assert (lab.has("ann", "spy satellite", "robot"), lab.ready()) == ((7, 13), 0)
    assert "none ready" in lab.refusal("ann", "build robot")


def test_granite_is_invented_and_mined_in_one_turn():
    lab = Lab(3, robots=6).deal(ann="invulnerable slow 1a", bob="1a 1a 1c", cy="inert 1c 1c")
    lab.send("ann", "invent; play invulnerable")
    lab.send("bob", "pass")
    lab.send("cy", "play inert")
    lab.send("ann", "pass; name Granite unit tonne; mine 5 granite")
    granite = lab.kind("granite")
    assert (granite.cards, granite.measure, granite.is_machine) == ([Card.INVULNERABLE, Card.INERT], "tonne", False)
    assert (lab.rights("granite"), lab.has("ann", "granite", "robot"), lab.ready()) == (["ann"], (5, 6), 0)
    assert (lab.score("ann"), lab.view().hand_sizes) == (5, [2, 3, 2])


def test_a_cloning_machine_runs_once_a_turn():
    lab = Lab(3, robots=2).define("Cloning Machine", "copier unique", ann=1).define("Sheep", ann=1)
    lab.send("ann", "activate cloning machine on sheep")
    assert "0 Cloning Machine ready" in lab.refusal("ann", "activate cloning machine on sheep")
    assert (lab.has("ann", "sheep"), lab.ready()) == (2, 1)


@pytest.mark.parametrize("line", ["attack cy uranium with 3", ";".join(["attack cy uranium"] * 3)])
def test_attacks_roll_against_the_shrinking_stack(line):
    lab = Lab(3, robots=3).define("Uranium", "hazardous", cy=6)
    lab.rig("attack", 6, 6, 20)
    lab.send("ann", line)
    assert (lab.has("cy", "uranium"), lab.has("ann", "robot"), lab.ready()) == (5, 3, 0)


def test_a_death_ray_is_contested_built_and_fired_a_turn_later():
    lab = Lab(3, robots=2).define("Electricity", by="bob", cy=2).define("Titanium", cy=2)
    lab.kind("electricity").rights = [0]
    lab.deal(ann="1a slow slow", bob="3c slow slow", cy="automatic destroyer slow")
    for name, line in [
        ("ann", "done"), ("bob", "done"), ("cy", "invent automatic"), ("ann", "play 1a"), ("bob", "pass"),
        ("cy", "choose electricity; play destroyer"), ("ann", "pass"), ("bob", "play 3c"),
        ("cy", "choose electricity, titanium, titanium; name Death Ray; build death ray"),
    ]:  # fmt: skip
        lab.send(name, line)
    assert "1 Electricity + 2 Titanium to make; 1 Electricity to run" in lab.ask(None, "info death ray")[0]
    assert (lab.rights("death ray"), lab.has("cy", "death ray", "electricity", "titanium")) == (["cy"], (1, 1, 0))
    assert "from the turn after you get it" in lab.refusal("cy", "activate death ray on ann robot")
    for name in ("cy", "ann", "bob"):
        lab.send(name, "done")
    lab.send("cy", "activate death ray on ann robot")
    assert (lab.has("ann", "robot"), lab.ready("robot", "cy"), lab.has("cy", "electricity")) == (1, 2, 0)


def test_rights_are_shared_or_surrendered_without_units():
    lab = Lab(3).define("Kryptonite", ann=1).define("Phonebox", "copier", by="bob", bob=1)
    lab.send("ann", "trade bob give share kryptonite get surrender phonebox")
    lab.send("bob", "accept")
    assert (lab.rights("kryptonite"), lab.rights("phonebox")) == (["ann", "bob"], ["ann"])
    assert lab.has("ann", "kryptonite", "phonebox") == (1, 0)


def test_promises_and_threats_are_relayed_and_never_enforced():
    lab = Lab(3).define("Soil", bob=10).define("Gold", bob=10)
    lab.send("ann", "trade bob get 10 soil note half my earthworms' nitrates will be yours")
    assert "half my earthworms' nitrates will be yours" in lab.send("bob", "accept").public
    lab.send("cy", "trade bob get 10 gold note pay or your robots suffer")
    lab.send("bob", "accept")
    assert (lab.has("ann", "soil"), lab.has("cy", "gold"), lab.has("bob", "soil", "gold")) == (10, 10, (0, 0))
    lab.send("ann", "done")
    lab.send("bob", "done")
    assert "attacks bob's Robots" in lab.send("cy", "attack bob's robots").public


def test_plastic_thistle_is_tied_as_it_is_played():
    lab = Lab(3, robots=13).define("Sandstone", ann=7).define("Thistle", by="cy")
    lab.deal(ann="synthetic slow slow", bob="slow", cy="fragile")
    lab.send("ann", "invent; play synthetic on thistle")
    lab.send("bob", "pass")
    lab.send("cy", "play fragile")
    said = lab.send("ann", "name Plastic Thistle; mine 10 plastic thistles; build 2 robots; done")
    assert "Plastic Thistle, a Fuel (Synthetic for Thistle, Fragile)" in said.public
    assert "17 points with 15 Robots, 10 Plastic Thistle and 7 Sandstone" in said.public


def test_a_huge_attack_rolls_only_for_the_last_few():
    lab = Lab(3, robots=262144).define("Coal", bob=50010)
    lab.rig("attack", *[20] * 9)
    said = lab.send("ann", "attack coal with 50000")
    assert f"(rolling {', '.join(['20'] * 9)}): 49,991 destroyed, 19 left" in said.public
    assert (lab.has("bob", "coal"), lab.ready()) == (19, 212144)


@pytest.mark.parametrize(
    ("number", "die", "signals", "ends"),
    [
        (10, 1, (0, 0), False), (11, 11, (0, 0), True), (11, 12, (0, 0), False), (11, 20, (-10, 0), True),
        (20, 11, (10, 10), False), (20, 10, (10, 10), True), (11, 12, (-10, 10), False), (30, 20, (10, 0), True),
    ],
)  # fmt: skip
def test_the_game_ends_on_a_roll_no_higher_than_the_round(number, die, signals, ends):
    lab = Lab().at_round(number)
    lab.board.players[0].signal, lab.board.players[1].signal = signals
    lab.rig("end", die)
    lab.go_round()
    assert bool(lab.result) == ends
