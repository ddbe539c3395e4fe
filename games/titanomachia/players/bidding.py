"""Sealed bids: what the first turn is worth, and what the rival may offer for it."""

from random import Random

from gm_bot.games.titanomachia.players.threats import Measure, means_of, prospects, threat
from gm_bot.games.titanomachia.players.worth import worth
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.rules.forecast import points_in
from gm_bot.games.titanomachia.state import Position

_SPREAD = (0.5, 1.5)  # a bid is drawn from this range round its worth, so that it cannot be read
_LEAST_BID = 0.25
_BID = 0.15  # for the worth that the first shot could destroy
_DECISIVE = 19.0  # the worth of a Titan's propulsion and generator, without which it seldom wins
_REPEATS_A_BID = 0.2


def bid(position: Position, seat: int, rng: Random | None = None) -> int:
    """With no `rng`, the bid that a prompt suggests, which is the middle of the range."""
    if not is_serious(position):  # a level race goes to the larger Reserve, so a graze is worth nothing
        return 0
    threats, most = [threat_to(position, side) for side in SEATS], highest_useful_bid(position, seat)
    value = most if max(threats) >= _DECISIVE else _LEAST_BID + _BID * sum(threats)
    return min(most, int(value * rng.uniform(*_SPREAD) + rng.random()) if rng else round(value))


def likely_bid(position: Position, seat: int, rng: Random) -> int:
    seen = [bids[seat] for bids in (*position.earlier_bids, position.last_bids) if bids]
    if seen and rng.random() < _REPEATS_A_BID:
        return min(rng.choice(seen), position.reserves[seat])
    return bid(position, seat, rng)


def is_serious(position: Position) -> bool:
    """Whether either side could score with the round's first turn."""
    return any(threat_to(position, side, points_in) for side in SEATS)


def highest_useful_bid(position: Position, seat: int) -> int:
    loses_a_tie = position.went_first != rival_of(seat)
    return min(position.reserves[seat], position.reserves[rival_of(seat)] + loses_a_tie)


def threat_to(position: Position, seat: int, measure: Measure = worth) -> float:
    """The most that the rival could destroy with the round's first turn."""
    losses = [
        threat(means_of(enemy, position.options.refire), tuple(titan.stacks.values()), measure)(
            prospects(enemy)(enemy.core, titan.core)
        )
        for titan in position.field.crewed(seat)
        for enemy in position.field.crewed(rival_of(seat))
    ]
    return max(losses, default=0)
