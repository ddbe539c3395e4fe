"""The normal computer player. It grows its Robots, makes whatever its forecast values most, and mines."""

from collections.abc import Iterator
from random import Random

from gm_bot.api import Prompt
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Aim, Task
from gm_bot.games.technopoly.commands.writing import write_activation, write_creation
from gm_bot.games.technopoly.players import bargaining, designing, fighting, values
from gm_bot.games.technopoly.players.forecast import Plan
from gm_bot.games.technopoly.rules import decisions, upkeep
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.state import Board, Kind
from gm_bot.games.technopoly.view import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    return next(preferences(view, prompt, rng))


def preferences(view: View, prompt: Prompt, rng: Random) -> Iterator[str]:
    """Legal commands, best first."""
    board, seat = view.board, prompt.seat
    if prompt.decision == decisions.ANSWER:
        yield bargaining.answer(view, seat, view.offer_asked(prompt))
    elif board.design:
        yield from designing.design_moves(view, seat, board.design, rng)
    elif board.hand_off:
        yield fighting.aim_for_rival(board, seat, board.hand_off)
    else:
        if not board.turn.working:
            yield from bargaining.proposals(view, seat, rng)
            if designing.should_draw(view, board, seat):
                yield "draw"
        yield from _orders(view, upkeep.after_unstoppable(board), seat, rng)
        yield "done"


def _orders(view: View, board: Board, seat: int, rng: Random) -> Iterator[str]:
    plan = Plan(board, board.rights_of(seat))
    fuels = _most_needed_first(board, seat, plan)
    is_growing = plan.is_growing(board.round)
    yield from _runs(board, plan, fuels, crewed=False)
    if not board.ready_robots:
        return
    yield from fighting.shed_illegal_goods(board, seat)
    yield from fighting.strikes(board, seat, plan)
    yield from designing.openings(view, board, seat, plan, rng)
    if is_growing:
        yield from _make(board, board.robot)
    for machine in plan.worth_building(board.round):
        crews = board.count(seat, board.robot) // crew if (crew := values.crew(machine)) else LARGEST_NUMBER
        yield from _make(board, machine, crews - board.count(seat, machine))
    yield from _runs(board, plan, fuels, crewed=True)
    yield from fighting.sabotage(board, seat, plan)
    scoring = [machine for machine in plan.machines if values.output(board, machine)]
    for kind in [*fuels, *scoring, board.robot]:
        yield from _make(board, kind)


def _most_needed_first(board: Board, seat: int, plan: Plan) -> list[Kind]:
    """A Fuel that is short for the next turn's costs comes before a richer one."""
    needed = dict.fromkeys(plan.supplies, 0)
    robots, wanted = board.count(seat, board.robot), plan.worth_building(board.round)
    for machine in plan.machines:
        for slot in machine.slots:
            to_build = (board.options.machinecap or robots) - board.count(seat, machine) if machine in wanted else 0
            if slot.fuel in needed:
                needed[slot.fuel] += to_build if slot.use == "creation" else board.count(seat, machine)
    return sorted(plan.fuels, key=lambda fuel: board.count(seat, fuel) >= needed.get(fuel.id, 0))


def _make(board: Board, kind: Kind, wanted: int = LARGEST_NUMBER) -> Iterator[str]:
    if wanted > 0 and (most := most_made(board, kind)):
        yield write_creation(kind, "all" if wanted >= min(most, LARGEST_NUMBER) else wanted)


def _runs(board: Board, plan: Plan, fuels: list[Kind], *, crewed: bool) -> Iterator[str]:
    for machine in activating.ready_machines(board) if fuels else ():
        pays = values.run_gain(machine, plan.ore(board.round)) + len(machine.slots_for("upkeep")) > 0
        if pays and bool(values.crew(machine)) == crewed and values.is_fit_to_run(machine):
            ability = Card.MINER if machine.has(Card.MINER) else Card.COPIER
            task = Task(verb="activate", kind=machine.tag, ability=ability, aim=Aim(kind=fuels[0].tag))
            if activating.most_activations(board, task):
                yield write_activation(board, task, "all")
