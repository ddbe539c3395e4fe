"""Turns the people whom seats, standings and lists knew by nick or account into stored members.

Ids are derived from the old keys, so that a backup and the database that went on from it get the same ones.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]
_FIRST_SEAT_MARK = 0xE000
_GAMES_WITH_SECRETS = ("simcapitalism", "technopoly", "titanomachia")
_FORGOTTEN = re.compile(r"\w+:former_[0-9a-f]{6}(_\d+)?")
_CODE = re.compile(r'\s*If you lose your connection, "rejoin \w+" gets your seat back\.')
_LISTS = {"ping": "on_call", "next": "waiting"}
_AIMS = {
    "pause": "pause the game",
    "abort": "end the game with no result",
    "skip": "skip {seat}",
    "sub": "give {seat}'s seat to {nick}",
    "vouch": "let {nick} play on as {seat}",
}


def upgrade() -> None:
    op.create_table(
        "members",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("member", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "answers",
        sa.Column("member", sa.Text, primary_key=True),
        sa.Column("scope", sa.Integer, primary_key=True),
        sa.Column("request", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Integer),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
    )
    op.create_table(
        "talk",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("remark", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "reviews",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("review", sa.Text, nullable=False),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("at_hand", sa.Boolean, nullable=False),
        sa.Column("tournament", sa.Text, nullable=False),
    )
    op.create_index("tournaments_by_name", "tournaments", ["name"])
    op.create_index("tournaments_by_channel", "tournaments", ["channel"])
    for name, kind in (("mu", sa.Float), ("sigma", sa.Float), ("rated", sa.Integer)):
        op.add_column("participants", sa.Column(name, kind))
    op.create_index("answers_by_time", "answers", ["at"])
    op.create_index("standings_by_player", "standings", ["player"])
    db = op.get_bind()
    times = "SELECT max(at) FROM (SELECT at FROM heartbeat UNION SELECT saved_at FROM games)"
    people = _People(db.exec_driver_sql(times).scalar() or 0)
    _move_standings(db, people)
    playing = []
    for places in _tables(db, "ASC"):
        for seat in (place.seat for place in places if place.seat["player"]):
            people.spell(seat["player"], seat.get("player_name") or seat["name"])
        playing += [place for place in places if place.is_in_play and place.is_held]
    _move_facts(db, people)
    _seat_those_playing(db, people, playing)
    _rewrite_tables(db, people, {place.label: place.seat for place in playing})
    for member in people.by_id.values():
        db.exec_driver_sql("INSERT INTO members VALUES (?, ?)", (member["id"], json.dumps(member)))


def _id_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:12]


@dataclass
class _Place:
    game_id: int
    record: Json
    number: int
    seat: Json

    @property
    def is_in_play(self) -> bool:
        return self.record.get("phase", "open") in ("open", "playing") and not self.seat.get("left")

    @property
    def is_held(self) -> bool:
        """By someone on IRC."""
        return bool(self.seat.get("held")) and not (self.seat.get("computer") or self.seat.get("guest"))

    @property
    def is_with_its_player(self) -> bool:
        """Release 1.0.0 noted no handovers, so there only the nick can tell."""
        if "handovers" not in self.record:
            return str(self.seat["name"]).lower() == str(self.seat.get("player_name")).lower()
        return all(each["seat"] != self.number for each in self.record["handovers"])

    @property
    def mask(self) -> str:
        return str(self.seat.get("mask") or "").lower()

    @property
    def label(self) -> str:
        return f"seat:{self.record.get('page_key')}:{self.game_id}:{self.number}"


class _People:
    def __init__(self, last_alive: float) -> None:
        self.by_id: dict[str, Json] = {}
        self.by_mask: dict[str, Json] = {}  # a connection is only one member, so no two are given the same
        self._last_alive = last_alive
        self._keys: dict[str, str] = {}  # by their spelling, since only the server knew how to fold a name

    def under(self, key: str) -> Json:
        kind, _, name = key.partition(":")
        member = {"id": _id_of(key), "name": name, "record": _id_of(key), "record_name": name}
        if kind == "account" and not _FORGOTTEN.fullmatch(key):
            member["account"] = name
        return self.by_id.setdefault(member["id"], member)

    def spell(self, key: str, name: str) -> None:
        member = self.under(key)
        member |= {each: name for each in ("name", "record_name", "account") if each in member}
        self._keys[f"{key.partition(':')[0]}:{name.lower()}"] = key

    def key_of(self, kind: str, name: str) -> str:
        return self._keys.get(f"{kind}:{name.lower()}", f"{kind}:{name.lower()}")

    def key_of_holder(self, place: _Place) -> str:
        seat = place.seat
        if seat.get("account"):
            return self.key_of("account", seat["account"])
        if place.is_with_its_player and seat.get("player", "").startswith("nick:"):
            return str(seat["player"])
        return self.key_of("nick", seat["name"])

    def namesake(self, first: Json, label: str) -> Json:
        """Someone who may or may not be that member, and so shares their record and none of their proofs."""
        shared = {each: first[each] for each in ("name", "record", "record_name", "notify") if each in first}
        return self.by_id.setdefault(_id_of(label), shared | {"id": _id_of(label)})

    def stranger(self, place: _Place) -> Json:
        """Someone who has no record but that seat."""
        number = _id_of(place.label)
        return self.by_id.setdefault(number, {"id": number, "name": place.seat["name"], "record": number})

    def lender(self, place: _Place) -> Json:
        """Whoever has the code of a seat that someone else may be playing."""
        if not (place.seat["player"] and place.is_with_its_player):
            return self.stranger(place)
        owner = self.under(place.seat["player"])
        has_another_seat = "needs_code" in owner
        return self.namesake(owner, place.label) if has_another_seat and "account" not in owner else owner

    def holder(self, place: _Place) -> Json | None:
        """Seats in play come first, and then the latest. An earlier one from another address is nobody's."""
        key, seat = self.key_of_holder(place), place.seat
        if not (place.mask or seat.get("account") or place.is_in_play):
            return None  # they have been forgotten
        if seat.get("account"):
            # The account is their proof. The seat's mask may be that of a friend who played it for them.
            member = self.under(key)
            if "mask" not in member:
                member |= {"name": seat["name"], "account": seat["account"], "mask": seat.get("mask")}
            return member
        if place.mask in self.by_mask:
            return self.by_mask[place.mask]
        member = self.under(key)
        if "mask" in member:
            if not place.is_in_play:
                return None
            member = self.namesake(member, f"{key} {place.mask or place.label}")
        member |= {"name": seat["name"], "mask": seat.get("mask")}
        if place.mask:
            member["known_until"] = self._last_alive
            self.by_mask[place.mask] = member
        return member


