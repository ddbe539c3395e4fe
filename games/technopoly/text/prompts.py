"""The words of prompts, and of the warning that time is nearly up."""

from collections.abc import Iterator

from gm_bot.api import Prompt, who
from gm_bot.games.technopoly.commands.design import playable
from gm_bot.games.technopoly.commands.trades import Accept
from gm_bot.games.technopoly.rules import decisions, ending, inventing, nominating, upkeep
from gm_bot.games.technopoly.rules.cards import ABILITIES, explained
from gm_bot.games.technopoly.state import FULL_HAND, Design
from gm_bot.games.technopoly.text.names import amount, amounts, described, short_list
from gm_bot.games.technopoly.text.reports import holdings, losses, offer_text
from gm_bot.games.technopoly.view import View

_DEFAULTS = {
    decisions.ADD: "You will add no more cards, and be asked for a name.",
    decisions.RESPOND: "You will pass.",
    decisions.NOMINATE: "The dice will pick the Fuel.",
    decisions.NAME: "It will be finished under a number instead of a name.",
    decisions.NAME_WASTE: "The Waste will get a number instead of a name.",
    decisions.AIM: "The Machine will be aimed for you.",
    decisions.ANSWER: "The offer will lapse.",
}


def ask(view: View, prompt: Prompt) -> str:
    board = view.board
    if prompt.decision == decisions.ANSWER:
        is_possible = any(use.key == prompt.key for use in Accept.legal(view, prompt.seat))
        obstacle = "" if is_possible else " You cannot accept it as things stand."
        return offer_text(board, view.offer_asked(prompt), prompt.seat) + obstacle
    if board.design:
        return _design_situation(view, board.design)
    if board.hand_off:
        key, ability = board.hand_off.machines[-1]
        machine = f"{who(board.mover)}'s {board.kinds[key].name}, with {explained(ability)}"
        return f"You aim {machine}; they get the results."
    return " ".join(_turn_situation(view, prompt.seat))


def default(view: View, prompt: Prompt) -> str:
    if prompt.decision != decisions.TURN:
        return _DEFAULTS[prompt.decision]
    board = upkeep.after_unstoppable(view.board)
    if spare := upkeep.spare_robots(board):
        return f"Your turn will end, and {amount(spare, board.robot)} with no task will build Robots if they can."
    return "Your turn will end with the orders that you have given."


def _turn_situation(view: View, seat: int) -> Iterator[str]:
    board = view.board
    if board.turn.working:
        ready = board.ready_robots
        yield f"{amount(ready, board.robot)} can still work." if ready else "No Robot can work again this turn."
    else:
        yield f"Round {board.round}, your turn{', maybe your last' if ending.percent_chance(board) else ''}."
        if lost := losses(board, seat):
            yield f"You lost {lost}."
        yield f"You have {holdings(board, seat, 3)}."
        if board.round == 1 or len(view.hand) < FULL_HAND:
            yield "To draw cards instead costs the whole turn."
        if len(stacks := upkeep.evaporating(board, seat)) > 1:
            yield f"{amount(1, stacks[0])} will evaporate, unless you pick another stack."
    worked = upkeep.after_unstoppable(board)
    if worked is not board:
        gains = {
            key: worked.count(seat, board.kinds[key]) - board.count(seat, board.kinds[key]) for key in board.turn.forced
        }
        if made := {key: gain for key, gain in gains.items() if gain > 0}:
            yield f"Your Robots first make {amounts(board, made)} (Unstoppable)."
    if watchers := worked.ready_robots - upkeep.spare_robots(worked):
        yield f"To keep what is High-Maintenance, leave {amount(watchers, board.robot)} spare."


def _design_situation(view: View, design: Design) -> str:
    board = view.board
    kind = board.kinds[design.kind]
    fitting = playable(view, kind)
    cards = short_list(map(explained, fitting), 4, "or") or "none that fits"
    match inventing.phase(board, design):
        case "responding":
            return f"{who(board.mover)} is inventing {described(board, kind)}. You may play one card on it: {cards}."
        case "nominating":
            nomination = design.nominations[0]
            options = short_list((fuel.name for fuel in nominating.candidates(board, kind, nomination)), 8, "or")
            return f"Pick the Fuel for {explained(nomination.card)}: {options}."
        case "adding":
            risk = "nobody can answer" if design.shielded else "rivals may answer"
            abilities = [] if kind.is_machine else [card for card in fitting if card in ABILITIES]
            machine = f" {short_list(abilities, 3, 'or')} would make it a Machine." if abilities else ""
            return f"It is {described(board, kind)}. Give it any name, or play a card, which {risk}: {cards}.{machine}"
        case "naming":
            return f"It is {described(board, kind)}. Give it any name."
        case "naming waste":
            return f"{kind.name} is Polluting. Give its Waste any name."
