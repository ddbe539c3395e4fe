"""`pause` and `abort`, which no one player may decide, and `resume`, which any may."""

from gm_bot.api import Refusal
from gm_bot.referee import phases
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play import asking
from gm_bot.referee.play.awaited import waiting_for, why_stopped
from gm_bot.referee.results import endings
from gm_bot.referee.seating import votes
from gm_bot.referee.seating.votes import HOW_VOTES_PASS, Proposal
from gm_bot.referee.submission import Answer, NotSeated, Submission


@host_command(
    "pause",
    f"Stop the game and its clocks. {HOW_VOTES_PASS}",
    sayings=("brb", "afk"),
    cues=("pause", "break", "sec", "moment", "hang on", "right back", "stop clock"),
    needs_seat=True,
    acts=True,
)
def pause(submission: Submission, _arguments: str) -> Answer:
    require_a_say(submission)
    table, sender = submission.table, submission.sender
    by_admin = sender.is_admin and not table.is_playing(sender.seat)
    if table.record.paused == "admin" or (table.record.paused and not by_admin):
        raise Refusal(f"It is paused already. {why_stopped(table)}")
    with submission.change() as change:
        if votes.cast(change, sender, Proposal("pause", "pause", "pause the game")):
            phases.advance(change.record, "pause", "admin" if by_admin else "vote")
            cure = "Only an admin can" if by_admin else "Any player can"
            change.announce(f'The game is paused, and its clocks with it. {cure} "resume".')
    return Answer()


@host_command(
    "resume",
    "Go on with a paused game. Any one player can.",
    sayings=("unpause",),
    cues=("resume", "unpause", "i'm back"),
    needs_seat=True,
    acts=True,
)
def resume(submission: Submission, _arguments: str) -> Answer:
    require_a_say(submission)
    table = submission.table
    turn = table.match.turn
    if not table.record.paused:
        return Answer([why_stopped(table) or f"The game is running: {turn}. {waiting_for(table)}"])
    if table.record.paused == "admin" and not submission.sender.is_admin:
        raise Refusal("An admin paused this game, so only an admin can resume it.")
    with submission.change() as change:
        phases.advance(change.record, "resume")
        change.record.active_at = table.now()
        change.announce(f"The game goes on: {turn}. {waiting_for(table)}")
        asking.ask_again(change)
    return Answer()


@host_command(
    "abort",
    f"End the game with no result. {HOW_VOTES_PASS}",
    cues=("abort", "cancel game", "stop game", "end game", "abandon game"),
    needs_seat=True,
    acts=True,
)
def abort(submission: Submission, _arguments: str) -> Answer:
    require_a_say(submission)
    sender = submission.sender
    with submission.change() as change:
        if votes.cast(change, sender, Proposal("abort", "abort", "end the game with no result")):
            endings.abort(change, "an admin aborted it" if sender.is_admin else "its players agreed to abort")
    return Answer()


def require_a_say(submission: Submission) -> None:
    table, sender = submission.table, submission.sender
    if not (table.is_playing(sender.seat) or (sender.is_admin and table.record.is_live)):
        raise NotSeated
    if table.record.phase == "open":
        raise Refusal('The game has not begun. "start" begins it, and "leave" gives up a seat.')
