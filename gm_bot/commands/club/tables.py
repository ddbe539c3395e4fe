"""`tables`, `my games`, `game` and `link`: finding one's way among tables."""

from gm_bot.api import Refusal, listed, packed
from gm_bot.api._text import mentioned, unstyled, with_names
from gm_bot.commands import table_choice
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.referee.play import clocks
from gm_bot.referee.records import TableRecord
from gm_bot.referee.table import Table

_MOST_LINES = 4


@host_command("tables", "List the channel's tables.", sayings=("what's on", "whats on", "any games", "open tables"))
def tables(request: Request, _arguments: str) -> None:
    live = [table for table in table_choice.in_sight(request) if table.record.is_live]
    if not live:
        raise table_choice.nothing_on(request)
    live.sort(key=lambda table: table.record.is_set_aside)
    rows = [_row(table, with_channel=request.channel_name is None) for table in live]
    how = f'"game {live[0].record.id} status" shows one.' if len(live) > 1 else ""
    request.answer(packed([*rows, how], " | ")[:_MOST_LINES])


@host_command("my games", "List your games, those that await you first.", examples=("my games",), personal=True,
              sayings=("my game", "my tables", "list my games", "show my games", "what are my games"))  # fmt: skip
def my_games(request: Request, _arguments: str) -> None:
    own = [
        each for each in request.club.referee.tables.played_by(request.member) if table_choice.may_see(request, each)
    ]
    awaited = {table: _awaited(request, table) for table in own}
    rows = []
    for table in sorted(own, key=lambda each: (not awaited[each][0], awaited[each][1])):
        decision, left = awaited[table]
        limit = f", {clocks.spell_duration(left)} left" if left < float("inf") else ""
        rows.append(_row(table, with_channel=True) + (f"; YOUR MOVE: {decision}{limit}" if decision else ""))
    how = f'"game {own[0].record.id} status" shows one.' if own else ""
    request.answer(packed([*rows, how], " | ")[:10] or ['You are in no game. "start" opens a table.'], is_personal=True)


@host_command(
    "game N COMMAND",
    "Say which table a command is for. You need it only when it would make sense at more than one of yours.",
    examples=("game 7 status",),
    by_link=True,
)
def game(_request: Request, _arguments: str) -> None:
    raise NotUnderstood('Give the table\'s number, as in "game 7 status".', cures=["tables", "games"])


@host_command(
    "link [N]",
    "The web page of the game, or of game N.",
    examples=("link", "link 7"),
    sayings=("watch", "spectate"),
    cues=("url", "web page", "website"),
    by_link=True,
)
def link(request: Request, _arguments: str) -> None:
    address = request.club.settings.web.address
    if address is None:
        raise Refusal("This bot has its web pages turned off.", cures=["status"])
    if request.number is not None:
        records = [_record_in_sight(request, request.number)]
    else:
        records = [table.record for table in table_choice.worth_a_look(request) if table.record.has_begun]
    lines = packed((f"Game {each.id}: {address}/games/{each.slug}" for each in records), " | ")
    is_for_here = all(not each.secret or request.same(each.channel, request.channel_name) for each in records)
    request.answer(lines[:_MOST_LINES] or [f"All games: {address}/"], is_personal=not is_for_here)


def _record_in_sight(request: Request, number: int) -> TableRecord:
    referee = request.club.referee
    found, link = referee.tables.numbered(number) or referee.storage.table(number), request.speaker.seat_link
    is_inside = found is not None and (
        found is link or referee.members.fold(found.record.channel) in request.speaker.rooms
    )
    if found is None or (found.record.secret and not is_inside):
        raise Refusal(f"There is no game {number} that you may see.", cures=["tables"])
    if not found.record.has_begun:
        raise Refusal(f"Game {number} has not begun, so it has no page.")
    return found.record


def _awaited(request: Request, table: Table) -> tuple[str, float]:
    """The sender's decision, if there is one that they may be told of here, and the time left for it."""
    seat, is_at = table.seat_of(request.member), request.is_at(table)
    keys = [key for key, each in table.prompts.items() if each.seat == seat and (is_at or not each.hidden)]
    lefts = (left for key in keys if (left := clocks.time_to_decide(table, key)) is not None)
    return table.prompts[keys[0]].decision if keys else "", min(lefts, default=float("inf"))


def _row(table: Table, with_channel: bool) -> str:
    record = table.record
    names = listed(mentioned(seat.name) for seat in record.seats if not seat.left)
    if record.phase == "open":
        state = f'open, "join {record.id}"'
    elif table.is_running:
        state = unstyled(with_names(record.turn, record.names_at(record.entries)))
    else:
        state = "set aside" if record.is_set_aside else "paused"
    return f"[{record.id}] {record.title}{f' in {record.channel}' if with_channel else ''}: {names} ({state})"
