"""What a game costs in lines, and how long players wait, on stock InspIRCd at default pacing."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any, cast

from benchmarks.figures import Figures
from gm_bot.api._text import fill_names
from gm_bot.engine.players import Player, player_named
from tests.support.bot import Bot
from tests.support.party import Party
from tests.support.programs import wait_until
from tests.support.servers import Inspircd

PLAYERS = {"simcapitalism": 3, "technopoly": 3, "startups": 3, "cities": 3, "titanomachia": 2}
_NICKS = ("ann", "bob", "cy", "dee", "eve", "fay")


def measure(folder: Path) -> Figures:
    with Inspircd(folder) as server, ThreadPoolExecutor(len(PLAYERS) + 1) as pool:
        # Each has a bot of its own, so that no game waits for another's lines.
        waits = pool.submit(_waits, _party(folder, server, "wait", 6))
        games = {game: pool.submit(_lines, _party(folder, server, game, n), game) for game, n in PLAYERS.items()}
        yield "six players: last order to last prompt, worst of five", f"{max(waits.result())} s"
        for game, result in games.items():
            public, private, moves, minutes = result.result()
            lines = public + private
            yield f"{game}, {PLAYERS[game]} players", f"{moves} moves, {minutes:.1f} min, {public} lines in the channel"
            yield "  lines", lines
            yield "  lines a move", round(lines / moves, 2)


def _party(folder: Path, server: Any, name: str, players: int) -> Any:
    (folder / name).mkdir()
    bot = Bot(folder / name, server.limited["stock"], [f"#{name}"], paced=True, irc__nick=f"gm{name[:3]}")
    party = Party(server, bot)
    party.channel = f"#{name}"
    for client in party.enter(*(nick + name[:3] for nick in _NICKS[:players])):
        client.bot = f"gm{name[:3]}"
    return party


def _lines(party: Any, game: str) -> tuple[int, int, int, float]:
    """Every move is sent in private, as soon as its prompt has come: the dearest way to play."""
    clients, rng, moves = list(party.clients.values()), Random(0), 0
    with party.bot:
        began = time.monotonic()
        clients[0].ask(f"start {game} {' '.join(party.clients)} pace=daily")
        while True:
            wait_until(lambda: all(clock.deadline for clock in party.game()[0].clocks.values()), "prompts", pause=0.2)
            record, match = party.game()
            if match.result:
                break
            prompt = match.prompts_of(min(match.prompts.values(), key=lambda p: not (p.provoked or p.hidden)).seat)[0]
            text = fill_names(
                cast(Player, player_named(match.rules, "cpu"))(match.view(prompt.seat), prompt, rng), record.name_of
            )
            party.clients[record.name_of(prompt.seat)].ask(text)
            moves += 1
        clients[0].expect_public("Dice seed")
        minutes = (time.monotonic() - began) / 60
        time.sleep(5)
        if "Trying again" in party.bot.log:
            raise ConnectionError("the bot was dropped")
    return len(clients[0].public), sum(len(client.private) for client in clients), moves, minutes


def _waits(party: Any) -> list[float]:
    first, *others = clients = list(party.clients.values())
    waits = []
    with party.bot:
        first.ask(f"start {' '.join(party.clients)}")
        for number in range(1, 6):
            for client in clients:
                wait_until(lambda c=client, n=number: f"Round {n}/10: cash" in " ".join(c.private), "a prompt")
            for client in others:
                client.ask("buy 1; done")
            time.sleep(10)
            began = time.perf_counter()
            first.say(first.bot, "buy 1; done")
            time.sleep(15)
            prompt = re.compile(rf"Round {number + 1}/10\W+cash".encode())
            arrivals = [next(at for at, data in client.received if prompt.search(data)) for client in clients]
            waits.append(round(max(arrivals) - began, 1))
    return waits
