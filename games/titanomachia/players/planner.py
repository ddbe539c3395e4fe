"""Plans the rest of one Titan's turn: up to two moves, one attack somewhere along the way, and shields at the end.

The work is bounded by the board: at most 24 first moves, 80 squares to finish on, and a few attacks from each.
"""

from collections.abc import Callable
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

from gm_bot.games.titanomachia.players.attacks import Attack, attacks_from
from gm_bot.games.titanomachia.players.objectives import SquareValues
from gm_bot.games.titanomachia.players.threats import Prospect, means_of, prospects, threat
from gm_bot.games.titanomachia.players.worth import stake
from gm_bot.games.titanomachia.rules.actions import MOVE_AP, SHIELD_AP
from gm_bot.games.titanomachia.rules.board import rival_of
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS
from gm_bot.games.titanomachia.rules.movement import RouteFinder
from gm_bot.games.titanomachia.rules.shielding import reshielded, shieldable, usual_generator
from gm_bot.games.titanomachia.state import Position
from gm_bot.games.titanomachia.state.battlefield import Pile, Titan

_SPENDING = 0.1  # for each AP, so that it does nothing rather than something pointless
_AP_NEXT_ROUND = 1
# For the worth that the enemy could destroy this round and with the next round's first turn, and that we could then.
_DANGER_NOW, _DANGER_NEXT, _THREAT_NEXT = 0.6, 0.2, 0.15
_BLAST_CROSSED = 0.8  # for each point of Attack
_NO_ATTACK = Attack(0.0, 0, 0, ())


class Plan(NamedTuple):
    value: float
    orders: tuple[str, ...]  # the last is "done"

    @property
    def moves_first(self) -> bool:
        return "move" in self.orders[0]


def plans(position: Position, titan: Titan, most: int) -> list[Plan]:
    """The best plan for each way to begin, the best of all first."""
    field = position.field
    finder, attacks_at = RouteFinder(field, titan), attacks_from(field, titan, position.options)
    squares = SquareValues(position, titan, finder)
    shieldings = _shieldings(titan)
    defences = _defences(position, titan, shieldings, squares.caution)
    spending = [_cost_of_spending(position, titan, ap) for ap in range(titan.ap + 1)]
    blast_cost = _BLAST_CROSSED * max([blast.attack for blast in field.blasts], default=0)
    best: dict[object, tuple[float, tuple[str, ...], int, Attack, str]] = {}
    for stops, blasts in _paths(titan, finder, attacks_at, blast_cost):
        last, end = len(stops) - 1, stops[-1]
        loss, shielded_loss, shielding = defences(end)
        ground, may_decide = squares.value(end) - blast_cost * blasts, squares.may_decide(end)
        for at, stop in enumerate(stops):
            for attack in attacks_at(stop) if at < last else (_NO_ATTACK, *attacks_at(stop)):
                if (ap := MOVE_AP * last + attack.ap) > titan.ap:
                    continue
                cost, shield = loss + spending[ap], ""
                if ap < titan.ap and shielded_loss + spending[ap + SHIELD_AP] < cost:
                    cost, shield = shielded_loss + spending[ap + SHIELD_AP], shielding
                value = attack.value + ground - cost + (squares.outcome(end, attack.points) if may_decide else 0)
                start = stops[1] if at else attack.salvos[:1] or shield
                if start not in best or value > best[start][0]:
                    best[start] = value, stops, at, attack, shield
    if "" not in best:  # shields are better than nothing, but nothing may still be weighed
        stays = squares.value(titan.core) + squares.outcome(titan.core, 0) - defences(titan.core)[0]
        best[""] = stays, (titan.core,), 0, _NO_ATTACK, ""
    found: dict[str, Plan] = {}
    for value, stops, at, attack, shield in sorted(best.values(), key=lambda each: -each[0]):
        moves = [titan.command(f"move {stop}") for stop in stops[1:]]
        shots = attack.orders(field, titan) if attack.ap else ()
        orders = (*moves[:at], *shots, *moves[at:], *filter(None, [shield]), "done")
        found.setdefault(orders[0], Plan(value, orders))
        if len(found) == most:
            break
    return list(found.values())


