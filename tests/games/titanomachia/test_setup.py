from gm_bot.engine.options import read_options
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.testing import Table
from tests.games.titanomachia.positions import pile_on, titan


def test_the_standard_game_gives_both_sides_rhea_with_shields_up_and_all_its_ap():
    table = Table(Titanomachia())
    assert pile_on(table, "e1") == pile_on(table, "f10") == "shield2 striders mesh eager"
    assert pile_on(table, "d1") == pile_on(table, "g10") == "shield2 gatling slug optics"
    assert titan(table, "ann").ap == titan(table, "bob").ap == 6


def test_the_original_begins_from_equal_drafts_but_with_no_shields():
    table = Table(Titanomachia(), variant="original")
    table.send("ann", "ready")
    table.send("bob", "ready")
    assert pile_on(table, "e1") == pile_on(table, "f10") == "striders mesh eager"


def test_every_generator_of_a_bought_titan_begins_with_its_shields_up():
    table = Table(Titanomachia(), custom=True, layout="free")
    table.send("ann", "build left screen; build right; ready")
    table.send("bob", "ready")
    assert sum(pile_on(table, square).count("shield2") for square in ("d1", "e1")) == 2 + 3
    assert pile_on(table, "f1") == ""


def test_the_option_atlas_picks_its_build_in_play_in_a_draft_and_in_the_catalogue():
    for options, core in (({}, "legs aegis eager"), ({"atlas": "treads"}, "treads aegis eager")):
        table = Table(Titanomachia(), custom=True, north="atlas", **options)
        assert core in " ".join(table.ask("ann", "catalogue sets"))
        table.send("ann", "use atlas; ready")
        table.send("bob", "ready")
        assert pile_on(table, "e1") == pile_on(table, "f10") == f"shield3 {core}"
        assert titan(table, "ann").name == "atlas"


def test_a_game_stored_without_these_options_keeps_its_set_up():
    options = read_options(TitanOptions, {})
    assert (options.south, options.shielded, options.atlas) == (("hyperion",), False, "treads")
