"""The rules as told in chat."""

SUMMARY = "a duel of giant war machines, with no dice"
CREDIT = "From the designer's 2014 outline at titanomachina.blogspot.com; the numbers and missions are gm-bot's."
RESIGNING = "Your opponent will win."

AIM = (
    "Steer a giant war machine, a Titan, and outscore your rival. Stand on one of your objectives when a round closes "
    "for 8 points, and shoot parts off the enemy for more.",
    "Each round opens with a sealed bid for the first turn. Then take turns spending action points (AP): move, scan "
    "or shield for 1, fire for 2. Two passes in a row close the round and bring AP back.",
    "The game ends when both have achieved an objective, when either has none left, or after the last round. Destroy "
    'the enemy Crew to win at once. Put "preview" before any order to see what it would do.',
)

TOPICS = {
    "bidding": (
        'Each round opens with a sealed "bid N", from 0 to your Reserve (the points that you did not spend on your '
        "mission). You may change it until both are in. The higher bidder must go first and pays that bid into the "
        "other's Reserve. A tie goes to whoever went second last round, or to a coin toss in round 1. The larger "
        "Reserve also wins a level game."
    ),
    "turns": (
        'On your turn take any actions in any order: "move", "scan" and "shield" cost 1 AP, "fire" costs 2. The turn '
        'ends at "done" or at 0 AP. A turn with nothing spent is a pass, and so is being skipped at 0 AP. Two passes '
        "in a row close the round; if your rival acts after your pass, you get another turn. At the close you regain "
        "your Crew's Stamina in AP, up to its Skill, and may move and fire afresh."
    ),
    "titans": (
        "A Titan is three stacks side by side: left (weapon, munition, sensor), core (propulsion, generator, Crew) and "
        "right (weapon, munition). Its position is its core's square. It never turns: South's left is to the west, "
        'North\'s to the east. Wounded systems work in full, and nothing is repaired. With titans=2, say "2 move e4" '
        "to order your second Titan; a bare order goes to the one used last. Each has its own AP, shields and targets. "
        "One that loses its Crew stays as a wreck, which blocks the way and can be shot."
    ),
    "moving": (
        '"move e4" takes your core there by the cheapest route; "move nne" follows exact steps (n is toward rank 10 '
        "for both players). No diagonals. The steps may cost up to your Speed, each costing the highest Difficulty "
        "among the squares that your three stacks newly cover: open ground and woods 1, marsh and ruins 2, tower 3. "
        "You cannot leave the board or overlap a Titan. Your propulsion's Agility is your number of moves a round."
    ),
    "scanning": (
        '"scan f6" puts a target on a square at any distance. Your blasts on that square have their Power multiplied '
        "by its Gain: your sensor's Gain, less the Interference of terrain on the line from your left stack (woods and "
        "ruins 1, tower 2), but at least 1. A scan lays up to Acuity targets and you keep twice that many, losing the "
        "oldest. Targets stay on their squares, round after round, until your sensor takes a wound."
    ),
    "shields": (
        '"shield" takes off your old shields and puts new ones on top of core, left and right; "shield core" puts them '
        "all on the core. Your generator's Coherence is how many, and its Strength is their Armour. They go only on "
        "stacks that hold a system, move with you, keep their wounds and outlast the generator. In the standard game "
        "you begin with them up."
    ),
    "firing": (
        '"fire cannon f6" costs 2 AP. Each weapon fires once a round and needs the munition in its stack. Range counts '
        "from the weapon's own square, without diagonals, and nothing blocks a shot. A weapon fires Rate of Fire "
        "blasts: name a square for each, or the last takes the rest. Shrapnel also splashes the four squares beside "
        "each blast and strikes two markers deep. Blasts harm your own side too. One on an empty square lingers until "
        "your rival has played a turn, and goes off under any Titan that steps on it."
    ),
    "damage": (
        "A blast's Attack is its munition's Power times the Gain of your target on that square. It hits the top of the "
        "pile: shields, then systems, terrain, objective. Attack of at least the marker's Armour gives 1 wound "
        "(light), twice its Armour 2 (heavy), three times 3 (overkill). At 3 wounds a marker is destroyed. Only an "
        "overkill carries on: Attack less that Armour hits the next marker down. Armour: Crew, mortar and cannon 3; "
        "propulsion, lance and gatling 2; other systems 1."
    ),
    "objectives": (
        "Your objectives lie in the far half of the board: S for South, N for North. Have your core on one when a "
        "round closes and you achieve it, for 8 points. You can block or destroy your rival's, but not achieve them. "
        "If a Titan covers an objective, a shot aimed from more than 2 squares away hits the objective too, at full "
        "Attack, whatever lies above it."
    ),
    "winning": (
        "Lose your Crew (with two Titans, both) and you lose at once. Otherwise the game ends at a round's close, when "
        "both players have achieved an objective, when either has none left in play, or after the last round (8, "
        "unless rounds= says otherwise). The higher score wins: 8 for each objective achieved, plus the price of every "
        "destroyed enemy system. Level scores go to the larger Reserve, else it is a draw. So hurry the end when you "
        "lead, and put it off when you trail."
    ),
    "original": (
        "variant=original plays the designer's outline. You buy first, and a stack takes any systems in any order, one "
        "of each kind. A weapon may fire again in a round. A round closes once each player has passed twice. Losing "
        "the Crew only wrecks a Titan, and there is no last round: two rounds without an order end the game. "
        '"shield f6" shields any Titan\'s stack, "scan f6 lift e5" picks the target to reuse, and "from right" picks '
        "one of several sensors or generators. An objective under a Titan is hit only through the stack above it."
    ),
    "buying": (
        "With custom=yes each player has 65 points, at most 32 of them for the Titan (with two Titans, 97, and 32 "
        'each). What is left is your Reserve. Change your secret draft with "use" (a ready-made Titan or mission), '
        '"build" (one stack), "terrain" (1-6 pieces on the 2nd to 5th ranks from your home edge) and "objectives" (2-3 '
        'on the 6th to 9th, files b-i). "catalogue" gives prices, "draft" shows yours and "ready" locks it.'
    ),
}
