"""The computer player: it doubles its Robots for as long as that pays, finds a good Fuel, and mines it, by
Machine if it has the Miner card."""

from collections.abc import Iterator
from random import Random

from gm_bot.api import Prompt
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Aim, Task
from gm_bot.games.technopoly.commands.writing import write_activation, write_creation, write_kind, write_target
from gm_bot.games.technopoly.players import bargaining, values
from gm_bot.games.technopoly.players.invention_names import FUELS, MACHINES, WASTES, unused_name
from gm_bot.games.technopoly.rules import decisions, inventing, nominating, upkeep
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.rules.ending import owns_illegal_goods, points, score
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.attacking import Attack
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, Board, Design, HandOff, Kind
from gm_bot.games.technopoly.view import View

_ROBOTS_TO_SPARE_ONE = 16
_PRODUCING_ABILITIES = (Card.MINER, Card.COPIER)
_RUNNING_DRAWBACKS = (*values.DRAWBACKS, Card.UNPREDICTABLE, Card.ONE_SHOT)


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    board, seat = view.board, prompt.seat
    if prompt.decision == decisions.ANSWER:
        return bargaining.answer(view, seat, view.offer_asked(prompt))
    if board.design:
        return _design(view, seat, board.design, rng)
    if board.hand_off:
        return _aim_for_rival(board, seat, board.hand_off)
    offer = None if board.turn.working else bargaining.proposal(view, seat, rng)
    return offer or next(_orders(upkeep.after_unstoppable(board), seat, view.hand), "done")


def _orders(board: Board, seat: int, hand: list[Card]) -> Iterator[str]:
    """Legal orders, most urgent first."""
    rich_first = sorted(board.rights_of(seat), key=lambda kind: (-values.output(board, kind), not _is_free_miner(kind)))
    fuels = [kind for kind in rich_first if values.output(board, kind)]
    minable = [kind for kind in fuels if most_made(board, kind)]
    if board.ready_robots:
        yield from _shed_illegal_goods(board, seat)
        yield from _invention(board, seat, hand, minable)
        yield from _duel_attack(board, seat)
        # A Robot built in the round before the first end roll mines as much as its builder gave up, and then more.
        growing = board.round < FIRST_END_ROLL
        if not growing:
            yield from _mining_by_machine(board, minable)
        for kind in [board.robot, *minable] if growing else [*minable, board.robot]:
            if most_made(board, kind):
                yield write_creation(kind, "all")
    yield from _free_activations(board, fuels)


def _invention(board: Board, seat: int, hand: list[Card], minable: list[Kind]) -> Iterator[str]:
    if not inventing.inventions_left(board):
        return
    best = values.output(board, minable[0]) if minable else 0
    robots_capped = not most_made(board, board.robot) and not board.turn.noisy
    needed = best < 1 and (board.round >= FIRST_END_ROLL - 1 or robots_capped) and not board.turn.noisy
    helpful = [card for card in values.HELPFUL if card in hand and (card is Card.PLENTIFUL or best <= 1)]
    # Rivals may spoil a design with cards on it, so the turn's last invention is kept for a plain one.
    can_fail = inventing.inventions_left(board) > 1
    if helpful and can_fail and best < 2 and (needed or board.ready_robots >= _ROBOTS_TO_SPARE_ONE):
        yield f"invent {typed(helpful[0])}"
    elif needed and (board.ready_robots > 1 or board.round < FIRST_END_ROLL):
        yield "invent"
    elif Card.MINER in hand and best == 1 and board.ready_robots >= _ROBOTS_TO_SPARE_ONE:
        # A Miner scores as much as a plain Fuel, and if the game goes on it doubles its Robot's output.
        yield "invent miner"


def _is_free_miner(kind: Kind) -> bool:
    """Whether it is a Miner that costs nothing to run but its Robot's time."""
    return kind.has(Card.MINER) and not any(map(kind.has, (*_RUNNING_DRAWBACKS, Card.HAZARDOUS)))


def _mining_by_machine(board: Board, minable: list[Kind]) -> Iterator[str]:
    if richest := next((kind for kind in minable if not kind.is_machine), None):
        for machine in filter(_is_free_miner, activating.ready_machines(board)):
            yield from _run_all(board, machine, Card.MINER, richest)


def _run_all(board: Board, machine: Kind, ability: Card, fuel: Kind) -> Iterator[str]:
    task = Task(verb="activate", kind=machine.tag, ability=ability, aim=Aim(kind=fuel.tag))
    if activating.most_activations(board, task):
        yield write_activation(board, task, "all")


