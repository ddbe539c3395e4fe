"""The commands that change the game. Their class and field names are stored in game records."""

from random import Random
from typing import Annotated

from gm_bot.api import Choice, Either, Group, Many, Move, Number
from gm_bot.games.titanomachia.commands.arguments import SQUARE, STACK, WEAPON, Squares, Steps, TitanNumber
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.rules.catalogue import LAYOUT, MISSIONS, STACKS, SYSTEMS, TERRAINS, TITANS, Stack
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
    examples = ("scan f6", "scan e6 f6 g6")
    fillers = ("titan",)
    squares: Squares = ()
    titan: TitanNumber = None

    @classmethod
    def usage(cls) -> str:
        return "scan SQUARE ... [TITAN]"

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        titan = _any_titan(view, rng)
        if titan and titan.sensor:
            return titan.command(f"scan {' '.join(rng.sample(GRID.squares, rng.randint(1, titan.sensor.acuity)))}")
        return super().sample(view, seats, rng)


class Shield(Move):
    """Replace your shields with new ones, dealt round the stacks that you name, or core, left, right. Costs 1 AP."""

    word = "shield"
    aliases = ("shields",)
    examples = ("shield", "shield core", "shield core core left")
    fillers = ("titan", "my", "up", "all")
    stacks: Annotated[tuple[Stack, ...], Many(STACK)] = ()
    titan: TitanNumber = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        titan = _any_titan(view, rng)
        if titan and titan.generator:
            return titan.command(f"shield {' '.join(rng.choices(shieldable(titan), k=titan.generator.coherence))}")
        return super().sample(view, seats, rng)


class Fire(Move):
    """Fire a weapon, by name or as left or right, once a round. The last square takes any spare blasts. Costs 2 AP."""

    word = "fire"
    aliases = ("shoot", "attack")
    examples = ("fire lance f6", "fire left f6", "fire gatling e6 f6")
    fillers = ("titan", "my")
    squares: Squares = ()
    weapon: Annotated[str | None, WEAPON] = None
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
    examples = ("done",)
    fillers = ("my", "turn")


class UseSet(Move):
    """While buying: load a ready-made Titan or mission into your draft."""

    word = "use"
    examples = ("use atlas", "use city")
    fillers = ("titan", "mission")
    secret = True
    name: Annotated[str, Choice("NAME", [*TITANS, *MISSIONS])]
    titan: TitanNumber = None


class BuildStack(Move):
    """While buying: replace one stack of your Titan. A bare "build right" leaves that stack empty."""

    word = "build"
    examples = ("build left mortar plasma radar", "build core legs mesh steady", "build right")
    fillers = ("titan", "stack", "nothing", "empty")
    secret = True
    stack: Annotated[Stack, STACK]
    systems: Annotated[tuple[str, ...], Many(Choice("SYSTEM", list(SYSTEMS)))] = ()
    titan: TitanNumber = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        stack = rng.choice(STACKS)
        systems = (rng.choice([name for name in SYSTEMS if SYSTEMS[name].kind == kind]) for kind in LAYOUT[stack])
        number = rng.randint(1, len(view.my_draft.builds)) if view.my_draft else 1
        return f"build {number} {stack} {' '.join(systems)}"


class PlaceTerrain(Move):
    """While buying: replace all your terrain with 1 to 6 pieces, on the 2nd to 5th ranks from your home edge."""

    word = "terrain"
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
    examples = ("ready",)


# An order is a move that one Titan makes, for AP.
Order = MoveTitan | Scan | Shield | Fire
DraftChange = UseSet | BuildStack | PlaceTerrain | PlaceObjectives
TURN_MOVES = (MoveTitan, Scan, Shield, Fire, Done)
BUYING_MOVES = (UseSet, BuildStack, PlaceTerrain, PlaceObjectives, Ready)
