"""The referee alone: a database, a frozen clock, and a front end that is a list."""

import subprocess
import sys
from concurrent.futures import BrokenExecutor, Future
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_bot.api import Result
from gm_bot.engine.players import player_named
from gm_bot.referee import phases
from gm_bot.referee.events import Kind
from gm_bot.referee.front_end import Contact
from gm_bot.referee.records import Standing
from gm_bot.referee.results import audit, spectating
from gm_bot.referee.results.ratings import rate
from gm_bot.referee.results.view_changes import apply_changes, changes_between
from tests.support.frozen import frozen
from tests.support.hall import Hall


@pytest.fixture
def room(tmp_path):
    with frozen() as clock:
        room = Hall(tmp_path / "gm.sqlite3", clock)
        room.enter("ann", "bob", "cy")
        yield room
        room.close()


def test_a_table_is_opened_voted_on_played_played_again_and_looked_up(room):
    room.send("ann", "start oddpot rounds=1")
    room.send("bob", "join; start")
    room.send("ann", "pause")
    assert room.table.is_running and room.send("bob", "yes") is None and room.table.record.paused == "vote"
    assert room.send("bob", "pick 1").trouble == "refused"
    room.send("ann", "resume; pick 1")
    room.send("bob", "pick 2")
    room.send("cy", "next")
    room.restart()
    room.send("bob", "rematch")
    assert room.table.record.names_at(0) == ["bob", "ann", "cy"] and room.table.record.id == 2
    assert (
        room.send("cy", "results").lines[0].startswith("1. Odd Pot")
        and "won 1 of 1" in room.send("cy", "stats ann").lines[0]
    )


def test_a_reply_is_data(room):
    room.send("ann", "start bob")
    room.send("ann", "start cy")
    which = room.send("ann", "resign")
    assert (which.question.topic, list(which.cures)) == ("which", ["game 1 resign", "game 2 resign"])
    sure = room.send("ann", "2")
    assert (sure.question.topic, sure.question.table, sure.question.yes) == ("confirmation", 2, "resign confirm")
    assert "send" not in (which.cause + sure.cause).lower()


def test_a_whole_game_with_a_time_out_and_a_restart(room):
    room.send("ann", "start bob bots=1 rounds=3")
    room.send("ann", "buy 2; done")
    room.wait(30)
    room.restart(after=5000)
    room.wait(29)
    assert room.table.match.turn == "Round 1/3"
    room.wait(13)  # up to one heartbeat is given back
    assert room.table.match.turn == "Round 2/3" and room.table.record.seats[1].missed == 1
    while not room.table.record.is_over:
        room.wait(2)
        for prompt in list(room.table.prompts.values())[:1]:
            room.send(
                room.table.record.name_of(prompt.seat),
                player_named(room.table.rules, "cpu")(room.table.match.view(prompt.seat), prompt, Random(0)),
            )
    assert {event.seat for event in room.events if "you buy 2 factories" in event.text.lower()} >= {0}
    assert {event.seat for event in room.events if event.kind is Kind.PROMPT} == {0, 1}
    verdict = audit.verify(audit.export(room.table.record, room.storage.journal(1)), room.table.rules)
    assert len(verdict.passed) == 3


def test_the_router_loads_no_front_end_and_no_socket():
    unwanted = ("gm_bot.chat", "gm_bot.irc", "gm_bot.web", "aiohttp", "sqlalchemy", "irc")
    code = f"import sys, gm_bot.commands.router; sys.exit(', '.join(set(sys.modules) & set({unwanted})) or 0)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr == ""


@pytest.mark.parametrize(("reach", "turn"), [(Contact.DELAYED, "Round 1/10"), (Contact.ABSENT, "Round 2/10")])
def test_a_clock_waits_for_a_delayed_prompt_but_not_for_an_absent_player(room, reach, turn):
    room.reach = reach
    room.send("ann", "start bob")
    room.wait(70)
    assert room.table.match.turn == turn


def test_a_stall_of_the_whole_process_is_given_back(room):
    room.send("ann", "start bob")
    room.wait(10)
    room.clock.tick(300)
    room.referee.give_back(300)
    room.wait(49)
    assert room.table.match.turn == "Round 1/10"
    room.wait(2)
    assert room.table.match.turn == "Round 2/10"


