"""The game's figures, its options and all that is stored about a game in progress."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from gm_bot.api import Options, Variant

Contract = Literal["art", "science", "government"]
CONTRACTS: tuple[Contract, ...] = ("art", "science", "government")
Phase = Literal["target", "bid", "over"]
Verdict = Literal["won", "outbid", "lost tie"]

STARTING_CASH = 20
STARTING_FACTORIES = 1
FACTORY_COST = 10
MINIMUM_RISE = 3
BAND_WIDTH = 20

_OpeningMinimum = Annotated[int, Field(ge=1, le=100)]


class SimCapitalismOptions(Options):
    # Factories multiply and each is rolled for, which is what limits the length.
    rounds: int = Field(10, ge=1, le=12, description="How many rounds, 1-12.")
    minbid: tuple[_OpeningMinimum, _OpeningMinimum, _OpeningMinimum] = Field(
        (10, 7, 5), description="Round 1's minimum bids for art, science and government, each 1-100."
    )
    rebid: bool = Field(True, description="Whether a bid can be changed.")
    taxes: Literal["secret", "public"] = Field("secret", description="Who taxes whom: secret or public.")
    losses: bool = Field(False, description="Whether a taxed factory can lose money.")


VARIANTS = {
    "original": Variant(
        "one final bid, public taxes, and factories that can lose money",
        {"rebid": "no", "taxes": "public", "losses": "yes"},
    )
}


class SealedBid(NamedTuple):
    contract: Contract
    amount: int


class Sale(NamedTuple):
    seat: int
    contract: Contract
    price: int


class Orders(BaseModel, frozen=True):
    """One seat's secret orders for this round. "No bid" and "buy 0" count as given."""

    bid: SealedBid | None = None
    bid_given: bool = False
    factories: int = 0
    purchase_given: bool = False

    @property
    def begun(self) -> bool:
        return self.bid_given or self.purchase_given

    @property
    def finished(self) -> bool:
        return self.bid_given and self.purchase_given

    @property
    def held_for_bid(self) -> int:
        return self.bid.amount if self.bid else 0

    @property
    def held_for_factories(self) -> int:
        return self.factories * FACTORY_COST

    @property
    def held(self) -> int:
        return self.held_for_bid + self.held_for_factories

    def highest_bid(self, cash: int) -> int:
        return cash - self.held_for_factories

    def most_factories(self, cash: int) -> int:
        return max(0, cash - self.held_for_bid) // FACTORY_COST


class SettledBid(BaseModel, frozen=True):
    bid: SealedBid
    verdict: Verdict


class Production(BaseModel, frozen=True):
    """Where one round's income came from."""

    round: int
    factories: int
    science_contracts: int
    taxes: int
    bases: int
    from_science: int
    to_taxes: int

    @property
    def income(self) -> int:
        return self.bases + self.from_science - self.to_taxes


class Corporation(BaseModel):
    factories: int = STARTING_FACTORIES
    contracts: dict[Contract, int] = Field(default_factory=lambda: dict.fromkeys(CONTRACTS, 0))
    resigned_in: int | None = None  # a round
    must_target: bool = False

    # The rest is secret.
    cash: int = STARTING_CASH  # below 0 only with `losses`
    orders: Orders = Orders()
    last_bid: SettledBid | None = None
    targets: list[int] = []  # as named; kept from round to round, because a time-out repeats them
    income: int | None = None  # of this round, once it has been produced
    taxes_borne: int = 0
    production: Production | None = None  # the latest

    @property
    def band(self) -> int:
        return band_of(self.cash)

    def is_awaited(self, phase: Phase) -> bool:
        if self.resigned_in is not None or phase == "over":
            return False
        return self.must_target if phase == "target" else not self.orders.finished


class RoundRecord(BaseModel, frozen=True):
    """What everybody knew when a round closed. The last three lists go by seat."""

    offer: dict[Contract, int]
    sales: list[Sale]
    factories: list[int]
    bands: list[int]
    prestige: list[int | None]  # without the cash bonuses; None after resigning


class State(BaseModel):
    rounds: int
    opening_minimums: dict[Contract, int]
    corporations: list[Corporation]  # by seat
    rebid: bool = True
    taxes_are_public: bool = False
    losses: bool = False
    round: int = 1
    phase: Phase = "bid"
    offer: dict[Contract, int] = {}  # how many of each type; empty unless bidding is open
    history: list[RoundRecord] = []

    def playing(self) -> dict[int, Corporation]:
        """Those who have not resigned, by seat."""
        return {seat: firm for seat, firm in enumerate(self.corporations) if firm.resigned_in is None}

    def awaited(self) -> list[int]:
        return [seat for seat, firm in enumerate(self.corporations) if firm.is_awaited(self.phase)]

    def minimums(self) -> dict[Contract, int]:
        rise = MINIMUM_RISE * (self.round - 1)
        return {contract: opening + rise for contract, opening in self.opening_minimums.items()}

    def has_final_bid(self, seat: int) -> bool:
        return not self.rebid and self.corporations[seat].orders.bid is not None

    def public_taxes_from(self, seat: int) -> list[int]:
        """Holders aim at the same time, so nothing shows until all have."""
        return self.taxes_from(seat) if self.taxes_are_public and self.phase == "bid" else []

    def taxes_from(self, seat: int) -> list[int]:
        """The victim of each of a seat's taxes: a single name takes them all, and several take one each."""
        firm = self.corporations[seat]
        victims = firm.targets * firm.contracts["government"] if len(firm.targets) == 1 else firm.targets
        return [victim for victim in victims if self.corporations[victim].resigned_in is None]


def band_of(cash: int) -> int:
    """All that others may know of an amount of cash: 33 is in the band that starts at 20."""
    return cash - cash % BAND_WIDTH
