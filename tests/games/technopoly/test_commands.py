"""What people type, and what they are told."""

import pytest

from gm_bot.games.technopoly.rules.cards import Card, typed
from tests.games.technopoly.positions import ArrangedTable


@pytest.mark.parametrize(
    "line",
    [
        "mine 2 moon rock", "Mine  2 Moon Rocks. ", "make two moon", "build 2 #1", "please mine 2 of the moon rock",
        "mine 2 tonnes of moon rock please", "mine a moon rock and mine 1 moon rock", "mine 2 moon rock then done",
        "mine 2 moon rock and 3 robots", "mine 2 moon rock, build 3 robots", "2 mine moon rock", "mine moon rock 2",
    ],
)  # fmt: skip
def test_orders_forgive_form(line):
    table = ArrangedTable().define("Moon Rock")
    table.send("ann", line)
    assert table.has("ann", "moon rock") == 2


@pytest.mark.parametrize("words", ["-5", "0", "12.5", "1e3", "1_2", "9" * 400])
def test_a_bad_number_is_refused_with_the_limit(words):
    refusal = ArrangedTable().refusal("ann", f"build {words} robots")
    assert "from 1 to 1,000,000,000,000,000" in refusal
    assert len(refusal) < 200


@pytest.mark.parametrize(
    ("words", "card"),
    [
        ("Rapid Fire", "rapidfire"),
        ("high-maint", "highmaintenance"),
        ("Fuel: 1C*", "1c*"),
        ("1C", "1c"),
        ("analyzer", "analyser"),
    ],
)
def test_card_names_ignore_spaces_hyphens_and_the_word_fuel(words, card):
    table = ArrangedTable().deal(ann=card)
    table.send("ann", f"invent {words}")
    assert not table.hand("ann")


def test_doubtful_words_are_never_guessed():
    table = ArrangedTable(3).define("Coal", bob=1, cy=1).define("Cobalt")
    assert "Coal (#1) or Cobalt (#2)" in table.refusal("ann", "mine co")
    assert 'Did you mean "build 2 cobalt"?' in table.refusal("ann", "mine 2 cobolt")
    assert "Researched or Researcher" in table.refusal("ann", "invent research")
    assert "bob and cy have Coal" in table.refusal("ann", "attack coal")
    assert '"attack bob robots with 1" or "attack bob coal with 1"' in table.refusal("ann", "attack bob")


@pytest.mark.parametrize("name", ["", "x" * 61, "!kick bob", '"#1"'])
def test_a_bad_name_is_refused_with_one_that_works(name):
    table = ArrangedTable().define("Coal")
    table.send("ann", "invent")
    assert '"name Moon Rock"' in table.refusal("ann", f"name {name}")


@pytest.mark.parametrize(
    "name",
    [
        "Уголь", "石炭", "कोयला", "O'Neill's Mk-2", "Seven", "Seven Up", "Bob Juice", "Mine Cart", "3D Printer",
        "Credit Card", "Power Unit Mk2", "It Girl", "Fuel-7", "a b c d e", "x{0}<b>%s", "Rigs",
    ],
)  # fmt: skip
def test_an_awkward_name_can_still_be_used(name):
    table = ArrangedTable().define("Rig", "copier", ann=1)
    table.send("ann", f"invent; name {name}; mine 2 {name}; activate rig on {name}")
    assert (table.has("ann", name), table.kind(name).name.lower()) == (3, name.lower())


@pytest.mark.parametrize(
    "name",
    [
        "Salt and Pepper",
        "7 Up",
        "All Bran",
        "Cut and Draw",
        "Mr. Fusion!",
        "my unit, on ice",
        "42",
        "iPod",
        "Rock; Paper",
    ],
)
def test_any_name_can_be_given_and_used_in_quotes(name):
    table = ArrangedTable().define("Rig", "copier", ann=1)
    table.send("ann", f'invent; name "{name}" unit jar; mine 1 "{name}", 2 "{name}"; activate rig on "{name}"')
    table.send("ann", next(each.command for each in table.choices("ann") if each.card == "#2"))
    assert (table.kind("#2").name[1:], table.kind("#2").measure, table.has("ann", "#2")) == (name[1:], "jar", 9)


@pytest.mark.parametrize(
    ("line", "name", "mined"),
    [
        ("name Salt and Pepper; mine 2 salt and pepper", "Salt and Pepper", 2),
        ("name Hit and Run", "Hit and Run", 0),
        ("name 7 Up; mine 7 up", "7 Up", 1),
        ("name Coal and mine 2 coal", "Coal", 2),
        ("name it Coal, mine 2 coal then done", "Coal", 2),
        ("name Moon Rock. Mine all moon rock", "Moon Rock", 9),
        ('name "Coal; mine 2 coal', "Coal", 2),
        ('name "Moon" Rock', "Moon Rock", 0),
        ("name Well. Done", "Well Done", 0),
        ("name Coal then done", "Coal", 0),
    ],
)
def test_a_name_without_quotes_ends_only_where_a_command_begins(line, name, mined):
    table = ArrangedTable()
    table.send("ann", f"invent; {line}")
    assert (table.kind("#1").name, table.has("ann", "#1")) == (name, mined)


def test_a_name_is_never_cut_short_silently_nor_shared():
    table = ArrangedTable()
    assert "Power, a plain Fuel, measured by the mk2." in table.send("ann", "invent; name power unit mk2").public
    table.send("ann", "invent")
    assert all("already exists" in table.refusal("ann", f"name {name}") for name in ("POWER", "Robots"))
    table.send("ann", "name Fuel-3; invent; scrap")
    assert table.kind("#3").name == "Fuel-3a"


