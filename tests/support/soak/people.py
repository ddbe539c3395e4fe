"""The players, in chat and by the seat API, and a thief in each channel who takes the nicks that they let go."""

import http.client
import itertools
import json
import re
import secrets
import string
import threading
import time
from bisect import bisect_left
from contextlib import closing

from gm_bot.people.hashing import hashed
from tests.support.client import Client, plain

SECRET = re.compile(r'(?<="rejoin )\w{10}(?=")|(?<=/seat#)\w+|(?<=/login#)\w+')
BOT_JOINS = re.compile(r":gm!\S+ JOIN ")
MARKER = re.compile(r"\b9\d{8}\b")
RECEIPT = re.compile(r"No game (9\d{8}) is on")  # a refusal may quote a marker, but never answers it
DOUBT = "I cannot tell that you are"
_NEEDS_PROOF = "That needs proof"  # as "seat" does, even in a game that they may play without it
_PASSED_ON = re.compile(r"Passed on\.|Whispered to ")
_PATIENCE = 1.0  # seconds, after which an unanswered move is worked out afresh
_markers = itertools.count(900_000_000)


class Chatter(Client):
    def __init__(self, port, name, channels):
        super().__init__(port, name)
        self.name, self.markers = name, set()
        self._secrets, self._searched, self._lock = {}, 0, threading.Lock()
        self._proved_at, self._talking = 0, threading.Lock()
        for channel in channels:
            self.join(channel)

    def order(self, text, may_be_refused=False):
        """Returns a marker, which the bot reaches only after it has accepted the command before it."""
        since, marker = len(self.raw), self._new_marker()
        self.say("gm", f"{text}; game {marker}")
        awaited = marker
        if may_be_refused:
            self.say("gm", f"game {(awaited := self._new_marker())}")
        self._await(awaited, since)
        return marker

    def remark(self, text):
        """Returns whether it was acknowledged. Talk takes all of its line, so a marker goes on either side of it."""
        with self._talking:
            since = len(self.private)
            before = self._mark()
            self.say("gm", text)
            after = self._mark()
            between = re.search(f"{before}(.*){after}", " ".join(self.private[since:]))
        return bool(between and _PASSED_ON.search(between[1]))

    @property
    def is_doubted(self):
        """Whether the bot has asked for a code since one was last sent."""
        return any(DOUBT in line or _NEEDS_PROOF in line for line in self.private[self._proved_at :])

    def rejoin(self, code):
        marker = self.order(f"rejoin {code}")
        self._proved_at = len(self.private)
        return marker

    def secret_among(self, hashes):
        """The code or token, of those that it has been sent, which has one of these hashes."""
        with self._lock:
            lines = self.private[self._searched :]
            self._searched += len(lines)
            self._secrets |= {hashed(secret): secret for secret in SECRET.findall(" ".join(lines))}
            return next(filter(None, map(self._secrets.get, hashes)), None)

    def heard(self, since=0, until=float("inf")):
        """All that the bot said to it or near it in that span: each line's time and text."""
        first, last = (bisect_left(self.received, moment, key=lambda each: each[0]) for moment in (since, until))
        return [(at, plain(data.decode()).split(" :", 1)[1].rstrip("\r\n")) for at, data in self.received[first:last]]

    def _mark(self):
        since, marker = len(self.raw), self._new_marker()
        self.say("gm", f"game {marker}")
        self._await(marker, since)
        return marker

    def _await(self, marker, since):
        with self._news:
            self._news.wait_for(
                lambda: any(marker in line or BOT_JOINS.match(line) for line in self.raw[since:]), _PATIENCE
            )

    def _new_marker(self):
        self.markers.add(marker := str(next(_markers)))
        return marker


class Browser:
    """One seat's use of the API. A member's comes with their key."""

    def __init__(self, port, key=None):
        self._port, self.key, self._request = port, key, secrets.token_hex(16)
        self.is_a_members = key is not None
        self.lines, self.talk, self.refused = [], set(), set()

    def order(self, text, **fields):
        return self.call(self.key, "/api/me/commands", {"text": text, **fields})

    def sign_in(self, token):
        self.key = (self.call("", "/api/login", {"token": token, "request": self._request}) or {}).get("key")

    def call(self, token, path, body=None):
        """The JSON of a 200, or else None. It waits out a stall, so that one seat's requests never overtake."""
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=120)) as connection:
                headers = {"Authorization": f"Bearer {token}"}
                connection.request("POST" if body else "GET", path, body and json.dumps(body).encode(), headers)
                response = connection.getresponse()
                data = response.read()
        except (ConnectionError, http.client.HTTPException):
            time.sleep(0.02)
            return None
        assert response.status in (200, 401, 408, 409, 422), (response.status, data)
        assert not (self.is_a_members and response.status == 401), f"a member was signed out: {data}"
        if response.status == 401 and body and "token" in body:  # a step of the clock has made it a day old
            self.refused.add(hashed(body["token"]))
        answer = json.loads(data)
        self.talk.update(each["text"] for each in answer.get("talk", []))
        self.lines += answer.get("lines", []) + [prompt["text"] for prompt in answer.get("prompts", [])]
        return answer if response.status == 200 else None


class Crowd:
    def __init__(self, port, plans):
        self.players = {
            name: Chatter(port, name, {plan.channel for plan in plans if name in plan.people})
            for name in sorted({name for plan in plans for name in plan.people})
        }
        channels = sorted({plan.channel for plan in plans})
        self.thieves = {channel: Chatter(port, f"thief{channel[1:]}", [channel]) for channel in channels}
        self.chatters = [*self.players.values(), *self.thieves.values()]
        self.keys = {}  # by name, of the members who have only a browser
        self.thefts = self.codes_asked_for = 0

    def owner(self, seat):
        """None for a computer, and for someone who has only a browser."""
        return self.players.get(seat.player_name.rstrip(string.digits))

    def steal_a_nick(self, rng, saved, games):
        """Call it while the bot is dead, so that it cannot follow the rename."""
        player = rng.choice(list(self.players.values()))
        seats = [(game.record, seat) for game in games for seat in game.record.seats if self.owner(seat) is player]
        has_a_code = all(player.secret_among(saved.code_hashes(seat)) for _, seat in seats)
        if seats and has_a_code and all(seat.name == player.nick for _, seat in seats):
            self.thefts += 1
            player.rename(f"{player.name}{self.thefts}")
            self.thieves[seats[0][0].channel].rename(seats[0][1].name)
