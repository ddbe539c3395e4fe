"""Creating, paying, activating and attacking, with cards in combination."""

import pytest

from gm_bot.games.technopoly.rules.work.orders import Order
from tests.games.technopoly.positions import ArrangedTable


def test_an_order_is_done_in_full_or_refused_with_the_largest_count():
    table = ArrangedTable().define("Coal", ann=7).define("Steel", "2c", fuel="coal")
    assert table.refusal("ann", "mine 5 steel").endswith('"mine 3 steel".')
    assert table.has("ann", "coal") == 7
    assert table.send("ann", "mine all steel").public == "ann burns 6 Coal and mines 3 Steel."
    assert "short" in table.refusal("ann", "mine all steel")


def test_a_list_of_builds_stops_at_the_first_refusal():
    table = ArrangedTable().define("Coal")
    said = table.send("ann", "build 6 robots, 5 coal, 1 robot")
    assert '"mine 4 coal"' in said.private["ann"]
    assert table.has("ann", "robot", "coal") == (16, 0)


def test_a_vast_order_takes_a_few_plans_and_one_line(monkeypatch):
    table = ArrangedTable(robots=10**12).define("Coal", ann=10**11).define("Steel", "1c", fuel="coal")
    plans, plan = [], Order.plan
    monkeypatch.setattr(Order, "plan", lambda *arguments: plans.append(1) or plan(*arguments))
    said = table.send("ann", "mine all steel")
    assert said.public == "ann burns 100,000,000,000 Coal and mines 100,000,000,000 Steel."
    assert len(plans) < 60
    assert len(table.state.model_dump_json()) < 3000


def test_robots_cannot_be_activated_changed_or_licensed():
    table = ArrangedTable().deal(ann="slow")
    assert "no activating" in table.refusal("ann", "activate robot")
    assert "not Mysterious" in table.refusal("ann", "replace robot with slow")
    assert "Everyone can always" in table.refusal("ann", "trade bob give surrender robot")


def test_a_miner_makes_two_creations_and_plentiful_extras_burn_nothing_but_leave_waste():
    table = ArrangedTable().define("Coal", ann=9).define("Ore", "plentiful polluting 1c elaborate", fuel="coal")
    table.define("Drill", "miner", ann=1).send("ann", "activate drill on ore")
    assert (table.has("ann", "ore", "coal", "slag"), table.ready()) == ((4, 7, 4), 7)


def test_a_copy_pays_the_products_cost_and_is_barred_by_flawed():
    table = (
        ArrangedTable()
        .define("Coal", ann=1)
        .define("Gem", "1c", by="bob", fuel="coal", ann=1)
        .define("Dud", "flawed", ann=1)
    )
    table.define("Rig", "copier", ann=3)
    assert "Flawed" in table.refusal("ann", "activate rig on dud")
    assert '"activate 1 rig on gem"' in table.refusal("ann", "activate 2 rigs on gem")


def test_limited_stops_miners_but_not_copiers():
    table = ArrangedTable().define("Ore", "limited", ann=1).define("Rig", "miner copier", ann=1).at_round(5)
    assert '"as miner" or "as copier"' in table.refusal("ann", "activate rig on ore")
    assert "Limited" in table.refusal("ann", "activate rig as miner on ore")
    table.send("ann", "activate rig as copier on ore")
    assert table.has("ann", "ore") == 2


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("1 rig", (2, 2, 2, 0)),
        ("2 rig", (2, 1, 0, 0)),
        ("3 rig", (1, 0, 0, 0)),
        ("1 rig on robot using wood", (0, 2, 2, 2)),
    ],
)
def test_payment_is_using_then_own_fuel_then_stand_ins_then_pollutants_then_the_rest(order, left):
    table = ArrangedTable().define("Wood", ann=2).define("Tar", "pollutant", ann=2).define("Oil", ann=2)
    table.define("Ersatz", "synthetic", fuel="oil", ann=2).define("Rig", "copier 2a ecological", fuel="oil", ann=3)
    table.give("ann", ersatz=1 if order[0] != "1" else 2)
    table.send("ann", f"activate {order}" + ("" if "using" in order else " on robot"))
    assert table.has("ann", "wood", "tar", "ersatz", "oil") == left


