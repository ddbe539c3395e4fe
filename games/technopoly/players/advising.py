"""Puts the normal player's move first among a person's choices, so that a prompt and a hint agree."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gm_bot.api import LegalMove, Move, Prompt
from gm_bot.games.technopoly.players import cpu
from gm_bot.games.technopoly.view import View


def reason(view: View, prompt: Prompt, move: Move) -> str:
    return next((why for command, why in cpu.preferences(view, prompt) if _is_use(command, type(move))), "")


def with_advice_first(choices: Sequence[LegalMove], view: View, prompt: Prompt) -> list[LegalMove]:
    command, why = next(cpu.preferences(view, prompt))
    priority = 1 + max(choice.priority for choice in choices)
    for choice in sorted(choices, key=lambda choice: choice.command != command):
        if (advised := _filled(choice, command)) is not None:
            return [replace(advised, priority=priority), *(other for other in choices if other is not choice)]
    form = next(form for form in prompt.moves if _is_use(command, form))
    label = re.sub(r"^trade (\S+) give (.+) get ", r"offer \1 \2 for ", command).replace(" share ", " rights to ")
    return [LegalMove(command, label[0].upper() + label[1:], preview=why, form=form, priority=priority), *choices]


def _filled(choice: LegalMove, command: str) -> LegalMove | None:
    """The choice with its blanks set so as to give that command, if they can be."""
    if choice.command == command:
        return choice
    parts = choice.pattern.split("{}") if choice.blanks and not command.startswith("trade") else []
    if not (found := re.fullmatch("(.+?)".join(map(re.escape, parts)), command)):
        return None
    values = [int(value) if value.isdecimal() else value for value in found.groups()]
    blanks = [replace(blank, value=value) for blank, value in zip(choice.blanks, values, strict=True)]
    is_offered = all(not blank.words or blank.value in blank.words for blank in blanks)
    return replace(choice, command=command, blanks=blanks) if is_offered else None


def _is_use(command: str, form: type[Move]) -> bool:
    return command.partition(" ")[0] in (form.word, *form.aliases)
