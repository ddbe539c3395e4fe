"""Opponents for Technopoly: short scripts that try to exploit the computers, and players with a handicap."""

from collections.abc import Callable
from functools import partial
from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.commands.design import playable
from gm_bot.games.technopoly.commands.writing import write_creation, write_kind
from gm_bot.games.technopoly.players import cpu
from gm_bot.games.technopoly.players.fighting import attack
from gm_bot.games.technopoly.rules import decisions, inventing, upkeep
from gm_bot.games.technopoly.rules.cards import ABILITIES, FACES, typed
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT
from gm_bot.games.technopoly.view import View

Player = Callable[[View, Prompt, Random], str]
Trick = Callable[[View, str], str | None]
_MACHINE_DESIGNS = {f"{verb} {typed(card)}" for verb in ("invent", "play") for card in ABILITIES}


def follower(view: View, prompt: Prompt, rng: Random) -> str:
    """Types the first thing that each prompt suggests."""
    return Technopoly().choices(view, prompt)[0].command


def barred(is_barred: Callable[[str], bool], view: View, prompt: Prompt, rng: Random) -> str:
    """Plays as normal does, but never trades or makes such moves."""
    if prompt.decision == decisions.ANSWER:
        return f"reject {who(view.offer_asked(prompt).proposer)}"
    commands = (command for command, _ in cpu.preferences(view, prompt))
    return next(command for command in commands if not command.startswith("trade") and not is_barred(command))


def no_trade(view: View, prompt: Prompt, rng: Random) -> str:
    return barred(lambda _command: False, view, prompt, rng)


def script(trick: Trick, view: View, prompt: Prompt, rng: Random) -> str:
    """Plays as normal does, except where the trick has another order for its turn."""
    usual = next(cpu.preferences(view, prompt))[0]
    is_free = prompt.decision == decisions.TURN and not view.board.turn.forced
    return (trick(view, usual) if is_free else None) or usual


def doubler(view: View, prompt: Prompt, rng: Random) -> str:
    """Builds Robots for as long as it can or until round 11, then invents a plain Fuel and mines it."""
    if prompt.decision != decisions.TURN:
        return no_trade(view, prompt, rng)
    board = upkeep.after_unstoppable(view.board)
    if board.round < FIRST_END_ROLL and most_made(board, board.robot):
        return "build all robots"
    fuel = board.rights_of(prompt.seat)[-1]
    return "done" if not board.ready_robots else "invent" if fuel.id == ROBOT else write_creation(fuel, "all")


def raid(view: View, usual: str) -> str | None:
    """Throws all that it has at the most Robots once hits are certain, even from behind."""
    board = view.board
    rival = max(board.rivals(board.mover), key=lambda seat: board.count(seat, board.robot))
    if board.turn.working or board.round >= FIRST_END_ROLL or (robots := board.count(rival, board.robot)) < DIE:
        return None
    return next(attack(board, rival, board.robot, robots - DIE // 2), [None])[0]


def wreck(view: View, usual: str) -> str | None:
    """Sends Robots that would mine against any large stack of Machines."""
    board = view.board
    for rival in board.rivals(board.mover) if usual.startswith("mine") else ():
        for kind in board.owned(rival):
            if kind.abilities and board.count(rival, kind) >= DIE // 4:
                return next(attack(board, rival, kind, 1), [None])[0]
    return None


def rush(view: View, usual: str) -> str | None:
    """Invents each Machine as soon as it has the card, before rivals have drawn more spoilers."""
    cards = [card for card in view.hand if card in ABILITIES]
    is_possible = view.board.ready_robots and inventing.inventions_left(view.board) > 1
    return f"invent {typed(cards[0])}" if cards and is_possible else None


def dig(view: View, usual: str) -> str | None:
    """Draws whenever it has no card for a Machine, once its Robots are built."""
    is_time = not view.board.turn.working and 3 < view.board.round < 7
    return "draw" if is_time and ABILITIES.isdisjoint(view.hand) else None


def hawk(view: View, usual: str) -> str | None:
    """Sells Robots that have worked, for most of the next player's Fuel."""
    board = view.board
    rival = inventing.responders(board, board.mover)[0]
    fuels = [kind for kind in board.owned(rival) if not kind.is_machine and not kind.cards]
    if usual != "done" or not fuels or view.last_offered == board.round or board.count(board.mover, board.robot) < 2:
        return None
    robots = board.count(board.mover, board.robot) - 1
    price = max(1, min(board.count(rival, fuels[0]), robots * 4 // 5))
    return f"trade {who(rival)} give {robots} robots get {price} {write_kind(fuels[0])}"


def destroy(view: View, usual: str) -> str | None:
    """Turns every Destroyer on the next player's Robots."""
    board = view.board
    machines = [kind for kind in board.owned(board.mover) if "Destroyer" in kind.cards and not kind.slots]
    if machines and usual.startswith(f"activate all {write_kind(machines[0])} as miner"):
        rival = inventing.responders(board, board.mover)[0]
        return f"activate all {write_kind(machines[0])} as destroyer on {who(rival)} robots"
    return None


def spoiler(view: View, prompt: Prompt, rng: Random) -> str:
    """Answers every Machine with a bad card, whichever it holds, and then wrecks what it can."""
    usual = script(wreck, view, prompt, rng)
    if prompt.decision != decisions.RESPOND or usual != "pass" or not (design := view.board.design):
        return usual
    kind = view.board.kinds[design.kind]
    bad = [card for card in playable(view, kind) if FACES[card].group in ("Negative", "Fuel cost")]
    return f"play {typed(bad[0])}" if bad and kind.is_machine else usual


OPPONENTS: dict[str, Player] = {
    "follower": follower,
    "doubler": doubler,
    "raider": partial(script, raid),
    "wrecker": partial(script, wreck),
    "rusher": partial(script, rush),
    "digger": partial(script, dig),
    "hawker": partial(script, hawk),
    "destroyer": partial(script, destroy),
    "spoiler": spoiler,
    "no-trade": no_trade,
    "no-machines": partial(barred, _MACHINE_DESIGNS.__contains__),
}
