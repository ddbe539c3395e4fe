"""`info` and `why`: the answers to questions about a game."""

import re

from gm_bot.api import Move, listed
from gm_bot.api._arguments import quoted
from gm_bot.commands import table_choice
from gm_bot.commands.declaration import host_command, table_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.table import reports
from gm_bot.language.questions import look_up
from gm_bot.language.tokens import scan
from gm_bot.referee.table import Table

_WHY_THAT_RESULT = re.compile(r"(?i)did \S+ (?:lose|win)(?: in)? game #?(\d{1,12})[ ?.!]*")


@table_command(
    "info THING", "What a thing in the game is. You can also just ask.", examples=("info rules",), needs_seat=False
)
def info(request: Request, table: Table, arguments: str) -> None:
    request.number, viewer = table.record.id, request.viewer(table)
    if not arguments or table.parser(table.seat_of(request.member)).names_a_player(arguments):
        reports.status.run(request, arguments)
    elif text := meaning(table, viewer, arguments):
        request.answer([text])
    elif arguments.lower() == "rules":
        request.club.commands.by_word["rules"].run(request, "")
    else:
        names = list(table.rules.glossary(table.match.view(viewer))) or list(table.rules.topics)
        cures = [f"info {name}" for name in names[:3]] or ["rules"]
        raise NotUnderstood(f"{table.record.title} has nothing called {quoted(arguments.strip())}.", cures=cures)


@host_command(
    "why [FIGURE|MOVE]",
    "How a figure came about, or why a move would be refused.",
    examples=("why", "why income"),
    by_link=True,
    is_for_a_table=True,
)
def why(request: Request, arguments: str) -> None:
    if named := _WHY_THAT_RESULT.fullmatch(arguments):
        request.club.commands.by_word["review"].run(request, named[1])
        return
    table = table_choice.table_in_sight(request)
    seat = request.private_seat(table)
    move = table.parser(seat).attempt(arguments)
    if isinstance(move, Move) and seat is not None:
        refusal = table.match.refusal_of(seat, move)
        request.answer([refusal.cause if refusal else f"You may: {quoted(arguments)} would count."], is_personal=True)
        return
    explanations = table.rules.explanations(table.match.view(seat))
    name = look_up(scan(arguments), explanations) if arguments else next(iter(explanations), None)
    if name is not None:
        request.answer([explanations[name]], is_personal=seat is not None)
    elif arguments:
        known = f" I can explain {listed(explanations)}." if explanations else ""
        raise NotUnderstood(f"I have no answer to that.{known}", cures=["history"])
    else:
        request.number = table.record.id
        reports.history.run(request, "")


def meaning(table: Table, viewer: int | None, text: str) -> str | None:
    terms = {**table.rules.topics, **table.rules.glossary(table.match.view(viewer))}
    name = look_up(scan(text), terms)
    return None if name is None else terms[name]
