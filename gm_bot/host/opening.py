"""Setting a table and beginning its game."""

import itertools
import secrets
import time

from gm_bot.api import Refusal, bold, call, listed
from gm_bot.api._arguments import nearest
from gm_bot.config import Pace
from gm_bot.engine.match import AnyRules, seating, seed_hash
from gm_bot.engine.options import read_options
from gm_bot.engine.registry import seat_range
from gm_bot.host import seats
from gm_bot.host.change import Change
from gm_bot.host.club import Club
from gm_bot.host.network import Channel, Person
from gm_bot.host.records import Seat, TableRecord
from gm_bot.host.table import Table


def new_table(club: Club, channel: Channel, rules: AnyRules, options: dict[str, str], pace: Pace) -> Table:
    now = time.time()
    record = TableRecord(
        id=club.tables.last_id + 1,
        channel=channel.name,
        game=rules.name,
        title=rules.title,
        options=options,
        pace=pace,
        secret=channel.secret,
        page_key=secrets.token_hex(12),
        opened_at=now,
        active_at=now,
    )
    table = Table(record, rules)
    table.channel = channel
    return table


def capacity(rules: AnyRules) -> str:
    return f"{rules.title} takes {seat_range(rules, ' to ')} players"


def require_count(rules: AnyRules, people: int, bots: int) -> None:
    if bots and "cpu" not in rules.players:
        raise Refusal(f'{rules.title} has no computer player. Leave "bots" out, and name people instead.')
    total = people + bots
    if total > rules.max_players:
        raise Refusal(f"{capacity(rules)}, and that makes {total}, counting you. Start with fewer.")
    if total < rules.min_players:
        computers = f', or add "bots={rules.min_players - people}"' if "cpu" in rules.players else ""
        raise Refusal(f'{capacity(rules)}, and that makes {total}. Name more people, wait for a "join"{computers}.')


def present_person(club: Club, table: Table, nick: str) -> Person | None:
    """Whoever has that nick in the table's channel, once it is clear that they may take a new seat there."""
    person = club.network.person(nick)
    if person is None or table.channel is None or person not in table.channel.members:
        person = None
    if club.same(nick, club.network.nick):
        raise Refusal("I only referee. Name a player.")
    if seats.seat_named(club, table, nick) is not None or (person and seats.is_seated(club, table, person)):
        raise Refusal(f"{nick} already has a seat, by that nick or by account. Each player has one.")
    if person and club.settings.irc.require_account and not person.account:
        raise Refusal(f"Players here need a services account, and {nick} is not logged in. Log in with NickServ first.")
    return person


def add_person(club: Club, table: Table, nick: str, spoke: bool) -> None:
    person = present_person(club, table, nick)
    table.record.seats.append(Seat(name=nick, spoke=spoke))
    if person:
        seats.sit(club, table, len(table.record.seats) - 1, person)


def computer_name(club: Club, table: Table) -> str:
    names = (f"cpu{number}" for number in itertools.count(1))
    return next(name for name in names if seats.seat_named(club, table, name) is None)


def reseat(table: Table, order: list[int]) -> None:
    """Keep only these seats, in this order. For use before the game begins."""
    table.record.seats = [table.record.seats[old] for old in order]
    table.in_private = {new for new, old in enumerate(order) if old in table.in_private}
    table.people = {new: table.people[old] for new, old in enumerate(order) if old in table.people}


def begin(club: Club, change: Change, starter: Person, bots: int) -> None:
    table, record, rules = change.table, change.record, change.table.rules
    options = read_options(rules.options_type, record.options)
    for number, seat in enumerate(record.seats):
        if number not in table.people and not seat.account:  # gone before getting a code, so only the name is left
            record.seats[number] = Seat(name=seat.name)
    for _ in range(bots):
        record.seats.append(Seat(name=computer_name(club, table), computer=True))
    seed = secrets.token_bytes(32)
    reseat(table, seating(rules, seed, len(record.seats)))
    record.phase, record.seed, record.revision = "playing", seed.hex(), rules.revision
    record.starter = table.seat_of(starter) or 0
    players = ", ".join(map(call, range(len(record.seats))))
    chosen = record.options | ({} if record.pace == club.settings.games.pace else {"pace": record.pace})
    settings = f" ({' '.join(f'{name}={value}' for name, value in chosen.items())})" if chosen else ""
    nick = club.network.nick
    how = (
        f'Send orders with "/msg {nick}"'
        if rules.has_secrets
        else f'Play here with "!" before a command, or by "/msg {nick}"'
    )
    change.announce(f"{bold(f'{rules.title}, game {record.id}')}{settings}: {players}.")
    page = f" Watch at {address} |" if (address := club.page_of(table)) else ""
    change.announce(f'{how}; "help" explains. Dice hash {seed_hash(seed)}.{page}', for_history=False)
    for number in table.people:
        seats.greet(club, change, number)
    _point_out_the_missing(club, change)
    change.begin(options)


def _point_out_the_missing(club: Club, change: Change) -> None:
    table = change.table
    members = table.channel.members if table.channel else set()
    unseated = {person.nick.lower(): person.nick for person in members if table.seat_of(person) is None}
    missing = [seat.name for seat in change.record.seats if not (seat.held or seat.computer)]
    if missing:
        meant = unseated.get(nearest(missing[0].lower(), unseated) or "", "NICK")
        news = (
            f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} not here: the seat waits for that nick, "
            f'or "changenick {missing[0]} {meant}" mends the name.'
        )
        change.announce(news)
        change.tell(change.record.starter, news)
