"""What each thing in the catalogue is."""

from functools import lru_cache

from gm_bot.api import counted, listed
from gm_bot.games.titanomachia.rules.catalogue import (
    MISSIONS,
    SYSTEMS,
    TERRAINS,
    TITAN_ROLES,
    Crew,
    Generator,
    Item,
    Munition,
    Propulsion,
    Sensor,
    Terrain,
    Weapon,
)
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.text.names import stacks_text
from gm_bot.games.titanomachia.text.purchases import ready_made_mission


@lru_cache(maxsize=32)
def described(options: TitanOptions, seat: int) -> dict[str, str]:
    entries = {item.name: _item(item) for item in (*SYSTEMS.values(), *TERRAINS.values())}
    for name, build in options.ready_made.items():
        entries[name] = f"{name.title()} is a ready-made Titan, a {TITAN_ROLES[name]}: {stacks_text(build)}."
    return entries | {name: f"A ready-made mission, {ready_made_mission(name, seat)}" for name in MISSIONS}


def _item(item: Item) -> str:
    match item:
        case Crew():
            what = f"a Crew that holds up to {item.skill} AP and regains {item.stamina} a round"
        case Propulsion():
            what = f"propulsion for {counted(item.agility, 'move')} a round, each of up to {item.speed} squares"
        case Sensor():
            what = f"a sensor. A scan marks {counted(item.acuity, 'square')}, and multiplies shots there by {item.gain}"
        case Generator():
            what = f"a generator that raises {item.coherence} shields, each of Armour {item.strength}"
        case Weapon():
            what = f"a weapon with Range {item.range} that fires {counted(item.rate_of_fire, 'blast')} a shot"
        case Munition():
            what = f"a munition with Power {item.power}"
            what += ". It strikes two markers deep, and splashes the four squares beside" if item.area else ""
            what += ", only for a weapon of one blast" if item.single_shot else ""
        case _:
            assert isinstance(item, Terrain)
            what = (
                f"terrain ({item.letter} on the board). A step into it costs {item.difficulty} Speed, and a "
                f"scan across it loses {item.interference or 'no'} Gain"
            )
    return f"{item.name.title()}: {what}. Armour {item.armour}, price {item.cost}."


def of_kind(kind: str) -> str:
    return listed((item.name for item in SYSTEMS.values() if item.kind == kind), "or")
