"""The orders open to the mover: the best of each kind first, and each with a warning if it may end the game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import Any

from gm_bot.api import Blank, counted, who
from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, MOVE_AP, SCAN_AP, ordered_titan
from gm_bot.games.titanomachia.rules.board import GRID, SOUTH, rival_of
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS, SENSORS, Stack
from gm_bot.games.titanomachia.rules.damage import summed
from gm_bot.games.titanomachia.rules.firing import Gun, fire, fire_command, guns, ready_guns
from gm_bot.games.titanomachia.rules.forecast import Shot, ShotForecast, enemy_squares, free_objectives, range_gap
from gm_bot.games.titanomachia.rules.movement import Route, RouteFinder, follow, open_routes
from gm_bot.games.titanomachia.rules.outlook import Outlook
from gm_bot.games.titanomachia.rules.scanning import best_gain
from gm_bot.games.titanomachia.rules.shielding import shieldable, shields_wanting, usual_generator
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan
from gm_bot.games.titanomachia.text.announcements import harm_text
from gm_bot.games.titanomachia.text.warnings import outlook_text, what_done_does
from gm_bot.games.titanomachia.view import View

_BLAST_DETOUR = 2  # the Speed worth giving up to keep clear of a lingering blast


def turn_choices(view: View, seat: int) -> list[Choice]:
    field, acted = view.field, view.actions > 0
    in_use = ordered_titan(field, seat, None)
    titans = sorted((titan for titan in field.crewed(seat) if titan.ap), key=lambda titan: titan is not in_use)
    orders = [choice for titan in titans for choice in _Orders(view, titan).all()]
    end = outlook.after_turn(view, field, seat, acted)
    done = Choice(
        "done",
        "End turn" if acted else "Pass",
        preview=f"This {what_done_does(view, field, seat, acted)}." if end else "",
        ends_game=end is not None,
        loses=bool(end and end.loses),
    )
    listing = [*(each for each in orders if each.advice), done, *(each for each in orders if not each.advice)]
    return sorted(listing, key=lambda choice: choice.loses)


class _Orders:
    """One Titan's."""

    def __init__(self, view: View, titan: Titan) -> None:
        self._view, self._field, self._titan = view, view.field, titan
        self._marks = enemy_squares(view.field, titan.seat)
        self._enemy = f"{who(rival_of(titan.seat))} enemy"
        self._forecast = ShotForecast(view.field, titan)
        self._prefix = f"{titan.number} " if titan.number else ""
        self._whose = f"Titan {titan.number}: " if titan.number else ""

    def all(self) -> list[Choice]:
        """Orders at empty ground come last, so that a bare square is first read as a move."""
        shots = self._shots()
        return [
            *self._aimed_scans(),
            *shots,
            *self._moves(),
            *self._shields(),
            *self._other_scans(),
            *self._other_shots(),
        ]

    def _choice(self, order: str, label: str, end: Outlook | None, preview: str = "", **more: Any) -> Choice:
        return _made(self._prefix + order, self._whose + label, end, self._titan.seat, preview, **more)

    def _after(self, action: Callable[[Battlefield, Titan], object]) -> Outlook | None:
        field = self._field.copied()
        action(field, field.titans_of(self._titan.seat)[(self._titan.number or 1) - 1])
        return outlook.after_order(self._view, field, self._titan.seat)

    def _after_spending(self, ap: int) -> Outlook | None:
        """For an order that changes no score and no objective."""
        if self._field.action_points(self._titan.seat) > ap:
            return None
        return self._after(lambda _field, titan: setattr(titan, "ap", 0))

    @cached_property
    def _after_one_ap(self) -> Outlook | None:
        return self._after_spending(SCAN_AP)

    @cached_property
    def _after_missing(self) -> Outlook | None:
        return self._after_spending(FIRE_AP)

    # Firing

    @cached_property
    def _telling_shots(self) -> list[Shot]:
        """Those that reach a Titan or an objective, the best first."""
        field, titan = self._field, self._titan
        squares = [*self._marks, *(at for each in field.titans for at in each.squares.values()), *field.objectives]
        splashed = [*squares, *(beside for square in squares for beside in GRID.beside(square))]
        shots = [
            self._forecast.shot(gun, (aim,))
            for gun in ready_guns(titan)
            for reach in [_within(titan.squares[gun.stack], gun.weapon.range)]
            for aim in dict.fromkeys(splashed if gun.munition.area else squares)
            if aim in reach
        ]
        return sorted(shots, key=_merit, reverse=True)

    @cached_property
    def _shot_choices(self) -> list[Choice]:
        return [self._shot(shot) for shot in self._telling_shots]

    def _shots(self) -> list[Choice]:
        aimed = [choice for choice in self._shot_choices if choice.wounds > 0 or choice.square in self._marks]
        for place, (shot, choice) in enumerate(zip(self._telling_shots, self._shot_choices, strict=True)):
            if shot.wounds > 0 and shot.points >= 0 and not choice.loses:
                aimed.remove(self._shot_choices[place])
                return [_advised(choice, _effect(shot)), *aimed]
        return aimed

    def _shot(self, shot: Shot) -> Choice:
        field, gun, (aim,) = self._field, shot.gun, shot.aims
        end = self._after_missing
        is_last = field.action_points(self._titan.seat) == FIRE_AP
        if shot.kills_crew or (is_last and (shot.points or self._may_destroy_objective(gun, aim))):
            end = self._after(lambda copy, titan: fire(copy, titan, gun.stack, shot.aims, self._view.options))
        at_enemy = aim in self._marks or shot.wounds > 0
        return _made(
            fire_command(self._titan, gun, shot.aims),
            f"{self._whose}{_gun_label(gun)} at {aim}",
            end,
            self._titan.seat,
            f"For {FIRE_AP} AP it {_effect(shot)}.",
            square=aim,
            clues=self._enemy if at_enemy else "objective" if aim in field.objectives else "",
            wounds=shot.wounds,
        )

    def _may_destroy_objective(self, gun: Gun, aim: str) -> bool:
        return any(square in self._field.objectives for square in (aim, *GRID.beside(aim) * gun.munition.area))

    def _other_shots(self) -> Iterator[Choice]:
        titan = self._titan
        yield from (each for each in self._shot_choices if each.wounds <= 0 and each.square not in self._marks)
        for gun in ready_guns(titan):
            reach = _within(titan.squares[gun.stack], gun.weapon.range)
            order, label = fire_command(titan, gun, ()), self._whose + _gun_label(gun)
            telling = {shot.aims[0] for shot in self._telling_shots if shot.gun == gun}
            preview = f"For {FIRE_AP} AP it harms no Titan."
            everywhere = _at_each_square(f"{order}{{}}", f"{label} at {{}}", self._after_missing, titan.seat, preview)
            yield from (everywhere[square] for square in reach if square not in telling)
            if (blasts := gun.weapon.rate_of_fire) > 1:
                split = _made(
                    order + " ".join([*(square for square in self._marks if square in reach), *reach][:blasts]),
                    f"{label} at {blasts} squares",
                    None,
                    titan.seat,
                    f"It costs {FIRE_AP} AP.",
                    pattern=order + " ".join(["{}"] * blasts),
                    blanks=[Blank(f"Blast {number + 1}", words=list(reach)) for number in range(blasts)],
                )
                risky = self._after_missing or any(choice.ends_game for choice in self._shot_choices)
                yield _may_end_game(split) if risky else split

    # Scanning

    def _aimed_scans(self) -> Iterator[Choice]:
        """At the enemy. One is advised if the shot that it sets up beats every shot without it."""
        field, titan = self._field, self._titan
        if not titan.working(SENSORS):
            return
        gains = {mark: best_gain(field, titan, mark) for mark in self._marks}
        sighted = [
            self._forecast.shot(shot.gun, shot.aims, gains[shot.aims[0]])
            for shot in self._telling_shots
            if titan.ap >= SCAN_AP + FIRE_AP and gains.get(shot.aims[0], 0) > titan.gain_on(shot.aims[0])
        ]
        best = max([*self._telling_shots[:1], *sighted], key=_merit, default=None)
        for mark in self._marks:
            choice = self._choice(f"scan {mark}", f"Scan {mark}", self._after_one_ap, square=mark, clues=self._enemy)
            if best and best.wounds > 0 and best.aims[0] == mark and any(best is shot for shot in sighted):
                choice = _advised(choice, f"then a shot there {_effect(best)}")
            yield choice

    def _other_scans(self) -> Iterator[Choice]:
        titan, end = self._titan, self._after_one_ap
        if not (sensors := titan.working(SENSORS)):
            return
        for stack, sensor in sensors.items():
            source = f" from {stack}" if len(sensors) > 1 else ""
            old = [target.square for target in titan.targets_of(stack)] if self._view.options.lift == "any" else []
            for count in range(sensor.acuity, 0, -1):
                for lifts in range(min(count, len(old)) + 1):
                    if count > 1 or lifts or source:
                        squares = list(dict.fromkeys([*self._marks, *GRID.squares[:count]]))[:count]
                        pattern = f"scan{' {}' * count}{source}{' lift' * bool(lifts)}{' {}' * lifts}"
                        yield self._choice(
                            pattern.format(*squares, *old),
                            f"Scan {counted(count, 'square')}{source}{f', lifting {lifts}' if lifts else ''}",
                            end,
                            pattern=self._prefix + pattern,
                            blanks=[Blank("Square", words=GRID.squares)] * count + [Blank("Lift", words=old)] * lifts,
                        )
        everywhere = _at_each_square(f"{self._prefix}scan {{}}", f"{self._whose}Scan {{}}", end, titan.seat, "")
        yield from (choice for square, choice in everywhere.items() if square not in self._marks)

    # Moving

    def _moves(self) -> list[Choice]:
        field, titan = self._field, self._titan
        routes = open_routes(field, titan)
        if not routes or not titan.propulsion:
            return []
        found = {square: self._move(route) for square, route in routes.items()}
        safe = [route for square, route in routes.items() if not found[square].loses]
        if best := self._best_move(safe):
            route, effect = best
            found[route.end] = _advised(found[route.end], effect + (", through a blast" if route.blasts else ""))
        moves = list(found.values())
        if field.blasts:  # only then can the way to a square matter
            paths = list(RouteFinder(field, titan).paths(titan.core, titan.propulsion.speed))
            pattern, blanks = self._prefix + "move {}", [Blank("Steps", words=paths)]
            exact = self._choice(f"move {paths[0]}", "Move by exact steps", None, pattern=pattern, blanks=blanks)
            moves.append(_may_end_game(exact) if any(choice.ends_game for choice in moves) else exact)
        return moves

    @cached_property
    def _goals(self) -> list[str]:
        return free_objectives(self._field, self._titan)

    @cached_property
    def _on_achieving(self) -> Outlook | None:
        """The ending that one more objective would bring. All are worth the same."""
        titan = self._titan
        return outlook.on_achieving(self._view, titan.seat, titan.number, self._goals[0]) if self._goals else None

    def _move(self, route: Route) -> Choice:
        field, titan = self._field, self._titan
        end, preview = None, ""
        is_last = field.action_points(titan.seat) == MOVE_AP
        if route.blasts or any(blast.square in titan.squares.values() for blast in field.blasts):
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

    # Shielding

    def _shields(self) -> Iterator[Choice]:
        titan, end = self._titan, self._after_one_ap
        if not (usual := usual_generator(titan)):
            return
        plain = self._choice("shield", "Shield", end, clues="all everything")
        yield _advised(plain, "to soak up hits") if shields_wanting(titan, usual) and not plain.loses else plain
        generators = titan.working(GENERATORS)
        for stack, generator in generators.items():
            source = f" from {stack}" if len(generators) > 1 else ""
            for places in _shieldings(tuple(shieldable(titan)), generator.coherence):
                yield self._choice(f"shield {places}{source}", f"Shield {places}{source}", end)
            if self._view.options.shielding == "any":
                squares = [each.squares[place] for each in self._field.titans for place in shieldable(each)]
                pattern = f"shield{' {}' * generator.coherence}{source}"
                yield self._choice(
                    pattern.format(*[titan.squares[stack]] * generator.coherence),
                    f"Shield any Titan{source}",
                    end,
                    pattern=self._prefix + pattern,
                    blanks=[Blank("Square", words=squares)] * generator.coherence,
                )


