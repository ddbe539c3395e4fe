"""A corporation's chance of winning, from how everybody stands as a round closes."""

from collections.abc import Sequence
from math import exp, log, tanh
from typing import NamedTuple

from gm_bot.games.simcapitalism.rules.production import HIT_ODDS, MEAN_BASE
from gm_bot.games.simcapitalism.rules.scoring import FEWEST_FACTORIES, LEAST_CASH, MOST_CASH, MOST_FACTORIES

Standing = tuple[int, float, float]
"""Prestige from contracts, then strength at auction and in the race for factories. At the end: cash and factories."""


class _Weights(NamedTuple):
    luck: float  # the lead, in prestige, that multiplies the odds of winning by e
    auction_stake: float  # the most prestige that being richer can still bring at auction
    auction_slope: float  # how soon a richer player gets it
    auction_factory: float  # a factory's worth there, in cash, besides its next income
    race_stake: float  # the same three for the race for most factories
    race_slope: float
    race_factory: float
    compounding: float  # how much a better yield counts beyond the next income


# By rounds left, from 1. Fitted to the values of two-player positions, solved from the last round backward.
_WEIGHTS = (
    _Weights(1.7, 24, 0.3, 2, 5.7, 5.5, 15, 0.0),
    _Weights(2.2, 18, 0.8, 7, 3.1, 6.2, 15, 0.3),
    _Weights(2.7, 22, 0.8, 9, 2.9, 4.3, 13, 0.5),
    _Weights(3.3, 27, 0.8, 9, 2.3, 3.6, 13, 0.7),
    _Weights(3.8, 29, 0.8, 9, 4.0, 1.6, 14, 0.9),
    _Weights(4.5, 32, 0.8, 8, 6.3, 1.3, 16, 1.0),
    _Weights(5.4, 29, 0.7, 5, 16, 1.1, 28, 1.1),
    _Weights(7.0, 32, 0.7, 4, 20, 1.1, 30, 1.2),
    _Weights(9.2, 36, 1.0, 5, 22, 1.0, 32, 1.2),
)
_CROWDING = 0.4  # wealth brings less at a bigger table, where nearly everybody wins a contract; tuned by self-play
_FINAL_LUCK = 0.7  # above 0, so that a wider lead is preferred: rivals' cash is only a guess


def factory_yield(science: float, taxes: float) -> float:
    """What a factory earns, as a multiple of its base."""
    return science / HIT_ODDS + float((1 - 1 / HIT_ODDS) ** taxes)


class Outlook:
    """Judges positions that have so many rounds still to play."""

    def __init__(self, rounds_left: int, thrift: float = 1.0) -> None:
        """A `thrift` below 1 undervalues wealth against prestige in hand, and above 1 overvalues it."""
        self._thrift = thrift
        self._weights = _WEIGHTS[min(rounds_left, len(_WEIGHTS)) - 1] if rounds_left else None

    def standing(self, prestige: int, cash: int, factories: int, yields: float) -> Standing:
        if not (weights := self._weights):
            return prestige, cash, factories
        next_cash, growth = max(0, cash) + factories * MEAN_BASE * yields, weights.compounding * log(yields)
        return (
            prestige,
            weights.auction_slope * (log(next_cash + factories * weights.auction_factory) + growth),
            weights.race_slope * (log(next_cash + factories * weights.race_factory) + growth),
        )

    def chance(self, mine: Standing, rivals: Sequence[Standing]) -> float:
        if not (weights := self._weights):
            return 1 / (1 + exp(-_final_lead(mine, rivals) / _FINAL_LUCK))
        prestige, auction, race = mine
        odds_against, thrift = 0.0, self._thrift * len(rivals) ** -_CROWDING
        for their_prestige, their_auction, their_race in rivals:
            to_come = weights.auction_stake * tanh(auction - their_auction) + weights.race_stake * tanh(
                race - their_race
            )
            odds_against += exp((their_prestige - prestige - thrift * to_come) / weights.luck)
        return 1 / (1 + odds_against)


def _final_lead(mine: Standing, rivals: Sequence[Standing]) -> int:
    """Final prestige, less that of the best rival."""
    _, cash, factories = zip(mine, *rivals, strict=True)
    most, fewest, richest, poorest = max(factories), min(factories), max(cash), min(cash)
    totals: list[int] = [
        points
        + MOST_FACTORIES * (built == most)
        + FEWEST_FACTORIES * (built == fewest)
        + MOST_CASH * (money == richest)
        + LEAST_CASH * (money == poorest)
        for points, money, built in (mine, *rivals)
    ]
    return totals[0] - max(totals[1:])
