"""Each idea of the game, said once for `rules`, `info`, tips and `why`. It is as in the standard game."""

from collections.abc import Callable

from gm_bot.api import Prompt, Term, listed
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, MOVE_AP, SCAN_AP, SHIELD_AP
from gm_bot.games.titanomachia.rules.board import GRID, SEATS
from gm_bot.games.titanomachia.rules.catalogue import (
    MISSION_BUDGET,
    MISSIONS,
    OBJECTIVE_POINTS,
    TERRAINS,
    TITAN_BUDGET,
)
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS
from gm_bot.games.titanomachia.rules.ending import IDLE_ROUNDS, held_objectives
from gm_bot.games.titanomachia.rules.firing import CLOSE_RANGE, ready_guns
from gm_bot.games.titanomachia.rules.forecast import shots
from gm_bot.games.titanomachia.rules.shielding import shields_wanting, usual_generator
from gm_bot.games.titanomachia.text import explanations as why
from gm_bot.games.titanomachia.text.items import of_kind
from gm_bot.games.titanomachia.view import View

AIM = (
    "Steer a giant war machine, a Titan, and outscore your rival. Stand on one of your objectives when a round closes "
    f"for {OBJECTIVE_POINTS} points, and shoot parts off the enemy for more.",
    "Each round opens with a sealed bid for the first turn. Then take turns spending action points (AP): move, scan "
    f"or shield for {MOVE_AP}, fire for {FIRE_AP}. Two passes in a row close the round and bring AP back.",
    "The game ends when both have achieved an objective, when either has none left, or after the last round. Destroy "
    'the enemy Crew to win at once. Put "preview" before any order to see what it would do.',
)
_NEARBY = 3  # squares


def _acting(view: View, prompt: Prompt) -> bool:
    return view.phase == "acting"


def _has_a_shot(view: View, prompt: Prompt) -> bool:
    titans = view.field.crewed(prompt.seat) if view.phase == "acting" else []
    return any(next(shots(view.field, titan, gun), None) for titan in titans for gun in ready_guns(titan))


def _lacks_shields(view: View, prompt: Prompt) -> bool:
    titans = view.field.crewed(prompt.seat) if view.phase == "acting" else []
    return any(shields_wanting(titan, stack) for titan in titans if (stack := usual_generator(titan)))


def _is_near_a_blast(view: View, prompt: Prompt) -> bool:
    cores = [titan.core for titan in view.field.crewed(prompt.seat) if titan.moves_left]
    return any(GRID.distance(blast.square, core) <= _NEARBY for blast in view.field.blasts for core in cores)


def _is_near_the_end(view: View, prompt: Prompt) -> object:
    is_near = any(view.field.achieved) or any(held_objectives(view.field, side) for side in SEATS)
    return is_near or (view.field.titans and outlook.at_close(view, view.field, prompt.seat, acted=True))


def _unless(option: str, usual: object, text: str) -> Callable[[View], str]:
    return lambda view: "" if getattr(view.options, option) == usual else f"In this game, though, {text}."


