"""A quick game to the end, for the hard player: no text, no bargaining, and rules of thumb for every decision."""

import copy
from random import Random
from typing import Self

from gm_bot.games.startups.players.evaluation import HIRES_AFTER_BUYOUT, RESERVE
from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, HIRE_COSTS, LAP_MONEY, SQUARES, STARTUPS, TAXED_DOUBLE
from gm_bot.games.startups.state import Position

_ROLLS = [(first + second, first == second) for first in range(1, 7) for second in range(1, 7)]
_PRICES = [STARTUPS[square].price if square in STARTUPS else 0 for square in range(SQUARES)]
_MOST_ROUNDS = 30  # where the game has no cap
_ROUNDS_AFTER_BUYOUT = 12  # shared among the rivals, whose fees must repay it


class Playout:
    """It copies what it changes, so the position is left alone. Tax is too small to matter."""

    def __init__(self, position: Position) -> None:
        self._start = position
        self._cash, self._owners, self._levels = list(position.cash), list(position.owners), list(position.levels)
        self._assets = [position.worth(seat) - position.cash[seat] for seat in position.seats]
        self._fees = [position.fee(square) if square in STARTUPS else 0 for square in range(SQUARES)]
        self._hires: list[list[int]] = [[] for _ in position.seats]  # by seat, the squares still to be staffed
        self._gaps: list[list[int]] = [[] for _ in position.seats]  # by seat, the squares that it could buy out
        self._reserves = [0.0 for _ in position.seats]
        self._survey()

    def copy(self) -> Self:
        """Far quicker than reading the position again."""
        twin = copy.copy(self)
        twin._cash, twin._owners, twin._levels = self._cash[:], self._owners[:], self._levels[:]
        twin._assets, twin._fees, twin._reserves = self._assets[:], self._fees[:], self._reserves[:]
        twin._hires, twin._gaps = [each[:] for each in self._hires], [each[:] for each in self._gaps]
        return twin

    def winner(self, decider: int, rng: Random) -> int:
        """`decider` has just chosen, so in this turn it adds no buyout to that choice, and no hire to its hires."""
        start, cash, owners, fees = self._start, self._cash, self._owners, self._fees
        squares, seats, random = list(start.squares), len(cash), rng.random
        rounds = min(start.rounds - start.round, _MOST_ROUNDS) if start.rounds else _MOST_ROUNDS
        turns = (rounds + 1) * seats
        has_rolled = start.phase != "roll" and not start.rolls_again
        first_buyout = start.mover + (has_rolled or start.mover == decider)
        last_buyout = turns - _ROUNDS_AFTER_BUYOUT * seats / (seats - 1)
        has_hired = start.phase == "done" and [(p.reason, p.payer) for p in start.payments[-1:]] == [("hire", decider)]
        first_hire = start.mover + has_hired
        if start.phase == "buy":
            self._buy(start.mover, squares[start.mover])
        for turn in range(start.mover, turns):
            seat = turn % seats
            if self._gaps[seat] and first_buyout <= turn < last_buyout:
                self._buy_out(seat)
            for _ in range(0 if has_rolled and turn == start.mover else TAXED_DOUBLE):
                total, is_double = _ROLLS[int(random() * 36)]
                square = squares[seat] + total
                if square >= SQUARES:
                    square -= SQUARES
                    cash[seat] += LAP_MONEY
                squares[seat], owner = square, owners[square]
                if owner is None:
                    self._buy(seat, square)
                elif owner != seat:
                    if fees[square] > cash[seat]:
                        cash[owner], cash[seat] = cash[owner] + cash[seat], 0
                        return self._richest(None if start.bankrupt_may_win else seat)
                    cash[owner] += fees[square]
                    cash[seat] -= fees[square]
                if not is_double:
                    break
            if self._hires[seat] and turn >= first_hire:
                self._hire(seat)
        return self._richest(None)

    def _richest(self, barred: int | None) -> int:
        seats = (seat for seat in range(len(self._cash)) if seat != barred)
        return max(seats, key=lambda seat: self._cash[seat] + self._assets[seat])

    def _buy(self, seat: int, square: int) -> None:
        if 0 < _PRICES[square] <= self._cash[seat]:
            self._cash[seat] -= _PRICES[square]
            self._take(seat, square)

    def _buy_out(self, seat: int) -> None:
        for square in self._gaps[seat]:
            price, owner = _PRICES[square] + self._start.buyout_premium, self._owners[square]
            staff = HIRES_AFTER_BUYOUT * HIRE_COSTS[STARTUPS[square].field]
            if owner is not None and self._cash[seat] >= price + staff + self._reserves[seat]:
                self._cash[seat] -= price
                self._cash[owner] += price
                self._assets[owner] -= _PRICES[square]
                self._take(seat, square)
                return

    def _take(self, seat: int, square: int) -> None:
        self._owners[square] = seat
        self._assets[seat] += _PRICES[square]
        self._survey()

    def _hire(self, seat: int) -> None:
        hires, cash, spare = self._hires[seat], self._cash, self._cash[seat] - self._reserves[seat]
        while hires and (cost := HIRE_COSTS[STARTUPS[hires[0]].field]) <= spare:
            square = hires.pop(0)
            spare -= cost
            cash[seat] -= cost
            self._assets[seat] += cost
            self._levels[square] += 1
            self._set_fee(seat, square, STARTUPS[square].fees[self._levels[square]])

    def _set_fee(self, owner: int, square: int, fee: int) -> None:
        self._fees[square] = fee
        for seat, reserve in enumerate(self._reserves):
            if seat != owner and reserve < RESERVE * fee:
                self._reserves[seat] = RESERVE * fee

    def _survey(self) -> None:
        """Work out what follows from who owns what."""
        for each in (*self._hires, *self._gaps):
            each.clear()
        for squares in FIELDS.values():
            holders = [self._owners[square] for square in squares]
            for seat in set(holders) - {None}:
                assert seat is not None
                held = holders.count(seat)
                if held == len(squares):
                    levels = self._levels
                    self._hires[seat] += [s for level in range(CTO_LEVEL) for s in squares if levels[s] <= level]
                    for square in squares:
                        fees = STARTUPS[square].fees
                        self._set_fee(seat, square, fees[levels[square]] if levels[square] else 2 * fees[0])
                elif held == len(squares) - 1 and self._start.buyout_premium:
                    self._gaps[seat] += [square for square in squares if self._owners[square] != seat]
