"""What the clocks bring about: warnings, defaults, and the end of a table that never began."""

from gm_bot.api import Prompt, Refusal, call
from gm_bot.engine.match import Action, is_demanded
from gm_bot.referee.change import Change, GameFault
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.play import clocks
from gm_bot.referee.results import endings
from gm_bot.referee.table import Table

_LOBBY_SECONDS = 15 * 60
_DAILY_LOBBY_SECONDS = 24 * 3600
_MISSES_UNTIL_AWAY = 3


def watch_the_time(keeper: TableKeeper, table: Table) -> None:
    record, now = table.record, table.now()
    if record.phase == "open":
        patience = _DAILY_LOBBY_SECONDS if record.pace == "daily" else _LOBBY_SECONDS
        if now >= record.opened_at + patience:
            with keeper.change(table) as change:
                endings.abort(change, f"it did not begin within {'a day' if record.pace == 'daily' else '15 minutes'}")
    if not table.is_running:
        return
    due_at = {key: clocks.due_at(clock) for key, clock in record.clocks.items()}
    overdue = {key: now - moment for key, moment in due_at.items() if moment is not None and moment <= now + 1e-6}
    # An answer sent in time may still be on its way.
    due = [key for key, late in overdue.items() if all(end.has_heard_all(table, late) for end in keeper.front_ends)]
    if due:
        with keeper.change(table) as change:
            time_out(change, due)
    elif warnings := [key for key in table.prompts if key not in overdue and _needs_warning(table, key)]:
        with keeper.change(table) as change:
            for key in warnings:
                _warn(change, key)


def time_out(change: Change, due: list[str]) -> None:
    table, record = change.table, change.record
    turn = table.match.turn
    missed = [prompt.seat for key, prompt in table.prompts.items() if key in due and is_demanded(prompt)]
    for key in due:
        if prompt := table.prompts.get(key):
            take_default(change, Action.of_timeout(prompt))
        elif table.match.timer and key == clocks.timer_id(table.match.timer):
            take_default(change, Action(kind="timer"))
        clocks.end(table, key)  # should a game leave the decision open, it gets a new clock
    for number in missed:
        seat, table.timed_out_at[number] = record.seats[number], table.now()
        if seat.missed_turn != turn:
            seat.missed, seat.missed_turn = seat.missed + 1, turn
        if seat.missed >= _MISSES_UNTIL_AWAY and not seat.away and not table.match.result:
            seat.away = True
            change.announce(f"{call(number)} is away after three missed turns: I take the defaults until they speak.")
            change.tell(number, "You are now away, so I take your defaults at once.", "Send any command to come back.")


def take_default(change: Change, action: Action) -> None:
    try:
        change.perform(action)
    except Refusal as refusal:
        raise GameFault from refusal


def _needs_warning(table: Table, key: str) -> bool:
    return key in table.record.clocks and clocks.needs_warning(table, key)


def _warn(change: Change, key: str) -> None:
    table = change.table
    prompt = table.prompts[key]
    change.record.clocks[key].warned = True
    left = clocks.spell_duration(clocks.time_to_decide(table, key) or 0)
    text = f'{left} left to {prompt.decision}. {_consequence(table, prompt)} "moves" shows your choices.'
    change.events.append(Event(Kind.WARNING, prompt.seat, " ".join(text.split()), key))


def _consequence(table: Table, prompt: Prompt) -> str:
    try:
        consequence = table.rules.default(table.match.view(prompt.seat), prompt)
    except Exception as error:
        raise GameFault from error
    return consequence
