"""The commands that change the game. Their class and field names are stored in game records."""

from random import Random
from typing import Annotated

from gm_bot.api import After, Choice, Either, Group, Many, Move, Number
from gm_bot.games.titanomachia.commands.arguments import (
    SQUARE,
    STACK,
    FromStack,
    Squares,
    Steps,
    TitanNumber,
    WeaponName,
)
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.rules.catalogue import (
    GENERATORS,
    LAYOUT,
    MISSIONS,
    SENSORS,
    STACKS,
    SYSTEMS,
    TERRAINS,
    TITANS,
    Stack,
)
from gm_bot.games.titanomachia.rules.firing import fire_command, in_range, ready_guns
from gm_bot.games.titanomachia.rules.movement import open_routes
from gm_bot.games.titanomachia.rules.shielding import shieldable
from gm_bot.games.titanomachia.state.battlefield import Titan
from gm_bot.games.titanomachia.view import View


def _any_titan(view: View, rng: Random) -> Titan | None:
    titans = [] if view.seat is None else [titan for titan in view.field.crewed(view.seat) if titan.ap]
    return rng.choice(titans) if titans else None


class Bid(Move):
    """Bid in secret for the first turn, from 0 to your Reserve. The higher bid goes first and is paid to the other."""

    word = "bid"
    synonyms = ("offer", "bet", "wager", "pay", "stake")
    examples = ("bid 2", "bid 0")
    fillers = ("point", "points")
    secret = True
    amount: Annotated[int, Number("AMOUNT", high=200)]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        return f"bid {rng.randint(0, view.reserves[view.seat or 0])}"


class MoveTitan(Move):
    """Move your core to a square, or by exact steps (n is toward rank 10), within your Speed. Costs 1 AP."""

    word = "move"
    aliases = ("go", "walk")
    synonyms = ("step", "run", "advance", "march", "head", "drive", "travel", "goto", "approach", "retreat", "charge")
    undoable = True
    examples = ("move e3", "move nne", "2 move h3")
    fillers = ("titan", "my")
    where: Annotated[str, Either(SQUARE, Steps())] = ""
    titan: TitanNumber = None

    @classmethod
    def usage(cls) -> str:
        return "move SQUARE|STEPS [TITAN]"

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        titan = _any_titan(view, rng)
        if titan and (routes := open_routes(view.field, titan)):
            return titan.command(f"move {rng.choice(list(routes))}")
        return super().sample(view, seats, rng)


class Scan(Move):
    """Put targets on squares at any distance. Your blasts there are multiplied by the target's Gain. Costs 1 AP."""

    word = "scan"
    aliases = ("target",)
    synonyms = ("aim", "mark", "lock", "lock on", "sight", "spot", "paint", "track", "take aim")
    undoable = True
    examples = ("scan f6", "scan e6 f6 g6")
    fillers = ("titan",)
    squares: Squares = ()
    titan: TitanNumber = None
    sensor: FromStack = None
    lift: Annotated[tuple[str, ...], After("lift", Many(SQUARE))] = ()

    @classmethod
    def usage(cls) -> str:
        return "scan SQUARE ... [TITAN] [from STACK] [lift SQUARE ...]"

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        titan = _any_titan(view, rng)
        if titan and (sensors := titan.working(SENSORS)):
            stack = rng.choice(list(sensors))
            squares = " ".join(rng.sample(GRID.squares, rng.randint(1, sensors[stack].acuity)))
            old = titan.targets_of(stack) if view.options.lift == "any" and rng.random() < 0.5 else []
            lift = f" lift {rng.choice(old).square}" if old else ""
            return titan.command(f"scan {squares}{f' from {stack}' if len(sensors) > 1 else ''}{lift}")
        return super().sample(view, seats, rng)


class Shield(Move):
    """Replace your shields with new ones, dealt round the stacks that you name, or core, left, right. Costs 1 AP."""

    word = "shield"
    aliases = ("shields",)
    synonyms = ("defend", "protect", "guard", "block", "brace", "cover", "raise", "raise shields", "recharge")
    undoable = True
    examples = ("shield", "shield core", "shield core core left")
    fillers = ("titan", "my", "up", "all")
    stacks: Annotated[tuple[Stack, ...], Many(STACK)] = ()
    titan: TitanNumber = None
    squares: Squares = ()
    generator: FromStack = None

    @classmethod
    def usage(cls) -> str:
        return "shield [STACK|SQUARE ...] [TITAN] [from STACK]"

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        titan = _any_titan(view, rng)
        if titan and (generators := titan.working(GENERATORS)):
            source = rng.choice(list(generators))
            places: list[str] = [*shieldable(titan)]
            if view.options.shielding == "any":
                places = [each.squares[stack] for each in view.field.titans for stack in shieldable(each)]
            dealt = " ".join(rng.choices(places, k=generators[source].coherence))
            return titan.command(f"shield {dealt}{f' from {source}' if len(generators) > 1 else ''}")
        return super().sample(view, seats, rng)


