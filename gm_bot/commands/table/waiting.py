"""`nudge`, `skip` and `auto`: keeping a game moving."""

from gm_bot.api import Refusal, Words, call, listed, who
from gm_bot.commands import table_choice
from gm_bot.commands.declaration import table_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.table.advice import switch_in
from gm_bot.commands.table.pausing import has_passed, require_a_say
from gm_bot.referee.change import Change
from gm_bot.referee.play import asking, clocks, timeouts
from gm_bot.referee.play.awaited import questions_for, waiting_for, why_stopped
from gm_bot.referee.seating.votes import HOW_VOTES_PASS, Proposal
from gm_bot.referee.table import Table

_LAST_CALL_SECONDS = 10
_UNTIMED_SECONDS = 600  # where a game has no clock, this much without a move counts as half the time


def _awaits_another(request: Request, table: Table) -> bool:
    return any(table.prompts[key].seat != table.seat_of(request.member) for key in _open_decisions(table))


@table_command(
    "nudge [NICK]",
    "Remind whoever is awaited. It works once for each decision.",
    fits=_awaits_another,
    acts=True,
    is_timely=lambda request: any(_awaits_another(request, table) for table in table_choice.own(request)),
    sayings=("poke",),
    cues=("poke", "hurry up", "wake up", "prod", "nudge", "your turn"),
)
def nudge(request: Request, table: Table, arguments: str) -> None:
    own = _at_a_running_game(request, table)
    named = _seat_in(table, arguments) if arguments.strip() else None
    keys = [key for key in _open_decisions(table) if table.prompts[key].seat != own]
    keys = [key for key in keys if named in (None, table.prompts[key].seat)]
    if keys and all(table.holiday_stops(table.prompts[key].seat) for key in keys):
        raise Refusal(waiting_for(table))
    fresh = [key for key in keys if not table.record.clocks[key].nudged]
    if not fresh:
        cures = [f"skip {table.record.name_of(table.prompts[key].seat)}" for key in keys[:1]]
        raise Refusal("They have been nudged already." if keys else "No such player is awaited.", cures=cures)
    with request.change(table) as change:
        seats = list(dict.fromkeys(table.prompts[key].seat for key in fresh))
        for key in fresh:
            change.record.clocks[key].nudged = True
        change.announce(f"{listed(map(call, seats))}: the table is waiting for you.", for_history=False)
        for seat in seats:
            change.tell(seat, "The table is waiting for you.", questions_for(table, seat))
            request.club.questions.put_again(table, seat)


@table_command(
    "skip NICK",
    f"Take a silent player's default now, once half their time has gone. {HOW_VOTES_PASS}",
    examples=("skip bob",),
    fits=_awaits_another,
    acts=True,
)
def skip(request: Request, table: Table, arguments: str) -> None:
    seat, own = _seat_in(table, arguments), _at_a_running_game(request, table)
    keys = [key for key in _open_decisions(table) if table.prompts[key].seat == seat]
    if not keys:
        raise Refusal(f"The game is not waiting for {who(seat)}.")
    if seat == own:
        raise Refusal("You end your own turn by a move.", cures=["moves"])
    _require_silence(table, seat, keys)
    serial = table.record.clocks[keys[0]].serial
    proposal = Proposal(f"skip {seat} {serial}", f"skip {who(seat)}", f"skip {who(seat)}", seat)
    with request.change(table) as change:
        if has_passed(request, change, proposal):
            _skip(change, seat, keys, is_connected=request.club.referee.keeper.is_in_reach(table, seat))


@table_command(
    "auto on|off",
    "Let me make those of your moves that involve no real choice, such as a bare roll.",
    examples=("auto on", "auto off"),
    cues=("auto", "automatically"),
    personal=True,
)
def auto(request: Request, table: Table, arguments: str) -> None:
    is_on, seat = switch_in("auto", arguments), request.seat_at(table)
    require_a_say(request, table)
    with request.change(table) as change:
        request.take_part(change)
        change.record.seats[seat].auto = is_on
        change.tell(seat, "I will make your moves that involve no choice." if is_on else "Every move is yours again.")
        for key, clock in change.record.clocks.items():
            if clock.seat == seat:
                clock.routine_move = asking.routine_move(change.table, key)


def _at_a_running_game(request: Request, table: Table) -> int | None:
    seat = require_a_say(request, table)
    if stopped := why_stopped(table):
        raise Refusal(stopped)
    return seat


def _seat_in(table: Table, arguments: str) -> int:
    words = Words(arguments, table.parser(None).names, None, table.fold)
    seat = words.seat_named(words.take())
    if seat is None or words:
        raise NotUnderstood(f"Name a player: {listed(map(who, range(len(table.record.seats))), 'or')}.")
    return seat


def _open_decisions(table: Table) -> list[str]:
    """Those that anyone may know people to be making."""
    return [
        key
        for key, each in table.prompts.items()
        if not (each.hidden or table.record.seats[each.seat].is_computer_playing)
    ]


def _require_silence(table: Table, seat: int, keys: list[str]) -> None:
    """Only what everyone can see counts here, or a refusal would tell of a secret move."""
    if until := table.record.seats[seat].holiday:
        raise Refusal(f"{who(seat)} is on holiday until {until}, so their clock is stopped.")
    for clock in (table.record.clocks[key] for key in keys):
        if clock.is_spared:
            raise Refusal(f"{who(seat)} has answered a last call, so the rest of the time is theirs.")
        if clock.seconds is None:
            wait = _UNTIMED_SECONDS - (table.now() - max(clock.asked_at, 0))
        else:
            wait = (clocks.time_left(table, clock) or 0) - clock.seconds / 2
        if wait > 0:
            cause = f"{who(seat)} has not had half their time yet. Try in {clocks.spell_duration(wait)}."
            raise Refusal(cause, cures=["nudge"])


def _skip(change: Change, seat: int, keys: list[str], is_connected: bool) -> None:
    if not is_connected:
        change.announce(f"{who(seat)} is skipped.")
        timeouts.time_out(change, keys)
        return
    for clock in (change.record.clocks[key] for key in keys):
        clock.last_call = clock.last_call or change.table.now() + _LAST_CALL_SECONDS
    news = f"I take your default in {_LAST_CALL_SECONDS} s, unless you say anything at all."
    change.announce(f"{call(seat)}: the others vote to skip you. {news}", for_history=False)
    change.tell(seat, f"The others vote to skip you. {news}")
