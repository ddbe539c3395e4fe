"""Lets a page or `history` read only the entries that it shows, and finds finished games by time, game and player."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_STEPS_PER_WHOLE_VIEW = 100


def upgrade() -> None:
    op.add_column("journal", sa.Column("heard_by", sa.Integer, nullable=False, server_default="0"))
    op.add_column("journal", sa.Column("step", sa.Integer))
    op.add_column("journal", sa.Column("turn", sa.Text))
    op.add_column("games", sa.Column("ended_at", sa.Float))
    op.add_column("games", sa.Column("game", sa.Text))
    op.add_column("games", sa.Column("channel", sa.Text))
    op.create_table(
        "participants",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("rating", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_index("participants_by_game", "participants", ["game_id"])
    op.create_table("facts", sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False))
    connection = op.get_bind()
    for game_id in connection.exec_driver_sql("SELECT id FROM games").scalars().all():
        _index_game(connection, game_id)
        _index_journal(connection, game_id)
    op.drop_index("games_listed", "games")
    op.create_index("games_listed", "games", ["ended_at"], sqlite_where=sa.text("listed = 1"))
    op.create_index("games_by_game", "games", ["game", "ended_at"], sqlite_where=sa.text("listed = 1"))
    op.create_index("games_by_channel", "games", ["channel", "ended_at"], sqlite_where=sa.text("ended_at IS NOT NULL"))
    op.create_index("journal_steps", "journal", ["game_id", "step"], sqlite_where=sa.text("step IS NOT NULL"))


def _parsed(text: str) -> dict[str, Any]:
    """A damaged row stays as it is, and stops no other from being indexed."""
    try:
        data = json.loads(text)
    except (TypeError, ValueError):
        return {}
    return data if isinstance(data, dict) else {}


def _index_game(connection: sa.Connection, game_id: int) -> None:
    record = _parsed(connection.exec_driver_sql("SELECT record FROM games WHERE id = ?", (game_id,)).scalar_one())
    if record.get("phase") not in ("finished", "aborted"):
        return
    connection.exec_driver_sql(
        "UPDATE games SET ended_at = ?, game = ?, channel = ? WHERE id = ?",
        (record["ended_at"], record["game"], record["channel"].lower(), game_id),
    )
    for player in {seat["player"] for seat in record["seats"] if seat["player"] and seat["spoke"]}:
        connection.exec_driver_sql("INSERT INTO participants VALUES (?, ?, NULL)", (player, game_id))


def _index_journal(connection: sa.Connection, game_id: int) -> None:
    rows = connection.exec_driver_sql("SELECT number, entry FROM journal WHERE game_id = ? ORDER BY number", (game_id,))
    view: dict[str, Any] = {}
    steps, indexed, restated = 0, [], []
    for number, text in rows:
        entry = _parsed(text)
        heard_by = sum({1 if seat is None else 2 << min(seat, 60) for seat, _ in entry.get("lines", [])})
        is_step = bool(entry.get("view") or heard_by & 1)
        view |= entry.get("view", {})
        steps += is_step
        indexed.append((heard_by, steps if is_step else None, game_id, number))
        if is_step and steps % _STEPS_PER_WHOLE_VIEW == 0:
            restated.append((json.dumps(entry | {"view": view}), game_id, number))
    for columns, values in (("heard_by = ?, step = ?", indexed), ("entry = ?", restated)):
        if values:
            connection.exec_driver_sql(f"UPDATE journal SET {columns} WHERE game_id = ? AND number = ?", values)
