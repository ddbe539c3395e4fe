"""What follows when a line is delivered or refused."""

import logging
from collections.abc import Callable

from gm_bot.api import call
from gm_bot.api._text import unstyled
from gm_bot.chat.chat_table import ChatTable
from gm_bot.chat.network import Channel, Person, Undelivered
from gm_bot.chat.sending.line import Line
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.chat.sending.wording import Wording
from gm_bot.referee.reception import Reception

log = logging.getLogger(__name__)
_PROBE_SECONDS = 30
_MOST_ATTEMPTS_UNSTORED = 3


class Delivery:
    def __init__(self, reception: Reception, outbox: Outbox, wording: Wording, shown: Callable[[Line], None]) -> None:
        self._reception = reception
        self.shown = shown  # a question can now be read
        self._outbox = outbox
        self._wording = wording

    def arrived(self, line: Line) -> None:
        self._outbox.finish(line, was_delivered=True)
        here = line.table
        if here and line.to is None and here.silenced:
            log.info("The bot can speak in %s again", here.record.channel)
            here.silenced = here.probing = False
            self._tell_players(here, f"I can speak in {here.record.channel} again, so the game goes on.")
            self._reception.refresh(here.table)
        elif here and line.holds:
            self._reception.refresh(here.table)

    def failed(self, lines: list[Line], target: Person | Channel, why: Undelivered, text: str) -> None:
        is_style_refused = why is Undelivered.REFUSED and isinstance(target, Channel) and text != unstyled(text)
        if is_style_refused and isinstance(target, Channel):
            self._wording.plain_channels.add(target)
        will_pass = is_style_refused or why in (Undelivered.NOT_YET, Undelivered.BUSY)
        for line in lines:
            self._retry(line, will_pass)
        here = lines[0].table if lines else None
        if here is None:
            return
        if why is Undelivered.NOT_YET:
            self._explain_the_wait(here, lines[0])
        elif not will_pass and why is not Undelivered.LINK_LOST:
            if lines[0].to is None and any(line.stored for line in lines):
                self._silence(here)
            elif isinstance(lines[0].to, int) and here.person_at(lines[0].to) is target:
                self._lose(here, lines[0].to)
        self._reception.refresh(here.table)

    def _retry(self, line: Line, will_pass: bool) -> None:
        line.attempt, line.readable = line.attempt + 1, False
        is_for_a_seat = line.table is not None and isinstance(line.to, int | None)
        if line.table and (
            line.stored or (will_pass and is_for_a_seat and (line.holds or line.attempt < _MOST_ATTEMPTS_UNSTORED))
        ):
            line.rest = None
            self._outbox.put_back(line)
        else:
            self._outbox.finish(line)

    def _explain_the_wait(self, here: ChatTable, line: Line) -> None:
        if isinstance(line.to, int) and line.holds and not here.told_of_limit:
            here.told_of_limit = True
            news = "The server limits how many people I may write to, so prompts will be slow. Clocks wait for them."
            self._outbox.note(here, None, f"{news} Giving me voice, or an account, may lift that.")

    def _silence(self, here: ChatTable) -> None:
        if not here.silenced:
            channel = here.record.channel
            log.warning("The bot cannot speak in %s. Give it voice, or lift the ban or mode that stops it", channel)
            self._tell_players(here, f"I cannot speak in {channel}, so the game is paused until an operator lets me.")
        here.silenced, here.probing, here.probe_at = True, False, here.table.now() + _PROBE_SECONDS

    def _lose(self, here: ChatTable, seat: int) -> None:
        here.refusing.add(seat)
        if seat not in here.told_of_refusal and here.record.is_live:
            here.told_of_refusal.add(seat)
            hint = "my private messages do not reach you. Allow them, then send me one, such as"
            self._outbox.note(here, None, f'{call(seat)}: {hint} "status".')

    def _tell_players(self, here: ChatTable, text: str) -> None:
        for seat in here.playing():
            self._outbox.note(here, seat, text)
