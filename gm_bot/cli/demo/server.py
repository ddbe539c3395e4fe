"""The `irc` package's little server, with what the bot and irssi need of it. It is not fit for a public port."""

import select
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from irc.server import IRCChannel, IRCClient, IRCError, IRCServer

from gm_bot.config import CHANNEL, NICK
from gm_bot.irc.message import decode, parse

_LONGEST_LINE = 4096


class _AnyCase(dict[str, Any]):
    """The package looks nicks and channels up by exact case."""

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(name.lower(), default)

    def pop(self, name: str, default: Any = None) -> Any:
        return super().pop(name.lower(), default)

    def __contains__(self, name: object) -> bool:
        return super().__contains__(str(name).lower())

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name.lower(), value)


class _Client(IRCClient):  # type: ignore[misc]  # the package has no types
    nick: str | None
    user: str | None
    welcomed = False

    def handle(self) -> None:
        """Replaces a loop that spins while idle, and dies on bytes that are not UTF-8."""
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.channels = _AnyCase()
        partial = b""
        with suppress(OSError, self.Disconnect):
            while True:
                while self.send_queue:
                    self.request.sendall(f"{self.send_queue.pop(0)}\r\n".encode())
                if select.select([self.request], [], [], 0.01)[0]:
                    if not (data := self.request.recv(_LONGEST_LINE)):
                        return
                    *lines, partial = (partial[:_LONGEST_LINE] + data).replace(b"\r", b"\n").split(b"\n")
                    for line in lines:
                        with self.server.lock:
                            self._obey(decode(line))

    def finish(self) -> None:
        with self.server.lock:
            self._tell_neighbours(f":{self.client_ident()} QUIT :Gone")
            for channel in self.channels.values():
                channel.clients.discard(self)
            self.server.clients.pop(self.nick or "")

    def _obey(self, line: str) -> None:
        if (message := parse(line)) is None:
            return
        first, command = message.param(0), message.command
        try:
            if command in ("CAP", "NICK", "USER"):
                self._sign_on(command, first)
            elif command == "PING":
                self.send_queue.append(f":localhost PONG localhost :{first}")
            elif command == "QUIT":
                raise self.Disconnect
            elif not self.welcomed:
                self._reply("451", ":You have not registered")
            elif command in ("PRIVMSG", "NOTICE"):
                self._send_msg(command, f"{first} :{message.param(1)}")
            elif command in ("JOIN", "PART", "MODE", "WHO", "NAMES"):
                for name in first.split(","):
                    self._channel_command(command, name, message.param(1))
            elif command != "PONG":
                self._reply("421", f"{command} :Unknown command")
        except IRCError as error:
            self._reply(error.code.code, f"{first} :Cannot send there")

    def _sign_on(self, command: str, word: str) -> None:
        if command == "CAP" and word == "LS":
            self.send_queue.append(":localhost CAP * LS :")
        elif command == "USER" and not self.welcomed:
            self.user = word or "user"
        elif command == "NICK":
            self._take_nick(word)
        if self.nick and self.user and not self.welcomed:
            self.welcomed = True
            self._reply("001", f":Welcome to the gm-bot demo {self.client_ident()}")
            self._reply("005", "CASEMAPPING=ascii CHANTYPES=# :are supported")
            self._reply("422", ":Join #demo and send help to gm")

    def _take_nick(self, nick: str) -> None:
        if not NICK.fullmatch(nick):
            self._reply("432", f"{nick} :Erroneous nickname")
        elif self.server.clients.get(nick, self) is not self:
            self._reply("433", f"{nick} :Nickname is in use")
        else:
            if self.welcomed:
                self.send_queue.append(news := f":{self.client_ident()} NICK :{nick}")
                self._tell_neighbours(news)
            self.server.clients.pop(self.nick or "")
            self.nick, self.server.clients[nick] = nick, self

    def _channel_command(self, command: str, name: str, argument: str) -> None:
        channel = self.server.channels.get(name)
        if command == "JOIN" and CHANNEL.fullmatch(name) and name not in self.channels:
            channel = self.server.channels[name] = self.channels[name] = channel or IRCChannel(name)
            channel.clients.add(self)
            self._tell(channel, f":{self.client_ident()} JOIN {channel.name}")
            self._channel_command("NAMES", name, "")
        elif command == "WHO":
            for other in channel.clients if channel else ():
                self._reply("352", f"{name} {other.user} localhost localhost {other.nick} H :0 {other.nick}")
            self._reply("315", f"{name} :End of WHO")
        elif channel is None:
            return
        elif command == "NAMES":
            self._reply("353", f"= {channel.name} :{' '.join(other.nick for other in channel.clients)}")
            self._reply("366", f"{channel.name} :End of NAMES")
        elif command == "MODE":
            self._reply(*(("368", f"{name} :End of bans") if "b" in argument else ("324", f"{name} +n")))
        elif command == "PART" and self.channels.pop(name):
            self._tell(channel, f":{self.client_ident()} PART {channel.name}")
            channel.clients.discard(self)

    def _reply(self, numeric: str, text: str) -> None:
        self.send_queue.append(f":localhost {numeric} {self.nick or '*'} {text}")

    def _tell(self, channel: Any, line: str) -> None:
        for client in channel.clients:
            client.send_queue.append(line)

    def _tell_neighbours(self, line: str) -> None:
        for client in {client for channel in self.channels.values() for client in channel.clients} - {self}:
            client.send_queue.append(line)


@contextmanager
def loopback_server() -> Iterator[int]:
    """Serve on a free port of 127.0.0.1, and give its number."""
    with IRCServer(("127.0.0.1", 0), _Client) as server:
        server.clients, server.channels, server.lock = _AnyCase(), _AnyCase(), threading.Lock()
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
