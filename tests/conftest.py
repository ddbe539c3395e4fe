import gc
import logging
import os
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from tests.support import forking, shortcuts
from tests.support.bot import Bot
from tests.support.frozen import frozen
from tests.support.party import Party
from tests.support.servers import Ngircd
from tests.support.world import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
shortcuts.share_compiled_sql()
forking.preload("tests.support.warm_up")
gc.set_threshold(50_000)  # at the usual 700, collecting garbage takes a twelfth of the tests' time


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now stays to the end


def pytest_collection_modifyitems(items):
    """Tests against real servers mostly wait, so they are spread among those that compute."""
    waiting = [item for item in items if item.path.parent.name == "e2e"]
    places = {item: at / len(items) for at, item in enumerate(items)}
    places |= {item: 0.9 * at / len(waiting) for at, item in enumerate(waiting)}
    items.sort(key=lambda item: (item.get_closest_marker("first") is None, places[item]))


@pytest.fixture
def ngircd(tmp_path):
    with Ngircd(tmp_path) as server:
        yield server


@pytest.fixture
def party(ngircd, tmp_path):
    with Bot(tmp_path, ngircd.port) as bot:
        yield Party(ngircd, bot)
        assert "ERROR" not in bot.log


@pytest.fixture
def make_world(tmp_path, caplog, monkeypatch):
    """A test that expects an error in the log must clear `caplog`. DICE_SEED tries other dice."""
    worlds, seed = [], os.environ.get("DICE_SEED", "0")
    monkeypatch.setattr("secrets.token_bytes", Random(seed).randbytes)
    monkeypatch.setattr("gm_bot.referee.referee.Random", lambda: Random(seed))
    shortcuts.remember_advice(monkeypatch)
    with frozen() as clock:

        def make(**settings):
            worlds.append(World(tmp_path / str(len(worlds)), clock, **settings))
            return worlds[-1]

        yield make
        for world in worlds:
            world.crash()
    logging.getLogger("gm_bot").setLevel(logging.NOTSET)  # a reload sets it
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def world(make_world):
    return make_world()


@pytest.fixture
def trio(world):
    """ann, bob and cy, in the first round of SimCapitalism at normal pace."""
    players = world.enter("ann", "bob", "cy")
    players[0].send("start ann bob cy")
    return players
