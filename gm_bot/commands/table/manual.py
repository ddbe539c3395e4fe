"""A game's rules and commands, explained from its declarations."""

from collections.abc import Iterable

from gm_bot.api import Move, bold, listed, packed
from gm_bot.api._commands import help_of
from gm_bot.engine.match import AnyRules
from gm_bot.engine.parser import Form
from gm_bot.referee.table import Table


def introduction(game: AnyRules, is_on: bool) -> list[str]:
    command = "rules" if is_on else f"rules {game.name}"
    more = f'More: "{command} TOPIC", for {listed(game.topics, "or")}.'
    closing = [more if game.topics else "", "" if is_on else f'To play: "start {game.name}".', game.credit]
    return [f"{bold(game.title)}: {game.aim[0]}", *game.aim[1:], *packed(closing)]


def form_entry(form: Form, table: Table | None, seat: int | None, viewer: int | None) -> str:
    """Its examples are moves that `viewer` could make now, where there are any."""
    examples: Iterable[str] = form.examples
    if table and table.record.phase == "playing" and table.knows(form.word):
        parser, choices = table.parser(seat), [] if viewer is None else table.match.choices_of(viewer)
        legal = (each.command for each in choices if not each.ends_game)
        own = [each for each in legal if each.startswith(form.word)][:40]
        examples = [each for each in own if type(parser.parse(each)) is form] or parser.examples(form)
    secrecy = " Send it in private." if issubclass(form, Move) and form.secret else ""
    return entry(form.usage(), help_of(form) + secrecy, examples, form.aliases)


def entry(usage: str, text: str, examples: Iterable[str], aliases: Iterable[str]) -> str:
    shown = [f'"{example}"' for example in examples if example != usage][:3]
    also = f" Also: {', '.join(aliases)}." if aliases else ""
    return f"{bold(usage)}: {text}{also}" + (f" For example: {', '.join(shown)}." if shown else "")
