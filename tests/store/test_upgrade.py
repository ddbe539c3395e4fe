"""What was pending in release 1.0.0's database comes through the migrations."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from gm_bot.api._text import fill_names, unstyled
from gm_bot.cli import check
from tests.released.freeze import CHANNELS
from tests.released.interface import RELEASES
from tests.store.faults import contents


@pytest.fixture
def upgraded(make_world, tmp_path):
    """The world, ann, bob, and the lines that were waiting: each with its seat."""
    (path := tmp_path / "0" / "gm.sqlite3").parent.mkdir()
    path.write_bytes(gzip.decompress((RELEASES[0] / "gm.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        waiting = database.execute("SELECT seat, text FROM outbox WHERE game_id = 10 ORDER BY id").fetchall()
    world = make_world(channels=CHANNELS)
    players = [world.enter(nick, channel=None, address=f"~{nick}@127.0.0.1") for nick in ("ann", "bob")]
    for player in players:
        player.connected_at = 1  # they have stayed connected through the upgrade
    for channel in CHANNELS:
        for player in players:
            player.join(channel)
    return world, *players, waiting


def test_waiting_lines_are_delivered_in_order_each_to_its_own_reader(upgraded):
    world, _, _, waiting = upgraded
    record = world.table(10).record
    world.wait(3)
    for seat, target in [(None, record.channel), *enumerate(seat.name for seat in record.seats)]:
        heard = " ".join(world.heard(target)).replace('"!', '"').replace('"game 10 ', '"')
        lines = [unstyled(fill_names(text, record.name_of)).replace("\n", " ") for to, text in waiting if to == seat]
        places = [heard.find(line) for line in lines]
        assert lines and -1 not in places and places == sorted(places), (target, lines, heard)
        assert ("You bid 4." in heard) == (seat == 0)
    assert not world.storage.recover().lines


def test_sealed_bids_count(upgraded):
    world, _, bob, _ = upgraded
    assert "You won science for 13" in bob.send("game 6 buy 0")
    assert "cpu1 wins science for 14; bob wins science for 13" in world.heard("#simcapitalism")[-1]
    assert "Bids: ann 4, bob 3. ann goes first and pays 4." in bob.send("game 10 bid 3")


def test_check_keeps_a_checked_copy_before_it_migrates_and_says_where(tmp_path, capsys):
    (path := tmp_path / "gm.sqlite3").write_bytes(gzip.decompress((RELEASES[0] / "gm.sqlite3.gz").read_bytes()))
    old = contents(path)
    for _ in range(2):
        check._check_database(path)
    (copy,) = tmp_path.glob("*.before-*")
    assert capsys.readouterr().out.count(str(copy)) == 1 and contents(copy) == old != contents(path)
    assert copy.stat().st_mode & 0o777 == 0o600
