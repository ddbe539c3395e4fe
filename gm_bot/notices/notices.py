"""Hears the referee's events, and tells whoever is not there. A notice holds only what a spectator may know."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gm_bot.api._text import MENTION, with_names
from gm_bot.people.browsers import Subscription
from gm_bot.people.member import Member
from gm_bot.referee.change import Change
from gm_bot.referee.events import Kind
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.play import clocks
from gm_bot.referee.referee import Referee
from gm_bot.referee.results.endings import outcome
from gm_bot.referee.seating import votes
from gm_bot.referee.table import Table

_NO_GAME = 0  # so a tap on the notice opens the home page
_MOST_MISSED = 5
_MOST_AN_HOUR = 30  # for one member, so that a rival who moves and takes it back cannot use up a server's quota
_MOST_AN_HOUR_TO_BROWSERS = 240


@dataclass(frozen=True)
class Turn:
    """A decision that awaits someone who is not there."""

    member: Member
    table: Table
    seat: int
    occasion: tuple[int, bool]  # it differs for each prompt, and once more when its time is short
    text: str


class Notices:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._keeper = referee.keeper
        self._limit = RateLimit(_MOST_AN_HOUR, 3600)
        self.push: Callable[[str, str], None] = lambda _topic, _text: None
        self._browser_limit = RateLimit(_MOST_AN_HOUR_TO_BROWSERS, 3600)
        self.push_to_browser: Callable[[Subscription, str, int, Callable[[], bool]], None] = lambda *_notice: None
        self.leave_memo: Callable[[str, str], None] = lambda _account, _text: None
        referee.keeper.listeners.append(self._hear)
        referee.director.notify = self._tell_of_tournament

    def tick(self) -> None:
        """Someone who was there when they were asked may have left since. Call it every few seconds."""
        for turn in self.awaited():
            if not self._keeper.is_delayed(turn.table, turn.seat):
                self._tell_of(turn)

    def awaited(self) -> list[Turn]:
        return [turn for table in self._referee.tables if table.is_running for turn in self._turns_at(table)]

    def invite(self, member: Member, table: Table, inviter: str) -> None:
        self._send(member, table, f"{inviter} invites you to {_place(table)}.", by_memo=False)

    def unsubscribe(self, gone: Subscription) -> None:
        members = self._referee.members
        for member in [each for each in members if any(browser.push == gone for browser in each.browsers)]:
            kept = [each.model_copy(update={"push": None}) if each.push == gone else each for each in member.browsers]
            members.touch(member, browsers=kept)

    def _hear(self, change: Change) -> None:
        table, kinds = change.table, [event.kind for event in change.events]
        if Kind.PROMPT in kinds:
            change.on_saved.append(partial(self._tell_of_turns, table))
        for event in change.events:
            if event.kind is Kind.WARNING and not table.prompts[event.prompt].hidden:
                change.on_saved.append(partial(self._warn, table, event.prompt))
            elif event.kind is Kind.QUESTION and event.seat is None:
                change.on_saved.append(partial(self._tell_of_vote, table, event.prompt))
            elif event.kind is Kind.ENDED and event.seat is not None:
                self._tell_of_result(change, event.seat)

    def _turns_at(self, table: Table) -> list[Turn]:
        turns: dict[int, Turn] = {}
        for key, prompt in table.prompts.items():
            seat, clock = table.record.seats[prompt.seat], table.record.clocks[key]
            is_spared = seat.away or seat.holiday or seat.is_computer_playing or clock.routine_move
            if not (prompt.seat in turns or prompt.hidden or is_spared):
                member = self._absent(table, prompt.seat)
                if member:
                    turns[prompt.seat] = Turn(
                        member, table, prompt.seat, (clock.serial, clock.warned), _text(table, key)
                    )
        return list(turns.values())

    def _tell_of_turns(self, table: Table) -> None:
        for turn in self._turns_at(table):
            self._tell_of(turn)

    def _tell_of(self, turn: Turn) -> None:
        own = [clock for clock in turn.table.record.clocks.values() if clock.seat == turn.seat]
        if not any(clock.noticed and clock.serial == turn.occasion[0] for clock in own):
            self._send(turn.member, turn.table, turn.text)
            for clock in own:
                clock.noticed = True
            self._keeper.touch(turn.table)

    def _warn(self, table: Table, key: str) -> None:
        """An idle client or a forgotten tab looks like a player who is there, so this goes to the phone regardless."""
        seat = table.prompts[key].seat
        if member := self._referee.members.get(table.record.seats[seat].member):
            table.record.clocks[key].noticed = True
            self._send(member, table, _text(table, key), by_memo=self._absent(table, seat) is not None)

    def _tell_of_vote(self, table: Table, key: str) -> None:
        vote = table.record.votes[key]
        for seat in [] if vote.agreed else votes.awaited(table, key):  # only as it is proposed
            if member := self._absent(table, seat):
                aim = "" if table.record.secret else f" to {_plain(table, vote.aim)}"
                self._send(member, table, f"A vote{aim} needs you in {_place(table)}.")

    def _tell_of_result(self, change: Change, seat: int) -> None:
        table, member = change.table, self._absent(change.table, seat)
        if member and table.record.seats[seat].held and not member.guest:
            result = f"{table.record.title}: {_plain(table, outcome(table.record))}"
            if not member.has_only_a_browser:  # the home page has it
                change.keep(member, missed=[*member.missed, result][-_MOST_MISSED:])
            news = f"{_place(table)}, is over." if table.record.secret else result
            change.on_saved.append(partial(self._send, member, table, news))

    def _absent(self, table: Table, seat: int) -> Member | None:
        is_here = self._keeper.is_attended(table, seat)
        return None if is_here else self._referee.members.get(table.record.seats[seat].member)

    def _tell_of_tournament(self, member: Member, text: str) -> None:
        self._deliver(member, text, _NO_GAME, by_memo=not member.is_connected)

    def _send(self, member: Member, table: Table, text: str, by_memo: bool = True) -> None:
        self._deliver(member, text, table.record.id, by_memo and table.record.pace == "daily")

    def _deliver(self, member: Member, text: str, game: int, by_memo: bool) -> None:
        subscribed = [each for each in member.browsers if each.push and member.notify != "off"]
        for browser in subscribed if subscribed and self._browser_limit.allow(member.id) else ():
            assert browser.push
            is_signed_in = partial(self._is_signed_in, browser.key_hash)
            self.push_to_browser(browser.push, text, game, is_signed_in)
        by_memo = by_memo and member.account is not None
        if member.notify == "off" or not (member.notify or by_memo) or not self._limit.allow(member.id):
            return
        if member.notify:
            self.push(member.notify, text)
        if by_memo and member.account:
            self.leave_memo(member.account, text)

    def _is_signed_in(self, key_hash: str) -> bool:
        return self._referee.members.with_key(key_hash) is not None


def _plain(table: Table, text: str) -> str:
    return with_names(text, table.record.names_at(table.record.entries)).replace(MENTION, "")


def _place(table: Table) -> str:
    record = table.record
    return f"{record.title}, game {record.id}{'' if record.secret else f' in {record.channel}'}"


def _text(table: Table, key: str) -> str:
    left = clocks.time_to_decide(table, key)
    return f"Your turn in {_place(table)}{'' if left is None else f', {clocks.spell_duration(left)} left'}."