def _parsed(text: str) -> Any:
    """A damaged row stays as it is, and stops no other from being migrated."""
    try:
        return json.loads(text)
    except (TypeError, ValueError):
        return None


def _all_have(items: Any, **kinds: Any) -> bool:
    return isinstance(items, list) and all(
        isinstance(item, dict) and all(isinstance(item.get(name), kind) for name, kind in kinds.items())
        for item in items
    )


def _tables(db: sa.Connection, order: str) -> Iterator[list[_Place]]:
    """The seats of one at a time, since a large database's records would not fit in memory."""
    for game_id in db.exec_driver_sql(f"SELECT id FROM games ORDER BY id {order}").scalars().all():
        text = db.exec_driver_sql("SELECT record FROM games WHERE id = ?", (game_id,)).scalar_one()
        record, text_or_none = _parsed(text), str | None
        if (
            _all_have([record], motions=dict, clocks=dict)
            and _all_have(record.get("seats"), name=str, player=str, account=text_or_none, code_hash=text_or_none)
            and _all_have(record.get("handovers", []), seat=int)
            and _all_have([*record["motions"].values(), *record["clocks"].values()])
        ):
            yield [_Place(game_id, record, number, seat) for number, seat in enumerate(record["seats"])]


def _move_standings(db: sa.Connection, people: _People) -> None:
    for key, name in db.exec_driver_sql("SELECT player, max(name) FROM standings GROUP BY player").all():
        people.spell(key, name)
        db.exec_driver_sql("UPDATE standings SET player = ? WHERE player = ?", (_id_of(key), key))
    for key in db.exec_driver_sql("SELECT DISTINCT player FROM participants").scalars().all():
        db.exec_driver_sql("UPDATE participants SET player = ? WHERE player = ?", (people.under(key)["id"], key))


def _move_facts(db: sa.Connection, people: _People) -> None:
    for name, text in db.exec_driver_sql("SELECT name, value FROM facts ORDER BY name").all():
        (kind, _, about), value = name.partition(" "), _parsed(text)
        if kind == "notify":
            people.under(about)["notify"], value = text, None
        elif kind in _LISTS and isinstance(value, dict) and all(isinstance(at, int | float) for at in value.values()):
            for key, since in value.items():
                people.under(key).setdefault(_LISTS[kind], {})[about] = since
            value = None
        elif kind == "ratings" and _all_have(value, player=str):
            value = [each | {"player": people.under(each["player"])["id"]} for each in value]
        elif name == "bans" and isinstance(value, list) and all(isinstance(b, list) and len(b) == 2 for b in value):
            value = [{"name": pattern, "pattern": pattern, "channel": channel} for pattern, channel in value]
        else:
            continue
        db.exec_driver_sql("DELETE FROM facts WHERE name = ?", (name,))
        if value is not None:
            db.exec_driver_sql("INSERT INTO facts VALUES (?, ?)", (name, json.dumps(value)))


