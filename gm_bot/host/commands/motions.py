"""`pause`, `abort` and `sub`, which no one player may decide, and `resume`, which any may."""

import time
from collections.abc import Callable

from gm_bot.api import Refusal, call, counted, listed, who
from gm_bot.host import clocks, endings, opening, seats
from gm_bot.host.awaited import waiting_for, why_stopped
from gm_bot.host.change import Change
from gm_bot.host.commands.invitation import nicks_in
from gm_bot.host.network import Person
from gm_bot.host.records import Motion, Seat
from gm_bot.host.request import Request
from gm_bot.host.table import Table

_VOTE_SECONDS = 5 * 60
_DAILY_VOTE_SECONDS = 24 * 3600


def pause(request: Request, _arguments: str) -> None:
    table = _table(request)
    if table.record.paused:
        raise Refusal('The game is already paused. "resume" goes on.')

    def carry(change: Change) -> None:
        change.record.paused = "vote"
        change.announce('The game is paused, and its clocks with it. Any player can "resume".')

    _vote(request, table, "pause", "pause", "pause the game", carry)


def resume(request: Request, _arguments: str) -> None:
    table = _table(request)
    turn = table.match.turn
    if not table.record.paused:
        request.answer([why_stopped(table) or f"The game is running: {turn}. {waiting_for(table)}"])
        return
    with request.change(table) as change:
        change.record.paused = None
        change.announce(f"The game goes on: {turn}. {waiting_for(table)}")


def abort(request: Request, _arguments: str) -> None:
    why = "an admin aborted it" if request.club.is_admin(request.sender) else "its players agreed to abort"
    _vote(
        request,
        _table(request),
        "abort",
        "abort",
        "end the game with no result",
        lambda change: endings.abort(change, why),
    )


def sub(request: Request, arguments: str) -> None:
    club, names = request.club, nicks_in(request, arguments)
    if len(names) != 2:
        raise Refusal('Name the away player and who takes over, as in "sub bob cpu".')
    old, new = names
    table = _table(request, invited=club.same(new, request.sender.nick))
    number = seats.seat_named(club, table, old)
    if number is None or not table.record.seats[number].is_person_playing:
        raise Refusal(f'No player\'s seat is named {old}. "status" shows the players.')
    if not table.record.seats[number].away:
        raise Refusal(f"{old} is not away, so the seat stays theirs. A player is away after three time-outs in a row.")
    person = _substitute(request, table, old, new)

    def carry(change: Change) -> None:
        change.record.rated = False
        name = person.nick if person else opening.computer_name(club, table)
        seats.hand_over(club, change, number, Seat(name=name, computer=person is None, spoke=True), person)
        clocks.restart_for(table, number)
        change.announce(f"{call(number)} takes over from {old}.")

    key = f"sub {number} {club.network.fold(new)}"
    _vote(request, table, key, f"sub {old} {new}", f"give {old}'s seat to {new}", carry, person)
    if not table.record.seats[number].away and person is None:
        club.outbox.forget(table, lambda line: line.to == number)


def _substitute(request: Request, table: Table, old: str, new: str) -> Person | None:
    if new.lower() == "cpu":
        if "cpu" not in table.rules.players:
            raise Refusal(f"{table.rules.title} has no computer player, so I go on taking {old}'s defaults.")
        return None
    if table.rules.has_secrets:
        raise Refusal(f'This game has secrets, so only a computer may take over a seat: "sub {old} cpu".')
    person = opening.present_person(request.club, table, new)
    if person is None:
        raise Refusal(f'{new} is not in {table.record.channel}. Name someone who is, or send "sub {old} cpu".')
    return person


def _table(request: Request, invited: bool = False) -> Table:
    """The sender's own game or, for an admin or a substitute, the one in sight."""
    if not (invited or request.club.is_admin(request.sender)):
        table: Table | None = request.own_seat()[0]
    else:
        table = request.find_table(lambda each: each.record.is_live)
    if table is None:
        raise request.not_seated()
    if table.record.phase == "open":
        raise Refusal('The game has not begun. "start" begins it, and "leave" gives up a seat.')
    return table


def _vote(
    request: Request,
    table: Table,
    key: str,
    command: str,
    aim: str,
    carry: Callable[[Change], None],
    substitute: Person | None = None,
) -> None:
    record, now = table.record, time.time()
    is_admin, seat = request.club.is_admin(request.sender), table.playing_seat_of(request.sender)
    standing = record.motions.get(key)
    if standing is None or standing.expires <= now:
        if seat is None and not is_admin:
            raise Refusal(f'One of the players must propose it first, by sending "{command}".')
        standing = None
    expires = now + (_DAILY_VOTE_SECONDS if record.pace == "daily" else _VOTE_SECONDS)
    motion = standing.model_copy(deep=True) if standing else Motion(proposer=seat, expires=expires)
    if is_admin:
        motion.proposer = None
    elif seat is not None and seat != motion.proposer and seat not in motion.agreed:
        motion.agreed.append(seat)
    motion.accepted |= substitute in (None, request.sender)
    needed, undecided = _votes_needed(table, motion, key)
    wanted = [f"{counted(needed, 'more vote')} from {listed(map(call, undecided), 'or')}"] if needed else []
    wanted += [f"the consent of {substitute.nick}"] if substitute and not motion.accepted else []
    if wanted and motion == standing:
        raise Refusal(f"Your vote is already counted. It still needs {listed(wanted)}.")
    with request.change(table) as change:
        record.motions = {text: each for text, each in record.motions.items() if each.expires > now and text != key}
        if not wanted:
            carry(change)
            return
        record.motions[key] = motion
        asker = request.club.outbox.quiet(request.sender.nick) if seat is None else who(seat)
        change.announce(f'{asker} wants to {aim}. That needs {listed(wanted)}: send "!{command}" to agree.')


def _votes_needed(table: Table, motion: Motion, key: str) -> tuple[int, list[int]]:
    if motion.proposer is None:
        return 0, []
    all_seats = table.record.seats
    others = [number for number, seat in enumerate(all_seats) if seat.has_a_say and number != motion.proposer]
    voters = [number for number in others if not all_seats[number].away]
    if others and not voters and key != "pause":
        raise Refusal('Everyone else is away, so nobody can agree to that. You can "pause", play on, or "resign".')
    undecided = [number for number in voters if number not in motion.agreed]
    majority = len(voters) // 2 + 1 if voters else 0
    return max(0, majority - (len(voters) - len(undecided))), undecided
