"""A line from a player or an admin, through the whole routing. Its first two bytes choose the game, who and where."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gm_bot.commands.catalogue import COMMANDS
from gm_bot.commands.declaration import HostCommand
from gm_bot.commands.request import Request
from gm_bot.irc.message import decode
from tools.fuzz import games
from tools.fuzz.watching import watching

_ADMIN = 191  # of the second byte; above it, a player speaks in the channel
_READ_BY_THE_ROUTER = {"yes", "no"}  # which takes them as answers before it looks for a command


class Target:
    words = staticmethod(games.words)

    def __init__(self, folder: Path, clock: Any) -> None:
        self._folder, self._clock = folder, clock
        self._rooms = [games.Room(folder, clock, place) for place in range(len(games.GAMES))]
        self.unreached = {command.word for command in COMMANDS} - _READ_BY_THE_ROUTER
        self.latest = ""
        for command in COMMANDS:
            self._note_runs_of(command)

    def seeds(self) -> Iterator[bytes]:
        for place, text in games.examples():
            yield bytes([place, _ADMIN * text.startswith("admin ")]) + text.encode()
        yield from (bytes([place, 0]) + games.LEGAL_MOVE + b"\0; undo" for place in range(len(self._rooms)))

    def run(self, data: bytes) -> None:
        place, choice = data[:2].ljust(2, b"\0")
        room = self._rooms[place := place % len(self._rooms)]
        with watching(room.world):
            self._clock.tick(0.1)
            room.go_on()
            seat = room.seat(choice)
            text = decode(room.with_legal_moves(data[2:], seat).replace(b"\n", b" "))
            self.latest = f"{room.table.record.game}, {room.table.match.turn}: {text}"
            user = room.admin if choice == _ADMIN else room.user(seat)
            user.say(f"!{text}") if choice > _ADMIN else user.send(text)
            room.world.bot.tick()
            room.world.settle()
        if not room.is_usable:
            room.world.crash()
            shutil.rmtree(room.world.settings.database.path.parent)
            self._rooms[place] = games.Room(self._folder, self._clock, place)

    def _note_runs_of(self, command: HostCommand) -> None:
        run = command.run

        def noting(request: Request, arguments: str) -> None:
            self.unreached.discard(command.word)
            run(request, arguments)

        object.__setattr__(command, "run", noting)
