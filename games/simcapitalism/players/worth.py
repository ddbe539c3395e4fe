"""The one evaluator: each corporation's chance of winning, from how everybody stands as bidding opens."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import exp, log, tanh
from pathlib import Path

from gm_bot.api import Odds
from gm_bot.games.simcapitalism.rules.production import MEAN_BASE, factory_yield
from gm_bot.games.simcapitalism.rules.scoring import contract_prestige, final_lead
from gm_bot.games.simcapitalism.state import Contract, State

Standing = tuple[float, float, float]
"""Strength, then place in the race for factories. At the end of the game: prestige, cash and factories."""

_STAGES = (1, 2, 4, 7, 12)  # rounds left; a weight is fitted for each, and runs evenly between them
_FINAL_LUCK = 0.7  # above 0, so that a wider lead is preferred: rivals' cash is only a guess


def expected_yield(contracts: Mapping[Contract, int], rivals: Sequence[Mapping[Contract, int]]) -> float:
    """Each rival is taken to spread their taxes evenly."""
    return factory_yield(contracts["science"], sum(each["government"] for each in rivals) / len(rivals))


def features(state: State) -> dict[int, dict[str, float]]:
    playing, left = state.playing(), state.rounds - state.round + 1
    found, races = {}, []
    for seat, firm in playing.items():
        yields = expected_yield(firm.contracts, [each.contracts for each in playing.values() if each is not firm])
        cash = max(0, firm.cash) + (firm.factories * MEAN_BASE * yields if state.phase == "target" else 0)
        wealth, race = _means(cash, firm.factories, left)
        found[seat] = {"prestige": contract_prestige(firm.contracts), "wealth": wealth, "yield": log(yields)}
        races.append(race)
    return {
        seat: _staged(own | {"race": lead}, left, len(playing))
        for (seat, own), lead in zip(found.items(), _leads(races), strict=True)
    }


ODDS = Odds(Path(__file__).with_name("odds.json"), features)


class Outlook:
    """`ODDS` for corporations as a round closes, with its weights worked out once, since a decision asks very often."""

    def __init__(self, rounds_left: int, seats: int, thrift: float = 1.0) -> None:
        """A `thrift` below 1 undervalues wealth against prestige in hand, and above 1 overvalues it."""
        self._left = rounds_left
        self._prestige, self._wealth, self._yield, self._race = (
            ODDS.score(_staged({name: 1 if name == "prestige" else thrift}, rounds_left, seats))
            for name in ("prestige", "wealth", "yield", "race")
        )

    def standing(self, prestige: int, cash: int, factories: int, yields: float) -> Standing:
        if not self._left:
            return prestige, cash, factories
        wealth, race = _means(max(0, cash) + factories * MEAN_BASE * yields, factories, self._left)
        return self._prestige * prestige + self._wealth * wealth + self._yield * log(yields), race, 0

    def chance(self, mine: Standing, rivals: Sequence[Standing]) -> float:
        if not self._left:
            return 1 / (1 + exp(-final_lead(mine, rivals) / _FINAL_LUCK))
        if len(rivals) == 1:  # the same sum, for the commonest table
            return 1 / (1 + exp(rivals[0][0] - mine[0] + 2 * self._race * tanh(rivals[0][1] - mine[1])))
        own, *leads = _leads([mine[1], *[rival[1] for rival in rivals]])
        behind = [rival[0] - mine[0] + self._race * (lead - own) for rival, lead in zip(rivals, leads, strict=True)]
        return 1 / (1 + sum(map(exp, behind)))


def _means(cash: float, factories: int, left: int) -> tuple[float, float]:
    """What a corporation can bring to the auctions, and to the race for most factories. Only ratios count."""
    return log(cash + factories * (8 if left > 1 else 3)), 12 / (left + 1) * log(cash + factories * 14)


def _leads(races: Sequence[float]) -> list[float]:
    """Each over the best of the others, from -1 to 1, since the race has one prize however wide the lead."""
    *_, second, best = sorted(races)
    return [tanh(race - (second if race == best else best)) for race in races]


def _staged(values: Mapping[str, float], left: int, seats: int) -> dict[str, float]:
    low, high = next(pair for pair in pairwise(_STAGES) if left <= pair[1])
    shares = {low: (high - left) / (high - low), high: (left - low) / (high - low)}
    staged = {f"{name}/{stage}": value * share for name, value in values.items() for stage, share in shares.items()}
    # Wealth brings less at a bigger table, where nearly everybody wins a contract.
    return staged | {f"{name}/crowd": value * (1 - 1 / (seats - 1)) for name, value in values.items()}
