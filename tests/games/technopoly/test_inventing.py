import pytest

from gm_bot.games.technopoly.rules.cards import Card
from tests.games.technopoly.positions import ArrangedTable, cards


def fuels_of(table, name):
    return [slot.fuel and table.board.kinds[slot.fuel].name for slot in table.kind(name).slots]


def test_nobody_may_add_a_card_unless_the_inventor_does():
    table = ArrangedTable().deal(ann="slow", bob="flawed")
    table.send("ann", "invent")
    assert "cannot play" in table.refusal("bob", "play flawed")
    table.send("ann", "name Coal")
    assert (table.kind("coal").cards, table.has("ann", "coal"), table.ready()) == ([], 0, 9)


def test_a_turn_has_three_inventions_and_orders_wait_for_each():
    table = ArrangedTable()
    table.send("ann", "invent; name Ash; invent; name Birch; invent")
    assert "finished first" in table.refusal("ann", "build robot")
    table.send("ann", "name Cedar")
    assert "at most 3" in table.refusal("ann", "invent")


def test_responses_are_simultaneous_one_each_and_skip_empty_hands():
    table = ArrangedTable(4).deal(ann="slow inert", bob="fixed noisy", cy="fragile")
    table.send("ann", "invent slow")
    assert [name for name, _ in table.awaited()] == ["bob", "cy"]
    assert all(prompt.provoked for prompt in table.prompts())
    assert "bob responds with Fixed" in table.send("bob", "play fixed").public
    assert "cannot" in table.refusal("bob", "play noisy")
    assert "cannot" in table.refusal("ann", "name Early")
    table.send("cy", "play fragile")
    table.send("ann", "name Coal")
    assert table.state.discards == cards("slow fixed fragile")


def test_pass_all_lasts_for_one_design():
    table = ArrangedTable().deal(ann="slow inert fixed", bob="flawed")
    table.send("ann", "invent slow")
    table.send("bob", "pass all")
    table.send("ann", "play inert; name Coal; invent fixed")
    assert table.awaited() == [("bob", "respond to the invention")]


def test_fuel_cards_add_up_but_other_cards_do_not_repeat():
    table = ArrangedTable().define("Coal").deal(ann="1c 1c slow slow")
    table.send("ann", "invent 1c; play 1c; play slow")
    assert "Slow already" in table.refusal("ann", "play slow")
    table.send("ann", "name Coke")
    assert fuels_of(table, "coke") == ["Coal", "Coal"]


def test_flawed_lets_the_window_finish_then_skips_to_naming():
    table = ArrangedTable(3).define("Coal").define("Oil").deal(ann="1c slow", bob="flawed", cy="invulnerable")
    table.send("ann", "invent 1c")
    table.send("bob", "play flawed")
    table.send("cy", "play invulnerable")
    assert table.awaited() == [("ann", "name the invention")]
    table.send("ann", "name Dud")
    assert "Flawed" in table.refusal("ann", "mine dud")


def test_a_rivals_researched_shields_exactly_one_card():
    table = ArrangedTable().deal(ann="slow inert fixed", bob="researched flawed")
    table.send("ann", "invent slow")
    table.send("bob", "play researched")
    table.send("ann", "play inert; play fixed")
    assert table.awaited() == [("bob", "respond to the invention")]


def test_researched_lapses_with_its_design():
    table = ArrangedTable().deal(ann="researched slow", bob="flawed")
    table.send("ann", "invent researched")
    table.send("bob", "pass")
    table.send("ann", "name Coal; invent slow")
    assert table.awaited() == [("bob", "respond to the invention")]


def test_a_rivals_cost_cannot_name_the_inventors_own_fuel_or_one_that_does_not_burn():
    table = ArrangedTable().define("Mine").define("Rock", "inert", by="bob").define("Dud", "flawed", by="bob")
    table.define("Rig", "copier polluting", by="bob").define("Oil", by="bob").define("Gas", by="bob")
    table.kind("mine").rights = [1]
    table.deal(ann="slow", bob="2c").send("ann", "invent slow")
    assert "no Fuel to choose" in table.refusal("bob", "play 2c on oil")
    table.send("bob", "play 2c")
    assert "it can name Oil or Gas." in table.refusal("ann", "choose mine")
    assert "one Fuel or 2" in table.refusal("ann", "choose oil, gas, oil")
    table.send("ann", "choose gas; name Wax")
    assert fuels_of(table, "wax") == ["Gas", "Gas"]


def test_a_pending_slot_cannot_be_paid_and_takes_the_first_fuel_that_suits():
    table = ArrangedTable().deal(ann="slow", bob="1c")
    table.send("ann", "invent slow")
    table.send("bob", "play 1c")
    table.send("ann", "name Wax; invent; name Own")
    assert "not been invented" in table.refusal("ann", "mine wax")
    table.send("ann", "done")
    table.send("bob", "invent; name Oil")
    assert fuels_of(table, "wax") == ["Oil"]


