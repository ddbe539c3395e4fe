"""Voids a rejoin code or a seat's link as soon as others have seen it."""

from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.seating import seats, tokens
from gm_bot.referee.storage import StorageError
from gm_bot.referee.table import Table
from gm_bot.referee.tables import Tables


def void_shown_secrets(tables: Tables, keeper: TableKeeper, text: str) -> Table | None:
    """Returns the table that had one."""
    codes, links = seats.hashes_of_codes_in(text), tokens.hashes_of_tokens_in(text)
    voided = None
    for table in tables if codes or links else ():
        for number, seat in enumerate(table.record.seats):
            has_code, has_link = seat.code_hash in codes, bool(links.intersection(seat.token_hashes))
            if has_code or has_link:
                voided = table
                _void(keeper, table, number, has_code, has_link)
    return voided


def _void(keeper: TableKeeper, table: Table, number: int, has_code: bool, has_link: bool) -> None:
    try:
        with keeper.change(table) as change:
            seat = change.record.seats[number]
            if has_link:
                seat.token_hashes = []
                if seat.guest:
                    change.announce(
                        f'That link no longer works, as others could see it. "invite {seat.name} web" renews it.'
                    )
                else:
                    change.tell(
                        number, 'Your link was shown in a channel, so it no longer works. "seat" gives a new one.'
                    )
            if has_code:
                change.tell(number, "Your code was shown in a channel, so it no longer works.")
                seats.issue_code(change, number)
    except StorageError:
        seat = table.record.seats[number]
        seat.code_hash, seat.token_hashes = None, []  # "rejoin" and "seat" give its holder new ones
        keeper.touch(table)
