"""What the dice are likely to do."""

from gm_bot.games.startups.rules.board import LAP_MONEY, SQUARES

STOPS_PER_TURN = (1 + 1 / 6 + 1 / 36) / SQUARES
"""How often a seat stops on any one square in the long run, counting the rolls that doubles add."""

LAP_MONEY_PER_TURN = 7 * STOPS_PER_TURN * LAP_MONEY

_TOTALS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
_NEXT_STOPS = [
    [((start + total) % SQUARES, LAP_MONEY * (start + total >= SQUARES), chance) for total, chance in _TOTALS.items()]
    for start in range(SQUARES)
]
"""From each square: where one roll may stop, the lap money that it collects, and its chance."""

_SECOND_ROLL = (0, 1 / 6, 0.6)  # its weight, by the turns left: it takes a double, or much may change before it


def next_rolls(start: int, cash: int, fees: tuple[int, ...], turns: int) -> tuple[float, list[tuple[int, float]]]:
    """The chance of meeting an unpayable fee within two rolls, and the fee to expect at each square from the first."""
    if not turns:
        return 0.0, []
    stops, dearest, risk = _NEXT_STOPS[start], max(fees), 0.0
    for square, lap_money, chance in stops if cash < 2 * dearest else ():
        left = cash + lap_money - fees[square]
        if left < 0:
            risk += chance
        elif left < dearest:
            later = sum([odds for stop, income, odds in _NEXT_STOPS[square] if left + income < fees[stop]])
            risk += _SECOND_ROLL[turns] * chance * later
    return risk, [(square, chance * fees[square]) for square, _, chance in stops if fees[square]]
