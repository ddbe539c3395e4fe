import pytest

from gm_bot.games.startups import Startups
from tests.games.startups.positions import ANN, BOB, CY, SQUARE, awaited, give, new_table, roll


def dealt(**options):
    table = new_table(3, **options)
    give(table, ANN, artisan=0, pwc=0)
    give(table, BOB, reflex=0, deloitte=0, pearson=0)
    give(table, CY, migration=0)
    return table


@pytest.fixture
def table():
    return dealt(variant="house", stagger=0, penalty=0)


def owners(table, *keys):
    return [table.state.owners[SQUARE[key]] for key in keys]


def test_each_seat_starts_with_20000_more_than_the_one_before():
    assert new_table(4, variant="house").state.cash == [150_000, 170_000, 190_000, 210_000]


@pytest.mark.parametrize(
    "typed", ["offer cy 40k for cloud migration", "takeover cloud migration 40k", "takeover 9 £40,000"]
)
def test_a_buyer_names_the_price(table, typed):
    assert "sell Cloud Migration 365 for £40,000?" in table.send("ann", typed).public
    table.send("cy", "accept")
    assert (table.state.cash, owners(table, "migration")) == ([110_000, 150_000, 190_000], [ANN])


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("ann", "offer cy 40k for cloud migration"),
        ("ann", "buyout reflex"),
        ("bob", "counter 50000"),
        ("bob", "swap pwc for reflex"),
    ],
)
def test_the_standard_game_refuses_each_house_move_and_points_to_the_variant(name, typed):
    table = dealt()
    if name == "bob":
        table.send("ann", "takeover reflex")
    assert "variant=house" in table.refusal(name, typed)


def test_a_counter_offer_goes_back_to_the_buyer(table):
    table.send("ann", "takeover reflex")
    said = table.send("bob", "counter 50000").public
    assert "ann: buy Reflex Studios for £50,000? It would give you all of web." in said
    table.send("ann", "yes")
    assert (table.state.cash[:2], owners(table, "reflex")) == ([100_000, 200_000], [ANN])
    assert awaited(table) == (ANN, "roll")


def test_a_request_allows_two_counter_offers_and_then_cannot_be_repeated_that_turn(table):
    table.send("ann", "takeover reflex")
    table.send("bob", "counter 50k")
    table.send("ann", "counter 30k")
    assert "counter" not in table.prompt("bob")
    assert "only 2 counter-offers" in table.refusal("bob", "swap reflex for pwc")
    table.send("bob", "reject")
    assert "already asked" in table.refusal("ann", "swap pwc for reflex")


def test_a_counter_offer_that_times_out_is_rejected(table):
    table.send("ann", "takeover reflex")
    table.send("bob", "counter 50k")
    assert "ann will not pay that" in table.timeout("ann").public
    assert owners(table, "reflex") == [BOB]


@pytest.mark.parametrize(
    ("typed", "paid"),
    [
        ("swap pwc for reflex", 0),
        ("swap reflex for pwc", 0),
        ("swap pwc and 10k for reflex", 10_000),
        ("swap 10k and pwc for reflex", 10_000),
        ("swap pwc for reflex and 10k", -10_000),
        ("swap pwc for 10k + reflex", -10_000),
        ("swap reflex for my pwc plus 10k", 10_000),
    ],
)
def test_cash_in_a_swap_goes_with_the_startup_on_its_side(table, typed, paid):
    assert "It would give you all of fintech and give ann all of web." in table.send("ann", typed).public
    said = table.send("bob", "accept").public
    assert "completes web" in said and "completes fintech" in said
    assert (table.state.cash[:2], owners(table, "reflex", "pwc")) == ([150_000 - paid, 150_000 + paid], [ANN, BOB])


def test_a_swap_can_answer_a_request_and_a_counter_changes_only_its_cash(table):
    table.send("ann", "takeover reflex")
    table.send("bob", "swap reflex and 5k for pwc")
    table.send("ann", "counter 20k")
    table.send("bob", "accept")
    assert (table.state.cash[:2], owners(table, "reflex", "pwc")) == ([170_000, 130_000], [ANN, BOB])


def test_a_swap_within_a_field_does_not_complete_it(table):
    said = table.send("ann", "swap artisan for reflex").public + table.send("bob", "accept").public
    assert "all of" not in said and "completes" not in said
    assert owners(table, "artisan", "reflex") == [BOB, ANN]


