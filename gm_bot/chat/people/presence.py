"""Keeps seats with their holders, and tables with their channels, as people and the bot come and go.

A seat is held by an account if there is one, or else by a connection. A nick alone holds nothing.
"""

from contextlib import suppress

from gm_bot.api import Refusal
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.chat.people.chat_table import ChatTable, ChatTables
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.config import Irc
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.play import clocks
from gm_bot.referee.play.awaited import recap, waiting_for, why_stopped
from gm_bot.referee.seating import seats
from gm_bot.referee.storage import Storage, StorageError


class Presence:
    def __init__(
        self, settings: Irc, network: Network, tables: ChatTables, keeper: TableKeeper, storage: Storage, outbox: Outbox
    ) -> None:
        self.settings = settings
        self._network = network
        self._tables = tables
        self._keeper = keeper
        self._storage = storage
        self._outbox = outbox
        self._told_of_blindness: set[Channel] = set()

    def announce_nick(self, channel: Channel) -> None:
        wanted, nick = self.settings.nick, self._network.nick
        if self._has_own_nick:
            news = f'I have my own nick back: send commands with "/msg {nick}" again.'
        else:
            news = (
                f'The nick {wanted} is not free, so send commands with "/msg {nick}" for now, and nothing to {wanted}.'
            )
        self._outbox.answer(channel, channel, [news], topic="nick")
        for here in self._tables.in_channel(channel.name):
            for seat in filter(here.table.is_playing, here.people):
                self._outbox.note(here, seat, news, holds=_clocks_of(here, seat))
            self._keeper.refresh(here.table)

    def channel_joined(self, channel: Channel) -> None:
        for here in self._tables.speaking_in(channel):
            here.channel, here.silenced, here.probing = channel, False, False
            self._follow_secrecy(here, channel)
            for person in list(channel.members):
                self.recognise(here, person, may_displace=False, with_recap=False)
            self._keeper.touch(here.table)
            if here.record.phase == "playing":
                self._outbox.note(here, None, f"I am back. {_state_of_play(here)}", holds=set(here.record.clocks))
                self._keeper.refresh(here.table)
        if not self._has_own_nick:
            self.announce_nick(channel)
        self._keep_in_sight(channel)

    def channel_changed(self, channel: Channel) -> None:
        self._keep_in_sight(channel)
        for here in self._tables.speaking_in(channel):
            self._follow_secrecy(here, channel)
            here.probing = here.silenced
            was_stopped = here.table.obstacle
            self._keeper.touch(here.table)
            if channel.unheard and not was_stopped and here.table.obstacle:
                self.tell_players(here, f"{here.table.obstacle} It is moderated, so an operator must give me voice.")

    def channel_lost(self, channel: Channel, why: str | None) -> None:
        for here in self._tables.speaking_in(channel):
            if why and here.record.phase == "playing":
                news = f"I was {why} {channel.name}, so game {here.record.id} is paused until I am back."
                for seat in filter(here.table.is_playing, here.people):
                    # By bare nick, since they are out of sight now: the news is no secret.
                    self._outbox.note(here, Person(here.people[seat].nick), news)
            self._tables.lose_channel(here)
            self._keeper.touch(here.table)

    def arrived(self, person: Person, channel: Channel) -> None:
        for here in self._tables.in_channel(channel.name):
            self.recognise(here, person, may_displace=True, with_recap=True)

    def departed(self, person: Person, channel: Channel) -> None:
        for here in self._tables.speaking_in(channel):
            if (number := here.seat_of(person)) is not None:
                del here.people[number]
                self._keeper.touch(here.table)

    def changed(self, person: Person, former_account: str | None) -> None:
        for here in self._tables.around(person):
            number, same = here.seat_of(person), here.table.same
            if number is None:
                self.recognise(here, person, may_displace=person.account != former_account, with_recap=True)
                continue
            account = here.record.seats[number].account
            if same(account, former_account) and not same(account, person.account):
                del here.people[number]  # the seat stays with the account that they have left
            elif here.record.is_live:
                here.sit(number, person)
            self._keeper.touch(here.table)

    def returned(self, person: Person) -> None:
        """A server may keep someone in the channel while no client of theirs is there to read."""
        for here in self._tables.played_by(person):
            if (seat := here.seat_of(person)) is not None and here.table.prompts_of(seat):
                self._recap(here, seat)

    def spoke(self, person: Person) -> None:
        """Someone has addressed the bot, so they are here, reachable and not away."""
        for here in self._tables.around(person):
            self.recognise(here, person, may_displace=True, with_recap=True)
            number, table = here.seat_of(person), here.table
            if number is None:
                continue
            here.spoke_at[number] = table.now()
            clocks.note_presence(table, number)
            if number in here.refusing:
                here.refusing.discard(number)
                self._keeper.refresh(table)
            if here.record.seats[number].away and table.is_playing(number) and table.loaded_match:
                with self._keeper.change(table) as change:
                    seats.come_back(change, number)

    def recognise(self, here: ChatTable, person: Person, may_displace: bool, with_recap: bool) -> None:
        """Seat the person if they are known to own a seat here."""
        if here.channel is None or here.seat_of(person) is not None:
            return
        number, table = self._own_seat(here, person), here.table
        if number is None or (number in here.people and not may_displace):
            return
        seat = here.record.seats[number]
        if not here.record.is_live:
            here.people[number] = person  # for `rematch` and `history`; a finished record keeps its names
        elif here.record.phase == "playing" and table.loaded_match and not seat.left and seat.code_hash is None:
            with suppress(StorageError, Refusal), self._keeper.change(table) as change:  # else, when they next speak
                here.restore_if_it_fails(change)
                here.sit(number, person)
                seats.greet(change, number, self._storage)
        else:
            here.sit(number, person)
            if with_recap and table.prompts and not seat.left:
                self._recap(here, number)
        self._keeper.touch(table)

    def proven_seat(self, here: ChatTable, person: Person) -> int | None:
        """The seat that one message shows its sender to own, though they are out of the bot's sight."""
        same = here.table.same
        for number, seat in enumerate(here.record.seats):
            by_mask = not seat.account and self.settings.trust_hostmask and same(seat.mask, person.mask)
            if seat.is_person_playing and (by_mask or same(seat.account, person.account)):
                return number
        return None

    def tell_players(self, here: ChatTable, text: str) -> None:
        for seat in filter(here.table.is_playing, here.people):
            self._outbox.note(here, seat, text)

    @property
    def _has_own_nick(self) -> bool:
        return self._network.fold(self.settings.nick) == self._network.fold(self._network.nick)

    def _keep_in_sight(self, channel: Channel) -> None:
        live = [here.record for here in self._tables.in_channel(channel.name) if here.record.is_live]
        self._network.look_for(channel, {seat.name for record in live for seat in record.seats if not seat.computer})
        if channel.blindness and channel not in self._told_of_blindness:
            self._outbox.answer(channel, channel, [channel.blindness], topic="blindness")
        self._told_of_blindness = {
            each for each in {*self._told_of_blindness, channel} if each.blindness and each.ready
        }

    def _follow_secrecy(self, here: ChatTable, channel: Channel) -> None:
        """A game that began in the open returns to it with its channel; one that began in secret never does."""
        record = here.record
        is_secret = channel.secret or (record.secret and not record.hidden_meanwhile)
        if record.is_live and is_secret != record.secret:
            record.secret = record.hidden_meanwhile = is_secret
            if record.phase == "playing":
                news = (
                    f"{channel.name} is now private, so game {record.id} is too, and its result will count only here. "
                    '"link" gives its new address.'
                    if is_secret
                    else f"{channel.name} is public again, so game {record.id} is too, at its old address."
                )
                self._outbox.note(here, None, news)

    def _own_seat(self, here: ChatTable, person: Person) -> int | None:
        record, same = here.record, here.table.same
        all_seats = list(enumerate(record.seats))
        for number, seat in all_seats:
            if same(seat.account, person.account):
                return number
        if self.settings.require_account and not person.account:
            return None
        # Whoever has a seat that is out of sight must not come back under another name to look at a second one.
        out_of_sight = [seat.mask or "" for number, seat in all_seats if number not in here.people and not seat.left]
        may_claim = record.is_live and not any(mask.endswith(f"!{person.address}") for mask in out_of_sight)
        for number, seat in all_seats:
            if seat.computer or seat.guest or seat.account or number in here.people:
                continue
            by_name = (record.phase == "open" and not (seat.token_hashes or seat.code_hash)) or (
                may_claim and not seat.held
            )
            if by_name and same(seat.name, person.nick):
                return number
            if self.settings.trust_hostmask and same(seat.mask, person.mask):
                return number
        return None

    def _recap(self, here: ChatTable, number: int) -> None:
        table = here.table
        if self._outbox.has_prompt_for(here, number):
            self._outbox.note(here, number, f"Welcome back. {why_stopped(table) or waiting_for(table)}")
        else:
            self._outbox.note(here, number, f"Welcome back. {recap(table, number)}")


def _clocks_of(here: ChatTable, seat: int) -> set[str]:
    return {key for key, clock in here.record.clocks.items() if clock.seat == seat}


def _state_of_play(here: ChatTable) -> str:
    table = here.table
    try:
        stopped = why_stopped(table) if table.record.paused else None
        return f"Game {table.record.id}, {table.match.turn}. {stopped or waiting_for(table)}"
    except Refusal as refusal:
        return str(refusal)
