"""The tables. A change here needs a migration; a test compares the two."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("current", Boolean, nullable=False),  # live, or among its channel's latest: loaded at the start
    Column("listed", Boolean, nullable=False),  # over, and played in public
    Column("saved_at", Float, nullable=False),
    Column("record", Text, nullable=False),
    Column("state_version", Integer),
    Column("state", Text),
    Column("dice", Text),
    Column("ended_at", Float),  # these three are set as it ends
    Column("game", Text),
    Column("channel", Text),  # in lower case
    Index("games_current", "id", sqlite_where=text("current = 1")),
    Index("games_listed", "ended_at", sqlite_where=text("listed = 1")),
    Index("games_by_game", "game", "ended_at", sqlite_where=text("listed = 1")),
    Index("games_by_channel", "channel", "ended_at", sqlite_where=text("ended_at IS NOT NULL")),
)

journal = Table(
    "journal",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
    Column("heard_by", Integer, nullable=False, server_default="0"),  # bit 0 for everyone, then a bit for each seat
    Column("step", Integer),  # counts the entries that a spectator could have noticed
    Column("turn", Text),  # the label of the turn that it opens
    Index("journal_steps", "game_id", "step", sqlite_where=text("step IS NOT NULL")),
    sqlite_with_rowid=False,
)

participants = Table(
    "participants",
    metadata,
    Column("player", Text, primary_key=True),
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("rating", Integer),  # after that game, if it was rated
    Column("mu", Float),  # these three are as in the standings before it; releases before 1.2.0 kept none
    Column("sigma", Float),
    Column("rated", Integer),
    Index("participants_by_game", "game_id"),
    sqlite_with_rowid=False,
)

members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("member", Text, nullable=False),
    sqlite_with_rowid=False,
)

facts = Table("facts", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("seat", Integer),
    Column("text", Text, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    Column("member", Text, primary_key=True),
    Column("scope", Integer, primary_key=True),
    Column("request", Text, primary_key=True),
    Column("game_id", Integer),
    Column("at", Float, nullable=False),
    Column("answer", Text, nullable=False),
    Index("answers_by_time", "at"),
)

talk = Table(
    "talk",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("remark", Text, nullable=False),
    sqlite_with_rowid=False,
)

reviews = Table(
    "reviews",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("review", Text, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),  # these two are folded
    Column("channel", Text, nullable=False),
    Column("at_hand", Boolean, nullable=False),  # loaded at the start
    Column("tournament", Text, nullable=False),
    Index("tournaments_by_name", "name"),
    Index("tournaments_by_channel", "channel"),
)

standings = Table(
    "standings",
    metadata,
    Column("circle", Text, primary_key=True, key="scope"),
    Column("player", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    Column("mu", Float, nullable=False),
    Column("sigma", Float, nullable=False),
    Column("rating", Integer, nullable=False),
    Index("standings_by_rating", "scope", "game", "rating"),
    Index("standings_by_player", "player"),
)

channels = Table("channels", metadata, Column("name", Text, primary_key=True), Column("key", Text))

heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Float, nullable=False),
    Column("online", Boolean, nullable=False),
)
