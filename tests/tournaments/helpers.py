from gm_bot.referee.tournaments.records import Bout, Entrant, Tournament
from gm_bot.referee.tournaments.scoring import standings
from gm_bot.referee.tournaments.stages import BREAK_SECONDS


def on_paper(players, *bouts, **terms):
    """Each bout is its round, its players by their letters, and their places."""
    return Tournament(**{
        "id": 1, "name": "cup", "channel": "#table", "game": "any", "title": "Any", "organiser": "", "seats": 2,
        "pace": "normal", "page_key": "key", "zone": "UTC", "opened_at": 0, "state": "playing",
        "entrants": {each: Entrant(member=each, name=each) for each in players},
        "bouts": [Bout(round=number, players=tuple(seated), places=places) for number, seated, places in bouts],
        **terms,
    })  # fmt: skip


def cup(world, name="cup"):
    """The latest of that name, as it is stored."""
    return world.storage.tournaments(1, name=name)[0]


def points(world, name="cup"):
    found = cup(world, name)
    return {found.name_of(row.record): float(row.points) for row in standings(found)}


def live_tables(world):
    return [table for table in world.referee.tables if table.record.is_live and table.record.tournament]


def names_at(table):
    return [seat.name for seat in table.record.seats]


def begin(world, users, terms=""):
    """The first of them organises."""
    users[0].send(f"tournament new cup simcapitalism game.rounds=1 {terms}")
    for user in users:
        user.send("tournament join cup")
    users[0].send("tournament start cup")
    world.wait(2)


def decide(world, table, players):
    """All but the first in the alphabet resign. `players` are by name."""
    for name in sorted(names_at(table))[1:]:
        players[name].send(f"game {table.record.id} resign confirm")


def play_round(world, users):
    for table in live_tables(world):
        decide(world, table, {user.nick: user for user in users})
    await_next_round(world)


def await_next_round(world):
    world.wait(1)
    world.wait(BREAK_SECONDS, step=BREAK_SECONDS)
