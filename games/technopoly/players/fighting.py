"""When to attack, and how to aim a rival's Machine."""

from collections.abc import Iterator

from gm_bot.api import Refusal
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Aim
from gm_bot.games.technopoly.commands.writing import write_target
from gm_bot.games.technopoly.players import values
from gm_bot.games.technopoly.players.forecast import Plan, turns_left
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.ending import owns_illegal_goods, points, score
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.attacking import Attack
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, Board, HandOff, Kind

_SAFE_LEAD = 3  # times the strongest rival's Robots


def strikes(board: Board, seat: int, plan: Plan) -> Iterator[str]:
    """Attacks that come before building."""
    rivals = [rival for rival in board.rivals(seat) if not owns_illegal_goods(board, rival)]
    if rivals and board.round < FIRST_END_ROLL and not board.options.machinecap:
        yield from _robot_race(board, seat, rivals)
    elif len(rivals) == 1 and board.round >= FIRST_END_ROLL:
        yield from _last_rounds(board, seat, rivals[0], plan)


def _robot_race(board: Board, seat: int, rivals: list[int]) -> Iterator[str]:
    """Attack the strongest rival while a hit costs them a larger share of their Robots than not building costs us."""

    def weight(rival: int) -> float:
        return (2 if rival > seat else 1) * Plan(board, board.rights_of(rival)).ore(FIRST_END_ROLL)

    def strength(rival: int) -> float:
        return weight(rival) * board.count(rival, board.robot)

    target, *others = sorted(rivals, key=strength, reverse=True)
    mine, theirs = board.count(seat, board.robot) + board.ready_robots, board.count(target, board.robot)
    if mine <= max(theirs, 2 * DIE - theirs):
        return
    # Below the next rival's strength a hit gains nothing, and below a full die a miss kills the attacker.
    useful = int(theirs - max((strength(other) / weight(target) for other in others), default=0))
    if theirs >= DIE:
        yield from attack(board, target, board.robot, min(useful, theirs - DIE + 1))
    elif mine < _SAFE_LEAD * theirs * weight(target):
        yield from attack(board, target, board.robot, min(useful, (mine + theirs - 2 * DIE + 2) // 3))


def _last_rounds(board: Board, seat: int, rival: int, plan: Plan) -> Iterator[str]:
    """With one rival, their loss is as good as a gain."""
    if score(board, rival) > score(board, seat):
        for kind in board.owned(rival):
            if kind.has(Card.UNSTABLE) and points(kind) > 0 and board.count(rival, kind) >= DIE:
                yield from attack(board, rival, kind, 1)
    if turns_left(board, rival) * Plan(board, board.rights_of(rival)).ore(board.round) > plan.ore(board.round):
        yield from attack(board, rival, board.robot, board.count(rival, board.robot) - DIE + 1)


def sabotage(board: Board, seat: int, plan: Plan) -> Iterator[str]:
    """With one rival, attack a stack where the expected harm is more than a Robot would mine."""
    rival, *others = board.rivals(seat)
    for kind in () if others else board.owned(rival):
        count, turns = board.count(rival, kind), turns_left(board, rival)
        if not kind.cards or kind.has(Card.RETALIATORY) or points(kind) <= 0:
            continue
        if kind.is_machine:  # it misses one run, and takes a Robot to replace
            harm = values.run_gain(kind, 1) * min(1, turns) + 1
        else:
            harm = values.growth(kind, board.round - (rival > seat))
        chance = 1 if kind.has(Card.FRAGILE) else min(1, count / DIE)
        if chance * harm * (count if kind.has(Card.UNSTABLE) else 1) > plan.ore(board.round):
            yield from attack(board, rival, kind, max(2, count - DIE + 1))


def shed_illegal_goods(board: Board, seat: int) -> Iterator[str]:
    if board.round >= FIRST_END_ROLL - 1:
        for kind in board.owned(seat):
            if kind.has(Card.ILLEGAL):
                yield from attack(board, seat, kind, board.ready_robots)


def attack(board: Board, owner: int, kind: Kind, robots: int) -> Iterator[str]:
    aim = Aim(owner=owner, kind=kind.tag)
    try:
        Attack(board, board.robot, aim)
    except Refusal:
        return
    if robots > 0:
        yield f"attack {write_target(board, aim)} with {min(robots, board.ready_robots, LARGEST_NUMBER)}"


def aim_for_rival(board: Board, seat: int, hand_off: HandOff) -> str:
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