class Fire(Move):
    """Fire a weapon, by name or as left or right, once a round. The last square takes any spare blasts. Costs 2 AP."""

    word = "fire"
    aliases = ("shoot", "attack")
    synonyms = ("hit", "blast", "kill", "destroy", "strike", "launch", "bombard", "zap", "snipe", "open fire")
    undoable = True
    examples = ("fire cannon f6", "fire left f6", "fire gatling e6 f6")
    fillers = ("titan", "my")
    squares: Squares = ()
    weapon: Annotated[str | None, WeaponName()] = None
    titan: TitanNumber = None

    @classmethod
    def usage(cls) -> str:
        return "fire [WEAPON] SQUARE ... [TITAN]"

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        titan = _any_titan(view, rng)
        if titan and (ready := ready_guns(titan)):
            gun = rng.choice(ready)
            reach = [square for square in GRID.squares if in_range(titan, gun, square)]
            return fire_command(titan, gun, rng.choices(reach, k=gun.weapon.rate_of_fire))
        return super().sample(view, seats, rng)


class Done(Move):
    """End your turn and keep your AP. With none spent it is a pass, and two passes in a row close the round."""

    word = "done"
    aliases = ("pass", "end")
    synonyms = ("wait", "hold", "stay", "rest", "stand", "stay put", "hold fire")
    undoable = True
    examples = ("done",)
    fillers = ("my", "turn")


class UseSet(Move):
    """While buying: load a ready-made Titan or mission into your draft."""

    word = "use"
    synonyms = ("pick", "choose", "take", "select", "load", "buy")
    undoable = True
    examples = ("use atlas", "use city")
    fillers = ("titan", "mission")
    secret = True
    name: Annotated[str, Choice("NAME", [*TITANS, *MISSIONS])]
    titan: TitanNumber = None


class BuildStack(Move):
    """While buying: replace one stack of your Titan. A bare "build right" leaves that stack empty."""

    word = "build"
    synonyms = ("fit", "equip", "mount", "install", "refit")
    undoable = True
    examples = ("build left mortar plasma radar", "build core legs mesh steady", "build right")
    fillers = ("titan", "stack", "nothing", "empty")
    secret = True
    stack: Annotated[Stack, STACK]
    systems: Annotated[tuple[str, ...], Many(Choice("SYSTEM", list(SYSTEMS)))] = ()
    titan: TitanNumber = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        stack = rng.choice(STACKS)
        kinds = list(LAYOUT[stack])
        if view.options.layout == "free":
            kinds = rng.sample(sorted({*kinds, rng.choice(("propulsion", "sensor", "generator"))}), len(kinds))
        systems = (rng.choice([name for name in SYSTEMS if SYSTEMS[name].kind == kind]) for kind in kinds)
        number = rng.randint(1, len(view.my_draft.builds)) if view.my_draft else 1
        return f"build {number} {stack} {' '.join(systems)}"


class PlaceTerrain(Move):
    """While buying: replace all your terrain with 1 to 6 pieces, on the 2nd to 5th ranks from your home edge."""

    word = "terrain"
    synonyms = ("place", "plant")
    undoable = True
    examples = ("terrain woods e5 ruins c4",)
    secret = True
    pieces: Annotated[tuple[tuple[str, str], ...], Many(Group(Choice("KIND", list(TERRAINS)), SQUARE))]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        squares = rng.sample(drafts.terrain_squares(view.seat or 0), rng.choice(drafts.TERRAIN_PIECES))
        return "terrain " + " ".join(f"{rng.choice(list(TERRAINS))} {square}" for square in squares)


class PlaceObjectives(Move):
    """While buying: replace all your objectives with 2 or 3, on files b-i of the 6th to 9th ranks from your home."""

    word = "objectives"
    synonyms = ("objective", "goals", "flags")
    undoable = True
    examples = ("objectives 3 c7 2 g8",)
    fillers = ("armour", "armor")
    secret = True
    pieces: Annotated[tuple[tuple[int, str], ...], Many(Group(Number("ARMOUR", low=1, high=3), SQUARE))]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        squares = rng.sample(drafts.objective_squares(view.seat or 0), rng.choice(drafts.OBJECTIVE_PIECES))
        return "objectives " + " ".join(f"{rng.choice(drafts.OBJECTIVE_ARMOURS)} {square}" for square in squares)


class Ready(Move):
    """While buying: lock your draft. Both are shown once both are locked."""

    word = "ready"
    synonyms = ("keep", "deploy", "lock in")
    examples = ("ready",)


# An order is a move that one Titan makes, for AP.
Order = MoveTitan | Scan | Shield | Fire
DraftChange = UseSet | BuildStack | PlaceTerrain | PlaceObjectives
TURN_MOVES = (MoveTitan, Scan, Shield, Fire, Done)
BUYING_MOVES = (UseSet, BuildStack, PlaceTerrain, PlaceObjectives, Ready)
