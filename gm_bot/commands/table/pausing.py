"""`pause` and `abort`, which no one player may decide, and `resume`, which any may."""

from collections.abc import Sequence

from gm_bot.api import Refusal
from gm_bot.commands import table_choice
from gm_bot.commands.declaration import table_command
from gm_bot.commands.request import Request
from gm_bot.referee import phases
from gm_bot.referee.change import Change
from gm_bot.referee.play import asking
from gm_bot.referee.play.awaited import cause_of_stop, may_be_resumed, waiting_for, why_stopped
from gm_bot.referee.results import endings
from gm_bot.referee.seating import votes
from gm_bot.referee.seating.votes import HOW_VOTES_PASS, Proposal
from gm_bot.referee.table import Table


@table_command(
    "pause",
    f"Stop the game and its clocks. {HOW_VOTES_PASS}",
    fits=lambda _request, table: table.record.has_begun and not table.record.is_set_aside,
    acts=True,
    cues=("pause", "brb", "afk", "a break", "hold on", "be right back", "stop the clock"),
)
def pause(request: Request, table: Table, _arguments: str) -> None:
    by_admin, record = require_a_say(request, table) is None, table.record
    if record.paused == "admin" or (record.paused and not by_admin):
        raise Refusal(f"It is paused already. {cause_of_stop(table)}", cures=["resume"] * may_be_resumed(table))
    # Someone who has lost their connection cannot agree, and a pause is for their sake. At daily pace, all come and go.
    keeper, seats = request.club.referee.keeper, range(len(record.seats) if record.pace != "daily" else 0)
    gone = [seat for seat in seats if not keeper.is_in_reach(table, seat)]
    with request.change(table) as change:
        if has_passed(request, change, Proposal("pause", "pause", "pause the game", excused=gone)):
            phases.advance(change.record, "pause", "admin" if by_admin else "vote")
            cure = "Only an admin can" if by_admin else "Any player can"
            change.announce("The game is paused, and its clocks with it.", how=f'{cure} "resume".')


@table_command(
    "resume",
    "Go on with a paused game. Any one player can.",
    fits=lambda _request, table: table.record.paused is not None,
    acts=True,
    is_timely=lambda request: any(table.record.paused for table in table_choice.in_sight(request)),
    sayings=("unpause",),
    cues=("resume", "unpause", "I'm back", "continue", "carry on"),
)
def resume(request: Request, table: Table, _arguments: str) -> None:
    require_a_say(request, table)
    turn = table.match.turn
    if not table.record.paused:
        request.answer([why_stopped(table) or f"The game is running: {turn}. {waiting_for(table)}"])
        return
    if table.record.paused == "admin" and not request.is_from_admin:
        raise Refusal("An admin paused this game, so only an admin can resume it.")
    with request.change(table) as change:
        request.take_part(change)
        phases.advance(change.record, "resume")
        change.record.active_at = table.now()
        change.announce(f"The game goes on: {turn}. {waiting_for(table)}")
        asking.ask_again(change)


@table_command(
    "abort",
    f"End the game with no result. {HOW_VOTES_PASS}",
    cues=("abort", "cancel game", "stop game", "end game", "abandon game"),
    fits=table_choice.any_table,  # it may be meant for an open table, and would end a game against computers at once
    acts=True,
)
def abort(request: Request, table: Table, _arguments: str) -> None:
    require_a_say(request, table)
    if not request.is_from_admin:
        require_no_tournament(request, table, "only an admin can abort it", cures=["resign"])
    with request.change(table) as change:
        if has_passed(request, change, Proposal("abort", "abort", "end the game with no result")):
            endings.abort(change, "an admin aborted it" if request.is_from_admin else "its players agreed to abort")


def has_passed(request: Request, change: Change, proposal: Proposal) -> bool:
    """Count the sender's vote for it."""
    request.take_part(change)
    return votes.cast(change, request.member, request.is_from_admin, proposal)


def require_no_tournament(request: Request, table: Table, consequence: str, cures: Sequence[str] = ()) -> None:
    if tournament := request.club.referee.tournaments.running(table.record):
        raise Refusal(f"This game is in the tournament {tournament.name}, so {consequence}.", cures=cures)


def require_a_say(request: Request, table: Table) -> int | None:
    """Returns the sender's seat, which an admin may lack."""
    is_outside = request.is_from_admin and table.playing_seat_of(request.member) is None
    seat = None if is_outside else request.seat_at(table, tells_no_secret=True)
    if table.record.phase == "open":
        raise Refusal("The game has not begun.", cures=["start", "leave"])
    return seat
