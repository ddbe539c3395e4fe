"""The board, a Titan and a square, as lines of chat."""

from gm_bot.api import colour, counted, who
from gm_bot.games.titanomachia.battlefield import OBJECTIVE, Battlefield, Marker, Titan
from gm_bot.games.titanomachia.catalogue import STACKS, TERRAINS
from gm_bot.games.titanomachia.damage import FATAL_WOUNDS
from gm_bot.games.titanomachia.geometry import GRID, NORTH, SIDES, SIZE, SOUTH, objective_owner
from gm_bot.games.titanomachia.text.narration import moves_left, titan_name


def board_lines(field: Battlefield) -> list[str]:
    """Rank 10 first. The key follows the file letters, where a narrow screen can wrap it without harm."""
    rows = [GRID.squares[start : start + SIZE] for start in range(0, SIZE * SIZE, SIZE)]
    tops = _top_marks(field)
    stacks = {
        square: colour(stack[0].upper() if titan.seat == SOUTH else stack[0], titan.seat)
        for titan in field.titans
        for stack, square in titan.squares.items()
    }
    terrain = {square: TERRAINS[marker.name].letter for square, marker in field.terrain.items()}
    lines = [
        f"{rank:>2} " + " ".join(stacks.get(at, ".") + terrain.get(at, ".") + tops.get(at, ".") for at in row)
        for rank, row in enumerate(rows, start=1)
    ]
    kinds = ", ".join(f"{kind.letter} {kind.name}" for kind in TERRAINS.values())
    key = (
        f"Key: LCR {who(SOUTH)}'s Titan, lcr {who(NORTH)}'s (left, core, right); "
        f"S {who(SOUTH)}'s objective, N {who(NORTH)}'s; {kinds}; * blast, + target"
    )
    files = "   ".join(square[0] for square in rows[0])
    return [*reversed(lines), f"--  {files}   {key}"]


def _top_marks(field: Battlefield) -> dict[str, str]:
    marks = {target.square: "+" for titan in field.titans for target in titan.targets}
    marks |= {blast.square: "*" for blast in field.blasts}
    for square in field.objectives:
        marks[square] = colour(SIDES[objective_owner(square)][0], objective_owner(square))
    return marks


def titan_line(titan: Titan) -> str:
    crew = titan.crew
    condition = f"AP {titan.ap}/{crew.skill}, {moves_left(titan)}" if crew else "wreck"
    parts = [f"{titan_name(titan)} {titan.name} {titan.core} {condition}"]
    for stack in STACKS:
        markers = ", ".join(map(_brief, titan.stacks[stack])) or "empty"
        parts.append(f"{stack} {titan.squares[stack]}{' (fired)' if stack in titan.fired else ''}: {markers}")
    if titan.targets:
        parts.append("targets " + " ".join(f"{square}x{gain}" for square, gain in titan.targets))
    return " | ".join(parts)


def _brief(marker: Marker) -> str:
    return f"{marker.name}({marker.wounds})" if marker.wounds else marker.name


def square_line(field: Battlefield, square: str) -> str:
    heading = square
    if standing := field.stack_on(square):
        heading += f", the {standing[1]} stack of {titan_name(standing[0])}"
    pile = ", ".join(_in_full(marker, square) for marker in field.pile(square))
    sentences = [f"{heading}, top down: {pile}." if pile else f"{heading}: empty."]
    sentences += [
        f"Target of {titan_name(titan)}, Gain {target.gain}."
        for titan in field.titans
        for target in titan.targets
        if target.square == square
    ]
    blasts = [blast for blast in field.blasts if blast.square == square]
    sentences += [
        f"{counted(blasts.count(blast), 'lingering blast')} from {who(blast.seat)}, Attack {blast.attack}"
        + (f", Area {blast.area}." if blast.area else ".")
        for blast in dict.fromkeys(blasts)
    ]
    return " ".join(sentences)


def _in_full(marker: Marker, square: str) -> str:
    facts = [f"Armour {marker.armour}"]
    if marker.wounds:
        facts.append(f"{marker.wounds}/{FATAL_WOUNDS} wounds")
    if terrain := TERRAINS.get(marker.name):
        facts += [f"Interference {terrain.interference}", f"Difficulty {terrain.difficulty}"]
    name = f"{who(objective_owner(square))}'s objective" if marker.name == OBJECTIVE else marker.name
    return f"{name} ({', '.join(facts)})"
