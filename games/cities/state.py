"""The options and the stored state."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from gm_bot.api import Offers, Options, Result
from gm_bot.games.cities.rules.board import Board, board_of

Phase = Literal["place", "pick", "build", "trade", "over"]


class CitiesOptions(Options):
    rounds: int = Field(50, ge=1, le=200, description="The round after which the richest wins regardless, 1-200.")


class Deal(BaseModel):
    """The terms of a trade."""

    model_config = ConfigDict(frozen=True)

    cities: tuple[str, str]
    """The proposer's, then the partner's."""
    shares: dict[int, int]
    """Gold by seat, intermediaries included."""
    partner: int
    via: tuple[int, ...]


class ClosedOffer(BaseModel):
    model_config = ConfigDict(frozen=True)

    proposer: int
    parties: tuple[int, ...]
    rejected_by: int | None


class State(BaseModel):
    last_round: int
    gold: list[int]
    trade_income: list[list[int]]
    """`[a][b]` is all the gold that seat a has had from trades in which seat b took part."""
    resigned: list[int] = []
    roads: list[str] = []
    cities: dict[str, int] = {}
    """The owner of each."""

    round: int = 0
    """0 during set-up."""
    phase: Phase = "place"
    mover: int = 0
    """Whose turn it is or, in trading, was last."""
    dice: tuple[int, int] = (1, 1)
    activated: list[str] = []
    """The four squares that paid last."""
    result: Result | None = None

    offers: Offers[Deal] = Field(default_factory=Offers[Deal])
    # These three are emptied when a trading phase ends.
    closed_offers: list[ClosedOffer] = []
    used_cities: list[str] = []
    done_trading: list[int] = []

    @property
    def board(self) -> Board:
        return board_of(frozenset(self.roads), frozenset(self.cities.items()))

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.gold)) if seat not in self.resigned]
