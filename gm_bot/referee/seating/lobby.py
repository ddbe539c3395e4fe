"""Setting a table and beginning its game."""

import itertools
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast, get_args

from gm_bot.api import Number, Refusal, Words, bold, call, counted, listed, who
from gm_bot.api._text import mentioned, with_names
from gm_bot.config import Pace
from gm_bot.engine.match import AnyRules, seating, seed_hash
from gm_bot.engine.options import STANDARD, read_options, resolve_variant
from gm_bot.engine.players import PLAYER_OF_LEVEL, Level
from gm_bot.engine.registry import seat_range
from gm_bot.referee import phases
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.play import asking
from gm_bot.referee.records import Seat, TableRecord
from gm_bot.referee.results import endings
from gm_bot.referee.seating import seats
from gm_bot.referee.storage import Archive
from gm_bot.referee.table import Table
from gm_bot.referee.tables import Tables

_LONG_IDLE_SECONDS = 4 * 24 * 3600  # longer than the three time-outs that make a daily player away
_HOST_OPTIONS = {"bots", "pace", "hints", "level", "difficulty"}
YES_OR_NO = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
SHORT_HASH = 32  # hex digits: 128 bits still bind the bot to its dice, and fit a phone's line


@dataclass(frozen=True)
class HostOptions:
    """The options of `start` that are the host's own."""

    bots: int | None = None
    pace: Pace | None = None
    hints: bool = False
    level: Level = "normal"


@dataclass
class Terms:
    """What a table is to play, and how."""

    rules: AnyRules
    pace: Pace
    options: dict[str, str] = field(default_factory=dict)  # as typed, with any of the host's own


def new_table(tables: Tables, channel: str, terms: Terms, secret: bool = False, sponsor: str = "") -> Table:
    """It is among the `tables` once a change to it has been saved."""
    record = TableRecord(
        id=tables.last_id + 1,
        channel=channel,
        game=terms.rules.name,
        title=terms.rules.title,
        pace=terms.pace,
        secret=secret,
        sponsor=sponsor,
        page_key=secrets.token_hex(12),
        opened_at=0,
        active_at=0,
    )
    table = tables.build(record)
    record.opened_at = record.active_at = table.now()
    set_options(table, terms.options)
    return table


def set_options(table: Table, typed: dict[str, str]) -> None:
    record = table.record
    own, hosts = split_options(table.rules, typed)
    record.hints, record.level, record.pace = hosts.hints, hosts.level, hosts.pace or record.pace
    typed = {name: value for name, value in typed.items() if name in own or name not in ("bots", "pace")}
    record.variant, record.options = resolve_variant(table.rules, own)
    record.typed_options = None if typed == record.options else typed
    read_options(table.rules.options_type, record.options)


def split_options(rules: AnyRules, typed: dict[str, str]) -> tuple[dict[str, str], HostOptions]:
    """The game's options, and the host's. A game's own option comes before the host's of the same name."""
    hosts = {
        name: typed[name].lower() for name in typed.keys() & _HOST_OPTIONS - rules.options_type.model_fields.keys()
    }
    hints, level = hosts.get("hints", "no"), hosts.get("level") or hosts.get("difficulty", "normal")
    bots, pace = Number(high=100).read(Words(hosts.get("bots", ""))), hosts.get("pace")
    if "bots" in hosts and bots is None:
        raise Refusal('"bots" takes a small whole number, as in "start bots=2".')
    if pace not in (None, *get_args(Pace)):
        raise Refusal(f'The pace is {listed(get_args(Pace), "or")}, as in "start pace=brisk".')
    if hints not in YES_OR_NO:
        raise Refusal('"hints" is yes or no, as in "start hints=yes".')
    if level not in PLAYER_OF_LEVEL:
        raise Refusal(f'The level is {listed(PLAYER_OF_LEVEL, "or")}, as in "start bots=1 level=easy".')
    own = {name: value for name, value in typed.items() if name not in hosts}
    return own, HostOptions(bots, cast(Pace | None, pace), YES_OR_NO[hints], level)


def capacity(rules: AnyRules) -> str:
    return f"{rules.title} takes {seat_range(rules, ' to ')} players"


def require_count(rules: AnyRules, people: int, bots: int) -> None:
    total = people + bots
    if total > rules.max_players:
        raise Refusal(f"{capacity(rules)}, and that makes {total}, counting you. Start with fewer.")
    if total < rules.min_players:
        computers = f', or add "bots={rules.min_players - people}"'
        raise Refusal(f'{capacity(rules)}, and that makes {total}. Name more people, wait for a "join"{computers}.')


def require_room(table: Table) -> None:
    if len(table.record.seats) >= table.rules.max_players:
        raise Refusal(f"The table is full: {capacity(table.rules)}.", cures=[f"start {table.record.game}"])


def computer_name(table: Table) -> str:
    names = (f"cpu{number}" for number in itertools.count(1))
    return next(name for name in names if table.seat_named(name) is None)


