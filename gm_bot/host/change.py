"""All that one input does to one table, gathered so that it is saved whole or not at all."""

import time
from collections import Counter
from collections.abc import Callable

from gm_bot.api import Move, Options, Refusal, counted
from gm_bot.api._play import Message, without_stale_hints
from gm_bot.engine.match import Action, Match, Outcome
from gm_bot.host import clocks
from gm_bot.host.audit import chained
from gm_bot.host.network import SEAM, Person
from gm_bot.host.records import Entry, Standing
from gm_bot.host.table import Table


class GameFault(Exception):
    """The game's own code raised something that is not a refusal."""


class Change:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.record = table.record
        self.entries: list[Entry] = []
        self.standings: list[Standing] = []
        self.messages: list[Message] = []
        self.asked: dict[str, int | None] = {}  # new clocks, with the audience of the line that starts each
        self.answer_to: Person | None = None  # someone who wrote in private, and so must hear something there
        self.afterword = ""  # for them: why the rest of their line was not carried out
        self._told: set[int | None] = set()

    def announce(self, text: str, for_history: bool = True) -> None:
        self.messages.append(Message(None, text))
        if for_history and self.record.phase not in ("open", "lapsed"):
            self.entries.append(Entry(at=time.time(), lines=[(None, text)]))

    def tell(self, seat: int, text: str) -> None:
        """A private word from the host. It stays out of the journal, so it may hold a code."""
        self.messages.append(Message(seat, text))
        self._told.add(seat)

    def repeat_in_private(self, seat: int, text: str) -> None:
        """Bring public news to someone who plays by private message, unless they get the announcements anyway."""
        gets_a_copy = (
            self.answer_to is not None and self.table.seat_of(self.answer_to) == seat and seat not in self._told
        )
        if seat in self.table.in_private and self.table.reach(seat) and not gets_a_copy:
            self.messages.append(Message(seat, text))

    def begin(self, options: Options) -> None:
        match = Match(self.table.rules, bytes.fromhex(self.record.seed))
        self.table.loaded_match = match
        self._play(None, lambda: match.begin(len(self.record.seats), options))

    def move(self, seat: int, move: Move) -> None:
        if not self.record.seats[seat].computer:
            self.record.active_at, self.record.seats[seat].missed = time.time(), 0
        self._play(Action.of_move(seat, move), lambda: self.table.match.move(seat, move))

    def leave(self, seat: int) -> None:
        self.record.seats[seat].left, self.record.seats[seat].code_hash = True, None
        self.perform(Action(kind="leave", seat=seat))

    def perform(self, action: Action) -> None:
        self._play(action, lambda: self.table.match.perform(action))

    def ask_anew(self) -> None:
        """Put each decision that has newly come up to its seat."""
        table = self.table
        for key in clocks.renew(table):
            prompt = table.prompts.get(key)
            if prompt is None:
                self.asked[key] = None
            elif not (self.record.seats[prompt.seat].computer or self.record.seats[prompt.seat].away):
                try:
                    question = table.match.ask(prompt)
                except Exception as error:
                    raise GameFault from error
                seconds = clocks.time_to_decide(table, self.record.clocks[key])
                limit = "" if seconds is None else f" ({clocks.spell_duration(seconds)})"
                self.messages.append(Message(question.seat, question.text + limit))
                self.asked[key] = question.seat
                if question.seat is None:
                    self.repeat_in_private(prompt.seat, question.text + limit)

    def packed(self) -> dict[int | Person | None, str]:
        """One text for each audience: the sender first, then the channel, then the other seats."""
        texts: dict[int | Person | None, list[str]] = {}
        sender: int | Person | None = None
        if self.answer_to:
            seat = self.table.seat_of(self.answer_to) if self.record.phase != "open" else None
            sender = self.answer_to if seat is None else seat
            texts[sender] = []
        texts[None] = []
        for message in without_stale_hints(self.messages):
            if not message.block:
                texts.setdefault(message.seat, []).append(message.text)
        if sender is not None:
            if sender not in self._told:
                texts[sender] = texts[None] + texts[sender] or ["Done."]
            if self.afterword:
                texts[sender].append(self.afterword)
        for board_seat, rows in Counter(message.seat for message in self.messages if message.block).items():
            texts.get(board_seat, []).append(f"The board follows, in {counted(rows, 'line')}.")
        return {audience: SEAM.join(parts) for audience, parts in texts.items() if parts}

    def _play(self, action: Action | None, step: Callable[[], Outcome]) -> None:
        try:
            messages = step().messages
            view = self.table.match.view(None).model_dump(mode="json")
        except Refusal:
            raise
        except Exception as error:
            raise GameFault from error
        changed = {key: value for key, value in view.items() if self.table.public_view.get(key, self) != value}
        self.table.public_view = view
        lines = [(message.seat, message.text) for message in messages if not (message.block or message.hint)]
        self.entries.append(Entry(at=time.time(), action=action, lines=lines, view=changed))
        if action:
            self.record.digest = chained(self.record.digest, action, lines)
        for message in messages:
            seat = None if message.seat is None else self.record.seats[message.seat]
            if seat is None or not (seat.computer or seat.away):
                self.messages.append(message)
                if not (message.block or message.hint):
                    self._told.add(message.seat)
