"""Scripts that try to exploit the computer players of Titanomachia, and the cpu of release 1.0.0."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from gm_bot.api import Prompt
from gm_bot.games.titanomachia.players import cpu
from gm_bot.games.titanomachia.players.attacks import Attack, AttackFinder
from gm_bot.games.titanomachia.players.bidding import highest_useful_bid
from gm_bot.games.titanomachia.players.buying import buying_move
from gm_bot.games.titanomachia.players.threats import Stacks
from gm_bot.games.titanomachia.players.worth import loss
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, MOVE_AP, SCAN_AP, SHIELD_AP
from gm_bot.games.titanomachia.rules.board import GRID, SEATS, SIZE, footprint, rival_of
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS, OBJECTIVE_POINTS, SENSORS, STACKS
from gm_bot.games.titanomachia.rules.ending import held_objectives
from gm_bot.games.titanomachia.rules.firing import Gun, fire_command, guns, in_range, ready_guns
from gm_bot.games.titanomachia.rules.forecast import toward_objective
from gm_bot.games.titanomachia.rules.movement import RouteFinder
from gm_bot.games.titanomachia.rules.shielding import reshielded, shieldable, usual_generator
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan
from gm_bot.games.titanomachia.view import View


def opener(view: View, prompt: Prompt, rng: Random) -> str:
    """Buys the first turn of the game."""
    return "bid 3" if view.phase == "bidding" and view.round == 1 else cpu.choose(view, prompt, rng)


def miser(view: View, prompt: Prompt, rng: Random) -> str:
    return "bid 0" if view.phase == "bidding" else cpu.choose(view, prompt, rng)


def outbidder(view: View, prompt: Prompt, rng: Random) -> str:
    """Bids a little over what cpu would."""
    command = cpu.choose(view, prompt, rng)
    if view.phase != "bidding":
        return command
    return f"bid {min(int(command.split()[1]) + 2, highest_useful_bid(view, prompt.seat))}"


def sandbagger(view: View, prompt: Prompt, rng: Random) -> str:
    """Bids nothing for two rounds, then spends what it was paid."""
    if view.phase != "bidding":
        return cpu.choose(view, prompt, rng)
    return f"bid {0 if view.round <= 2 else min(6, highest_useful_bid(view, prompt.seat))}"


def lurker(view: View, prompt: Prompt, rng: Random) -> str:
    """Lets its rival commit first in the opening round."""
    if view.phase == "bidding" and view.round == 1:
        return "bid 0"
    is_first = view.phase == "acting" and (view.round, view.turn, view.actions) == (1, 1, 0)
    return "done" if is_first else cpu.choose(view, prompt, rng)


def racer(view: View, prompt: Prompt, rng: Random) -> str:
    """Runs for an objective until it has one."""
    if view.phase == "acting" and not view.field.achieved[prompt.seat]:
        for titan in view.field.crewed(prompt.seat):
            if route := toward_objective(view.field, titan):
                return titan.command(f"move {route.end}")
    return cpu.choose(view, prompt, rng)


def wrecker(view: View, prompt: Prompt, rng: Random) -> str:
    """Spends spare shots on its rival's objectives."""
    command = cpu.choose(view, prompt, rng)
    for titan in view.field.crewed(prompt.seat) if command == "done" else ():
        for gun in ready_guns(titan):
            for square in view.field.objectives_of(rival_of(prompt.seat)):
                hurts = gun.munition.power * titan.gain_on(square) >= view.field.objectives[square].armour
                if hurts and in_range(titan, gun, square) and not view.field.stack_on(square):
                    return fire_command(titan, gun, [square])
    return command


# From here on, the cpu of release 1.0.0.

_BID_PER_WORTH = (0.15, 0.45)  # drawn from this range, so that the bid cannot be read


def release1(view: View, prompt: Prompt, rng: Random) -> str:
    if view.my_draft:
        return buying_move(view.my_draft, prompt.seat)
    if view.phase == "bidding":
        return f"bid {_bid(view, prompt.seat, rng)}"
    for titan in view.field.crewed(prompt.seat):
        if titan.ap and (order := Planner(view, titan).first_order(rng)):
            return order
    return "done"


