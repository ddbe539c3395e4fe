"""`seat`: a link that opens one seat to a browser or a program."""

from gm_bot.commands import table_choice
from gm_bot.commands.club import identity
from gm_bot.commands.declaration import table_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.referee.seating import tokens
from gm_bot.referee.table import Table


@table_command(
    "seat [new]",
    'A private link to play your seat in a browser. "seat new" voids your earlier links.',
    examples=("seat", "seat new"),
    sayings=("browser", "play in browser", "my link", "my seat"),
    fits=table_choice.any_table,
    personal=True,
    by_link=False,
)
def seat(request: Request, table: Table, arguments: str) -> None:
    address, number = request.club.settings.web.address_for_secrets, identity.proved_seat(request, table)
    if arguments.lower() not in ("", "new", "reset", "fresh"):
        raise NotUnderstood('"seat" gives you a link.', cures=["seat", "seat new"])
    with request.club.referee.keeper.change(table) as change:
        token = tokens.issue_token(change, number, voids_others=bool(arguments))
    voided = " Your earlier links no longer work." if arguments else ""
    request.answer_in_secret(
        f"Your seat in game {table.record.id}, for you alone:{voided}", f"{address}/seat#{token}", table
    )
