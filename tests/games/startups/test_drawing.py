import pytest

from gm_bot.api import marker, who
from gm_bot.games.startups import Startups
from tests.games.startups.positions import ANN, BOB, CY, SQUARE, give, new_table, roll


def panels(table):
    return Startups().draw(table.view())


def flattened(shape):
    yield shape
    for child in shape.children:
        if not isinstance(child, str):
            yield from flattened(child)


def texts(shape):
    return [part.children[0] for part in flattened(shape) if part.tag == "text"]


def tokens(shape):
    return [part.attributes["d"] for part in flattened(shape) if "token" in part.attributes["class"]]


def outline(seat):
    return marker(0, 0, 1, seat).attributes["d"]


def test_a_square_shows_its_field_owner_fee_and_visitors():
    table = new_table(3)
    give(table, ANN, artisan=0, reflex=0)
    table.state.squares[CY] = SQUARE["artisan"]
    squares = panels(table)[0].shapes
    assert {"1", "web", "Artisan Web", "£1,600", "double fee"} == set(texts(squares[SQUARE["artisan"]]))
    assert tokens(squares[SQUARE["artisan"]]) == [outline(ANN), outline(CY)]
    assert {"for sale", "£18,000"} < set(texts(squares[SQUARE["pwc"]]))
    assert tokens(squares[0]) == [outline(ANN), outline(BOB)]


def test_staff_are_drawn_and_described():
    table = new_table()
    give(table, BOB, hal=4, ic=3)
    board = panels(table)[0]
    for key, hired in (("hal", 4), ("ic", 3)):
        assert sum(part.attributes.get("opacity") == 1 for part in flattened(board.shapes[SQUARE[key]])) == hired
    assert "3 developers and a CTO, fee £120,000" in board.description


@pytest.mark.parametrize(
    ("dice", "cash"),
    [((2, 4), 150_000), ((3, 3), 150_000), ((1, 2), 150_000), ((5, 6), 0)],
    ids=["turn over", "a double", "an offer", "bankrupt"],
)
def test_the_last_roll_is_shown_with_its_roller(dice, cash):
    table = new_table(3)
    give(table, BOB, ic=0)
    table.state.cash[ANN] = cash
    assert "No roll yet" in texts(panels(table)[0].shapes[-1])
    roll(table, "ann", *dice)
    centre = panels(table)[0].shapes[-1]
    assert tokens(centre) == [outline(ANN)]
    assert sum(part.attributes["class"] == "fill paper" for part in flattened(centre)) == sum(dice)


def test_money_is_listed_richest_first_and_a_quitter_last():
    table = new_table()
    give(table, BOB, artisan=1, reflex=0)
    assert panels(table)[1].rows == [[who(BOB), 150_000, 179_000], [who(ANN), 150_000, 150_000]]
    table.resign("bob")
    money = panels(table)[1]
    assert money.rows[-1][0] == who(BOB) and f"{who(BOB)} resigned" in money.caption


def test_every_square_can_be_tapped_and_no_nick_is_drawn():
    table = new_table()
    give(table, BOB, pwc=0)
    roll(table, "ann", 1, 3)
    shapes = panels(table)[0].shapes
    assert [shape.attributes.get("data-square") for shape in shapes[:12]] == [str(square) for square in range(12)]
    assert not {who(ANN), who(BOB)} & set("".join(text for shape in shapes for text in texts(shape)))


def test_a_players_page_has_their_own_cash_and_fields_under_the_board():
    table = new_table()
    give(table, BOB, pwc=0, hal=0, ic=0)
    (card,) = Startups().draw(table.view("bob"))[1].cards
    assert (card.title, card.subtitle, card.tags) == ("£150,000 in cash", "Worth £235,000", ["fintech 1/3", "ai 2/2"])
