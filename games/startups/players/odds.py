"""What the dice are likely to do."""

from gm_bot.games.startups.rules.board import LAP_MONEY, SQUARES

_TOTALS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}

NEXT_STOPS = [
    [((start + total) % SQUARES, LAP_MONEY * (start + total >= SQUARES), chance) for total, chance in _TOTALS.items()]
    for start in range(SQUARES)
]
"""From each square: where one roll may stop, the lap money that it collects, and its chance."""

STOPS_PER_TURN = (1 + 1 / 6 + 1 / 36) / SQUARES
"""How often a seat stops on any one square in the long run, counting the rolls that doubles add."""


def bankruptcy_chance(start: int, cash: int, fees: list[int], second_roll_weight: float) -> float:
    """The chance of meeting an unpayable fee within two rolls. The second counts for less: much may change first."""
    dearest = max(fees)
    if cash >= 2 * dearest:
        return 0.0
    risk = 0.0
    for square, lap_money, chance in NEXT_STOPS[start]:
        left = cash + lap_money - fees[square]
        if left < 0:
            risk += chance
        elif left < dearest:
            later = sum(odds for stop, income, odds in NEXT_STOPS[square] if left + income < fees[stop])
            risk += second_roll_weight * chance * later
    return risk