def _bid(view: View, seat: int, rng: Random) -> int:
    """The first turn is worth more, the more that either side could destroy with it."""
    if view.round == 1:
        return 0  # the Titans are far apart, and the Reserve is better kept
    stake = sum(_at_risk(view, side) for side in SEATS)
    sure_to_win = view.reserves[rival_of(seat)] + 1
    return min(round(stake * rng.uniform(*_BID_PER_WORTH)), view.reserves[seat], sure_to_win)


def _at_risk(view: View, seat: int) -> float:
    enemies = view.field.crewed(rival_of(seat))
    losses = (
        Danger(seat, [titan.stacks], enemies, last_round=True).losses_on(titan.core)[0]
        for titan in view.field.crewed(seat)
    )
    return max(losses, default=0)


_AP_NEXT_ROUND = 0.9
_SPENDING = 0.1  # for each AP, so that it does nothing rather than something pointless
_BLAST_CROSSED = 0.8  # for each point of Attack
_NOISE = 0.08  # below _SPENDING: it only varies the choice between equals
_NO_ATTACK = Attack(0.0, 0, 0, 0, ())


class _Path(NamedTuple):
    stops: tuple[str, ...]  # where the core is now, then after each move
    blasts: int


class _Defence(NamedTuple):
    loss: float
    ap: int
    order: str


class _Attacks(AttackFinder):
    def _attack(self, *arguments: Any, **named: Any) -> Attack:
        """Between equal attacks, the text of the order decides."""
        return super()._attack(*arguments, **named)._replace(preference=0)


