"""What ending a round on a square is worth: objectives, and whether the game would then be won or lost."""

from gm_bot.games.titanomachia.rules.board import GRID, rival_of
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS, PROPULSIONS
from gm_bot.games.titanomachia.rules.ending import held_objectives
from gm_bot.games.titanomachia.rules.firing import guns
from gm_bot.games.titanomachia.rules.movement import RouteFinder
from gm_bot.games.titanomachia.state import Position
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan

_DECIDING_THE_GAME = 25
_ACHIEVING = OBJECTIVE_POINTS
_A_MOVE_TO_GO = 3  # to the nearest objective
_OUT_OF_REACH = 3  # for having no objective within next round's moves
_CAUTION_WHEN_LOSING = 1 / 3


class SquareValues:
    def __init__(self, position: Position, titan: Titan, finder: RouteFinder) -> None:
        field, seat, rival = position.field, titan.seat, rival_of(titan.seat)
        held_by_partner = [square for square in held_objectives(field, seat) if square != titan.core]
        self._goals = [square for square in field.objectives_of(seat) if square not in held_by_partner]
        self._a_step = _A_MOVE_TO_GO / (titan.propulsion.speed if titan.propulsion else 1)
        self._reach = sum(each.agility * each.speed for each in titan.working(PROPULSIONS).values())

        theirs = min(sum(can_achieve(field, enemy) for enemy in field.crewed(rival)), len(field.objectives_of(rival)))
        self._lead = field.score(seat) - field.score(rival) + OBJECTIVE_POINTS * (len(held_by_partner) - theirs)
        self._tie_break = position.reserves[seat] - position.reserves[rival]
        they_have_one = bool(theirs or field.achieved[rival])
        self._ends_anyway = (
            position.round == position.options.rounds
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

    def value(self, core: str) -> float:
        """Of standing there when the round closes."""
        cost = self._costs.get(core, 0)
        return _ACHIEVING * (core in self._goals) - self._a_step * cost - _OUT_OF_REACH * (cost > self._reach)

    def may_decide(self, core: str) -> bool:
        return self._ends_anyway or (self._ends_on_achieving and core in self._goals)

    def outcome(self, core: str, points: int) -> float:
        """What it adds if that would end the game, having scored so many points on the way."""
        standing = (self._lead + points + OBJECTIVE_POINTS * (core in self._goals), self._tie_break)
        return _DECIDING_THE_GAME * ((standing > (0, 0)) - (standing < (0, 0))) * self.may_decide(core)


def can_achieve(field: Battlefield, titan: Titan) -> bool:
    """Whether it is on an objective, or near enough to get there this round over open ground."""
    reach = min(titan.moves_left, titan.ap) * titan.propulsion.speed if titan.propulsion else 0
    return any(GRID.distance(titan.core, square) <= reach for square in field.objectives_of(titan.seat))
