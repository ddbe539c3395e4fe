"""Works out which units pay an order's fuel costs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from gm_bot.api import Refusal
from gm_bot.games.technopoly.rules.cards import Card, Use
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.state import Board, Kind
from gm_bot.games.technopoly.text.names import amount


class Bill:
    """What the mover would burn for one order. Drawing it up changes nothing."""

    def __init__(self, board: Board, using: Sequence[Kind]) -> None:
        self._board = board
        self._mover = board.mover
        self._using = using
        self._set_aside: dict[int, int] = defaultdict(int)
        self._target: Kind | None = None
        self.burnt: dict[int, int] = {}

    def set_aside(self, kind: Kind, count: int) -> None:
        """Keep units that the order itself consumes from being burnt for it."""
        held = self._board.count(self._mover, kind)
        if held < count:
            raise Refusal(f"You have {amount(held, kind)}.")
        self._set_aside[kind.id] += count

    def aim_at(self, target: Kind, hits: int) -> None:
        """The mover's own stack is under fire, so it pays last, and only with what will not be hit."""
        self._target = target
        self._set_aside[target.id] += hits

    def charge(self, kind: Kind, use: Use, times: int) -> int:
        """Add that many payments of a kind's slots, and say how many slots were paid with something Hazardous."""
        if not (times and kind.slots and (slots := kind.slots_for(use))):
            return 0
        owed = {fuel: each * times for fuel, each in Counter(slot.fuel for slot in slots).items()}
        hazardous = 0
        for payers, suits in self._ways_to_pay(kind, use):
            for payer in payers:
                for fuel, due in owed.items():
                    if due and payer.id != kind.id and suits(payer, fuel):
                        paid = self._take(payer, due)
                        owed[fuel] -= paid
                        hazardous += paid if payer.has(Card.HAZARDOUS) else 0
            if not any(owed.values()):
                return hazardous
        fuel, short = next((fuel, due) for fuel, due in owed.items() if due)
        raise Refusal(self._shortage(kind, use, fuel, short))

    def _ways_to_pay(self, kind: Kind, use: Use) -> Iterator[tuple[Sequence[Kind], Callable[[Kind, int | None], bool]]]:
        """In order: what the player asked for, the Fuel itself, its stand-ins, then anything if it is Ecological."""

        def is_named(payer: Kind, fuel: int | None) -> bool:
            return payer.id == fuel

        def stands_in(payer: Kind, fuel: int | None) -> bool:
            synthetic = fuel is not None and payer.has(Card.SYNTHETIC) and payer.ties.get(Card.SYNTHETIC) == fuel
            return synthetic and kind.is_machine

        def is_any_fuel(payer: Kind, _fuel: int | None) -> bool:
            return takes_any_fuel(kind, use) and not payer.is_machine

        owned = [payer for payer in self._board.owned(self._mover) if payer is not self._target]
        asked = [payer for payer in self._using if payer is not self._target]
        every_way = (is_named, stands_in, is_any_fuel)
        yield from (([payer], suits) for payer in asked for suits in every_way)
        yield owned, is_named
        yield owned, stands_in
        yield sorted(owned, key=lambda payer: points(payer) >= 0), is_any_fuel
        yield from (([self._target], suits) for suits in every_way if self._target)

    def _take(self, payer: Kind, due: int) -> int:
        held = self._board.count(self._mover, payer)
        if not held or payer.has(Card.INERT):
            return 0
        spare = held - self._set_aside[payer.id] - self.burnt.get(payer.id, 0)
        paid = due if payer.has(Card.INVULNERABLE) else min(due, spare)
        if paid:
            self.burnt[payer.id] = self.burnt.get(payer.id, 0) + paid
        return paid

    def _shortage(self, kind: Kind, use: Use, fuel: int | None, short: int) -> str:
        if takes_any_fuel(kind, use):
            return f"You are {short:,} Fuel short for the {use} of {kind.name}."
        if fuel is None:
            return f"The {use} of {kind.name} needs a Fuel that has not been invented yet."
        needed = self._board.kinds[fuel]
        if needed is self._target:
            return f"You have too little {needed.name} both to pay for the order and to aim it at."
        if needed.has(Card.INERT):
            return f"{kind.name} needs {needed.name}, which is Inert and cannot be burnt."
        return f"You are {amount(short, needed)} short for the {use} of {kind.name}."


def takes_any_fuel(kind: Kind, use: Use) -> bool:
    return use == "activation" and kind.has(Card.ECOLOGICAL)
