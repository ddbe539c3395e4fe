from oddpot import OddPot

from gm_bot.testing import GameContract, Table


class TestOddPot(GameContract):
    rules = OddPot


def test_the_lowest_lone_number_wins_itself_plus_a_die():
    table = Table(OddPot, players=3)
    table.rig("pot", 6)
    table.send("ann", "pick 1")
    table.send("bob", "pick one")
    said = table.send("cy", "pick 4")
    assert "cy takes the pot and has 10." in said.public
