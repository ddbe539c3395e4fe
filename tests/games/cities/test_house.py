"""The house rules that make it pay to link and to trade."""

import pytest

from gm_bot.api import who
from tests.games.cities.positions import linked_through_cy, neighbours, position

HOUSE = {"variant": "house"}


def test_one_player_can_link_alone_and_is_paid_once():
    assert "may not touch a rival's city" in position("c3", "f3", gold=20).refusal("ann", "build road d3 e3")
    table = position("c3", "f3", gold=20, **HOUSE)
    assert "and gets 6 for linking to bob (has 20)" in table.send("ann", "build road d3 e3").public
    table.send("ann", "build road e2 f2")
    assert table.state.gold == [14, 20]


def test_a_links_roads_must_be_paid_for_first():
    assert "costs 6 gold and you have 5" in position("c3", "f3", gold=5, **HOUSE).refusal("ann", "build road d3 e3")


def test_rejecting_the_larger_share_forfeits_it_and_uses_both_cities():
    table = neighbours(**HOUSE)
    table.rig("roll", 3, 4)
    table.send("ann", "trade bob keep 1")
    assert "ann gets your 2 gold instead" in table.choices("bob")[1].preview.replace(who(0), "ann")
    said = table.send("bob", "reject").public
    assert "so ann gets the 2 instead (has 2)" in said and "Round 2" in said


@pytest.mark.parametrize(
    ("table", "offer", "rival"),
    [
        (neighbours(), "trade bob keep 1", "bob"),
        (neighbours(**HOUSE), "trade bob keep 2", "bob"),
        (linked_through_cy(**HOUSE), "trade bob keep 0 via cy 1", "cy"),
    ],
)
def test_any_other_offer_can_be_rejected_freely(table, offer, rival):
    table.send("ann", offer)
    table.send(rival, "reject")
    assert not any(table.state.gold) and not table.state.used_cities


def test_a_forfeit_that_would_end_the_game_is_flagged():
    table = neighbours(gold=(98, 50), **HOUSE)
    table.send("ann", "trade bob keep 1")
    assert {move.label: move.ends_game for move in table.choices("bob")}["Reject"]


def test_the_computer_answers_a_refusal_of_the_smaller_share_with_the_larger():
    table = neighbours(**HOUSE)
    table.send("bob", "done")
    for keep in (2, 1):
        offer = table.choice_of("cpu", "ann")
        assert f"keep {keep}" in offer
        table.send("ann", offer)
        table.send("bob", "reject")
