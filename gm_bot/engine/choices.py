"""What the host makes of a seat's choices: the commands that chat names, cures for a refusal, and random play."""

from collections.abc import Sequence
from random import Random
from typing import Any

from gm_bot.api import Blank, LegalMove, Move, Rules, listed
from gm_bot.api._combinators import arguments_of
from gm_bot.api._commands import is_declared

_MOST_NAMED = 3  # unless more kinds of command are advised
_MOST_KINDS_NAMED = 6


def declares_moves(rules: Rules[Any, Any, Any]) -> bool:
    """Whether its choices come from its moves' `legal`."""
    return type(rules).choices is Rules.choices and any(
        issubclass(form, Move) and is_declared(form) for form in rules.commands
    )


def has_choices(rules: Rules[Any, Any, Any]) -> bool:
    return type(rules).choices is not Rules.choices or declares_moves(rules)


def advised(choices: Sequence[LegalMove]) -> list[LegalMove]:
    """The few to name, in their own order: one of each command before a second of any."""
    named = [choice for choice in choices if choice.priority > 0]
    most = _MOST_KINDS_NAMED if named else _MOST_NAMED
    # The first is the prompt's usual answer, so it is named even if it may end the game, as a roll may.
    named = named or [*choices[:1], *filter(_is_harmless, choices[1:])]
    firsts: dict[str, int] = {}
    for place, choice in enumerate(named):
        firsts.setdefault(choice.command.lstrip("0123456789 ").partition(" ")[0], place)
    places = list(firsts.values())[:most]
    places += [place for place in range(len(named)) if place not in places][: max(0, _MOST_NAMED - len(places))]
    return [named[place] for place in sorted(places)]


def advice(choices: Sequence[LegalMove]) -> str:
    """The sentence that follows a question in chat."""
    named = advised(choices)
    lines = [f'"{each.command}; {each.follow}"' if each.follow else f'"{each.command}"' for each in named]
    if len(named) > 1 and (aside := named[0].aside) and all(each.aside == aside for each in named):
        return f"Try {listed(lines, 'or')}. {aside[0].upper()}{aside[1:]}."
    explained = (f"{line} ({each.aside})" if each.aside else line for line, each in zip(lines, named, strict=True))
    return f"Try {listed(explained, 'or')}." if named else ""


def nearest_uses(move: Move, choices: Sequence[LegalMove]) -> list[str]:
    """The harmless commands of the same word that are most like a refused move."""
    alike = [(_gap(move, each), each) for each in choices if _is_harmless(each) and _word_of(each) == move.word]
    least = min((gap for gap, _ in alike), default=None)
    nearest = [each for gap, each in alike if gap == least]
    if least != (False, 0):  # none is what was typed, so the choice among equals is the game's
        nearest = [each for each in nearest if each.priority > 0] or nearest[:2]
    return list(dict.fromkeys(_with_typed_amount(move, each) for each in nearest))[:_MOST_NAMED]


def filled_at_random(choice: LegalMove, rng: Random) -> str:
    """The rules may refuse the result, if the choice has several blanks."""
    if not choice.blanks or rng.random() < 0.25:
        return choice.command
    return choice.pattern.format(*(_any_value(blank, rng) for blank in choice.blanks))


def _any_value(blank: Blank, rng: Random) -> int | str:
    if blank.low is not None and blank.high is not None:
        return rng.randint(blank.low, blank.high)
    return rng.choice(blank.words) if blank.words else blank.first


def _is_harmless(choice: LegalMove) -> bool:
    return choice.priority >= 0 and not choice.ends_game


def _word_of(choice: LegalMove) -> str:
    return choice.form.word if choice.form else choice.command.partition(" ")[0]


def _gap(move: Move, choice: LegalMove) -> tuple[bool, int]:
    arguments, gap = arguments_of(type(move)), 0
    for name, legal in choice.values.items():
        if name in arguments and (typed := getattr(move, name)) not in (None, (), ""):
            if isinstance(legal, Blank):
                legal = _nearest_in(legal, typed)
            gap += arguments[name].gap(typed, legal)
    return choice.form is not type(move), gap


def _with_typed_amount(move: Move, choice: LegalMove) -> str:
    """A choice that has one blank, filled as nearly as it can be to what was typed."""
    for name, blank in choice.values.items() if len(choice.blanks) == 1 else ():
        if isinstance(blank, Blank):
            return choice.pattern.format(_nearest_in(blank, getattr(move, name, None)))
    return choice.command


def _nearest_in(blank: Blank, typed: object) -> object:
    if isinstance(typed, int) and blank.low is not None and blank.high is not None:
        return min(max(typed, blank.low), blank.high)
    return typed if typed in blank.words else blank.first
