import re

import pytest

from gm_bot.api import Cards, Picture, Sheet
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.state import Verdict
from gm_bot.games.titanomachia.state.battlefield import Blast
from gm_bot.web.markup import plain, svg
from tests.games.titanomachia.positions import battle, new_game, set_stack

NAMES = ("ann", "bob")


def page(table):
    return Titanomachia().draw(table.view())


def markup(picture):
    return "".join(svg(shape, NAMES) for shape in picture.shapes).replace("&#39;", "'")


def test_the_board_shows_titans_terrain_objectives_targets_and_blasts():
    table = battle(ann="e3", terrain={"d3": "ruins", "a1": "tower"})
    table.send("ann", "scan b3; fire left b3")
    board = page(table)[0]
    assert plain(board.description, NAMES) == (
        "ann is on e3. bob is on f10. Objectives of ann: b7, e8 and i7. Objectives of bob: b4, f3 and i4. "
        "Terrain: ruins d3 and tower a1. Lingering blasts: b3."
    )
    drawn = markup(board)
    assert ">b3: empty. Target of ann, Gain 2. 1 lingering blast from ann, Attack 6.</title>" in drawn
    assert all(f">{text}</text>" in drawn for text in ("a", "j", "1", "10", "South", "North", "marsh"))


def test_each_kind_of_thing_changes_the_picture_and_not_only_its_tooltip():
    def visible():
        return [shape for shape in page(table)[0].shapes if shape.attributes.get("opacity") != 0]

    table = battle(terrain={"e2": "woods"})
    seen = [visible()]
    for order in ("shield", "scan a5", "move e2"):
        table.send("ann", order)
        seen.append(visible())
    for _ in range(2):
        table.state.field.blasts.append(Blast("j9", 1, 4, 0))
        seen.append(visible())
    set_stack(table, "bob", "left", "gatling(1) slug optics")
    seen.append(visible())
    assert all(seen.count(picture) == 1 for picture in seen)


def test_the_panels_give_score_reserve_ap_and_systems():
    table = battle(bob="e5")
    table.send("ann", "scan e5; fire left e5")
    _, standings, ann, bob = page(table)
    assert [row[1:] for row in standings.rows] == [[9, 10], [0, 12]]
    assert plain(ann.title, NAMES) == "ann: Hyperion, a sniper"
    assert ann.caption == "Targets: e5 (Gain 2)."
    assert all(text in markup(ann) for text in ("2/5 AP", "LEFT d1 (fired)", "Range 5, 1 blast"))
    assert all(text in markup(bob) for text in ("destroyed: 6 points", "no propulsion", "Crew, Armour 3, 1 wound"))


def test_each_of_four_titans_has_a_panel_even_as_a_wreck():
    table = battle(titans=2)
    set_stack(table, "bob", "core", "", number=2)
    board, _, *titans = page(table)
    assert ["A wreck" in markup(titan) for titan in titans] == [False, False, False, True]
    assert "the core stack of bob's Titan 1" in markup(board)


def test_buying_shows_who_is_ready_and_nothing_of_a_draft():
    table, other = new_game(custom=True), new_game(custom=True, south="atlas", mission="city")
    for each in (table, other):
        each.send("ann", "ready")
    assert page(table) == page(other)
    assert [card.tags for card in page(table)[0].cards] == [["Ready"], ["Still buying"]]
    assert [type(panel) for panel in page(table)] == [Cards, Picture]


@pytest.mark.parametrize("secret", ["use atlas", "build right", "terrain tower a2", "objectives 1 b6 1 c6", "bid 7"])
def test_a_move_that_the_channel_does_not_hear_of_changes_no_byte_for_spectators(secret):
    table = new_game(custom=secret != "bid 7")
    if secret == "bid 7":
        table.send("ann", "bid 2")
    before = table.view().model_dump_json(), page(table)
    assert table.send("ann", secret).public == ""
    assert (table.view().model_dump_json(), page(table)) == before


def test_a_finished_game_gives_its_verdict_even_if_nothing_was_deployed():
    table = battle(rounds=1)
    table.send("ann", "done")
    table.send("bob", "done")
    assert "bob wins on Reserve" in plain(page(table)[0].caption, NAMES)
    assert isinstance(page(table)[1], Sheet)

    table = new_game(custom=True)
    table.state.phase, table.state.verdict = "over", Verdict(ending="forfeit", winners=[0])
    (board,) = page(table)
    assert "ann wins" in plain(board.caption, NAMES)


def test_every_square_can_be_tapped_once_and_no_name_is_drawn_as_text():
    table = battle(titans=2)
    board, _, *titans = Titanomachia().draw(table.view("bob"))
    tappable = [shape.attributes["data-square"] for shape in board.shapes if "data-square" in shape.attributes]
    assert sorted(tappable) == sorted(GRID.squares)
    texts = [text for picture in (board, *titans) for text in re.findall(r">([^<]*)</text>", markup(picture))]
    assert "North (you)" in texts
    assert not [text for text in texts if re.search(r"\b(ann|bob)\b", text)]
    assert plain(titans[0].title, NAMES).startswith("bob")


def test_a_seats_page_begins_with_its_sealed_bid():
    table = new_game()
    table.send("ann", "bid 7")
    assert Titanomachia().draw(table.view("ann"))[0].cards[0].title == "Bid 7"
    assert isinstance(Titanomachia().draw(table.view("bob"))[0], Picture)


def test_a_buyers_page_shows_their_draft_and_a_card_for_each_set_on_offer():
    table = new_game(variant="original")
    table.send("ann", "build core treads; terrain tower a2")
    draft, board, sets, *_ = Titanomachia().draw(table.view("ann"))
    assert "Core: treads" in draft.cards[0].lines
    assert "needs one Crew" in draft.caption
    assert "tower a2" in board.description
    assert {card.title for card in sets.cards} == {choice.card for choice in table.choices("ann")} - {""}
