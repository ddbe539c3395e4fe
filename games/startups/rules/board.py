"""The board and its prices, from the GitHub repository davekennedy1/Technopoly. Money is whole pounds."""

from dataclasses import dataclass

from gm_bot.api import Refusal

SQUARES = 12
INVEST_NI = 0
RUNWAY = 6

ROUNDS = 25
STARTING_CASH = 150_000
LAP_MONEY = 20_000
TAX = 1_000
TAXED_DOUBLE = 3
TAKEOVER_PERCENT = 120
REQUESTS_PER_TURN = 3
MOST_COUNTERS = 2  # to one request
LEAST_OFFER = 1_000  # so that no amount can be read as a square
CTO_LEVEL = 4  # levels 1 to 3 count developers
MOST_HIRES = 12  # enough to staff the largest field from nothing
HOUSE_PENALTY = 25  # percent of a refused bid
HOUSE_BUYOUT = 100_000
HOUSE_STAGGER = 20_000


@dataclass(frozen=True, slots=True)
class Startup:
    square: int
    name: str
    key: str
    field: str
    price: int
    fees: tuple[int, int, int, int, int]  # by level

    @property
    def takeover_price(self) -> int:
        return self.price * TAKEOVER_PERCENT // 100


HIRE_COSTS = {"web": 5_000, "fintech": 10_000, "cloud": 15_000, "ai": 20_000}

STARTUPS = {
    startup.square: startup
    for startup in (
        Startup(1, "Artisan Web", "artisan", "web", 12_000, (800, 4_000, 10_000, 30_000, 45_000)),
        Startup(2, "Reflex Studios", "reflex", "web", 12_000, (800, 4_000, 10_000, 30_000, 45_000)),
        Startup(3, "Deloitte", "deloitte", "fintech", 18_000, (1_400, 7_000, 20_000, 55_000, 75_000)),
        Startup(4, "PWC", "pwc", "fintech", 18_000, (1_400, 7_000, 20_000, 55_000, 75_000)),
        Startup(5, "Pearson", "pearson", "fintech", 20_000, (1_600, 8_000, 22_000, 60_000, 80_000)),
        Startup(7, "Rapid7", "rapid7", "cloud", 26_000, (2_200, 11_000, 33_000, 80_000, 97_500)),
        Startup(8, "Liberty IT", "liberty", "cloud", 26_000, (2_200, 11_000, 33_000, 80_000, 97_500)),
        Startup(9, "Cloud Migration 365", "migration", "cloud", 28_000, (2_400, 12_000, 36_000, 85_000, 102_500)),
        Startup(10, "HAL Robotics", "hal", "ai", 32_000, (2_800, 15_000, 45_000, 100_000, 120_000)),
        Startup(11, "IC Resources", "ic", "ai", 35_000, (3_500, 17_500, 50_000, 110_000, 130_000)),
    )
}

FIELDS = {field: tuple(s.square for s in STARTUPS.values() if s.field == field) for field in HIRE_COSTS}
"""The squares of each field, lowest first."""

SQUARE_NAMES = {INVEST_NI: "Invest NI", RUNWAY: "Runway"} | {s.square: s.name for s in STARTUPS.values()}


def startup_on(square: int) -> Startup:
    if square not in STARTUPS:
        raise Refusal(f"{SQUARE_NAMES.get(square, 'That')} is not a start-up.", cures=["board"])
    return STARTUPS[square]
