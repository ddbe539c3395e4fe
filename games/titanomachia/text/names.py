"""How Titans and amounts are spelt."""

from collections.abc import Sequence

from gm_bot.api import counted, who
from gm_bot.games.titanomachia.rules.catalogue import CREWS, STACKS, TITANS, Build
from gm_bot.games.titanomachia.state import State, TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Titan


def by_seat(numbers: Sequence[int]) -> str:
    return ", ".join(f"{who(seat)} {number}" for seat, number in enumerate(numbers))


def titan_name(titan: Titan) -> str:
    return f"{who(titan.seat)}'s Titan {titan.number}" if titan.number else who(titan.seat)


def titan_on_square(titan: Titan) -> str:
    return f"{titan.name.title() if titan.name in TITANS else 'a custom Titan'} on {titan.core}"


def moves_left(titan: Titan) -> str:
    return f"{counted(titan.moves_left, 'move')} left" if titan.propulsion else "no propulsion"


def round_name(number: int, options: TitanOptions) -> str:
    return f"Round {number} of {options.rounds}" if options.rounds else f"Round {number}"


def system_name(name: str) -> str:
    """The Crews' names are adjectives."""
    return f"{name} Crew" if name in CREWS else name


def stacks_text(build: Build) -> str:
    return ", ".join(f"{stack} {' '.join(build[stack]) or 'empty'}" for stack in STACKS)


def turn_label(state: State) -> str:
    if state.round == 0:
        return "Buying"
    limit = f"/{state.options.rounds}" if state.options.rounds else ""
    return f"Round {state.round}{limit}, {f'turn {state.turn}' if state.turn else 'bids'}"
