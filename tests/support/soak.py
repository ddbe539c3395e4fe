"""All five games at once, while the bot is killed and cut off at random. The clients keep their own record."""

import hashlib
import itertools
import re
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random

from gm_bot.api._text import fill_names
from gm_bot.engine.match import Action
from gm_bot.engine.parser import Parser
from gm_bot.engine.registry import Registry
from gm_bot.referee.results import audit
from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store
from tests.support.bot import Bot, Oracle
from tests.support.client import Client, plain
from tests.support.programs import wait_until
from tests.support.relay import Relay
from tests.support.servers import Ngircd

GAMES = {"simcapitalism": "bots=1", "technopoly": "", "startups": "bots=1", "cities": "", "titanomachia": ""}
_PATIENCE = 1.0  # seconds, after which an unanswered move is worked out afresh


class Chaos:
    def __init__(self, bot, relay, rng):
        self.bot, self.relay, self.rng = bot, relay, rng
        self.lock = threading.Lock()  # held to keep the bot dead for a moment
        self.is_up, self.is_dead, self.is_called_off = True, False, False

    def run(self, kills, cuts):
        for fault in self.rng.sample(["kill"] * kills + ["cut"] * cuts, kills + cuts):
            if self.is_called_off:
                return
            time.sleep(self.rng.uniform(0, 0.8))
            if fault == "cut":
                self._await_bot()
                time.sleep(self.rng.uniform(0, 0.4))
                self._joins = self.bot.log.count("Joined ")
                self.relay.cut()
                self.is_up = False
            else:
                self.bot.kill()
                self.is_up, self.is_dead = False, True
                time.sleep(0.1)
                with self.lock:
                    self.is_dead, self._joins = False, self.bot.log.count("Joined ")
                    self.bot.start(wait=False)
            if self.rng.random() < 0.85:  # otherwise the next fault may strike while it starts
                self._await_bot()
        self._await_bot()

    def _await_bot(self):
        if not self.is_up:
            self.bot.expect_log("Joined ", self._joins + len(GAMES), seconds=180)
            self.is_up = True


class SoakTable:
    """Two players, and a thief who takes a nick whenever one of them lets it go."""

    def __init__(self, game, port, rng):
        self.game, self.channel, self.rng = game, f"#{game}", rng
        *self.players, self.thief = [
            Client(port, f"{game[:4]}_{role}").join(self.channel) for role in ("a", "b", "thief")
        ]
        self.users = {f"{game[:4]}x{role}": player for role, player in zip("ab", self.players, strict=True)}
        self.sent = defaultdict(list)  # by game and seat: (client, action, marker)
        self.awaited, self.thefts, self._numbers = None, 0, itertools.count()

    def owner(self, seat):
        return self.users[re.search(r"!~?(\w+)@", seat.mask)[1]]

    def is_waiting(self):
        client, marker, since, until = self.awaited or (None, "", 0, 0)
        return time.monotonic() < until and not any(marker in line for line in client.private[since:])

    def step(self, record, match, may_start):
        if record is None or record.is_over:
            if may_start:
                self._send(self.players[0], f"start {self.game} {self.players[1].nick} {GAMES[self.game]} pace=off")
            return
        for seat in record.seats:
            if not seat.computer and seat.name != self.owner(seat).nick:
                self._send(self.owner(seat), f"rejoin {self._code(self.owner(seat))}")
                return
        prompts = [prompt for prompt in match.prompts.values() if not record.seats[prompt.seat].computer]
        if prompts:
            prompt = match.prompts_of(self.rng.choice([p for p in prompts if p.provoked or p.hidden] or prompts).seat)[
                0
            ]
            text = fill_names(match.rules.players["cpu"](match.view(prompt.seat), prompt, self.rng), record.name_of)
            move = Parser(tuple(match.rules.commands), [seat.name for seat in record.seats], prompt.seat).parse(text)
            client = self.owner(record.seats[prompt.seat])
            self.sent[record.id, prompt.seat].append(
                (client, Action.of_move(prompt.seat, move), self._send(client, text))
            )

    def lose_a_nick(self, record):
        """Call it while the bot is dead, so that it cannot follow the rename."""
        seat = self.rng.choice([seat for seat in record.seats if not seat.computer])
        player, code = self.owner(seat), self._code(self.owner(seat))
        if seat.name == player.nick and seat.code_hash == hashlib.sha256(code.encode()).hexdigest():
            player.rename(f"{self.game[:4]}_{next(self._numbers)}")
            self.thief.rename(seat.name)
            self.thefts += 1

    def _code(self, player):
        return "".join(re.findall(r'"rejoin (\w{10})"', " ".join(player.private))[-1:])

    def _send(self, client, text):
        """The bot reaches the marker only after it has accepted, and answered, the command before it."""
        marker = f"zq{self.game[:4]}{self.players.index(client)}n{next(self._numbers)}zq"
        self.awaited = (client, marker, len(client.private), time.monotonic() + _PATIENCE)
        client.say("gm", f"{text}; {marker}")
        return marker


