"""Finds whom a name stands for in one database, and everywhere that they appear."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from sqlalchemy import Connection, select

from gm_bot.api._text import MENTION
from gm_bot.people.member import Member, tagged
from gm_bot.people.members import loosely
from gm_bot.referee.records import TableRecord
from gm_bot.store import access, own_words, talk
from gm_bot.store.schema import standings

_SAME_LETTERS = {"{": r"[{\[]", "}": r"[}\]]", "|": r"[|\\]", "^": "[~^]"}  # as `loosely` takes them


@dataclass
class Person:
    """A name alone finds only what is no member's, such as a note or a seat that nobody came to."""

    ids: set[str] = field(default_factory=set)  # of their record, and of each member whose results go to it
    names: set[str] = field(default_factory=set)  # folded


@dataclass
class Traces:
    """Where a person appears."""

    person: Person
    members: list[Member] = field(default_factory=list)
    has_standings: bool = False
    addresses: set[str] = field(default_factory=set)
    names: dict[int, set[str]] = field(default_factory=dict)  # by game: each name that they had in it
    mentions: set[int] = field(default_factory=set)  # the games in which a player wrote one of the names
    talk: set[int] = field(default_factory=set)  # the games at which they talked, or were talked of
    live_seats: dict[int, str] = field(default_factory=dict)  # their names, by game

    @property
    def games(self) -> set[int]:
        return self.mentions.union(self.names, self.talk)

    def __bool__(self) -> bool:
        return bool(self.games or self.members or self.has_standings)


def records_called(db: Connection, name: str) -> set[str]:
    """Of all who have gone by that nick, account or tagged name."""
    plain, dot, _ = loosely(name).partition(".")
    found = {record for record, each in _names_by_record(db) if loosely(each) == plain}
    db.rollback()
    return {record for record in found if not dot or tagged(plain, record) == loosely(name)}


def every_word(db: Connection) -> Person:
    """Each id and name that `traces_of` could find someone by."""
    everyone = access.everyone(db)
    ids = {*everyone, *db.scalars(select(standings.c.player))}
    names = {name for member in everyone.values() for name in _names_of(member)}
    for record in access.records(db):
        names.update(each.former_name for each in record.handovers)
        for seat in record.seats:
            ids |= {seat.member, seat.stand_in, seat.player}
            names |= {seat.name, seat.player_name}
    for _, text in chain(own_words.everywhere(db), talk.everywhere(db)):
        names.update(re.findall(r"[\w-]+", loosely(text)), re.findall(r"[\w`^{|}-]+", loosely(text)))
    db.rollback()
    return Person(ids - {""}, set(map(loosely, names)) - {""})


def traces_of(db: Connection, given: Person) -> Traces:
    found = [each for each in access.everyone(db).values() if given.ids & {each.id, each.record}]
    ids = given.ids.union(*([each.id, *each.absorbed] for each in found))
    names = given.names | {loosely(name) for record, name in _names_by_record(db) if record in ids}
    traces = Traces(Person(ids, names), found)
    traces.addresses = {each.mask.partition("!")[2].lower() for each in found if each.mask}
    traces.has_standings = not ids.isdisjoint(db.scalars(select(standings.c.player)).all())
    for record in access.records(db):
        here = {each.former_name for each in record.handovers if loosely(each.former_name) in names}
        for number, seat in enumerate(record.seats):
            if is_held_by(traces.person, record, number):
                here |= {seat.name, *names}
                traces.live_seats |= {record.id: seat.name} if record.is_live and not seat.left else {}
            if seat.player in ids:
                here.add(seat.player_name)
        if here:
            traces.names[record.id] = here
    if names:
        pattern = pattern_of(names)
        traces.mentions = {game_id for game_id, text in own_words.everywhere(db) if pattern.search(text)}
        traces.talk = {game_id for game_id, text in talk.everywhere(db) if pattern.search(text)}
    db.rollback()
    return traces


def is_held_by(person: Person, record: TableRecord, number: int) -> bool:
    seat = record.seats[number]
    holder = _holder_of(record, number)
    is_theirs = holder in person.ids if holder else loosely(seat.name) in person.names
    return not seat.computer and (is_theirs or seat.stand_in in person.ids)


def pattern_of(names: set[str]) -> re.Pattern[str]:
    letters = [[_SAME_LETTERS.get(letter) or re.escape(letter) for letter in loosely(name)] for name in names if name]
    spellings = [f"{first}[{MENTION}\u200b]?{''.join(rest)}" for first, *rest in letters] or ["(?!)"]
    return re.compile(f"(?i)(?<![\\w-])(?:{'|'.join(sorted(spellings, key=len, reverse=True))})(?![\\w-])")


def _holder_of(record: TableRecord, number: int) -> str:
    """The id of a member or a record. A seat from before there were members may have only its player's."""
    seat = record.seats[number]
    return seat.member or ("" if any(each.seat == number for each in record.handovers) else seat.player)


def _names_of(member: Member) -> list[str]:
    return list(filter(None, [member.name, member.record_name, member.account, (member.mask or "").partition("!")[0]]))


def _names_by_record(db: Connection) -> Iterator[tuple[str, str]]:
    everyone = access.everyone(db)
    record_of = {each: member.record for member in everyone.values() for each in (member.id, *member.absorbed)}
    yield from ((member.record, name) for member in everyone.values() for name in _names_of(member))
    yield from ((row.player, row.name) for row in db.execute(select(standings.c.player, standings.c.name)).all())
    for record in access.records(db):
        for number, seat in enumerate(record.seats):
            holder = seat.stand_in or _holder_of(record, number)
            if holder and not seat.computer:
                yield record_of.get(holder, holder), seat.name
            if seat.player and seat.player_name:
                yield seat.player, seat.player_name
