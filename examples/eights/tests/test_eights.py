from eights import CrazyEights

from gm_bot.testing import GameContract, Table


class TestCrazyEights(GameContract):
    rules = CrazyEights
    games = 4
    option_sets = ({}, {"cards": 7})


def position(ann, bob, top, stock="2D 3D"):
    table = Table(CrazyEights, players=2)
    hands = table.state.hands
    hands.held, hands.played, hands.stock = [ann.split(), bob.split()], [top], stock.split()
    table.state.suit = "clubs"
    return table


def test_a_card_must_match_the_pile_in_suit_or_rank():
    table = position("QS 5H", "2C 3C", top="5C")
    assert "QS does not fit" in table.refusal("ann", "play queen of spades")
    assert "do not hold 9C" in table.refusal("ann", "play 9c")
    assert "ann plays 5H" in table.send("ann", "play 5h").public


def test_an_eight_names_the_suit_to_follow():
    table = position("8S 5H", "2C 3H", top="5C")
    table.send("ann", "play eight of spades hearts")
    assert [choice.command for choice in table.choices("bob")] == ["play 3H", "draw"]


def test_when_nobody_can_play_the_lowest_hand_wins():
    table = position("KS", "2H AH", top="5C", stock="")
    table.send("ann", "pass")
    assert "won by bob. Left in hand: ann 10 and bob 3." in table.send("bob", "pass").public
    assert table.result.places == [2, 1]