class Planner:
    def __init__(self, view: View, titan: Titan) -> None:
        field = view.field
        last_round = view.round == view.rounds
        self._titan = titan
        self._finder = RouteFinder(field, titan)
        self._attacks = _Attacks(field, titan, view.options)
        self._square_values = SquareValues(view, titan, self._finder)
        shieldings = _shieldings(titan)
        enemies = field.crewed(rival_of(titan.seat))
        self._shield_orders = list(shieldings)
        self._danger = Danger(titan.seat, [titan.stacks, *shieldings.values()], enemies, last_round)
        self._blast_cost = _BLAST_CROSSED * max((blast.attack for blast in field.blasts), default=0)
        self._spending = [_cost_of_spending(titan, ap, last_round) for ap in range(titan.ap + 1)]
        self._defences: dict[str, list[_Defence]] = {}

    def first_order(self, rng: Random) -> str | None:
        """How the best plan begins, or None if it is to do nothing."""
        titan = self._titan
        best, first = float("-inf"), ""
        for stops, blasts in self._paths():
            moving = MOVE_AP * (len(stops) - 1)
            defences = self._defences_on(stops[-1])
            base = rng.random() * _NOISE - self._blast_cost * blasts
            attacks = [(stop, attack) for stop in stops for attack in self._attacks.attacks_from(stop)]
            for stop, attack in [(None, _NO_ATTACK), *attacks]:
                if moving + attack.ap > titan.ap:
                    continue
                gain = base + attack.value + self._square_values.value(stops[-1], attack.points)
                for defence in defences:
                    ap = moving + attack.ap + defence.ap
                    if ap <= titan.ap and (value := gain - defence.loss - self._spending[ap]) > best:
                        best = value
                        if stop == titan.core:
                            first = attack.orders[0]
                        else:
                            first = titan.command(f"move {stops[1]}") if moving else defence.order
        return first or None

    def _paths(self) -> list[_Path]:
        """Staying, every single move, and for each square two moves away the way there with the best shot midway."""
        titan = self._titan
        paths = [_Path((titan.core,), 0)]
        moves = min(titan.moves_left, titan.ap // MOVE_AP)
        if not titan.propulsion or not moves:
            return paths
        speed = titan.propulsion.speed
        routes = self._finder.routes(titan.core, speed)
        paths += [_Path((titan.core, route.end), route.blasts) for route in routes.values()]
        if moves == 1:
            return paths
        by_end: dict[str, tuple[float, _Path]] = {}
        for midway, first in routes.items():
            affordable = (found for found in self._attacks.attacks_from(midway) if found.ap + 2 * MOVE_AP <= titan.ap)
            shot = max(affordable, default=_NO_ATTACK).value
            for end, second in self._finder.routes(midway, speed).items():
                blasts = first.blasts + second.blasts
                merit = shot - self._blast_cost * blasts
                if end not in by_end or merit > by_end[end][0]:
                    by_end[end] = merit, _Path((titan.core, midway, end), blasts)
        return paths + [path for _, path in by_end.values()]

    def _defences_on(self, core: str) -> list[_Defence]:
        """The loss to expect there with the shields as they are, and with the best new ones."""
        if core not in self._defences:
            as_they_are, *renewed = (self._square_values.caution * loss for loss in self._danger.losses_on(core))
            self._defences[core] = [_Defence(as_they_are, 0, "")]
            if renewed:
                least = min(renewed)
                self._defences[core].append(_Defence(least, SHIELD_AP, self._shield_orders[renewed.index(least)]))
        return self._defences[core]


def _shieldings(titan: Titan) -> dict[str, Stacks]:
    """Shields spread evenly, or favouring the core, by the order that raises them."""
    generator = usual_generator(titan)
    if not generator:
        return {}
    spread = shieldable(titan)
    patterns = (spread[: titan.working(GENERATORS)[generator].coherence], spread[:2])
    return {
        titan.command(f"shield {' '.join(stacks)}"): reshielded(
            titan, generator, [titan.squares[stack] for stack in stacks], titan
        )
        for stacks in patterns
    }


def _cost_of_spending(titan: Titan, ap: int, last_round: bool) -> float:
    """AP that would be lost to the Crew's Skill limit anyway are nearly free."""
    crew = titan.crew
    if crew is None or last_round:
        return _SPENDING * ap
    forgone = min(crew.skill, titan.ap + crew.stamina) - min(crew.skill, titan.ap - ap + crew.stamina)
    return _SPENDING * ap + _AP_NEXT_ROUND * forgone


_NOW, _NEXT_ROUND = 0.7, 0.3  # next round's shot may be forestalled by winning the bid
_SECOND_WEAPON = 0.4  # AP seldom stretch to both
_OUT_OF_REACH = 3  # more moves than any Titan has


class Danger:
    """Compares several shieldings of one Titan. Terrain is ignored, which errs on the side of caution."""

    def __init__(self, seat: int, shieldings: Sequence[Stacks], enemies: Sequence[Titan], last_round: bool) -> None:
        self._seat = seat
        self._threats = [_Threat(enemy, gun, shieldings, last_round) for enemy in enemies for gun in guns(enemy)]
        self._unharmed = [0.0] * len(shieldings)

    def losses_on(self, core: str) -> list[float]:
        """The loss to expect there under each shielding."""
        squares = footprint(self._seat, core).values()
        losses = [
            threat.losses([GRID.distance(threat.square, square) for square in squares]) for threat in self._threats
        ]
        return [
            (1 - _SECOND_WEAPON) * max(column) + _SECOND_WEAPON * sum(column)
            for column in zip(self._unharmed, *losses, strict=True)
        ]


class _Threat:
    """One enemy weapon."""

    def __init__(self, enemy: Titan, gun: Gun, shieldings: Sequence[Stacks], last_round: bool) -> None:
        crew, propulsion = enemy.crew, enemy.propulsion
        self.square = enemy.squares[gun.stack]
        self._gun = gun
        self._gain = max((sensor.gain for sensor in enemy.working(SENSORS).values()), default=1)
        self._shieldings = shieldings
        speed, agility = (propulsion.speed, propulsion.agility) if propulsion else (0, 0)
        self._moves_needed = [_moves_to_close(distance - gun.weapon.range, speed) for distance in range(2 * SIZE)]
        # Each time at which it might fire: the weight given to it, and the AP and moves that the enemy will have.
        self._chances = [] if gun.stack in enemy.fired else [(_NOW, enemy.ap, enemy.moves_left)]
        if crew and not last_round:
            self._chances.append((_NEXT_ROUND, min(crew.skill, enemy.ap + crew.stamina), agility))
        self._losses: dict[tuple[int, ...], list[float]] = {}

    def losses(self, distances: list[int]) -> list[float]:
        """What it would cost each shielding, with the three stacks so far away."""
        needs = tuple(self._moves_needed[distance] for distance in distances)
        if needs not in self._losses:
            self._losses[needs] = [self._loss(needs, stacks) for stacks in self._shieldings]
        return self._losses[needs]

    def _loss(self, needs: tuple[int, ...], stacks: Stacks) -> float:
        munition, blasts = self._gun.munition, self._gun.weapon.rate_of_fire
        total = 0.0
        for weight, ap, moves in self._chances:
            worst = 0.0
            for stack, needed in zip(STACKS, needs, strict=True):
                spare_ap = ap - MOVE_AP * needed - FIRE_AP
                if needed <= moves and spare_ap >= 0:
                    attack = munition.power * (self._gain if spare_ap >= SCAN_AP else 1)
                    worst = max(worst, loss(stacks[stack], attack, munition.area, blasts))
            total += weight * worst
        return total


def _moves_to_close(gap: int, speed: int) -> int:
    if gap <= 0:
        return 0
    return min(_OUT_OF_REACH, -(-gap // speed)) if speed else _OUT_OF_REACH


_ACHIEVING = 7.0
_EACH_MOVE_TO_GO = 2.2
_DECIDING_THE_GAME = 25.0
_CAUTION_WHEN_LOSING = 0.4


class SquareValues:
    def __init__(self, view: View, titan: Titan, finder: RouteFinder) -> None:
        field, seat, rival = view.field, titan.seat, rival_of(titan.seat)
        held_by_partner = [square for square in held_objectives(field, seat) if square != titan.core]
        self._goals = [square for square in field.objectives_of(seat) if square not in held_by_partner]
        self._speed = titan.propulsion.speed if titan.propulsion else 1

        theirs = min(sum(_can_achieve(field, enemy) for enemy in field.crewed(rival)), len(field.objectives_of(rival)))
        self._lead = view.scores[seat] - view.scores[rival] + OBJECTIVE_POINTS * (len(held_by_partner) - theirs)
        self._tie_break = view.reserves[seat] - view.reserves[rival]
        they_have_one = bool(theirs or field.achieved[rival])
        self._ends_anyway = (
            view.round == view.rounds
            or not self._goals
            or theirs == len(field.objectives_of(rival))
            or (they_have_one and bool(held_by_partner or field.achieved[seat]))
        )
        self._ends_on_achieving = they_have_one or len(self._goals) == 1

        # If even an objective would not win, only points of damage can: it hunts the enemy, and takes more risks.
        losing = self._ends_on_achieving and (self._lead + OBJECTIVE_POINTS, self._tie_break) < (0, 0)
        self.caution = _CAUTION_WHEN_LOSING if losing else 1.0
        destinations = (
            [enemy.core for enemy in field.crewed(rival) or field.titans_of(rival)]
            if losing and guns(titan)
            else self._goals
        )
        self._costs = finder.costs_to(destinations) if titan.propulsion else {}

    def value(self, core: str, points: int) -> float:
        """Of standing there when the round closes, having scored so many points on the way."""
        achieving = core in self._goals
        value = _ACHIEVING if achieving else -_EACH_MOVE_TO_GO * self._costs.get(core, 0) / self._speed
        if self._ends_anyway or (achieving and self._ends_on_achieving):
            standing = (self._lead + points + OBJECTIVE_POINTS * achieving, self._tie_break)
            value += _DECIDING_THE_GAME * ((standing > (0, 0)) - (standing < (0, 0)))
        return value


def _can_achieve(field: Battlefield, titan: Titan) -> bool:
    """Whether it is on an objective, or near enough to get there this round over open ground."""
    reach = min(titan.moves_left, titan.ap) * titan.propulsion.speed if titan.propulsion else 0
    return any(GRID.distance(titan.core, square) <= reach for square in field.objectives_of(titan.seat))


OPPONENTS = {each.__name__: each for each in (release1, opener, miser, outbidder, sandbagger, lurker, racer, wrecker)}
