"""A Titan's shots, and the scans that set them up."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from gm_bot.api import Blank, counted, who
from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.choices.titan_orders import TitanOrders, advised, at_each_square, made, may_end_game
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID, rival_of
from gm_bot.games.titanomachia.rules.catalogue import SENSORS
from gm_bot.games.titanomachia.rules.firing import Gun, fire, fire_command, ready_guns
from gm_bot.games.titanomachia.rules.forecast import Shot, ShotForecast, after_volley, enemy_squares, has_objective
from gm_bot.games.titanomachia.rules.scanning import best_gain
from gm_bot.games.titanomachia.state.battlefield import Pile


class Attacks(TitanOrders):
    def aimed(self) -> list[Choice]:
        return [*self._aimed_scans(), *self._shots()]

    def others(self) -> list[Choice]:
        return [*self._other_scans(), *self._other_shots()]

    @cached_property
    def _marks(self) -> list[str]:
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
                return [advised(choice, _effect(shot)), *aimed]
        return aimed

    def _shot(self, shot: Shot) -> Choice:
        field, gun, (aim,) = self._field, shot.gun, shot.aims
        end = self._after_missing
        is_last = field.action_points(self._titan.seat) == FIRE_AP
        if shot.kills_crew or (is_last and ((end and shot.points) or self._destroys_objective(shot))):
            end = self._after(lambda copy, titan: fire(copy, titan, gun.stack, shot.aims, self._view.options))
        at_enemy = aim in self._marks or shot.wounds > 0
        return made(
            fire_command(self._titan, gun, shot.aims),
            f"{self._whose}{_gun_label(gun)} at {aim}",
            end,
            self._titan.seat,
            f"For {FIRE_AP} AP it {_effect(shot)}.",
            square=aim,
            clues=self._enemy if at_enemy else "objective" if aim in field.objectives else "",
            wounds=shot.wounds,
        )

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

    def _other_shots(self) -> Iterator[Choice]:
        titan = self._titan
        own = {at for each in self._field.titans_of(titan.seat) for at in each.squares.values()}
        unaimed = [each for each in self._shot_choices if each.wounds <= 0 and each.square not in self._marks]
        yield from (each for each in unaimed if each.wounds == 0 and each.square not in own)
        for gun in ready_guns(titan):
            reach = _within(titan.squares[gun.stack], gun.weapon.range)
            order, label = fire_command(titan, gun, ()), self._whose + _gun_label(gun)
            telling = {shot.aims[0] for shot in self._telling_shots if shot.gun == gun}
            preview = f"For {FIRE_AP} AP it harms no Titan."
            everywhere = at_each_square(f"{order}{{}}", f"{label} at {{}}", self._after_missing, titan.seat, preview)
            yield from (everywhere[square] for square in reach if square not in telling)
            if (blasts := gun.weapon.rate_of_fire) > 1:
                split = made(
                    order + " ".join([*(square for square in self._marks if square in reach), *reach][:blasts]),
                    f"{label} at {blasts} squares",
                    None,
                    titan.seat,
                    f"It costs {FIRE_AP} AP.",
                    pattern=order + " ".join(["{}"] * blasts),
                    blanks=[Blank(f"Blast {number + 1}", words=list(reach)) for number in range(blasts)],
                )
                risky = self._after_missing or any(choice.ends_game for choice in self._shot_choices)
                yield may_end_game(split) if risky else split
        # Last, so that no example is a shot at oneself.
        yield from (each for each in unaimed if each.wounds < 0 or each.square in own)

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
                choice = advised(choice, f"then a shot there {_effect(best)}")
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
        everywhere = at_each_square(f"{self._prefix}scan {{}}", f"{self._whose}Scan {{}}", end, titan.seat, "")
        yield from (choice for square, choice in everywhere.items() if square not in self._marks)


@lru_cache(maxsize=512)
def _within(start: str, distance: int) -> dict[str, None]:
    return dict.fromkeys(square for square in GRID.squares if GRID.distance(start, square) <= distance)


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
