"""The rules as the bot tells them: in `rules`, in `info`, as tips, and in answer to "why ...?"."""

from collections.abc import Callable

from gm_bot.api import Prompt, Term, listed, who
from gm_bot.games.technopoly.rules import decisions
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.ending import is_barred, points
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, FULL_HAND, HOUSE_CAP, ROBOT, STANDARD_INVENTIONS, Board
from gm_bot.games.technopoly.text import reports
from gm_bot.games.technopoly.text.names import amount, short_list
from gm_bot.games.technopoly.view import View

Moment = Callable[[View, Prompt], bool]

AIM = (
    "Invent things and have your Robots make them: whoever owns most at the end wins. Robots score nothing, but each "
    "does one task a turn.",
    f'A plain plan: "build all robots" while the game is young, "invent" a Fuel, and from round '
    f'{FIRST_END_ROLL} "mine" it.',
    f'From round {FIRST_END_ROLL} a die may end the game after any round. "hand" explains your cards, and "info" '
    "anything else.",
)


def _is_spent(view: View, prompt: Prompt) -> bool:
    return prompt.decision == decisions.TURN and view.board.turn.working and not view.board.ready_robots


def _from_round(first: int, option: str = "") -> Moment:
    def is_due(view: View, prompt: Prompt) -> bool:
        is_working = prompt.decision == decisions.TURN and not _is_spent(view, prompt)
        return is_working and view.board.round >= first and (not option or getattr(view.board.options, option))

    return is_due


def _asked_to(*asked: str) -> Moment:
    return lambda _view, prompt: prompt.decision in asked


def _has_machine(view: View, prompt: Prompt) -> bool:
    return prompt.decision == decisions.TURN and any(kind.abilities for kind in view.board.rights_of(prompt.seat))


def _may_trade(view: View, prompt: Prompt) -> bool:
    """Two players have little reason to, so they are not urged."""
    return prompt.decision == decisions.ANSWER or (len(view.board.seats) > 2 and _from_round(6)(view, prompt))


def _under(option: str, change: str) -> Callable[[View], str]:
    return lambda view: (
        f"In this game {change.format(value)}." if (value := getattr(view.board.options, option)) else ""
    )


def _seats_asked_of(view: View) -> list[int]:
    own = [seat for seat in view.board.seats if seat == view.seat]
    return own if own and not view.board.ending else view.board.seats


def _score(board: Board, seat: int) -> str:
    kinds = [kind for kind in board.largest_stacks(seat) if kind.id != ROBOT]
    parts = short_list((f"{amount(board.count(seat, kind), kind)} at {points(kind)} each" for kind in kinds), 4)
    illegal = listed(kind.name for kind in kinds if kind.has(Card.ILLEGAL))
    barred = f" Illegal: {illegal}." if is_barred(board, seat) else ""
    return f"{who(seat)} has {reports.points_of(board, seat)}: {parts or 'only Robots, which score nothing'}.{barred}"


def _losses(view: View) -> str:
    return " ".join(
        f"{who(seat)} lost {text}." for seat in _seats_asked_of(view) if (text := reports.losses(view.board, seat))
    )


def _end_roll(view: View) -> str:
    board = view.board
    if board.ending == "forfeit":
        return "Everyone else resigned."
    return _END_ROLL if board.end_roll is None else f"The latest end roll came to {board.end_roll}. {_END_ROLL}"


_END_ROLL = f"From round {FIRST_END_ROLL}, the game ends after a round if a d{DIE} shows no more than its number."
_ATTACK = (
    f"Each Robot that attacks a stack rolls a d{DIE}, and destroys one unit if it shows no more than the stack's size. "
    "One that misses against Robots is destroyed."
)
_READY = "Each Robot and Machine acts once a turn, and not in the turn that you get it."

