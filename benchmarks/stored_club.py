"""Fills a database with a club's past: its members, their games and their standings."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

from gm_bot.engine.registry import Registry
from gm_bot.people.browsers import Browser
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member
from tests.support.bot import Bot
from tests.support.party import Party
from tests.support.programs import GM_BOT

CHANNEL = "#table"
_SECONDS_BETWEEN_GAMES = 300
_COPY_GAMES = """
    INSERT INTO games (id, current, listed, saved_at, record, state_version, state, dice, ended_at, game, channel)
    SELECT :id, 0, 1, saved_at, json_set(record, '$.id', :id, '$.ended_at', :ended_at,
        '$.seats[0].member', :one, '$.seats[0].player', :one, '$.seats[0].name', :one, '$.seats[0].player_name', :one,
        '$.seats[1].member', :two, '$.seats[1].player', :two, '$.seats[1].name', :two, '$.seats[1].player_name', :two
    ), state_version, state, dice, :ended_at, game, channel FROM games WHERE id = 1"""
_COPY_JOURNALS = """
    INSERT INTO journal (game_id, number, entry, heard_by, step, turn)
    SELECT :id, number, entry, heard_by, step, turn FROM journal WHERE game_id = 1"""
_ADD_PARTICIPANTS = """
    INSERT INTO participants (player, game_id, rating, mu, sigma, rated)
    VALUES (:one, :id, 1100, 25, 5, (SELECT count(*) FROM participants WHERE player = :one)),
        (:two, :id, 1000, 25, 5, (SELECT count(*) FROM participants WHERE player = :two))"""
_COUNT_GAMES = """
    UPDATE standings SET (played, rated) = (SELECT count(*), count(*) FROM participants WHERE player = standings.player)
    WHERE game = 'simcapitalism'"""
_ADD_STANDINGS = """
    INSERT INTO standings (circle, player, game, name, played, won, rated, mu, sigma, rating)
    VALUES ('', :name, :game, :name, 8, 4, 8, :mu, 5, round(1000 + 40 * (:mu - 15)))"""


def name_of(number: int) -> str:
    """It is the member's id too."""
    return f"member{number}"


def key_of(number: int) -> str:
    """With which that member's browser is signed in."""
    return f"{number:032x}"


def store_club(folder: Path, server: Any, members: int, games: int) -> None:
    """The games are copies of one real, short game, journal and all, each between two members drawn at random."""
    with Bot(folder, server.port, [CHANNEL], program=GM_BOT) as bot:
        party = Party(server, bot)
        party.enter("ann", "bob")[0].exchange("start bob rounds=2")
        party.play()
    rng, names, now = Random(0), [name_of(number) for number in range(members)], time.time()
    copies = [
        {"id": number, "ended_at": now - (games + 1 - number) * _SECONDS_BETWEEN_GAMES, "one": one, "two": two}
        for number in range(2, games + 1)
        for one, two in [rng.sample(names, 2)]
    ]
    standings = [
        {"name": name, "game": rules.name, "mu": rng.gauss(25, 4)} for name in names for rules in Registry.installed()
    ]
    with closing(sqlite3.connect(bot.database)) as database:
        database.execute("PRAGMA journal_mode=OFF")
        with database:
            for statement in (_COPY_GAMES, _COPY_JOURNALS, _ADD_PARTICIPANTS):
                database.executemany(statement, copies)
            database.executemany(_ADD_STANDINGS, standings)
            database.execute(_COUNT_GAMES)
            database.executemany("INSERT INTO members (id, member) VALUES (?, ?)", map(_member_row, range(members)))


def _member_row(number: int) -> tuple[str, str]:
    """Each has an account, a code and a signed-in browser, and belongs to the club's channel."""
    name, now = name_of(number), time.time()
    member = Member(
        id=name,
        name=name,
        record=name,
        record_name=name,
        account=name,
        mask=f"{name}!~{name}@{name}.example",
        code_hashes=[hashed(name)],
        browsers=[Browser(key_hash=hashed(key_of(number)), label="Firefox", signed_in_at=now, seen_at=now)],
        channels={CHANNEL: False},
    )
    return name, member.model_dump_json(exclude_defaults=True)