def _paths(
    titan: Titan, finder: RouteFinder, attacks_at: Callable[[str], list[Attack]], blast_cost: float
) -> list[tuple[tuple[str, ...], int]]:
    """Staying, every single move, and for each square two moves away the way there with the best shot midway.

    Each is where the core is now and after each move, and the number of blasts that it crosses.
    """
    start, propulsion, moves = titan.core, titan.propulsion, min(titan.moves_left, titan.ap // MOVE_AP)
    routes = finder.routes(start, propulsion.speed) if propulsion and moves else {}
    paths: list[tuple[tuple[str, ...], int]] = [((start,), 0)]
    paths += [((start, end), route.blasts) for end, route in routes.items()]
    by_end: dict[str, tuple[float, str, int]] = {}
    for midway, first in routes.items() if moves > 1 else ():
        assert propulsion
        shot = max([each.value for each in attacks_at(midway) if each.ap + 2 * MOVE_AP <= titan.ap], default=0)
        for _, crossed, _, end in finder.routes(midway, propulsion.speed).values():
            merit = shot - blast_cost * (first.blasts + crossed)
            if (end not in by_end or merit > by_end[end][0]) and (shot or end not in routes):
                by_end[end] = merit, midway, first.blasts + crossed
    return paths + [((start, midway, end), blasts) for end, (_, midway, blasts) in by_end.items()]


def _defences(
    position: Position, titan: Titan, shieldings: dict[str, tuple[Pile, ...]], caution: float
) -> Callable[[str], tuple[float, float, str]]:
    """For a square: the loss to expect with the shields as they are, that with the best new ones, and their order.

    It counts this round and the start of the next, less what the Titan could do in return.
    """
    refire, goes_on = position.options.refire, position.round != position.options.rounds
    now, later, own = _DANGER_NOW, _DANGER_NEXT * goes_on, _THREAT_NEXT * goes_on
    enemies, orders = position.field.crewed(rival_of(titan.seat)), ["", *shieldings]
    # As if spent, so that spending does not seem to weaken it.
    strikes = [threat(means_of(titan, refire, 0), tuple(enemy.stacks.values()), stake) for enemy in enemies]
    means = [(means_of(enemy, refire), means_of(enemy, refire, enemy.ap)) for enemy in enemies]
    dangers = [
        [(threat(first, piles, stake), threat(second, piles, stake)) for first, second in means]
        for piles in (tuple(titan.stacks.values()), *shieldings.values())
    ]
    theirs, ours = [(enemy.core, prospects(enemy)) for enemy in enemies], prospects(titan, has_targets=False)

    @cache
    def against(seen: tuple[Prospect, ...]) -> tuple[float, float, str]:
        losses = [
            caution * sum([now * first(each) + later * second(each) for (first, second), each in zip(row, seen)])  # noqa: B905
            for row in dangers
        ]
        least = min(losses)
        return losses[0], least, orders[losses.index(least)]

    @cache
    def on(core: str) -> tuple[float, float, str]:
        loss, least, order = against(tuple([prospect(enemy, core) for enemy, prospect in theirs]))
        gain = 0.0
        for strike, (enemy, _) in zip(strikes, theirs):  # noqa: B905
            gain = max(gain, caution * own * strike(ours(core, enemy)))
        return loss - gain, least - gain, order

    return on


def _shieldings(titan: Titan) -> dict[str, tuple[Pile, ...]]:
    """Shields spread evenly, favouring the core or all on it, by the order that raises them."""
    generator = usual_generator(titan)
    if not generator:
        return {}
    spread, count = shieldable(titan), titan.working(GENERATORS)[generator].coherence
    source = f" from {generator}" if len(titan.working(GENERATORS)) > 1 else ""
    found = {}
    for stacks in (spread[:count], spread[:2], spread[:1]):
        dealt = sorted(islice(cycle(stacks), count), key=spread.index) if len(stacks) > 1 else stacks
        piles = reshielded(titan, generator, [titan.squares[stack] for stack in dealt], titan)
        found[titan.command(f"shield {' '.join(dealt)}{source}")] = tuple(piles.values())
    return found


def _cost_of_spending(position: Position, titan: Titan, ap: int) -> float:
    """AP that would be lost to the Crew's Skill limit anyway are nearly free."""
    crew = titan.crew
    if crew is None or position.round == position.options.rounds:
        return _SPENDING * ap
    forgone = min(crew.skill, titan.ap + crew.stamina) - min(crew.skill, titan.ap - ap + crew.stamina)
    return _SPENDING * ap + _AP_NEXT_ROUND * forgone
