"""Lays a prompt's choices out as a few buttons, so that the board stays in sight on a phone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gm_bot.api import Blank, LegalMove

_MOST_UNFOLDED = 5  # buttons of one prompt; past that, those of a kind fold together
_LONG_MENU = 8


@dataclass(frozen=True)
class Button:
    choice: LegalMove
    fields: list[tuple[Blank, str]]  # each blank, with what it holds at first


@dataclass(frozen=True)
class Menu:
    """One button that opens to show others."""

    label: str
    buttons: list[Button]


def arranged(choices: Sequence[LegalMove]) -> list[Button | Menu]:
    by_word: dict[str, list[Button]] = {}
    for choice in choices:
        button = Button(choice, list(zip(choice.blanks, _held_by_blanks(choice), strict=True)))
        by_word.setdefault(choice.command.partition(" ")[0], []).append(button)
    is_crowded = len(choices) + sum(len(choice.blanks) for choice in choices) > _MOST_UNFOLDED
    items: list[Button | Menu] = []
    for word, kind in by_word.items():
        if is_crowded and (len(kind) > 2 or sum(bool(each.fields) for each in kind) > 1):
            if len(kind) > _LONG_MENU:  # first what the board does not offer, or it would never be found
                kind.sort(key=lambda each: bool(each.choice.square))
            items.append(Menu(word.capitalize(), kind))
        else:
            most_fields = 0 if is_crowded else 1
            items += [Menu(each.choice.label, [each]) if len(each.fields) > most_fields else each for each in kind]
    return items


def _held_by_blanks(choice: LegalMove) -> list[str]:
    found = re.fullmatch("(.*?)".join(map(re.escape, choice.pattern.split("{}"))), choice.command)
    fallback = [str(blank.low) if blank.low is not None else next(iter(blank.words), "") for blank in choice.blanks]
    return list(found.groups()) if found and choice.blanks else fallback
