"""Each card's own effect."""

from collections import Counter

import pytest

from gm_bot.games.technopoly.cards import DECK, FACES, Card
from tests.games.technopoly.lab import Lab


def copier(extra="", count=1, robots=10, fuel=None):
    lab = Lab(robots=robots).define("Coal", ann=10).define("Sheep", ann=1)
    return lab.define("Rig", f"copier {extra}", fuel=fuel, ann=count)


def test_the_deck_has_57_cards_in_five_groups():
    assert (len(DECK), len(set(DECK))) == (57, 53)
    assert list(Counter(FACES[card].group for card in DECK).values()) == [10, 13, 2, 13, 19]


def test_automatic_needs_no_robot():
    lab = copier("automatic")
    lab.send("ann", "activate rig on sheep")
    assert (lab.has("ann", "sheep"), lab.ready()) == (2, 10)


def test_ecological_runs_on_any_fuel():
    lab = Lab().define("Oil").define("Coal", ann=3).define("Rig", "researcher 1a ecological", fuel="oil", ann=1)
    lab.send("ann", "activate rig")
    assert lab.has("ann", "coal") == 2


def test_invulnerable_survives_burning():
    lab = Lab().define("Sun", "invulnerable", ann=1).define("Glass", "3c", fuel="sun")
    lab.send("ann", "mine 5 glass")
    assert lab.has("ann", "sun", "glass") == (1, 5)


def test_plentiful_yields_two():
    lab = Lab().define("Sand", "plentiful")
    lab.send("ann", "mine 3 sand")
    assert lab.has("ann", "sand") == 6


def test_protective_shields_stacks_that_are_no_larger():
    lab = Lab().define("Wall", "protective", bob=5).define("Gold", bob=5)
    assert "shields" in lab.refusal("ann", "attack gold")


def test_rapid_fire_fires_twice_from_one_robot():
    lab = copier("rapidfire")
    lab.send("ann", "activate rig on sheep")
    assert (lab.has("ann", "sheep"), lab.ready()) == (3, 9)


def test_researched_denies_a_response_to_the_next_card():
    lab = Lab().deal(ann="researched plentiful slow", bob="flawed")
    lab.send("ann", "invent researched")
    lab.send("bob", "pass")
    lab.send("ann", "play plentiful")
    assert "cannot play" in lab.refusal("bob", "play flawed")


def test_retaliatory_destroys_an_attacker_that_misses():
    lab = Lab().define("Wasp", "retaliatory", bob=3)
    lab.rig("attack", 20)
    lab.send("ann", "attack wasp")
    assert lab.has("ann", "robot") == 9


def test_self_replicating_copies_itself_once_a_turn():
    lab = Lab().define("Yeast", "selfreplicating", ann=3)
    lab.send("ann", "replicate yeast; done")
    assert lab.has("ann", "yeast") == 6


def test_synthetic_stands_in_for_its_fuel():
    lab = Lab().define("Oil").define("Ersatz", "synthetic", fuel="oil", ann=2).define("Rig", "copier 1c", fuel="oil")
    lab.send("ann", "build rig")
    assert lab.has("ann", "ersatz", "rig") == (1, 1)


def test_analyser_trades_a_machine_for_its_technology():
    lab = Lab().define("Lens", "analyser", ann=1).define("Rig", "copier", by="bob", ann=2)
    lab.send("ann", "activate lens on rig")
    assert (lab.has("ann", "rig"), lab.rights("rig")) == (1, ["ann", "bob"])


def test_attacker_attacks():
    lab = Lab().define("Gun", "attacker", ann=2).define("Gold", bob=5)
    lab.rig("attack", 5, 5)
    lab.send("ann", "activate 2 guns on bob gold")
    assert lab.has("bob", "gold") == 4


def test_convertor_turns_one_fuel_into_another():
    lab = Lab().define("Still", "convertor", ann=2).define("Lead", ann=5).define("Gold", by="bob")
    lab.send("ann", "activate 2 stills on lead into gold")
    assert lab.has("ann", "lead", "gold") == (3, 2)


def test_copier_copies_what_you_own():
    lab = copier().define("Gold", by="bob", ann=1).define("Lead", bob=1)
    assert "no Lead to copy" in lab.refusal("ann", "activate rig on lead")
    lab.send("ann", "activate rig on gold")
    assert lab.has("ann", "gold") == 2


def test_destroyer_destroys_without_a_roll():
    lab = Lab().define("Ray", "destroyer", ann=1)
    lab.rig("attack", 20)
    lab.send("ann", "activate ray on bob robot")
    assert lab.has("bob", "robot") == 1


