"""Several tables of people who think, on stock InspIRCd at default pacing."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.browser import Browser
from benchmarks.figures import Figures, percentile
from benchmarks.lines import PLAYERS
from benchmarks.watching import SavedGame
from gm_bot.api._text import fill_names, unstyled
from gm_bot.engine.registry import Registry
from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.programs import free_port, wait_until
from tests.support.servers import Inspircd

_SECONDS = 240
_THINKING_SECONDS = (5, 15)
_LOOK_SECONDS = 0.5
_ENOUGH_LETTERS = 20  # to tell a receipt from other lines
_PROMPT_RECEIPT_SECONDS = 3
_EVENINGS = {"five tables": (5, False), "ten tables": (10, False), "ten tables, half in browsers": (10, True)}


@dataclass
class _Waits:
    in_chat: list[float] = field(default_factory=list)
    in_browsers: list[float] = field(default_factory=list)
    for_prompts: list[float] = field(default_factory=list)
    refused: int = 0


def measure(folder: Path) -> Figures:
    with Inspircd(folder) as server, ThreadPoolExecutor(len(_EVENINGS)) as pool:
        evenings = [
            pool.submit(_evening, folder / tag, server, *size, free_port())
            for tag, size in zip("abc", _EVENINGS.values(), strict=True)
        ]
        for name, evening in zip(_EVENINGS, evenings, strict=True):
            waits = evening.result()
            receipts = waits.in_chat + waits.in_browsers
            share = round(100 * sum(each <= _PROMPT_RECEIPT_SECONDS for each in receipts) / len(receipts))
            yield f"{name}: receipts within 3 s", f"{share}%"
            yield "  receipts in chat", _spread(waits.in_chat)
            if waits.in_browsers:
                yield "  receipts in browsers", _spread(waits.in_browsers)
            yield "  from a decision coming up to its prompt arriving", _spread(waits.for_prompts)
            yield "  moves refused", waits.refused


def _spread(seconds: list[float]) -> str:
    middle, high = percentile(seconds, 50), percentile(seconds, 95)
    return f"{len(seconds)}: median {middle:.2f} s, 95th percentile {high:.2f} s, longest {max(seconds):.2f} s"


def _evening(folder: Path, server: Any, tables: int, has_browsers: bool, web_port: int) -> _Waits:
    folder.mkdir()
    tag, waits = folder.name, _Waits()
    games = dict(zip((f"#{tag}{number}" for number in range(tables)), itertools.cycle(PLAYERS)))
    settings = {"irc__nick": f"gm{tag}", "web__enabled": has_browsers, "web__port": web_port}
    with ExitStack() as stack:
        bot = stack.enter_context(Bot(folder, server.limited["stock"], list(games), paced=True, **settings))
        clients = {
            channel: [
                Client(server.port, f"{nick}{channel[1:]}", bot=f"gm{tag}", wait=False)
                for nick in ("ann", "bob", "cy")[: PLAYERS[game]]
            ]
            for channel, game in games.items()
        }
        people: list[_Person] = []
        for number, (channel, party) in enumerate(clients.items(), 1):
            for client in party:
                stack.enter_context(client).signed_on().join(channel)
            party[0].say(channel, f"!start {games[channel]} {' '.join(each.nick for each in party)} pace=daily")
            party[0].expect_public("Dice hash")
            people += [_Person(bot, client, number, waits) for client in party]
        for person in people[::2] if has_browsers else ():
            link = person.client.ask("seat", "/seat#", seconds=180)
            person.browser = stack.enter_context(closing(Browser(link)))
        wait_until(lambda: not _has_lines_waiting(bot), "the greetings", seconds=180, pause=1)
        time.sleep(5)
        until = time.monotonic() + _SECONDS
        with ThreadPoolExecutor(len(people)) as pool:
            list(pool.map(lambda person: person.play(until), people))
        if "Trying again" in bot.log:
            raise ConnectionError("the bot was dropped")
    return waits


def _has_lines_waiting(bot: Any) -> bool:
    with open_for_reading(bot.database) as connection:
        return bool(Store(connection).recover().lines)


class _Person:
    """Waits to be asked, thinks, and moves as `cpu` would: in private if the game has secrets, else in the channel."""

    def __init__(self, bot: Any, client: Any, table: int, waits: _Waits) -> None:
        self.client = client
        self.browser: Browser | None = None
        self._game, self._waits, self._rng = SavedGame(bot.database, table), waits, Random(client.nick)
        record = self._game.record()
        self._seat = [seat.name for seat in record.seats].index(client.nick)
        self._in_private = Registry.installed().get(record.game).has_secrets

    def play(self, until: float) -> None:
        came_up = None
        while time.monotonic() < until and (record := self._game.record()).is_live:
            clocks = [clock for clock in record.clocks.values() if clock.seat == self._seat]
            came_up = (came_up or time.monotonic()) if clocks else None
            if came_up and all(clock.deadline for clock in clocks):  # a clock runs once its prompt has arrived
                self._waits.for_prompts.append(time.monotonic() - came_up)
                time.sleep(self._rng.uniform(*_THINKING_SECONDS))
                self._move()
                came_up = None
            else:
                time.sleep(_LOOK_SECONDS)
        if came_up:  # a prompt that never came must not drop out of the figures
            self._waits.for_prompts.append(time.monotonic() - came_up)

    def _move(self) -> None:
        if (text := self._game.move_for(self._seat, self._rng)) is None:
            return
        try:
            if self.browser:
                self._waits.in_browsers.append(self.browser.move(text))
            else:
                self._waits.in_chat.append(self._say(text))
        except ValueError:
            self._waits.refused += 1

    def _say(self, text: str) -> float:
        """The seconds until the first words that the journal holds for the move, or any line if it holds none."""
        record = self._game.record()
        client, began, heard = self.client, time.perf_counter(), len(self.client.received)
        client.say(*((client.bot, text) if self._in_private else (record.channel, f"!{text}")))
        words = _letters(fill_names(self._first_words(record.entries), record.name_of))[:_ENOUGH_LETTERS]

        def arrival() -> float | None:
            lines = ((at, _letters(data.decode())) for at, data in client.received[heard:])
            return next((at for at, line in lines if words in line), None)

        return float(wait_until(arrival, f'the receipt for "{text}"', seconds=300, pause=0.1) - began)

    def _first_words(self, entries_before: int) -> str:
        for _ in range(20):
            time.sleep(0.1)
            for entry in self._game.entries_from(entries_before):
                if entry.action and entry.action.seat == self._seat:
                    own = [text for seat, text in entry.lines if seat == self._seat and self._in_private]
                    return next(iter(own + [text for seat, text in entry.lines if seat is None]), "")
        raise ValueError("the move was refused")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unstyled(text)))
