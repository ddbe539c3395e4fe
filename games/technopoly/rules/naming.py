"""What a type may be called, and which type some words mean."""

import itertools
import re

from gm_bot.api import Number, Refusal, Words, nearest
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Batch, Quantity
from gm_bot.games.technopoly.state import ROBOT, Board, Design, Kind
from gm_bot.games.technopoly.text.names import short_list

LONGEST_NAME = 60
_LONGEST_QUOTED = 30
_COUNT = Number(low=1, high=LARGEST_NUMBER)
_TAG = re.compile(r"#([0-9]{1,6})")
_PADDING = re.compile(r"^(?:(?:.+? )?of |(?:an?|the|some|more) )+| (?:please|pls|thanks)$")
_FUEL_NAMES = ("Moon Rock", "Amber", "Basalt", "Cobalt", "Flint", "Jade", "Kelp", "Neon", "Peat", "Quartz", "Stardust")
_MACHINE_NAMES = ("Gizmo", "Auger", "Derrick", "Dredge", "Mole", "Widget", "Excavator")
_WASTE_NAMES = ("Sludge", "Smog", "Slag", "Soot")


class UnknownName(Refusal):
    def __init__(self, typed: str, meant: Kind | None = None) -> None:
        super().__init__(f"Nothing is called {quoted(typed)}.", cures=["objects"])
        self.typed, self.meant = typed, meant


def quoted(text: str) -> str:
    return f'"{text[:_LONGEST_QUOTED]}..."' if len(text) > _LONGEST_QUOTED + 3 else f'"{text}"'


def require_well_formed(name: str, what: str) -> None:
    """Check a new name or measure. A name can begin a line, where other bots would obey "!kick"."""
    if not 1 <= len(name) <= LONGEST_NAME:
        fault = f"has 1 to {LONGEST_NAME} characters"
    elif name[0].isascii() and not name[0].isalnum():
        fault = "cannot start with punctuation"
    else:
        return
    raise Refusal(f"A {what} {fault}.")


def kind_named(board: Board, name: str) -> Kind | None:
    """The kind with that name, or failing that with its plural or singular."""
    wanted = name.casefold()
    forms, alike = (f"{wanted}s", f"{wanted}es", wanted.removesuffix("s"), wanted.removesuffix("es")), None
    for kind in board.kinds:
        if kind.name and (own := kind.name.casefold()) == wanted:
            return kind
        if kind.name and not alike and own in forms:
            alike = kind
    return alike


def unused_name(board: Board, design: Design) -> str:
    """For the design or, once that is named, for its Waste."""
    kind = board.kinds[design.kind]
    names = _WASTE_NAMES if kind.name else _MACHINE_NAMES if kind.is_machine else _FUEL_NAMES
    taken = {each.name for each in board.kinds}
    numbered = (name if mark == 1 else f"{name} {mark}" for mark in itertools.count(1) for name in names)
    return next(name for name in numbered if name not in taken and not kind_named(board, name))


def find_batch(board: Board, batch: Batch) -> tuple[Quantity | None, Kind]:
    """Only the names in the game can tell whether a number is a count: "7 up", "two titanium", "robots 3"."""
    if kind := kind_named(board, batch.kind):
        return batch.count, kind
    if batch.count and (kind := kind_named(board, f"{batch.count} {batch.kind}")):
        return 1, kind
    first, _, after = batch.kind.partition(" ")
    before, _, last = batch.kind.rpartition(" ")
    fitting = kinds_meant(board, batch.kind)
    is_start_of_name = any(kind.name.casefold().startswith(batch.kind.casefold()) for kind in fitting)
    for word, rest in ((first, after), (last, before)) if batch.count in (None, 1) and not is_start_of_name else ():
        count: Quantity | None = "all" if word.lower() == "all" else _COUNT.read(Words(word))
        if count and kinds_meant(board, rest):
            return count, find_kind(board, rest)
    return batch.count, find_kind(board, batch.kind)


def count_meant(count: Quantity | None, typed: str, kind: Kind) -> Quantity | None:
    """With no count, "a coal" and "drill" mean one, but "coal" and "drills" leave it open."""
    is_singular = (kind.is_machine or kind.id == ROBOT) and not typed.lower().endswith("s")
    return count or (1 if is_singular or typed.lower().startswith(("a ", "an ")) else None)


def find_kind(board: Board, phrase: str) -> Kind:
    fitting = kinds_meant(board, phrase)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        options = short_list((f"{kind.name} ({kind.tag})" for kind in fitting), last="or")
        raise Refusal(f"{quoted(phrase)} could be {options}.")
    names = {kind.name.casefold(): kind for kind in board.finished}
    near = nearest(phrase.casefold(), names)
    raise UnknownName(phrase, names[near] if near else None)


def kinds_meant(board: Board, phrase: str) -> list[Kind]:
    if tag := _TAG.fullmatch(phrase):
        return [kind for kind in board.kinds[int(tag[1]) : int(tag[1]) + 1] if kind.name]
    whole = phrase.casefold()
    for wanted in filter(None, (whole, _PADDING.sub("", whole))):
        if kind := kind_named(board, wanted):
            return [kind]
        if fitting := [kind for kind in board.finished if kind.name.casefold().startswith(wanted)]:
            return fitting
    return []
