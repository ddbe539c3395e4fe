import pytest

from tests.games.startups.positions import ANN, BOB, give, new_table, roll


@pytest.fixture
def table():
    table = new_table()
    give(table, ANN, artisan=0, reflex=0, rapid7=0, liberty=0, migration=0)
    give(table, BOB, deloitte=0)
    return table


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("!Hire Reflex.", "a developer at Reflex Studios"),
        ("hire 2", "a developer at Reflex Studios"),
        ("hire a developer at Artisan Web", "a developer at Artisan Web"),
        ("hire cloud", "a developer at Rapid7"),
        ("hire cloud migration 365", "a developer at Cloud Migration 365"),
        ("hire 3 developers in web", "3 hires in web"),
        ("hire web two", "2 hires in web"),
        ("take over Deloitte", "to sell Deloitte"),
        ("takeover deloitte from bob", "to sell Deloitte"),
        ("takeover del", "to sell Deloitte"),
        ("roll the dice", "ann rolls"),
    ],
)
def test_natural_wordings_are_accepted_and_read_back(table, typed, heard):
    assert heard in table.send("ann", typed).public


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("hire 2 developers", "the field and then the number"),
        ("hire artisan 2", "the field and then the number"),
        ("hire 2 artisan", "the field and then the number"),
        ("hire web -1", "from 1 to 12"),
        ("hire web 13", "from 1 to 12"),
        ("hire artisn", 'Did you mean "hire artisan"?'),
        ("takeover cloud", "rapid7, liberty or migration"),
        ("takeover deloitte from ann", "belongs to bob"),
        ("takeover deloitte 40", "40000 or 40k"),
        ("sell", "Nobody is asking you to sell"),
        ("takeover deloitte 40k", "Prices are fixed"),
        ("takeover 12", "from 0 to 11"),
        ("buy deloitte", '"takeover deloitte"'),
        ("buy", '"roll"'),
        ("pass", '"roll"'),
        ("yes", '"roll"'),
    ],
)
def test_money_is_never_spent_on_a_guess(table, typed, advice):
    assert advice in table.refusal("ann", typed)


@pytest.mark.parametrize(("word", "owners"), [("yes", [ANN, ANN]), ("no", [BOB, None])])
def test_yes_and_no_answer_whichever_question_is_open(table, word, owners):
    table.send("ann", "takeover deloitte")
    table.send("bob", word)
    roll(table, "ann", 1, 3)
    table.send("ann", word)
    assert table.state.owners[3:5] == owners


def test_the_board_has_a_row_of_at_most_28_characters_for_each_startup(table):
    give(table, ANN, artisan=1, rapid7=4, liberty=4, migration=4)
    table.state.squares[BOB] = 2
    *rows, key = table.ask(None, "board")
    assert len(rows) == 10 and max(map(len, rows)) == 28
    assert [rows[index] for index in (0, 2, 7, 8)] == [
        "1  artisan  web        4k A1",
        "3  deloitte fintech  1.4k B",
        "9  migration cloud 102.5k A4",
        "10 hal      ai        32k -",
    ]
    assert key.endswith("A is ann, on 0. B is bob, on 2.")


def test_info_on_a_player_gives_what_they_have(table):
    assert table.ask(None, "info bob") == [
        "bob has £150,000 in cash, is worth £168,000 and owns Deloitte (fintech, fee £1,400)."
    ]


def test_status_gives_the_round_and_each_players_square_cash_and_worth(table):
    (line,) = table.ask(None, "status")
    assert line.startswith("Round 1/25.") and "bob on Invest NI (0): cash £150,000, worth £168,000" in line


def test_info_gives_every_price_and_fee(table):
    (line,) = table.ask("ann", "info ic")
    for amount in (35_000, 42_000, 20_000, 3_500, 17_500, 50_000, 110_000, 130_000):
        assert f"£{amount:,}" in line
    assert "no effect" in table.ask("ann", "info runway")[0]


def test_bare_hire_lists_legal_hires_or_what_is_lacking(table):
    give(table, ANN, artisan=1)
    (line,) = table.ask("ann", "hire")
    assert "a developer costs £5,000" in line and '"hire reflex"' in line and '"hire artisan"' not in line
    assert "For fintech you lack PWC and Pearson" in table.ask("bob", "hire")[0]


def test_bare_takeover_lists_what_can_be_asked_for(table):
    assert table.ask("ann", "takeover")[0].startswith("From bob: deloitte £21,600.")
