"""The moves that change or lock a draft. Their class and field names are stored in game records."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated

from gm_bot.api import Blank, Choice, Group, LegalMove, Many, Move, Number, counted
from gm_bot.games.titanomachia.commands.arguments import SQUARE, STACK, TitanMove, TitanNumber
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.board import objective_squares, square_for, terrain_squares
from gm_bot.games.titanomachia.rules.catalogue import (
    LAYOUT,
    MISSIONS,
    STACKS,
    SYSTEMS,
    TERRAINS,
    TITAN_ROLES,
    TITANS,
    Stack,
    build_cost,
)
from gm_bot.games.titanomachia.text.purchases import ready_made_mission
from gm_bot.games.titanomachia.view import View

_OF_KIND = {
    kind: [name for name in SYSTEMS if SYSTEMS[name].kind == kind] for kinds in LAYOUT.values() for kind in kinds
}


def _titans(view: View) -> list[tuple[int | None, str]]:
    """Each Titan of the draft, with how a label names it."""
    count = len(view.my_draft.builds) if view.my_draft else 0
    return [(None, "")] if count == 1 else [(number, f"Titan {number}: ") for number in range(1, count + 1)]


class UseSet(TitanMove):
    """While buying: load a ready-made Titan or mission into your draft."""

    word = "use"
    synonyms = ("pick", "choose", "take", "select", "load", "buy")
    undoable = True
    examples = ("use atlas", "use city")
    fillers = ("titan", "mission")
    secret = "draft"
    name: Annotated[str, Choice("NAME", [*TITANS, *MISSIONS])]
    titan: TitanNumber = None

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        for place, ((titan, whose), (name, role)) in enumerate(product(_titans(view), TITAN_ROLES.items())):
            preview = f"Your Titan becomes this {role}, which costs {build_cost(view.options.ready_made[name])}."
            label, priority = f"{whose}Use {name.title()}", not place
            yield cls.as_choice(
                label, preview, titan=titan, name=name, card=name.title(), clues=role, priority=priority
            )
        for name in MISSIONS:
            preview = f"It replaces your terrain and objectives. {ready_made_mission(name, seat)}"
            yield cls.as_choice(f"Use {name.title()}", preview, name=name, card=name.title(), clues="mission map")


class BuildStack(TitanMove):
    """While buying: replace one stack of your Titan. A bare "build right" leaves that stack empty."""

    word = "build"
    synonyms = ("fit", "equip", "mount", "install", "refit")
    undoable = True
    examples = ("build left mortar plasma radar", "build core legs mesh steady", "build right")
    fillers = ("titan", "stack", "nothing", "empty")
    secret = "draft"
    stack: Annotated[Stack, STACK]
    systems: Annotated[tuple[str, ...], Many(Choice("SYSTEM", list(SYSTEMS)))] = ()
    titan: TitanNumber = None

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        for place, ((titan, whose), stack) in enumerate(product(_titans(view), STACKS)):
            label, preview = f"{whose}Build the {stack} stack", "These replace all that is in it."
            if view.options.layout == "fixed":
                usual = zip(LAYOUT[stack], drafts.EXAMPLE_STACKS[stack], strict=True)
                blanks = [Blank(kind.title(), words=_OF_KIND[kind], value=name) for kind, name in usual]
                yield cls.as_choice(label, preview, titan=titan, stack=stack, systems=blanks, priority=not place)
            else:
                example = enumerate((names[0] for names in _OF_KIND.values()), start=1)
                blanks = [Blank(f"System {n} from the top", words=list(SYSTEMS), value=name) for n, name in example]
                for count in sorted(range(1, len(blanks) + 1), key=lambda count: count != len(LAYOUT[stack])):
                    sized = f"{label} of {counted(count, 'system')}"
                    yield cls.as_choice(sized, preview, titan=titan, stack=stack, systems=blanks[:count])
            if stack == "right" or view.options.layout == "free":
                yield cls.as_choice(
                    f"{whose}Empty the {stack} stack", "It then costs nothing.", titan=titan, stack=stack
                )


class PlaceTerrain(Move):
    """While buying: replace all your terrain with 1 to 6 pieces, on the 2nd to 5th ranks from your home edge."""

    word = "terrain"
    synonyms = ("place", "plant")
    undoable = True
    examples = ("terrain woods e5 ruins c4",)
    secret = "draft"
    pieces: Annotated[tuple[tuple[str, str], ...], Many(Group(Choice("KIND", list(TERRAINS)), SQUARE))]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        squares = terrain_squares(seat)
        pieces = [
            (
                Blank("Terrain", words=list(TERRAINS), value=kind),
                Blank("Square", words=squares, value=square_for(seat, at)),
            )
            for kind, at in drafts.EXAMPLE_TERRAIN
        ]
        for count in drafts.TERRAIN_PIECES:
            label = f"Place {counted(count, 'terrain piece')}"
            yield cls.as_choice(label, "This replaces all your terrain.", pieces=pieces[:count])


class PlaceObjectives(Move):
    """While buying: replace all your objectives with 2 or 3, on files b-i of the 6th to 9th ranks from your home."""

    word = "objectives"
    synonyms = ("objective", "goals", "flags")
    undoable = True
    examples = ("objectives 3 c7 2 g8",)
    fillers = ("armour", "armor")
    secret = "draft"
    pieces: Annotated[tuple[tuple[int, str], ...], Many(Group(Number("ARMOUR", low=1, high=3), SQUARE))]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        squares, (low, *_, high) = objective_squares(seat), drafts.OBJECTIVE_ARMOURS
        pieces = [
            (
                Blank("Armour", low=low, high=high, value=armour),
                Blank("Square", words=squares, value=square_for(seat, at)),
            )
            for armour, at in drafts.EXAMPLE_OBJECTIVES
        ]
        for count in drafts.OBJECTIVE_PIECES:
            yield cls.as_choice(f"Place {count} objectives", "They replace all your objectives.", pieces=pieces[:count])


class Ready(Move):
    """While buying: lock your draft. Both are shown once both are locked."""

    word = "ready"
    synonyms = ("keep", "deploy", "lock in")
    examples = ("ready",)
    consequence = "ends turn"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if view.my_draft and not drafts.fault(view.my_draft, seat):
            preview = f"This locks your purchase, with a Reserve of {drafts.reserve(view.my_draft, seat)}."
            yield cls.as_choice("Ready", preview, clues="done keep lock accept", aside="to play with this", priority=2)


DraftChange = UseSet | BuildStack | PlaceTerrain | PlaceObjectives
BUYING_MOVES = (UseSet, BuildStack, PlaceTerrain, PlaceObjectives, Ready)
