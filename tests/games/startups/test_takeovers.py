import pytest

from tests.games.startups.positions import ANN, BOB, CY, awaited, give, new_table, roll


@pytest.fixture
def table():
    """Bob owns Deloitte, and it is ann's turn."""
    table = new_table(3)
    give(table, BOB, deloitte=0)
    return table


def test_a_takeover_costs_the_price_plus_a_fifth_and_does_not_compound(table):
    table.send("ann", "takeover deloitte")
    assert "for £21,600 (ann £128,400, bob £171,600)" in table.send("bob", "accept").public
    assert table.state.owners[3] == ANN
    roll(table, "ann", 2, 4)
    table.send("bob", "takeover 3")
    table.send("ann", "accept")
    assert (table.state.owners[3], table.state.cash) == (BOB, [150_000] * 3)


def test_the_turn_pauses_until_the_owner_answers(table):
    give(table, CY, pwc=0)
    table.send("ann", "takeover deloitte")
    assert awaited(table) == (BOB, "answer a takeover") and table.prompts()[0].provoked
    assert "waiting for bob" in table.refusal("ann", "roll")
    assert "one request at a time" in table.refusal("ann", "takeover pwc")
    for name in ("ann", "cy"):
        assert "Nobody is asking you" in table.refusal(name, "accept")
    table.send("bob", "reject")
    assert (table.state.owners[3], table.state.cash, awaited(table)) == (BOB, [150_000] * 3, (ANN, "roll"))


def test_an_unanswered_request_is_rejected(table):
    table.send("ann", "takeover deloitte")
    assert "bob keeps Deloitte" in table.timeout("bob").public
    assert awaited(table) == (ANN, "roll")


def test_one_hire_locks_the_whole_field_against_sale(table):
    give(table, BOB, artisan=1, reflex=0)
    assert "can never be sold" in table.refusal("ann", "takeover reflex")
    assert not table.prompts("bob")


def test_you_ask_only_on_your_turn_before_a_roll_or_done(table):
    give(table, ANN, artisan=0, reflex=0)
    assert "on your own turn" in table.refusal("cy", "takeover deloitte")
    roll(table, "ann", 1, 3)
    assert "offer to buy" in table.refusal("ann", "takeover deloitte")
    table.send("ann", "pass; takeover deloitte")
    table.send("bob", "reject")
    assert awaited(table) == (ANN, "hire or end the turn")


def test_only_a_rivals_startup_can_be_asked_for(table):
    give(table, ANN, pwc=0)
    assert "already yours" in table.refusal("ann", "takeover pwc")
    assert "has no owner" in table.refusal("ann", "takeover hal")
    assert "not a start-up" in table.refusal("ann", "takeover runway")


def test_you_must_hold_the_full_amount(table):
    table.state.cash[ANN] = 21_599
    assert "would cost £21,600" in table.refusal("ann", "takeover deloitte")
    table.state.cash[ANN] = 21_600
    table.send("ann", "takeover deloitte")
    table.send("bob", "accept")
    assert table.state.cash[ANN] == 0


def test_three_requests_a_turn_each_for_a_different_startup(table):
    give(table, BOB, pwc=0, hal=0, artisan=0)
    for key in ("deloitte", "pwc", "hal"):
        table.send("ann", f"takeover {key}")
        table.send("bob", "reject")
        assert "already asked" in table.refusal("ann", f"takeover {key}")
    assert "only 3 requests" in table.refusal("ann", "takeover artisan")
    for name in ("ann", "bob", "cy"):
        roll(table, name, 2, 4)
    assert "ann asks bob" in table.send("ann", "takeover deloitte").public


def test_a_request_lapses_when_a_hire_locks_the_field(table):
    give(table, BOB, pwc=0, pearson=0)
    assert "break up your fintech field" in table.send("ann", "takeover deloitte").public
    assert "lapses" in table.send("bob", "hire pwc").public
    assert awaited(table) == (ANN, "roll")


def test_a_request_lapses_when_a_hire_leaves_the_buyer_short(table):
    give(table, ANN, artisan=0, reflex=0)
    table.state.cash[ANN] = 26_600
    table.send("ann", "takeover deloitte")
    before = table.prompts()
    table.send("ann", "hire web")
    assert table.prompts() == before
    assert "lapses" in table.send("ann", "hire web").public
    assert awaited(table) == (ANN, "roll")


def test_a_turn_does_not_end_by_itself_while_a_request_is_open(table):
    give(table, ANN, artisan=0, reflex=0)
    roll(table, "ann", 2, 4)
    table.send("ann", "takeover deloitte; hire web 8")
    assert awaited(table) == (BOB, "answer a takeover")
    table.send("bob", "accept")
    assert awaited(table) == (BOB, "roll")


def test_a_prompt_advises_no_takeover_that_would_be_refused_and_says_what_one_would_give(table):
    give(table, ANN, pwc=0, pearson=0)
    assert table.prompt("ann").endswith('Try "roll".')
    said = table.send("ann", "takeover deloitte").public
    assert "would give ann all of fintech" in said and 'Try "reject" or "accept"' in said