def soak(folder, kills, cuts, seed):
    """Returns counts of what happened. An AssertionError says what was lost, repeated or leaked."""
    rng, channels = Random(seed), [f"#{game}" for game in GAMES]
    with Ngircd(folder) as server, Relay(server.port) as relay, Bot(folder, relay.port, channels) as bot:
        tables = [SoakTable(game, server.port, rng) for game in GAMES]
        chaos = Chaos(bot, relay, Random(seed))
        with ThreadPoolExecutor(1) as pool:
            faults = pool.submit(chaos.run, kills, cuts)
            try:
                _play(tables, Oracle(bot.database), chaos, faults, time.monotonic() + 180 + 10 * (kills + cuts))
            finally:
                chaos.is_called_off = True
        for table in tables:
            wait_until(lambda table=table: "Game over" in " ".join(table.thief.public), "the end to be announced")
        assert "ERROR" not in bot.log, bot.log
        return _audit(tables, bot.database) | {
            "kills": kills,
            "cut links": cuts,
            "nicks stolen": sum(t.thefts for t in tables),
        }


def _play(tables, oracle, chaos, faults, deadline):
    has_stolen = False
    while time.monotonic() < deadline:
        is_calm = faults.done() and faults.result() is None
        with chaos.lock:
            if chaos.is_dead and not has_stolen:
                table, has_stolen = chaos.rng.choice(tables), True
                if (game := oracle.current_games().get(table.channel)) and game[0].is_live:
                    table.lose_a_nick(game[0])
        ready = [table for table in tables if chaos.is_up and not table.is_waiting()]
        if ready:
            games, has_stolen = oracle.current_games(), False
            if (
                is_calm
                and len(games) == len(ready) == len(tables)
                and all(record.is_over for record, _ in games.values())
            ):
                return
            for table in ready:
                table.step(*games.get(table.channel, (None, None)), may_start=not is_calm or table.channel not in games)
        time.sleep(0.002)
    raise AssertionError(f"the games did not finish: {[table.players[0].raw[-3:] for table in tables]}")


def could_be_the_journal(attempts, saved):
    """Whether the saved moves are all the acknowledged attempts and some of the others, each once and in order."""
    positions = {0}
    for action, is_acknowledged in attempts:
        advanced = {at + 1 for at in positions if saved[at : at + 1] == [action]}
        positions = advanced if is_acknowledged else positions | advanced
    return len(saved) in positions


def _audit(tables, database):
    counts, registry = Counter(), Registry.installed()
    heard = {client: " ".join(client.private) for table in tables for client in table.players}
    markers = {client: set(re.findall(r"zq\w+zq", text)) for client, text in heard.items()}
    meant = defaultdict(set)
    with open_for_reading(database) as connection:
        store = Store(connection)
        for game_id in range(1, store.recover().last_table_id + 1):
            record = store.table(game_id).record
            table = next(table for table in tables if table.channel == record.channel)
            exported = audit.export(record, store.journal(game_id))
            verdict = audit.verify(exported, registry.get(record.game))
            assert record.result and not (verdict.failed or verdict.unchecked or verdict.remarks), (game_id, verdict)
            assert exported.seed_hash[:32] in " ".join(table.thief.public)
            counts["games finished and verified"] += 1
            for number, seat in enumerate(record.seats):
                if seat.computer:
                    continue
                saved = [step.action for step in exported.steps if step.action and step.action.seat == number]
                attempts = [
                    (action, marker in markers[client]) for client, action, marker in table.sent[game_id, number]
                ]
                assert could_be_the_journal(attempts, saved), (
                    f"game {game_id}, seat {number}: a move was lost or repeated"
                )
                counts["moves acknowledged"] += sum(is_acknowledged for _, is_acknowledged in attempts)
                counts["moves sent but not acknowledged"] += sum(not is_acknowledged for _, is_acknowledged in attempts)
                meant[table.owner(seat)] |= {
                    plain(text) for step in exported.steps for to, text in step.lines if to == number
                }
    for table in tables:
        assert not table.thief.private, f"a thief was told: {table.thief.private}"
        for index, (player, rival) in enumerate([table.players, table.players[::-1]]):
            assert all(marker.startswith(f"zq{table.game[:4]}{index}n") for marker in markers[player])
            codes = re.findall(r"rejoin \w{10}\"", heard[player])
            # Short lines, such as "You make no bid.", also turn up in a rival's own prompts.
            own = [
                text
                for text in meant[player] - meant[rival]
                if len(text) > 30 and not any(text in t for t in meant[rival])
            ]
            leaked = [text for text in codes + own if text in heard[rival] or text in " ".join(table.thief.public)]
            assert not leaked, f"{rival.nick} heard {leaked}"
            counts["private lines checked"] += len(codes + own)
    return dict(counts)
