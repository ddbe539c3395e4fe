import re

import pytest

from gm_bot.api import Picture, who
from gm_bot.games.cities import Cities
from gm_bot.games.cities.rules.board import GRID
from gm_bot.testing import Table
from gm_bot.web.markup import svg
from tests.games.cities.positions import linked_through_cy, position, setting_up

NAMES = ("ann", "bob", "cy", "dee", "eve", "fay")


def panels(table):
    return Cities().draw(table.view())


def markup(picture):
    return "".join(svg(shape, NAMES) for shape in picture.shapes)


def test_roads_join_each_other_and_cities_along_edges_but_not_at_corners():
    board = panels(position("a1", "d3", roads="b1 c2"))[0]
    _surface, centre_line = (shape.attributes["d"] for shape in board.shapes if shape.tag == "path")
    assert centre_line == "M58 58L94 58"
    assert "ann&#39;s city on a1" in markup(board)
    assert "Roads: b1 c2." in board.description


def test_a_pick_shows_both_outcomes_and_then_the_squares_chosen():
    table = position("b3", "a1", phase="pick")
    assert panels(table)[0].caption == f"b3 g3 b8 g8: {who(0)} +5. c2 h2 c7 h7: {who(0)} +3."
    table.send("ann", "pick c2")
    board = markup(panels(table)[0])
    assert "last hit: c2 h2 c7 h7" in board and board.count("glow") == 4


def test_gold_bars_are_in_proportion_and_fit_when_someone_passes_the_goal():
    race = panels(position("b3", "h8", gold=(30, 120)))[1]
    track, ann, _track, bob = (shape.attributes["width"] for shape in race.shapes if shape.tag == "rect")
    assert (ann, bob) == pytest.approx((track / 4, track))


def test_an_open_offer_shows_its_shares_and_who_is_awaited():
    table = linked_through_cy()
    table.send("ann", "trade bob keep 1 via cy 1")
    table.send("bob", "accept")
    _board, offers, _race, players = panels(table)
    [card] = offers.cards
    assert card.title == "Offer 1, a3 with f1" and f"{who(2)} +1" in card.tags
    assert card.lines == [f"Accepted by {who(1)}", f"Awaits {who(2)}"]
    assert players.cards[0].lines == [f"Can trade with {who(1)} and {who(2)}"]
    assert [move.card for move in table.choices("cy")] == [card.title] * 2


def test_a_game_resigned_during_set_up_is_drawn():
    table = Table(Cities())
    assert "Founding a city" in markup(panels(table)[0])
    table.resign("ann")
    _board, race, players = panels(table)
    assert ">out<" in markup(race) and "★" in markup(race)
    assert [card.subtitle for card in players.cards] == [who(1)]


def test_every_square_can_be_tapped_and_no_name_is_drawn():
    table = position("b3", "h8", roads="c3", gold=20)
    table.state.activated = ["b3", "g3", "b8", "g8"]
    pictures = [markup(panel) for panel in panels(table) if isinstance(panel, Picture)]
    assert re.findall(r'data-square="(\w+)"', pictures[0]) == list(GRID.squares)
    texts = [text for picture in pictures for text in re.findall(r"<text [^>]*>([^<]*)</text>", picture)]
    assert "Building" in texts and not any(name in text for name in NAMES[:2] for text in texts)


def test_a_players_own_page_puts_their_gold_and_cities_first():
    board, *_others, players = Cities().draw(position("b3", "h8", gold=(4, 9)).view("bob"))
    assert board.title.endswith("you have 9 gold")
    assert (players.cards[0].subtitle, players.cards[0].title) == (who(1), "9 gold, earning 1.16 a roll")


def test_the_odds_of_the_movers_sites_are_shown():
    odds = panels(setting_up("", "", mover=0, dice=(1, 1)))[1]
    assert odds.rows == [["f6", 9, "1.16"], ["f1 a6", 6, "0.80"], ["a1", 4, "0.56"]]
