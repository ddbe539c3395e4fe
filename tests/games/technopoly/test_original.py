"""Where `variant=original` differs from the standard game."""

from gm_bot.games.technopoly.rules.trading import MOST_PAUSES
from tests.games.technopoly.positions import ArrangedTable


def original(players=2, **more):
    return ArrangedTable(players, variant="original", **more)


def test_every_robot_may_invent():
    table = original(robots=5)
    table.send("ann", "; ".join(f"invent; name Ore{number}" for number in range(5)))
    assert len(table.board.finished) == 6
    assert "none ready" in table.refusal("ann", "invent")


def test_the_game_stops_while_a_trade_is_debated():
    table = original(3)
    said = table.send("bob", "trade cy give 1 robot note hush")
    assert (said.public, said.private["ann"]) == ("Play stops while bob and cy talk trade.", "")
    assert table.awaited() == [("cy", "answer an offer")]
    assert "until a trade is settled" in table.refusal("ann", "done")
    assert table.send("cy", "reject").public == "bob and cy make no trade."
    assert table.awaited() == [("ann", "take a turn")]


def test_a_turn_cannot_end_with_the_movers_offer_open():
    table = original()
    table.send("ann", "trade bob give 1 robot")
    assert "until a trade is settled" in table.refusal("ann", "done")
    table.timeout("bob")
    assert "bob's turn" in table.send("ann", "done").public


def test_nobody_can_keep_play_stopped():
    table = original()
    table.send("bob", "; ".join(["trade ann get card; cancel"] * MOST_PAUSES))
    assert "offer again in the next" in table.refusal("bob", "trade ann get card")
    assert "Play stops" in table.send("ann", "done; trade bob get card").public


def test_the_last_robot_can_be_traded_once_a_round_and_is_replaced():
    table = original()
    table.send("bob", "trade ann give 2 robots")
    assert "bob has no Robots left, and is airdropped one" in table.send("ann", "accept").public
    assert "one Robot must stay" in table.refusal("bob", "trade ann give 1 robot")
    table.go_round()
    table.send("bob", "trade ann give 1 robot")
    table.send("ann", "accept")
    assert (table.has("ann", "robot"), table.has("bob", "robot")) == (13, 1)


def test_any_discovered_fuel_may_be_nominated():
    table = original().define("Coal").define("Rock", "inert", ann=5).define("Dud", "flawed").deal(ann="slow", bob="1c*")
    table.send("ann", "invent slow")
    table.send("bob", "play 1c*")
    assert {each.label for each in table.choices("bob")[:3]} == {"Coal", "Rock", "Dud"}
    table.send("bob", "choose rock")
    table.send("ann", "name Wax")
    assert "Inert" in table.refusal("ann", "mine wax")


def test_noisy_allows_no_other_type_even_as_tool_or_product():
    table = original().define("Coal").define("Drum", "noisy", ann=1).define("Rig", "copier", ann=1)
    table.define("Drill", "miner destroyer noisy", ann=1)
    assert "Noisy" in table.refusal("ann", "activate drill as miner on coal")
    assert "Noisy" in table.refusal("ann", "activate rig on drum")
    table.send("ann", "activate drill as destroyer on bob robots; build drill")
    assert table.has("ann", "drill") == 2
