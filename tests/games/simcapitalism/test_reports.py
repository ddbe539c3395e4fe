"""What `status` says. The host follows it with who is awaited and the asker's own prompt."""

from tests.games.simcapitalism.positions import NAMES, give, table_of, target_phase


def test_an_awaited_player_gets_one_line_that_leaves_the_offer_and_hints_to_the_prompt():
    table = table_of()
    assert table.ask("ann", "status") == ["ann: cash 20, 1 factory | bob: 20+ cash, 1 factory"]
    assert "On offer" in table.prompt("ann")
    table.send("ann", "bid art 12")
    assert table.ask("ann", "status") == ["ann: cash 20, 1 factory | bob: 20+ cash, 1 factory"]
    assert "You bid 12 on art." in table.prompt("ann")


def test_a_finished_player_still_sees_the_offer_their_cash_and_their_orders():
    table = table_of(offer={"art": 1})
    give(table, "ann", cash=33)
    table.send("ann", "bid art 12; buy 2")
    headline, holdings = table.ask("ann", "status")
    assert headline.startswith("Round 1/10. On offer: 1 art (min 10). You bid 12 on art and buy 2 factories for 20.")
    assert holdings.startswith("ann: cash 33, 1 factory")


def test_taxes_show_once_they_are_aimed_and_only_to_those_who_may_know():
    table = target_phase(ann=1, bob=1)
    assert "You tax" not in table.ask("ann", "status")[0]
    table.send("ann", "tax cy")
    assert table.ask("ann", "status")[0].endswith("Bidding opens once the taxes are aimed. You tax cy this round.")
    assert table.ask("cy", "status")[0] == "Round 2/10. Bidding opens once the taxes are aimed."
    table.send("bob", "tax none")
    assert table.ask("cy", "status")[0].endswith("with 1 tax on you.")


def test_a_player_who_has_resigned_sees_what_a_spectator_does():
    table = table_of(3)
    table.resign("cy")
    assert table.ask("cy", "status") == table.ask(None, "status")


def test_a_long_status_breaks_between_corporations():
    table = table_of(6)
    for name in NAMES:
        give(table, name, cash=1200, factories=120, art=3, science=3, government=3)
    _headline, *lines = table.ask(None, "status")
    holdings = [entry for line in lines for entry in line.split(" | ")]
    assert len(lines) == 2
    assert holdings == [f"{name}: 1200+ cash, 120 factories, 3 art, 3 science, 3 government" for name in NAMES]
