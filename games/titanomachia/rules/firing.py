"""Weapons: which can make a shot, and where its blasts fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gm_bot.api import Refusal, counted, listed
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, require_ap
from gm_bot.games.titanomachia.rules.board import GRID, require_squares
from gm_bot.games.titanomachia.rules.catalogue import MUNITIONS, WEAPONS, Munition, Stack, Weapon
from gm_bot.games.titanomachia.rules.damage import Hit, strike
from gm_bot.games.titanomachia.state import Blow, TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Blast, Pile, Titan, systems_in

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
    blows: list[Blow]
    hits: list[Hit]
    lingering: list[str]


class _BadAim(Refusal):
    """The weapon could fire, but not at those squares."""


def guns(titan: Titan) -> tuple[Gun, ...]:
    return _guns_in(*titan.stacks.items())


@lru_cache(maxsize=1024)
def _guns_in(*stacks: tuple[Stack, Pile]) -> tuple[Gun, ...]:
    systems = systems_in(*stacks)
    weapons, munitions = systems[Weapon.kind], systems[Munition.kind]
    return tuple(Gun(stack, weapon, munitions[stack]) for stack, weapon in weapons.items() if stack in munitions)


def ready_guns(titan: Titan) -> tuple[Gun, ...]:
    """Those that the Titan can fire now."""
    return tuple([gun for gun in guns(titan) if gun.stack not in titan.fired]) if titan.ap >= FIRE_AP else ()


def in_range(titan: Titan, gun: Gun, square: str) -> bool:
    return GRID.distance(titan.squares[gun.stack], square) <= gun.weapon.range


def gun_name(titan: Titan, gun: Gun) -> str:
    """The weapon's name, or its stack if the Titan was built with two alike."""
    return gun.stack if sum(gun.weapon.name in names for names in titan.build.values()) > 1 else gun.weapon.name


def fire_command(titan: Titan, gun: Gun, aims: Sequence[str]) -> str:
    return titan.command(f"fire {gun_name(titan, gun)} {' '.join(aims)}")


def blast_squares(gun: Gun, start: str, aims: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each square that a volley falls on, in order, and whether its shot came from beyond close range."""
    for blast in range(gun.weapon.rate_of_fire):
        aim = aims[min(blast, len(aims) - 1)]
        from_afar = GRID.distance(start, aim) > CLOSE_RANGE
        for square in (aim, *GRID.beside(aim)) if gun.munition.area else (aim,):
            yield square, from_afar


def fire(field: Battlefield, titan: Titan, name: str | None, aims: Sequence[str], options: TitanOptions) -> Fired:
    """`name` holds a stack, a weapon or a munition. The volley completes even if it destroys its own weapon."""
    require_squares(aims)
    if not aims:
        raise Refusal("A shot needs a square.")
    gun = _chosen_gun(titan, name, aims)

    titan.ap -= FIRE_AP
    if not options.refire:
        titan.fired += (gun.stack,)
    attacks: dict[str, int] = {}
    blows: list[Blow] = []
    hits: list[Hit] = []
    lingering = []
    for square, from_afar in blast_squares(gun, titan.squares[gun.stack], aims):
        gain = titan.gain_on(square) if titan.targets else 1
        attack = gun.munition.power * gain
        attacks.setdefault(square, attack)
        pile = field.pile(square)
        exposed = options.exposed and from_afar and field.stack_on(square) is not None
        blows.append(Blow(titan.seat, square, attack, gain, gun.munition.area, exposed, pile))
        if pile:
            hits += strike(field, blows[-1])
        else:
            field.blasts.append(Blast(square, titan.seat, attack, gun.munition.area))
            lingering.append(square)
    return Fired(titan, gun, [(aim, attacks[aim]) for aim in dict.fromkeys(aims)], blows, hits, lingering)


@lru_cache(maxsize=64)
def _weapons_in(*build: tuple[Stack, tuple[str, ...]]) -> dict[Stack, list[str]]:
    """Each with its munition, if it has one."""
    return {
        stack: [weapon, *(part for part in parts if part in MUNITIONS)]
        for stack, parts in build
        for weapon in parts
        if weapon in WEAPONS
    }


def _chosen_gun(titan: Titan, name: str | None, aims: Sequence[str]) -> Gun:
    built = _weapons_in(*titan.build.items())
    named = [stack for stack, parts in built.items() if set((name or "").split()) <= {stack, *parts}]
    if not named:
        carried = listed(f"{' '.join(parts)} ({stack})" for stack, parts in built.items())
        raise Refusal(f"You have no such weapon: your Titan was built with {carried or 'none'}.")
    able: list[Gun] = []
    refusals: list[Refusal] = []
    for stack in named:
        try:
            able.append(_gun_for_shot(titan, stack, built[stack], aims))
        except Refusal as refusal:
            refusals.append(refusal)
    if not able:
        # A weapon that needs only a better aim explains more than one that is spent or destroyed.
        raise max(refusals, key=lambda refusal: isinstance(refusal, _BadAim))
    if name is None and len({(gun.weapon, gun.munition) for gun in able}) > 1:
        guns = listed((f"{gun.weapon.name} ({gun.munition.name})" for gun in able), "or")
        raise Refusal(f"Which weapon: {guns}?", cures=[fire_command(titan, gun, aims) for gun in able])
    return able[0]


def _gun_for_shot(titan: Titan, stack: Stack, parts: Sequence[str], aims: Sequence[str]) -> Gun:
    weapon, munition = titan.working(WEAPONS).get(stack), titan.working(MUNITIONS).get(stack)
    yours = f"Your {stack} {parts[0]}"
    if weapon is None:
        raise Refusal(f"{yours} is destroyed.")
    if munition is None:
        raise Refusal(f"{yours} has nothing to fire: its munition {'is destroyed' if parts[1:] else 'was not bought'}.")
    if stack in titan.fired:
        raise Refusal(f"{yours} has already fired this round.")
    require_ap(titan, FIRE_AP, "Firing")
    gun = Gun(stack, weapon, munition)
    if beyond := [aim for aim in aims if not in_range(titan, gun, aim)]:
        start = titan.squares[stack]
        distance = GRID.distance(start, beyond[0])
        raise _BadAim(f"{yours} on {start} has Range {weapon.range}, and {beyond[0]} is {distance} away.")
    if len(aims) > weapon.rate_of_fire:
        raise _BadAim(f"{yours} fires only {counted(weapon.rate_of_fire, 'blast')}.")
    return gun