def test_liberator_steals_on_a_hit():
    lab = Lab().define("Hook", "liberator", ann=2).define("Gold", bob=5)
    lab.rig("attack", 5, 5)
    lab.send("ann", "activate 2 hooks on gold")
    assert (lab.has("ann", "gold"), lab.has("bob", "gold")) == (1, 4)


def test_manipulator_does_a_robots_task():
    lab = Lab().define("Waldo", "manipulator", ann=4).define("Coal")
    lab.send("ann", "activate 4 waldo to mine coal")
    assert lab.has("ann", "coal") == 4


def test_miner_mines_two_of_a_fuel_with_rights():
    lab = Lab().define("Drill", "miner", ann=3).define("Coal").define("Gold", by="bob")
    assert "rights" in lab.refusal("ann", "activate drill on gold")
    lab.send("ann", "activate 3 drills on coal")
    assert lab.has("ann", "coal") == 6


def test_monitor_shows_a_hand_to_its_owner_alone():
    lab = Lab(3).define("Spy", "monitor", ann=1).deal(bob="flawed")
    said = lab.send("ann", "activate spy on bob")
    assert "bob holds Flawed" in said.private["ann"]
    assert "sees bob's hand" in said.public
    assert "Flawed" not in said.public + said.private["cy"] + " ".join(lab.ask("ann", "info bob"))


def test_researcher_draws_one_card_as_the_turn_ends():
    lab = Lab().define("Desk", "researcher", ann=1).define("Bench", "researcher", ann=1)
    lab.send("ann", "activate desk; activate bench")
    assert not lab.hand("ann")
    lab.send("ann", "done")
    assert len(lab.hand("ann")) == 1


def test_scavenger_copies_what_a_rival_lost():
    lab = Lab().define("Crow", "scavenger", ann=2).define("Gold", "fragile", by="bob", bob=2)
    assert "No rival has lost" in lab.refusal("ann", "activate crow on gold")
    lab.send("ann", "attack gold; activate 2 crows on gold")
    assert lab.has("ann", "gold") == 2


def test_synthesiser_makes_its_fuel():
    lab = Lab().define("Gold", by="bob").define("Vat", "synthesiser", fuel="gold", ann=2)
    lab.send("ann", "activate all vats")
    assert lab.has("ann", "gold") == 2


def test_transmitter_shifts_the_end_roll():
    lab = Lab().at_round(11).define("Mast", "transmitter", ann=1)
    lab.send("ann", "activate mast on -")
    lab.rig("end", 20)
    lab.go_round()
    assert lab.result


def test_fixed_cannot_be_traded_or_stolen():
    lab = Lab().define("Hook", "liberator", ann=1).define("Tower", "fixed", bob=2)
    assert "Fixed" in lab.refusal("ann", "trade bob get tower")
    assert "Fixed" in lab.refusal("ann", "activate hook on tower")


def test_mysterious_can_be_swapped_for_a_turn():
    lab = Lab().define("Orb", "mysterious", by="bob", bob=4).deal(ann="pollutant")
    lab.send("ann", "replace orb with pollutant")
    assert (lab.kind("orb").cards, lab.score("bob"), lab.board.turn.seat) == ([Card.POLLUTANT], -4, 1)


@pytest.mark.parametrize(("card", "cost"), [("1a", 1), ("2a", 2), ("3a", 3), ("1a*", 1)])
def test_an_activation_cost_is_burnt_on_each_run(card, cost):
    lab = copier(card, count=2, fuel="coal")
    lab.send("ann", "build rig; activate 2 rigs on sheep")
    assert lab.has("ann", "coal") == 10 - 2 * cost


@pytest.mark.parametrize(("card", "cost"), [("1c", 1), ("2c", 2), ("3c", 3), ("1c*", 1)])
def test_a_creation_cost_is_burnt_on_each_build(card, cost):
    lab = copier(card, fuel="coal")
    lab.send("ann", "build 2 rigs; activate rig on sheep")
    assert lab.has("ann", "coal") == 10 - 2 * cost


@pytest.mark.parametrize("card", ["1a*", "1c*"])
def test_a_starred_cost_is_chosen_by_its_player_from_any_fuel(card):
    lab = Lab().define("Coal").define("Oil").deal(ann="copier", bob=card)
    lab.send("ann", "invent copier")
    lab.send("bob", f"play {card}")
    assert lab.awaited() == [("bob", "choose a Fuel")]
    lab.send("bob", "choose oil")
    assert lab.board.kinds[-1].slots[0].fuel == lab.kind("oil").id