def describe(table: Table) -> str:
    """An open table: who is at it, and what is next."""
    record, rules = table.record, table.rules
    names = listed(who(number) + " (web)" * seat.guest for number, seat in enumerate(record.seats))
    join = f'"join {record.id}"' if table.has_neighbours else '"join"'
    missing = rules.min_players - len(record.seats)
    if missing > 0:
        bots = f', or "start bots={missing}" adds {counted(missing, "computer")}'
        return f"Seated for {record.title}: {names}. It needs {missing} more: {join} takes a seat{bots}."
    room = f"{join} takes a seat;" if len(record.seats) < rules.max_players else "The table is full:"
    return f'Seated for {record.title}: {names}. {room} any player\'s "start" begins.'


def announce_open(change: Change, news: str) -> None:
    """Seats still move at an open table, so the names are written out before the line can wait."""
    change.announce(with_names(f"{news} {describe(change.table)}", change.record.names_at(0)))


def give_up_seat(change: Change, number: int, news: str = "") -> None:
    """At an open table."""
    name = change.record.seats[number].name
    _reseat(change, [other for other in range(len(change.record.seats)) if other != number])
    if any(seat.player or not seat.guest for seat in change.record.seats):
        announce_open(change, news or f"{mentioned(name)} leaves.")
    else:
        endings.abort(change, "everyone has left")


def is_idle(table: Table, idle_minutes: int) -> bool:
    """Whether it may be set aside to make room in a full channel."""
    record = table.record
    if record.phase != "playing":
        return False
    is_meant_to_wait = record.pace == "daily" or (record.paused in ("vote", "admin") and record.people > 1)
    limit = max(idle_minutes * 60, _LONG_IDLE_SECONDS if is_meant_to_wait else 0)
    return table.loaded_match is None or record.paused == "away" or table.now() - record.active_at >= limit - 1e-3


def set_aside(change: Change) -> None:
    record = change.record
    phases.advance(record, "pause", "admin" if record.paused == "admin" else "idle")
    record.is_set_aside = True
    change.announce(
        f"Game {record.id} is idle, so it is set aside to make room. Nothing is lost.", how='"resume" goes on.'
    )


def begin(
    change: Change, starter: int, bots: int, archive: Archive, usual_pace: Pace, last_order: Sequence[str] = ()
) -> None:
    """Seats that are `held` are greeted. In a rematch, `last_order` has the names in their last seats."""
    table, record, rules = change.table, change.record, change.table.rules
    for _ in range(bots):
        record.seats.append(Seat(name=computer_name(table), computer=True))
    seed = secrets.token_bytes(32)
    given = list(range(len(record.seats))) if record.tournament else _turned(table, last_order)
    order = given or seating(rules, seed, len(record.seats))
    _reseat(change, order)
    phases.advance(record, "begin")
    record.seed, record.revision, record.starter = seed.hex(), rules.revision, order.index(starter)
    record.active_at = table.now()
    players = ", ".join(call(number) + " (web)" * seat.guest for number, seat in enumerate(record.seats))
    chosen = {name: value for name, value in record.chosen_options.items() if (name, value) != ("variant", STANDARD)}
    chosen |= {} if record.pace == usual_pace else {"pace": record.pace}
    settings = f" ({' '.join(f'{name}={value}' for name, value in chosen.items())})" if chosen else ""
    change.announce(f"{bold(f'{rules.title}, game {record.id}')}{settings}: {players}.")
    options = read_options(rules.options_type, record.options)
    if unfairness := rules.unfairness(len(record.seats), options):
        record.rated = False
        change.announce(f"{unfairness}{' So it is not rated.' * (not bots)}", for_history=False)
    elif record.variant == STANDARD and not record.tournament and (house := rules.variants.get("house")):
        change.announce(f"(Or try variant=house: {house.summary.rstrip('.')}.)", for_history=False)
    change.events.append(Event(Kind.BEGAN, None, f"Dice hash {seed_hash(seed)[:SHORT_HASH]}."))
    for number, seat in enumerate(record.seats):
        if seat.held:
            seats.greet(change, number, archive)
    change.begin(options)
    for number, seat in enumerate(record.seats):
        if seat.has_a_say and not table.prompts_of(number):  # the others get it after their prompt
            asking.offer_house_rules(change, number)


def _turned(table: Table, last_order: Sequence[str]) -> list[int]:
    """Everyone moves up one seat, and whoever had the first takes the last. Newcomers come after them."""
    known = [seat for name in last_order if (seat := table.seat_named(name)) is not None]
    known = list(dict.fromkeys([*known[1:], *known[:1]]))
    return known + [seat for seat in range(len(table.record.seats)) if seat not in known] if known else []


def _reseat(change: Change, order: list[int]) -> None:
    change.record.seats = [change.record.seats[old] for old in order]
    change.seat_order = order
    change.events = [
        each if each.seat is None else replace(each, seat=order.index(each.seat)) for each in change.events
    ]