def _seat_those_playing(db: sa.Connection, people: _People, playing: list[_Place]) -> None:
    lent = [place for place in playing if _may_be_lent(db, place)]
    for place in (each for each in playing if each not in lent):
        _seat(people, place, people.holder(place))
    for place in lent:
        # The code may still be the first player's, so it must open nothing else of whoever plays the seat now.
        _seat(people, place, people.lender(place))
        stand_in = people.holder(_Place(place.game_id, place.record, place.number, place.seat | {"player": ""}))
        if stand_in and stand_in["id"] != place.seat["member"]:
            place.seat["stand_in"] = stand_in["id"]


def _rewrite_tables(db: sa.Connection, people: _People, seated: dict[str, Json]) -> None:
    """The latest first, so that each member gets their latest mask."""
    current = set(db.exec_driver_sql("SELECT id FROM games WHERE current").scalars())
    owed_a_code = _take_codes_out_of_lines(db)
    for places in filter(None, _tables(db, "DESC")):
        game_id, record = places[0].game_id, places[0].record
        for place in places:
            place.seat.update(seated.get(place.label, {}))
        for place in places:
            if place.seat.get("guest") and game_id in current:
                guest = people.stranger(place)
                guest["guest"], place.seat["member"] = True, guest["id"]
            elif place.is_held and not place.is_in_play:
                member = people.holder(place)
                if member and all(seat.get("member") != member["id"] for seat in record["seats"]):
                    place.seat["member"] = member["id"]
            if (game_id, place.number) in owed_a_code and "member" in place.seat:
                people.by_id[place.seat["member"]]["needs_code"] = True
            _rewrite_seat(place)
        _rewrite_votes(record, people)
        db.exec_driver_sql("UPDATE games SET record = ? WHERE id = ?", (json.dumps(record), game_id))


def _may_be_lent(db: sa.Connection, place: _Place) -> bool:
    """A vote to vouch left no other mark than this line, which a `rejoin` under another nick left too."""
    if place.record.get("game") in _GAMES_WITH_SECRETS:
        return False
    query = "SELECT entry FROM journal WHERE game_id = ? AND entry LIKE '% now plays as %'"
    entries = map(_parsed, db.exec_driver_sql(query, (place.game_id,)).scalars())
    words = f" now plays as {chr(_FIRST_SEAT_MARK + place.number)}"
    return any(words in json.dumps(entry, ensure_ascii=False) for entry in entries)


def _seat(people: _People, place: _Place, member: Json | None) -> None:
    assert member is not None
    seat = place.seat
    seat["member"] = member["id"]
    if seat["player"] and place.is_with_its_player and (topic := people.under(seat["player"]).get("notify")):
        member.setdefault("notify", topic)
    if seat.get("code_hash"):
        member.setdefault("code_hashes", []).append(seat["code_hash"])
    member["needs_code"] = not member.get("code_hashes")


def _take_codes_out_of_lines(db: sa.Connection) -> set[tuple[int, int]]:
    """No code is stored in the clear any more. Returns the games and seats whose members need new ones."""
    owed = set()
    for line_id, game_id, number, text in db.exec_driver_sql("SELECT id, game_id, seat, text FROM outbox").all():
        if number is None or not isinstance(text, str) or not _CODE.search(text):
            continue
        if rest := _CODE.sub("", text).strip():
            db.exec_driver_sql("UPDATE outbox SET text = ? WHERE id = ?", (rest, line_id))
        else:
            db.exec_driver_sql("DELETE FROM outbox WHERE id = ?", (line_id,))
        owed.add((game_id, number))
    return owed


def _rewrite_seat(place: _Place) -> None:
    seat, record = place.seat, place.record
    if seat.get("noticed", "").startswith(f"{record.get('turn')}|{seat.get('moves')}|"):
        for clock in record["clocks"].values():
            if clock.get("seat") == place.number:
                clock["noticed"] = True
    for name in ("account", "mask", "code_hash", "noticed"):
        seat.pop(name, None)
    seat["player"] = seat["player"] and _id_of(seat["player"])


def _rewrite_votes(record: Json, people: _People) -> None:
    """A vote now says what it is about, and names a newcomer to a seat by their id."""
    votes = {}
    for key, vote in record["motions"].items():
        word, number, nick = [*key.split(" ", 2), "", ""][:3]
        mark = chr(_FIRST_SEAT_MARK + int(number)) if number.isdecimal() else ""
        names_a_newcomer = word in ("sub", "vouch")
        if word in _AIMS:
            vote["command"] = " ".join(filter(None, [word, mark, nick * names_a_newcomer]))
            vote["aim"], vote["subject"] = _AIMS[word].format(seat=mark, nick=nick), int(number) if mark else None
        called = [each for each in people.by_id.values() if each.get("mask") and each["name"].lower() == nick]
        is_known = names_a_newcomer and nick != "cpu" and len(called) == 1
        votes[f"{word} {number} {called[0]['id']}" if is_known else key] = vote
    record["motions"] = votes
