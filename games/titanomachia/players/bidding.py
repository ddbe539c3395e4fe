"""Sealed bids: what the first turn is worth, and how little of that will buy it from this rival."""

from random import Random

from gm_bot.games.titanomachia.players.threats import means_of, prospects, threat
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.state import Position

_SPREAD = (0.5, 1.5)  # a bid is drawn from this range round its worth, so that it cannot be read
_LEAST_BID = 0.25
# For the worth that the first shot could destroy. A graze is not worth the Reserve, which breaks a tie.
_BID, _BID_FOR_A_GRAZE = 0.15, 0.05
_SERIOUS = 10.0  # about the worth of a Titan's propulsion
_DECISIVE = 27.0  # the worth of a badly wounded Crew, so a threat this large may win the game
_TRUST_IN_HABITS = 0.8
_REPEATS_A_BID = 0.4


def bid(position: Position, seat: int, rng: Random | None = None) -> int:
    """With no `rng`, the middle of the range."""
    threats = [threat_to(position, side) for side in SEATS]
    value = _LEAST_BID + sum(threats) * (_BID if max(threats) >= _SERIOUS else _BID_FOR_A_GRAZE)
    amount = int(value * rng.uniform(*_SPREAD) + rng.random()) if rng else round(value)
    seen = _bids_seen(position, rival_of(seat))
    if max(threats) >= _DECISIVE:
        amount *= 2
    elif len(seen) >= 2 and (not rng or rng.random() < _TRUST_IN_HABITS):
        amount = min(amount, _enough_to_beat(position, seat, max(seen)))
    return min(amount, highest_useful_bid(position, seat))


def likely_bid(position: Position, seat: int, rng: Random) -> int:
    seen = _bids_seen(position, seat)
    if seen and rng.random() < _REPEATS_A_BID:
        return min(rng.choice(seen), position.reserves[seat])
    return bid(position, seat, rng)


def is_serious(position: Position) -> bool:
    """Whether either side could do more than graze the other."""
    return any(threat_to(position, side) >= _SERIOUS for side in SEATS)


def highest_useful_bid(position: Position, seat: int) -> int:
    return min(position.reserves[seat], _enough_to_beat(position, seat, position.reserves[rival_of(seat)]))


def threat_to(position: Position, seat: int) -> float:
    """The most that the rival could destroy with the round's first turn."""
    losses = [
        threat(means_of(enemy, position.options.refire), tuple(titan.stacks.values()))(
            prospects(enemy)(enemy.core, titan.core)
        )
        for titan in position.field.crewed(seat)
        for enemy in position.field.crewed(rival_of(seat))
    ]
    return max(losses, default=0)


def _bids_seen(position: Position, seat: int) -> list[int]:
    return [bids[seat] for bids in (*position.earlier_bids, position.last_bids) if bids]


def _enough_to_beat(position: Position, seat: int, amount: int) -> int:
    wins_a_tie = position.went_first == rival_of(seat)
    return amount if wins_a_tie else amount + 1
