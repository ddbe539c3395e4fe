"""The moves of computers, and the defaults of away players."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from random import Random

from pydantic import BaseModel

from gm_bot.api import Move, Prompt, Refusal
from gm_bot.engine.match import Action, AnyRules
from gm_bot.engine.players import PLAYER_OF_LEVEL, player_named, random_command
from gm_bot.problem import where_raised
from gm_bot.referee.change import Change
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.play.timeouts import take_default
from gm_bot.referee.table import Table

log = logging.getLogger(__name__)
_SLICE_SECONDS = 0.02  # past this, other tables get a turn
_QUICK_SECONDS = 0.01  # a player that usually decides within this is not worth sending to a worker
_MOST_MOVES_AT_ONCE = 50
_MOST_ATTEMPTS = 3
_MOST_GUESSES = 40
_PATIENCE_SECONDS = 120  # for a thought that waits behind other tables'


@dataclass(frozen=True)
class Thought:
    """One decision, with all that a computer may know for it."""

    game: type[AnyRules]
    player: str
    view_type: type[BaseModel]
    view: str  # as JSON, since not every model can be pickled
    prompt: Prompt
    seed: int

    def run(self) -> str:
        player = player_named(_RULES.setdefault(self.game, self.game()), self.player)
        assert player is not None
        return player(self.view_type.model_validate_json(self.view), self.prompt, Random(self.seed))


_RULES: dict[type[AnyRules], AnyRules] = {}


@dataclass
class _Pending:
    future: Future[str]
    player: str
    key: str
    undone: int  # how many undos the game had had
    since: float
    attempts: int


class Computers:
    def __init__(self, keeper: TableKeeper, rng: Random) -> None:
        self._keeper = keeper
        self._rng = rng
        self._pending: dict[Table, _Pending] = {}
        self._usual_seconds: dict[tuple[str, str], float] = {}  # by game and player
        self.think_elsewhere: Callable[[Thought], Future[str]] | None = None

    def collect(self) -> None:
        """Give a turn to each table whose computer has made up its mind."""
        for table, pending in list(self._pending.items()):
            if pending.key not in table.prompts or pending.undone != table.undone:
                self._pending.pop(table).future.cancel()
            elif pending.future.done() or time.monotonic() - pending.since > _PATIENCE_SECONDS:
                self._keeper.with_work[table] = None

    def move(self, table: Table) -> None:
        """Make the decisions of computers and of away players, for a short while."""
        first = self._decide(table)
        if first is None:
            return
        until = time.perf_counter() + _SLICE_SECONDS
        with self._keeper.change(table) as change:
            _carry_out(change, *first)
            last, moves = first[0].seat, 1
            while moves < _MOST_MOVES_AT_ONCE and time.perf_counter() < until and (decision := self._decide(table)):
                _carry_out(change, *decision)
                last, moves = decision[0].seat, moves + 1
            change.is_mid_turn = {prompt.seat for prompt in table.prompts.values() if not prompt.hidden} == {last}

    def _decide(self, table: Table) -> tuple[Prompt, Move | None] | None:
        """A prompt and its answer, which is None for the default; or None if there is none to be had yet."""
        pending = self._pending.get(table)
        is_current = pending is not None and pending.key in table.prompts and pending.undone == table.undone
        if pending and is_current:
            return self._answer_to(table, pending)
        self._pending.pop(table, None)
        if (prompt := table.prompt_for_the_host()) is None:
            return None
        if not table.record.seats[prompt.seat].is_computer_playing:
            return prompt, None if table.record.seats[prompt.seat].away else _routine_move(table, prompt)
        name = PLAYER_OF_LEVEL[table.record.level]
        is_slow = name == "hard" or self._usual_seconds.get((table.record.game, name), 0) > _QUICK_SECONDS
        if is_slow and player_named(table.rules, name) and self._send_away(table, prompt, name, attempts=1):
            return None
        return prompt, self._think_here(table, prompt, name)

    def _send_away(self, table: Table, prompt: Prompt, name: str, attempts: int) -> bool:
        if self.think_elsewhere is None or attempts > _MOST_ATTEMPTS:
            return False
        key = next(key for key, each in table.prompts.items() if each == prompt)
        view = table.match.view(prompt.seat)
        thought = Thought(
            type(table.rules), name, type(view), view.model_dump_json(), prompt, self._rng.getrandbits(64)
        )
        future = self.think_elsewhere(thought)
        self._pending[table] = _Pending(future, name, key, table.undone, time.monotonic(), attempts)
        return True

    def _answer_to(self, table: Table, pending: _Pending) -> tuple[Prompt, Move | None] | None:
        prompt, future = table.prompts[pending.key], pending.future
        if not future.done() and time.monotonic() - pending.since <= _PATIENCE_SECONDS:
            return None
        del self._pending[table]
        if future.cancel() or not future.done():
            log.warning("Game %d: the workers are too busy, so a normal computer makes this move", table.record.id)
        elif isinstance(future.exception(), TimeoutError):
            # What hung a worker must not be tried here, where it would hang every table.
            has_a_lesser = pending.player != "cpu" and player_named(table.rules, "cpu") is not None
            return None if has_a_lesser and self._send_away(table, prompt, "cpu", attempts=1) else (prompt, None)
        elif future.exception() is None and (move := _legal_move(table, prompt.seat, future.result())):
            return prompt, move
        elif self._send_away(table, prompt, pending.player, pending.attempts + 1):  # a rival moved, or a worker died
            return None
        return prompt, self._think_here(table, prompt, "cpu")

    def _think_here(self, table: Table, prompt: Prompt, name: str) -> Move | None:
        try:
            view, player, began = table.match.view(prompt.seat), player_named(table.rules, name), time.thread_time()
            if player is None:
                seats = len(table.record.seats)
                guesses = (random_command(table.rules, view, prompt, seats, self._rng) for _ in range(_MOST_GUESSES))
                return next(filter(None, (_legal_move(table, prompt.seat, each or "") for each in guesses)), None)
            move = table.parser(prompt.seat).parse(player(view, prompt, self._rng))
            usual = self._usual_seconds.get((table.record.game, name), 0)
            self._usual_seconds[table.record.game, name] = usual + (time.thread_time() - began - usual) / 10
            if isinstance(move, Move):
                return move
            raise Refusal("not a move")
        except Exception as error:
            _log_failure(table, error)
            return None


def _routine_move(table: Table, prompt: Prompt) -> Move | None:
    clock = next(table.record.clocks[key] for key, each in table.prompts.items() if each == prompt)
    command, clock.routine_move = clock.routine_move, ""
    return _legal_move(table, prompt.seat, command)


def _legal_move(table: Table, seat: int, command: str) -> Move | None:
    parser = table.parser(seat)
    move = parser.parse(command) if parser.understands(command) else None
    return move if isinstance(move, Move) and table.match.accepts(seat, move) else None


def _carry_out(change: Change, prompt: Prompt, move: Move | None) -> None:
    try:
        if move is not None:
            change.move(prompt.seat, move, is_routine=not change.record.seats[prompt.seat].is_computer_playing)
            return
    except Refusal as refusal:
        _log_failure(change.table, refusal)
    take_default(change, Action.of_timeout(prompt))


def _log_failure(table: Table, error: Exception) -> None:
    log.warning("Game %d: a computer player failed, and takes the default: %s", table.record.id, where_raised(error))
