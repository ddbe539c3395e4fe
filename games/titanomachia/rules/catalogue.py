"""Everything that can be bought, and the ready-made Titans and missions. Stored games refer to these names."""

from dataclasses import dataclass
from typing import ClassVar, Literal

Stack = Literal["left", "core", "right"]
STACKS: tuple[Stack, ...] = ("left", "core", "right")
Build = dict[Stack, tuple[str, ...]]  # the systems of each stack, top down

TITAN_BUDGET = 32  # for each Titan
MISSION_BUDGET = 33  # on top of the Titans'; what a Titan does not use may be spent here too
OBJECTIVE_POINTS = 8


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    name: str
    cost: int
    armour: int
    kind: ClassVar[str]


@dataclass(frozen=True, slots=True, eq=False)
class Crew(Item):
    kind = "crew"
    skill: int  # the most AP held
    stamina: int  # AP regained when a round closes


@dataclass(frozen=True, slots=True, eq=False)
class Propulsion(Item):
    kind = "propulsion"
    agility: int  # moves a round
    speed: int


@dataclass(frozen=True, slots=True, eq=False)
class Sensor(Item):
    kind = "sensor"
    gain: int
    acuity: int  # targets a scan

    @property
    def targets_owned(self) -> int:
        return 2 * self.acuity


@dataclass(frozen=True, slots=True, eq=False)
class Generator(Item):
    kind = "generator"
    strength: int  # the Armour of each shield
    coherence: int  # shields raised at once


@dataclass(frozen=True, slots=True, eq=False)
class Weapon(Item):
    kind = "weapon"
    range: int
    rate_of_fire: int


@dataclass(frozen=True, slots=True, eq=False)
class Munition(Item):
    kind = "munition"
    power: int
    area: int
    single_shot: bool = False  # fits only a weapon with Rate of Fire 1


@dataclass(frozen=True, slots=True, eq=False)
class Terrain(Item):
    kind = "terrain"
    interference: int
    difficulty: int
    letter: str  # on the board


_ITEMS = (
    Crew("green", cost=5, armour=3, skill=5, stamina=4),
    Crew("eager", cost=7, armour=3, skill=6, stamina=4),
    Crew("steady", cost=9, armour=3, skill=5, stamina=5),
    Crew("elite", cost=13, armour=3, skill=6, stamina=6),
    Propulsion("treads", cost=3, armour=2, agility=1, speed=3),
    Propulsion("legs", cost=4, armour=2, agility=2, speed=2),
    Propulsion("striders", cost=6, armour=2, agility=2, speed=3),
    Sensor("optics", cost=2, armour=1, gain=2, acuity=1),
    Sensor("radar", cost=3, armour=1, gain=2, acuity=3),
    Sensor("lidar", cost=13, armour=1, gain=3, acuity=1),
    Generator("screen", cost=2, armour=1, strength=2, coherence=2),
    Generator("mesh", cost=3, armour=1, strength=2, coherence=3),
    Generator("aegis", cost=5, armour=1, strength=3, coherence=3),
    Weapon("mortar", cost=3, armour=3, range=4, rate_of_fire=1),
    Weapon("lance", cost=4, armour=2, range=5, rate_of_fire=1),
    Weapon("cannon", cost=5, armour=3, range=3, rate_of_fire=2),
    Weapon("gatling", cost=5, armour=2, range=2, rate_of_fire=3),
    Munition("slug", cost=2, armour=1, power=2, area=0),
    Munition("shrapnel", cost=2, armour=1, power=1, area=1),
    Munition("plasma", cost=6, armour=1, power=3, area=0, single_shot=True),
    Terrain("woods", cost=1, armour=1, interference=1, difficulty=1, letter="w"),
    Terrain("marsh", cost=1, armour=1, interference=0, difficulty=2, letter="m"),
    Terrain("ruins", cost=2, armour=2, interference=1, difficulty=2, letter="u"),
    Terrain("tower", cost=3, armour=3, interference=2, difficulty=3, letter="t"),
)
CREWS = {item.name: item for item in _ITEMS if isinstance(item, Crew)}
PROPULSIONS = {item.name: item for item in _ITEMS if isinstance(item, Propulsion)}
SENSORS = {item.name: item for item in _ITEMS if isinstance(item, Sensor)}
GENERATORS = {item.name: item for item in _ITEMS if isinstance(item, Generator)}
WEAPONS = {item.name: item for item in _ITEMS if isinstance(item, Weapon)}
MUNITIONS = {item.name: item for item in _ITEMS if isinstance(item, Munition)}
TERRAINS = {item.name: item for item in _ITEMS if isinstance(item, Terrain)}
SYSTEMS: dict[str, Item] = {item.name: item for item in _ITEMS if not isinstance(item, Terrain)}

# With layout=fixed, the kinds of system in each stack, top down. The right stack may also be left bare.
LAYOUT: dict[Stack, tuple[str, ...]] = {
    "left": ("weapon", "munition", "sensor"),
    "core": ("propulsion", "generator", "crew"),
    "right": ("weapon", "munition"),
}

TITANS: dict[str, Build] = {
    "atlas": {"left": ("cannon", "slug", "radar"), "core": ("treads", "aegis", "eager"), "right": ("cannon", "slug")},
    "hyperion": {
        "left": ("lance", "plasma", "optics"),
        "core": ("legs", "aegis", "green"),
        "right": ("lance", "shrapnel"),
    },
    "rhea": {
        "left": ("gatling", "slug", "optics"),
        "core": ("striders", "mesh", "eager"),
        "right": ("cannon", "shrapnel"),
    },
}
# The ready-made Titans by the option atlas=. On treads, Atlas is too slow to race Rhea to an objective.
TITAN_SETS: dict[str, dict[str, Build]] = {
    "treads": TITANS,
    "legs": TITANS
    | {"atlas": TITANS["atlas"] | {"left": ("cannon", "slug", "optics"), "core": ("legs", "aegis", "eager")}},
}
TITAN_ROLES = {"atlas": "slow brawler", "hyperion": "sniper", "rhea": "fast raider"}
SECOND_TITAN = "atlas"


@dataclass(frozen=True, slots=True)
class Mission:
    """As South sees it."""

    terrain: dict[str, str]  # the kind on each square
    objectives: dict[str, int]  # the Armour on each square


MISSIONS = {
    "crossroads": Mission({"c4": "ruins", "f5": "woods", "g3": "woods", "i5": "marsh"}, {"b7": 3, "e8": 3, "i7": 3}),
    "city": Mission({"b4": "tower", "e4": "ruins", "h5": "woods"}, {"c8": 3, "e7": 3, "h7": 3}),
    "relay": Mission({"d5": "woods", "e5": "woods", "b3": "marsh", "h4": "ruins"}, {"b6": 3, "i6": 3, "e9": 3}),
}


def build_cost(build: Build) -> int:
    return sum(SYSTEMS[name].cost for names in build.values() for name in names)


def build_name(build: Build) -> str:
    return next((name for titans in TITAN_SETS.values() for name in titans if titans[name] == build), "custom")
