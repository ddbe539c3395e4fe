"""An offer that a player put in their own words."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bargain:
    """Each item is in lower case, with its number in digits and without little words: "2 coal", "20000", "1 card"."""

    partner: int | None
    """The seat that was named, or else the only rival or the one last dealt with."""
    gives: tuple[str, ...] = ()
    """What the speaker would give, or let the partner have."""
    gets: tuple[str, ...] = ()
    unsided: tuple[str, ...] = ()
    """What was named with no word of who would get it, as in "make it 20000"."""
