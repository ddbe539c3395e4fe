"""The lessons of a first game, and the reasons for hints."""

from gm_bot.api import Move, Prompt
from gm_bot.games.technopoly.commands import trades, work
from gm_bot.games.technopoly.commands.design import Choose, Name, Pass, PlayCard
from gm_bot.games.technopoly.rules import decisions
from gm_bot.games.technopoly.rules.cards import FACES, Card
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.rules.naming import kinds_meant
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT
from gm_bot.games.technopoly.view import View

LESSONS = {
    "robots": "Each Robot does one task a turn. Robots score nothing, but building more now doubles what you can do.",
    "done": 'New Robots start work next turn. When yours have all had a task, "done" ends your turn.',
    "inventing": 'Every other Object that you own at the end scores 1. One Robot can "invent" a Fuel that only you '
    "may mine.",
    "designing": "A design with no cards is safe: just name it. Each card that you add lets every rival add one too.",
    "responding": "A bad card spoils a rival's design for good, but you lose the card. Keep it for one worth spoiling.",
    "costs": "A cost card makes an Object burn a Fuel, which its owner must have in stock. The choice is permanent.",
    "machines": 'An Activate card makes a Machine. From the turn after you build one, a Robot can "activate" it.',
    "attacking": f'A Robot can "attack" a stack, and destroys one unit if a d{DIE} shows no more than its size. One '
    "that misses against Robots is destroyed.",
    "trading": 'You can "trade" Objects, rights and cards in private at any time. Promises bind nobody.',
    "drawing": 'Cards are not replaced as you play them. "draw" refills your hand, but takes a whole turn.',
    "ending": f"From round {FIRST_END_ROLL}, a die may end the game after any round. From then on, mine instead of "
    "building Robots.",
}
_HOUSE_LESSONS = {
    ("machinecap", "robots"): "Each Robot does one task a turn, and scores nothing. Build up to the cap, then invent.",
    ("machinecap", "ending"): f"From round {FIRST_END_ROLL}, a die may end the game after any round.",
    ("autominers", "machines"): 'From the turn after you build a Machine, "activate" it to mine 2 Fuel, with no Robot.',
    ("oneresponse", "designing"): "A design with no cards is safe: just name it. Each card that you add lets the next "
    "player add one too.",
}
"""By option, the lessons that it replaces."""
_FIRST_ROUNDS = {"robots": 1, "inventing": 2, "attacking": 5, "trading": 6, "drawing": 7, "ending": FIRST_END_ROLL - 1}
_BY_DECISION = {
    decisions.ADD: "designing",
    decisions.NAME: "designing",
    decisions.RESPOND: "responding",
    decisions.NOMINATE: "costs",
    decisions.ANSWER: "trading",
}


def lessons(view: View, prompt: Prompt) -> dict[str, str]:
    board = view.board
    if prompt.decision != decisions.TURN:
        due = [_BY_DECISION[prompt.decision]] if prompt.decision in _BY_DECISION else []
    elif board.turn.working and not board.ready_robots:
        due = ["done"]
    else:
        due = [name for name, first in _FIRST_ROUNDS.items() if board.round >= first]
        due += ["machines"] if any(kind.abilities for kind in board.rights_of(prompt.seat)) else []
    changed = {name: text for (option, name), text in _HOUSE_LESSONS.items() if getattr(board.options, option)}
    return {name: changed.get(name, LESSONS[name]) for name in due}


def reason(view: View, move: Move) -> str:
    match move:
        case work.Build():
            return _building_reason(view, move)
        case work.Invent(opening=opening):
            if opening:
                return f"{_gist(opening.card)}, and a spoilt design costs only one Robot's turn and the card."
            return "You need something to score with, and no rival can spoil a design with no cards."
        case PlayCard(played=played):
            own = view.seat == view.board.mover
            return f"{_gist(played.card)}, {'and nobody can answer it' if own else 'which spoils a promising design'}."
        case work.Attack(target=target):
            if target.owner == view.seat:
                return "You cannot win while you own anything Illegal."
            return "Your strongest rival stands to lose more than those Robots would make for you."
        case Choose() if view.board.hand_off:
            return "That aim does the Machine's owner the least good."
        case Choose():
            design = view.board.design
            own = design is not None and view.board.kinds[design.kind].inventor == view.seat
            return f"That is the Fuel that {'you can most' if own else 'the inventor can least'} easily supply."
    return _PLAIN_REASONS.get(type(move), "")


_PLAIN_REASONS: dict[type[Move], str] = {
    work.Activate: "The Machine makes more than a Robot would alone.",
    Name: "Naming finishes the design, and gives rivals no further chance to spoil it.",
    Pass: "None of your cards would spoil it enough to be worth spending.",
    work.Done: "Nothing useful is left to do this turn.",
    trades.Trade: "Shared rights let you both make more, and on these terms you gain on the other players.",
    work.Draw: "A new kind of Machine is likely to earn more than this turn's work would.",
    trades.Accept: "What you get is worth more than what you give.",
    trades.Reject: "What you get is not surely worth what you give; promises and hidden cards may be nothing.",
}


def _building_reason(view: View, move: work.Build) -> str:
    made = kinds_meant(view.board, move.batches[0].kind)
    if made and made[0].abilities:
        return f"{made[0].name} should earn more by running than a Robot would by mining."
    if made and made[0].id != ROBOT and points(made[0]) > 0:
        return f"{made[0].name} is your best way to score, and Robots score nothing."
    if view.board.round < FIRST_END_ROLL:
        return f"The game cannot end before round {FIRST_END_ROLL}, and every Robot built now works each turn after."
    return "You can mine nothing that scores, and more Robots will help if the game goes on."


def _gist(card: Card) -> str:
    return f'{card} means "{FACES[card].gist}"'
