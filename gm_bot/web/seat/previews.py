"""What a whole command would do, in words for a page. Nothing here changes a game."""

import re
from contextlib import suppress

from gm_bot.api import LegalMove, Move, Refusal
from gm_bot.referee.table import Table


def foreseen(table: Table, seat: int, command: str) -> str:
    """The rules' own words on a filled form, or a `Refusal`."""
    move = table.parser(seat).parse(command)
    if not isinstance(move, Move):
        return ""
    if refusal := table.match.refusal_of(seat, move):
        raise refusal
    return table.rules.foresee(table.match.view(seat), move)


def described(table: Table | None, seat: int | None, command: str) -> tuple[str, str]:
    """A label and a preview. Where no choice stands for the command, it is its own label."""
    if table is None or seat is None or not (table.is_running and table.is_playing(seat)):
        return command, ""
    parser = table.parser(seat)
    move = parser.attempt(command)
    alike = [each for each in table.match.choices_of(seat) if move and each.form in (type(move), None)]
    if same := next((each for each in alike if not each.blanks and parser.attempt(each.command) == move), None):
        return same.label, same.preview
    label, preview = next(filter(None, (_as_filled(each, command) for each in alike)), (command, ""))
    with suppress(Refusal):
        preview = f"{foreseen(table, seat, command)} {preview}".strip()
    return label, preview


def _as_filled(choice: LegalMove, command: str) -> tuple[str, str] | None:
    filled = len(choice.blanks) == 1 and re.fullmatch("(.+)".join(map(re.escape, choice.pattern.split("{}"))), command)
    if filled:
        return f"{choice.label}: {choice.blanks[0].shown.get(filled[1], filled[1])}", choice.preview
    return None
