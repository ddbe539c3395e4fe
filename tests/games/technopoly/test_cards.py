"""Each card's own effect."""

from collections import Counter

import pytest

from gm_bot.games.technopoly.rules.cards import DECK, FACES, Card
from tests.games.technopoly.positions import ArrangedTable


def copier(extra="", count=1, robots=10, fuel=None):
    table = ArrangedTable(robots=robots).define("Coal", ann=10).define("Sheep", ann=1)
    return table.define("Rig", f"copier {extra}", fuel=fuel, ann=count)


def test_the_deck_has_57_cards_in_five_groups():
    assert (len(DECK), len(set(DECK))) == (57, 53)
    assert list(Counter(FACES[card].group for card in DECK).values()) == [10, 13, 2, 13, 19]


def test_automatic_needs_no_robot():
    table = copier("automatic")
    table.send("ann", "activate rig on sheep")
    assert (table.has("ann", "sheep"), table.ready()) == (2, 10)


def test_ecological_runs_on_any_fuel():
    table = (
        ArrangedTable().define("Oil").define("Coal", ann=3).define("Rig", "researcher 1a ecological", fuel="oil", ann=1)
    )
    table.send("ann", "activate rig")
    assert table.has("ann", "coal") == 2


def test_invulnerable_survives_burning():
    table = ArrangedTable().define("Sun", "invulnerable", ann=1).define("Glass", "3c", fuel="sun")
    table.send("ann", "mine 5 glass")
    assert table.has("ann", "sun", "glass") == (1, 5)


def test_plentiful_yields_two():
    table = ArrangedTable().define("Sand", "plentiful")
    table.send("ann", "mine 3 sand")
    assert table.has("ann", "sand") == 6


def test_protective_shields_stacks_that_are_no_larger():
    table = ArrangedTable().define("Wall", "protective", bob=5).define("Gold", bob=5)
    assert "shields" in table.refusal("ann", "attack gold")


def test_rapid_fire_fires_twice_from_one_robot():
    table = copier("rapidfire")
    table.send("ann", "activate rig on sheep")
    assert (table.has("ann", "sheep"), table.ready()) == (3, 9)


def test_researched_denies_a_response_to_the_next_card():
    table = ArrangedTable().deal(ann="researched plentiful slow", bob="flawed")
    table.send("ann", "invent researched")
    table.send("bob", "pass")
    table.send("ann", "play plentiful")
    assert "cannot play" in table.refusal("bob", "play flawed")


def test_retaliatory_destroys_an_attacker_that_misses():
    table = ArrangedTable().define("Wasp", "retaliatory", bob=3)
    table.rig("attack", 20)
    table.send("ann", "attack wasp")
    assert table.has("ann", "robot") == 9


def test_self_replicating_copies_itself_once_a_turn():
    table = ArrangedTable().define("Yeast", "selfreplicating", ann=3)
    table.send("ann", "replicate yeast; done")
    assert table.has("ann", "yeast") == 6


def test_synthetic_stands_in_for_its_fuel():
    table = (
        ArrangedTable()
        .define("Oil")
        .define("Ersatz", "synthetic", fuel="oil", ann=2)
        .define("Rig", "copier 1c", fuel="oil")
    )
    table.send("ann", "build rig")
    assert table.has("ann", "ersatz", "rig") == (1, 1)


def test_analyser_trades_a_machine_for_its_technology():
    table = ArrangedTable().define("Lens", "analyser", ann=1).define("Rig", "copier", by="bob", ann=2)
    table.send("ann", "activate lens on rig")
    assert (table.has("ann", "rig"), table.rights("rig")) == (1, ["ann", "bob"])


def test_attacker_attacks():
    table = ArrangedTable().define("Gun", "attacker", ann=2).define("Gold", bob=5)
    table.rig("attack", 5, 5)
    table.send("ann", "activate 2 guns on bob gold")
    assert table.has("bob", "gold") == 4


def test_convertor_turns_one_fuel_into_another():
    table = ArrangedTable().define("Still", "convertor", ann=2).define("Lead", ann=5).define("Gold", by="bob")
    table.send("ann", "activate 2 stills on lead into gold")
    assert table.has("ann", "lead", "gold") == (3, 2)


def test_copier_copies_what_you_own():
    table = copier().define("Gold", by="bob", ann=1).define("Lead", bob=1)
    assert "no Lead to copy" in table.refusal("ann", "activate rig on lead")
    table.send("ann", "activate rig on gold")
    assert table.has("ann", "gold") == 2


