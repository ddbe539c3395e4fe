"""Three people play Cities to its end through ngIRCd, and two of them trade through the third's city."""

import re
import sys

import pytest

from gm_bot.games.cities.rules import decisions
from tests.support.bot import Bot
from tests.support.party import Party

# Under this seed the set-up rolls are 3,3, then 1,3, then 3,4, which allow a row of cities: 1 # # 2 # # 3.
SEED = (1287).to_bytes(32)
CITIES = ("c3", "f3", "i3")
ROADS = (("d3",), ("e3", "g3"), ("h3",))

LAUNCHER = f"""#!{sys.executable}
import secrets
from gm_bot.cli.main import main

fresh = secrets.token_bytes
secrets.token_bytes = lambda size=None: {SEED!r} if size == {len(SEED)} else fresh(size)
raise SystemExit(main())
"""


@pytest.fixture
def party(ngircd, tmp_path):
    """The usual party, with dice that are the same on every run."""
    launcher = tmp_path / "gm-bot-with-fixed-dice"
    launcher.write_text(LAUNCHER)
    launcher.chmod(0o755)
    with Bot(tmp_path, ngircd.port, program=launcher) as bot:
        yield Party(ngircd, bot)
        assert "ERROR" not in bot.log


def lay_the_road(match, prompt):
    if prompt.decision == decisions.PLACE:
        return f"place {CITIES[prompt.seat]}"
    if prompt.decision == decisions.PICK:
        return None
    missing = [road for road in ROADS[prompt.seat] if road not in match.state.roads]
    return f"build road {missing[0]}" if missing and prompt.decision == decisions.BUILD else "done"


def test_a_whole_game_with_a_trade_through_a_third_players_city(party):
    ann, _bob, _cy, watcher = party.enter("ann", "bob", "cy", "watcher")
    ann.say(party.channel, "!start cities ann bob cy")
    watcher.expect_public("Set-up")
    record, _match = party.game()
    west, middle, east = (party.clients[record.name_of(seat)] for seat in range(3))

    gold = party.play(lay_the_road, until=lambda m: m.state.phase == "trade" and len(m.state.roads) == 4).state.gold
    assert ". . 1 # # 2 # # 3 . | 3" in watcher.exchange("board")

    assert f"a city of {middle.nick}, whose consent it needs" in west.exchange(f"trade {east.nick} keep 2")
    west.say(party.channel, f"!trade {east.nick} keep 1 via {middle.nick} 1")
    watcher.expect_public(rf"Offer 1, c3 with i3 via {middle.nick}: .*\"!accept 1\"")
    east.say(party.channel, "!accept")
    watcher.expect_public(rf"{east.nick} accepts offer 1, which still needs {middle.nick}")
    assert party.game()[1].state.gold == gold

    middle.say(party.channel, "!accept")
    paid = f"{west.nick} has {gold[0] + 1}, {east.nick} {gold[2] + 1}, {middle.nick} {gold[1] + 1}"
    watcher.expect_public(re.escape(f"{middle.nick} accepts: {paid}."))

    result = party.play().result
    [winner] = result.winners
    assert result.ending == "target reached"
    watcher.expect_public(rf"Game over: {record.name_of(winner)} wins with {result.scores[winner]} gold")
    assert party.verify()["result"]["winners"] == [winner]
