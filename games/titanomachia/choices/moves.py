"""A Titan's moves."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from gm_bot.api import Blank, LegalMove, copied
from gm_bot.games.titanomachia.choices.titan_orders import ADVISED, MAY_END, TitanOrders
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import MOVE_AP
from gm_bot.games.titanomachia.rules.board import GRID, SOUTH, footprint
from gm_bot.games.titanomachia.rules.damage import summed
from gm_bot.games.titanomachia.rules.forecast import free_objectives, range_gap
from gm_bot.games.titanomachia.rules.movement import Route, RouteFinder, follow, open_routes
from gm_bot.games.titanomachia.rules.outlook import Outlook
from gm_bot.games.titanomachia.text.announcements import harm_text

_BLAST_DETOUR = 2  # the Speed worth giving up to keep clear of a lingering blast


class Moves(TitanOrders):
    def all(self) -> Iterator[LegalMove]:
        field, titan = self._field, self._titan
        routes = open_routes(field, titan)
        if not routes or not titan.propulsion:
            return
        outcomes = {route: self._outcome(route) for route in routes.values()}
        sound = [route for route, (end, _) in outcomes.items() if not (end and end.loses)]
        best = min(
            sound, key=lambda route: (self._to_go(route.end) + _BLAST_DETOUR * route.blasts, route), default=None
        )
        for route, (end, blast) in outcomes.items():
            is_goal, aim = route.end in self._goals, self._aim(route.end)
            clues = _bearing(titan.core, route.end, titan.seat) + " objective" * is_goal
            if route is best and aim.startswith("toward"):  # not the far square, which the move does not reach
                clues += " " + " ".join(filter(str.isalpha, aim.split()))
            yield self._choice(
                f"Move to {route.end}",
                f"For {MOVE_AP} AP your core goes to {route.end}{', your objective' * is_goal}.{blast}",
                end,
                where=route.end,
                square=route.end,
                marks=dict.fromkeys(footprint(titan.seat, route.end).values(), ""),
                clues=clues,
                priority=ADVISED + 1 if route is best and aim else 0,
                aside=aim and aim + ", through a blast" * bool(route.blasts),
            )
        if field.blasts:  # only then can the way to a square matter
            paths = Blank("Steps", words=list(self._finder.paths(titan.core, titan.propulsion.speed)))
            ends = MAY_END if any(end for end, _ in outcomes.values()) else ""
            preview = f"It costs {MOVE_AP} AP, and sets off any blast on the way."
            yield self._choice("Move by exact steps", preview, None, where=paths, ends=ends)

    @cached_property
    def _goals(self) -> list[str]:
        return free_objectives(self._field, self._titan)

    @cached_property
    def _on_achieving(self) -> Outlook | None:
        """The ending that one more objective would bring. All are worth the same."""
        titan = self._titan
        return outlook.on_achieving(self._view, titan.seat, titan.number, self._goals[0]) if self._goals else None

    @cached_property
    def _has_blast_underfoot(self) -> bool:
        """On the square of an emptied stack, where a sideways step sets it off."""
        covered = self._titan.squares.values()
        return any(blast.square in covered for blast in self._field.blasts)

    def _outcome(self, route: Route) -> tuple[Outlook | None, str]:
        """Any ending that the move would bring, and a sentence on any blast that it would set off."""
        field, titan = self._field, self._titan
        end, preview = None, ""
        is_last = field.action_points(titan.seat) == MOVE_AP
        if route.blasts or self._has_blast_underfoot:
            after = copied(field)
            moved = follow(after, after.titan(titan.seat, titan.number), route)
            end = outlook.after_order(self._view, after, titan.seat)
            if moved.blows:
                preview = f" It sets off a blast: {harm_text(summed(moved.hits), titan.seat) or 'no damage'}."
        elif is_last and (route.end in self._goals or titan.core in self._goals):
            end = self._after(lambda copy, mover: follow(copy, mover, route))
        else:
            end = self._after_one_ap
        if route.end in self._goals and not end and self._on_achieving and self._on_achieving.loses:
            end = self._on_achieving
        return end, preview

    @cached_property
    def _finder(self) -> RouteFinder:
        return RouteFinder(self._field, self._titan)

    @cached_property
    def _seeks_objective(self) -> bool:
        """While one would lose the game, it makes for the enemy instead."""
        return bool(self._goals) and not (self._on_achieving and self._on_achieving.loses)

    def _to_go(self, core: str) -> int:
        if self._seeks_objective:
            return self._finder.costs_to(self._goals)[core]
        return range_gap(self._field, self._titan, core) or 0

    def _aim(self, core: str) -> str:
        """What a move there gains, if anything."""
        if not self._seeks_objective and self._titan.core in self._goals:
            return "off the objective"
        if self._to_go(core) >= self._to_go(self._titan.core):
            return ""
        if not self._seeks_objective:
            return "toward the enemy" if self._to_go(core) else "into range"
        goal = min(self._goals, key=lambda square: self._finder.costs_to([square])[core])
        return "onto your objective" if goal == core else f"toward your objective {goal}"


@lru_cache(maxsize=4096)
def _bearing(start: str, end: str, seat: int) -> str:
    """Such as "north 2 forward east 1 northeast"."""
    (file, rank), (to_file, to_rank) = GRID.place(start), GRID.place(end)
    along, across = "north" if to_rank > rank else "south", "east" if to_file > file else "west"
    ahead = "forward" if (to_rank > rank) == (seat == SOUTH) else "back"
    parts = [f"{along} {abs(to_rank - rank)} {ahead}"] * (to_rank != rank)
    parts += [f"{across} {abs(to_file - file)}"] * (to_file != file)
    return " ".join([*parts, along + across] if len(parts) > 1 else parts)
