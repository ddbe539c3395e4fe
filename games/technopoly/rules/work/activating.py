"""Running Machines: the chain of an order, and the hand-off of an Unpredictable one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gm_bot.api import Play, Refusal, listed, who
from gm_bot.games.technopoly.commands.arguments import Aim, Quantity, Task
from gm_bot.games.technopoly.commands.writing import write_activation, write_aim, write_using
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.rules.inventing import Invention
from gm_bot.games.technopoly.rules.naming import count_meant, find_kind
from gm_bot.games.technopoly.rules.work.abilities import JOBS, ONE_AT_A_TIME, UNAIMED, NoEffect
from gm_bot.games.technopoly.rules.work.attacking import Attack
from gm_bot.games.technopoly.rules.work.creating import Manufacture
from gm_bot.games.technopoly.rules.work.executing import carry_out, count_for
from gm_bot.games.technopoly.rules.work.orders import Job, Order, Stage, fires_twice, too_few_ready
from gm_bot.games.technopoly.state import ROBOT, Board, HandOff, Kind, State
from gm_bot.games.technopoly.text.names import amount, plural


@dataclass(frozen=True)
class Activation:
    """Turns the words of an activation into an order for the mover."""

    board: Board
    once: bool = False
    using: Sequence[Kind] = ()
    again: bool = False

    def order(self, task: Task) -> Order:
        """The order's job is `NoEffect` if a rival has still to aim it."""
        return self._order_from([self._first_stage(task)], task.aim, committed=0)

    def aimed(self, hand_off: HandOff, aim: Aim | None) -> Order:
        """The order that a rival's choice completes. With no choice its shots are wasted."""
        stages = [self._stage(self.board.kinds[key], ability) for key, ability in hand_off.machines]
        if hand_off.again:
            stages[0] = replace(stages[0], shots_each=1, again=True)
        if aim is None:
            return Order(NoEffect(self.board), stages, self.using, len(stages))
        return self._order_from(stages, aim, committed=len(stages))

    def _order_from(self, stages: list[Stage], aim: Aim | None, committed: int) -> Order:
        machine, ability = stages[-1].machine, stages[-1].ability
        if machine.has(Card.UNPREDICTABLE) and ability not in UNAIMED and not committed:
            if aim:
                raise Refusal(f"{machine.name} is Unpredictable, so leave its aim to a rival.")
            no_effect = NoEffect(self.board)
            no_effect.single = ability in ONE_AT_A_TIME
            return self._finish(no_effect, stages, committed)
        if (aim is None) != (ability in UNAIMED):
            wanted = "takes no aim" if aim else "needs an aim"
            raise Refusal(f"{machine.name} ({ability}) {wanted}.")
        if ability is not Card.MANIPULATOR:
            return self._finish(JOBS[ability](self.board, machine, aim or Aim()), stages, committed)
        task = aim.task if aim else None
        if task is None:
            raise Refusal(f'{machine.name} does the task of a Robot, such as "to build robots".')
        if task.verb != "activate":
            return self._finish(self._robot_job(machine, task, committed), stages, committed)
        inner = self._named_stage(task)
        if not inner.crew:
            raise Refusal(f"{inner.machine.name} is Automatic, so nothing else can run it.")
        return self._order_from([*stages, inner], task.aim, committed)

    def _finish(self, job: Job, stages: list[Stage], committed: int) -> Order:
        if job.single and not committed and all(stage.crew == 1 for stage in stages[1:]):
            stages = [replace(stage, shots_each=1) for stage in stages]  # the second shot is saved
        return Order(job, stages, self.using, committed)

    def _robot_job(self, manipulator: Kind, task: Task, committed: int) -> Job:
        if task.verb == "create":
            return Manufacture(self.board, find_kind(self.board, task.kind))
        if task.verb == "attack":
            return Attack(self.board, manipulator, task.aim or Aim())
        if committed and task.opening:
            raise Refusal("The owner of the Manipulator picks the cards for an invention.")
        return Invention(self.board, task.opening)

    def _first_stage(self, task: Task) -> Stage:
        """Saved second shots are fired when they are asked for, or when no first shot can be."""
        stage = self._named_stage(task)
        saved = replace(stage, shots_each=1, again=True)
        has_first_shot = stage.available(self.board) and stage.crew <= self.board.ready_robots
        return saved if self.again or (saved.available(self.board) and not has_first_shot) else stage

    def _named_stage(self, task: Task) -> Stage:
        machine = find_kind(self.board, task.kind)
        abilities = machine.abilities
        if machine.id == ROBOT:
            raise Refusal("Robots need no activating: just give them a task.")
        if not abilities:
            raise Refusal(f"{machine.name} is a Fuel, so it cannot be activated.")
        if not self.board.count(self.board.mover, machine):
            raise Refusal(f"You have no {plural(machine)}.")
        if not _can_run(self.board, machine):
            raise too_few_ready(machine, 0)
        if task.ability not in abilities and (task.ability or len(abilities) > 1):
            ways = listed((f'"as {typed(ability)}"' for ability in abilities), "or")
            raise Refusal(f"{machine.name} can be run {ways}.")
        return self._stage(machine, task.ability or abilities[0])

    def _stage(self, machine: Kind, ability: Card) -> Stage:
        twice = fires_twice(machine) and not (self.once or ability in ONE_AT_A_TIME)
        return Stage(machine, ability, shots_each=2 if twice else 1)


