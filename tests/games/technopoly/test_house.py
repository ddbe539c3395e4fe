import pytest

from gm_bot.engine.options import options_for
from gm_bot.games.technopoly import Technopoly
from tests.games.technopoly.positions import ArrangedTable, cards


def test_a_player_builds_no_more_of_a_machine_than_the_cap():
    table = ArrangedTable(robots=8, machinecap=10).define("Rig", "copier plentiful", ann=7).define("Coal", ann=10)
    assert "may own 10 Robots at most, and you have 8" in table.refusal("ann", "build 3 robots")
    table.send("ann", "build all robots; build all rig; mine all coal")
    assert table.has("ann", "robot", "rig", "coal") == (10, 10, 14)


def test_machines_that_arrive_beyond_the_cap_are_destroyed():
    table = ArrangedTable(machinecap=10).give("bob", robot=8)
    table.send("ann", "trade bob give 5 robots")
    assert "bob loses 3 Robots (over the cap of 10)" in table.send("bob", "accept").public
    assert (table.has("ann", "robot"), table.has("bob", "robot")) == (5, 10)


def test_an_activate_card_makes_an_automatic_miner_and_no_other_card_does():
    table = ArrangedTable(autominers=True).deal(ann="monitor slow")
    table.send("ann", "invent slow; name Coal; invent monitor; name Lens; build all lens")
    assert (table.kind("Coal").cards, table.kind("Lens").cards) == (cards("slow"), cards("automatic miner monitor"))
    table.go_round()
    table.send("ann", "activate all lens as miner on coal")
    assert (table.has("ann", "coal"), table.ready()) == (16, 10)


def test_only_the_next_player_answers_a_card():
    table = ArrangedTable(3, oneresponse=True).deal(ann="slow", bob="fixed inert", cy="flawed miner")
    table.send("ann", "invent slow")
    assert [name for name, _ in table.awaited()] == ["bob"]
    assert "cannot" in table.refusal("cy", "play flawed")
    table.send("bob", "pass")
    table.deal(ann="noisy").send("ann", "name Coal; done")
    table.send("bob", "done")
    table.send("cy", "invent miner")
    assert [name for name, _ in table.awaited()] == ["ann"]


def test_lessons_follow_the_house_rules():
    table = ArrangedTable(variant="house").at_round(4).define("Rig", "automatic miner")
    lessons = Technopoly().lessons(table.view("ann"), table.prompts("ann")[0])
    assert "10 Robots" in lessons["cap"] and "no Robot" in lessons["autominer"]
    assert "only the next player" in table.ask("ann", "info response")[0]
    standard = ArrangedTable().at_round(4)
    assert {"cap", "autominer"}.isdisjoint(Technopoly().lessons(standard.view("ann"), standard.prompts("ann")[0]))


def test_a_tie_goes_to_the_player_who_moves_later():
    table = ArrangedTable(3, lateties=True).at_round(20).define("Coal", ann=2, bob=2, cy=1)
    assert "bob wins the tie, for moving later" in table.go_round().public and table.result.winners == [1]
    assert "share the win" in ArrangedTable(2, lateties=True).at_round(20).go_round().public


@pytest.mark.parametrize(("ownfuel", "burnt"), [(True, "Coal"), (False, None)])
def test_an_inventor_may_name_their_own_fuel_for_a_rivals_cost(ownfuel, burnt):
    table = ArrangedTable(ownfuel=ownfuel).define("Coal").deal(ann="miner", bob="1c")
    table.send("ann", "invent miner")
    table.send("bob", "play 1c")
    assert [slot.fuel for slot in table.board.kinds[-1].slots] == [burnt and table.kind(burnt).id]


def test_everyone_draws_a_card_in_private_as_a_new_round_begins():
    table = ArrangedTable(3, roundcard=True)
    table.send("ann", "done")
    assert not any(table.state.hands)
    said = table.go_round()
    for name in ("ann", "bob", "cy"):
        [card] = table.hand(name)
        assert f"Your new card is {card}" in said.private[name] and card not in said.public


@pytest.mark.parametrize(
    ("seats", "variant", "is_unfair"),
    [(2, "standard", True), (2, "original", True), (2, "house", False), (3, "standard", False)],
)
def test_only_a_duel_with_no_cap_is_decided_by_the_seats(seats, variant, is_unfair):
    rules = Technopoly()
    assert bool(rules.unfairness(seats, options_for(rules, {"variant": variant}))) == is_unfair
