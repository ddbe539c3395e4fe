"""A Titan's ways to raise shields."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from gm_bot.api import Blank
from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.choices.titan_orders import TitanOrders, advised
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS, Stack
from gm_bot.games.titanomachia.rules.shielding import shieldable, shields_wanting, usual_generator


class Shields(TitanOrders):
    def all(self) -> Iterator[Choice]:
        titan, end = self._titan, self._after_one_ap
        if not (usual := usual_generator(titan)):
            return
        plain = self._choice("shield", "Shield", end, clues="all everything")
        yield advised(plain, "to soak up hits") if shields_wanting(titan, usual) and not plain.loses else plain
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


@lru_cache(maxsize=32)
def _shieldings(stacks: tuple[Stack, ...], count: int) -> list[str]:
    """Every way to deal the shields. A stack named alone takes them all."""
    dealt = sorted(combinations_with_replacement(stacks, count), key=lambda places: len(set(places)))
    return [places[0] if len(set(places)) == 1 else " ".join(places) for places in dealt]