@pytest.mark.parametrize(
    ("measure", "seven"),
    [("tonne", "tonnes"), ("kg", "kg"), ("square metre", "square metres"), ("box", "boxes"), ("bales", "bales")],
)
def test_amounts_show_their_unit_of_measure(measure, seven):
    said = ArrangedTable().send("ann", f"invent; name Sandstone unit {measure}; mine 7 sandstone; mine 1 sandstone")
    assert f"mines 7 {seven} of Sandstone. ann mines 1 {measure} of Sandstone." in said.public


def test_a_leading_nick_is_a_seat_first():
    table = ArrangedTable().define("Juice", "fragile", bob=2).define("Bob Juice", "fragile", bob=2)
    table.send("ann", "attack bob juice; attack #2 with 2 robots")
    assert table.has("bob", "juice", "bob juice") == (1, 0)


def test_a_move_out_of_turn_says_whose_turn_it_is():
    assert ArrangedTable().refusal("bob", "build robot").startswith("It is ann's turn.")


def test_the_turn_prompt_shows_what_you_have_and_can_do():
    prompt = ArrangedTable().define("Coal", ann=3).define("Drill", "miner", ann=2).deal(ann="slow").prompt("ann")
    for part in (
        "10 Robots",
        "3 Coal",
        '"mine all coal"',
        '"activate 2 drill on coal"',
        '"done"',
        "draw cards instead costs",
    ):
        assert part in prompt


def test_the_turn_prompt_leaves_robots_spare_for_watching():
    table = ArrangedTable().define("Orchid", "highmaintenance", ann=4)
    assert "leave 4 Robots spare" in table.prompt("ann") and '"mine 6 orchid"' in table.prompt("ann")
    table.send("ann", "build 6 robots")
    assert '"mine' not in table.prompt("ann")
    assert "16 Robots (4 ready)" in table.ask(None, "status")[0]


def test_info_explains_every_card():
    table = ArrangedTable()
    for card in Card:
        assert table.ask(None, f"info {typed(card)}")[0].startswith(f"{card} (")


def test_questions_are_answered_from_the_askers_view():
    table = ArrangedTable().define("Coal", "fragile", ann=3).deal(ann="slow")
    table.send("ann", "trade bob give 1 coal")
    assert table.ask("ann", "hand") == ["You hold: Slow (a Machine rests every other turn)."]
    assert "#1 Coal, ann's Fuel: Fragile." in table.ask(None, "objects")[0]
    assert "Fragile: attacks on it always hit" in table.ask(None, "info coal")[0]
    assert table.ask("bob", "info ann") == ["ann, 3 points: 10 Robots and 3 Coal; rights to Coal; 1 card."]
    assert table.ask("bob", "offers") == ["ann offers you a trade: you give nothing, and you get 1 Coal."]
    assert table.ask(None, "score")[0].startswith("Scores: ann 3, bob 0.")
    table.send("ann", "build robot")
    assert "Slow" in table.ask("ann", "status")[0]
    assert "Slow" not in table.ask(None, "status")[0]


def test_a_prompt_never_suggests_a_second_unique_unit():
    table = ArrangedTable().define("Orb", "unique")
    assert '"mine 1 orb"' in table.prompt("ann")
    assert "mine" not in table.give("ann", orb=1).prompt("ann")


def test_the_inventor_is_shown_which_card_makes_a_machine_and_a_rival_which_spoils_it():
    table = ArrangedTable(variant="house").deal(ann="flawed miner", bob="automatic slow")
    table.send("ann", "invent")
    assert 'Miner would make it a Machine. Try "name Moon Rock"' in table.prompt("ann")
    table.send("ann", "play miner")
    assert 'Try "play slow"' in table.prompt("bob")


def test_a_new_machine_is_refused_before_its_aim_is_asked_for():
    table = ArrangedTable().define("Tank", "attacker")
    table.send("ann", "build tank")
    assert "from the turn after you get it" in table.refusal("ann", "activate tank")


def test_for_in_a_trade_is_explained_unless_it_is_part_of_a_name():
    table = ArrangedTable().define("Coal", ann=1).define("Food for Thought", ann=1)
    assert 'Put "get", not "for"' in table.refusal("ann", "trade bob give 1 coal for 1 robot")
    table.send("ann", "trade bob give 1 food for thought")
    table.send("bob", "accept")
    assert table.has("bob", "food") == 1


def test_status_lists_your_own_hand():
    assert "Your cards: Fixed." in ArrangedTable().deal(ann="slow", bob="fixed").ask("bob", "status")[0]


@pytest.mark.parametrize(
    ("line", "cures"),
    [
        ("build robots", '"build 2 robots" or "build 1 robot"'),
        ("mine coal", '"mine 2 coal" or "mine 1 coal"'),
        ("activate drills on coal", '"activate 2 drill on coal" or "activate 1 drill on coal"'),
        ("trade bob give coal", '"help trade"'),
    ],
)
def test_a_count_that_is_left_open_is_asked_for(line, cures):
    refusal = ArrangedTable(robots=2).define("Coal", ann=3).define("Drill", "miner", ann=2).refusal("ann", line)
    assert refusal.startswith("How many") and cures in refusal


@pytest.mark.parametrize(("robots", "line"), [(2, "build robot"), (2, "build a robot"), (1, "build robots")])
def test_a_count_that_can_only_be_one_is_not_asked_for(robots, line):
    table = ArrangedTable(robots=robots)
    table.send("ann", line)
    assert table.has("ann", "robot") == robots + 1
