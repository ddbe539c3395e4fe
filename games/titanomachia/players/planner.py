"""Plans the rest of one Titan's turn: up to two moves, one attack somewhere along the way, and shields at the end.

The work is bounded by the board: at most 24 first moves, 80 squares to finish on, and a few attacks from each.
"""

from typing import NamedTuple

from gm_bot.games.titanomachia.players.attacks import Attack, AttackFinder
from gm_bot.games.titanomachia.players.danger import Danger
from gm_bot.games.titanomachia.players.objectives import SquareValues
from gm_bot.games.titanomachia.players.threats import Stacks
from gm_bot.games.titanomachia.players.weights import Weights
from gm_bot.games.titanomachia.rules.actions import MOVE_AP, SHIELD_AP
from gm_bot.games.titanomachia.rules.board import GRID, NORTH
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS
from gm_bot.games.titanomachia.rules.movement import Route, RouteFinder
from gm_bot.games.titanomachia.rules.shielding import reshielded, shieldable, usual_generator
from gm_bot.games.titanomachia.state.battlefield import Titan
from gm_bot.games.titanomachia.view import View

_SPENDING = 0.1  # for each AP, so that it does nothing rather than something pointless
_BLAST_CROSSED = 0.8  # for each point of Attack
_NO_ATTACK = Attack(0.0, 0, 0, 0, ())


class Plan(NamedTuple):
    value: float
    orders: tuple[str, ...]  # the last is "done"

    @property
    def moves_first(self) -> bool:
        return "move" in self.orders[0]


class _Path(NamedTuple):
    stops: tuple[str, ...]  # where the core is now, then after each move
    blasts: int


class _Defence(NamedTuple):
    loss: float
    ap: int
    orders: tuple[str, ...]


class Planner:
    def __init__(self, view: View, titan: Titan, weights: Weights) -> None:
        field = view.field
        last_round = view.round == view.rounds
        self._titan = titan
        self._finder = RouteFinder(field, titan)
        self._attacks = AttackFinder(field, titan, view.options)
        self._square_values = SquareValues(view, titan, self._finder, weights)
        shieldings = _shieldings(titan)
        self._shield_orders = list(shieldings)
        self._danger = Danger(view, titan, [titan.stacks, *shieldings.values()], weights)
        self._blast_cost = _BLAST_CROSSED * max((blast.attack for blast in field.blasts), default=0)
        self._spending = [_cost_of_spending(titan, ap, last_round, weights) for ap in range(titan.ap + 1)]
        self._defences: dict[str, list[_Defence]] = {}

    def plans(self) -> list[Plan]:
        """For each way to begin, the best plan; the best of all comes first."""
        titan = self._titan
        best: dict[str | tuple[str, ...], Plan] = {}
        for stops, blasts in self._paths():
            moving = MOVE_AP * (len(stops) - 1)
            defences = self._defences_on(stops[-1])
            attacks = [(at, attack) for at, stop in enumerate(stops) for attack in self._attacks.attacks_from(stop)]
            for at, attack in [(len(stops) - 1, _NO_ATTACK), *attacks]:
                if moving + attack.ap > titan.ap:
                    continue
                gain = attack.value + self._square_values.value(stops[-1], attack.points) - self._blast_cost * blasts
                for defence in defences:
                    if (ap := moving + attack.ap + defence.ap) <= titan.ap:
                        start = stops[1] if at else (attack.orders or defence.orders)[:1]
                        value = gain - defence.loss - self._spending[ap]
                        if start not in best or value > best[start].value:
                            moves = [titan.command(f"move {stop}") for stop in stops[1:]]
                            orders = (*moves[:at], *attack.orders, *moves[at:], *defence.orders, "done")
                            best[start] = Plan(value, orders)
        return sorted(best.values(), key=lambda plan: -plan.value)

    def _paths(self) -> list[_Path]:
        """Staying, every single move, and for each square two moves away the way there with the best shot midway."""
        titan = self._titan
        paths = [_Path((titan.core,), 0)]
        moves = min(titan.moves_left, titan.ap // MOVE_AP)
        if not titan.propulsion or not moves:
            return paths
        speed = titan.propulsion.speed
        routes = self._routes(titan.core, speed)
        paths += [_Path((titan.core, route.end), route.blasts) for route in routes.values()]
        if moves == 1:
            return paths
        by_end: dict[str, tuple[float, _Path]] = {}
        for midway, first in routes.items():
            affordable = (found for found in self._attacks.attacks_from(midway) if found.ap + 2 * MOVE_AP <= titan.ap)
            shot = max(affordable, default=_NO_ATTACK).value
            for end, second in self._routes(midway, speed).items():
                blasts = first.blasts + second.blasts
                merit = shot - self._blast_cost * blasts
                if end not in by_end or merit > by_end[end][0]:
                    by_end[end] = merit, _Path((titan.core, midway, end), blasts)
        return paths + [path for _, path in by_end.values()]

    def _routes(self, start: str, speed: int) -> dict[str, Route]:
        """From the Titan's left to its right, so that both sides choose alike between equal plans."""
        routes = self._finder.routes(start, speed)
        return {end: routes[end] for end in sorted(routes, key=GRID.place, reverse=self._titan.seat == NORTH)}

    def _defences_on(self, core: str) -> list[_Defence]:
        """The loss to expect there with the shields as they are, and with the best new ones."""
        if core not in self._defences:
            as_they_are, *renewed = (self._square_values.caution * loss for loss in self._danger.losses_on(core))
            self._defences[core] = [_Defence(as_they_are, 0, ())]
            if renewed:
                least = min(renewed)
                self._defences[core].append(_Defence(least, SHIELD_AP, (self._shield_orders[renewed.index(least)],)))
        return self._defences[core]


def _shieldings(titan: Titan) -> dict[str, Stacks]:
    """Shields spread evenly, favouring the core or all on it, by the order that raises them."""
    generator = usual_generator(titan)
    if not generator:
        return {}
    spread = shieldable(titan)
    patterns = (spread[: titan.working(GENERATORS)[generator].coherence], spread[:2], spread[:1])
    return {
        titan.command(f"shield {' '.join(stacks)}"): reshielded(
            titan, generator, [titan.squares[stack] for stack in stacks], titan
        )
        for stacks in patterns
    }


def _cost_of_spending(titan: Titan, ap: int, last_round: bool, weights: Weights) -> float:
    """AP that would be lost to the Crew's Skill limit anyway are nearly free."""
    crew = titan.crew
    if crew is None or last_round:
        return _SPENDING * ap
    forgone = min(crew.skill, titan.ap + crew.stamina) - min(crew.skill, titan.ap - ap + crew.stamina)
    return _SPENDING * ap + weights.ap_next_round * forgone
