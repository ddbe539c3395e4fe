import pytest

from tests.games.startups.positions import ANN, BOB, awaited, new_table, roll


def test_a_buyer_keeps_their_worth_and_collects_fees_from_rivals():
    table = new_table()
    roll(table, "ann", 1, 2)
    assert "ann buys Deloitte for £18,000 (ann £132,000)." in table.send("ann", "buy").public
    assert table.state.worth(ANN) == 150_000
    said = roll(table, "bob", 2, 1)
    assert said.public.startswith(
        "bob rolls 2+1 to Deloitte and pays ann a fee of £1,400 (bob £148,600, ann £133,400). ann (round 2/25"
    )
    assert not any(said.private.values())
    assert (table.state.cash, table.state.squares) == ([133_400, 148_600], [3, 3])


def test_a_declined_startup_stays_ownerless():
    table = new_table()
    roll(table, "ann", 1, 2)
    table.send("ann", "pass")
    assert (table.state.owners[3], awaited(table)) == (None, (BOB, "roll"))


@pytest.mark.parametrize(("cash", "next_up"), [(17_999, (BOB, "roll")), (18_000, (ANN, "buy or pass"))])
def test_an_offer_is_made_only_to_a_player_who_can_pay(cash, next_up):
    table = new_table()
    table.state.cash[ANN] = cash
    roll(table, "ann", 1, 2)
    assert awaited(table) == next_up


def test_buy_may_name_only_the_startup_on_offer():
    table = new_table()
    roll(table, "ann", 1, 3)
    assert "You are offered PWC" in table.refusal("ann", "buy pearson")
    assert "ann buys PWC" in table.send("ann", "buy pwc").public
