"""Runs the tournaments. Each step is one transaction and follows from what is stored, so a kill only delays it."""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from gm_bot.api import Refusal, listed
from gm_bot.engine.match import AnyRules
from gm_bot.engine.registry import Registry
from gm_bot.people.member import Member
from gm_bot.problem import where_raised
from gm_bot.referee.change import Change
from gm_bot.referee.play.clocks import spell_duration
from gm_bot.referee.records import Seat
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.storage import StorageError
from gm_bot.referee.tournaments import counting, stages, wording
from gm_bot.referee.tournaments.book import Book
from gm_bot.referee.tournaments.herald import Herald
from gm_bot.referee.tournaments.records import Bout, Tournament
from gm_bot.referee.tournaments.scoring import standings
from gm_bot.referee.tournaments.stalls import Stalls

if TYPE_CHECKING:
    from gm_bot.referee.referee import Referee

log = logging.getLogger(__name__)
_DAY = 24 * 3600
_REMINDERS = (_DAY, 15 * 60)  # seconds before the start
_TOO_LATE_SECONDS = 2 * 3600  # after which those who came for it will have gone
_LONGEST_OPEN_SECONDS = 14 * _DAY  # with no time set
_STEPS_AT_ONCE = 6  # so that making a large round's tables holds up no move