def test_stand_ins_pay_only_for_machines_do_not_chain_and_never_pay_for_themselves():
    table = (
        ArrangedTable()
        .define("Oil")
        .define("Ersatz", "synthetic", fuel="oil")
        .define("Sham", "synthetic", fuel="ersatz", ann=5)
    )
    table.define("Wax", "1c", fuel="ersatz").define("Rig", "copier 1c synthetic", fuel="oil", ann=5)
    assert "short" in table.refusal("ann", "mine wax")
    assert "short" in table.refusal("ann", "build rig")


def test_invulnerable_cancels_every_kind_of_destruction():
    table = ArrangedTable().define("Hay", ann=5)
    table.define(
        "Idol", "invulnerable analyser unique oneshot highmaintenance 1p unstable", by="bob", fuel="hay", ann=3
    )
    table.send("ann", "activate idol on idol; build all robots; done")
    assert (table.has("ann", "idol", "hay"), table.rights("idol")) == ((3, 5), ["ann", "bob"])
    table.define("Ray", "destroyer", bob=1)
    assert "Invulnerable" in table.refusal("bob", "attack idol")
    assert "Invulnerable" in table.refusal("bob", "activate ray on idol")


def test_invulnerable_can_be_stolen_and_converted_and_still_kills_robots():
    table = ArrangedTable().define("Sun", "invulnerable hazardous", bob=20).define("Coal")
    table.define("Rig", "liberator convertor", ann=2).define("Desk", "researcher 1a", fuel="sun", ann=1)
    table.send("ann", "activate rig as liberator on sun; activate desk; activate rig as convertor on sun into coal")
    assert table.has("ann", "sun", "coal", "robot") == (0, 1, 9)


def test_an_order_stops_when_its_first_unit_has_burnt_an_unstable_stack():
    table = ArrangedTable().define("Nitro", "unstable", ann=9, bob=9).define("Glass", "1c", fuel="nitro")
    assert table.send("ann", "mine 4 glass").public.endswith("ann loses 8 Nitro (Unstable). The order stops there.")
    assert (table.has("ann", "glass", "nitro"), table.has("bob", "nitro"), table.ready()) == ((1, 0), 9, 9)


def test_an_order_may_pay_its_way_with_what_it_makes():
    table = ArrangedTable(robots=10**6).define("Coal", ann=1).define("Drill", "miner 1a", fuel="coal", ann=10**6)
    said = table.send("ann", "activate 1000000 drills on coal")
    assert said.public == "ann burns 1,000,000 Coal, runs 1,000,000 Drill and mines 2,000,000 Coal."


def test_an_order_that_must_go_unit_by_unit_stops_after_250():
    table = ArrangedTable(robots=1000).define("Bubble", "unique unstable")
    assert "stops there" in table.send("ann", "mine all bubble").public
    assert table.ready() == 750


def test_unstable_fires_on_a_unique_surplus_but_not_on_trade_theft_or_conversion():
    table = ArrangedTable().define("Nitro", "unstable", bob=30).define("Crown", "unique unstable")
    table.define("Rig", "liberator convertor", ann=4)
    table.send("ann", "activate 3 rigs as liberator on nitro; activate rig as convertor on nitro into crown")
    table.send("ann", "trade bob give 1 nitro; mine 1 crown")
    table.send("bob", "accept")
    assert (table.has("ann", "nitro", "crown"), table.has("bob", "nitro")) == ((1, 0), 28)


def test_automatic_needs_no_crew_even_if_elaborate_or_hazardous_and_runs_only_when_ordered():
    table = ArrangedTable().define("Coal").define("Drill", "miner automatic elaborate hazardous", ann=2)
    table.send("ann", "activate drill on coal")
    assert table.ready() == 10
    table.send("ann", "done")
    assert table.has("ann", "coal", "robot") == (2, 10)


def test_all_means_one_shot_where_a_second_would_add_nothing():
    table = ArrangedTable().define("Coal", ann=5).define("Desk", "researcher rapidfire 1a", fuel="coal", ann=2)
    table.send("ann", "activate all desks")
    assert (table.has("ann", "coal"), table.ready("desk")) == (4, 1)