def _made(command: str, label: str, end: Outlook | None, seat: int, preview: str, **more: Any) -> Choice:
    if end is None:
        return Choice(command, label, preview=preview, **more)
    warning = f"{preview} This {outlook_text(end, seat)}.".strip()
    return Choice(
        command, label, preview=warning, ends_game=True, loses=end.loses, ending=outlook_text(end, seat), **more
    )


def _advised(choice: Choice, effect: str) -> Choice:
    return replace(choice, advice=f"{effect}, and {choice.ending}" if choice.ending else effect)


def _may_end_game(choice: Choice) -> Choice:
    return replace(choice, preview=f"{choice.preview} The game may end with this order.".strip(), ends_game=True)


@lru_cache(maxsize=64)  # a hundred choices that seldom differ from one prompt to the next
def _at_each_square(command: str, label: str, end: Outlook | None, seat: int, preview: str) -> dict[str, Choice]:
    return {at: _made(command.format(at), label.format(at), end, seat, preview, square=at) for at in GRID.squares}


@lru_cache(maxsize=512)
def _within(start: str, distance: int) -> dict[str, None]:
    return dict.fromkeys(square for square in GRID.squares if GRID.distance(start, square) <= distance)


@lru_cache(maxsize=32)
def _shieldings(stacks: tuple[Stack, ...], count: int) -> list[str]:
    """Every way to deal the shields. A stack named alone takes them all."""
    dealt = sorted(combinations_with_replacement(stacks, count), key=lambda places: len(set(places)))
    return [places[0] if len(set(places)) == 1 else " ".join(places) for places in dealt]


