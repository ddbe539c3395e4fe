"""What each named thing is."""

from collections.abc import Iterable
from functools import lru_cache

from gm_bot.api import counted, listed
from gm_bot.games.titanomachia.rules.board import SOUTH
from gm_bot.games.titanomachia.rules.catalogue import (
    MISSIONS,
    OBJECTIVE_POINTS,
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
from gm_bot.games.titanomachia.rules.firing import CLOSE_RANGE
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.text.names import stacks_text
from gm_bot.games.titanomachia.text.purchases import ready_made_mission
from gm_bot.games.titanomachia.view import View


def glossary(view: View) -> dict[str, str]:
    return dict(_entries(view.options, SOUTH if view.seat is None else view.seat))


@lru_cache(maxsize=32)
def _entries(options: TitanOptions, seat: int) -> dict[str, str]:
    entries = {name: text for names, text in _terms(options).items() for name in names.split(", ")}
    entries |= {item.name: _item(item) for item in (*SYSTEMS.values(), *TERRAINS.values())}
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
                "scan across "
                f"it loses {item.interference or 'no'} Gain"
            )
    return f"{item.name.title()}: {what}. Armour {item.armour}, price {item.cost}."


def _of_kind(kind: str, items: Iterable[Item] = SYSTEMS.values()) -> str:
    return listed((item.name for item in items if item.kind == kind), "or")


def _terms(options: TitanOptions) -> dict[str, str]:
    """By their names, with commas between."""
    crew_loss = "Lose your last and you lose the game." if options.knockout else "Without it the Titan is a wreck."
    closing = "two passes in a row" if options.passes == 1 else "two passes by each player"
    refire = "as often as AP allow" if options.refire else "once a round"
    exposed = f" Under a Titan, it is hit by shots from over {CLOSE_RANGE} squares away." if options.exposed else ""
    return {
        "titan": "A Titan is a war machine three squares wide: a left, a core and a right stack of systems.",
        "stack, pile": "A stack is the systems on one of a Titan's three squares. Shots hit the top one first.",
        "core": "The core is a Titan's middle stack, C or c on the board. A Titan is said to be where its core is.",
        "left, right": "Left and right are a Titan's side stacks. South's left is to the west, North's to the east.",
        "system, part": "A system is one part of a Titan. When it is destroyed, the rival scores its price.",
        "marker": "A marker is anything that a blast can wound: a shield, a system, terrain or an objective.",
        "crew": f"The Crew ({_of_kind('crew')}) gives a Titan its AP. {crew_loss}",
        "wreck": "A wreck is a Titan with no Crew. It cannot act or take an objective, but blocks and can be shot.",
        "propulsion": f"Propulsion ({_of_kind('propulsion')}) moves a Titan, for 1 AP a move.",
        "sensor": f"A sensor ({_of_kind('sensor')}) scans squares. Any wound to it clears its targets.",
        "generator, shield generator": f"A generator ({_of_kind('generator')}) raises shields, for 1 AP.",
        "weapon, gun": f"A weapon ({_of_kind('weapon')}) fires the munition in its stack for 2 AP, {refire}.",
        "munition, ammo": f"A munition ({_of_kind('munition')}) gives its weapon's blasts their Power. It never "
        "runs out.",
        "terrain": f"Terrain ({_of_kind('terrain', TERRAINS.values())}) slows moves and weakens scans, but "
        "stops no shot.",
        "objective, flag": f"An objective scores {OBJECTIVE_POINTS} for its owner if their core is on it when a round "
        f"closes. South's are S on the board and North's N.{exposed}",
        "mission": f"A mission is one side's terrain and objectives. {listed(MISSIONS).capitalize()} are ready-made.",
        "ap, action point, action points": "AP are action points. A move, a scan or shields cost 1, and a shot 2.",
        "skill": "Skill is the most AP that a Crew can hold.",
        "stamina": "Stamina is the AP that a Crew regains when a round closes.",
        "agility": "Agility is the number of moves that propulsion can make in a round.",
        "speed": "Speed is the length of one move, in steps north, south, east or west over open ground.",
        "gain": "Gain multiplies the Power of your blasts on a square that you have scanned.",
        "acuity": "Acuity is the number of squares that one scan marks. A sensor keeps twice as many targets.",
        "strength": "Strength is the Armour of a generator's shields.",
        "coherence": "Coherence is the number of shields that a generator raises.",
        "range": "Range is how far a weapon shoots from its own square. A diagonal step counts as 2.",
        "rate of fire": "Rate of Fire is the number of blasts in one shot. Each may go to a different square.",
        "power": "Power is the force of a munition's blast, before Gain multiplies it.",
        "area, area of effect, splash": "With Area 1, a blast strikes two markers deep and splashes the four "
        "squares beside.",
        "interference": "Interference is the Gain that a scan loses for crossing a piece of terrain.",
        "difficulty": "Difficulty is the Speed that it costs to step into a piece of terrain.",
        "armour, armor": "Armour is the Attack that it takes to wound a marker. Twice as much gives 2 wounds.",
        "attack": "Attack is a blast's Power, times the Gain of your target on that square if you have one.",
        "wound, damage": "Three wounds destroy a marker, so 2/3 is one short. Until then it works in full.",
        "superficial, light, heavy": "A hit is superficial below the Armour, light (1 wound) at it, and heavy "
        "(2) at twice it.",
        "overkill": "An overkill is an Attack of three times the Armour. It destroys the marker, and the Attack "
        "less that "
        "Armour goes on to the next one down.",
        "shield": "A shield sits on top of one stack and is hit first. Shrapnel and overkills reach past it.",
        "target, scan": "A scan puts a target (+ on the board) on a square, which multiplies your blasts there "
        "by its Gain.",
        "blast, lingering blast": "A blast is one round of a shot. On an empty square it lingers (* on the "
        "board) through "
        "the rival's next turn, and goes off under any Titan that steps there.",
        "reserve": "Your Reserve is the points left over from buying. It pays for bids and breaks a tie, but is "
        "not score.",
        "bid": "A bid is a secret offer from your Reserve. The higher bidder goes first and pays it to the other.",
        "round": f"A round is a bid and then turns, until {closing} close it. Then objectives score and AP come back.",
        "turn": "A turn is as many orders as you like. It ends when you say so or run out of AP.",
        "pass": f"A pass is a turn in which you spend nothing, and {closing} close the round.",
        "score, points, pts": f"You score {OBJECTIVE_POINTS} an objective, and the price of each enemy system "
        "destroyed.",
        "south, north": "South starts on rank 1 and North on rank 10. North is up on the board, for both players.",
        "draft": "Your draft is the Titan and mission that you are buying. It is secret until both are locked.",
        "standstill": "With no last round, two whole rounds without an order are a standstill, which ends the game.",
    }