@pytest.mark.parametrize(
    ("more", "words", "shots"), [("", "", 2), ("", "once", 1), ("oneshot", "", 1), ("oneshot invulnerable", "", 2)]
)
def test_rapid_fire_pays_and_pollutes_for_each_shot(more, words, shots):
    table = (
        ArrangedTable().define("Coal", ann=5).define("Rig", f"copier rapidfire polluting 1a {more}", fuel="coal", ann=1)
    )
    table.send("ann", f"activate rig on robot {words}")
    assert table.has("ann", "robot", "coal", "slag") == (10 + shots, 5 - shots, shots)


def test_hazardous_kills_a_whole_crew_once():
    table = ArrangedTable().define("Acid", "hazardous", ann=9).define("Coal")
    table.define("Drill", "miner hazardous elaborate rapidfire 1a", fuel="acid", ann=2).send(
        "ann", "use 2 drill on coal"
    )
    assert table.has("ann", "robot") == 4


def test_hazardous_fuel_kills_a_crew_for_each_activation_slot_that_it_pays():
    table = ArrangedTable().define("Oil", ann=3).define("Acid", "hazardous synthetic", fuel="oil", ann=3)
    table.define("Rig", "copier 1a 1c", fuel="oil", ann=4).define("Sheep", ann=1)
    table.send("ann", "build rig using acid; activate 4 rigs on sheep")
    assert table.has("ann", "robot", "acid") == (9, 1)


def test_manipulators_waste_a_remainder_on_elaborate_work_and_need_rights():
    table = ArrangedTable().define("Waldo", "manipulator", ann=7).define("Gem", "elaborate").define("Gold", by="bob")
    assert "rights" in table.refusal("ann", "activate waldo to mine gold")
    assert '"activate 7 waldo to make gem"' in table.refusal("ann", "activate 2 waldo to mine gem")
    table.send("ann", "activate all waldo to mine gem")
    assert (table.has("ann", "gem"), table.ready("waldo")) == (2, 0)


def test_manipulators_cannot_monitor_or_run_automatic_machines():
    table = ArrangedTable().define("Waldo", "manipulator", ann=2).define("Desk", "researcher automatic", ann=1)
    assert "Automatic" in table.refusal("ann", "activate waldo to activate desk")
    assert "comes invent" in table.refusal("ann", "activate waldo to monitor desk")


def test_a_manipulator_can_run_another():
    table = ArrangedTable().define("Waldo", "manipulator rapidfire", ann=7).define("Coal")
    assert "7 Waldo ready" in table.refusal("ann", "activate 3 waldo to activate waldo to mine coal")
    table.send("ann", "activate waldo to activate waldo to activate waldo to mine coal")
    assert (table.has("ann", "coal"), table.ready("waldo"), table.ready()) == (8, 0, 9)


def test_rapid_fire_shots_can_be_aimed_apart_by_the_same_robot():
    table = ArrangedTable().define("Gold", bob=5).define("Ray", "destroyer copier rapidfire", ann=2)
    table.send("ann", "activate ray as destroyer on gold once")
    assert "second shot" in table.refusal("ann", "activate ray as copier on robot once more")
    assert "Run Ray (Destroyer) once more" in [each.label for each in table.choices("ann")]
    table.send("ann", "activate ray as destroyer on bob robots once more")
    assert (table.has("bob", "gold", "robot"), table.ready(), table.ready("ray")) == ((4, 1), 9, 1)
    assert "second shot" in table.refusal("ann", "activate ray as destroyer on gold once more")


def test_a_rapid_fire_monitor_looks_twice_and_no_more():
    table = ArrangedTable(3, robots=1).define("Spy", "monitor rapidfire", ann=1).deal(bob="slow", cy="inert")
    assert "cy holds Inert" in table.send("ann", "activate spy on bob; activate spy on cy").private["ann"]
    assert "0 Spy ready" in table.refusal("ann", "activate spy on bob")