@lru_cache(maxsize=4096)
def _bearing(start: str, end: str, seat: int) -> str:
    """Such as "north 2 forward east 1 northeast"."""
    (file, rank), (to_file, to_rank) = GRID.place(start), GRID.place(end)
    along, across = "north" if to_rank > rank else "south", "east" if to_file > file else "west"
    ahead = "forward" if (to_rank > rank) == (seat == SOUTH) else "back"
    parts = [f"{along} {abs(to_rank - rank)} {ahead}"] * (to_rank != rank)
    parts += [f"{across} {abs(to_file - file)}"] * (to_file != file)
    return " ".join([*parts, along + across] if len(parts) > 1 else parts)


def _gun_label(gun: Gun) -> str:
    return f"Fire {gun.stack} {gun.weapon.name} {gun.munition.name}"


def _merit(shot: Shot) -> tuple[bool, int, int]:
    return shot.kills_crew and shot.points > 0, shot.points, shot.wounds


def _effect(shot: Shot) -> str:
    if shot.points < 0 or shot.wounds < 0:
        return "hurts your own side"
    if shot.points:
        return "destroys the Crew" if shot.kills_crew else f"scores {shot.points}"
    return f"deals {counted(shot.wounds, 'wound')}" if shot.wounds else "gains nothing on the enemy Titan"
