"""The game's figures, its options and all that is stored about a game in progress."""

from functools import lru_cache, partial
from random import Random
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from gm_bot.api import Options, QuickModel, Secret, Variant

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

    def with_bid(self, bid: SealedBid | None) -> "Orders":
        return _orders(bid, True, self.factories, self.purchase_given)

    def with_purchase(self, count: int) -> "Orders":
        return _orders(self.bid, self.bid_given, count, True)

    def completed(self) -> "Orders":
        return _orders(self.bid, True, self.factories, True)


NO_ORDERS = Orders()


@lru_cache(maxsize=1024)  # imagined games give the same few again and again
def _orders(bid: SealedBid | None, bid_given: bool, factories: int, purchase_given: bool) -> Orders:
    return Orders(bid=bid, bid_given=bid_given, factories=factories, purchase_given=purchase_given)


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


def _other_cash(state: "State", seat: int, rng: Random) -> int:
    return state.corporations[seat].band + rng.randrange(BAND_WIDTH)


def _other_bid(state: "State", seat: int, rng: Random) -> Orders:
    """Low bids are favoured: they are the ones that lose, and so must stay secret after the close."""
    orders, contract = state.corporations[seat].orders, rng.choice([None, *state.offer])
    bid = SealedBid(contract, state.minimums()[contract] + int(rng.expovariate(0.2))) if contract else None
    return orders.with_bid(bid) if orders.bid_given else orders


def _other_purchase(state: "State", seat: int, rng: Random) -> Orders:
    orders, cash = state.corporations[seat].orders, state.corporations[seat].cash
    return orders.with_purchase(rng.randint(0, orders.most_factories(cash))) if orders.purchase_given else orders


def _other_losing_bid(state: "State", seat: int, rng: Random) -> SettledBid | None:
    if last := state.corporations[seat].last_bid:
        return last if last.verdict == "won" else None
    return SettledBid(bid=SealedBid(rng.choice(CONTRACTS), rng.randint(5, 20)), verdict="outbid")


def _other_targets(state: "State", seat: int, rng: Random) -> list[int]:
    firm = state.corporations[seat]
    others = rng.choices(list(state.playing()), k=rng.randint(0, firm.contracts["government"]))
    return firm.targets if state.taxes_are_public and state.phase == "bid" else others


def _other_production(state: "State", seat: int, rng: Random) -> Production | None:
    made = state.corporations[seat].production
    return made and made.model_copy(update={"bases": made.bases + 2, "to_taxes": made.to_taxes + 1})


_own = partial(Secret, owner="holder")


class Corporation(QuickModel):
    factories: int = STARTING_FACTORIES
    contracts: dict[Contract, int] = Field(default_factory=lambda: dict.fromkeys(CONTRACTS, 0))
    resigned_in: int | None = None  # a round
    must_target: bool = False
    cash: Annotated[int, _own("cash", draw=_other_cash)] = STARTING_CASH  # below 0 only with `losses`
    orders: Annotated[Orders, _own("bid", draw=_other_bid), _own("purchase", draw=_other_purchase)] = NO_ORDERS
    last_bid: Annotated[SettledBid | None, _own("losing bid", draw=_other_losing_bid)] = None
    targets: Annotated[list[int], _own("targets", draw=_other_targets)] = []  # kept, since a time-out repeats them
    income: Annotated[int | None, _own("income", among=range(50))] = None  # of this round, once it is produced
    taxes_borne: Annotated[int, _own("income", among=range(3))] = 0
    production: Annotated[Production | None, _own("income", draw=_other_production)] = None  # the latest

    @property
    def band(self) -> int:
        return band_of(self.cash)


class RoundRecord(BaseModel, frozen=True):
    """What everybody knew when a round closed. The last three lists go by seat."""

    offer: dict[Contract, int]
    sales: list[Sale]
    factories: list[int]
    bands: list[int]
    prestige: list[int | None]  # without the cash bonuses; None after resigning


class State(QuickModel):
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
        firms = enumerate(self.corporations)
        if self.phase != "bid":
            return [seat for seat, firm in firms if firm.must_target and self.phase == "target"]
        return [seat for seat, firm in firms if not firm.orders.finished and firm.resigned_in is None]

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


def may_save(number: int, rounds: int) -> bool:
    """Before the last two rounds, a factory is always worth more than its price."""
    return rounds - number < 2
