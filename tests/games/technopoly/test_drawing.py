"""The web page."""

from gm_bot.api import who
from gm_bot.games.technopoly import Technopoly
from gm_bot.web.markup import svg
from tests.games.technopoly.positions import NAMES, ArrangedTable


def drawn(table):
    return {panel.title: panel for panel in Technopoly().draw(table.view())}


def race(table):
    return "".join(svg(shape, NAMES) for shape in drawn(table)["The race"].shapes)


def test_an_invention_shows_its_cards_costs_and_rights():
    table = ArrangedTable().define("Coal").define("Drill", "miner 2c", by="bob", fuel="coal")
    drill, coal = drawn(table)["Inventions"].cards
    assert (drill.title, drill.subtitle, drill.seat) == ("Drill", "#2 · Machine · scores 1", 1)
    assert drill.tags == ["Miner", "Fuel: 2C"]
    assert drill.lines == ["Mines 2 of a Fuel.", "Burns 2 Coal to make.", f"Rights to build: {who(1)}"]
    assert (coal.subtitle, coal.tags) == ("#1 · Fuel · scores 1", [])


def test_a_design_is_shown_until_it_is_named():
    table = ArrangedTable().deal(ann="copier", bob="slow")
    table.send("ann", "invent copier")
    panel = drawn(table)[f"{who(0)} is inventing a Machine"]
    assert panel.rows == [("Copier", "Copies something you own.")]
    assert panel.caption == f"{who(1)} may add a card in response."
    table.send("bob", "pass")
    table.send("ann", "name Press")
    assert list(drawn(table)) == ["The race", "Stockpiles", "Inventions"]


def test_cards_that_are_dormant_or_spent_say_so():
    [peat] = drawn(ArrangedTable().define("Peat", "slow limited").at_round(5))["Inventions"].cards
    assert peat.lines[:2] == ["Slow does nothing on a Fuel.", "Ran out after round 4."]


def test_huge_negative_and_illegal_scores_fit_the_picture():
    table = ArrangedTable().define("Loot", "illegal", ann=1234 * 10**20).define("Tar", "pollutant", bob=5)
    picture = race(table)
    assert all(text in picture for text in ("1.23e23 points", "-5 points", "cannot win"))
    assert 'width="-' not in picture
    ann, bob = drawn(table)["Stockpiles"].cards
    assert ann.lines == ["10 Robots", f"{1234 * 10**20:,} Loot"]
    assert bob.lines == ["2 Robots", "5 Tar (-1 each)"]


def test_a_crowded_game_keeps_the_inventions_that_are_owned():
    table = ArrangedTable().define("Coal", ann=1)
    for number in range(30):
        table.define(f"Ore{number}")
    panel = drawn(table)["Inventions"]
    assert (len(panel.cards), panel.cards[-1].title) == (24, "Coal")
    assert "7 more" in panel.caption


def test_offers_that_come_to_nothing_change_no_byte_of_the_spectators_view():
    table = ArrangedTable(3).deal(ann="slow", bob="fixed")
    before = table.view().model_dump_json()
    for name, line in [
        ("ann", "trade bob give card slow hidden get card"),
        ("bob", "trade ann give 1 robot note hush"),
        ("ann", "reject"),
        ("cy", "trade ann get 1 robot"),
        ("cy", "cancel"),
    ]:
        assert not table.send(name, line).public
        assert table.view().model_dump_json() == before
