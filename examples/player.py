"""Plays a seat at random: `python player.py 'https://games.example.org/seat#TOKEN'`."""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

page, _, token = sys.argv[1].partition("#")


def call(path: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = Request(page.removesuffix("/seat") + path, data, {"Authorization": f"Bearer {token}"})
    try:
        return json.load(urlopen(request))
    except HTTPError as error:
        if error.code not in (409, 422, 429):  # after those it is enough to look again
            raise
        time.sleep(int(error.headers.get("Retry-After", 0)))
        return json.load(error)


while (seat := call("/api/seat")).get("state") not in ("finished", "aborted", "lapsed"):
    for prompt in seat.get("prompts", [])[:1]:
        command = random.choice(prompt["choices"])["command"]
        print(command, "->", *call("/api/seat/commands", {"text": command, "prompt": prompt["id"]})["lines"])
    time.sleep(0.1 if seat.get("prompts") else 1)
print("Result:", seat["result"])
