"""Has the real bot make a release's fixtures: `python -m tests.released.freeze VERSION`.

With no version, it only lists in unreleased.txt what the user docs have come to show since the last release.
"""

import gzip
import itertools
import json
import re
import sys
import tempfile
from pathlib import Path
from urllib.request import Request, urlopen

from freezegun import freeze_time

from tests.released import interface
from tests.support.bot import Bot
from tests.support.party import Party
from tests.support.programs import free_port
from tests.support.servers import Ngircd
from tests.support.world import World

# Each game's options, and how many moves in its live copy stops.
GAMES = {
    "simcapitalism": ("bots=1", 13),
    "technopoly": ("", 40),
    "startups": ("", 30),
    "cities": ("", 60),
    "titanomachia": ("", 12),
}
CHANNELS = [f"#{game}" for game in GAMES]
UNRELEASED = Path(__file__).with_name("unreleased.txt")


def bot_for(server, folder, **more):
    return Bot(folder, server.port, CHANNELS, irc__admins="ann!*@*", web__enabled=True, web__port=free_port(), **more)


def seat_players(server, bot):
    party = Party(server, bot)
    party.channel = CHANNELS[0]
    for client, channel in itertools.product(party.enter("ann", "bob"), CHANNELS[1:]):
        client.join(channel)
    return party


def call(bot, path, body=None, key=""):
    address, data = f"http://127.0.0.1:{bot.settings['web__port']}{path}", body and json.dumps(body).encode()
    with urlopen(Request(address, data, {"Authorization": f"Bearer {key}"} if key else {})) as answer:
        return json.load(answer)


def hold_a_tournament(party):
    """With sam, who has only a browser. It stops in its second round, at a table with some talk."""
    bot, ann, bob = party.bot, *party.clients.values()
    ann.exchange(f"{CHANNELS[0]} start")
    sam = call(bot, "/api/login", {"token": re.search(r"/login#(\w+)", ann.exchange("invite sam web"))[1]})
    senders = [ann.exchange, bob.exchange, lambda text: call(bot, "/api/me/commands", {"text": text}, sam["key"])]
    ann.exchange(f"{CHANNELS[0]} tournament new cup simcapitalism rounds=2 pace=daily")
    for send in senders:
        send("tournament join cup")
    ann.exchange("tournament start cup")
    [first] = call(bot, "/api/tournaments/cup")["games"]
    for send in senders[1:]:
        send(f"game {first} resign confirm")
    ann.expect_public("round 2 of 2")
    game = call(bot, "/api/tournaments/cup")["games"][-1]
    ann.exchange(f"game {game} say Good luck!")
    senders[-1](f"game {game} tell bob Shall we leave the art to ann?")
    bob.exchange("holiday 2")
    talk = call(bot, f"/api/seat?game={game}", key=sam["key"])["talk"]
    assert len(talk) == 2
    return {"member_code": sam["code"], "talk": talk, "tournament": call(bot, "/api/tournaments/cup")}


def freeze(target, scratch):
    target.mkdir()
    with Ngircd(scratch) as server, bot_for(server, scratch) as bot:
        party, expected = seat_players(server, bot), {"live": {}}
        ann = party.clients["ann"]
        for game_id, (game, (options, _)) in enumerate(GAMES.items(), 1):
            ann.exchange(f"#{game} start {game} bob {options}")
            if game == "simcapitalism":  # a record that holds an undo has a format of its own
                ann.exchange("buy 1")
                ann.exchange("undo")
            party.play(game_id=game_id)
            (target / f"{game}.json.gz").write_bytes(gzip.compress(json.dumps(party.verify(game_id)).encode(), mtime=0))
        for game_id, (game, (options, stop)) in enumerate(GAMES.items(), len(GAMES) + 1):
            ann.exchange(f"#{game} start {game} bob {options} pace=daily")
            moves = itertools.count()
            match = party.play(until=lambda _match, moves=moves, stop=stop: next(moves) == stop, game_id=game_id)
            assert not match.result
            expected["live"][game_id] = match.turn
        expected["seat_token"] = re.search(r"/seat#(\S+)", ann.exchange(f"game {game_id} seat"))[1]
        expected |= hold_a_tournament(party)
        expected["code"] = re.findall(r"rejoin (\w{10})", " ".join(ann.private))[-1]
        ann.exchange("admin ban *!*@pest.test")
        expected["bans"] = ann.exchange("admin bans")
        expected["stats"] = ann.exchange("stats")
        assert bot.run("backup", scratch / "copy").returncode == 0
    (target / "gm.sqlite3.gz").write_bytes(gzip.compress((scratch / "copy").read_bytes(), mtime=0))
    (target / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")
    with freeze_time() as clock:
        (target / "interface.txt").write_text("\n".join(interface.promised(World(scratch / "world", clock))) + "\n")


def list_additions(scratch):
    with freeze_time() as clock:
        facts = interface.without_examples(interface.promised(World(scratch, clock)))
    added = facts - set(interface.offered_by(interface.RELEASES[-1]))
    UNRELEASED.write_text("".join(f"{fact}\n" for fact in sorted(added)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:
            freeze(Path(__file__).with_name(sys.argv[1]), Path(folder))
            UNRELEASED.write_text("")
        else:
            list_additions(Path(folder))
