"""The tables. A change here needs a migration; a test compares the two."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("current", Boolean, nullable=False),  # the latest table of its channel
    Column("listed", Boolean, nullable=False),  # over, and played in public
    Column("saved_at", Float, nullable=False),
    Column("record", Text, nullable=False),
    Column("state_version", Integer),
    Column("state", Text),
    Column("dice", Text),
    Index("games_current", "id", sqlite_where=text("current = 1")),
    Index("games_listed", "id", sqlite_where=text("listed = 1")),
)

journal = Table(
    "journal",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
    sqlite_with_rowid=False,
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("seat", Integer),
    Column("text", Text, nullable=False),
)

standings = Table(
    "standings",
    metadata,
    Column("circle", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    Column("mu", Float, nullable=False),
    Column("sigma", Float, nullable=False),
    Column("rating", Integer, nullable=False),
    Index("standings_by_rating", "circle", "game", "rating"),
)

channels = Table("channels", metadata, Column("name", Text, primary_key=True), Column("key", Text))

heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Float, nullable=False),
    Column("online", Boolean, nullable=False),
)