# fmt: off
TERMS = (
    Term("task", "Each Robot does one task a turn: invent, build, mine, activate, attack or monitor.",
        also=("order",), topic="turn", how='Give orders in bulk, as in "build 8 robots", and then "done".',
        when=_from_round(1), advice="Robots score nothing, but each that you build now works in every later turn."),
    Term("ready", _READY, also=("idle",), topic="turn", why=lambda _view: _READY,
        when=_is_spent, advice="When all have had a task, end your turn."),
    Term("draw", f"Drawing costs your whole turn, and gives you one card, or as many as bring you back to {FULL_HAND}.",
        topic="turn", now=_under("roundcard", "everyone also draws a card as each new round begins"),
        when=lambda view, prompt: _from_round(1)(view, prompt) and len(view.hand) < FULL_HAND),
    Term("round", "A round is one turn for each player.", topic="turn"),
    Term("airdrop", "A player who runs out of Robots is given a new one at once.", topic="turn"),
    Term("object", "An Object is a Robot or anything invented.", also=("type",), topic="inventing"),
    Term("invention", "One Robot can invent a new type, which starts as a plain Fuel. Naming it finishes it.",
        topic="inventing", when=_from_round(2), advice="You need one to score with.",
        how=f'Use "invent", "play" and "name"; the standard game allows {STANDARD_INVENTIONS} a turn.'),
    Term("card", "An Attribute card gives a new invention a feature, good or bad. Hands are secret.",
        also=("attribute",), topic="inventing"),
    Term("design", "A design is an invention that has no name yet. Rivals may answer each card that its inventor adds.",
        topic="inventing", when=_asked_to(decisions.ADD, decisions.NAME), advice="One with no cards is safe."),
    Term("response", "A response is one card that a rival adds to a design. It stays there for good.",
        topic="inventing", now=_under("oneresponse", "only the next player may respond"),
        when=_asked_to(decisions.RESPOND), advice="You lose the card, so keep a bad one for a design worth spoiling."),
    Term("rights", "Rights let you mine a Fuel or build a Machine. Its inventor has them at once, and can trade them.",
        also=("mining rights", "technology"), topic="inventing"),
    Term("unit", "A unit is one of an Object. An inventor may give it a measure, such as tonnes, for show.",
        also=("measure",)),
    Term("fuel", "A Fuel is any Object with no Activate card. Robots mine it, it scores, and costs burn it.",
        topic="fuel"),
    Term("cost", "A cost card makes a type burn its owner's Fuel: A to activate it, C to create it, P for each unit "
        "every turn. The Fuel is picked once, for good.",
        topic="fuel", how='Add "using TYPE" to an order to say what to burn first.',
        when=_asked_to(decisions.NOMINATE)),
    Term("nomination", "The inventor picks an existing Fuel for each point of a cost, and not one that they discovered "
        "unless they played the card; a starred card's player picks freely. With nothing to pick, the cost cannot be "
        "paid until a suitable Fuel is invented.",
        topic="fuel", now=_under("ownfuel", "an inventor may always pick their own")),
    Term("machine", "A Machine is an Object with an Activate card. It scores, and from the turn after it is built a "
        "Robot can run it once a turn, for one ability, unless it is Automatic and runs alone.",
        topic="machines", when=_has_machine, now=_under("autominers", "every Machine is also an Automatic Miner"),
        how='Aim it with "on": "activate drill on coal", "activate ray on bob robots", "activate still on coal into '
        'oil", "activate beacon on +". A Manipulator takes a task: "activate 4 waldos to mine coal". With several '
        'abilities, add "as miner". For an Unpredictable one, give no aim and add "via NICK".'),
    Term("crew", "A crew is the Robot that runs a Machine, or three for an Elaborate one.", topic="machines"),
    Term("shot", "A shot is one activation of one Machine.", also=("activation",), topic="machines"),
    Term("stack", "A stack is all of one player's units of one type.", topic="attacks"),
    Term("attack", _ATTACK, also=("d20", "hit", "miss", "missed", "dice"), topic="attacks", when=_from_round(5),
        how='"attack bob coal with 5" sends five, one after another. "attack my sludge" sheds your own.',
        why=lambda view: view.board.last_attack and f"{view.board.last_attack}. {_ATTACK}"),
    Term("loss", "Units are lost to attacks, to unpaid upkeep and to some cards.",
        also=("lose", "lost", "losses", "destroyed", "gone", "fewer"), why=_losses),
    Term("upkeep", "As a work turn ends, Self-Replicating units copy themselves if that is free and clean, and spare "
        "Robots watch High-Maintenance units. Then, after any turn, unwatched units are destroyed, one Evaporating "
        "unit goes, and units with Fuel: 1P are fed or destroyed.",
        also=("care",), topic="upkeep",
        how='"care TYPE off" leaves it to your own "replicate", "monitor" and "feed"; it starts off for Pollutant '
        "and Illegal types."),
    Term("waste", "Waste comes from making or running something Polluting. Each unit scores -1.", topic="upkeep"),
    Term("offer", "You can offer one rival a trade of Objects, rights or cards at any time. Offers are secret, and "
        "completed trades public.",
        also=("trade",), topic="trading",
        when=_may_trade,
        how='Try "trade bob give 3 coal get 1 robot". Rights are shared ("share coal") or handed over ("surrender '
        'coal"). Cards go shown ("card slow"), face down ("card slow hidden") or under a claim ("card slow as '
        'plentiful"); ask for "card" to take any.'),
    Term("note", "A note on an offer, or a claim about a hidden card, need not be true and binds nobody.",
        also=("claim",), topic="trading"),
    Term("cap", f"Under house rules a player may own {HOUSE_CAP} Robots, and {HOUSE_CAP} of each other Machine.",
        topic="house", now=_under("machinecap", "the cap is {:,}"),
        when=lambda view, prompt: view.board.options.machinecap == HOUSE_CAP and _from_round(2)(view, prompt),
        advice="After that you grow by inventing more kinds of Machine."),
    Term("autominer", "Under house rules any Activate card also makes a design Automatic and a Miner, so each unit can "
        "mine 2 Fuel a turn with no Robot.", topic="house", when=_from_round(3, "autominers")),
    Term("house", "Under house rules everyone draws a card as each new round begins, only the next player may answer a "
        "card, and an inventor may name their own Fuel for any cost.", also=("house rules",), topic="house",
        how='Start with "variant=house".'),
    Term("end roll", _END_ROLL, also=("end", "ended", "over", "roll"), topic="ending", why=_end_roll,
        when=_from_round(FIRST_END_ROLL - 1), urgency=1, advice="From then on, mine instead of building Robots."),
    Term("score", "Each unit scores 1, except Robots and Worthless ones (0), and Pollutants and Waste (-1). The best "
        "score wins, and ties share the win, but nobody who owns something Illegal can win.",
        also=("point", "points", "win", "won", "winner"), topic="ending",
        why=lambda view: " ".join(_score(view.board, seat) for seat in _seats_asked_of(view))),
)
# fmt: on
