"""Two worlds differ only in what bob does in secret. Nobody else may hear any difference, whatever they ask."""

import re
from random import Random

import pytest

PROBES = ["status", "score", "history", "moves", "undo", "undo", "status", "help", "tables", "my games"]


def heard_by_others(make_world, monkeypatch, start, own_move, secret_moves, restarts):
    monkeypatch.setattr("secrets.token_bytes", Random(0).randbytes)
    world = make_world()
    ann, bob, watcher = world.enter("ann", "bob", "watcher")
    ann.send(start)
    for _ in range(2):
        ann.send(own_move)
        for text in secret_moves:
            assert not re.search("don't|no move of yours|stands", bob.send(text))
        if restarts:
            world.wait(2)
            world.restart()
        for text in PROBES:
            ann.send(text)
            watcher.send(text)
        world.wait(5)
    return re.sub(r"rejoin \w+", "rejoin", "\n".join(f"{to} {text}" for to, text in world.said if to != "bob"))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("start", "own_move", "one_way", "another"),
    [("start bob", "buy 2", [], ["buy 1"] * 5),
     ("start bob bots=1", "buy 1; buy 2", ["buy 1"], ["buy 2", "buy 0", "undo", "undo"]),
     ("start bob", "buy 2", [], ["buy 2", "undo"])],
)  # fmt: skip
def test_a_rivals_secret_moves_and_undos_change_no_word(
    make_world, monkeypatch, start, own_move, one_way, another, restarts
):
    one, other = (
        heard_by_others(make_world, monkeypatch, start, own_move, moves, restarts) for moves in (one_way, another)
    )
    assert one == other and "ann Your last move is taken back" in one


def test_the_twins_differ_if_a_rivals_secret_move_forbids_an_undo(make_world, monkeypatch):
    monkeypatch.setattr("gm_bot.engine.trail.PastStep.is_noticed_by", lambda _step, _seat: True)
    one, other = (
        heard_by_others(make_world, monkeypatch, "start bob", "buy 2", moves, False) for moves in ([], ["buy 1"])
    )
    assert one != other
