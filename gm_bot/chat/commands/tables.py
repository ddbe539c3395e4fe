"""`tables`, `my games`, `game` and `link`: finding one's way among tables."""

from gm_bot.api import Refusal, listed, packed
from gm_bot.api._text import mentioned, unstyled, with_names
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import Ambiguous, find_table, seat_played, tables_in_sight
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play import clocks
from gm_bot.referee.records import TableRecord

_MOST_LINES = 4


@host_command("tables", "List the channel's tables.", sayings=("what's on", "whats on", "any games", "open tables"))
def tables(request: Request, _arguments: str) -> None:
    live = [here for here in tables_in_sight(request) if here.record.is_live]
    if not live:
        raise nothing_on(request)
    rows = [_row(here, with_channel=request.channel_name is None) for here in live]
    how = f'"game {live[0].record.id} status" shows one.' if len(live) > 1 else ""
    request.table = None
    request.answer(packed([*rows, how], " | ")[:_MOST_LINES])


@host_command("my games", "List your games, those that await you first.", examples=("my games",), personal=True)
def my_games(request: Request, _arguments: str) -> None:
    own = {here: seat for here in request.tables if (seat := _seat_anywhere(request, here)) is not None}
    rows = []
    for here in sorted(own, key=lambda each: _time_left(each, own[each])):
        prompts, left = here.table.prompts_of(own[here]), _time_left(here, own[here])[1]
        limit = f", {clocks.spell_duration(left)} left" if left < float("inf") else ""
        rows.append(_row(here, with_channel=True) + (f"; YOUR MOVE: {prompts[0].decision}{limit}" if prompts else ""))
    how = f'"game {next(iter(own)).record.id} status" shows one.' if own else ""
    request.answer_privately(packed([*rows, how], " | ")[:10] or ['You are in no game. "start" opens a table.'])


@host_command(
    "game N COMMAND",
    "Say which table a command is for. You need it only when it would make sense at more than one of yours.",
    examples=("game 7 status",),
)
def game(request: Request, _arguments: str) -> None:
    raise Refusal('Give the table\'s number, as in "game 7 status". "tables" lists them, and "games" the games.')


@host_command(
    "link [N]",
    "The web page of the game, or of game N.",
    examples=("link", "link 7"),
    sayings=("watch", "spectate"),
    cues=("url", "web page", "website"),
)
def link(request: Request, _arguments: str) -> None:
    address = request.settings.web.address
    if address is None:
        raise Refusal('This bot has its web pages turned off. "status" shows the game here.')
    if request.numbered is not None:
        records = [_record_in_sight(request, request.numbered)]
    else:
        try:
            found = [here] if (here := find_table(request, lambda each: each.record.has_begun)) else []
        except Ambiguous:
            found = [here for here in tables_in_sight(request) if here.record.phase == "playing"]
        records = [here.record for here in found]
    request.table = None
    lines = packed((f"Game {each.id}: {address}/games/{each.slug}" for each in records), " | ")
    is_for_here = all(not each.secret or request.same(each.channel, request.channel_name) for each in records)
    (request.answer if is_for_here else request.answer_privately)(lines[:_MOST_LINES] or [f"All games: {address}/"])


def nothing_on(request: Request) -> Refusal:
    if request.numbered is not None:
        return Refusal(
            f'No game {request.numbered} is on. "tables" lists them; "link {request.numbered}" finds an old one.'
        )
    where = f" in {request.named[:64]}" if request.named else ""
    return Refusal(
        f'No game is on{where}. "start" opens a table, "start bots=2" plays computers, and "games" lists the games.'
    )


def _record_in_sight(request: Request, number: int) -> TableRecord:
    here = request.tables.numbered(number)
    stored = None if here else request.storage.table(number)
    record = here.record if here else stored.record if stored else None
    channel = request.network.channel(record.channel) if record else None
    if record is None or (record.secret and not (channel and request.sender in channel.members)):
        raise Refusal(f'There is no game {number} that you may see. "tables" lists those that are on.')
    if not record.has_begun:
        raise Refusal(f"Game {number} has not begun, so it has no page.")
    return record


def _seat_anywhere(request: Request, here: ChatTable) -> int | None:
    seat = seat_played(request, here)
    return request.presence.proven_seat(here, request.sender) if seat is None and here.record.is_live else seat


def _time_left(here: ChatTable, seat: int) -> tuple[bool, float]:
    """After whether nothing is awaited, so that it sorts."""
    keys = [key for key, prompt in here.table.prompts.items() if prompt.seat == seat]
    lefts = (left for key in keys if (left := clocks.time_to_decide(here.table, key)) is not None)
    return not keys, min(lefts, default=float("inf"))


def _row(here: ChatTable, with_channel: bool) -> str:
    record = here.record
    names = listed(mentioned(seat.name) for seat in record.seats if not seat.left)
    if record.phase == "open":
        state = f'open, "join {record.id}"'
    else:
        state = (
            unstyled(with_names(record.turn, record.names_at(record.entries))) if here.table.is_running else "paused"
        )
    return f"[{record.id}] {record.title}{f' in {record.channel}' if with_channel else ''}: {names} ({state})"