def test_a_swap_lapses_when_a_hire_locks_either_field(table):
    give(table, ANN, hal=0, ic=0)
    table.send("ann", "swap hal for reflex")
    assert "lapses" in table.send("ann", "hire ai").public
    assert "never be sold" in table.refusal("ann", "swap hal for pearson")


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("bob", "counter 151k", "ann has £150,000"),
        ("bob", "counter 0", "at least £1,000"),
        ("bob", "counter 50", "40000 or 40k"),
        ("bob", "swap reflex for migration", "must go to ann"),
        ("bob", "swap pwc for artisan", "must be yours"),
        ("bob", "swap reflex for hal", "no owner"),
        ("bob", "swap reflex for runway", "not a start-up"),
        ("bob", "swap reflex", "two start-ups"),
        ("bob", "swap reflex and 5k for pwc and 9k", "at most one amount"),
        ("cy", "counter 50k", "no offer to counter"),
        ("ann", "counter 50k", "no offer to counter"),
        ("ann", "buyout reflex", "one request at a time"),
    ],
)
def test_impossible_terms_are_refused_with_their_cause(table, name, typed, cause):
    table.send("ann", "takeover reflex")
    assert cause in table.refusal(name, typed)


def test_a_buyout_costs_the_price_plus_100000_and_needs_no_consent(table):
    table.send("ann", "buyout reflex")
    assert (table.state.cash[:2], owners(table, "reflex")) == ([38_000, 262_000], [ANN])
    assert awaited(table) == (ANN, "roll")


def test_a_buyout_needs_the_rest_of_the_field_the_cash_and_your_turn(table):
    assert "all the rest of fintech" in table.refusal("ann", "buyout pearson")
    assert "on your own turn" in table.refusal("bob", "buyout pwc")
    table.state.cash[ANN] = 111_999
    assert "would cost £112,000" in table.refusal("ann", "buyout reflex")
    roll(table, "ann", 3, 4)
    assert "offer to buy" in table.refusal("ann", "buyout reflex")


@pytest.fixture
def bids():
    return dealt(variant="house", stagger=0)


@pytest.mark.parametrize("answer", ["reject", "no", "counter 90k", "swap reflex for pwc", None])
def test_any_way_of_turning_down_a_bid_for_the_last_of_a_field_costs_a_quarter_of_it(bids, answer):
    assert "Turning it down costs you £10,000." in bids.send("ann", "takeover reflex 40k").public
    said = bids.send("bob", answer) if answer else bids.timeout("bob")
    assert "bob pays ann £10,000" in said.public
    assert (bids.state.cash, owners(bids, "reflex")) == ([160_000, 140_000, 150_000], [BOB])


def test_the_penalty_is_shown_before_each_answer_that_pays_it(bids):
    assert any("must pay you 25% of the bid" in each.preview for each in bids.choices("ann") if each.square == "2")
    bids.send("ann", "takeover reflex 40k")
    for choice in bids.choices("bob"):
        assert ("£10,000 for refusing" in choice.preview) == (choice.command != "accept")
    assert "£10,000" in Startups().default(bids.view("bob"), bids.prompts()[0])


@pytest.mark.parametrize(
    "lines",
    [
        ["ann takeover migration 40k", "cy reject"],
        ["ann swap pwc and 40k for reflex", "bob reject"],
        ["ann takeover deloitte 40k", "bob takeover pwc 40k", "ann reject"],
    ],
)
def test_other_requests_and_counter_offers_are_free_to_refuse(bids, lines):
    for line in lines:
        bids.send(*line.split(" ", 1))
    assert bids.state.cash == [150_000] * 3


def test_a_penalty_is_paid_once_however_the_haggling_goes(bids):
    for line in ["ann takeover reflex 40k", "bob counter 90k", "ann counter 60k", "bob reject"]:
        bids.send(*line.split(" ", 1))
    assert bids.state.cash[:2] == [160_000, 140_000]


def test_a_penalty_takes_no_more_than_the_owner_has_and_bankrupts_nobody(bids):
    bids.state.cash[BOB] = 3_000
    bids.send("ann", "takeover reflex 40k")
    assert "you have £0" in bids.refusal("bob", "swap reflex and 2k for pwc")
    bids.send("bob", "reject")
    assert (bids.state.cash[:2], bids.result) == ([153_000, 0], None)


def test_a_bidder_who_lets_the_bid_lapse_gets_no_penalty(bids):
    give(bids, ANN, hal=0, ic=0)
    bids.send("ann", "takeover reflex 140k")
    assert "lapses" in bids.send("ann", "hire ai").public
    assert bids.state.cash[:2] == [130_000, 150_000]


def test_a_roll_is_not_routine_while_a_bid_is_advised():
    table = new_table(variant="house")
    give(table, BOB, reflex=0)
    assert any(choice.routine for choice in table.choices("ann"))
    give(table, ANN, artisan=0)
    assert not any(choice.routine for choice in table.choices("ann"))


def test_a_house_game_stored_before_there_were_penalties_has_none(bids):
    bids.send("ann", "takeover reflex 40k")
    stored = type(bids.state).model_validate_json(bids.state.model_dump_json(exclude={"penalty_percent"}))
    assert (bids.state.penalty(bids.state.deal), stored.penalty(stored.deal)) == (10_000, 0)
