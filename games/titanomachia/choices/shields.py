"""A Titan's ways to raise shields."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, cycle, islice

from gm_bot.api import Blank, LegalMove, listed
from gm_bot.games.titanomachia.choices.titan_orders import ADVISED, POINTLESS, TitanOrders
from gm_bot.games.titanomachia.rules.actions import SHIELD_AP
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS, Stack
from gm_bot.games.titanomachia.rules.shielding import reshielded, shieldable, shields_wanting, usual_generator


class Shields(TitanOrders):
    def all(self) -> Iterator[LegalMove]:
        titan, end = self._titan, self._after_one_ap
        if not (usual := usual_generator(titan)):
            return
        priority, aside = (ADVISED, "to soak up hits") if shields_wanting(titan, usual) else (POINTLESS, "")
        preview = self._preview(usual, shieldable(titan))
        yield self._choice("Shield", preview, end, clues="all everything", priority=priority, aside=aside)
        generators = titan.working(GENERATORS)
        for stack, generator in generators.items():
            named, source = (stack, f" from {stack}") if len(generators) > 1 else (None, "")
            for places in _shieldings(tuple(shieldable(titan)), generator.coherence):
                counts = _dealt(places, generator.coherence)
                label = f"Shield {listed(f'{count} {place}' for place, count in counts.items())}{source}"
                marks = {titan.squares[place]: f"+{count}" for place, count in counts.items()}
                yield self._choice(
                    label, self._preview(stack, places), end, marks=marks, stacks=places, generator=named
                )
            if self._view.options.shielding == "any":
                squares = [each.squares[place] for each in self._field.titans for place in shieldable(each)]
                blanks = [Blank("Square", words=squares, value=titan.squares[stack])] * generator.coherence
                preview = (
                    f"For {SHIELD_AP} AP, new shields of Armour {generator.strength} replace that generator's old ones."
                )
                yield self._choice(f"Shield any Titan{source}", preview, end, squares=blanks, generator=named)

    def _changes_nothing(self, stack: Stack, places: Sequence[Stack]) -> bool:
        titan = self._titan
        return reshielded(titan, stack, [titan.squares[place] for place in places], titan) == titan.stacks

    def _preview(self, stack: Stack, places: Sequence[Stack]) -> str:
        generator = self._titan.working(GENERATORS)[stack]
        if self._changes_nothing(stack, places):
            return f"It costs {SHIELD_AP} AP and changes nothing: those shields are up and whole."
        dealt = _dealt(places, generator.coherence)
        where = listed(f"{count} on the {place}" for place, count in dealt.items())
        return f"For {SHIELD_AP} AP, new shields of Armour {generator.strength} replace the old: {where}."


def _dealt(places: Sequence[Stack], shields: int) -> Counter[Stack]:
    return Counter(islice(cycle(places), shields))


@lru_cache(maxsize=32)
def _shieldings(stacks: tuple[Stack, ...], count: int) -> list[tuple[Stack, ...]]:
    """Every way to deal the shields. A stack named alone takes them all."""
    dealt = sorted(combinations_with_replacement(stacks, count), key=lambda places: len(set(places)))
    return [places[:1] if len(set(places)) == 1 else places for places in dealt]