def activate(
    state: State, activation: Activation, task: Task, wanted: Quantity | None, via: int | None, play: Play
) -> None:
    board = state.board
    order = activation.order(task)
    shots = " once more" if activation.again else " once" * activation.once
    manner = f"{shots}{'' if via is None else f' via {who(via)}'}{write_using(activation.using)}"
    count = count_for(
        order,
        count_meant(wanted, task.kind, order.stages[0].machine),
        lambda most: write_activation(board, task, most) + manner,
    )
    if not isinstance(order.job, NoEffect):
        carry_out(order, state, count, play)
        return
    machine, rivals = order.stages[-1].machine, board.rivals(board.mover)
    if via not in rivals and (via is not None or len(rivals) > 1):
        command = f"{write_activation(board, task, count)}{shots} via {who(rivals[0])}"
        raise Refusal(f"{machine.name} is Unpredictable, so it needs a rival to aim it.", cures=[command])
    hand_off = hand_off_for(order, count, rivals[0] if via is None else via)
    if next(legal_choices(board, hand_off), None) is None:
        raise Refusal(f"{machine.name} has nothing that it could be aimed at.")
    board.hand_off = hand_off
    running = amount(order.plan(count).uses[-1].units, machine)
    play.announce(f"{who(board.mover)} starts {running} (Unpredictable), which {who(hand_off.chooser)} will aim.")


def hand_off_for(order: Order, count: int, chooser: int) -> HandOff:
    return HandOff(
        chooser=chooser,
        machines=[(stage.machine.id, stage.ability) for stage in order.stages],
        count=count,
        once=all(stage.shots_each == 1 for stage in order.stages),
        again=order.stages[0].again,
        using=[kind.id for kind in order.using],
    )


def choose_aim(state: State, hand_off: HandOff, aim: Aim, play: Play) -> None:
    try:
        order = _handed_order(state.board, hand_off, aim)
    except Refusal as cause:
        raise Refusal(f"{who(state.board.mover)} could not order that, and would hear: {cause.cause}") from None
    _complete(state, hand_off, order, play)


def aim_by_default(state: State, hand_off: HandOff, play: Play) -> None:
    """A random legal choice, except that a Manipulator builds Robots or does nothing."""
    board = state.board
    if hand_off.machines[-1][1] is Card.MANIPULATOR:
        choices = list(legal_choices(board, hand_off, [Aim(task=Task(verb="create", kind=board.robot.tag))]))
    else:
        choices = list(legal_choices(board, hand_off))
    aim = play.dice("aim", board.round, board.mover).choice(choices) if choices else None
    _complete(state, hand_off, _handed_order(board, hand_off, aim), play)


def legal_choices(board: Board, hand_off: HandOff, among: Sequence[Aim] | None = None) -> Iterator[Aim]:
    for aim in possible_aims(board, hand_off.machines[-1][1]) if among is None else among:
        try:
            _handed_order(board, hand_off, aim)
        except Refusal:
            continue
        yield aim


def write_choice(board: Board, aim: Aim) -> str:
    return f"choose {write_aim(board, aim).removeprefix('on ')}"


