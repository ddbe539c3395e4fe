"""Keeps seats with their holders, and tables with their channels, as people and the bot come and go."""

from contextlib import suppress

from gm_bot.api import Refusal
from gm_bot.host import seats
from gm_bot.host.awaited import waiting_for, why_stopped
from gm_bot.host.club import Club
from gm_bot.host.network import Channel, Person
from gm_bot.host.storage import StorageError
from gm_bot.host.table import Table


def announce_nick(club: Club, channel: Channel) -> None:
    wanted, nick = club.settings.irc.nick, club.network.nick
    if club.same(wanted, nick):
        news = f'I have my own nick back: send commands with "/msg {nick}" again.'
    else:
        news = f'The nick {wanted} is not free, so send commands with "/msg {nick}" for now, and nothing to {wanted}.'
    club.outbox.answer(channel, channel, [news], None, "nick")


def channel_joined(club: Club, channel: Channel) -> None:
    if not club.same(club.settings.irc.nick, club.network.nick):
        announce_nick(club, channel)
    for table in club.tables.in_channel(channel):
        table.channel, table.silenced, table.probing = channel, False, False
        table.record.secret |= channel.secret and table.record.is_live
        for person in list(channel.members):
            recognise(club, table, person, may_displace=False, with_recap=False)
        club.tables.touch(table)
        if table.record.phase == "playing":
            club.outbox.note(table, None, f"I am back. {_state_of_play(table)}")


def channel_changed(club: Club, channel: Channel) -> None:
    for table in club.tables.in_channel(channel):
        table.record.secret |= channel.secret and table.record.is_live
        table.probing = table.silenced
        club.tables.touch(table)


def channel_lost(club: Club, channel: Channel, why: str | None) -> None:
    for table in club.tables.in_channel(channel):
        if why and table.record.phase == "playing":
            for person in table.people.values():
                if table.playing_seat_of(person) is not None:
                    # By bare nick, since they are out of sight now: the news is no secret.
                    news = f"I was {why} {channel.name}, so game {table.record.id} is paused until I am back."
                    club.outbox.note(table, Person(person.nick), news)
        table.channel, table.people, table.deaf = None, {}, set()
        club.tables.touch(table)


def departed(club: Club, person: Person, channel: Channel) -> None:
    for table in club.tables.in_channel(channel):
        if (number := table.seat_of(person)) is not None:
            del table.people[number]
            club.tables.touch(table)


def changed(club: Club, person: Person, former_account: str | None) -> None:
    for table in club.tables.around(person):
        number = table.seat_of(person)
        if number is None:
            recognise(club, table, person, may_displace=person.account != former_account, with_recap=True)
            continue
        account = table.record.seats[number].account
        if club.same(account, former_account) and not club.same(account, person.account):
            del table.people[number]  # the seat stays with the account that they have left
        elif table.record.is_live:
            table.deaf.discard(number)
            seats.sit(club, table, number, person)
        club.tables.touch(table)


def spoke(club: Club, person: Person) -> None:
    """Someone has addressed the bot, so they are here, reachable and not away."""
    for table in club.tables.around(person):
        recognise(club, table, person, may_displace=True, with_recap=True)
        number = table.seat_of(person)
        if number is None:
            continue
        if number in table.deaf:
            table.deaf.discard(number)
            club.tables.touch(table)
        if table.record.seats[number].away and table.playing_seat_of(person) is not None and table.loaded_match:
            with club.tables.change(table) as change:
                seats.come_back(change, number)


def recognise(club: Club, table: Table, person: Person, may_displace: bool, with_recap: bool) -> None:
    """Seat the person if they are known to own a seat here."""
    if table.channel is None or table.seat_of(person) is not None:
        return
    number = _own_seat(club, table, person)
    if number is None or (number in table.people and not may_displace):
        return
    seat = table.record.seats[number]
    table.deaf.discard(number)
    if not table.record.is_live:
        table.people[number] = person  # for `rematch` and `history`; a finished record keeps its names
    elif table.record.phase == "playing" and table.loaded_match and not seat.left and seat.code_hash is None:
        with suppress(StorageError, Refusal), club.tables.change(table) as change:  # else, the next time they speak
            seats.sit(club, table, number, person)
            seats.greet(club, change, number)
    else:
        seats.sit(club, table, number, person)
        if with_recap and table.prompts and not seat.left:
            _recap(club, table, number)
    club.tables.touch(table)


def replace_shown_code(club: Club, text: str) -> Table | None:
    """Void any rejoin code in text that others have seen. Returns the table that had one."""
    if not seats.may_hold_a_code(text):
        return None
    voided = None
    for table in club.tables:
        if (number := seats.seat_with_code(table, text)) is not None:
            voided = table
            try:
                with club.tables.change(table) as change:
                    change.tell(number, "Your code was shown in a channel, so it no longer works.")
                    seats.issue_code(change, number)
            except StorageError:
                table.record.seats[number].code_hash = None  # "rejoin" gives its holder a new one
                club.tables.touch(table)
    return voided


def _own_seat(club: Club, table: Table, person: Person) -> int | None:
    settings, all_seats = club.settings.irc, list(enumerate(table.record.seats))
    for number, seat in all_seats:
        if club.same(seat.account, person.account):
            return number
    if settings.require_account and not person.account:
        return None
    # Whoever has a seat that is out of sight must not come back under another name to look at a second one.
    out_of_sight = [seat.mask or "" for number, seat in all_seats if number not in table.people and not seat.left]
    may_claim = table.record.is_live and not any(mask.endswith(f"!{person.address}") for mask in out_of_sight)
    for number, seat in all_seats:
        if seat.computer or seat.account or number in table.people:
            continue
        if club.same(seat.name, person.nick) and (table.record.phase == "open" or (may_claim and not seat.held)):
            return number
        if settings.trust_hostmask and club.same(seat.mask, person.mask):
            return number
    return None


def _recap(club: Club, table: Table, number: int) -> None:
    asked = [clock for clock in table.record.clocks.values() if clock.seat == number]
    prompt_is_waiting = any((line := club.outbox.waiting(table, c.line)) and line.to == number for c in asked)
    if prompt_is_waiting:
        club.outbox.note(table, number, f"Welcome back. {why_stopped(table) or waiting_for(table)}")
    else:
        club.outbox.note(table, number, f"Welcome back. {seats.recap(table, number)}")


def _state_of_play(table: Table) -> str:
    try:
        return f"Game {table.record.id}, {table.match.turn}. {why_stopped(table) or waiting_for(table)}"
    except Refusal as refusal:
        return str(refusal)