class Director:
    def __init__(self, referee: "Referee", registry: Registry, book: Book) -> None:
        self._referee = referee
        self._registry = registry
        self._book = book
        self._herald = Herald(book)
        self._stalls = Stalls(referee.keeper)
        self.notify: Callable[[Member, str], None] = lambda _member, _text: None
        referee.keeper.listeners.append(self._hear)

    def tick(self) -> None:
        for tournament in self._book:
            self.attend_to(tournament.id)

    def attend_to(self, number: int) -> None:
        """Take whatever steps are due."""
        for _ in range(_STEPS_AT_ONCE):
            if (tournament := self._book.at_hand(number)) is None:
                return
            try:
                has_changed = self._herald.tell(tournament, self._referee.venue)
                if not (has_changed or (tournament.is_live and self._step_or_cancel(tournament))):
                    return
            except StorageError:
                return  # the next tick tries again

    def end(self, draft: Tournament) -> None:
        """Save one that has finished or been cancelled, with next week's if it repeats."""
        self._book.save(draft, *filter(None, [stages.successor(draft, self._book.next_id)]))
        log.info("Tournament %d (%s in %s) is %s", draft.id, draft.game, draft.channel, draft.state)
        rows = standings(draft) if draft.state == "finished" else []
        winners = listed(wording.winners_of(draft, rows))
        for row in rows if winners else ():
            own = wording.standing_of(draft, row)
            self._notify(draft, [row.record], f"is over, won by {winners}. {own}", in_secret="is over.")
        if draft.state == "cancelled":
            self._notify(draft, draft.active, "is cancelled.")

    def _save(self, draft: Tournament) -> None:
        if draft.is_live:
            self._book.save(draft)
        else:
            self.end(draft)

    def _step_or_cancel(self, tournament: Tournament) -> bool:
        try:
            return self._step(tournament, self._registry.get(tournament.game))
        except StorageError:
            raise
        except Exception as error:  # it would fail again at every tick
            cause = error.cause if isinstance(error, Refusal) else where_raised(error)
            log.error("Tournament %d (%s) failed: %s", tournament.id, tournament.game, cause)
            stages.cancel(draft := tournament.draft(), "its games cannot be started. The operator's log says why")
            draft.weekly_from = None
            self.end(draft)
            return True

    def _step(self, tournament: Tournament, rules: AnyRules) -> bool:
        if not tournament.secret and self._referee.venue.is_secret(tournament.channel):
            self._book.save(tournament.model_copy(update={"secret": True}))
            return True
        if tournament.state == "open":
            return self._await_the_start(tournament, rules)
        waiting = [bout for bout in tournament.current if not bout.is_over]
        if bout := next((each for each in waiting if each.game is None), None):
            self._make_table(tournament, bout, rules)
            return True
        if waiting:
            return any(self._watch(tournament, bout) for bout in waiting)
        is_season = tournament.format == "season"
        if stages.is_on_a_break(tournament) or (is_season and not stages.is_over(tournament, rules)):
            return False
        draft = self._with_those_who_may_play(tournament)
        if stages.is_over(draft, rules):
            stages.finish(draft)
        elif draft.round and draft.break_until is None:
            stages.take_a_break(draft)
        else:
            stages.pair(draft, rules)
        self._save(draft)
        return True

    def _await_the_start(self, tournament: Tournament, rules: AnyRules) -> bool:
        now, at = time.time(), tournament.at
        if at and any(tournament.reminded_at < at - before <= now < at for before in _REMINDERS):
            self._remind(tournament, at - now)
            return True
        if now < (at or tournament.opened_at + _LONGEST_OPEN_SECONDS):
            return False
        draft = self._with_those_who_may_play(tournament)
        if at is None:
            stages.cancel(draft, "it was not started within two weeks")
        elif now > at + _TOO_LATE_SECONDS and draft.pace != "daily" and draft.format != "season":
            stages.cancel(draft, "I was not running when it was to begin")
        elif len(draft.active) < stages.fewest_players(draft, rules):
            stages.cancel(draft, "too few have joined")
        else:
            stages.begin(draft)
        self._save(draft)
        return True

    def _remind(self, tournament: Tournament, seconds: float) -> None:
        draft, news = tournament.draft(), f"begins in {spell_duration(seconds)}."
        called = f" Playing: {', '.join(map(draft.name_of, draft.active))}." if draft.active else ""
        way = f" {wording.way_in(draft)}" * (draft.format != "season")
        draft.reminded_at, draft.news = time.time(), [*draft.news, f"It {news}{called}{way}"]
        self._book.save(draft)
        self._notify(draft, draft.active, news)

    def _with_those_who_may_play(self, tournament: Tournament) -> Tournament:
        """A draft, in which each has the name that they go by now."""
        draft, bans = tournament.draft(), self._referee.bans
        for record in draft.active if draft.format != "season" else ():
            member = self._referee.members.get(draft.entrants[record].member)
            if member is None or bans.holds(member, member.account, member.mask, draft.channel):
                draft.amend_entry(record, out="withdrawn")
            else:
                draft.amend_entry(record, name=member.name)
        return draft

    def _make_table(self, tournament: Tournament, bout: Bout, rules: AnyRules) -> None:
        """It takes up none of its channel's room, so a full channel does not stop it."""
        referee, draft = self._referee, tournament.draft()
        players = [each for record in bout.players if (each := referee.members.get(draft.entrants[record].member))]
        if len({each.id for each in players}) < len(bout.players):  # one has been forgotten since the pairing
            draft.amend_bout(bout, is_void=True)
            self._book.save(draft)
            return
        terms = lobby.Terms(rules, draft.pace, draft.options)
        table = lobby.new_table(referee.tables, draft.channel, terms, draft.secret)
        table.record.sponsor = f"game {table.record.id}"  # so that each table has its own share of the bot's lines
        table.record.tournament, table.record.holidays = draft.id, draft.holidays
        draft.amend_bout(bout, game=table.record.id, page_key=table.record.page_key)
        with referee.keeper.change(table) as change:
            for number, (record, member) in enumerate(zip(bout.players, players, strict=True)):
                change.record.seats.append(Seat(name=draft.name_of(record)))
                seats.sit(change, number, member)
            self._book.save_with(change, draft)
            change.announce(f"Tournament {draft.name}, {wording.stage_of(draft)}:", for_history=False)
            lobby.begin(change, 0, 0, referee.storage, draft.pace)

    def _watch(self, tournament: Tournament, bout: Bout) -> bool:
        table = self._referee.tables.numbered(bout.game or 0)
        if table and table.record.is_live:
            self._stalls.watch(table)
            return False
        # Only upkeep while the bot was stopped, or a damaged row, ends a game unheard.
        stored = table or self._referee.storage.table(bout.game or 0)
        draft = counting.with_result(tournament, stored.record) if stored and stored.record.is_over else None
        if draft is None:
            (draft := tournament.draft()).amend_bout(bout, is_void=True)
        self._book.save(draft)
        return True

    def _hear(self, change: Change) -> None:
        if change.record.is_over and not change.talk:
            for tournament in self._book.live_in(change.record.channel):
                if draft := counting.with_result(tournament, change.record):
                    self._book.save_with(change, draft)

    def _notify(self, tournament: Tournament, records: list[str], text: str, in_secret: str = "") -> None:
        """A notice passes through others' servers, so it tells nothing of a secret channel."""
        news = f"Your tournament {in_secret or text}" if tournament.secret else f"Tournament {tournament.name} {text}"
        for record in records:
            if member := self._referee.members.get(tournament.entrants[record].member):
                self.notify(member, news)
