"""What happens at a table when nobody types: warnings, time-outs, defaults and computers' moves."""

import logging
import time
from random import Random

from gm_bot.api import Move, Prompt, Refusal, call
from gm_bot.engine.match import Action, is_demanded
from gm_bot.host import clocks, endings
from gm_bot.host.change import Change, GameFault
from gm_bot.host.club import Club
from gm_bot.host.table import Table
from gm_bot.problem import where_raised

log = logging.getLogger(__name__)
LOBBY_SECONDS = 15 * 60
_MISSES_UNTIL_AWAY = 3
_THINKING_SECONDS = 0.01  # past this, other tables get a turn
_MOST_MOVES_AT_ONCE = 50
_MOST_LINES_AHEAD = 10


def watch_the_time(club: Club, table: Table, now: float) -> None:
    record = table.record
    if table.silenced and not table.probing and now >= table.probe_at:
        table.probing = True
        club.outbox.wake(table)
    if record.phase == "open" and now >= record.opened_at + LOBBY_SECONDS:
        with club.tables.change(table) as change:
            endings.abort(change, "it did not begin within 15 minutes")
    if not table.is_running:
        return
    if any(clocks.is_due(clock, now) for clock in record.clocks.values()):
        with club.tables.change(table) as change:
            _time_out(change, now)
        return
    for key, clock in record.clocks.items():
        if clock.seat is not None and key in table.prompts and clocks.needs_warning(table, clock):
            clock.warned = True
            left = clocks.spell_duration(clocks.time_to_decide(table, clock) or 0)
            club.outbox.note(
                table, clock.seat, f'{left} left to {table.prompts[key].decision}. "status" shows your choices.'
            )
            club.tables.touch(table)


def is_far_ahead(club: Club, table: Table) -> bool:
    """Whether the channel should catch up before computers play on."""
    return club.outbox.backlog(table, None) >= _MOST_LINES_AHEAD


def move_for_the_absent(club: Club, table: Table, rng: Random) -> None:
    """Make the decisions of computers and of away players, for a short while."""
    with club.tables.change(table) as change:
        until = time.perf_counter() + _THINKING_SECONDS
        for _ in range(_MOST_MOVES_AT_ONCE):
            prompt = table.prompt_for_the_host()
            if prompt is None or time.perf_counter() > until:
                break
            if not (change.record.seats[prompt.seat].computer and _computer_moves(club, change, prompt, rng)):
                _default(change, Action.of_timeout(prompt))


def _computer_moves(club: Club, change: Change, prompt: Prompt, rng: Random) -> bool:
    table = change.table
    try:
        text = table.rules.players["cpu"](table.match.view(prompt.seat), prompt, rng)
        move = table.parser(prompt.seat, club.network.fold).parse(text)
        if not isinstance(move, Move):
            raise Refusal("not a move")
        change.move(prompt.seat, move)
    except GameFault:
        raise
    except Exception as error:
        log.warning(
            "Game %d: a computer player failed, and takes the default: %s", table.record.id, where_raised(error)
        )
        return False
    return True


def _time_out(change: Change, now: float) -> None:
    table, record = change.table, change.record
    due = [key for key, clock in record.clocks.items() if clocks.is_due(clock, now)]
    turn = table.match.turn
    missed = [prompt.seat for key, prompt in table.prompts.items() if key in due and is_demanded(prompt)]
    for key in due:
        if prompt := table.prompts.get(key):
            _default(change, Action.of_timeout(prompt))
        elif table.match.timer and key == clocks.timer_id(table.match.timer):
            _default(change, Action(kind="timer"))
        clocks.end(table, key)  # should a game leave the decision open, it gets a new clock
    for number in missed:
        seat = record.seats[number]
        if seat.missed_turn != turn:
            seat.missed, seat.missed_turn = seat.missed + 1, turn
        if seat.missed >= _MISSES_UNTIL_AWAY and not seat.away and not table.match.result:
            seat.away = True
            news = f"{call(number)} is away after three time-outs: I take the defaults until they send any command."
            change.announce(news)
            change.tell(number, "You are now away, so I take your defaults at once. Send any command to come back.")


def _default(change: Change, action: Action) -> None:
    try:
        change.perform(action)
    except Refusal as refusal:
        raise GameFault from refusal
