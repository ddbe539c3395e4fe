"""`undo` and `resign`: what a player decides alone."""

from gm_bot.api import Refusal, who
from gm_bot.commands.declaration import table_command
from gm_bot.commands.reply import confirmation
from gm_bot.commands.request import Request
from gm_bot.referee.play import undo as undoing
from gm_bot.referee.play.awaited import require_running
from gm_bot.referee.play.moves import PromptGone
from gm_bot.referee.table import Table


@table_command(
    "undo",
    "Take back your last move, if it rolled no die, showed no secret and nobody has acted on it. "
    "Against computers alone, always.",
    acts=True,
    fits=lambda request, table: table.record.seats[table.seat_of(request.member) or 0].moves > 0,
    personal=True,
    sayings=("takeback", "take back", "take that back", "take it back", "revert"),
    cues=("oops", "whoops", "go back", "take back", "mistake", "wrong", "misclick", "didn't mean", "undo",
          "changed my mind"),
)  # fmt: skip
def undo(request: Request, table: Table, _arguments: str) -> None:
    seat, prompt = request.seat_at(table), None if table in request.turns else request.message.prompt
    require_running(table, "Nothing was taken back.")
    if prompt is not None and prompt.partition("-")[2] != str(table.record.seats[seat].moves):
        raise PromptGone("You have moved since, so nothing was taken back.")
    with request.change(table) as change:
        undoing.take_back(change, seat, request.club.referee.storage)
    request.turns[table] = table.match.turn
    table.last_orders.pop(seat, None)


@table_command(
    "resign [confirm]",
    "Leave the game for good. I ask whether you are sure.",
    examples=("resign", "resign confirm"),
    aliases=("quit",),
    acts=True,
    personal=True,
    cues=("give up", "surrender", "concede", "forfeit", "resign", "I quit"),
)
def resign(request: Request, table: Table, arguments: str) -> None:
    seat = request.seat_at(table, tells_no_secret=True)
    if table.record.phase == "open":
        raise Refusal("The game has not begun, so there is nothing to resign.", cures=["leave"])
    if arguments.strip(" .!").lower() not in ("confirm", "yes"):
        raise confirmation("resign confirm", table.rules.resigning if table.installed_rules else "")
    with request.change(table) as change:
        request.take_part(change)
        change.announce(f"{who(seat)} resigns.")
        change.leave(seat)
