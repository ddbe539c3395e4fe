"""A small IRC client that shares no code with the bot."""

import base64
import itertools
import re
import socket
import threading
import time
from contextlib import suppress

_STYLING = re.compile(r"\x03\d\d|[\x02\x0f\u200b]")
_MESSAGE = re.compile(r":([^! ]+)\S* PRIVMSG (\S+) :?(.*)")
_markers = itertools.count()


def plain(text):
    return _STYLING.sub("", text)


class Client:
    """`private` and `public` hold all that the bot has said to it, and in its channels, as plain text."""

    def __init__(
        self, port, nick, *, user=None, account=None, password=None, tls=None, bot="gm", wait=True, host="127.0.0.1"
    ):
        self.nick, self.bot, self.closed = nick, bot, False
        self.raw, self.private, self.public, self.received = [], [], [], []
        self._read = {}
        self._news = threading.Condition()
        self._socket = socket.create_connection((host, port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self._socket = tls.wrap_socket(self._socket, server_hostname="127.0.0.1")
        threading.Thread(target=self._listen, daemon=True).start()
        if password:
            self.send(f"PASS {password}")
        if account:
            self.send("CAP REQ :sasl")
        self.send(f"NICK {nick}\r\nUSER {user or re.sub(r'[^a-z0-9]', 'x', nick.lower())} 0 * :{nick}")
        if account:
            self.send("AUTHENTICATE PLAIN")
            self.expect_raw("AUTHENTICATE")
            self.send("AUTHENTICATE " + base64.b64encode(f"\0{account}\0pw-{account}".encode()).decode())
            self.expect_raw(" 903 ")
            self.send("CAP END")
        if wait:
            self.signed_on()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.quit()

    def signed_on(self):
        self.expect_raw(r" (376|422) ")
        return self

    def send(self, line):
        self._socket.sendall((line if isinstance(line, bytes) else line.encode()) + b"\r\n")

    def say(self, target, text):
        self.send(f"PRIVMSG {target} :{text}")

    def join(self, channel, key=""):
        self.send(f"JOIN {channel} {key}".strip())
        self.expect_raw(rf" 366 \S+ {re.escape(channel)} ")
        return self

    def rename(self, nick):
        self.send(f"NICK {nick}")
        self.expect_raw(rf"NICK :?{re.escape(nick)}$")
        self.nick = nick

    def quit(self):
        with suppress(OSError):
            self.send("QUIT")
            with self._news:
                self._news.wait_for(lambda: self.closed, 5)
        self._socket.close()

    def ask(self, text, pattern=".", seconds=60):
        """Message the bot, and return the first later private line that matches."""
        self._read[id(self.private)] = len(self.private)
        self.say(self.bot, text)
        return self.expect(pattern, seconds)

    def exchange(self, text):
        """Message the bot, and return all that it says in private before it gets to a later message."""
        start = len(self.private)
        self.say(self.bot, text)
        return " ".join(self.private[start : self.catch_up()])

    def catch_up(self):
        """Wait for all that the bot has queued for this client. Returns the place of the marker's answer."""
        marker = f"game {900_000 + next(_markers)}"  # its answer is about no table, so it waits behind all else
        self.ask(marker, marker)
        return self._read[id(self.private)] - 1

    def expect(self, pattern, seconds=60):
        return self._expect(self.private, pattern, seconds)

    def expect_public(self, pattern, seconds=60):
        return self._expect(self.public, pattern, seconds)

    def expect_raw(self, pattern, seconds=60):
        return self._expect(self.raw, pattern, seconds)

    def everything(self):
        return "\n".join(self.raw)

    def _expect(self, lines, pattern, seconds):
        """The next unread line that matches."""
        deadline = time.monotonic() + seconds
        with self._news:
            index = self._read.get(id(lines), 0)
            while index >= len(lines) or not re.search(pattern, lines[index]):
                if index < len(lines):
                    index += 1
                elif self.closed or not self._news.wait(deadline - time.monotonic()):
                    raise TimeoutError(f"{self.nick} waited for {pattern!r}; last heard:\n" + "\n".join(self.raw[-12:]))
            self._read[id(lines)] = index + 1
            return lines[index]

    def _listen(self):
        with suppress(OSError, ValueError), self._socket.makefile("rb") as stream:
            for data in stream:
                line = plain(re.sub(r"^@\S+ ", "", data.decode(errors="replace").rstrip("\r\n")))
                if line.startswith("PING"):
                    self.send("PONG" + line[4:])
                with self._news:
                    self.raw.append(line)
                    if (message := _MESSAGE.match(line)) and message[1] == self.bot:
                        (self.public if message[2][0] == "#" else self.private).append(message[3])
                        self.received.append((time.perf_counter(), data))
                    self._news.notify_all()
        with self._news:
            self.closed = True
            self._news.notify_all()
