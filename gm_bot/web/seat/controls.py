"""Lays choices out as a few buttons and the menus behind them, so that the board stays in sight on a phone."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from gm_bot.api import Blank, LegalMove

_MOST_UNFOLDED = 4  # choices of one prompt; past that, those of a kind fold together
_MOST_EXPLAINED = 2  # beside the main one, that have room for their previews
_LONGEST_SHORT_LABEL = 16


@dataclass(frozen=True)
class Button:
    """It acts at once only where its preview shows and it is not grave. Otherwise it opens a step that acts."""

    choice: LegalMove
    prompt: str  # the id that goes with its command
    key: str = ""  # by which a page finds it again after a change
    squares: Sequence[str] = ()
    label: str = ""
    is_reviewed: bool = False  # once filled in, it is shown in the rules' words and confirmed
    is_main: bool = False
    is_short: bool = False  # it has no room for its preview

    @property
    def is_grave(self) -> bool:
        """It may harm the player, give something away or be final."""
        choice, form = self.choice, self.choice.form
        if choice.ends_game or choice.harm or choice.priority < 0:
            return True
        if form is None or choice.routine:
            return False
        is_early_end = form.consequence == "ends turn" and not self.is_main
        return is_early_end or form.consequence in ("accepts", "attacks") or not form.undoable

    @property
    def acts(self) -> bool:
        is_undrawn = bool(self.choice.actor and self.choice.square) and not self.is_main
        return not (self.choice.blanks or self.is_grave or is_undrawn or (self.is_short and self.choice.preview))

    @property
    def fields(self) -> list[tuple[Blank, str]]:
        return fields_of(self.choice)


@dataclass(frozen=True)
class Menu:
    """One button that opens to show others."""

    label: str
    key: str
    items: list["Button | Menu"] = field(default_factory=list)
    actor: str = ""  # the square of the piece whose orders these are


Item = Button | Menu


def buttons_for(
    choices: Sequence[LegalMove],
    prompt: str,
    scope: Callable[[LegalMove], str],
    is_reviewed: Callable[[LegalMove], bool],
) -> list[Button]:
    """Choices that differ only in the square by which they are named are one button. A key changes with its `scope`."""
    found: dict[object, Button] = {}
    for choice in choices:
        same = (choice.form, choice.preview, *choice.marks) if choice.marks and not choice.actor else id(choice)
        if same in found:
            found[same] = replace(found[same], squares=[*found[same].squares, choice.square])
        else:
            key, squares = _key(scope(choice), choice.pattern or choice.command), [choice.square] * bool(choice.square)
            found[same] = Button(
                choice, prompt, key, squares, choice.label, bool(choice.blanks) and is_reviewed(choice)
            )
    return list(found.values())


def fields_of(choice: LegalMove) -> list[tuple[Blank, str]]:
    """Each blank, with what it holds at first."""
    held = [str(blank.first) for blank in choice.blanks]
    if choice.form is None and choice.blanks:  # a choice that is written by hand says so only in its command
        found = re.fullmatch("(.*?)".join(map(re.escape, choice.pattern.split("{}"))), choice.command)
        held = list(found.groups()) if found else held
    return [(blank, _as_shown(blank, value)) for blank, value in zip(choice.blanks, held, strict=True)]


def as_main(button: Button) -> Button:
    return replace(button, key=_key("main", button.key), is_main=True)


def beside(main: Button | None, buttons: Sequence[Button], scope: str, has_room: bool = False) -> list[Item]:
    """The other choices of a prompt. Where the main one has many of its kind, their menu has it too."""
    others = [each for each in buttons if each is not main]
    if len(buttons) <= _MOST_UNFOLDED:
        items: list[Item] = list(others)
    else:
        items = [each for each in _folded(buttons, scope, 0) if each is not main]
    items.sort(key=_ends_turn)
    is_crowded = len(items) > _MOST_EXPLAINED and not has_room
    return [_shortened(each) if is_crowded and isinstance(each, Button) else each for each in items]


def standing(main: Button | None, buttons: Sequence[Button]) -> list[Item]:
    """Moves that need no prompt: one small button of each kind, whether or not it is the seat's turn."""
    items: list[Item] = []
    for name, kind in _by_menu(buttons, 0).items():
        kind = [each for each in kind if main is None or each.key != main.key] if len(kind) <= 2 else kind
        if len(kind) > 1:
            items.append(Menu(name, _key("standing", name), _folded(kind, f"standing {name}", 1)))
        elif kind:
            items.append(_shortened(kind[0]))
    return items


def kind_of(item: Item) -> str:
    return item.label if isinstance(item, Menu) else _path(item.choice)[0]


def _shortened(button: Button) -> Button:
    fits = len(button.label) <= _LONGEST_SHORT_LABEL and not button.fields
    return replace(button, label=button.label if fits or not button.choice.preview else kind_of(button), is_short=True)


def _ends_turn(item: Item) -> bool:
    return isinstance(item, Button) and item.choice.form is not None and item.choice.form.consequence == "ends turn"


def _folded(buttons: Sequence[Button], scope: str, depth: int) -> list[Item]:
    kinds = _by_menu(buttons, depth)
    if len(kinds) == 1 and (name := next(iter(kinds))) and (depth or len(buttons[0].choice.menu) > 1):
        return _folded(buttons, f"{scope}/{name}", depth + 1)  # a menu that is the only way on is passed over
    # What the board does not offer comes before the squares that are not advised, or it would never be found.
    loose = sorted(kinds.pop("", []), key=lambda each: each.choice.priority <= 0 and bool(each.squares))
    items: list[Item] = [*loose]
    pieces = {each.choice.actor for each in buttons} - {""}
    for name, kind in sorted(kinds.items()):  # by name, so that they stay put from turn to turn
        actor, inner = kind[0].choice.actor if len(pieces) > 1 else "", f"{scope}/{name}"
        items.append(Menu(name, _key(inner), _folded(kind, inner, depth + 1), actor) if kind[1:] else kind[0])
    return items


def _by_menu(buttons: Sequence[Button], depth: int) -> dict[str, list[Button]]:
    kinds: dict[str, list[Button]] = {}
    for button in buttons:
        kinds.setdefault("".join(_path(button.choice)[depth : depth + 1]), []).append(button)
    return kinds


def _path(choice: LegalMove) -> Sequence[str]:
    return choice.menu or [choice.command.partition(" ")[0].capitalize()]


def _key(*parts: str) -> str:
    return hashlib.blake2s("\n".join(parts).encode(), digest_size=6).hexdigest()


def _as_shown(blank: Blank, value: str) -> str:
    """A box for a number cannot hold a word such as "all"."""
    if blank.low is None or value.lstrip("-").isdecimal():
        return value
    return str(blank.high if value in ("all", "max") and blank.high is not None else blank.low)
