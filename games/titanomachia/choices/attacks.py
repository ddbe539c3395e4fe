"""A Titan's shots, and the scans that set them up."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from gm_bot.api import Blank, LegalMove, counted, who
from gm_bot.games.titanomachia.choices.titan_orders import ADVISED, HARMFUL, MAY_END, POINTLESS, TitanOrders
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID, rival_of, within
from gm_bot.games.titanomachia.rules.catalogue import SENSORS
from gm_bot.games.titanomachia.rules.firing import Gun, blast_squares, fire, gun_name, ready_guns
from gm_bot.games.titanomachia.rules.forecast import Shot, ShotForecast, after_volley, enemy_squares, has_objective
from gm_bot.games.titanomachia.rules.outlook import Outlook
from gm_bot.games.titanomachia.rules.scanning import best_gain
from gm_bot.games.titanomachia.state.battlefield import Pile


class Attacks(TitanOrders):
    @cached_property
    def _enemy_squares(self) -> list[str]:
        return enemy_squares(self._field, self._titan.seat)

    @cached_property
    def _forecast(self) -> ShotForecast:
        return ShotForecast(self._field, self._titan)

    @property
    def _enemy(self) -> str:
        return f"{who(rival_of(self._titan.seat))} enemy"

    @cached_property
    def _telling_shots(self) -> list[Shot]:
        """Those that reach a Titan or an objective, the best first."""
        field, titan = self._field, self._titan
        covered = (at for each in field.titans for at in each.squares.values())
        squares = [*self._enemy_squares, *covered, *field.objectives]
        splashed = [*squares, *(beside for square in squares for beside in GRID.beside(square))]
        shots = [
            self._forecast.shot(gun, (aim,))
            for gun in ready_guns(titan)
            for reach in [within(titan.squares[gun.stack], gun.weapon.range)]
            for aim in dict.fromkeys(splashed if gun.munition.area else squares)
            if aim in reach
        ]
        return sorted(shots, key=_merit, reverse=True)

    @cached_property
    def _objective_piles(self) -> dict[str, Pile]:
        return {square: self._field.pile(square) for square in self._field.objectives}

    def _destroys_objective(self, shot: Shot) -> bool:
        """It may say so of one that terrain shelters, which only costs a needless trial."""
        titan, start = self._titan, self._titan.squares[shot.gun.stack]
        after = after_volley(
            self._objective_piles, shot.gun, start, shot.aims, titan.gain_on, self._view.options.exposed
        )
        return not all(map(has_objective, after.values()))

    def shots(self) -> Iterator[LegalMove]:
        titan, shots = self._titan, self._telling_shots
        own = {at for each in self._field.titans_of(titan.seat) for at in each.squares.values()}
        ends = [self._ending_of(shot) for shot in shots]
        sound = (shot for shot, end in zip(shots, ends, strict=True) if not (end and end.loses))
        best = next((shot for shot in sound if shot.wounds > 0 and shot.points >= 0), None)
        for shot, end in zip(shots, ends, strict=True):
            (aim,) = shot.aims
            at_enemy, is_harmful = aim in self._enemy_squares or shot.wounds > 0, shot.wounds < 0 or shot.points < 0
            is_own_objective = aim in self._field.objectives_of(titan.seat) and self._destroys_objective(shot)
            priority = HARMFUL if is_harmful or is_own_objective or aim in own else 0 if shot.wounds else POINTLESS
            yield self._choice(
                f"{_gun_label(shot.gun)} at {aim}",
                f"For {FIRE_AP} AP it {_effect(shot)}.",
                end,
                harm="It may destroy your own objective."
                if is_own_objective
                else "It hits your own Titan." * (is_harmful or aim in own),
                menu=(_gun_label(shot.gun),),
                marks=_marks_of(shot, titan.squares[shot.gun.stack]),
                weapon=gun_name(titan, shot.gun),
                squares=shot.aims,
                square=aim,
                clues=self._enemy if at_enemy else "objective" if aim in self._field.objectives else "",
                priority=ADVISED + 2 if shot is best else priority,
                aside=_effect(shot) if shot is best else "",
            )
        for gun in ready_guns(titan):
            reach = within(titan.squares[gun.stack], gun.weapon.range)
            label, weapon = _gun_label(gun), gun_name(titan, gun)
            if (blasts := gun.weapon.rate_of_fire) > 1:
                aims = self._first_aims(gun, blasts)
                yield self._choice(
                    f"{label} at {blasts} squares",
                    f"For {FIRE_AP} AP, one blast falls on each.",
                    None,
                    menu=(label,),
                    weapon=weapon,
                    squares=[Blank(f"Blast {n}", words=list(reach), value=aim) for n, aim in enumerate(aims, start=1)],
                    ends=MAY_END if self._after_missing or any(ends) else "",
                    priority=POINTLESS,
                )
            telling = {shot.aims[0] for shot in shots if shot.gun == gun}
            preview = f"For {FIRE_AP} AP it harms no Titan."
            everywhere = self._at_each_square(f"{label} at", preview, self._after_missing, weapon=weapon, menu=(label,))
            yield from (everywhere[square] for square in reach if square not in telling)

    def _first_aims(self, gun: Gun, blasts: int) -> list[str]:
        """What a form opens on: the best shot's square, or else the empty ground nearest to the enemy."""
        field, titan = self._field, self._titan
        if best := next((shot for shot in self._telling_shots if shot.gun == gun and shot.wounds > 0), None):
            return [best.aims[0]] * blasts
        ours = [*field.objectives, *(at for each in field.titans_of(titan.seat) for at in each.squares.values())]

        def merit(square: str) -> tuple[bool, int]:
            is_near_ours = any(GRID.distance(square, at) <= bool(gun.munition.area) for at in ours)
            return is_near_ours, min((GRID.distance(square, mark) for mark in self._enemy_squares), default=0)

        return sorted(within(titan.squares[gun.stack], gun.weapon.range), key=merit)[:blasts]

    def _ending_of(self, shot: Shot) -> Outlook | None:
        end, is_last = self._after_missing, self._field.action_points(self._titan.seat) == FIRE_AP
        if shot.kills_crew or (is_last and ((end and shot.points) or self._destroys_objective(shot))):
            return self._after(lambda copy, titan: fire(copy, titan, shot.gun.stack, shot.aims, self._view.options))
        return end

    def scans(self) -> Iterator[LegalMove]:
        """One at the enemy is advised if the shot that it sets up beats every shot without it."""
        field, titan, end = self._field, self._titan, self._after_one_ap
        if not (sensors := titan.working(SENSORS)):
            return
        gains = {mark: best_gain(field, titan, mark) for mark in self._enemy_squares}
        shots = self._telling_shots if titan.ap >= SCAN_AP + FIRE_AP else []
        sighted = [
            self._forecast.shot(shot.gun, shot.aims, gains[shot.aims[0]])
            for shot in shots
            if gains.get(shot.aims[0], 0) > titan.gain_on(shot.aims[0])
        ]
        best = max([*shots[:1], *sighted], key=_merit, default=None)
        for mark, gain in gains.items():
            more: dict[str, Any] = {"marks": {mark: f"\u00d7{gain}"}}
            if best and best.wounds > 0 and best.aims[0] == mark and any(best is shot for shot in sighted):
                more |= {"priority": ADVISED + 3, "aside": f"then a shot there {_effect(best)}"}
            preview = f"For {SCAN_AP} AP, your blasts on {mark} are multiplied by {gain} (now {titan.gain_on(mark)})."
            yield self._choice(f"Scan {mark}", preview, end, squares=(mark,), square=mark, clues=self._enemy, **more)
        for stack, sensor in sensors.items():
            named, source = (stack, f" from {stack}") if len(sensors) > 1 else (None, "")
            old = [target.square for target in titan.targets_of(stack)] if self._view.options.lift == "any" else []
            for count in range(sensor.acuity, 0, -1):
                squares = list(dict.fromkeys([*self._enemy_squares, *GRID.squares[:count]]))[:count]
                for lifts in range(0 if count > 1 or named else 1, min(count, len(old)) + 1):
                    yield self._choice(
                        f"Scan {counted(count, 'square')}{source}{f', lifting {lifts}' if lifts else ''}",
                        f"For {SCAN_AP} AP, your blasts there are multiplied by up to {sensor.gain}.",
                        end,
                        squares=[Blank("Square", words=GRID.squares, value=square) for square in squares],
                        sensor=named,
                        lift=tuple(Blank("Lift", words=old, value=square) for square in old[:lifts]),
                    )
        everywhere = self._at_each_square("Scan", f"For {SCAN_AP} AP it puts a target where no enemy stands.", end)
        yield from (choice for square, choice in everywhere.items() if square not in gains)


def _marks_of(shot: Shot, start: str) -> dict[str, str]:
    """Where its blasts fall, with the wounds that they deal."""
    falls = {square: "" for square, _ in blast_squares(shot.gun, start, shot.aims)}
    return falls | {shot.aims[0]: f"\u2212{abs(shot.wounds)}" if shot.wounds else ""}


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
