"""A seat's page without the browser: it keeps the stream open, reports as the page does, and moves by the seat API."""

import http.client
import json
import re
import socket
import threading
import time
from contextlib import closing, suppress
from typing import Any

_REPORT_SECONDS = 10


class Browser:
    def __init__(self, link: str) -> None:
        """`link` is the bot's answer to "seat"."""
        port, token = re.findall(r":(\d+)/seat#(\w+)", link)[0]
        self.prompts: list[str] = []  # the ids of those on the page
        self._port, self._headers = int(port), {"Authorization": f"Bearer {token}"}
        self._moves = self._connection()
        self._stream = self._connection()
        self._stream.request("GET", "/seat/events", headers=self._headers)
        self._socket = self._stream.sock
        response = self._stream.getresponse()
        if response.status != 200:
            raise ConnectionError(f"a seat's stream was turned away: {response.status}")
        self.has_page = threading.Event()
        threading.Thread(target=self._follow, args=(response,), daemon=True).start()

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._moves.close()

    def move(self, text: str, prompt: str | None = None) -> float:
        """The seconds until its receipt. A refusal raises ValueError."""
        began = time.perf_counter()
        status, answer = self._post(self._moves, "/api/seat/commands", {"text": text, "prompt": prompt})
        if status != 200:
            raise ValueError(f'"{text}" was refused: {answer}')
        return time.perf_counter() - began

    def _connection(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self._port, timeout=60)

    def _post(self, connection: http.client.HTTPConnection, path: str, body: object) -> tuple[int, Any]:
        def attempt() -> tuple[int, Any]:
            connection.request("POST", path, json.dumps(body).encode(), self._headers)
            response = connection.getresponse()
            return response.status, json.load(response)

        try:
            return attempt()
        except ConnectionError:  # the server closes a connection that has been idle
            connection.close()
            return attempt()

    def _follow(self, stream: http.client.HTTPResponse) -> None:
        reported_at, unread = 0.0, b""
        with suppress(OSError, http.client.HTTPException), closing(stream), closing(self._connection()) as reports:
            while data := stream.read1():  # a keep-alive comes every few seconds
                *events, unread = (unread + data).split(b"\n\n")
                before = self.prompts
                for page in (event for event in events if event.startswith(b"data:")):
                    self.prompts = " ".join(re.findall(r'data-prompts="([^"]*)"', page.decode())).split()
                if self.prompts != before or time.monotonic() - reported_at > _REPORT_SECONDS:
                    self._post(reports, "/seat/presence", {"prompts": self.prompts, "in_view": True})
                    reported_at = time.monotonic()
                if any(event.startswith(b"data:") for event in events):
                    self.has_page.set()
