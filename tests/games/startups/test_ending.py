from gm_bot.api import Result
from tests.games.startups.positions import ANN, BOB, CY, awaited, give, new_table, roll


def facing_full_web(cash, players=2):
    table = new_table(players)
    give(table, ANN, artisan=4, reflex=4)
    table.state.mover, table.state.cash[BOB] = BOB, cash
    return table


def test_paying_down_to_nothing_is_survival():
    table = facing_full_web(45_000)
    roll(table, "bob", 1, 1)
    assert (table.state.cash[BOB], awaited(table)) == (0, (BOB, "roll"))


def test_a_bankrupt_hands_over_all_their_cash_and_the_game_ends():
    table = facing_full_web(44_999)
    said = roll(table, "bob", 1, 1)
    assert "only £44,999 of the £45,000" in said.public and "Game over: ann wins." in said.public
    assert table.state.cash == [194_999, 0]
    assert table.result == Result(winners=[ANN], scores=[258_999, None], ending="bankruptcy")


def test_only_cash_pays_a_fee_and_a_bankrupt_cannot_win():
    table = facing_full_web(100)
    give(table, BOB, rapid7=4, liberty=4, migration=4)
    roll(table, "bob", 1, 1)
    assert table.state.worth(BOB) > table.state.worth(ANN)
    assert table.result.winners == [ANN]


def test_the_richest_wins_a_bankruptcy_even_if_not_the_creditor():
    table = facing_full_web(100, players=3)
    table.state.cash[CY] = 300_000
    roll(table, "bob", 1, 1)
    assert table.result.winners == [CY]


def test_worth_is_cash_plus_prices_plus_the_cost_of_staff():
    table = new_table()
    give(table, ANN, hal=2, ic=1, pwc=0)
    assert table.state.worth(ANN) == 150_000 + 32_000 + 35_000 + 18_000 + 3 * 20_000


def test_a_quitter_cannot_win_and_cash_settles_equal_worth():
    table = new_table(3)
    table.state.cash = [200_000, 170_000, 158_000]
    give(table, CY, artisan=0)
    assert "bob wins by having more cash" in table.resign("ann").public
    assert table.result == Result(winners=[BOB], scores=[None, 170_000, 170_000], ending="resignation")


def test_equal_worth_and_cash_share_the_win():
    table = new_table(3)
    assert "ann and bob share the win" in table.resign("cy").public
    assert table.result.winners == [ANN, BOB]


def test_quitting_drops_an_open_request():
    table = new_table(3)
    give(table, BOB, pwc=0)
    table.send("ann", "takeover pwc")
    table.resign("cy")
    assert table.state.request is None
    assert table.result.scores == [150_000, 168_000, None]


def test_the_richest_wins_once_everyone_has_played_round_25():
    table = new_table()
    table.state.round, table.state.cash[BOB] = 25, 150_001
    assert "round 25/25" in roll(table, "ann", 2, 4).public
    assert table.result is None
    roll(table, "bob", 2, 4)
    assert table.result == Result(winners=[BOB], scores=[150_000, 150_001], ending="round cap")


def test_the_rounds_option_moves_the_cap():
    table = new_table(rounds=1)
    roll(table, "ann", 2, 4)
    assert "Game over" in roll(table, "bob", 2, 4).public


def test_rounds_0_removes_the_cap():
    table = new_table(rounds=0)
    table.state.round = 200
    roll(table, "ann", 2, 4)
    assert "(round 201," in roll(table, "bob", 2, 4).public
