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
    table = ArrangedTable(3).define("Loot", ann=1234 * 10**20).define("Tar", "pollutant", bob=5)
    table.define("Gin", "illegal", cy=1)
    picture = race(table)
    assert all(text in picture for text in ("1.23e23 points", "cannot win"))
    assert "-5 points" in race(ArrangedTable().define("Tar", "pollutant", bob=5))
    assert 'width="-' not in picture
    ann, bob, _ = drawn(table)["Stockpiles"].cards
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


def test_a_players_own_page_opens_with_their_hand_and_offers():
    table = ArrangedTable(3).define("Coal").deal(ann="slow 1c*")
    table.send("bob", "trade ann get 1 robot note hush")
    hand, *public, offers = Technopoly().draw(table.view("ann"))
    assert ([card.title for card in hand.cards], public) == (["Fuel: 1C*", "Slow"], Technopoly().draw(table.view()))
    assert "hush" in offers.rows[0][0]


def test_every_choice_that_names_a_card_has_one_on_the_page():
    table = ArrangedTable().define("Coal", bob=3).define("Drill", "miner", ann=2).deal(ann="slow")
    titles = {
        card.key or card.title for panel in Technopoly().draw(table.view("ann")) for card in getattr(panel, "cards", ())
    }
    assert {choice.card for choice in table.choices("ann")} - {""} == {"#1", "#2", "Slow"} <= titles


def test_no_name_is_drawn_inside_the_picture():
    assert ">ann</text>" not in race(ArrangedTable()) and ">ann</title>" in race(ArrangedTable())
