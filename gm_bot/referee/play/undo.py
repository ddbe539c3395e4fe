"""Taking a move back. The engine's `Trail` holds the rule; here is who may use which form of it."""

from gm_bot.engine.match import Action, Match
from gm_bot.engine.options import read_options
from gm_bot.engine.trail import AGAINST_COMPUTERS, Trail
from gm_bot.referee.change import ROUTINE, Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.play.awaited import questions_for
from gm_bot.referee.storage import Storage
from gm_bot.referee.table import Table

_MOVES_BACK = 3
_LONGEST_REPLAY = 500  # entries; for a longer game it is done beforehand, so that no "undo" holds the bot up


def take_back(change: Change, seat: int, storage: Storage) -> None:
    table, record = change.table, change.record
    trail = table.match.trail or _recover_trail(table, storage)
    alone = record.people == 1
    time_left = _time_left(table, seat)
    undo = Action(kind="undo", seat=seat, name=AGAINST_COMPUTERS if alone else "")
    while trail.is_last_move(seat, ROUTINE):  # the host would only make it again, so the player's own goes too
        change.perform(undo)
        change.events.clear()
    change.perform(undo)
    record.seats[seat].moves += 1
    table.undone += 1
    if not alone and _is_unseen(change, seat):
        change.events.append(Event(Kind.ADVICE, seat, questions_for(table, seat)))
        return
    # The clock runs on, or moving and undoing would stall a game for ever.
    time_left = time_left if time_left is not None else table.left_at_last_move.get(seat)
    clocks.restart_for(table, seat)
    for key in clocks.renew(table):
        clock = record.clocks[key]
        if clock.seat == seat and clock.seconds is not None and time_left is not None and not alone:
            clock.left = min(clock.seconds, time_left)
        asking.ask(change, key)


def _is_unseen(change: Change, seat: int) -> bool:
    """Whether only a new clock could tell rivals of it, since that stops until its prompt has arrived."""
    table = change.table
    running = {key for key, clock in change.record.clocks.items() if clock.seat == seat and clock.deadline is not None}
    asked = {key for key, prompt in table.prompts.items() if prompt.seat == seat}
    is_private = all(event.seat == seat for event in change.events)
    return bool(asked) and asked == running and is_private and not any(asking.routine_move(table, key) for key in asked)


def keep_within_reach(table: Table, storage: Storage) -> None:
    if table.loaded_match and table.loaded_match.trail is None and table.record.entries > _LONGEST_REPLAY:
        _recover_trail(table, storage)


def note_time_left(table: Table, seat: int) -> None:
    """Call it before a person's move."""
    if (left := _time_left(table, seat)) is not None:
        table.left_at_last_move[seat] = left


def forget_settled_moves(table: Table) -> None:
    """Free the positions that no undo can return to."""
    match, record = table.loaded_match, table.record
    if match and match.trail:
        if not record.is_live:
            match.trail = None
        elif record.people == 1:
            person = next(number for number, seat in enumerate(record.seats) if not seat.computer)
            match.trail.keep_moves_of(person, _MOVES_BACK, ROUTINE)
        else:
            match.trail.keep_unsettled(_MOVES_BACK)


def _time_left(table: Table, seat: int) -> float | None:
    own = [
        clocks.time_left(table, each) or 0
        for each in table.record.clocks.values()
        if each.seat == seat and each.seconds
    ]
    return min(own, default=None)


def _recover_trail(table: Table, storage: Storage) -> Trail:
    trail = table.match.trail = _replayed_trail(table, storage)
    forget_settled_moves(table)
    return trail


def _replayed_trail(table: Table, storage: Storage) -> Trail:
    """The positions before the latest moves are not stored, so after a restart they are worked out again."""
    record = table.record
    match = Match(table.rules, bytes.fromhex(record.seed))
    trail = match.trail = Trail()
    try:
        match.begin(len(record.seats), read_options(table.rules.options_type, record.options))
        for entry in storage.journal(record.id):
            if entry.action:
                match.perform(entry.action)
    except Exception:  # a rule has been corrected since, or the journal is damaged
        return Trail()
    return trail if match.snapshot == table.match.snapshot else Trail()