def test_a_second_shot_goes_with_its_crew_and_with_the_turn():
    table = ArrangedTable().define("Coal").define("Drill", "miner rapidfire hazardous", ann=1)
    table.define("Mole", "miner rapidfire slow", ann=1).send("ann", "use drill on coal once; use mole on coal once")
    assert "0 Drill ready" in table.refusal("ann", "use drill on coal")
    table.go_round()
    assert "0 Mole ready" in table.refusal("ann", "use mole on coal")


def test_a_destroyer_can_destroy_any_object_even_its_own_stack_or_fuel():
    table = ArrangedTable().define("Coal", ann=4).define("Ray", "destroyer 1a", fuel="coal", ann=4)
    table.send("ann", "activate ray on my ray; activate ray on my coal")
    assert table.has("ann", "ray", "coal") == (3, 1)
    assert "too little Coal" in table.refusal("ann", "activate ray on my coal")


def test_manipulators_suffer_what_robots_would():
    table = ArrangedTable().define("Waldo", "manipulator", ann=5).define("Rig", "copier hazardous", ann=2)
    table.rig("attack", 20)
    table.send("ann", "activate 2 waldo to activate rig on robot; activate waldo to attack bob robots")
    assert table.has("ann", "waldo", "robot") == (2, 12)


def test_a_manipulator_invents_with_one_shot():
    table = ArrangedTable().define("Waldo", "manipulator rapidfire automatic", ann=2).deal(ann="slow")
    table.send("ann", "activate waldo to invent slow; name Coal")
    assert (table.rights("coal"), table.ready(), table.ready("waldo")) == (["ann"], 10, 1)


def unpredictable(ability, players=2, count=3):
    table = ArrangedTable(players).define("Coal", ann=9)
    return table.define("Rig", f"{ability} unpredictable 1a", fuel="coal", ann=count)


def test_the_owner_of_an_unpredictable_machine_names_a_rival_and_pays_for_unusable_shots():
    table = unpredictable("destroyer", players=3).define("Gold", ann=1)
    assert '"activate 3 rig via bob"' in table.refusal("ann", "activate 3 rig")
    table.send("ann", "activate 3 rig via cy")
    assert "aimed first" in table.refusal("ann", "done")
    assert "for cy to choose" in table.refusal("bob", "choose ann gold")
    table.send("cy", "choose ann gold")
    assert (table.has("ann", "gold", "coal"), table.ready()) == ((0, 6), 7)


def test_an_unpredictable_machine_needs_a_legal_target_and_skips_the_rival_if_there_is_no_choice():
    assert "nothing that it could be aimed at" in unpredictable("scavenger").refusal("ann", "activate rig")
    table = unpredictable("synthesiser")
    table.send("ann", "activate rig")
    assert (table.awaited(), table.ready("rig")) == ([("ann", "take a turn")], 2)


def test_an_owner_who_is_told_to_invent_runs_the_design():
    table = unpredictable("manipulator").deal(ann="slow")
    table.send("ann", "activate 3 rig")
    assert table.refusal("bob", "choose to invent slow") == table.refusal("bob", "choose to invent inert")
    table.send("bob", "choose to invent")
    table.send("ann", "name Oil")
    assert (table.rights("oil"), table.has("ann", "coal")) == (["ann"], 6)


def test_an_unpredictable_machine_run_by_a_manipulator_is_still_handed_off():
    table = unpredictable("copier").define("Waldo", "manipulator", ann=2)
    table.send("ann", "activate 2 waldo to activate rig")
    table.send("bob", "choose robot")
    assert (table.has("ann", "robot", "coal"), table.ready("rig")) == ((12, 7), 1)


def test_an_unanswered_hand_off_is_random_but_a_manipulator_builds_robots_or_idles():
    table = unpredictable("transmitter manipulator", count=4)
    table.send("ann", "activate rig as transmitter")
    table.rig("aim", 2)
    assert "signals -10" in table.timeout("bob").public
    table.send("ann", "activate 2 rig as manipulator")
    assert "builds 2 Robots" in table.timeout("bob").public
    table = ArrangedTable(robots=18, counters=20).define("Rig", "manipulator unpredictable", ann=1)
    table.send("ann", "activate rig")
    assert "achieves nothing" in table.timeout("bob").public


