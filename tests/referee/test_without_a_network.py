"""The referee alone: a database, a frozen clock, and a front end that is a list."""

import subprocess
import sys
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, suppress
from random import Random

import pytest
from freezegun import freeze_time
from hypothesis import given
from hypothesis import strategies as st

from gm_bot.api import Refusal, Result
from gm_bot.engine.registry import Registry
from gm_bot.referee import phases
from gm_bot.referee.events import Kind
from gm_bot.referee.front_end import Contact
from gm_bot.referee.records import Seat, Standing
from gm_bot.referee.referee import Referee
from gm_bot.referee.results import audit, spectating
from gm_bot.referee.results.ratings import rate
from gm_bot.referee.results.view_changes import apply_changes, changes_between
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.submission import Question, Sender
from gm_bot.store.database import open_for_bot
from gm_bot.store.store import Store
from tests.support.world import INSTALLED


class Room:
    """A referee, and the simplest front end."""

    def __init__(self, path, clock):
        self.path, self.clock, self.events, self._open = path, clock, [], ExitStack()
        self.registry, self.reach = Registry(INSTALLED), Contact.ARRIVED
        self.restart()

    def restart(self, after=0):
        self._open.close()
        self.clock.tick(after)
        self.storage = Store(self._open.enter_context(open_for_bot(self.path)))
        self.referee = Referee(self.storage, self.registry, self.storage.recover())
        self.referee.keeper.front_ends.append(self)
        for table in self.referee.tables:
            self.referee.keeper.refresh(table)

    @property
    def table(self):
        return self.referee.tables.numbered(1)

    def begin(self, game, names, bots=0, **options):
        table = lobby.new_table(self.referee.tables, "a room", lobby.Terms(self.registry.get(game), "brisk", options))
        with self.referee.keeper.change(table) as change:
            for number, name in enumerate(names):
                table.record.seats.append(Seat(name=name))
                seats.sit(table, number, seats.Identity(name))
            lobby.begin(change, 0, bots, self.storage, "brisk")

    def send(self, seat, line):
        self.referee.submit(self.table, Sender(seat), line)

    def wait(self, seconds):
        for _ in range(seconds):
            self.clock.tick(1)
            self.referee.tick()
            while self.referee.work():
                pass
            self.referee.keeper.writer.flush(online=True)

    def prepare(self, change, _batch):
        change.on_saved.append(lambda: self.events.extend(change.events))

    def contact(self, _table, _key, _seat):
        return self.reach

    def refreshed(self, _table): ...
    def obstacle(self, _table): ...
    def is_showing(self, _table, _seat): ...
    def is_behind(self, _table): ...

    def has_heard_all(self, _table, _overdue):
        return True


@pytest.fixture
def room(tmp_path):
    with freeze_time("2030-01-01") as clock:
        room = Room(tmp_path / "gm.sqlite3", clock)
        yield room
        room._open.close()


def test_a_whole_game_with_a_time_out_and_a_restart(room):
    room.begin("simcapitalism", ["ann", "bob"], bots=1, rounds="3")
    room.send(0, "buy 2; done")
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
                prompt.seat, room.table.rules.players["cpu"](room.table.match.view(prompt.seat), prompt, Random(0))
            )
    assert {event.seat for event in room.events if "you buy 2 factories" in event.text.lower()} >= {0}
    assert {event.seat for event in room.events if event.kind is Kind.PROMPT} == {0, 1}
    verdict = audit.verify(audit.export(room.table.record, room.storage.journal(1)), room.table.rules)
    assert len(verdict.passed) == 3


def test_the_referee_loads_no_front_end_and_no_socket():
    unwanted = ("gm_bot.chat", "gm_bot.irc", "gm_bot.web", "aiohttp", "sqlalchemy", "irc")
    code = f"import sys, gm_bot.referee.referee; sys.exit(', '.join(set(sys.modules) & set({unwanted})) or 0)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr == ""


@pytest.mark.parametrize(("reach", "turn"), [(Contact.DELAYED, "Round 1/10"), (Contact.ABSENT, "Round 2/10")])
def test_a_clock_waits_for_a_delayed_prompt_but_not_for_an_absent_player(room, reach, turn):
    room.reach = reach
    room.begin("simcapitalism", ["ann", "bob"])
    room.wait(70)
    assert room.table.match.turn == turn


def test_a_stall_of_the_whole_process_is_given_back(room):
    room.begin("simcapitalism", ["ann", "bob"])
    room.wait(10)
    room.clock.tick(300)
    room.referee.give_back(300)
    room.wait(49)
    assert room.table.match.turn == "Round 1/10"
    room.wait(2)
    assert room.table.match.turn == "Round 2/10"


def test_no_transition_leaves_an_ended_table(room):
    room.begin("simcapitalism", ["ann"], bots=1)
    room.send(0, "abort")
    for trigger in ("begin", "pause", "resume", "finish", "abort"):
        with pytest.raises(KeyError):
            phases.advance(room.table.record, trigger)


class TestThinkingElsewhere:
    @pytest.fixture
    def thoughts(self, room):
        thoughts = []
        room.referee.computers.think_elsewhere = lambda thought: thoughts.append((thought, Future())) or thoughts[-1][1]
        room.begin("oddpot", ["ann"], bots=1, level="hard")
        room.wait(1)
        return thoughts

    def test_a_thought_holds_only_its_own_view_and_its_answer_is_played(self, room, thoughts):
        room.send(0, "pick 3")
        ((thought, future),) = thoughts
        assert thought.view == room.table.match.view(1).model_dump_json()
        future.set_result(thought.run())
        room.wait(1)
        assert room.table.match.turn == "Round 2/3"

    def test_a_dead_worker_costs_no_move(self, room, thoughts):
        room.send(0, "pick 3")
        for attempt in range(3):
            thoughts[attempt][1].set_exception(BrokenExecutor())
            room.wait(1)
        assert [entry.action.kind for entry in room.storage.journal(1) if entry.action] == ["move", "move"]

    def test_what_hung_a_worker_is_never_tried_in_the_bot_itself(self, room, thoughts):
        room.send(0, "pick 3")
        for attempt in range(2):
            thoughts[attempt][1].set_exception(TimeoutError())
            room.wait(1)
        assert [thought.player for thought, _ in thoughts[:2]] == ["hard", "cpu"]
        assert [entry.action.kind for entry in room.storage.journal(1) if entry.action] == ["move", "timeout"]

    def test_an_answer_to_a_prompt_that_has_gone_is_dropped(self, room, thoughts):
        room.send(0, "pick 3")
        room.send(0, "undo")
        thoughts[0][1].set_result("pick 1")
        room.wait(1)
        assert len(thoughts) == 2 and len(room.table.prompts) == 2


def test_any_step_of_a_long_game_is_rebuilt_from_a_journal_that_holds_only_changes(room):
    room.begin("cities", ["ann", "bob"])
    views, rng, table = {}, Random(0), room.table
    while table.steps < 130 and table.prompts:
        prompt = table.prompts_of(next(iter(table.prompts.values())).seat)[0]
        with suppress(Question):  # a losing move counts only when it is sent again
            room.send(prompt.seat, table.rules.players["cpu"](table.match.view(prompt.seat), prompt, rng))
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


def test_a_refused_command_raises_and_says_nothing(room):
    room.begin("simcapitalism", ["ann", "bob"])
    room.events.clear()
    with pytest.raises(Refusal, match=r"afford|cash|cost"):
        room.send(0, "buy 9")
    assert room.events == []
