"""Two people buy custom missions and fight to the end, through a crash between their sealed bids."""

import re

# Each purchase is made of things that neither the ready-made sets nor the bot's examples mention.
ANN_BUYS = "build left mortar plasma radar; build core treads screen steady; terrain tower j2; objectives 2 d6 1 h9"
BOB_BUYS = "use atlas; build left mortar slug lidar; build core legs mesh green; build right; objectives 3 d5 1 h2"
ANN_SECRETS = r"\b(mortar plasma|steady|screen|j2|d6|h9)\b"
BOB_SECRETS = r"\b(lidar|legs mesh|right empty|d5|h2)\b"
ANN_BID = r"(?i)\b(bids?|ann|pays) 13\b"


def heard(*clients):
    for client in clients:
        client.catch_up()
    return "\n".join(line for client in clients for line in client.private + client.public)


def pry(*clients):
    for client in clients:
        for query in ("status", "history 20", "draft", "titan", "titan ann", "titan bob", "score", "board"):
            client.exchange(query)


def test_custom_missions_and_a_crash_between_the_bids(party):
    ann, bob, watcher = party.enter("ann", "bob", "watcher")
    ann.exchange("start titanomachia bob custom=yes south=hyperion")

    assert "objectives 2 d6 1 h9" in ann.exchange(ANN_BUYS)
    assert "objectives 3 d5 1 h2" in bob.exchange(BOB_BUYS)
    ann.say(party.channel, "!draft")  # asked in the channel, but not to be answered there
    ann.say(party.channel, "!titan ann")
    assert "locked, with a Reserve of 22" in ann.exchange("ready")
    watcher.expect_public("ann is ready")
    pry(ann, bob, watcher)
    assert re.search(ANN_SECRETS, heard(ann)) and re.search(BOB_SECRETS, heard(bob))
    assert not re.search(ANN_SECRETS, heard(bob, watcher))
    assert not re.search(BOB_SECRETS, heard(ann, watcher))

    bob.exchange("ready")
    watcher.expect_public("sealed bids")
    assert re.search(ANN_SECRETS, heard(watcher)) and re.search(BOB_SECRETS, heard(watcher))

    assert "You bid 13" in ann.exchange("bid 13")
    watcher.expect_public("ann has bid")
    party.bot.restart()
    assert "You have bid 13" in ann.exchange("status")
    pry(bob, watcher)
    assert not re.search(ANN_BID, heard(bob, watcher))

    bob.exchange("bid 4")
    assert re.search(ANN_BID, watcher.expect_public("Bids: ann 13, bob 4. ann goes first and pays 13"))

    result = party.play().result
    watcher.expect_public(r"(ann|bob) fires")
    watcher.expect_public("Game over")
    assert result.ending != "forfeit"
    moves = [step["action"] for step in party.verify()["steps"] if step["action"]]
    bids = [(move["seat"], move["arguments"]["amount"]) for move in moves if "amount" in move["arguments"]]
    assert bids[:2] == [(0, 13), (1, 4)]
