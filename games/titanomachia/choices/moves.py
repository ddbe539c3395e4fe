"""A Titan's moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from gm_bot.api import Blank
from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.choices.titan_orders import TitanOrders, advised, may_end_game
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import MOVE_AP
from gm_bot.games.titanomachia.rules.board import GRID, SOUTH
from gm_bot.games.titanomachia.rules.damage import summed
from gm_bot.games.titanomachia.rules.firing import guns
from gm_bot.games.titanomachia.rules.forecast import free_objectives, range_gap
from gm_bot.games.titanomachia.rules.movement import Route, RouteFinder, follow, open_routes
from gm_bot.games.titanomachia.rules.outlook import Outlook
from gm_bot.games.titanomachia.text.announcements import harm_text

_BLAST_DETOUR = 2  # the Speed worth giving up to keep clear of a lingering blast


class Moves(TitanOrders):
    def all(self) -> list[Choice]:
        field, titan = self._field, self._titan
        routes = open_routes(field, titan)
        if not routes or not titan.propulsion:
            return []
        found = {square: self._move(route) for square, route in routes.items()}
        safe = [route for square, route in routes.items() if not found[square].loses]
        if best := self._best_move(safe):
            route, effect = best
            # Not the far square, which the move does not reach.
            purpose = " ".join(filter(str.isalpha, effect.split())) if effect.startswith("toward") else ""
            move = replace(found[route.end], clues=f"{found[route.end].clues} {purpose}")
            found[route.end] = advised(move, effect + (", through a blast" if route.blasts else ""))
        moves = list(found.values())
        if field.blasts:  # only then can the way to a square matter
            paths = list(RouteFinder(field, titan).paths(titan.core, titan.propulsion.speed))
            pattern, blanks = self._prefix + "move {}", [Blank("Steps", words=paths)]
            exact = self._choice(f"move {paths[0]}", "Move by exact steps", None, pattern=pattern, blanks=blanks)
            moves.append(may_end_game(exact) if any(choice.ends_game for choice in moves) else exact)
        return moves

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

    def _move(self, route: Route) -> Choice:
        field, titan = self._field, self._titan
        end, preview = None, ""
        is_last = field.action_points(titan.seat) == MOVE_AP
        if route.blasts or self._has_blast_underfoot:
            after = field.copied()
            moved = follow(after, after.titans_of(titan.seat)[(titan.number or 1) - 1], route)
            end = outlook.after_order(self._view, after, titan.seat)
            if moved.blows:
                preview = f"It sets off a blast: {harm_text(summed(moved.hits), titan.seat) or 'no damage'}."
        elif is_last and (route.end in self._goals or titan.core in self._goals):
            end = self._after(lambda copy, mover: follow(copy, mover, route))
        else:
            end = self._after_one_ap
        if route.end in self._goals and not end and self._on_achieving and self._on_achieving.loses:
            end = self._on_achieving
        clues = _bearing(titan.core, route.end, titan.seat) + (" objective" if route.end in self._goals else "")
        return self._choice(f"move {route.end}", f"Move to {route.end}", end, preview, square=route.end, clues=clues)

    def _best_move(self, routes: Sequence[Route]) -> tuple[Route, str] | None:
        """Toward an objective; or, while one would lose the game, off it and into range of the enemy."""
        field, titan = self._field, self._titan
        if not routes:
            return None
        if self._goals and not (self._on_achieving and self._on_achieving.loses):
            finder = RouteFinder(field, titan)
            costs = finder.costs_to(self._goals)
            best = min(routes, key=lambda route: (costs[route.end] + _BLAST_DETOUR * route.blasts, route))
            if costs[best.end] >= costs[titan.core]:
                return None
            goal = min(self._goals, key=lambda square: finder.costs_to([square])[best.end])
            return best, "onto your objective" if goal == best.end else f"toward your objective {goal}"
        gaps = {square: range_gap(field, titan, square) or 0 for square in (titan.core, *(each.end for each in routes))}
        best = min(routes, key=lambda route: (gaps[route.end] + _BLAST_DETOUR * route.blasts, route))
        if titan.core in self._goals:
            return best, "off the objective"
        if guns(titan) and gaps[best.end] < gaps[titan.core]:
            return best, "toward the enemy" if gaps[best.end] else "into range"
        return None


@lru_cache(maxsize=4096)
def _bearing(start: str, end: str, seat: int) -> str:
    """Such as "north 2 forward east 1 northeast"."""
    (file, rank), (to_file, to_rank) = GRID.place(start), GRID.place(end)
    along, across = "north" if to_rank > rank else "south", "east" if to_file > file else "west"
    ahead = "forward" if (to_rank > rank) == (seat == SOUTH) else "back"
    parts = [f"{along} {abs(to_rank - rank)} {ahead}"] * (to_rank != rank)
    parts += [f"{across} {abs(to_file - file)}"] * (to_file != file)
    return " ".join([*parts, along + across] if len(parts) > 1 else parts)
