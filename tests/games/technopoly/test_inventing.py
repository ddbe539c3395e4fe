import pytest

from gm_bot.games.technopoly.cards import Card
from tests.games.technopoly.lab import Lab, cards


def fuels_of(lab, name):
    return [slot.fuel and lab.board.kinds[slot.fuel].name for slot in lab.kind(name).slots]


def test_nobody_may_add_a_card_unless_the_inventor_does():
    lab = Lab().deal(ann="slow", bob="flawed")
    lab.send("ann", "invent")
    assert "cannot play" in lab.refusal("bob", "play flawed")
    lab.send("ann", "name Coal")
    assert (lab.kind("coal").cards, lab.has("ann", "coal"), lab.ready()) == ([], 0, 9)


def test_a_turn_has_three_inventions_and_orders_wait_for_each():
    lab = Lab()
    lab.send("ann", "invent; name Ash; invent; name Birch; invent")
    assert '"name Moon Rock"' in lab.refusal("ann", "build robot")
    lab.send("ann", "name Cedar")
    assert "at most 3" in lab.refusal("ann", "invent")


def test_responses_are_simultaneous_one_each_and_skip_empty_hands():
    lab = Lab(4).deal(ann="slow inert", bob="fixed noisy", cy="fragile")
    lab.send("ann", "invent slow")
    assert [name for name, _ in lab.awaited()] == ["bob", "cy"]
    assert all(prompt.provoked for prompt in lab.prompts())
    assert "bob responds with Fixed" in lab.send("bob", "play fixed").public
    assert "cannot" in lab.refusal("bob", "play noisy")
    assert "cannot" in lab.refusal("ann", "name Early")
    lab.send("cy", "play fragile")
    lab.send("ann", "name Coal")
    assert lab.state.discards == cards("slow fixed fragile")


def test_pass_all_lasts_for_one_design():
    lab = Lab().deal(ann="slow inert fixed", bob="flawed")
    lab.send("ann", "invent slow")
    lab.send("bob", "pass all")
    lab.send("ann", "play inert; name Coal; invent fixed")
    assert lab.awaited() == [("bob", "respond to the invention")]


def test_fuel_cards_add_up_but_other_cards_do_not_repeat():
    lab = Lab().define("Coal").deal(ann="1c 1c slow slow")
    lab.send("ann", "invent 1c; play 1c; play slow")
    assert "Slow already" in lab.refusal("ann", "play slow")
    lab.send("ann", "name Coke")
    assert fuels_of(lab, "coke") == ["Coal", "Coal"]


def test_flawed_lets_the_window_finish_then_skips_to_naming():
    lab = Lab(3).define("Coal").define("Oil").deal(ann="1c slow", bob="flawed", cy="invulnerable")
    lab.send("ann", "invent 1c")
    lab.send("bob", "play flawed")
    lab.send("cy", "play invulnerable")
    assert lab.awaited() == [("ann", "name the invention")]
    lab.send("ann", "name Dud")
    assert "Flawed" in lab.refusal("ann", "mine dud")


def test_a_rivals_researched_shields_exactly_one_card():
    lab = Lab().deal(ann="slow inert fixed", bob="researched flawed")
    lab.send("ann", "invent slow")
    lab.send("bob", "play researched")
    lab.send("ann", "play inert; play fixed")
    assert lab.awaited() == [("bob", "respond to the invention")]


def test_researched_lapses_with_its_design():
    lab = Lab().deal(ann="researched slow", bob="flawed")
    lab.send("ann", "invent researched")
    lab.send("bob", "pass")
    lab.send("ann", "name Coal; invent slow")
    assert lab.awaited() == [("bob", "respond to the invention")]


def test_a_rivals_cost_cannot_name_the_inventors_own_fuel_or_one_that_does_not_burn():
    lab = Lab().define("Mine").define("Rock", "inert", by="bob").define("Dud", "flawed", by="bob")
    lab.define("Rig", "copier polluting", by="bob").define("Oil", by="bob").define("Gas", by="bob")
    lab.kind("mine").rights = [1]
    lab.deal(ann="slow", bob="2c").send("ann", "invent slow")
    assert "no Fuel to choose" in lab.refusal("bob", "play 2c on oil")
    lab.send("bob", "play 2c")
    assert "it can name Oil or Gas." in lab.refusal("ann", "choose mine")
    assert "one Fuel or 2" in lab.refusal("ann", "choose oil, gas, oil")
    lab.send("ann", "choose gas; name Wax")
    assert fuels_of(lab, "wax") == ["Gas", "Gas"]


def test_a_pending_slot_cannot_be_paid_and_takes_the_first_fuel_that_suits():
    lab = Lab().deal(ann="slow", bob="1c")
    lab.send("ann", "invent slow")
    lab.send("bob", "play 1c")
    lab.send("ann", "name Wax; invent; name Own")
    assert "not been invented" in lab.refusal("ann", "mine wax")
    lab.send("ann", "done")
    lab.send("bob", "invent; name Oil")
    assert fuels_of(lab, "wax") == ["Oil"]