def possible_aims(board: Board, ability: Card) -> Iterator[Aim]:
    """Every aim of the right shape for the mover's use of an ability. Planning tells which of them are legal."""
    seat = board.mover
    match ability:
        case Card.ATTACKER | Card.DESTROYER | Card.LIBERATOR:
            owners = [*board.rivals(seat), seat]
            yield from (Aim(owner=owner, kind=kind.tag) for owner in owners for kind in board.owned(owner))
        case Card.ANALYSER | Card.COPIER:
            yield from (Aim(kind=kind.tag) for kind in reversed(board.owned(seat)))
        case Card.MINER:
            yield from (Aim(kind=kind.tag) for kind in board.rights_of(seat) if not kind.is_machine)
        case Card.SCAVENGER:
            yield from (Aim(kind=board.kinds[key].tag) for key in board.players[seat].scrap)
        case Card.CONVERTOR:
            fuels = [kind for kind in board.finished if not kind.is_machine]
            held = [fuel for fuel in fuels if board.count(seat, fuel)]
            yield from (Aim(kind=source.tag, into=result.tag) for source in held for result in fuels)
        case Card.MONITOR:
            yield from (Aim(owner=rival) for rival in board.rivals(seat))
        case Card.TRANSMITTER:
            yield from (Aim(sign=1), Aim(sign=-1))
        case Card.MANIPULATOR:
            yield from (Aim(task=task) for task in _possible_tasks(board))


def possible_uses(board: Board, machine: Kind, ability: Card, *, inner: bool = False) -> Iterator[Task]:
    named = ability if len(machine.abilities) > 1 else None
    if ability in UNAIMED or machine.has(Card.UNPREDICTABLE):
        yield Task(verb="activate", kind=machine.tag, ability=named)
    if inner or not machine.has(Card.UNPREDICTABLE):
        # A chain of Manipulators could go on without end, so the second is listed only as making things.
        is_chained = inner and ability is Card.MANIPULATOR
        for aim in (Aim(task=task) for task in _creations(board)) if is_chained else possible_aims(board, ability):
            yield Task(verb="activate", kind=machine.tag, ability=named, aim=aim)


def ready_machines(board: Board) -> list[Kind]:
    return [kind for kind in board.owned(board.mover) if kind.cards and kind.is_machine and _can_run(board, kind)]


def _can_run(board: Board, machine: Kind) -> bool:
    stack = board.stack(board.mover, machine)
    return bool(stack.ready or any(stack.second_shots.values()))


def can_fire(board: Board, machine: Kind, ability: Card) -> bool:
    """Whether one shot could be staffed and paid for, whatever it was aimed at."""
    return any(Order(NoEffect(board), [Stage(machine, ability, 1, again)]).allows(1) for again in (False, True))


def most_activations(board: Board, task: Task, *, once: bool = False, again: bool = False) -> int:
    """The largest count with which the mover's order would be accepted, which may be 0."""
    try:
        order = Activation(board, once, again=again).order(task)
    except Refusal:
        return 0
    most = order.most()
    if most and isinstance(order.job, NoEffect):
        return most if next(legal_choices(board, hand_off_for(order, most, board.mover)), None) else 0
    return most


def _creations(board: Board) -> Iterator[Task]:
    return (Task(verb="create", kind=kind.tag) for kind in board.rights_of(board.mover))


def _possible_tasks(board: Board) -> Iterator[Task]:
    yield from _creations(board)
    yield Task(verb="invent")
    yield from (Task(verb="attack", aim=aim) for aim in possible_aims(board, Card.ATTACKER))
    for machine in ready_machines(board):
        for ability in machine.abilities:
            yield from possible_uses(board, machine, ability, inner=True)


def _handed_order(board: Board, hand_off: HandOff, aim: Aim | None) -> Order:
    """A choice is legal if it can use at least one shot."""
    order = Activation(board, hand_off.once, [board.kinds[key] for key in hand_off.using]).aimed(hand_off, aim)
    if not order.plan(hand_off.count, most_repeats=1).repeats:
        raise Refusal("That is Elaborate, and there are too few shots for it.")
    return order


def _complete(state: State, hand_off: HandOff, order: Order, play: Play) -> None:
    state.board.hand_off = None
    carry_out(order, state, hand_off.count, play)
