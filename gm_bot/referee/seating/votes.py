"""What no one player may decide."""

from dataclasses import dataclass

from gm_bot.api import Refusal, call, counted, listed, who
from gm_bot.api._text import mentioned
from gm_bot.referee.change import Change
from gm_bot.referee.records import Vote
from gm_bot.referee.submission import Sender
from gm_bot.referee.table import Table

_VOTE_SECONDS = 5 * 60
_DAILY_VOTE_SECONDS = 24 * 3600
HOW_VOTES_PASS = "It takes a majority of the other people who are not away, or an admin."


@dataclass(frozen=True)
class Proposal:
    key: str
    command: str  # by which others agree
    aim: str
    subject: int | None = None  # a seat that it is about, and that has no vote in it
    needs_consent_of: str = ""  # someone without a seat


def cast(change: Change, sender: Sender, proposal: Proposal) -> bool:
    """Count the sender's vote, and say whether the proposal has passed."""
    table, record, now = change.table, change.record, change.table.now()
    seat = sender.seat if table.is_playing(sender.seat) else None
    record.votes = {key: vote for key, vote in record.votes.items() if vote.expires > now}
    standing = record.votes.pop(proposal.key, None)
    if standing is None and seat is None and not sender.is_admin:
        raise Refusal(f'One of the players must propose it first, by sending "{proposal.command}".')
    expires = now + (_DAILY_VOTE_SECONDS if record.pace == "daily" else _VOTE_SECONDS)
    vote = (
        standing.model_copy(deep=True) if standing else Vote(proposer=seat, expires=expires, command=proposal.command)
    )
    if sender.is_admin:
        vote.proposer = None
    elif seat is not None and seat != vote.proposer and seat not in vote.agreed:
        vote.agreed.append(seat)
    vote.accepted |= not proposal.needs_consent_of or table.same(proposal.needs_consent_of, sender.name)
    needed, undecided = _votes_needed(table, vote, proposal.key, proposal.subject)
    wanted = [f"{counted(needed, 'more vote')} from {listed(map(call, undecided), 'or')}"] if needed else []
    wanted += [] if vote.accepted else [f"the consent of {proposal.needs_consent_of}"]
    if not wanted:
        return True
    if vote == standing:
        raise Refusal(f"Your vote is already counted. It still needs {listed(wanted)}.")
    record.votes[proposal.key] = vote
    asker = mentioned(sender.name) if seat is None else who(seat)
    change.announce(f'{asker} wants to {proposal.aim}. That needs {listed(wanted)}: "{proposal.command}" agrees.')
    return False


def awaiting(table: Table, seat: int | None) -> str | None:
    """The key of the latest vote that the seat has yet to answer."""
    for key, vote in reversed(table.record.votes.items()):
        if (
            vote.expires > table.now()
            and vote.command
            and seat not in (None, vote.proposer, *vote.agreed, *vote.opposed)
        ):
            return key
    return None


def oppose(change: Change, seat: int, key: str) -> None:
    vote = change.record.votes[key]
    vote.opposed.append(seat)
    needed, undecided = _votes_needed(change.table, vote, key, None)
    if len(set(undecided) - set(vote.opposed)) < needed:
        del change.record.votes[key]
        change.announce(f'{who(seat)} says no, so the vote on "{vote.command}" has failed.')
    else:
        change.announce(f'{who(seat)} says no to "{vote.command}".')


def _votes_needed(table: Table, vote: Vote, key: str, subject: int | None) -> tuple[int, list[int]]:
    if vote.proposer is None:
        return 0, []
    seats = table.record.seats
    others = [number for number, seat in enumerate(seats) if seat.has_a_say and number not in (vote.proposer, subject)]
    voters = [number for number in others if not seats[number].away]
    if others and not voters and key != "pause":
        raise Refusal('Everyone else is away, so nobody can agree to that. You can "pause", play on, or "resign".')
    undecided = [number for number in voters if number not in vote.agreed]
    majority = len(voters) // 2 + 1 if voters else 0
    return max(0, majority - (len(voters) - len(undecided))), undecided