def test_no_transition_leaves_an_ended_table(room):
    room.send("ann", "start bots=1")
    room.send("ann", "abort")
    for trigger in ("begin", "pause", "resume", "finish", "abort"):
        with pytest.raises(KeyError):
            phases.advance(room.table.record, trigger)


class TestThinkingElsewhere:
    @pytest.fixture
    def thoughts(self, room):
        thoughts = []
        room.referee.computers.think_elsewhere = lambda thought: thoughts.append((thought, Future())) or thoughts[-1][1]
        room.send("ann", "start oddpot bots=1 level=hard")
        room.wait(1)
        return thoughts

    def test_a_thought_holds_only_its_own_view_and_its_answer_is_played(self, room, thoughts):
        room.send("ann", "pick 3")
        ((thought, future),) = thoughts
        assert thought.view == room.table.match.view(1).model_dump_json()
        future.set_result(thought.run())
        room.wait(1)
        assert room.table.match.turn == "Round 2/3"

    def test_a_dead_worker_costs_no_move(self, room, thoughts):
        room.send("ann", "pick 3")
        for attempt in range(3):
            thoughts[attempt][1].set_exception(BrokenExecutor())
            room.wait(1)
        assert [entry.action.kind for entry in room.storage.journal(1) if entry.action] == ["move", "move"]

    def test_what_hung_a_worker_is_never_tried_in_the_bot_itself(self, room, thoughts):
        room.send("ann", "pick 3")
        for attempt in range(2):
            thoughts[attempt][1].set_exception(TimeoutError())
            room.wait(1)
        assert [thought.player for thought, _ in thoughts[:2]] == ["hard", "cpu"]
        assert [entry.action.kind for entry in room.storage.journal(1) if entry.action] == ["move", "timeout"]

    def test_an_answer_to_a_prompt_that_has_gone_is_dropped(self, room, thoughts):
        room.send("ann", "pick 3")
        room.send("ann", "undo")
        thoughts[0][1].set_result("pick 1")
        room.wait(1)
        assert len(thoughts) == 2 and len(room.table.prompts) == 2


def test_any_step_of_a_long_game_is_rebuilt_from_a_journal_that_holds_only_changes(room):
    room.send("ann", "start cities bob")
    views, rng, table = {}, Random(0), room.table
    while table.steps < 130 and table.prompts:
        prompt = table.prompts_of(next(iter(table.prompts.values())).seat)[0]
        room.send(
            room.table.record.name_of(prompt.seat),
            player_named(table.rules, "cpu")(table.match.view(prompt.seat), prompt, rng),
        )
        views[table.steps] = table.match.view(None).model_dump(mode="json")
    for step in list(views)[::7]:
        assert spectating.past_scene(room.storage, table, step).view == views[step]
    assert sum(bool(entry.view) for entry in room.storage.journal(1)) <= 2


_JSON = st.recursive(
    st.none() | st.integers(0, 3) | st.text("ab", max_size=1),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("abc", max_size=1), inner, max_size=3),
    max_leaves=8,
)


@given(_JSON, _JSON)
def test_changes_turn_one_document_into_the_other(old, new):
    document = {"field": old}
    apply_changes(document, changes_between({"field": old}, {"field": new}))
    assert document == {"field": new}


@given(st.lists(st.integers(0, 3), min_size=2, max_size=6))
def test_among_equals_a_better_place_never_gains_less_and_a_tie_gains_the_same(scores):
    standings = {seat: Standing(scope="", game="", player=str(seat), name="") for seat in range(len(scores))}
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    rate(standings, Result(winners=winners, scores=scores, ending=""))
    for one, other in ((a, b) for a in standings for b in standings if scores[a] >= scores[b]):
        lead = standings[one].rating - standings[other].rating
        assert lead > 0 if scores[one] > scores[other] else lead == 0


def test_a_refused_command_gets_a_reply_and_brings_no_event(room):
    room.send("ann", "start bob")
    room.events.clear()
    assert room.send("ann", "buy 9").trouble == "refused"
    assert room.events == []
