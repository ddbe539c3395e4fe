"""Keeps each member's one open question: the last thing put to them, by the bot, a vote or a game."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gm_bot.commands.speaker import Rooms
from gm_bot.language import read_at_table
from gm_bot.people.member import Member
from gm_bot.people.question import Question
from gm_bot.referee.change import Change
from gm_bot.referee.events import Kind
from gm_bot.referee.referee import Referee
from gm_bot.referee.seating import votes
from gm_bot.referee.storage import StorageError
from gm_bot.referee.table import Table

_SECONDS = 300  # for the bot's own; a vote and a prompt last as long as they do


class OpenQuestions:
    """A question is saved before it is said, so that after a crash no `yes` goes to an older one."""

    def __init__(self, referee: Referee, rooms: Rooms) -> None:
        self._referee = referee
        self._members = referee.members
        self._rooms = rooms
        referee.keeper.listeners.append(self._hear)

    def put(self, member: Member, question: Question, table: Table | None) -> Question:
        question = self._bound(member, question, table)
        self._members.touch(member, question=question)
        if self._members.is_stored(member):
            with suppress(StorageError):  # no answer could be saved either
                self._members.save(member)
        return question

    def _put_with(self, change: Change, seat: int, question: Question) -> None:
        """To whoever plays that seat, if the change is saved."""
        for member in self._playing(change.table, seat, change):
            bound = self._bound(member, question, change.table)
            if self._members.is_stored(member) or member.id in change.members:
                change.keep(member, question=bound)
            else:
                change.on_saved.append(partial(self._members.touch, member, question=bound))

    def end(self, member: Member) -> None:
        if member.question and not member.question.has_ended:
            self._members.touch(member, question=member.question.ended())

    def reopen(self, member: Member, question: Question | None) -> None:
        """The line that ended it could not be saved, so it may be sent again."""
        if question and member.question == question.ended():
            self._members.touch(member, question=question)

    def forget_ended(self, member: Member) -> None:
        """They have moved on, so a `yes` can no longer be a late answer to it."""
        if member.question and member.question.has_ended:
            self._members.touch(member, question=None)

    def shown(self, table: Table, key: str, could_have_seen: Callable[[Table, str], bool]) -> None:
        """A question has only now reached its readers. Where it has come after a newer one, that one ends."""
        seats = [table.prompts[key].seat] if key in table.prompts else votes.awaited(table, key)
        for member in [each for seat in seats for each in self._playing(table, seat)]:
            newer = member.question
            if newer is None or (
                newer.table == table.record.id and (newer.key == key or {newer.key, key} <= table.prompts.keys())
            ):
                continue
            at = self._referee.tables.numbered(newer.table or 0)
            if (at is None or could_have_seen(at, newer.key)) and _takes_an_answer(table, key):
                self._members.touch(member, question=newer.model_copy(update={"lapses_at": 0.0}))

    def put_again(self, table: Table, seat: int) -> None:
        """The seat's prompts are being repeated unasked, so the next `yes` may be meant for them."""
        for key in [key for key, prompt in table.prompts.items() if prompt.seat == seat]:
            self.shown(table, key, lambda _table, _key: True)

    def stands(self, member: Member, question: Question) -> bool:
        is_in_time = question.lapses_at is None or time.time() < question.lapses_at
        return is_in_time and self.is_unchanged(member, question)

    def is_unchanged(self, member: Member, question: Question) -> bool:
        """Whether what it asked about is still as it was."""
        if question.table is None:
            return True
        table = self._referee.tables.numbered(question.table)
        if table is None:
            return False
        if question.topic == "prompt":
            return question.key in table.prompts
        if question.topic == "vote":
            return votes.is_open(table, question.key)
        return question.position == _position(table, member)

    def _playing(self, table: Table, seat: int, change: Change | None = None) -> list[Member]:
        """The seat's own member, and anyone who is playing it for them just now."""
        own = table.record.seats[seat].member
        found = [change.members[own][0] if change and own in change.members else self._members.get(own)]
        if not table.has_secrets and (speaker := self._rooms.speaker_at(table, seat)) and speaker.member.id != own:
            found.append(speaker.member)
        return list(filter(None, found))

    def _hear(self, change: Change) -> None:
        table = change.table
        for event in change.events:
            if event.kind is Kind.PROMPT and event.prompt in table.prompts:
                self._put_with(change, table.prompts[event.prompt].seat, Question(topic="prompt", key=event.prompt))
            elif event.kind is Kind.QUESTION and event.seat is None:
                for seat in votes.awaited(table, event.prompt):
                    self._put_with(change, seat, about_the_vote(table, event.prompt))
            elif event.kind is Kind.QUESTION and event.seat is not None:
                self._put_with(change, event.seat, Question(topic="invitation", yes=event.command, key=event.prompt))

    def _bound(self, member: Member, question: Question, table: Table | None) -> Question:
        last, is_the_bots = member.question, question.topic not in ("prompt", "vote")
        is_new = last is not None and (last.table, last.key) != (table and table.record.id, question.key)
        facts = {
            "table": table and table.record.id,
            "position": _position(table, member) if table and is_the_bots else "",
            "lapses_at": time.time() + _SECONDS if is_the_bots else None,
            "displaces": last is not None and (self.stands(member, last) if is_new else last.displaces),
        }
        return question.model_copy(update=facts)


def about_the_vote(table: Table, key: str) -> Question:
    command = table.record.votes[key].command
    return Question(topic="vote", key=key, yes=command, no=f"vote no {command}")


def _takes_an_answer(table: Table, key: str) -> bool:
    if key not in table.prompts:
        return True
    seat = table.prompts[key].seat
    reading = read_at_table("yes", table.match, table.parser(seat), table.match.choices_of(seat))
    return reading is not None and reading.is_certain and not reading.is_refused


def _position(table: Table, member: Member) -> str:
    record, seat = table.record, table.seat_of(member)
    return f"{record.phase}|{record.turn}|{'' if seat is None else record.seats[seat].progress}"
