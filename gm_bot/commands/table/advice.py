"""`moves`, `hint` and `tips`."""

from collections import Counter
from random import Random

from gm_bot.api import Blank, LegalMove, Move, Words, listed, packed
from gm_bot.commands import own_words
from gm_bot.commands.answering import about_the_prompt
from gm_bot.commands.declaration import table_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.engine.players import adviser
from gm_bot.people.question import Question
from gm_bot.referee.play.awaited import waiting_for, why_stopped
from gm_bot.referee.table import Table

_MOST_LINES = 3
_MOST_OF_A_KIND = 8
_MOST_KINDS_OF_A_COMMAND = 3


def _awaits_the_sender(request: Request, table: Table) -> bool:
    return bool(table.prompts_of(table.seat_of(request.member)))


@table_command(
    "moves",
    "What you can do now.",
    fits=_awaits_the_sender,
    personal=True,
    sayings=("choices", "actions", "legal moves", "now what", "what now", "what next"),
    cues=("my options", "my choices", "what is possible", "what is legal"),
)
def moves(request: Request, table: Table, _arguments: str) -> None:
    seat = request.seat_at(table)
    request.answer(_legal_moves(table, seat), is_personal=True, question=about_the_prompt(table, seat))


@table_command(
    "hint",
    'A good move, with its reason. In a rated game it needs "hints=yes" at the start.',
    fits=_awaits_the_sender,
    personal=True,
    sayings=("tip", "hints", "help me", "idk", "dunno", "any ideas", "whatever", "whichever", "anywhere",
             "you choose", "you pick"),
    cues=("advice", "suggest", "suggestion", "stuck", "hint", "no idea", "don't know", "not sure",
          "don't understand", "confused"),
)  # fmt: skip
def hint(request: Request, table: Table, _arguments: str) -> None:
    seat = request.seat_at(table)
    record, prompts = table.record, table.prompts_of(seat)
    player, prompt = adviser(table.rules), about_the_prompt(table, seat)
    if prompt is None or player is None:
        idle = "I have no advice for this game." if prompt else f"Nothing is awaited from you. {waiting_for(table)}"
        request.answer(_legal_moves(table, seat), is_personal=True, question=prompt, for_page=[idle])
        return
    if record.rated and not record.hints and not any(each.computer for each in record.seats):
        first, *rest = _legal_moves(table, seat)
        lines = [f'This game is rated, so I give no advice ("hints=yes" allows it). {first}', *rest]
        request.answer(lines, is_personal=True, question=prompt, for_page=["This game is rated, so I give no advice."])
        return
    view = table.match.view(seat)
    position = (view.model_dump_json(), prompts[0])
    if table.advice.get(seat, (None,))[0] != position:  # asking again costs nothing, and gives the same
        command = player(view, prompts[0], Random())
        move = table.parser(seat).parse(command)
        table.advice[seat] = (
            position,
            command,
            table.rules.reason(view, prompts[0], move) if isinstance(move, Move) else "",
        )
    _, command, reason = table.advice[seat]
    # Where the game itself takes "yes" for an answer, that word still means what the game means by it.
    is_the_games = own_words.answer_at(request, table, "yes") is not None
    question = prompt.model_copy(update={"yes": command}) if is_the_games else Question(topic="advice", yes=command)
    request.answer(
        [f'I would send "{command}". {reason}'.strip()],
        is_personal=True,
        question=question,
        for_page=[f"I would do this. {reason}".strip()],
    )


@table_command(
    "tips on|off",
    "Be taught the game one idea at a time. It is on in your first game against computers.",
    examples=("tips on", "tips off"),
    aliases=("tutorial",),
    cues=("tips", "tutorial"),
    personal=True,
)
def tips(request: Request, table: Table, arguments: str) -> None:
    seat, is_on = request.seat_at(table), switch_in("tips", arguments)
    with request.change(table) as change:
        change.record.seats[seat].tips = is_on
        change.tell(seat, "Tips will come with your prompts." if is_on else "No more tips.")


def switch_in(word: str, arguments: str) -> bool:
    words = Words(arguments)
    switch = words.take().lower()
    if switch not in ("on", "off") or words:
        raise NotUnderstood(f'"{word}" is on or off.', cures=[f"{word} on", f"{word} off"])
    return switch == "on"


def _legal_moves(table: Table, seat: int) -> list[str]:
    prompts = table.prompts_of(seat)
    if table.record.phase == "open":
        return ['The game has not begun. "start" begins it.']
    choices = table.match.choices_of(seat)
    idle = "" if prompts else f"Nothing is awaited from you. {why_stopped(table) or waiting_for(table)} "
    if idle and not (choices and table.is_running):
        return [idle.strip()]
    kinds: dict[str, list[LegalMove]] = {}
    for choice in choices:
        stands_alone = choice.blanks or " " not in choice.command
        kind = choice.command if stands_alone else choice.command.rpartition(" ")[0] + " "
        kinds.setdefault(kind + (choice.preview if choice.ends_game else ""), []).append(choice)
    items = _listed(list(kinds.values())) or [
        *dict.fromkeys(f'"{form.usage()}"' for prompt in prompts for form in prompt.moves)
    ]
    lines = packed([f"{idle}You can send {items[0]}", *items[1:]], " | ")
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1] += ' | and more: "help" lists the commands.'
    return lines[:_MOST_LINES]


def _listed(kinds: list[list[LegalMove]]) -> list[str]:
    """In a long list, no command's many forms may crowd out the others."""
    items, seen = [], Counter[str]()
    for kind in kinds:
        word = kind[0].command.partition(" ")[0]
        seen[word] += 1
        if seen[word] <= _MOST_KINDS_OF_A_COMMAND or len(kinds) <= _MOST_OF_A_KIND:
            items.append(_spelt(kind) + (f" (careful: {kind[0].preview.rstrip('.')})" if kind[0].ends_game else ""))
    cut = [f'"help {word}"' for word, count in seen.items() if count > _MOST_KINDS_OF_A_COMMAND]
    return items + [f"more forms: {listed(cut)}"] * (len(items) < len(kinds))


def _spelt(kind: list[LegalMove]) -> str:
    first, *others = kind
    if len(first.blanks) == 1 and first.blanks[0].low is not None:
        return f'"{first.command}" ({_range_of(first.blanks[0])})'
    if first.blanks:
        return f'"{first.command}" or the like'
    endings = [each.command.rpartition(" ")[2] for each in others[:_MOST_OF_A_KIND]]
    more = ["..."] if len(others) > _MOST_OF_A_KIND else []
    return f'"{first.command}"' + (f" (or {', '.join(endings + more)})" if others else "")


def _range_of(blank: Blank) -> str:
    return f"{blank.low} only" if blank.low == blank.high else f"{blank.low} to {blank.high}"
