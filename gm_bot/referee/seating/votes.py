"""What no one player may decide."""

from collections.abc import Collection
from dataclasses import dataclass

from gm_bot.api import Refusal, call, counted, listed, who
from gm_bot.api._text import mentioned
from gm_bot.people.member import Member
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.records import Vote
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
    substitute: Member | None = None  # someone without a seat, who must consent
    excused: Collection[int] = ()  # seats whose votes it does not wait for


def cast(change: Change, voter: Member, is_admin: bool, proposal: Proposal) -> bool:
    """Count the vote, and say whether the proposal has passed."""
    table, record, now = change.table, change.record, change.table.now()
    seat, substitute = table.playing_seat_of(voter), proposal.substitute
    record.votes = {key: vote for key, vote in record.votes.items() if vote.expires > now}
    standing = record.votes.pop(proposal.key, None)
    if standing is None and seat is None and not is_admin:
        raise Refusal(f'One of the players must propose it first, by sending "{proposal.command}".')
    expires = now + (_DAILY_VOTE_SECONDS if record.pace == "daily" else _VOTE_SECONDS)
    fresh = Vote(proposer=seat, expires=expires, command=proposal.command, aim=proposal.aim, subject=proposal.subject)
    vote = standing.model_copy(deep=True) if standing else fresh
    if is_admin:
        vote.proposer = None
    elif seat is not None and seat not in (vote.proposer, *vote.agreed):
        vote.agreed.append(seat)
        vote.opposed = [each for each in vote.opposed if each != seat]
    vote.accepted |= substitute is None or substitute is voter
    needed, undecided = _votes_needed(table, vote, proposal.key, proposal.excused)
    joiner = "and" if needed == len(undecided) else "or"
    wanted = [f"{counted(needed, 'more vote')} from {listed(map(call, undecided), joiner)}"] if needed else []
    wanted += [f"the consent of {substitute.name}"] if substitute and not vote.accepted else []
    if not wanted:
        return True
    if vote == standing:
        raise Refusal(f"Your vote is already counted. It still needs {listed(wanted)}.")
    record.votes[proposal.key] = vote
    asker = mentioned(voter.name) if seat is None else who(seat)
    news = f"{asker} wants to {proposal.aim}. That needs {listed(wanted)}"
    change.announce(f"{news}.")
    change.events[-1] = Event(Kind.QUESTION, None, f'{news}: "{proposal.command}" agrees.', proposal.key)
    return False


def is_open(table: Table, key: str) -> bool:
    return key in table.record.votes and table.record.votes[key].expires > table.now()


def awaited(table: Table, key: str) -> list[int]:
    """The seats that have yet to answer."""
    vote = table.record.votes.get(key)
    if vote is None or vote.proposer is None or not (vote.command and is_open(table, key)):
        return []
    settled = {vote.proposer, vote.subject, *vote.agreed, *vote.opposed}
    return [number for number, seat in enumerate(table.record.seats) if seat.has_a_say and number not in settled]


def awaiting(table: Table, seat: int | None) -> list[str]:
    """The keys of the votes that the seat has yet to answer, the latest first."""
    return [key for key in reversed(table.record.votes) if seat in awaited(table, key)]


def oppose(change: Change, seat: int, key: str) -> None:
    vote = change.record.votes[key]
    vote.opposed.append(seat)
    needed, undecided = _votes_needed(change.table, vote, key, ())
    if len(set(undecided) - set(vote.opposed)) < needed:
        del change.record.votes[key]
        change.announce(f"{who(seat)} says no, so the vote to {vote.aim or vote.command} has failed.")
    else:
        change.announce(f"{who(seat)} says no to the vote to {vote.aim or vote.command}.")


def _votes_needed(table: Table, vote: Vote, key: str, excused: Collection[int]) -> tuple[int, list[int]]:
    if vote.proposer is None:
        return 0, []
    seats, without = table.record.seats, (vote.proposer, vote.subject)
    others = [number for number, seat in enumerate(seats) if seat.has_a_say and number not in without]
    voters = [number for number in others if not (seats[number].away or number in excused)]
    if others and not voters and key != "pause":
        raise Refusal("Everyone else is away, so nobody can agree to that. You may play on.", cures=["pause", "resign"])
    undecided = [number for number in voters if number not in vote.agreed]
    majority = len(voters) // 2 + 1 if voters else 0
    return max(0, majority - (len(voters) - len(undecided))), undecided
