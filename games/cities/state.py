"""The options and the stored state."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from gm_bot.api import Offers, Options, QuickModel, Result, Variant
from gm_bot.games.cities.rules.board import Board, board_of
from gm_bot.games.cities.rules.numbers import LAST_ROUND, MOST_PLAYERS, OFFERS_PER_ROUND, Piece

Phase = Literal["place", "roll", "pick", "build", "trade", "over"]
Fees = Literal["shared", "any"]


class CitiesOptions(Options):
    rounds: int = Field(
        LAST_ROUND, ge=0, le=200, description="The round after which the richest wins, 1-200; 0 for none."
    )
    offers: int = Field(OFFERS_PER_ROUND, ge=0, le=99, description="Offers each a round, 1-99; 0 for no limit.")
    fees: Fees = Field("shared", description="shared: fees come out of a trade's 3 gold. any: or from your own.")
    withdraw: bool = Field(False, description="yes lets you take an offer back.")
    gold: tuple[Annotated[int, Field(ge=0, le=20)], ...] = Field(
        (0,), max_length=MOST_PLAYERS, description="Starting gold, 0-20, for each seat in order, such as 0,0,1."
    )
    links: int = Field(0, ge=0, le=20, description="Gold for linking to a rival, 1-20. Roads may then touch any city.")
    forfeit: bool = Field(False, description="yes: reject the larger share of a trade, and the proposer gets it.")


# The options' own defaults are those of stored games, and so cannot change.
HOUSE = {"withdraw": "yes", "links": "6", "forfeit": "yes", "gold": "0,1,1,1,2,2"}
VARIANTS = {
    "standard": Variant("the designer's game, with a last round and a limit on offers", {"withdraw": "yes"}),
    "original": Variant(
        "no round cap, any fee, and any number of offers",
        {"rounds": "0", "offers": "0", "fees": "any", "withdraw": "yes"},
    ),
    "house": Variant("linking and trading pay, even in a duel, and late seats start with gold", HOUSE),
}


class Hit(BaseModel):
    """An activated square that paid."""

    model_config = ConfigDict(frozen=True)

    square: str
    kind: Piece | Literal["empty"]
    gold: dict[int, int]
    """By seat."""


class Income(BaseModel):
    """What one roll paid. It is kept because building changes what the same roll would pay."""

    model_config = ConfigDict(frozen=True)

    roller: int
    assignment: tuple[int, int]
    hits: tuple[Hit, ...]


class Deal(BaseModel):
    """The terms of a trade."""

    model_config = ConfigDict(frozen=True)

    cities: tuple[str, str]
    """The proposer's, then the partner's."""
    shares: dict[int, int]
    """Gold by seat, intermediaries included. A trader who pays a fee out of their own gold has less than 0."""
    partner: int
    via: tuple[int, ...]


class ClosedOffer(BaseModel):
    model_config = ConfigDict(frozen=True)

    proposer: int
    parties: tuple[int, ...]
    rejected_by: int | None


class Rejections(BaseModel):
    """The offers from one player that another has turned down since they last traded."""

    model_config = ConfigDict(frozen=True)

    proposer: int
    seat: int
    count: int
    round: int
    """Of the latest."""


class State(QuickModel):
    last_round: int | None
    offer_limit: int | None = OFFERS_PER_ROUND
    fees: Fees = "shared"
    may_withdraw: bool = False
    link_gold: int = 0
    has_forfeits: bool = False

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
    incomes: list[Income] = []
    """Of the latest rolls, one for each player, oldest first."""
    windfalls: dict[int, int] = {}
    """What each seat has earned from rivals' rolls since its last move, for someone who does not read the channel."""
    result: Result | None = None

    offers: Offers[Deal] = Field(default_factory=Offers[Deal])
    rejections: list[Rejections] = []
    """No rule depends on them. They are the computer players' memory."""
    # These are cleared when a trading phase ends.
    closed_offers: list[ClosedOffer] = []
    used_cities: list[str] = []
    done_trading: list[int] = []
    trading_later: list[int] = []
    """Who is letting the others offer first."""
    is_later: bool = False
    """Whether the others have finished, so that those players are asked again."""

    @property
    def board(self) -> Board:
        return board_of(tuple(self.roads), tuple(self.cities.items()), len(self.gold), self.link_gold > 0)

    def rejections_of(self, proposer: int, seat: int) -> Rejections | None:
        return next((each for each in self.rejections if (each.proposer, each.seat) == (proposer, seat)), None)

    @property
    def is_last_round(self) -> bool:
        return self.round == self.last_round

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.gold)) if seat not in self.resigned]


class View(State):
    """Nothing in Cities is secret, so a view has the shape of the state and the rules' questions work on both."""

    viewer: int | None


class Imagined(State):
    """A computer's trial of a move. It stops once in the phase "roll", to be judged before the dice blur the move."""

    has_stopped: bool = False