def test_destroyer_destroys_without_a_roll():
    table = ArrangedTable().define("Ray", "destroyer", ann=1)
    table.rig("attack", 20)
    table.send("ann", "activate ray on bob robot")
    assert table.has("bob", "robot") == 1


def test_liberator_steals_on_a_hit():
    table = ArrangedTable().define("Hook", "liberator", ann=2).define("Gold", bob=5)
    table.rig("attack", 5, 5)
    table.send("ann", "activate 2 hooks on gold")
    assert (table.has("ann", "gold"), table.has("bob", "gold")) == (1, 4)


def test_manipulator_does_a_robots_task():
    table = ArrangedTable().define("Waldo", "manipulator", ann=4).define("Coal")
    table.send("ann", "activate 4 waldo to mine coal")
    assert table.has("ann", "coal") == 4


def test_miner_mines_two_of_a_fuel_with_rights():
    table = ArrangedTable().define("Drill", "miner", ann=3).define("Coal").define("Gold", by="bob")
    assert "rights" in table.refusal("ann", "activate drill on gold")
    table.send("ann", "activate 3 drills on coal")
    assert table.has("ann", "coal") == 6


def test_monitor_shows_a_hand_to_its_owner_alone():
    table = ArrangedTable(3).define("Spy", "monitor", ann=1).deal(bob="flawed")
    said = table.send("ann", "activate spy on bob")
    assert "bob holds Flawed" in said.private["ann"]
    assert "sees bob's hand" in said.public
    assert "Flawed" not in said.public + said.private["cy"] + " ".join(table.ask("ann", "info bob"))


def test_researcher_draws_one_card_as_the_turn_ends():
    table = ArrangedTable().define("Desk", "researcher", ann=1).define("Bench", "researcher", ann=1)
    table.send("ann", "activate desk; activate bench")
    assert not table.hand("ann")
    table.send("ann", "done")
    assert len(table.hand("ann")) == 1


def test_scavenger_copies_what_a_rival_lost():
    table = ArrangedTable().define("Crow", "scavenger", ann=2).define("Gold", "fragile", by="bob", bob=2)
    assert "No rival has lost" in table.refusal("ann", "activate crow on gold")
    table.send("ann", "attack gold; activate 2 crows on gold")
    assert table.has("ann", "gold") == 2


def test_synthesiser_makes_its_fuel():
    table = ArrangedTable().define("Gold", by="bob").define("Vat", "synthesiser", fuel="gold", ann=2)
    table.send("ann", "activate all vats")
    assert table.has("ann", "gold") == 2


def test_transmitter_shifts_the_end_roll():
    table = ArrangedTable().at_round(11).define("Mast", "transmitter", ann=1)
    table.send("ann", "activate mast on -")
    table.rig("end", 20)
    table.go_round()
    assert table.result


def test_fixed_cannot_be_traded_or_stolen():
    table = ArrangedTable().define("Hook", "liberator", ann=1).define("Tower", "fixed", bob=2)
    assert "Fixed" in table.refusal("ann", "trade bob get 1 tower")
    assert "Fixed" in table.refusal("ann", "activate hook on tower")


def test_mysterious_can_be_swapped_for_a_turn():
    table = ArrangedTable().define("Orb", "mysterious", by="bob", bob=4).deal(ann="pollutant")
    table.send("ann", "replace orb with pollutant")
    assert (table.kind("orb").cards, table.score("bob"), table.board.turn.seat) == ([Card.POLLUTANT], -4, 1)


@pytest.mark.parametrize(("card", "cost"), [("1a", 1), ("2a", 2), ("3a", 3), ("1a*", 1)])
def test_an_activation_cost_is_burnt_on_each_run(card, cost):
    table = copier(card, count=2, fuel="coal")
    table.send("ann", "build rig; activate 2 rigs on sheep")
    assert table.has("ann", "coal") == 10 - 2 * cost


@pytest.mark.parametrize(("card", "cost"), [("1c", 1), ("2c", 2), ("3c", 3), ("1c*", 1)])
def test_a_creation_cost_is_burnt_on_each_build(card, cost):
    table = copier(card, fuel="coal")
    table.send("ann", "build 2 rigs; activate rig on sheep")
    assert table.has("ann", "coal") == 10 - 2 * cost


@pytest.mark.parametrize("card", ["1a*", "1c*"])
def test_a_starred_cost_is_chosen_by_its_player_from_any_fuel(card):
    table = ArrangedTable().define("Coal").define("Oil").deal(ann="copier", bob=card)
    table.send("ann", "invent copier")
    table.send("bob", f"play {card}")
    assert table.awaited() == [("bob", "choose a Fuel")]
    table.send("bob", "choose oil")
    assert table.board.kinds[-1].slots[0].fuel == table.kind("oil").id


