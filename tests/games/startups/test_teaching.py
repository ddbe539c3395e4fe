import pytest

from gm_bot.api import who
from gm_bot.engine.options import options_for
from gm_bot.engine.players import player_named
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.startups import Startups
from gm_bot.games.startups.commands.deals import Takeover
from gm_bot.games.startups.rules.board import FIELDS, SQUARE_NAMES
from tests.games.startups.positions import ANN, BOB, SQUARE, give, new_table, roll

RULES = Startups()


def why(table, name, word):
    return RULES.explanations(table.view(name))[word].replace(who(ANN), "ann").replace(who(BOB), "bob")


def lessons(table, name):
    return list(RULES.lessons(table.view(name), table.prompts(name)[0]))


def test_the_first_example_is_the_hint_which_has_a_reason_and_an_advised_offer_is_taken_or_paid_for():
    cpu, moves, taught = player_named(RULES, "cpu"), set(), set()
    for seed in range(6):
        options = options_for(RULES, {"variant": "house" if seed % 4 else "standard"})
        game = SelfPlay(RULES, ["cpu", "easy", "cpu", "random"][: 2 + seed % 3], options, seed)
        is_advised = False
        while not game.match.result:
            prompt = game.next_prompt()
            view = game.match.view(prompt.seat)
            hint = cpu(view, prompt, game.rng)
            assert game.match.ask(prompt).text.partition(' Try "')[2].startswith(f'{hint}"')
            assert not is_advised or hint == "accept" or view.penalty(view.deal)
            move = game.parser(prompt.seat).parse(hint)
            assert RULES.reason(view, prompt, move).endswith(".")
            moves.add(move.word)
            taught.update(RULES.lessons(view, prompt))
            is_advised = game.step(prompt).text == hint and game.match.state.request is not None
    assert moves >= {"roll", "buy", "pass", "hire", "takeover", "accept", "reject", "done"}
    assert taught | {"swap", "counter"} == {term.name for term in RULES.terms if term.when}


def test_the_reason_for_a_bid_gives_what_refusing_it_really_costs():
    table = new_table(variant="house")
    give(table, ANN, artisan=0)
    give(table, BOB, reflex=0)
    table.state.cash[BOB] = 7_000
    reason = RULES.reason(table.view("ann"), table.prompts()[0], Takeover(square=SQUARE["reflex"], price=40_000))
    table.send("ann", "takeover reflex 40k")
    assert "pays you £7,000" in reason and "bob pays ann £7,000" in table.send("bob", "reject").public


def test_each_prompt_says_what_a_time_out_would_do():
    def default():
        return RULES.default(table.view(), table.prompts()[0])

    table = new_table()
    give(table, BOB, hal=0)
    assert "roll" in default()
    table.send("ann", "takeover hal")
    assert "reject" in default()
    table.timeout("bob")
    give(table, ANN, artisan=0, reflex=0)
    roll(table, "ann", 1, 3)
    assert "pass on PWC" in default()
    table.timeout("ann")
    assert "end your turn" in default()


def test_a_lesson_waits_until_it_matters():
    table = new_table()
    assert lessons(table, "ann") == ["roll"]
    roll(table, "ann", 1, 1)
    assert lessons(table, "ann") == ["start-up", "field"]
    give(table, ANN, artisan=0)
    table.send("ann", "buy")
    assert lessons(table, "ann")[:3] == ["roll", "staff", "double"]


def test_the_glossary_has_every_square_field_and_kind_of_staff():
    glossary = RULES.glossary(new_table().view())
    assert {*map(str.lower, SQUARE_NAMES.values()), *SQUARE, *FIELDS, "developer", "cto"} < set(glossary)
    assert "HAL Robotics" in glossary["ai"] and "£20,000" in glossary["ai"]


def test_the_glossary_follows_the_options():
    standard, original = (RULES.glossary(new_table(variant=name).view()) for name in ("standard", "original"))
    assert {"takeover", "double", "bankrupt", "round"} <= {
        name for name in standard if standard[name] != original[name]
    }


@pytest.mark.parametrize(
    ("levels", "cause"),
    [
        ({"reflex": 0}, "£800 as the fee at Reflex Studios. That is its fee with no staff."),
        ({"artisan": 0, "reflex": 0}, "£1,600 as the fee at Reflex Studios. That is its base fee, doubled"),
        ({"artisan": 2, "reflex": 2}, "£10,000 as the fee at Reflex Studios. That is its fee with 2 developers."),
    ],
)
def test_a_fee_is_explained_as_it_stood_when_paid(levels, cause):
    table = new_table()
    give(table, BOB, **levels)
    roll(table, "ann", 1, 1)
    give(table, BOB, artisan=4, reflex=4)
    assert why(table, "ann", "fee").startswith(f"ann paid {cause}")
    assert why(table, "ann", "pay") == why(table, "bob", "rent") == why(table, "ann", "fee")


def test_cash_is_explained_by_a_seats_own_last_four_payments():
    table = new_table()
    give(table, BOB, pwc=0)
    roll(table, "ann", 1, 3)
    for _ in range(3):
        roll(table, "bob", 6, 6)
    assert why(table, "ann", "cash") == "ann has £148,600, and lately paid £1,400 as the fee at PWC."
    assert why(table, "bob", "cash").count("for a lap") == 3 and "PWC" not in why(table, "bob", "cash")
    roll(table, "ann", 6, 6)
    assert len(table.state.payments) == 6  # bob's first lap is among nobody's last four


def test_a_takeovers_price_and_a_players_worth_are_explained():
    table = new_table()
    give(table, BOB, pwc=0, artisan=1, reflex=1)
    table.send("ann", "takeover pwc")
    assert why(table, "bob", "price") == "A takeover of PWC costs its price, £18,000, plus 20%."
    table.send("bob", "accept")
    assert why(table, "bob", "worth") == (
        "bob is worth £205,600: £171,600 in cash, £24,000 in 2 start-ups and £10,000 in staff."
    )


def test_a_bankruptcy_is_explained():
    table = new_table()
    give(table, BOB, pwc=0)
    table.state.cash[ANN] = 800
    roll(table, "ann", 1, 3)
    assert why(table, "ann", "fee").endswith("That was all their cash, and the fee was £1,400.")
    assert "ann had too little cash for a fee, and so could not win" in why(table, "ann", "lose")
