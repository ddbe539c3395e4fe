"""Weapons: which can make a shot, and where its blasts fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gm_bot.api import Refusal, counted, listed
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, ImpossibleOrder, require_ap
from gm_bot.games.titanomachia.rules.board import GRID, require_squares, rival_of
from gm_bot.games.titanomachia.rules.catalogue import Munition, Stack, Weapon
from gm_bot.games.titanomachia.rules.damage import Hit, strike
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Blast, Titan

ARMED_STACKS: tuple[Stack, ...] = ("left", "right")
CLOSE_RANGE = 2  # from further off, a shot at a Titan also hits the objective under it


class Gun(NamedTuple):
    """A working weapon with its munition."""

    stack: Stack
    weapon: Weapon
    munition: Munition


@dataclass(frozen=True, slots=True)
class Fired:
    titan: Titan
    gun: Gun
    attacks: list[tuple[str, int]]  # each square aimed at, and the Attack that fell on it
    hits: list[Hit]
    lingering: list[str]


def guns(titan: Titan) -> list[Gun]:
    return [
        Gun(stack, weapon, munition)
        for stack in ARMED_STACKS
        if (weapon := titan.weapon(stack)) and (munition := titan.munition(stack))
    ]


def ready_guns(titan: Titan) -> list[Gun]:
    """Those that the Titan can fire now."""
    return [gun for gun in guns(titan) if gun.stack not in titan.fired] if titan.ap >= FIRE_AP else []


def in_range(titan: Titan, gun: Gun, square: str) -> bool:
    return GRID.distance(titan.squares[gun.stack], square) <= gun.weapon.range


def fire_command(titan: Titan, gun: Gun, aims: Sequence[str]) -> str:
    """The order for a shot, which names the weapon unless the Titan was built with two alike."""
    alike = sum(gun.weapon.name in names for names in titan.build.values()) > 1
    return titan.command(f"fire {gun.stack if alike else gun.weapon.name} {' '.join(aims)}")


def blast_squares(gun: Gun, start: str, aims: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each square that a volley falls on, in order, and whether its shot came from beyond close range."""
    for blast in range(gun.weapon.rate_of_fire):
        aim = aims[min(blast, len(aims) - 1)]
        from_afar = GRID.distance(start, aim) > CLOSE_RANGE
        for square in (aim, *GRID.beside(aim)) if gun.munition.area else (aim,):
            yield square, from_afar


def fire(field: Battlefield, titan: Titan, name: str | None, aims: Sequence[str]) -> Fired:
    """`name` is a stack, a weapon or a munition. The volley completes even if it destroys its own weapon."""
    require_squares(aims)
    if not aims:
        raise ImpossibleOrder(f"Name the square to fire at: the enemy's core is on {field.nearest_enemy(titan).core}.")
    gun = _chosen_gun(field, titan, name, aims)

    titan.ap -= FIRE_AP
    titan.fired += (gun.stack,)
    attacks: dict[str, int] = {}
    hits: list[Hit] = []
    lingering = []
    for square, from_afar in blast_squares(gun, titan.squares[gun.stack], aims):
        attack = gun.munition.power * titan.gain_on(square)
        attacks.setdefault(square, attack)
        if field.pile(square):
            exposed = from_afar and field.stack_on(square) is not None
            hits += strike(field, square, attack, gun.munition.area, exposed)
        else:
            field.blasts.append(Blast(square, titan.seat, attack, gun.munition.area))
            lingering.append(square)
    return Fired(titan, gun, [(aim, attacks[aim]) for aim in dict.fromkeys(aims)], hits, lingering)


def _chosen_gun(field: Battlefield, titan: Titan, name: str | None, aims: Sequence[str]) -> Gun:
    built = {stack: titan.build[stack][:2] for stack in ARMED_STACKS if titan.build[stack]}
    named = [stack for stack, parts in built.items() if name in (None, stack, *parts, " ".join(parts))]
    if not named:
        carried = listed(f"{' '.join(parts)} ({stack})" for stack, parts in built.items())
        raise ImpossibleOrder(f"You have no such weapon: your Titan was built with {carried}.")
    able: list[Gun] = []
    refusals: list[Refusal] = []
    for stack in named:
        try:
            able.append(_gun_for_shot(field, titan, stack, aims))
        except Refusal as refusal:
            refusals.append(refusal)
    if not able:
        # A weapon that needs only a better aim explains more than one that is spent or destroyed.
        raise min(refusals, key=lambda refusal: isinstance(refusal, ImpossibleOrder))
    if name is None and len({(gun.weapon, gun.munition) for gun in able}) > 1:
        choices = (f'"{fire_command(titan, gun, aims)}" ({gun.munition.name})' for gun in able)
        raise Refusal(f"Both weapons can make that shot: {listed(choices, 'or')}?")
    return able[0]


def _gun_for_shot(field: Battlefield, titan: Titan, stack: Stack, aims: Sequence[str]) -> Gun:
    weapon, munition = titan.weapon(stack), titan.munition(stack)
    yours = f"Your {stack} {titan.build[stack][0]}"
    if weapon is None:
        raise ImpossibleOrder(f"{yours} is destroyed.")
    if munition is None:
        raise ImpossibleOrder(f"{yours} has nothing to fire: its munition is destroyed.")
    if stack in titan.fired:
        raise ImpossibleOrder(f"{yours} has already fired this round.")
    require_ap(titan, FIRE_AP, "Firing")
    gun = Gun(stack, weapon, munition)
    if beyond := [aim for aim in aims if not in_range(titan, gun, aim)]:
        start = titan.squares[stack]
        cause = (
            f"{yours} on {start} has Range {weapon.range}, and {beyond[0]} is {GRID.distance(start, beyond[0])} away."
        )
        enemy = (square for other in field.crewed(rival_of(titan.seat)) for square in other.squares.values())
        if reachable := [square for square in enemy if in_range(titan, gun, square) and field.pile(square)]:
            raise Refusal(f'{cause} In range: "{fire_command(titan, gun, reachable[:1])}".')
        raise ImpossibleOrder(cause)
    if len(aims) > weapon.rate_of_fire:
        example = fire_command(titan, gun, aims[: weapon.rate_of_fire])
        raise Refusal(f'{yours} fires only {counted(weapon.rate_of_fire, "blast")}. Try "{example}".')
    return gun
