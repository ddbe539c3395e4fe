"""What a member's home page and `GET /api/me` show. It holds nothing that the member may not know."""

from dataclasses import dataclass
from typing import Any

from gm_bot.commands.speaker import Speaker
from gm_bot.people import holidays
from gm_bot.people.member import Member
from gm_bot.referee.play import clocks
from gm_bot.referee.records import TableRecord
from gm_bot.referee.seating import votes
from gm_bot.referee.table import Table
from gm_bot.web import markup
from gm_bot.web.home.contests import live_for
from gm_bot.web.site import Site

_MOST_RESULTS = 10
_MOST_OPEN = 30


@dataclass(frozen=True)
class Game:
    id: int
    game: str
    title: str
    channel: str
    state: str  # open, playing or paused
    terms: str
    rivals: tuple[str, ...]
    turn: str = ""
    awaits: str = ""  # what the member is to do
    deadline: float | None = None
    waits_for: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lobby:
    game: Game
    seats: tuple[tuple[str, str], ...]  # each name, and "you", "invited", "web" or nothing
    needs: int
    room: int
    is_invited: bool


@dataclass(frozen=True)
class Overview:
    """Cheap to make, and equal to the last unless the page has changed."""

    name: str
    games: tuple[Game, ...]  # those that await the member come first
    own_lobbies: tuple[Lobby, ...]
    other_lobbies: tuple[Lobby, ...]
    rematches: tuple[int, ...]  # the ended games that can be played again
    channels: tuple[str, ...]
    browsers: tuple[tuple[str, str, float, bool], ...]  # each id, label, time of signing in, and whether it takes push
    needs_code: bool
    uses_ntfy: bool
    has_daily_games: bool
    holiday_until: float | None
    holiday_days: int  # that are left


def overview_of(site: Site, speaker: Speaker) -> Overview:
    member, tables = speaker.member, site.reception.tables
    own = tables.played_by(member)
    near = [table for key in speaker.rooms for table in tables.under(key) if table.installed_rules]
    games = [_game(table, member) for table in own if table.record.has_begun]
    others = [table for table in near if table.record.phase == "open" and table not in own]
    return Overview(
        name=member.name,
        games=tuple(sorted(games, key=lambda each: (not each.awaits, each.deadline or float("inf"), -each.id))),
        own_lobbies=tuple(_lobby(site, table, member) for table in own if table in near and not table.record.has_begun),
        other_lobbies=tuple(_lobby(site, table, member) for table in others[-_MOST_OPEN:]),
        rematches=tuple(each.record.id for each in near if each.record.is_over and each.seat_of(member) is not None),
        channels=tuple(room.name for room in speaker.rooms.values()),
        browsers=tuple((each.id, each.label, each.signed_in_at, bool(each.push)) for each in member.browsers),
        needs_code=member.has_only_a_browser and (member.needs_code or not member.code_hashes),
        uses_ntfy=member.notify not in ("", "off"),
        has_daily_games=any(table.record.pace == "daily" for table in own),
        holiday_until=holidays.until(member.holidays),
        holiday_days=holidays.days_left(member.holidays),
    )


def results_of(site: Site, speaker: Speaker) -> list[TableRecord]:
    """The latest first. A secret channel's are for those who still belong there."""
    archive, record = site.reception.archive, speaker.member.record
    places = ["", *(room.name for room in speaker.rooms.values())]
    found = {each.id: each for name in places for each in archive.finished(_MOST_RESULTS, player=record, channel=name)}
    at_hand = (site.reception.tables.under(key) for key in speaker.rooms)
    for table in (table for tables in at_hand for table in tables if table.seat_of(speaker.member) is not None):
        found |= {table.record.id: table.record} if table.record.is_over else {}
    return sorted(found.values(), key=lambda each: (each.ended_at or 0, each.id), reverse=True)[:_MOST_RESULTS]


def me_json(site: Site, speaker: Speaker) -> dict[str, Any]:
    overview = overview_of(site, speaker)
    live = [*overview.games, *(each.game for each in overview.own_lobbies)]
    games = [(each.id, each.game, each.channel, each.state, bool(each.awaits)) for each in live]
    games += [(each.id, each.game, each.channel, each.phase, False) for each in results_of(site, speaker)]
    return {
        "name": overview.name,
        "channels": list(overview.channels),
        "tournaments": [
            {"name": each.name, "state": each.state, "joined": each.is_in(speaker.member)}
            for each in live_for(site, speaker)
        ],
        "games": [dict(zip(("id", "game", "channel", "state", "awaited"), each, strict=True)) for each in games],
    }


def _game(table: Table, member: Member) -> Game:
    record, seat = table.record, table.seat_of(member)
    names = record.names_at(record.entries)
    # A game that only waits for a page to be opened goes on as soon as this member opens it.
    is_paused = record.phase == "playing" and (record.paused or table.loaded_match is None)
    prompts = {} if is_paused else table.prompts
    own = [key for key, each in prompts.items() if each.seat == seat and not record.clocks[key].routine_move]
    deadlines = [deadline for key in own if (deadline := clocks.deadline_to_decide(table, key))]
    variant = [f"{record.variant} rules"] * (record.variant != "standard")
    options = [f"{name}={value}" for name, value in record.chosen_options.items() if name != "variant"]
    return Game(
        id=record.id,
        game=record.game,
        title=record.title,
        channel=record.channel,
        state="paused" if is_paused else record.phase,
        terms=", ".join(["no clock" if record.pace == "off" else f"{record.pace} pace", *variant, *options]),
        rivals=tuple(name for number, name in enumerate(names) if number != seat),
        turn=markup.plain(record.turn, names),
        awaits=prompts[own[0]].decision if own else "vote" if votes.awaiting(table, seat) else "",
        deadline=min(deadlines, default=None),
        waits_for=tuple({names[each.seat]: None for each in prompts.values() if not each.hidden}),
    )


def _lobby(site: Site, table: Table, member: Member) -> Lobby:
    seats, rules, question = table.record.seats, table.rules, member.question
    holders = [site.reception.members.get(seat.member) for seat in seats]
    marks = [
        "you" if holder is member else "invited" if holder and holder.is_unclaimed else "web" * seat.guest
        for seat, holder in zip(seats, holders, strict=True)
    ]
    return Lobby(
        game=_game(table, member),
        seats=tuple(zip((seat.name for seat in seats), marks, strict=True)),
        needs=max(0, rules.min_players - len(seats)),
        room=rules.max_players - len(seats),
        is_invited=question is not None and (question.topic, question.table) == ("invitation", table.record.id),
    )
