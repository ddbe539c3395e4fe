"""`playon`: practising against computers from a position of a finished game."""

import re

from gm_bot.api import Refusal, listed
from gm_bot.api._arguments import quoted
from gm_bot.commands import naming, table_choice
from gm_bot.commands.club import opening
from gm_bot.commands.club.reviewing import finished_game, own_seat
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room
from gm_bot.engine.match import Match
from gm_bot.referee.records import Seat, TableRecord
from gm_bot.referee.results import spectating
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.table import Table
from gm_bot.review import practice

_POSITION = re.compile(r"(?i)(?:from )?(?:(?:game )?([0-9]{1,12}),? )?(?:step )?([0-9]{1,12})(?: (?:as )?([^ =]+))?")
_REPLAY_SECONDS = 0.1  # for one command
_HOST_OPTIONS = ("level", "pace")


@host_command(
    "playon N STEP [NICK] [level=LEVEL] [pace=PACE]",
    "Practise against computers from that step of finished game N, in your own seat or NICK's. It has fresh dice "
    "and is not rated.",
    examples=("playon 7 12", "playon 7 12 bob level=hard"),
    personal=True,  # a refusal may name the players of a secret channel
    acts=True,
)
def playon(request: Request, arguments: str) -> None:
    words = arguments.split()
    options = {name.lower(): value for name, _, value in (word.partition("=") for word in words if "=" in word)}
    found = _POSITION.fullmatch(" ".join(word for word in words if "=" not in word))
    number = int(found[1]) if found and found[1] else request.number
    if found is None or number is None:
        raise NotUnderstood('Give a finished game and a step of it, as in "playon 7 12".', cures=["review"])
    if unknown := options.keys() - {*_HOST_OPTIONS}:
        raise Refusal(f"{quoted(min(unknown))} cannot be changed in a game that has begun. Only level and pace can.")
    (record, rules), step, request.number = finished_game(request, number), int(found[2]), None
    if obstacle := practice.obstacle(record, rules):
        raise Refusal(obstacle, cures=[f"start {record.game} bots=1"])
    source = _loaded(request, record)
    seat = _seat_meant(request, source, step, found[3])
    _open_practice(request, source, step, _position(request, source, step, seat), seat, options)


def _loaded(request: Request, record: TableRecord) -> Table:
    referee = request.club.referee
    if table := referee.tables.numbered(record.id):
        return table
    stored = referee.storage.table(record.id)
    assert stored is not None
    return referee.tables.load(stored)


def _seat_meant(request: Request, source: Table, step: int, name: str | None) -> int:
    record = source.record
    seat = source.seat_named(name) if name else None
    if seat is None and (name or "me").lower() == "me":
        seat = own_seat(request, record)
    if seat is None:
        cause = f"{quoted(name)} had no seat in game {record.id}." if name else f"You had no seat in game {record.id}."
        names = [each.name for each in record.seats]
        raise Refusal(
            f"{cause} Take that of {listed(names, 'or')}.",
            cures=[f"playon {record.id} {step} {each}" for each in names],
        )
    return seat


def _position(request: Request, source: Table, step: int, seat: int) -> Match:
    record, archive = source.record, request.club.referee.storage
    before, replay = spectating.opening_step(archive, source) - 1, request.club.replays.of(source, archive)
    assert replay is not None
    if not 1 <= step < source.steps - before:
        last = source.steps - before - 1
        cause = f"Game {record.id} was in play from step 1 to step {max(1, last)}."
        raise Refusal(cause, cures=[f"playon {record.id} {max(1, min(step, last))} {record.name_of(seat)}"])
    if not replay.reaches(step + before, _REPLAY_SECONDS):
        cause = f"Game {record.id} is long, so I am still looking for that step. Ask again in a moment."
        raise Refusal(cause, cures=[f"playon {record.id} {step} {record.name_of(seat)}"])
    position, cures = replay.match_at(step + before), [f"playon {record.id} {max(1, step - 1)} {record.name_of(seat)}"]
    if position is None:
        raise Refusal(f"I cannot replay game {record.id} as far as step {step}. Choose an earlier one.")
    if position.result:
        raise Refusal(f"Game {record.id} was over by step {step}.", cures=cures)
    if (left := replay.left_at.get(seat)) and left <= step + before:
        cures = [f"playon {record.id} {left - before - 1} {record.name_of(seat)}"]
        raise Refusal(f"{record.name_of(seat)} had left game {record.id} by step {step}.", cures=cures)
    return position


def _room_for(request: Request, source: Table) -> Room:
    """The game's own channel, if the sender names no other. A secret one's positions stay there."""
    own = request.room_of(source)
    if own and (source.record.secret or request.channel_name is None):
        request.channel = own.name
    return table_choice.room_meant(request)


def _open_practice(
    request: Request, source: Table, step: int, position: Match, seat: int, typed: dict[str, str]
) -> None:
    club, speaker, rules, former = request.club, request.speaker, source.rules, source.record
    room = _room_for(request, source)
    games = club.settings.games_in(room.name)
    opening.game_played_in(request, room, rules.name)
    hosts = lobby.split_options(rules, {"level": former.level} | typed)[1]
    opening.require_few_alone(request, 1)
    make_room, terms = opening.room_for_a_table(request, room), lobby.Terms(rules, hosts.pace or games.pace)
    table = lobby.new_table(club.referee.tables, room.name, terms, room.secret or former.secret, speaker.origin)
    naming.require_free_to_sit(request, table, speaker)
    record = table.record
    record.variant, record.options, record.level = former.variant, former.options, hosts.level
    record.typed_options = former.chosen_options | {name: hosts.level for name in ("level",) if name in typed}
    make_room()
    with request.change(table) as change:
        record.seats.append(Seat(name=speaker.name, spoke=True))
        for number in range(len(former.seats) - 1):
            record.seats.insert(number + (number >= seat), Seat(name=lobby.computer_name(table), computer=True))
        seats.sit(change, seat, request.member)
        practice.begin(change, former, step, position, seat, club.referee.storage)
