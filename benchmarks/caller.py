"""A client for timing: no threads, and nothing between the clock and the socket."""

import re
import socket
import time


class Caller:
    def __init__(self, port: int, nick: str) -> None:
        self.nick = nick
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unread = b""
        self._kind = ""
        self._bids = 0
        self.call(f"NICK {nick}\r\nUSER {nick} 0 * :{nick}", " 376 ")

    def close(self) -> None:
        self.socket.close()

    def send(self, line: str) -> None:
        self.socket.sendall(f"{line}\r\n".encode())

    def poll(self, expected: str) -> str | None:
        """Read once, and return all up to the end of the line that holds `expected`, if that has come."""
        data = self.socket.recv(65536)
        if not data:
            raise ConnectionError("the server hung up")
        self._unread += data
        at = self._unread.find(expected.encode())
        if at < 0 or (end := self._unread.find(b"\n", at)) < 0:
            # ngIRCd holds the rest until this is acknowledged, which TCP would put off for 40 ms.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            return None
        heard, self._unread = self._unread[:end], self._unread[end + 1 :]
        return heard.decode()

    def call(self, line: str, expected: str) -> str:
        self.send(line)
        while (heard := self.poll(expected)) is None:
            pass
        return heard

    def time(self, line: str, expected: str, after: float = 0) -> float:
        if after:
            time.sleep(after)
        began = time.perf_counter()
        self.call(line, expected)
        return time.perf_counter() - began

    def sit_down(self, channel: str) -> None:
        """Start a game whose first round stays open, since its other seat is nobody's."""
        self.call(f"JOIN {channel}", " 366 ")
        self.call("PRIVMSG gm :start absent pace=daily minbid=1,1,1", " is not in ")
        heard = self.call("PRIVMSG gm :yes", "(min ")
        self._kind = re.findall(r"\d (\w+) \(min", heard)[0]

    def next_bid(self) -> tuple[str, str]:
        """A line that replaces the standing bid, and what its receipt holds."""
        self._bids += 1
        amount = self._bids % 9 + 10
        return f"PRIVMSG gm :bid {self._kind} {amount}", f"bid {amount} on"
