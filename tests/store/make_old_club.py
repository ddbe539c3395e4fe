"""Has release 1.1.0 make the database that test_old_club.py migrates. Run it from a checkout of that release:

PYTHONPATH=. python PATH/TO/tests/store/make_old_club.py
"""

import gzip
import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from freezegun import freeze_time

from gm_bot.cli import upkeep
from tests.support.world import World


def play(world):
    path, noted = world.settings.database.path, {}
    ann, bob, gone = world.enter("ann", "bob", "zanzibar")
    cy, boss = world.enter("cy", account="Cyrus"), world.enter("boss", account="root")
    for rival in ("bob", "zanzibar", "bob", "cy"):  # games 1 to 4, of which the first is pruned
        ann.send(f"#table start {rival} rounds=1")
        world.play_out()
        world.wait(86_400, step=86_400)
    gone.quit()
    world.crash()
    upkeep.prune(path, 3.5, True)
    upkeep.forget(path, "zanzibar", True)
    world.boot()
    noted["stats"] = {user.nick: user.send("stats") for user in (ann, bob, cy)}

    noted["topic"] = re.search(r"gm-\w+", ann.send("notify on"))[0]
    cy.send("notify off; #table ping on")
    bob.send("#table ping on")
    boss.send("admin ban *!*@pest.test; admin ban Spammer #table")

    ann.send("#table start bob cy pace=daily")  # game 5, with a vote
    noted["ann"] = ann.code
    ann.send("game 5 buy 2")
    noted["link"] = bob.send("game 5 seat").rpartition("#")[2]

    first, dee = world.enter("sam", address="one@first.test"), world.enter("dee")
    first.send("#table start dee pace=daily")  # game 6, whose second seat changes hands
    noted["first sam"], noted["dee"] = first.code, dee.code
    eve = world.enter("eve")
    dee.send("buy 1; changenick dee eve")
    noted["eve"] = eve.code
    first.quit()
    second = world.enter("sam", address="two@second.test")
    second.send("#table start nemo pace=daily")  # game 7, with a seat that nobody comes to
    noted["second sam"] = second.code

    fay = world.enter("fay")
    fay.send("#table start cities pace=daily")  # game 8, with a guest
    noted["guest"] = re.search(r"/seat#(\w+)", fay.send("invite pat web"))[1]
    fay.send("start")

    gil, hal, ivy = world.enter("gil", "hal", "ivy")
    gil.send("#table start startups hal pace=daily")  # game 9, where ivy plays for hal
    noted["hal"] = hal.code
    hal.quit()
    ivy.send("#table start bots=1 pace=daily")  # game 10
    gil.send("vouch hal ivy")

    world.enter("jo", channel="#den").send("start technopoly")  # table 11, which is open
    ann.send("game 5 abort")
    kim = world.enter("kim")
    world.wait(2)
    world.stalled = True
    kim.send("#table start bots=1 pace=daily")  # game 12, whose greeting and code are still waiting
    boss.send("#table next")
    return noted


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, freeze_time("2026-12-01") as clock:
        sections = {"notify": {"ntfy_url": "https://ntfy.test"}}
        more = {"web": {"enabled": True}, "table_settings": {"tables_per_channel": 10}, "sections": sections}
        world = World(Path(folder), clock, channels=["#table", "#den"], admins=["root"], **more)
        noted = play(world)
        world.crash()
        with closing(sqlite3.connect(world.settings.database.path)) as database:
            database.execute("VACUUM INTO ?", (f"{folder}/copy",))
        target = Path(__file__).with_name("old_club.json")
        target.write_text(json.dumps(noted, indent=2) + "\n")
        target.with_suffix(".sqlite3.gz").write_bytes(gzip.compress(Path(folder, "copy").read_bytes(), mtime=0))
