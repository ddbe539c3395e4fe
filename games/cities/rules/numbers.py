"""The numbers of the game."""

from typing import Literal

Piece = Literal["road", "city"]

MOST_PLAYERS = 6
GOLD_TO_WIN = 100

FACES = 5
CITY_PAYS = 5
EMPTY_PAYS = 3
ROAD_PAYS = 1

COST: dict[Piece, int] = {"road": 3, "city": 10}

TRADE_GOLD = 3
OFFERS_PER_ROUND = 8
LAST_ROUND = 50

DECISION_SECONDS = 60
TRADING_SECONDS = 120