TERMS = (
    Term("bid", "Each round opens with a secret bid for the first turn. The higher bidder must go first, and pays that "
         "bid to the other.", also=("bids", "bidding", "first", "second", "pay", "paid"), topic="bidding",
         how='"bid 2" can be changed until both are in.', when=lambda view, prompt: view.phase == "bidding",
         advice="Going first gives you the pick of the ground and, at close range, the first shot.", why=why.bids),
    Term("reserve", "Bids come from your Reserve, the points left over from buying. It is not score, but the larger "
         "one wins a level game.", topic="bidding",
         when=lambda view, prompt: view.phase == "bidding" and view.round > 1,
         why=lambda view: why.draft(view) or why.bids(view)),
    Term("tie", "A tied bid goes to whoever went second last round, or to a coin toss in round 1.", topic="bidding"),
    Term("objective", "Your objectives lie in the far half of the board. Have your core, the middle of your Titan's "
         f"three squares, on one when a round closes, for {OBJECTIVE_POINTS} points.", also=("objectives", "flag"),
         topic="objectives", how="South's are S on the board, and North's N. You can block or destroy your rival's.",
         when=_acting, urgency=2, why=why.score),
    Term("exposed", f"If a Titan covers an objective, a shot from over {CLOSE_RANGE} squares away hits the objective "
         "too, at full Attack.", topic="objectives", now=_unless("exposed", True, "it does not")),
    Term("ap", f"Orders cost action points (AP): {MOVE_AP} to move, scan or shield, and {FIRE_AP} to fire. A turn is "
         "as many orders as you like, and AP come back each round.", topic="turns", how='"done" ends your turn.',
         also=("action point", "action points", "action", "actions", "turn", "skipped"), when=_acting, urgency=2,
         why=why.action_points),
    Term("pass", "A turn with nothing spent is a pass, and so is being skipped for want of AP.", topic="turns"),
    Term("round", "Two passes in a row close the round. Then objectives score, and AP, moves and shots come back.",
         also=("rounds", "close", "closed"), topic="turns", now=_unless("passes", 1, "each player must pass twice"),
         when=lambda view, prompt: view.after_pass and view.options.passes == 1, why=why.closing),
    Term("skill", "Skill is the most AP that a Crew can hold.", topic="turns"),
    Term("stamina", "Stamina is the AP that a Crew regains when a round closes.", topic="turns"),
    Term("titan", "A Titan is three stacks side by side: left (weapon, munition, sensor), core (propulsion, generator, "
         "Crew) and right (weapon, munition).", also=("stack", "pile"), topic="titans"),
    Term("core", "A Titan is said to be where its core is: C or c on the board.", topic="titans"),
    Term("left", "A Titan never turns: South's left is to the west, and North's to the east.", also=("right",),
         topic="titans"),
    Term("system", "Each part is a system, and a lost one is gone for good: you need propulsion to move, a sensor to "
         "scan, a generator to shield, and a weapon with its munition to fire.", also=("part", "parts"), topic="titans",
         when=lambda view, prompt: any(titan.lost_systems() for titan in view.field.titans_of(prompt.seat))),
    Term("wreck", "A Titan with no Crew is a wreck, which cannot act but blocks the way and can be shot.",
         topic="titans"),
    Term("two titans", "With titans=2, each has its own AP, shields and targets.", topic="titans",
         how='"2 move e4" orders the second; a bare order goes to the one used last.'),
    Term("move", f"A move costs {MOVE_AP} AP, and is steps north, south, east or west. You cannot leave the board or "
         "overlap a Titan.", also=("moves", "stuck"), topic="moving", why=why.movement,
         how='"move e4" takes your core there by the cheapest route; "move nne" follows exact steps.'),
    Term("speed", "Speed is what the steps of one move may cost in all.", topic="moving", why=why.movement),
    Term("difficulty", "A step costs the highest Difficulty among the squares that it newly covers: open ground 1, "
         f"{', '.join(f'{each.name} {each.difficulty}' for each in TERRAINS.values())}.", topic="moving"),
    Term("agility", "Agility is the number of moves that propulsion can make in a round.", topic="moving"),
    Term("south", "South starts on rank 1 and North on rank 10. North is up on the board, for both players.",
         also=("north",), topic="moving"),
    Term("fire", f"A shot costs {FIRE_AP} AP, at any square in range. Each enemy part that it destroys scores points.",
         also=("firing", "shoot"), topic="firing", how='"fire cannon f6" fires one weapon.', when=_has_a_shot,
         urgency=1, why=why.weapons),
    Term("weapon", f"A weapon ({of_kind('weapon')}) fires once a round.", also=("gun",), topic="firing",
         now=_unless("refire", False, "it fires as often as AP allow"), why=why.weapons),
    Term("range", "Range counts from the weapon's own square, a diagonal step as 2, and nothing blocks a shot.",
         topic="firing", why=why.weapons),
    Term("rate of fire", "Rate of Fire is the number of blasts in a shot: name a square for each, or the last takes "
         "the rest.", topic="firing"),
    Term("area", "With Area 1, a blast strikes two markers deep and splashes the four squares beside.",
         also=("area of effect", "splash"), topic="firing"),
    Term("blast", "A blast harms either side. On empty ground it lingers (* on the board) through the rival's next "
         "turn, and goes off under any Titan that steps there.", also=("blasts", "lingering blast"), topic="firing",
         when=_is_near_a_blast, why=why.latest_shot),
    Term("scan", f"A scan, for {SCAN_AP} AP, puts a target (+ on the board) on a square at any distance. It multiplies "
         "your blasts there, and stays on the square until your sensor is wounded.",
         also=("scanning", "target", "targets"), topic="scanning", how='"scan f6" lays one.', urgency=1,
         when=_has_a_shot, advice="So scan a square before you fire at it.", why=why.targets),
    Term("gain", "A target multiplies by its Gain: your sensor's, less any Interference. It is at least 1, so that a "
         "target is never worse than none.", topic="scanning", why=why.targets),
    Term("interference", "Interference is the Gain lost to each piece of terrain on the line from the sensor: "
         f"{', '.join(f'{each.name} {each.interference}' for each in TERRAINS.values())}.", topic="scanning"),
    Term("acuity", "Acuity is the number of squares that one scan marks. A sensor has markers for two scans, and then "
         "reuses the oldest.", topic="scanning", now=_unless("lift", "oldest", "you may pick which")),
    Term("shield", f"Shields sit on top of your stacks and are hit first. A fresh set costs {SHIELD_AP} AP, and "
         "replaces the old.", also=("shields",), topic="shields", when=_lacks_shields,
         advice="It is a good use for a last AP.",
         how='"shield" covers core, left and right; "shield core" puts them all on the core. They go only on stacks '
         "that hold a system, move with you, keep their wounds and outlast the generator.", why=why.shields),
    Term("coherence", "Coherence is the number of shields that a generator raises.", topic="shields"),
    Term("strength", "Strength is the Armour of a generator's shields.", topic="shields"),
    Term("attack", "A blast's Attack is its munition's Power, times the Gain of your target on that square if you have "
         "one.", also=("power", "shot", "miss", "missed", "nothing"), topic="damage", why=why.own_shot),
    Term("marker", "A blast hits the top marker of its square: shields, then systems, terrain and any objective.",
         topic="damage"),
    Term("wound", "A shot wounds the top part of a stack once if its Attack reaches that part's Armour, and twice at "
         f"double. A part works in full until {FATAL_WOUNDS} wounds destroy it.", topic="damage",
         also=("wounds", "wounded", "damage", "damaged", "hit", "destroyed", "armour", "armor"), why=why.latest_shot,
         when=lambda view, prompt: any(blow.pile for blow in view.blows)),
    Term("light", "A hit is superficial with no wound, light with one and heavy with two.",
         also=("superficial", "heavy", "hurt"), topic="damage", why=why.rivals_shot),
    Term("overkill", "Three times the Armour is an overkill. It destroys the marker, and the Attack less that Armour "
         "goes on to the next one down.", topic="damage"),
    Term("score", f"You score {OBJECTIVE_POINTS} for an objective, and the price of each enemy system destroyed.",
         also=("points", "pts", "lead", "behind", "ahead", "winning", "losing"), topic="winning", why=why.score),
    Term("ending", "The game ends as a round closes, once both sides have achieved an objective, or one has none left, "
         "or it is the last round. The higher score wins.", topic="winning", when=_is_near_the_end, urgency=1,
         also=("win", "won", "lose", "lost", "end", "ended", "over", "draw"), why=why.verdict,
         advice="So take yours when that puts you ahead, and shoot for points when it would not.",
         now=lambda view: f"The last round is {view.rounds}." if view.rounds else "This game has no last round."),
    Term("crew", f"The Crew ({of_kind('crew')}) gives a Titan its AP. Lose your last, and you lose at once.",
         topic="winning", now=_unless("knockout", True, "play goes on"),
         when=lambda view, prompt: view.options.knockout and _has_a_shot(view, prompt), urgency=-1),
    Term("original", "variant=original plays the designer's outline. You buy first, and a stack takes any systems in "
         "any order, one of each kind. A weapon may fire again in a round. A round closes once each player has passed "
         "twice. Losing the Crew only wrecks a Titan. An objective under a Titan is hit only through the stack "
         "above it.", topic="original",
         how='"shield f6" shields any Titan\'s stack, "scan f6 lift e5" picks the target to reuse, '
         'and "from right" picks one of several sensors or generators.'),
    Term("standstill", f"With no last round, {IDLE_ROUNDS} whole rounds without an order end the game.",
         topic="original"),
    Term("draft", f"With custom=yes each player buys in secret, with {TITAN_BUDGET} points for each Titan and "
         f"{MISSION_BUDGET} more for the mission. What is left is your Reserve.", topic="buying", why=why.draft,
         also=("cost", "price", "budget", "total", "ready"),
         how='Change your draft with "use" (a ready-made Titan or mission), "build" (one stack), "terrain" (1-6 pieces '
         'on the 2nd to 5th ranks from your home edge) and "objectives" (2-3 on the 6th to 9th, files b-i). '
         '"catalogue" gives prices, "draft" shows yours and "ready" locks it.'),
    Term("mission", f"A mission is one side's terrain and objectives. {listed(MISSIONS).capitalize()} are ready-made.",
         topic="buying"),
    Term("propulsion", f"Propulsion ({of_kind('propulsion')}) moves a Titan."),
    Term("sensor", f"A sensor ({of_kind('sensor')}) scans squares. Any wound to it clears its targets."),
    Term("generator", f"A generator ({of_kind('generator')}) raises shields.", also=("shield generator",)),
    Term("munition", f"A munition ({of_kind('munition')}) gives the weapon in its stack its Power, and never runs out.",
         also=("ammo",)),
    Term("terrain", f"Terrain ({listed(TERRAINS, 'or')}) slows moves and weakens scans, but stops no shot."),
)  # fmt: skip
