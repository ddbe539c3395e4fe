"""Lines that come by HTTP: sent twice, sent late, and answered in a page's words."""

import time
from functools import partial

import pytest

from gm_bot.referee.storage import Asked, Batch, StorageError, StoredAnswer
from gm_bot.store import erasing
from tests.support.seats import Seats


@pytest.fixture
def world(make_world):
    return make_world(web={"enabled": True})


@pytest.fixture
def seats(world):
    return Seats(world)


def technopoly(world):
    """The player whose turn it is, and the other."""
    users = world.enter("ann", "bob")
    users[0].send("start technopoly bob variant=house")
    first = world.table().record.name_of(next(iter(world.table().prompts.values())).seat)
    return sorted(users, key=lambda user: user.nick != first)


def moves_of(world, user):
    return world.table().record.seats[world.table().seat_named(user.nick)].moves


def stored_answers(world):
    with world.connection.begin():
        return world.connection.exec_driver_sql("SELECT answer FROM answers").scalars().all()


@pytest.mark.parametrize("text", ["draw", "invent; name Coal", "hint", "build 900 robots", "tips off"])
def test_a_request_sent_again_gets_its_first_reply_across_a_restart(world, seats, text):
    mover, _ = technopoly(world)
    body = {"prompt": seats.prompt(mover.nick)["id"], "request": "r1"}
    first, entries = seats.send(mover.nick, text, **body), world.table().record.entries
    assert first[0] == (422 if "900" in text else 200) and first[1]["lines"]
    assert seats.send(mover.nick, text, **body) == first
    world.restart()
    assert seats.send(mover.nick, text, request="r1") == first and world.table().record.entries == entries
    status, other = seats.send(mover.nick, "done", request="r1")
    assert status == 422 and "another command" in other["error"] and world.table().record.entries == entries


def test_a_move_and_its_reply_are_saved_together_or_not_at_all(world, seats, monkeypatch):
    mover, _ = technopoly(world)
    seats.call(mover.nick)
    save, batches = world.storage.save, []

    def fail(_batch):
        raise StorageError("full")

    monkeypatch.setattr(world.storage, "save", fail)
    monkeypatch.setattr("gm_bot.referee.writer.log.error", lambda *_: None)
    assert seats.send(mover.nick, "invent", request="r")[0] == 503 and not stored_answers(world)
    monkeypatch.setattr(world.storage, "save", lambda batch: (batches.append(batch), save(batch)))
    assert seats.send(mover.nick, "invent", request="r")[0] == 200
    assert [bool(batch.entries) for batch in batches if batch.answers] == [True]


def test_one_players_request_is_not_anothers(world, seats):
    mover, other = technopoly(world)
    assert seats.send(mover.nick, "hand", request=1) != seats.send(other.nick, "hand", request=1)
    assert [seats.send(mover.nick, "hand", request=each)[0] for each in ("x" * 201, [], "\ud800")] == [400, 400, 200]


def test_a_reply_that_holds_a_link_is_repeated_but_never_stored(world, seats):
    mover, _ = technopoly(world)
    token = mover.send("login").partition("/login#")[2][:32]
    key = seats.call("", "/api/login", {"token": token}, "none")[1]["key"]
    again = partial(seats.call, "", "/api/me/commands", {"text": "seat", "request": "r"}, key)
    first = again()
    assert "/seat#" in first[1]["link"] and again() == first
    world.restart()
    assert "/seat#" not in "".join(stored_answers(world)) + str(again()) and again()[1]["lines"]
    assert [seats.call("", f"/api/seat?game={number}", token=key)[0] for number in (1, 2)] == [200, 404]


def test_replies_are_bounded_and_go_with_their_game(world, seats):
    mover, _ = technopoly(world)
    many = [StoredAnswer(Asked("someone", 0, str(number)), None, time.time(), "{}") for number in range(210)]
    world.storage.save(Batch(time.time(), answers=many))
    assert len(stored_answers(world)) == 200 and world.storage.answer(many[-1].asked)
    world.clock.tick(8 * 24 * 3600)
    seats.send(mover.nick, "resign confirm", request="r")
    assert len(stored_answers(world)) == 1
    erasing.prune(world.connection, [world.table().record], time.time())
    assert not stored_answers(world)


def test_a_line_that_opens_with_a_host_command_counts_once_for_one_prompt(world, seats):
    mover, other = technopoly(world)
    for user in (mover, other):
        user.send("build 1 robot; done")
    prompt, before = seats.prompt(mover.nick)["id"], moves_of(world, mover)
    for _ in range(2):
        last = seats.send(mover.nick, "tips off; build 1 robot", prompt=prompt)[1]["lines"][-1]
    assert moves_of(world, mover) == before + 1 and "not counted" in last


def test_an_offer_that_has_been_replaced_is_not_accepted_unseen(world, seats):
    mover, other = technopoly(world)
    turn = seats.prompt(mover.nick)["id"]
    other.send(f"trade {mover.nick} give card {world.table().match.view(world.table().seat_named(other.nick)).hand[0]}")
    seen = seats.prompt(mover.nick, "answer")["id"]
    other.send(f"trade {mover.nick} get card {world.table().match.view(world.table().seat_named(mover.nick)).hand[0]}")
    assert [seats.send(mover.nick, "accept", prompt=each)[0] for each in (turn, seen)] == [409, 409]
    assert moves_of(world, mover) == 0
    assert seats.send(mover.nick, "accept", prompt=seats.prompt(mover.nick, "answer")["id"])[0] == 200


def test_a_guests_yes_counts_in_a_vote_on_a_substitute(world, seats):
    ann, bob = world.enter("ann", "bob")
    ann.send("start")
    bob.send("join")
    ann.send("invite sam web")
    ann.send("start")
    seats.call("sam")
    seat = world.table().seat_named("bob")
    world.table().record.seats[seat].away = True
    ann.send("sub bob cpu")
    assert not world.table().record.seats[seat].computer
    assert seats.send("sam", "yes")[0] == 200 and world.table().record.seats[seat].computer


def test_a_hint_a_pause_and_a_vote_are_worded_for_a_page(world, seats):
    ann, _ = world.enter("ann", "bob")
    ann.send("start startups bob hints=yes")
    name = world.table().record.name_of(next(iter(world.table().prompts.values())).seat)
    hint = seats.send(name, "hint")[1]
    assert (hint["offers"], hint["page"]["label"]) == ("roll", "Roll") and "dice" in hint["page"]["preview"]
    answers = [hint, *(seats.send(each, "pause")[1] for each in ("ann", "bob")), seats.send(name, "roll")[1]]
    log = [line["text"] for line in seats.call(name, "/api/games/1")[1]["log"]]
    assert answers[-1]["cures"] == ["resume"] and "paused" in answers[-1]["page"]["lines"][0] and "paused" in log[-1]
    assert '"' not in "".join(log + [line for each in answers for line in each["page"]["lines"]])
