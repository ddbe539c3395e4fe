"""When to attack, and how to aim a rival's Machine."""

from collections.abc import Iterator
from math import ceil

from gm_bot.api import who
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Aim
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.players.advice import Advice
from gm_bot.games.technopoly.players.forecast import Plan, best_use, turns_left
from gm_bot.games.technopoly.players.values import merits
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.ending import owns_illegal_goods, points, score
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.attacking import open_to_attack
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, Board, HandOff, Kind

_SAFE_LEAD = 3  # times the strongest rival's Robots


def strikes(plan: Plan) -> Iterator[Advice]:
    """Attacks that come before building."""
    board, seat = plan.board, plan.seat
    for kind in board.owned(seat) if board.round >= FIRST_END_ROLL - 1 else ():
        if kind.has(Card.ILLEGAL):
            yield from attack(board, seat, kind, board.ready_robots, "You cannot win while you own anything Illegal.")
    if board.options.machinecap or (board.round < FIRST_END_ROLL and 2 * board.count(seat, board.robot) <= DIE):
        return
    rivals = [rival for rival in board.rivals(seat) if not owns_illegal_goods(board, rival)]
    if rivals and board.round < FIRST_END_ROLL:
        yield from _robot_race(board, seat, rivals)
    elif len(rivals) == 1 and turns_left(board, rivals[0]) * Plan(board, rivals[0]).now.ore > plan.now.ore:
        why = f"Each hit is certain, and should cost {who(rivals[0])} more than its Robot would mine."
        yield from attack(board, rivals[0], board.robot, board.count(rivals[0], board.robot) - DIE + 1, why)


def _robot_race(board: Board, seat: int, rivals: list[int]) -> Iterator[Advice]:
    """Attack the strongest rival while a hit costs them a larger share of their Robots than not building costs us."""
    mine = board.count(seat, board.robot) + board.ready_robots
    weights = {rival: (1 + (rival > seat)) * best_use(Plan(board, rival).means, FIRST_END_ROLL).ore for rival in rivals}
    strengths = {rival: weight * board.count(rival, board.robot) for rival, weight in weights.items()}
    target = max(strengths, key=strengths.__getitem__)
    theirs = board.count(target, board.robot)
    if mine <= max(theirs, 2 * DIE - theirs):
        return
    # Below the next rival's strength a hit gains nothing, and below a full die a miss kills the attacker.
    useful = int(theirs - max([0, *(strengths[other] for other in rivals if other != target)]) / weights[target])
    why = f"A hit should cost {who(target)} a larger share of their Robots than not building costs you of yours."
    if theirs >= DIE:
        yield from attack(board, target, board.robot, min(useful, theirs - DIE + 1), why)
    elif mine < _SAFE_LEAD * strengths[target]:
        yield from attack(board, target, board.robot, min(useful, (mine + theirs - 2 * DIE + 2) // 3), why)


def sabotage(plan: Plan) -> Iterator[Advice]:
    """Attack a stack while the harm to expect, spread over the rivals, is more than a Robot would mine."""
    board, rivals = plan.board, plan.board.rivals(plan.seat)
    cost = plan.now.ore * len(rivals)
    for rival in rivals:
        for key, stack in board.players[rival].stacks.items():
            its, count = merits(kind := board.kinds[key]), stack.count
            if not kind.cards or its.points < 0 or kind.has(Card.RETALIATORY):
                continue
            if its.is_machine:  # it misses one run, and takes a Robot to replace
                harm = its.run_gain(1) * min(1, turns_left(board, rival)) + 1
            else:
                harm = its.points * its.growth(board.round - (rival > plan.seat))
            chance = 1 if kind.has(Card.FRAGILE) else min(1, count / DIE)
            if kind.has(Card.UNSTABLE):
                harm, hits = harm * count, 1.0
            else:
                hits = count if kind.has(Card.FRAGILE) or not harm else count - DIE * cost / harm
            if chance * harm > cost:
                why = f"On average each attack costs {who(rival)} more than its Robot would mine."
                yield from attack(board, rival, kind, ceil(hits / chance), why)


def attack(board: Board, owner: int, kind: Kind, robots: int, why: str = "") -> Iterator[Advice]:
    if robots > 0 and any(kind is each for each in open_to_attack(board, owner)):
        yield f"attack {who(owner)} {write_kind(kind)} with {min(robots, board.ready_robots, LARGEST_NUMBER)}", why


def aim_for_rival(board: Board, seat: int, hand_off: HandOff) -> Advice:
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
    aim = next(activating.legal_choices(board, hand_off, aims))
    return activating.write_choice(board, aim), "Of the aims that are open, that one should serve you best."
