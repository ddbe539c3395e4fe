"""Taking things out of one database: a person's names, or old games."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, func, insert, select, update

from gm_bot.api._text import MENTION
from gm_bot.referee.records import Entry, Seat, TableRecord
from gm_bot.referee.results import rerating
from gm_bot.store import access, own_words
from gm_bot.store.access import fold, records
from gm_bot.store.schema import facts, games, journal, outbox, participants, standings
from gm_bot.store.store import LAST_GAME, Store

PRUNED_UNTIL = "pruned until"  # a fact, by which a restore knows that a missing game had ended
_SAME_LETTERS = {"{": r"[{\[]", "}": r"[}\]]", "|": r"[|\\]", "^": "[~^]"}  # as `fold` takes them


@dataclass
class Traces:
    """Where a person appears."""

    known_as: set[str]  # folded: the name given, and those that their results were kept under while they used it
    players: set[str] = field(default_factory=set)  # their keys in the standings and on lists
    addresses: set[str] = field(default_factory=set)
    names: dict[int, set[str]] = field(default_factory=dict)  # by game: each name that they had in it
    mentions: set[int] = field(default_factory=set)  # the games in which a player wrote one of the names
    live_games: list[int] = field(default_factory=list)

    @property
    def games(self) -> set[int]:
        return self.mentions.union(self.names)

    def __bool__(self) -> bool:
        return bool(self.games or self.players)


def every_name(db: Connection) -> set[str]:
    """Folded: each word that `traces_of` could find someone by."""
    names = {_name_in(key) for key in (*db.scalars(select(standings.c.player)), *_people_on_lists(db))}
    for record in records(db):
        names |= {fold(each.former_name) for each in record.handovers}
        names.update(*(_names_of(seat) | {_name_in(seat.player)} for seat in record.seats))
    for _, text in own_words.everywhere(db):
        names.update(re.findall(r"[\w-]+", fold(text)), re.findall(r"[\w`^{|}-]+", fold(text)))
    db.rollback()
    return names - {""}


def traces_of(db: Connection, given: Iterable[str]) -> Traces:
    wanted = _names_that_go_with(db, set(map(fold, given)))
    keys = [*db.scalars(select(standings.c.player)), *_people_on_lists(db)]
    traces = Traces(wanted, {key for key in keys if _name_in(key) in wanted})
    for record in records(db):
        names = {each.former_name for each in record.handovers if fold(each.former_name) in wanted}
        for number, seat in enumerate(record.seats):
            holds_it, began_it = bool(wanted & _names_of(seat)), _name_in(seat.player) in wanted
            if seat.computer or not (holds_it or began_it):
                continue
            if holds_it or not _has_changed_hands(record, number):
                names |= set(filter(None, [seat.name, seat.account, *wanted]))
                traces.addresses |= {seat.mask.partition("!")[2].lower()} if seat.mask else set()
                traces.live_games += [record.id] if record.is_live and not seat.left else []
            if began_it:
                names.add(seat.player_name)
                traces.players.add(seat.player)
        if names:
            traces.names[record.id] = names
    pattern = _pattern_of(wanted)
    traces.mentions = {game_id for game_id, text in own_words.everywhere(db) if pattern.search(text)}
    db.rollback()
    return traces


def forget(db: Connection, traces: Traces, alias: str) -> list[int]:
    """Returns the games whose moves still hold the name, because they would not replay without it."""
    stays = []
    keys = {
        key: f"{key.partition(':')[0]}:{alias}{f'_{number + 1}' if number else ''}"
        for number, key in enumerate(sorted(traces.players))
    }
    with db.begin():
        for record in list(records(db)):
            if record.id in traces.mentions and not own_words.erase(db, record, _pattern_of(traces.known_as)):
                stays.append(record.id)
            sponsor = record.sponsor.removeprefix("account ")
            if record.id in traces.names or sponsor in traces.addresses or fold(sponsor) in traces.known_as:
                _rename_in_game(db, record, traces.names.get(record.id, set()), keys, alias)
        for old, new in keys.items():
            db.execute(update(standings).where(standings.c.player == old).values(player=new, name=_name_in(new)))
            db.execute(update(participants).where(participants.c.player == old).values(player=new))
        _rename_in_facts(db, keys)
    return stays


def games_ended_before(db: Connection, moment: float) -> list[TableRecord]:
    """With the open tables that lapsed before it. In the order of their ends."""
    old = [each for each in records(db) if not each.is_live and (each.ended_at or each.opened_at) < moment]
    db.rollback()
    return sorted(old, key=lambda record: (record.ended_at or 0, record.id))


def prune(db: Connection, old: list[TableRecord]) -> None:
    """Standings stay. The ratings that these games led to are kept, so that a later one can still be voided."""
    store, groups = Store(db), dict[tuple[str, str], list[TableRecord]]()
    scopes = {fold(scope): scope for scope in db.scalars(select(standings.c.scope).distinct())}
    db.rollback()
    for record in old:
        scope = scopes.get(rerating.scope_of_record(record, fold), "")
        groups.setdefault((scope, record.game), []).append(record)
    kept = {
        rerating.ratings_fact(scope, game): json.dumps([each.model_dump() for each in ratings.values()])
        for (scope, game), group in groups.items()
        if (ratings := rerating.replayed(store, scope, game, group)[0])
    }
    last, until = int(store.fact(LAST_GAME) or 0), float(store.fact(PRUNED_UNTIL) or 0)
    with db.begin():
        kept[LAST_GAME] = str(
            max(last, db.scalar(select(func.max(games.c.id))) or 0)
        )  # so that no number is used again
        kept[PRUNED_UNTIL] = str(max([until, *(record.ended_at or record.opened_at for record in old)]))
        db.execute(
            insert(facts).prefix_with("OR REPLACE"), [{"name": name, "value": value} for name, value in kept.items()]
        )
        for record in old:
            for column in (journal.c.game_id, outbox.c.game_id, participants.c.game_id, games.c.id):
                db.execute(delete(column.table).where(column == record.id))


def _name_in(key: str) -> str:
    return fold(key.partition(":")[2])


def _names_of(seat: Seat) -> set[str]:
    return set(map(fold, filter(None, [seat.name, seat.account, (seat.mask or "").partition("!")[0]])))


def _has_changed_hands(record: TableRecord, seat: int) -> bool:
    return any(each.seat == seat for each in record.handovers)


def _names_that_go_with(db: Connection, given: set[str]) -> set[str]:
    names = set(given)
    for record in records(db):
        for number, seat in enumerate(record.seats):
            if given & _names_of(seat) and not seat.computer:
                names |= {
                    fold(seat.account or ""),
                    "" if _has_changed_hands(record, number) else _name_in(seat.player),
                }
    return names - {""}


def _people_on_lists(db: Connection) -> Iterator[str]:
    for fact, value in db.execute(select(facts)).all():
        kind, _, about = fact.partition(" ")
        yield from [about] if kind == "notify" else json.loads(value) if kind in ("next", "ping") else []


def _pattern_of(names: set[str]) -> re.Pattern[str]:
    letters = [[_SAME_LETTERS.get(letter) or re.escape(letter) for letter in fold(name)] for name in names]
    spellings = [f"{first}[{MENTION}\u200b]?{''.join(rest)}" for first, *rest in letters]
    return re.compile(f"(?i)(?<![\\w-])(?:{'|'.join(sorted(spellings, key=len, reverse=True))})(?![\\w-])")


def _rename_in_game(db: Connection, record: TableRecord, names: set[str], keys: dict[str, str], alias: str) -> None:
    record.sponsor = ""  # an address or an account, which may be theirs even after they have lost their seat
    for number, seat in enumerate(record.seats):
        if not seat.computer and (seat.name in names or seat.account in names):
            seat.name, seat.account, seat.mask = alias, None, None
            access.shut_out(db, record, number)  # in a backup, the game may still be live
        if seat.player in keys:
            seat.player, seat.player_name = keys[seat.player], _name_in(keys[seat.player])
    for handover in record.handovers:
        handover.former_name = alias if handover.former_name in names else handover.former_name
    if names:
        record.votes, record.erased = {}, record.erased or record.is_over
        _rename_in_lines(db, record, _pattern_of(names), alias)
    access.save(db, record)


def _rename_in_lines(db: Connection, record: TableRecord, pattern: re.Pattern[str], alias: str) -> None:
    """Only the host writes names out. The rules mark seats instead, so what they said stays, and still verifies."""
    of_game = journal.c.game_id == record.id
    for number, text in db.execute(select(journal.c.number, journal.c.entry).where(of_game)).all():
        entry = Entry.model_validate_json(text)
        lines = [(seat, pattern.sub(alias, line)) for seat, line in entry.lines]
        if entry.action is None and not entry.turn and lines != entry.lines:
            entry.lines = lines
            db.execute(update(journal).where(of_game, journal.c.number == number).values(entry=entry.model_dump_json()))
    for line_id, text in db.execute(select(outbox.c.id, outbox.c.text).where(outbox.c.game_id == record.id)).all():
        db.execute(update(outbox).where(outbox.c.id == line_id).values(text=pattern.sub(alias, text)))


def _rename_in_facts(db: Connection, keys: dict[str, str]) -> None:
    """Their wishes go. A ban stays, since forgetting is not a pardon."""
    for fact, value in db.execute(select(facts)).all():
        kind, _, about = fact.partition(" ")
        if kind == "notify" and about in keys:
            db.execute(delete(facts).where(facts.c.name == fact))
        elif kind in ("next", "ping"):
            kept = {key: at for key, at in json.loads(value).items() if key not in keys}
            db.execute(update(facts).where(facts.c.name == fact).values(value=json.dumps(kept)))
        elif kind == "ratings":
            for old, new in keys.items():
                value = value.replace(json.dumps(old), json.dumps(new))
            db.execute(update(facts).where(facts.c.name == fact).values(value=value))