def test_upkeep_is_burnt_each_turn_and_unfed_units_die():
    lab = Lab().define("Hay", ann=3).define("Cow", "1p", fuel="hay", ann=5)
    lab.send("ann", "done")
    assert lab.has("ann", "hay", "cow") == (0, 3)


def test_elaborate_takes_three_robots_to_build_or_run():
    lab = copier("elaborate")
    lab.send("ann", "build 2 rigs; activate rig on sheep")
    assert lab.ready() == 1


def test_evaporating_loses_one_a_turn():
    lab = Lab().define("Mist", "evaporating", ann=3)
    lab.send("ann", "done")
    assert lab.has("ann", "mist") == 2


def test_flawed_can_never_be_made():
    assert "Flawed" in Lab().define("Dud", "flawed").refusal("ann", "mine dud")


def test_fragile_is_always_hit():
    lab = Lab().define("Egg", "fragile", bob=3)
    lab.rig("attack", 20, 20)
    lab.send("ann", "attack egg with 2")
    assert lab.has("bob", "egg") == 1


def test_a_hazardous_machine_kills_its_robot():
    lab = copier("hazardous", count=2)
    lab.send("ann", "activate 2 rigs on sheep")
    assert lab.has("ann", "robot", "sheep") == (8, 3)


def test_high_maintenance_units_die_unwatched():
    lab = Lab(robots=3).define("Orchid", "highmaintenance", ann=5)
    lab.send("ann", "monitor 2 orchids; build robot; done")
    assert lab.has("ann", "orchid") == 2


def test_illegal_bars_its_owner_from_winning():
    lab = Lab().at_round(20).define("Loot", "illegal", ann=1).define("Gold", ann=50)
    lab.go_round()
    assert (lab.result.winners, lab.result.scores) == ([1], [51, 0])


def test_inert_cannot_be_burnt():
    lab = Lab().define("Rock", "inert", ann=5).define("Rig", "researcher 1a ecological", ann=1)
    assert "short" in lab.refusal("ann", "activate rig using rock")


def test_limited_is_mined_for_three_more_rounds():
    lab = Lab().deal(ann="limited")
    lab.send("ann", "invent limited; name Ore")
    lab.at_round(4).send("ann", "mine ore")
    assert "ran out after round 4" in lab.at_round(5).refusal("ann", "mine ore")


def test_noisy_takes_up_the_turn():
    lab = Lab().define("Drum", "noisy")
    lab.send("ann", "mine drum; mine drum")
    assert "Noisy" in lab.refusal("ann", "build robot")


def test_one_shot_is_destroyed_by_running():
    lab = copier("oneshot", count=3)
    lab.send("ann", "activate 2 rigs on sheep")
    assert lab.has("ann", "rig", "sheep") == (1, 3)


def test_pollutant_scores_minus_one():
    assert Lab().define("Tar", "pollutant", ann=3).score("ann") == -3


def test_polluting_makes_waste_when_built_or_run():
    lab = copier("polluting")
    lab.send("ann", "build 2 rigs; activate rig on sheep")
    assert lab.has("ann", "slag") == 3


def test_slow_rests_the_turn_after_it_runs():
    lab = copier("slow", count=3)
    lab.send("ann", "activate 2 rigs on sheep")
    lab.go_round()
    assert lab.ready("rig") == 1
    lab.go_round()
    assert lab.ready("rig") == 3


def test_unique_destroys_the_surplus():
    lab = Lab().define("Crown", "unique")
    lab.send("ann", "mine 3 crowns")
    assert lab.has("ann", "crown") == 1


def test_unpredictable_is_aimed_by_a_rival():
    lab = copier("unpredictable")
    assert "Unpredictable" in lab.refusal("ann", "activate rig on sheep")
    lab.send("ann", "activate rig")
    lab.send("bob", "choose coal")
    assert lab.has("ann", "coal") == 11


def test_unstable_loses_the_stack_with_one_unit():
    lab = Lab().define("Nitro", "unstable", bob=30)
    lab.send("ann", "attack nitro with 5")
    assert (lab.has("bob", "nitro"), lab.ready()) == (0, 9)


def test_unstoppable_is_made_twice_ahead_of_anything_else():
    lab = Lab().define("Weed", "unstoppable")
    lab.go_round()
    lab.send("ann", "build all robots")
    assert lab.has("ann", "weed", "robot") == (2, 18)


def test_worthless_scores_nothing():
    assert Lab().define("Fluff", "worthless", ann=3).score("ann") == 0
