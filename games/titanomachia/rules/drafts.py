"""What a purchase costs, what makes it legal, and how it is set out on the board."""

from collections.abc import Sequence

from gm_bot.api import Refusal, listed
from gm_bot.games.titanomachia.rules.board import (
    SIZE,
    STARTING_CORES,
    objective_squares,
    rank_from_home,
    require_squares,
    square_for,
    terrain_squares,
)
from gm_bot.games.titanomachia.rules.catalogue import (
    CREWS,
    LAYOUT,
    MISSION_BUDGET,
    MISSIONS,
    MUNITIONS,
    SECOND_TITAN,
    STACKS,
    SYSTEMS,
    TERRAINS,
    TITAN_BUDGET,
    WEAPONS,
    Build,
    Stack,
    build_cost,
)
from gm_bot.games.titanomachia.state import Draft, TitanOptions
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, Battlefield, Marker, Titan

# Ranks count from the buyer's home edge.
TERRAIN_PIECES, OBJECTIVE_PIECES = range(1, 7), range(2, 4)
OBJECTIVE_ARMOURS = range(1, 4)

EXAMPLE_STACKS = {"left": ("lance", "slug", "optics"), "core": ("legs", "mesh", "green"), "right": ("mortar", "slug")}
EXAMPLE_TERRAIN = (
    ("woods", "e5"),
    ("ruins", "c4"),
    ("marsh", "h4"),
    ("woods", "g3"),
    ("marsh", "b3"),
    ("tower", "i5"),
)
EXAMPLE_OBJECTIVES = ((3, "c7"), (2, "g8"), (2, "e9"))


def starting_draft(options: TitanOptions, seat: int) -> Draft:
    names = (*(options.south, options.north)[seat], SECOND_TITAN)[: options.titans]
    draft = Draft(builds=[dict(options.ready_made[name]) for name in names], terrain={}, objectives={})
    load_mission(draft, seat, options.mission)
    return draft


def load_mission(draft: Draft, seat: int, name: str) -> None:
    mission = MISSIONS[name]
    draft.terrain = {square_for(seat, square): kind for square, kind in mission.terrain.items()}
    draft.objectives = {square_for(seat, square): armour for square, armour in mission.objectives.items()}


def objective_price(seat: int, square: str, armour: int) -> int:
    """The nearer to home, the dearer."""
    return armour + SIZE - rank_from_home(seat, square)


def mission_cost(draft: Draft, seat: int) -> int:
    terrain = sum(TERRAINS[kind].cost for kind in draft.terrain.values())
    return terrain + sum(objective_price(seat, square, armour) for square, armour in draft.objectives.items())


def budget(draft: Draft) -> int:
    return MISSION_BUDGET + TITAN_BUDGET * len(draft.builds)


def reserve(draft: Draft, seat: int) -> int:
    return budget(draft) - sum(map(build_cost, draft.builds)) - mission_cost(draft, seat)


def build_fault(build: Build) -> str | None:
    """Why a Titan cannot be played, to follow its name."""
    if (excess := build_cost(build) - TITAN_BUDGET) > 0:
        return f"is {excess} over its limit of {TITAN_BUDGET}"
    crews = sum(name in CREWS for names in build.values() for name in names)
    return None if crews == 1 else f"needs one Crew and has {crews}"


def fault(draft: Draft, seat: int) -> str | None:
    """Why the draft cannot be locked. All else is checked as each part is chosen."""
    for number, build in enumerate(draft.builds, start=1):
        if cause := build_fault(build):
            return f"{f'Titan {number}' if len(draft.builds) > 1 else 'Your Titan'} {cause}."
    if (excess := -reserve(draft, seat)) > 0:
        return f"You are {excess} over your budget of {budget(draft)}."
    return None


def legal_stack(stack: Stack, names: Sequence[str], options: TitanOptions) -> tuple[str, ...]:
    """The systems top down. The fixed layout has only one order, so there they may be named in any."""
    by_kind = {SYSTEMS[name].kind: name for name in names if name in SYSTEMS}
    kinds = LAYOUT[stack]
    if options.layout == "free" or (stack == "right" and not names):
        if len(by_kind) != len(names):
            raise Refusal("A stack takes at most one system of each kind.")
        systems = tuple(names)
    elif len(names) == len(kinds) and set(by_kind) == set(kinds):
        systems = tuple(by_kind[kind] for kind in kinds)
    else:
        contents = listed(f"one {kind}" for kind in kinds) + (", or nothing" if stack == "right" else "")
        raise Refusal(f"The {stack} stack takes {contents}.")
    weapon, munition = WEAPONS.get(by_kind.get("weapon", "")), MUNITIONS.get(by_kind.get("munition", ""))
    if weapon and munition and munition.single_shot and weapon.rate_of_fire > 1:
        mended = " ".join("lance" if name == weapon.name else name for name in systems)
        raise Refusal(
            f"{munition.name.title()} fits only a weapon with Rate of Fire 1.", cures=[f"build {stack} {mended}"]
        )
    return systems


def legal_terrain(seat: int, pieces: Sequence[tuple[str, str]]) -> dict[str, str]:
    if any(kind not in TERRAINS for kind, _ in pieces):
        raise Refusal(f"Terrain is {listed(TERRAINS, 'or')}.")
    squares = [square for _, square in pieces]
    _require_placing("terrain pieces", squares, TERRAIN_PIECES, terrain_squares(seat))
    return {square: kind for kind, square in pieces}


def legal_objectives(seat: int, pieces: Sequence[tuple[int, str]]) -> dict[str, int]:
    if any(armour not in OBJECTIVE_ARMOURS for armour, _ in pieces):
        raise Refusal("An objective has Armour 1, 2 or 3.")
    squares = [square for _, square in pieces]
    _require_placing("objectives", squares, OBJECTIVE_PIECES, objective_squares(seat))
    return {square: armour for armour, square in pieces}


def _require_placing(things: str, squares: list[str], counts: range, allowed: list[str]) -> None:
    require_squares(squares)
    if outside := [square for square in squares if square not in allowed]:
        cause = f"Your {things} must lie in the block from {allowed[0]} to {allowed[-1]}, and {outside[0]} does not."
    elif len(squares) not in counts:
        cause = f"Name all your {things} at once, from {counts[0]} to {counts[-1]} of them."
    elif len(set(squares)) < len(squares):
        cause = f"Your {things} need a different square each."
    else:
        return
    raise Refusal(cause)


def deploy(drafts: dict[int, Draft]) -> Battlefield:
    field = Battlefield()
    for seat, draft in sorted(drafts.items()):
        starts = STARTING_CORES[len(draft.builds)]
        for number, (build, start) in enumerate(zip(draft.builds, starts, strict=True), start=1):
            titan = Titan(
                seat=seat,
                number=number if len(starts) > 1 else None,
                build=build,
                stacks={stack: tuple(Marker(name, SYSTEMS[name].armour) for name in build[stack]) for stack in STACKS},
                core=square_for(seat, start),
                ap=0,
            )
            titan.ap = titan.crew.skill if titan.crew else 0
            field.titans.append(titan)
        field.terrain |= {square: Marker(kind, TERRAINS[kind].armour) for square, kind in draft.terrain.items()}
        field.objectives |= {square: Marker(OBJECTIVE, armour) for square, armour in draft.objectives.items()}
    return field
