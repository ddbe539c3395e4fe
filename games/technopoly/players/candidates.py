"""The moves that the search weighs: the rules of thumb's own, and others only where those rules are rough."""

from collections.abc import Iterator
from random import Random

from gm_bot.api import Prompt
from gm_bot.games.technopoly.commands.arguments import Aim, Task
from gm_bot.games.technopoly.commands.writing import write_activation, write_kind
from gm_bot.games.technopoly.players import cpu, designing, fighting
from gm_bot.games.technopoly.players.advice import Position
from gm_bot.games.technopoly.players.values import merits
from gm_bot.games.technopoly.rules import decisions, inventing
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.state import FIRST_END_ROLL, Board, Kind
from gm_bot.games.technopoly.view import View

_LAST_ROUND_TO_DRAW = 8
_MOST_TARGETS = 2


def candidates(view: View, prompt: Prompt, rng: Random) -> Iterator[str]:
    board, seat = view.board, prompt.seat
    preferred = (command for command, _ in cpu.preferences(view, prompt))
    yield (first := next(preferred))
    if prompt.decision == decisions.RESPOND:
        yield from preferred
    elif prompt.decision == decisions.ADD and board.design and (kind := board.kinds[board.design.kind]).cards:
        yield from preferred
        position = Position(board, seat, view.hand, view.hand_sizes)
        yield from (command for command, _ in designing.improvements(position, kind))
    elif prompt.decision == decisions.TURN and first != "done" and not first.startswith("trade"):
        is_open = board.options.machinecap or board.round >= FIRST_END_ROLL - 1
        if is_open and (board.turn.working or not board.turn.forced):
            yield from _other_orders(view, first, preferred)


def _other_orders(view: View, first: str, preferred: Iterator[str]) -> Iterator[str]:
    board, verb = view.board, first.split()[0]
    is_design = first.startswith("invent ")
    is_late = board.round >= FIRST_END_ROLL - 1
    if is_design or verb == "draw" or (verb == "attack" and is_late):
        yield next(command for command in preferred if not command.startswith(verb))
    if verb == "activate":
        for machine in activating.ready_machines(board):
            if first.startswith(f"activate all {write_kind(machine)} as"):
                yield from _other_uses(board, machine)
    elif board.ready_robots and inventing.inventions_left(board) and first != "invent":
        yield from (f"invent {typed(card)}" for card in designing.promising(board, view.hand))
    if verb == "mine" and is_late:
        for rival, kind in _targets(board):
            yield from (command for command, _ in fighting.attack(board, rival, kind, board.ready_robots // 2))
    if not board.turn.working and board.round <= _LAST_ROUND_TO_DRAW and len(view.hand) < 2:
        yield "draw"


def _targets(board: Board) -> list[tuple[int, Kind]]:
    """The rivals' stacks that earn most by themselves."""
    stacks = [(rival, kind) for rival in board.rivals(board.mover) for kind in board.owned(rival)]
    earnings = [
        board.count(rival, kind) * (merits(kind).run_gain(1) + 2 * merits(kind).breeds) for rival, kind in stacks
    ]
    ranked = sorted(range(len(stacks)), key=lambda place: -earnings[place])
    return [stacks[place] for place in ranked[:_MOST_TARGETS] if earnings[place] > 0]


def _other_uses(board: Board, machine: Kind) -> Iterator[str]:
    for ability in machine.abilities:
        aims: list[Aim] = []
        if ability in (Card.DESTROYER, Card.LIBERATOR):
            robots = [(rival, board.robot) for rival in board.rivals(board.mover)[:_MOST_TARGETS]]
            aims = [Aim(owner=rival, kind=kind.tag) for rival, kind in [*_targets(board), *robots]]
        elif ability is Card.TRANSMITTER and board.round >= FIRST_END_ROLL and not board.players[board.mover].signal:
            aims = [Aim(sign=1), Aim(sign=-1)]
        for task in (Task(verb="activate", kind=machine.tag, ability=ability, aim=aim) for aim in aims):
            if activating.most_activations(board, task):
                yield write_activation(board, task, "all")