def _shed_illegal_goods(board: Board, seat: int) -> Iterator[str]:
    if board.round >= FIRST_END_ROLL - 1:
        for kind in board.owned(seat):
            if kind.has(Card.ILLEGAL):
                yield from _attack(board, seat, kind, board.ready_robots)


def _duel_attack(board: Board, seat: int) -> Iterator[str]:
    """Attack only in a duel, where a rival's loss is as good as a gain, only for certain hits, and only if behind."""
    rival, *others = board.rivals(seat)
    if others or owns_illegal_goods(board, rival):
        return
    mine, theirs = board.count(seat, board.robot), board.count(rival, board.robot)
    if seat > rival:
        mine += board.ready_robots  # the rival has already had this round's turn
    if board.round < FIRST_END_ROLL and not board.turn.working:
        behind = theirs * max(1, values.best_output(board, rival)) > mine * max(1, values.best_output(board, seat))
        if behind and theirs < 2 * board.ready_robots + DIE:
            yield from _attack(board, rival, board.robot, theirs - DIE + 1)
    elif board.round >= FIRST_END_ROLL and score(board, rival) > score(board, seat):
        for kind in board.owned(rival):
            if kind.has(Card.UNSTABLE) and points(kind) > 0 and board.count(rival, kind) >= DIE:
                yield from _attack(board, rival, kind, 1)


def _attack(board: Board, owner: int, kind: Kind, robots: int) -> Iterator[str]:
    aim = Aim(owner=owner, kind=kind.tag)
    try:
        Attack(board, board.robot, aim)
    except BareRefusal:
        return
    if robots > 0:
        yield f"attack {write_target(board, aim)} with {min(robots, board.ready_robots, LARGEST_NUMBER)}"


def _free_activations(board: Board, fuels: list[Kind]) -> Iterator[str]:
    """Automatic Machines with no drawback cost nothing to run."""
    for machine in activating.ready_machines(board):
        if fuels and machine.has(Card.AUTOMATIC) and not any(map(machine.has, _RUNNING_DRAWBACKS)):
            for ability in filter(machine.has, _PRODUCING_ABILITIES):
                yield from _run_all(board, machine, ability, fuels[0])


def _design(view: View, seat: int, design: Design, rng: Random) -> str:
    board = view.board
    kind = board.kinds[design.kind]
    playable = [card for card in view.hand if inventing.may_add(kind, card)]
    match inventing.phase(board, design):
        case "responding":
            return _respond(kind, playable)
        case "nominating":
            fuels = nominating.candidates(board, kind, design.nominations[0])
            if kind.inventor == seat:
                return (
                    f"choose {write_kind(max(fuels, key=lambda fuel: (seat in fuel.rights, board.count(seat, fuel))))}"
                )
            return f"choose {write_kind(min(fuels, key=lambda fuel: _designers_supply(board, kind, fuel)))}"
        case "naming waste":
            return f"name {unused_name(board, rng, WASTES)}"
        case "adding":
            unopposed = design.shielded or not any(view.hand_sizes[rival] for rival in board.rivals(seat))
            helpful = [card for card in values.HELPFUL if card in playable]
            if helpful and unopposed and values.output(board, kind):
                return f"play {typed(helpful[0])}"
    return f"name {unused_name(board, rng, MACHINES if kind.is_machine else FUELS)}"


def _respond(kind: Kind, playable: list[Card]) -> str:
    """Spoil a design that would beat a plain Fuel, unless it is spoilt already."""
    promising = kind.is_machine or any(map(kind.has, values.HELPFUL))
    spoilers = [card for card in values.SPOILERS if card in playable]
    if promising and spoilers and not any(map(kind.has, values.SPOILERS)):
        return f"play {typed(spoilers[0])}"
    return "pass"


def _designers_supply(board: Board, kind: Kind, fuel: Kind) -> tuple[bool, int]:
    owner = nominating.designer(board, kind)
    return owner in fuel.rights, board.count(owner, fuel)


def _aim_for_rival(board: Board, seat: int, hand_off: HandOff) -> str:
    """Turn a rival's Machine on its owner if possible, and never on itself if it can help it."""
    owner = board.mover

    def favour(aim: Aim) -> tuple[int, int]:
        target = aim.task.aim if aim.task and aim.task.aim else aim
        name = target.into or target.kind or (aim.task.kind if aim.task else "")
        worth = points(board.tagged(name)) if name else 0
        if target.owner is None:
            return 1, worth + (target.sign if score(board, seat) >= score(board, owner) else -target.sign)
        return {owner: 0, seat: 3}.get(target.owner, 2), worth if target.owner == seat else -worth

    aims = sorted(activating.possible_aims(board, hand_off.machines[-1][1]), key=favour)
    return activating.write_choice(board, next(activating.legal_choices(board, hand_off, aims)))