def test_a_pending_activation_slot_stops_all_but_an_ecological_machine():
    lab = (
        Lab()
        .define("Coal", ann=1)
        .define("Rig", "researcher 1a", ann=1)
        .define("Eco", "researcher 1a ecological", ann=1)
    )
    assert "not been invented" in lab.refusal("ann", "activate rig")
    lab.send("ann", "activate eco")
    assert lab.has("ann", "coal") == 0


def test_the_inventor_ties_a_rivals_card_and_may_pick_their_own_fuel():
    lab = Lab().define("Own", "inert").define("Oil", by="bob").deal(ann="slow", bob="synthesiser")
    lab.send("ann", "invent slow")
    lab.send("bob", "play synthesiser")
    lab.send("ann", "choose own; name Vat")
    assert lab.kind("vat").ties == {Card.SYNTHESISER: lab.kind("own").id}


def test_a_pending_tie_binds_to_the_next_fuel():
    lab = Lab().define("Vat", "synthesiser", ann=1)
    assert "does nothing" in lab.refusal("ann", "activate vat")
    lab.send("ann", "invent; name Oil; activate vat")
    assert lab.has("ann", "oil") == 1


def test_machine_cards_sleep_on_a_fuel_until_a_swap_wakes_them():
    lab = Lab().define("Coal", ann=5).define("Orb", "mysterious 1a automatic limited", fuel="coal").deal(ann="copier")
    lab.define("Glass", "1c", fuel="orb").send("ann", "mine 2 orbs")
    assert lab.has("ann", "coal") == 5
    lab.go_round()
    lab.send("ann", "replace orb with copier")
    lab.at_round(9).go_round()
    lab.send("ann", "activate orb on robot; build orb; mine glass")
    assert (lab.has("ann", "coal", "robot", "orb"), lab.ready(), lab.rights("orb")) == ((4, 11, 2), 8, ["ann"])


@pytest.mark.parametrize(("card", "left"), [("unique", 1), ("flawed", 4)])
def test_a_swap_trims_unique_at_once_and_flawed_spares_what_exists(card, left):
    lab = Lab().define("Orb", "mysterious", by="bob", bob=4).deal(ann=card, bob="slow")
    lab.send("ann", f"replace orb with {card}")
    assert (lab.has("bob", "orb"), lab.state.discards, lab.hand("ann")) == (left, cards(card), [])
    assert "not Mysterious" in lab.refusal("bob", "replace orb with slow")


def test_a_swaps_choices_are_the_inventors_and_the_turn_ends_after_them():
    lab = Lab().define("Oil").define("Gas").define("Orb", "mysterious", by="bob").deal(ann="1c")
    lab.send("ann", "replace orb with 1c")
    assert lab.awaited() == [("bob", "choose a Fuel")]
    lab.send("bob", "choose gas")
    assert (fuels_of(lab, "orb"), lab.awaited()) == (["Gas"], [("bob", "take a turn")])


def test_limited_counts_from_the_round_of_a_swap():
    lab = Lab().define("Orb", "mysterious").deal(ann="limited").at_round(5)
    lab.send("ann", "replace orb with limited")
    assert lab.kind("orb").last_mining_round == 8


def test_waste_is_named_after_its_parent_and_belongs_to_nobody():
    lab = Lab().deal(ann="polluting")
    lab.send("ann", "invent polluting; name Coke; name Smog; mine 2 coke")
    assert (lab.has("ann", "smog"), lab.rights("smog"), lab.score("ann")) == (2, [], 0)


def test_every_step_of_an_invention_has_a_default():
    lab = Lab().define("Oil").define("Gas").deal(ann="2c polluting miner slow", bob="flawed")
    lab.send("ann", "invent 2c")
    lab.timeout("bob")
    lab.rig("fuel", 2)
    lab.timeout("ann", "choose a Fuel")
    lab.send("bob", "pass all")
    lab.send("ann", "play polluting; play miner")
    for _ in range(3):
        lab.timeout("ann")
    assert ([kind.name for kind in lab.board.kinds[3:]], fuels_of(lab, "#3")) == (["Machine-3", "Waste-4"], ["Gas"] * 2)


def test_the_anyfuel_option_plays_any_card_as_a_plain_cost():
    assert "anyfuel=yes" in Lab().deal(ann="slow").refusal("ann", "invent slow as 1c")
    lab = Lab(anyfuel=True).define("Coal").deal(ann="flawed")
    assert "only as 1a or as 1c" in lab.refusal("ann", "invent flawed as 3c")
    assert "plays Flawed as Fuel: 1C" in lab.send("ann", "invent flawed as 1c; name Coke").public
    assert (lab.kind("coke").cards, lab.state.discards) == ([Card.FUEL_1C], [Card.FLAWED])


def test_the_randomfuel_option_rolls_for_each_unstarred_slot():
    lab = Lab(randomfuel=True).define("Oil").define("Gas").deal(ann="2c 1c*")
    lab.rig("fuel", 2, 1)
    lab.send("ann", "invent 2c; play 1c*; choose oil; name Wax")
    assert fuels_of(lab, "wax") == ["Gas", "Oil", "Oil"]