def test_a_pending_activation_slot_stops_all_but_an_ecological_machine():
    table = (
        ArrangedTable()
        .define("Coal", ann=1)
        .define("Rig", "researcher 1a", ann=1)
        .define("Eco", "researcher 1a ecological", ann=1)
    )
    assert "not been invented" in table.refusal("ann", "activate rig")
    table.send("ann", "activate eco")
    assert table.has("ann", "coal") == 0


def test_the_inventor_ties_a_rivals_card_and_may_pick_their_own_fuel():
    table = ArrangedTable().define("Own", "inert").define("Oil", by="bob").deal(ann="slow", bob="synthesiser")
    table.send("ann", "invent slow")
    table.send("bob", "play synthesiser")
    table.send("ann", "choose own; name Vat")
    assert table.kind("vat").ties == {Card.SYNTHESISER: table.kind("own").id}


def test_a_pending_tie_binds_to_the_next_fuel():
    table = ArrangedTable().define("Vat", "synthesiser", ann=1)
    assert "does nothing" in table.refusal("ann", "activate vat")
    table.send("ann", "invent; name Oil; activate vat")
    assert table.has("ann", "oil") == 1


def test_machine_cards_sleep_on_a_fuel_until_a_swap_wakes_them():
    table = (
        ArrangedTable()
        .define("Coal", ann=5)
        .define("Orb", "mysterious 1a automatic limited", fuel="coal")
        .deal(ann="copier")
    )
    table.define("Glass", "1c", fuel="orb").send("ann", "mine 2 orbs")
    assert table.has("ann", "coal") == 5
    table.go_round()
    table.send("ann", "replace orb with copier")
    table.at_round(9).go_round()
    table.send("ann", "activate orb on robot; build orb; mine 1 glass")
    assert (table.has("ann", "coal", "robot", "orb"), table.ready(), table.rights("orb")) == ((4, 11, 2), 8, ["ann"])


@pytest.mark.parametrize(("card", "left"), [("unique", 1), ("flawed", 4)])
def test_a_swap_trims_unique_at_once_and_flawed_spares_what_exists(card, left):
    table = ArrangedTable().define("Orb", "mysterious", by="bob", bob=4).deal(ann=card, bob="slow")
    table.send("ann", f"replace orb with {card}")
    assert (table.has("bob", "orb"), table.state.discards, table.hand("ann")) == (left, cards(card), [])
    assert "not Mysterious" in table.refusal("bob", "replace orb with slow")


def test_a_swaps_choices_are_the_inventors_and_the_turn_ends_after_them():
    table = ArrangedTable().define("Oil").define("Gas").define("Orb", "mysterious", by="bob").deal(ann="1c")
    table.send("ann", "replace orb with 1c")
    assert table.awaited() == [("bob", "choose a Fuel")]
    table.send("bob", "choose gas")
    assert (fuels_of(table, "orb"), table.awaited()) == (["Gas"], [("bob", "take a turn")])


def test_limited_counts_from_the_round_of_a_swap():
    table = ArrangedTable().define("Orb", "mysterious").deal(ann="limited").at_round(5)
    table.send("ann", "replace orb with limited")
    assert table.kind("orb").last_mining_round == 8


def test_waste_is_named_after_its_parent_and_belongs_to_nobody():
    table = ArrangedTable().deal(ann="polluting")
    table.send("ann", "invent polluting; name Coke; name Smog; mine 2 coke")
    assert (table.has("ann", "smog"), table.rights("smog"), table.score("ann")) == (2, [], 0)


def test_every_step_of_an_invention_has_a_default():
    table = ArrangedTable().define("Oil").define("Gas").deal(ann="2c polluting miner slow", bob="flawed")
    table.send("ann", "invent 2c")
    table.timeout("bob")
    table.rig("fuel", 2)
    table.timeout("ann", "choose a Fuel")
    table.send("bob", "pass all")
    table.send("ann", "play polluting; play miner")
    for _ in range(3):
        table.timeout("ann")
    assert ([kind.name for kind in table.board.kinds[3:]], fuels_of(table, "#3")) == (
        ["Machine-3", "Waste-4"],
        ["Gas"] * 2,
    )


def test_the_anyfuel_option_plays_any_card_as_a_plain_cost():
    assert "anyfuel=yes" in ArrangedTable().deal(ann="slow").refusal("ann", "invent slow as 1c")
    table = ArrangedTable(anyfuel=True).define("Coal").deal(ann="flawed")
    assert "only as 1a or as 1c" in table.refusal("ann", "invent flawed as 3c")
    assert "with Flawed as Fuel: 1C" in table.send("ann", "invent flawed as 1c; name Coke").public
    assert (table.kind("coke").cards, table.state.discards) == ([Card.FUEL_1C], [Card.FLAWED])


def test_the_randomfuel_option_rolls_for_each_unstarred_slot():
    table = ArrangedTable(randomfuel=True).define("Oil").define("Gas").deal(ann="2c 1c*")
    table.rig("fuel", 2, 1)
    table.send("ann", "invent 2c; play 1c*; choose oil; name Wax")
    assert fuels_of(table, "wax") == ["Gas", "Oil", "Oil"]
