"""The ways to change or lock a draft."""

from collections.abc import Iterator, Sequence

from gm_bot.api import Blank, counted
from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.catalogue import LAYOUT, MISSIONS, STACKS, SYSTEMS, TERRAINS, TITAN_ROLES, Stack
from gm_bot.games.titanomachia.state import Draft, TitanOptions

_OF_KIND = {
    kind: [name for name in SYSTEMS if SYSTEMS[name].kind == kind] for kinds in LAYOUT.values() for kind in kinds
}


def buying_choices(draft: Draft, seat: int, options: TitanOptions) -> list[Choice]:
    found = []
    if not drafts.fault(draft, seat):
        preview = f"This locks your purchase, with a Reserve of {drafts.reserve(draft, seat)}."
        found.append(Choice("ready", "Ready", clues="done keep lock accept", preview=preview))
    for number in range(1, len(draft.builds) + 1):
        prefix, whose = (f"{number} ", f"Titan {number}: ") if len(draft.builds) > 1 else ("", "")
        found += [
            Choice(f"{prefix}use {name}", f"{whose}Use {name.title()}", card=name.title(), clues=role)
            for name, role in TITAN_ROLES.items()
        ]
        found += [choice for stack in STACKS for choice in _builds(stack, prefix, whose, options)]
    found += [Choice(f"use {name}", f"Use {name.title()}", card=name.title(), clues="mission map") for name in MISSIONS]
    piece = [Blank("Terrain", words=list(TERRAINS)), Blank("Square", words=drafts.terrain_squares(seat))]
    found += [
        _filled(drafts.terrain_example(seat, count), f"Place {counted(count, 'terrain piece')}", piece * count)
        for count in drafts.TERRAIN_PIECES
    ]
    armours = drafts.OBJECTIVE_ARMOURS
    piece = [Blank("Armour", low=armours[0], high=armours[-1]), Blank("Square", words=drafts.objective_squares(seat))]
    found += [
        _filled(drafts.objectives_example(seat, count), f"Place {count} objectives", piece * count)
        for count in drafts.OBJECTIVE_PIECES
    ]
    return found


def _builds(stack: Stack, prefix: str, whose: str, options: TitanOptions) -> Iterator[Choice]:
    order = f"{prefix}build {stack}"
    if options.layout == "fixed":
        blanks = [Blank(kind.title(), words=_OF_KIND[kind]) for kind in LAYOUT[stack]]
        yield _filled(f"{order} {' '.join(drafts.EXAMPLE_STACKS[stack])}", f"{whose}Build the {stack} stack", blanks)
    else:
        example = [names[0] for names in _OF_KIND.values()]
        for count in sorted(range(1, len(example) + 1), key=lambda count: count != len(LAYOUT[stack])):
            blanks = [Blank(f"System {depth + 1} from the top", words=list(SYSTEMS)) for depth in range(count)]
            label = f"{whose}Build the {stack} stack of {counted(count, 'system')}"
            yield _filled(f"{order} {' '.join(example[:count])}", label, blanks)
    if stack == "right" or options.layout == "free":
        yield Choice(order, f"{whose}Empty the {stack} stack")


def _filled(command: str, label: str, blanks: Sequence[Blank]) -> Choice:
    """A choice whose last words are its blanks."""
    pattern = " ".join([*command.split()[: -len(blanks)], *["{}"] * len(blanks)])
    return Choice(command, label, pattern=pattern, blanks=blanks)
