"""The catalogue and a draft, as lines of chat."""

from collections.abc import Iterable, Mapping

from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.board import SIZE, SOUTH
from gm_bot.games.titanomachia.rules.catalogue import (
    CREWS,
    GENERATORS,
    MISSIONS,
    MUNITIONS,
    PROPULSIONS,
    SENSORS,
    TERRAINS,
    TITAN_BUDGET,
    TITAN_ROLES,
    TITANS,
    WEAPONS,
    Item,
    build_cost,
    build_name,
)
from gm_bot.games.titanomachia.state import Draft, TitanOptions
from gm_bot.games.titanomachia.text.names import stacks_text

_SECTIONS: dict[str, Iterable[str]] = {
    "core": ("crew", "propulsion", "generator", "shield", *CREWS, *PROPULSIONS, *GENERATORS),
    "weapons": ("weapon", "munition", "sensor", "left", "right", *WEAPONS, *MUNITIONS, *SENSORS),
    "terrain": ("objective", *TERRAINS),
    "sets": ("titan", "mission", *TITANS, *MISSIONS),
}
SECTION_OF = {word: section for section, words in _SECTIONS.items() for word in (section, *words)}


def catalogue_lines(section: str | None, seat: int | None, options: TitanOptions) -> list[str]:
    sections = {
        "core": [
            _prices("Propulsion (moves a round/Speed) [cost]", PROPULSIONS, "agility", "speed")
            + _prices(" Generator (shield Armour/shields)", GENERATORS, "strength", "coherence")
            + _prices(" Crew (most AP/AP a round)", CREWS, "skill", "stamina")
        ],
        "weapons": [
            _prices("Weapon (Armour/Range/blasts) [cost]", WEAPONS, "armour", "range", "rate_of_fire")
            + _prices(" Munition (Power/Area)", MUNITIONS, "power", "area")
            + " Plasma needs a weapon of 1 blast."
            + _prices(" Sensor (Gain/targets a scan)", SENSORS, "gain", "acuity")
        ],
        "terrain": [
            _prices("Terrain (Armour/Interference/Difficulty) [cost]", TERRAINS, "armour", "interference", "difficulty")
            + f" An objective costs its Armour (1-3) + {SIZE} - its rank counted from your home edge."
        ],
        "sets": [
            " ".join(
                f"{name} ({TITAN_ROLES[name]}): {stacks_text(build)}." for name, build in options.ready_made.items()
            ),
            " ".join(ready_made_mission(name, SOUTH if seat is None else seat) for name in MISSIONS),
        ],
    }
    return sections[section] if section else [line for lines in sections.values() for line in lines]


def _prices(heading: str, items: Mapping[str, Item], *stats: str) -> str:
    entries = (
        f"{item.name} {'/'.join(str(getattr(item, stat)) for stat in stats)} [{item.cost}]" for item in items.values()
    )
    return f"{heading}: {', '.join(entries)}."


def ready_made_draft(mission: str, seat: int) -> Draft:
    draft = Draft(builds=[], terrain={}, objectives={})
    drafts.load_mission(draft, seat, mission)
    return draft


def ready_made_mission(name: str, seat: int) -> str:
    draft = ready_made_draft(name, seat)
    return f"{name} [{drafts.mission_cost(draft, seat)}]: {pieces_text(draft)}."


def pieces_text(draft: Draft) -> str:
    """Worded as the commands that would buy them."""
    terrain = " ".join(f"{kind} {square}" for square, kind in draft.terrain.items())
    objectives = " ".join(f"{armour} {square}" for square, armour in draft.objectives.items())
    return f"terrain {terrain}, objectives {objectives}"


def build_text(draft: Draft, number: int) -> str:
    build = draft.builds[number - 1]
    name = f"Titan {number}" if len(draft.builds) > 1 else "Titan"
    return f"{name} ({build_name(build)}, cost {build_cost(build)}/{TITAN_BUDGET}): {stacks_text(build)}."


def mission_text(draft: Draft, seat: int) -> str:
    return f"Mission (cost {drafts.mission_cost(draft, seat)}): {pieces_text(draft)}."


def total_text(draft: Draft, seat: int) -> str:
    left = drafts.reserve(draft, seat)
    kept = f", leaving a Reserve of {left} to bid with" if left >= 0 else ""
    return f"Total {drafts.budget(draft) - left}/{drafts.budget(draft)}{kept}."


def draft_text(draft: Draft, seat: int) -> str:
    builds = (build_text(draft, number) for number in range(1, len(draft.builds) + 1))
    return " ".join([*builds, mission_text(draft, seat), total_text(draft, seat)])
