"""All that one input does to one table, gathered so that it is saved whole or not at all."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from gm_bot.api import Move, Options, Refusal, who
from gm_bot.engine.match import Action, Match, Outcome, takes_leavers_out
from gm_bot.engine.trail import Trail
from gm_bot.people.member import Member
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.records import Entry, Standing
from gm_bot.referee.results.audit import chained
from gm_bot.referee.results.view_changes import changes_between
from gm_bot.referee.storage import STEPS_PER_WHOLE_VIEW, StoredAnswer, StoredEntry, StoredLine
from gm_bot.referee.table import Table
from gm_bot.referee.talk import Remark, crowded_out
from gm_bot.referee.tournaments.records import Tournament

_MOVES_REMEMBERED = 8
ROUTINE = "auto"  # the key of a move that the host made for a player who has "auto" on


class GameFault(Exception):
    """The game's own code raised something that is not a refusal."""


class Change:
    def __init__(self, table: Table, origin: object = None) -> None:
        self.table = table
        self.record = table.record
        self.origin = origin  # a front end's own note of where the input came from
        self.entries: list[StoredEntry] = []
        self.standings: list[Standing] = []
        self.tournaments: list[Tournament] = []  # that it begins a game of, or counts in
        self.events: list[Event] = []
        self.lines: list[StoredLine] = []  # which front ends have made of the events, to be kept until delivered
        self.answers: list[StoredAnswer] = []  # to the request that made it, should that be sent again
        self.talk: list[Remark] = []
        self.dropped_talk: list[Remark] = []  # to make room for it
        self.members: dict[str, tuple[Member, dict[str, Any]]] = {}  # with the changes to each
        self.mover: int | None = None  # the person whose move it is, if it is one
        self.afterword = ""  # for the sender: how their words were taken, or why the rest was not carried out
        self.is_cut_short = False  # so the sender must hear the afterword, wherever they typed
        self.is_mid_turn = False  # a computer will move again at once, so its announcements can wait for the rest
        self.seat_order: list[int] | None = None  # if seats have moved: the former number of each
        self.is_new = False  # the table is being saved for the first time
        self.retired: list[Table] = []  # which this one, being new, takes the place of
        self.on_saved: list[Callable[[], None]] = []
        self.on_failure: list[Callable[[], None]] = []

    def announce(self, text: str, for_history: bool = True, how: str = "") -> None:
        """`how` says what to type about it. It is for chat alone, so the journal does not keep it."""
        is_kept = for_history and self.record.has_begun
        self.events.append(Event(Kind.NEWS, None, f"{text} {how}".strip(), aside="" if is_kept else text))
        if is_kept:
            self._journal(Entry(at=time.time(), lines=[(None, text)]))

    def tell(self, seat: int, text: str, how: str = "") -> None:
        """A private word from the host. It stays out of the journal."""
        self.events.append(Event(Kind.NEWS, seat, f"{text} {how}".strip(), aside=text))

    def say(self, remark: Remark) -> None:
        """Someone's own words. They are in no event, and stay out of the journal."""
        table = self.table
        self.talk, self.dropped_talk = [remark], crowded_out(table.talk, remark)

        def saved() -> None:
            table.talk = [*(each for each in table.talk if each not in self.dropped_talk), remark]

        self.on_saved.append(saved)

    def keep(self, member: Member, **changes: Any) -> None:
        """Store a member along with the table. The changes take effect once that is done."""
        self.members.setdefault(member.id, (member, {}))[1].update(changes)

    def begin(self, options: Options) -> None:
        match = self.table.loaded_match = Match(self.table.rules, bytes.fromhex(self.record.seed))
        match.trail = Trail()
        self._play(None, lambda: match.begin(len(self.record.seats), options))

    def move(self, seat: int, move: Move, is_routine: bool = False) -> None:
        table, action, player = self.table, Action.of_move(seat, move), self.record.seats[seat]
        if is_routine:
            action.key = ROUTINE
        self._play(action, partial(table.match.move, seat, move, action), may_be_unseen=bool(move.secret))
        if not player.is_computer_playing:
            self.record.active_at, player.missed, player.moves = table.now(), 0, player.moves + 1
            self.mover = seat
            if seat not in table.latest_moves:
                table.latest_moves[seat] = deque(maxlen=_MOVES_REMEMBERED)
            self.on_saved.append(partial(table.latest_moves[seat].append, action))

    def leave(self, seat: int) -> None:
        self.record.seats[seat].left = True
        if self.table.loaded_match and takes_leavers_out(self.table.rules):
            self.perform(Action(kind="leave", seat=seat))
        elif self.table.loaded_match:
            self.record.seats[seat].played_on = True
            if any(each.has_a_say for each in self.record.seats):
                self.announce(f"A computer plays that seat on. However it does, {who(seat)} counts as last.")

    def perform(self, action: Action) -> None:
        self._play(action, lambda: self.table.match.perform(action))

    def _play(self, action: Action | None, step: Callable[[], Outcome], may_be_unseen: bool = False) -> None:
        table, match = self.table, self.table.match
        turn, awaited = (match.turn, match.prompts.keys()) if action else ("", None)
        try:
            outcome = step()
            lines = outcome.lines
            # Nearly every secret move leaves the spectators' view alone. If not, the next step takes the change in.
            is_unseen = may_be_unseen and None not in dict(lines) and match.prompts.keys() == awaited
            view = table.public_view if is_unseen else match.view(None).model_dump(mode="json")
        except Refusal:
            raise
        except Exception as error:
            raise GameFault from error
        entry = Entry(at=time.time(), action=action, lines=lines, turn=match.turn if match.turn != turn else "")
        if not is_unseen:
            if view.keys() != table.public_view.keys():
                entry.view = view
            else:
                entry.changes = changes_between(table.public_view, view)
            table.public_view = view
        self._journal(entry)
        if action:
            self.record.digest = chained(self.record.digest, action, entry.lines)
        result = match.result
        if result and any(self.record.seats[each].played_on for each in result.winners):
            entry.is_overruled = True
            return
        for message in outcome.messages:
            seat = None if message.seat is None else self.record.seats[message.seat]
            if seat is None or not (seat.is_computer_playing or seat.away):
                kind = Kind.BOARD_ROW if message.block else Kind.ADVICE if message.hint else Kind.NEWS
                self.events.append(Event(kind, message.seat, message.text))

    def _journal(self, entry: Entry) -> None:
        table, record = self.table, self.record
        is_step = entry.is_public
        table.steps += is_step
        if is_step and table.steps % STEPS_PER_WHOLE_VIEW == 0:
            entry.view, entry.changes = table.public_view, []
        self.entries.append(StoredEntry(record.id, record.entries, table.steps if is_step else None, entry))
        record.entries += 1
