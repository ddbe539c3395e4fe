"""An estimate of the race to 100 gold: what each seat earns, and who is likely to win."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gm_bot.games.cities.rules import income
from gm_bot.games.cities.rules.board import Board
from gm_bot.games.cities.rules.numbers import CITY_PAYS, EMPTY_PAYS, FACES, GOLD_TO_WIN, ROAD_PAYS, TRADE_GOLD
from gm_bot.games.cities.state import State

_PICK_BONUS = 0.25  # choosing between two readings of one's own roll is worth this much of an extra roll
_TRADES_AGREED = 0.5  # the share of possible trades that we count on

# A typical further city: its cost with roads and with the wait for a turn, and its gold over all the readings.
_CITY_COST, _CITY_GOLD, _MOST_CITIES = 15.5, 28, 5
_LUCK_A_ROUND = 2  # the lead in gold that each round still to be played puts in doubt


class _Stage(NamedTuple):
    """A moment at which a seat could stop building and save."""

    rounds: float
    gold: float
    rate: float


def earnings(board: Board, players: int) -> dict[int, float]:
    """Each seat's expected gold per round. Every square is activated by one roll in 25."""
    payouts: Counter[int] = Counter()
    traders: set[int] = set()
    for city, owner in board.owners.items():
        payouts[owner] += CITY_PAYS + EMPTY_PAYS * board.empty_touching(city)
    for network in board.networks:
        owners = [board.owners[city] for city in network.cities]
        for owner in owners:
            payouts[owner] += ROAD_PAYS * len(network.roads)
        if len(set(owners)) > 1:
            traders.update(owners)
    rates = {seat: gold * (players + _PICK_BONUS) / FACES**2 for seat, gold in payouts.items()}
    cities = Counter(owner for owner in board.owners.values() if owner in traders)
    for seat, count in cities.items():
        rates[seat] += min(count, cities.total() - count) * _TRADES_AGREED * TRADE_GOLD / 2
    return rates


def chance(state: State, seat: int, extra: Mapping[int, float] = {}) -> float:
    """The seat's chance of winning, if the seats had that much extra gold."""
    players = len(state.playing)
    rates, gold = earnings(state.board, players), _gold_with_roll(state)
    stages = {each: list(_stages(gold[each] + extra.get(each, 0), rates[each], players)) for each in state.playing}
    rest_of_round = sum(each > state.mover for each in state.playing) / players
    finish = min(stage.rounds + (GOLD_TO_WIN - stage.gold) / stage.rate for own in stages.values() for stage in own)
    rounds = max(finish + 0.5, rest_of_round)  # a round is played out
    if state.last_round:
        rounds = min(rounds, state.last_round - state.round + rest_of_round)
    final = {
        each: max(stage.gold + stage.rate * (rounds - stage.rounds) for stage in own if stage.rounds <= rounds)
        for each, own in stages.items()
    }
    most, luck = max(final.values()), 1 + _LUCK_A_ROUND * rounds
    odds = {each: math.exp((amount - most) / luck) for each, amount in final.items()}
    return odds[seat] / sum(odds.values())


def _gold_with_roll(state: State) -> dict[int, float]:
    """Dice that are rolled but not yet picked count as the mean of their readings."""
    readings = income.assignments(state.dice) if state.phase == "pick" else []
    payouts = [income.payout(state.board, reading) for reading in readings]
    return {
        seat: state.gold[seat] + sum(paid.get(seat, 0) / len(payouts) for paid in payouts) for seat in state.playing
    }


def _stages(gold: float, rate: float, players: int) -> Iterator[_Stage]:
    """Now, and after each further city, if they are built as soon as they can be paid for."""
    rounds = 0.0
    for _ in range(_MOST_CITIES + 1):
        yield _Stage(rounds, gold, rate)
        rounds += max(0, _CITY_COST - gold) / rate
        gold = max(0, gold - _CITY_COST)
        rate += _CITY_GOLD * (players + _PICK_BONUS) / FACES**2
