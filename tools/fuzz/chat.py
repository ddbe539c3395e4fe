"""A line from a seated player, through the whole routing. Its first two bytes choose the game, seat and place."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gm_bot.irc.message import decode
from tools.fuzz import games
from tools.fuzz.watching import watching


class Target:
    words = staticmethod(games.words)

    def __init__(self, folder: Path, clock: Any) -> None:
        self._rooms = [games.Room(folder, clock, place) for place in range(len(games.GAMES))]
        self._clock = clock
        self.latest = ""

    def seeds(self) -> Iterator[bytes]:
        yield from (bytes([place, 0]) + text.encode() for place, text in games.examples())
        yield from (bytes([place, 0]) + games.LEGAL_MOVE + b"\0; undo" for place in range(len(self._rooms)))

    def run(self, data: bytes) -> None:
        place, choice = data[:2].ljust(2, b"\0")
        room = self._rooms[place % len(self._rooms)]
        with watching(room.world):
            self._clock.tick(0.1)
            room.go_on()
            seat = room.seat(choice)
            text = decode(room.with_legal_moves(data[2:], seat).replace(b"\n", b" "))
            self.latest = f"{room.table.record.game}, {room.table.match.turn}: {text}"
            room.user(seat).say(f"!{text}") if choice >= 192 else room.user(seat).send(text)
