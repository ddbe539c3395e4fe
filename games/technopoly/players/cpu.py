"""The rules of thumb: grow Robots, make whatever the forecast values most, and mine.

The first move is the normal player's, the hint and the prompt's first example, so it depends on no dice.
"""

from collections.abc import Iterator
from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Aim, Quantity, Task
from gm_bot.games.technopoly.commands.writing import write_activation, write_creation, write_kind
from gm_bot.games.technopoly.players import bargaining, designing, fighting
from gm_bot.games.technopoly.players.advice import Advice, Position
from gm_bot.games.technopoly.players.forecast import Plan
from gm_bot.games.technopoly.players.values import merits
from gm_bot.games.technopoly.rules import decisions, stockpiles, upkeep
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.state import FIRST_END_ROLL, Board, Kind, State
from gm_bot.games.technopoly.view import View, view_of

_LAST_ROUND_TO_RESEARCH = 8
_DONE = "done", "Nothing useful is left to do this turn."


def preferences(view: View, prompt: Prompt) -> Iterator[Advice]:
    """Legal commands, best first."""
    if prompt.decision == decisions.ANSWER:
        yield bargaining.answer(view, prompt.seat, view.offer_asked(prompt))
        return
    if prompt.decision == decisions.TURN:
        yield from bargaining.proposals(view, prompt.seat)
    yield from _moves(Position(view.board, prompt.seat, view.hand, view.hand_sizes))


def playout_move(state: State, prompt: Prompt, rng: Random) -> str:
    """In imagined games nobody makes an offer."""
    seat = prompt.seat
    if prompt.decision == decisions.ANSWER:
        return next(preferences(view_of(state, seat), prompt))[0]
    return next(_moves(Position(state.board, seat, state.hands[seat], [len(hand) for hand in state.hands])))[0]


def _moves(position: Position) -> Iterator[Advice]:
    board, seat = position.board, position.seat
    if board.design:
        yield from designing.design_moves(position, board.design)
    elif board.hand_off:
        yield fighting.aim_for_rival(board, seat, board.hand_off)
    else:
        if board.turn.forced:
            position = position._replace(board=upkeep.after_unstoppable(board))
        machines = activating.ready_machines(position.board)
        if machines or position.board.ready_robots:
            plan = Plan(position.board, seat)
            if not board.turn.working and designing.should_draw(position, plan):
                yield "draw", "It costs your whole turn, but you hold no card for a Machine, and one should earn more."
            yield from _orders(position, plan, machines)
        yield _DONE


def _orders(position: Position, plan: Plan, machines: list[Kind]) -> Iterator[Advice]:
    board, seat = position.board, position.seat
    fuels = _most_needed_first(plan) if len(plan.fuels) > 1 else plan.fuels
    yield from _runs(plan, [kind for kind in machines if not merits(kind).crew], fuels)
    if not board.ready_robots:
        return
    yield from fighting.strikes(plan)
    can_grow = not board.turn.noisy and stockpiles.room_for(board, board.robot, 1)
    if not can_grow or board.round >= FIRST_END_ROLL - 1:
        can_mine = any(_can_make(board, fuel) for fuel in fuels)
        yield from designing.openings(position, plan, is_capped=not can_grow, can_mine=can_mine)
    if can_grow and plan.now.is_growing:
        yield "build all robots", f"The game cannot end before round {FIRST_END_ROLL}, and new Robots work next turn."
    for machine in (plan.machines[place] for place in plan.now.machines):
        its = merits(machine)
        useful = min(its.most, board.count(seat, board.robot) // its.crew if its.crew else LARGEST_NUMBER)
        if (wanted := int(useful) - board.count(seat, machine)) > 0 and _can_make(board, machine):
            count: Quantity = wanted if useful < LARGEST_NUMBER and wanted < most_made(board, machine) else "all"
            yield write_creation(machine, count), f"{machine.name} should earn more by running than mining would."
    yield from _runs(plan, [kind for kind in machines if merits(kind).crew], fuels)
    yield from fighting.sabotage(plan)
    for kind in [*fuels, *(machine for machine in plan.machines if merits(machine).output)]:
        if _can_make(board, kind):
            is_burnt = any(slot.fuel == kind.id for machine in plan.machines for slot in machine.slots)
            why = "scores, and your Machines burn it" if is_burnt else "scores, and Robots do not"
            yield write_creation(kind, "all"), f"{kind.name} {why}."
    if can_grow:
        yield "build all robots", "You can make nothing that scores well, and Robots will help if the game goes on."


def _can_make(board: Board, kind: Kind) -> bool:
    if not stockpiles.room_for(board, kind, 1):
        return False
    is_free = not (kind.slots or board.turn.noisy or kind.has(Card.ELABORATE))
    return is_free or most_made(board, kind) > 0


def _most_needed_first(plan: Plan) -> list[Kind]:
    """A Fuel that is short for the next turn's costs comes before a richer one."""
    board, seat = plan.board, plan.seat
    needed, most = dict.fromkeys(plan.supplies, 0), board.options.machinecap or board.count(seat, board.robot)
    for place, machine in enumerate(plan.machines):
        for slot in machine.slots:
            if slot.fuel in needed:
                count = board.count(seat, machine)
                needed[slot.fuel] += (most - count) * (place in plan.now.machines) if slot.use == "creation" else count

    def rank(fuel: Kind) -> tuple[bool, float]:
        its = merits(fuel)
        return board.count(seat, fuel) >= needed.get(fuel.id, 0), -its.output * its.growth(board.round)

    return sorted(plan.fuels, key=rank)


def _runs(plan: Plan, machines: list[Kind], fuels: list[Kind]) -> Iterator[Advice]:
    board = plan.board
    for machine in machines if fuels else ():
        its = merits(machine)
        if its.run_gain(plan.now.ore) + its.upkeep <= 0:
            continue
        if machine.has(Card.RESEARCHER) and not board.turn.researching and board.round <= _LAST_ROUND_TO_RESEARCH:
            yield from _run(board, machine, Card.RESEARCHER, None, "A card is worth more than one unit's mining.")
        ability = Card.MINER if machine.has(Card.MINER) else Card.COPIER
        why = f"{machine.name} makes more than it costs to run."
        is_free = not (
            machine.slots or its.crew or board.turn.noisy or board.options.counters or merits(fuels[0]).workers > 1
        )
        if machine.has(Card.UNPREDICTABLE):  # a rival picks the Fuel, so any of them must do
            if ability is Card.MINER and all(kind.is_machine or kind in fuels for kind in board.rights_of(plan.seat)):
                via = f" via {who(board.rivals(plan.seat)[0])}" * (len(board.seats) > 2)
                yield from ((command + via, why) for command, _ in _run(board, machine, ability, None, why))
        elif is_free and ability is Card.MINER and not machine.has(Card.RAPID_FIRE):
            named = " as miner" * (len(machine.abilities) > 1)
            yield f"activate all {write_kind(machine)}{named} on {write_kind(fuels[0])}", why
        else:
            yield from _run(board, machine, ability, Aim(kind=fuels[0].tag), why)


def _run(board: Board, machine: Kind, ability: Card, aim: Aim | None, why: str) -> Iterator[Advice]:
    task = Task(verb="activate", kind=machine.tag, ability=ability if len(machine.abilities) > 1 else None, aim=aim)
    if activating.most_activations(board, task):
        yield write_activation(board, task, "all"), why