def test_upkeep_is_burnt_each_turn_and_unfed_units_die():
    table = ArrangedTable().define("Hay", ann=3).define("Cow", "1p", fuel="hay", ann=5)
    table.send("ann", "done")
    assert table.has("ann", "hay", "cow") == (0, 3)


def test_elaborate_takes_three_robots_to_build_or_run():
    table = copier("elaborate")
    table.send("ann", "build 2 rigs; activate rig on sheep")
    assert table.ready() == 1


def test_evaporating_loses_one_a_turn():
    table = ArrangedTable().define("Mist", "evaporating", ann=3)
    table.send("ann", "done")
    assert table.has("ann", "mist") == 2


def test_flawed_can_never_be_made():
    assert "Flawed" in ArrangedTable().define("Dud", "flawed").refusal("ann", "mine dud")


def test_fragile_is_always_hit():
    table = ArrangedTable().define("Egg", "fragile", bob=3)
    table.rig("attack", 20, 20)
    table.send("ann", "attack egg with 2")
    assert table.has("bob", "egg") == 1


def test_a_hazardous_machine_kills_its_robot():
    table = copier("hazardous", count=2)
    table.send("ann", "activate 2 rigs on sheep")
    assert table.has("ann", "robot", "sheep") == (8, 3)


def test_high_maintenance_units_die_unwatched():
    table = ArrangedTable(robots=3).define("Orchid", "highmaintenance", ann=5)
    table.send("ann", "monitor 2 orchids; build robot; done")
    assert table.has("ann", "orchid") == 2


def test_illegal_bars_its_owner_from_winning():
    table = ArrangedTable().at_round(20).define("Loot", "illegal", ann=1).define("Gold", ann=50)
    table.go_round()
    assert (table.result.winners, table.result.scores) == ([1], [51, 0])


def test_inert_cannot_be_burnt():
    table = ArrangedTable().define("Rock", "inert", ann=5).define("Rig", "researcher 1a ecological", ann=1)
    assert "short" in table.refusal("ann", "activate rig using rock")


def test_limited_is_mined_for_three_more_rounds():
    table = ArrangedTable().deal(ann="limited")
    table.send("ann", "invent limited; name Ore")
    table.at_round(4).send("ann", "mine 1 ore")
    assert "ran out after round 4" in table.at_round(5).refusal("ann", "mine 1 ore")


def test_noisy_takes_up_the_turn():
    table = ArrangedTable().define("Drum", "noisy")
    table.send("ann", "mine 1 drum; mine 1 drum")
    assert "Noisy" in table.refusal("ann", "build robot")


def test_one_shot_is_destroyed_by_running():
    table = copier("oneshot", count=3)
    table.send("ann", "activate 2 rigs on sheep")
    assert table.has("ann", "rig", "sheep") == (1, 3)


def test_pollutant_scores_minus_one():
    assert ArrangedTable().define("Tar", "pollutant", ann=3).score("ann") == -3


def test_polluting_makes_waste_when_built_or_run():
    table = copier("polluting")
    table.send("ann", "build 2 rigs; activate rig on sheep")
    assert table.has("ann", "slag") == 3


def test_slow_rests_the_turn_after_it_runs():
    table = copier("slow", count=3)
    table.send("ann", "activate 2 rigs on sheep")
    table.go_round()
    assert table.ready("rig") == 1
    table.go_round()
    assert table.ready("rig") == 3


def test_unique_destroys_the_surplus():
    table = ArrangedTable().define("Crown", "unique")
    table.send("ann", "mine 3 crowns")
    assert table.has("ann", "crown") == 1


def test_unpredictable_is_aimed_by_a_rival():
    table = copier("unpredictable")
    assert "Unpredictable" in table.refusal("ann", "activate rig on sheep")
    table.send("ann", "activate rig")
    table.send("bob", "choose coal")
    assert table.has("ann", "coal") == 11


def test_unstable_loses_the_stack_with_one_unit():
    table = ArrangedTable().define("Nitro", "unstable", bob=30)
    table.send("ann", "attack nitro with 5")
    assert (table.has("bob", "nitro"), table.ready()) == (0, 9)


def test_unstoppable_is_made_twice_ahead_of_anything_else():
    table = ArrangedTable().define("Weed", "unstoppable")
    table.go_round()
    table.send("ann", "build all robots")
    assert table.has("ann", "weed", "robot") == (2, 18)


def test_worthless_scores_nothing():
    assert ArrangedTable().define("Fluff", "worthless", ann=3).score("ann") == 0
