"""The rules as the bot tells them."""

AIM = (
    "Invent things and have your Robots make them: whoever owns most at the end wins. Robots score nothing, but each "
    "does one task a turn.",
    'A plain plan: "build all robots" while the game is young, "invent" a Fuel, and from about round 10 "mine" it.',
    'From round 11 a die may end the game after any round. "hand" explains your cards, and "info" anything else.',
)

TOPICS = {
    "turn": (
        'Work or draw. In a work turn each Robot does one task: "invent", "build" or "mine", "activate" a Machine, '
        '"attack", or "monitor". Give orders in bulk ("build 8 robots"), then say "done". Nothing acts in the turn '
        'that you get it. Or give up the whole turn to "draw" one card, or back up to three. Lose your last Robot and '
        "you are given another."
    ),
    "inventing": (
        '"invent" takes one Robot and starts a plain Fuel. You may "play" cards on it, but after each one every rival '
        'may add a card too; play none and they cannot. An Activate card makes it a Machine. "name" finishes it and '
        "gives you alone the rights to make it, starting at once. The standard game allows three a turn."
    ),
    "fuel": (
        "A Fuel card makes a type burn Fuel: A to activate it, C to create it, P for each unit every turn. The "
        "inventor picks an existing Fuel for each point, and not one that they discovered unless they played the card; "
        "a starred card's player picks freely. With nothing to pick, the cost cannot be paid until a suitable Fuel is "
        'invented. You burn only your own Fuel. Add "using TYPE" to an order to say what to burn first.'
    ),
    "machines": (
        'One Robot runs one Machine, once a turn, for one ability. Aim it with "on": "activate drill on coal", '
        '"activate ray on bob robots", "activate still on coal into oil", "activate lens on bob", "activate beacon on '
        '+". A Manipulator takes a task: "activate 4 waldos to mine coal". With several abilities, add "as miner". '
        'For an Unpredictable one, give no aim and add "via NICK".'
    ),
    "attacks": (
        '"attack bob coal with 5" sends five Robots, one after another. Each rolls a d20 and destroys one unit if it '
        "rolls no more than the stack's size, so a stack of 20 or more is always hit. A Robot that misses against "
        "Robots is destroyed. You may attack your own stacks, to shed Waste or Illegal goods."
    ),
    "upkeep": (
        "As a work turn ends, Self-Replicating units copy themselves if that is free and clean, and spare Robots watch "
        "High-Maintenance units. Then, after any turn, unwatched units are destroyed, one Evaporating unit goes, and "
        'units with Fuel: 1P are fed or destroyed. "care TYPE off" leaves it to your own "replicate", "monitor" and '
        '"feed"; it starts off for Pollutant and Illegal types.'
    ),
    "trading": (
        'Trade at any time, in private: "trade bob give 3 coal get 1 robot". Rights are shared ("share coal") or '
        'handed over ("surrender coal"). Cards go shown ("card slow"), face down ("card slow hidden") or under a claim '
        'that may be false ("card slow as plentiful"); ask for "card" to take any. "note" adds promises or threats, '
        "which nobody enforces. Offers are secret, completed trades public. The standard game leaves you one Robot."
    ),
    "house": (
        "variant=house has three rules. A player may own at most 10 Robots, and 10 of each other Machine. Any Activate "
        "card also makes a design Automatic and a Miner, so each unit can mine 2 Fuel a turn with no Robot. Only the "
        "next player may answer a card. So invent as many kinds of Machine as you can, and trade for the rights to "
        "more."
    ),
    "ending": (
        "From round 11, a d20 is rolled after each round, and the game ends if it is no higher than the round number. "
        "Each unit scores 1, except Robots and Worthless ones (0) and Pollutants and Waste (-1). Anyone who owns "
        "something Illegal cannot win. Ties share the win."
    ),
}

_TERMS = {
    "object, type, invention": "An Object is a Robot or anything invented. Each unit scores 1 unless its cards say "
    "otherwise; Robots score nothing.",
    "fuel": "A Fuel is any Object with no Activate card. Robots mine it, it scores, and cost cards burn it.",
    "machine": "A Machine is an Object with an Activate card. Robots build it, it scores, and a Robot can run it once "
    "a turn.",
    "card, attribute": "An Attribute card gives a new invention a feature, good or bad. Hands are secret.",
    "stack": "A stack is all of one player's units of one type.",
    "unit, measure": "A unit is one of an Object. An inventor may give it a measure, such as tonnes, for show.",
    "rights, mining rights, technology": "Rights let you mine a Fuel or build a Machine. Its inventor has them, and "
    "can share or surrender them in a trade.",
    "design": "A design is an invention that has no name yet. Rivals may answer each card that its inventor adds.",
    "response": "After each card that an inventor plays, every rival may add one card of their own; under "
    "house rules, only the next player may.",
    "waste": "Waste comes from making or running something Polluting. Each unit scores -1.",
    "task, order": "A task is what one Robot does in a turn: invent, build, mine, activate, attack or monitor.",
    "ready, idle": "A ready Robot or Machine has yet to act this turn. Nothing is ready in the turn that you get it.",
    "crew": "A crew is the Robot that runs a Machine, or three for an Elaborate one.",
    "shot, activation": "A shot is one activation of one Machine.",
    "attack, d20": "Each attacker rolls a d20, and destroys one unit if it shows no more than the stack's size. A "
    "Robot that misses against Robots is destroyed.",
    "airdrop": "A player who runs out of Robots is given a new one at once.",
    "upkeep, care": "As your turn ends, the bot replicates, monitors and feeds what needs it, unless its care is off.",
    "offer, trade": "An offer proposes a trade of Objects, rights or cards to one rival, in private, at any time.",
    "note, claim": "A note on an offer, or a claim about a hidden card, need not be true and binds nobody.",
    "end roll": "After each round from 11 a d20 is rolled, and the game ends if it is no higher than the round number.",
    "round": "A round is one turn for each player.",
    "point, score": "Each unit scores 1, except Robots and Worthless ones (0), and Pollutants and Waste (-1).",
}
TERMS = {name: text for names, text in _TERMS.items() for name in names.split(", ")}
