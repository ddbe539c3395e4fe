"""A channel's time zone and default options."""

import pytest

from gm_bot.bot import installed_games
from gm_bot.config.loading import load_settings
from gm_bot.problem import Problem
from tests.tournaments.helpers import cup


def test_a_channels_defaults_hold_for_the_games_that_have_them_unless_players_say_otherwise(make_world):
    own = {"level": "Hard", "timezone": "asia/tokyo", "options": {"rounds": 4, "hints": True}}
    world = make_world(channels=("#table", "#other"), sections={"channels": {"#table": own}})
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.send("start bots=1")
    bob.send("start bots=1 level=easy rounds=2")
    cy.send("start titanomachia bots=1")
    ann.join("#other").send("#other start bots=1")
    records = [world.table(number).record for number in (1, 2, 3, 4)]
    assert [(each.level, each.hints) for each in records] == [
        ("hard", True),
        ("easy", True),
        ("hard", True),
        ("easy", False),
    ]
    assert [records[at].options.get("rounds") for at in (0, 1, 3)] == ["4", "2", None]
    assert "20:00 JST" in bob.send("tournament new cup simcapitalism at=20:00")
    assert cup(world).options == {"rounds": "4", "hints": "yes"}


@pytest.mark.parametrize(
    ("line", "named"),
    [('timezone = "Paris"', "Europe/Paris"), ('timezone = "../etc"', "timezone"), ('level = "brutal"', "level"),
     ("options = { colour = 1 }", "colour"), ("options = { rounds = -1 }", "rounds"),
     ("options = { bots = 1 }", "bots")],
)  # fmt: skip
def test_a_wrong_one_stops_the_start_with_its_cause(tmp_path, line, named):
    (file := tmp_path / "config.toml").write_text(f'[irc]\nhost = "irc.test"\n[channels."#club"]\n{line}\n')
    with pytest.raises(Problem, match=named):
        installed_games(load_settings(file))
