"""Three people play a whole game of Technopoly, with a crash in the middle of an invention."""

import re

from gm_bot.games.technopoly.rules.cards import typed


def cards_named(cards, text):
    return {card for card in cards if re.search(rf"{re.escape(card)}(?![\w*])", text)}


def test_a_contested_invention_a_trade_out_of_turn_and_a_restart(party):
    ann, _, _, watcher = party.enter("ann", "bob", "cy", "watcher")
    ann.exchange("start technopoly ann bob cy")
    record, match = party.game()
    inventor, first, second = (party.clients[record.name_of(seat)] for seat in range(3))
    # Only fuel costs have copies, and those add up, so any three cards fit one design.
    played = [hand[0] for hand in match.state.hands]
    kept = {card for hand in match.state.hands for card in hand[1:]}
    traded = match.state.hands[1][1]

    inventor.exchange(f"invent {typed(played[0])}")
    watcher.expect_public(f"{inventor.nick} starts an invention with {re.escape(played[0])} ")
    first.exchange(f"play {typed(played[1])}")
    watcher.expect_public(f"{first.nick} responds with {re.escape(played[1])} ")

    second.exchange(f"trade {first.nick} get 1 robot note marmalade")
    assert "marmalade" in first.exchange("offers")
    first.exchange(f"reject {second.nick}")
    first.exchange(f"trade {second.nick} give card {typed(traded)} hidden get 1 robot note custard")

    party.bot.restart()
    assert f"Waiting for {second.nick} to respond" in watcher.exchange("status")
    for query in ("hand", "offers", "history 20", "objects", f"info {first.nick}"):
        watcher.exchange(query)
    assert "custard" not in watcher.everything()

    assert f"You receive {traded}" in second.exchange(f"accept {first.nick}")
    watcher.expect_public(f"Trade: {first.nick} gives {second.nick} a hidden card for 1 Robot")
    second.exchange(f"play {typed(played[2])}")
    watcher.expect_public(f"{second.nick} responds with {re.escape(played[2])} ")
    watcher.catch_up()
    assert "custard" in watcher.everything()
    assert cards_named(played, watcher.everything()) == set(played)
    assert not cards_named(kept - set(played), watcher.everything())

    inventor.exchange("name Teapot")
    watcher.expect_public(f"{inventor.nick} invents Teapot")
    assert party.game()[1].state.board.kinds[1].cards == played

    winners = party.play().result.winners
    verdict = watcher.expect_public("Game over").partition("Game over")[2].partition("Scores")[0]
    assert re.findall(r"\b(?:ann|bob|cy)\b", verdict) == [record.name_of(seat) for seat in winners]
    assert not re.search(r"marmalade|You (hold|draw|receive)|(offers|asks) you", watcher.everything())
    assert len(party.verify()["steps"]) > 33  # three turns in each of eleven rounds, at least