def test_conversion_is_one_for_one_with_no_cost_and_no_scrap():
    table = (
        ArrangedTable().define("Coal", "fixed", ann=2).define("Gem", "plentiful polluting 3c", by="bob", fuel="coal")
    )
    table.define("Dud", "flawed").define("Still", "convertor", ann=2)
    assert "Flawed" in table.refusal("ann", "activate still on coal into dud")
    assert "different Fuel" in table.refusal("ann", "activate still on coal into robot")
    table.send("ann", "activate 2 still on coal into gem")
    assert (table.has("ann", "gem", "slag"), table.board.players[1].scrap) == ((2, 0), [])


def test_a_destroyer_ignores_protection_and_stops_at_an_empty_stack():
    table = ArrangedTable().define("Ray", "destroyer", ann=5).define("Wall", "protective", bob=9)
    table.send("ann", "activate 5 rays on bob robots")
    assert (table.has("bob", "robot"), table.ready("ray"), table.ready()) == (1, 3, 8)


def test_scrap_includes_burnt_invulnerable_fuel_and_lasts_to_the_end_of_its_holders_turn():
    table = (
        ArrangedTable()
        .define("Sun", "invulnerable", ann=1)
        .define("Glass", "1c", fuel="sun")
        .define("Crow", "scavenger", bob=2)
    )
    table.send("ann", "mine 1 glass; done")
    table.send("bob", "activate crow on sun; activate crow on sun; done")
    table.send("ann", "done")
    assert table.has("bob", "sun") == 2
    assert "No rival has lost" in table.refusal("bob", "activate crow on sun")


def test_noisy_looks_back_at_earlier_orders():
    table = ArrangedTable().define("Drum", "noisy")
    table.send("ann", "build robot")
    assert "Noisy" in table.refusal("ann", "mine 1 drum")


def test_a_noisy_miner_mines_one_fuel_and_robots_may_still_invent_and_attack():
    table = (
        ArrangedTable().define("Coal").define("Drill", "miner noisy", ann=2).define("Yeast", "selfreplicating", ann=1)
    )
    table.send("ann", "activate drill on coal; invent; name Oil; attack bob robot")
    assert "Noisy" in table.refusal("ann", "activate drill on oil")
    table.send("ann", "activate drill on coal; done")
    assert table.has("ann", "coal", "yeast") == (4, 1)


def test_a_bulk_attack_stops_at_protection_leaving_the_rest_ready():
    table = ArrangedTable().define("Wall", "protective", bob=25).define("Gold", bob=28)
    table.send("ann", "attack gold with 10")
    assert (table.has("bob", "gold"), table.ready()) == (25, 7)
    assert "shields" in table.refusal("ann", "attack bob robots")
    assert "1 destroyed" in table.send("ann", "attack wall").public


def test_a_bulk_attack_stops_after_200_dice():
    table = ArrangedTable(robots=500).define("Gold", bob=1)
    table.rig("attack", *[20] * 300)
    assert "200 dice" in table.send("ann", "attack gold with all").public
    assert table.ready() == 300


def test_unused_attacking_machines_burn_nothing():
    table = ArrangedTable().define("Coal", ann=9).define("Gun", "attacker rapidfire 1a", fuel="coal", ann=4)
    table.define("Egg", "fragile", bob=3).send("ann", "activate 4 guns on egg")
    assert (table.has("ann", "coal"), table.ready("gun"), table.ready()) == (6, 2, 8)


def test_you_may_attack_your_own_stacks_but_not_steal_from_them():
    table = ArrangedTable().define("Tar", "pollutant", ann=25).define("Gun", "attacker liberator 1a", fuel="tar", ann=2)
    assert "only from rivals" in table.refusal("ann", "activate gun as liberator on my robots")
    table.send("ann", "attack my tar with 5")
    assert table.has("ann", "tar") == 20


def test_misses_against_robots_cost_the_machines_used_and_never_their_crew():
    table = ArrangedTable().define("Gun", "attacker rapidfire", ann=3)
    table.rig("attack", 20, 20)
    table.send("ann", "activate gun on bob robots")
    assert table.has("ann", "gun", "robot") == (2, 10)
