"""Sealed bids: what the first turn is worth, and how little of that will buy it from this rival."""

from random import Random

from gm_bot.games.titanomachia.players.threats import Threat
from gm_bot.games.titanomachia.players.weights import Weights
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.view import View

_SPREAD = (0.5, 1.5)  # a bid is drawn from this range round its worth, so that it cannot be read
_BASE_WORTH = 2.0  # of the first turn where no shot can land: it may reach a square first
_DECISIVE = 27.0  # the worth of a badly wounded Crew, so a threat this large may win the game
_TRUST_IN_HABITS = 0.8


def bid(view: View, seat: int, rng: Random, weights: Weights) -> int:
    threats = [_threat_to(view, side) for side in SEATS]
    amount = int(weights.bid * (_BASE_WORTH + sum(threats)) * rng.uniform(*_SPREAD) + rng.random())
    seen = bids_seen(view, rival_of(seat))
    if max(threats) >= _DECISIVE:
        amount *= 2
    elif len(seen) >= 2 and rng.random() < _TRUST_IN_HABITS:
        amount = min(amount, _enough_to_beat(view, seat, max(seen)))
    return min(amount, highest_useful_bid(view, seat))


def bids_seen(view: View, seat: int) -> list[int]:
    return [bids[seat] for bids in (*view.earlier_bids, view.last_bids) if bids]


def highest_useful_bid(view: View, seat: int) -> int:
    return min(view.reserves[seat], _enough_to_beat(view, seat, view.reserves[rival_of(seat)]))


def _enough_to_beat(view: View, seat: int, amount: int) -> int:
    wins_a_tie = view.went_first == rival_of(seat)
    return amount if wins_a_tie else amount + 1


def _threat_to(view: View, seat: int) -> float:
    losses = (
        Threat(enemy, titan.stacks, view.options, next_round=False).loss(enemy.core, titan.core)
        for titan in view.field.crewed(seat)
        for enemy in view.field.crewed(rival_of(seat))
    )
    return max(losses, default=0)
