"""What one seat, or a spectator, may know."""

from pydantic import BaseModel

from gm_bot.games.simcapitalism.rules.scoring import Breakdown, final_prestige, public_prestige
from gm_bot.games.simcapitalism.state import Contract, Orders, Phase, Production, RoundRecord, SettledBid, State


class Holdings(BaseModel):
    """A corporation as everybody sees it."""

    factories: int
    contracts: dict[Contract, int]
    band: int
    final_cash: int | None  # once the game is over
    prestige: Breakdown  # without the cash bonuses until then
    resigned: bool
    taxing: list[int]  # the victim of each of this round's taxes, where they are public

    @property
    def total_prestige(self) -> int:
        return sum(self.prestige.values())


class Secrets(BaseModel):
    """A corporation's secrets, for its owner."""

    seat: int
    awaited: bool
    cash: int
    orders: Orders
    has_final_bid: bool
    last_bid: SettledBid | None
    income: int | None
    taxes_borne: int
    production: Production | None
    taxing: list[int]  # the victim of each tax, as last chosen

    @property
    def highest_bid(self) -> int:
        return self.orders.highest_bid(self.cash)

    @property
    def most_factories(self) -> int:
        return self.orders.most_factories(self.cash)

    @property
    def free(self) -> int:
        return max(0, self.cash - self.orders.held)


class View(BaseModel):
    """It leaves who is awaited to the host, so that no order changes what a spectator sees until the phase closes."""

    round: int
    rounds: int
    phase: Phase
    rebid: bool
    taxes_are_public: bool
    losses: bool
    offer: dict[Contract, int]
    minimums: dict[Contract, int]
    holdings: list[Holdings]  # by seat
    history: list[RoundRecord]
    books: Secrets | None  # None for a spectator; the name is part of the JSON route

    @property
    def mine(self) -> Secrets:
        assert self.books is not None, "a spectator has no secrets"
        return self.books

    @property
    def is_playing(self) -> bool:
        """Whether this is the view of a seat that still has moves to make."""
        return self.phase != "over" and self.books is not None and not self.holdings[self.books.seat].resigned

    def known_taxers(self) -> list[int]:
        return [holder for holder, firm in enumerate(self.holdings) if self.mine.seat in firm.taxing]

    def affordable(self) -> dict[Contract, int]:
        """The minimum of each type on offer that the seat could bid on."""
        highest = self.mine.highest_bid
        return {contract: self.minimums[contract] for contract in self.offer if self.minimums[contract] <= highest}

    def playing(self) -> dict[int, Holdings]:
        return {seat: firm for seat, firm in enumerate(self.holdings) if not firm.resigned}

    def rivals(self) -> dict[int, Holdings]:
        return {seat: firm for seat, firm in self.playing().items() if seat != self.mine.seat}


def view_of(state: State, seat: int | None) -> View:
    over = state.phase == "over"
    prestige = final_prestige(state) if over else public_prestige(state)
    return View(
        round=state.round,
        rounds=state.rounds,
        phase=state.phase,
        rebid=state.rebid,
        taxes_are_public=state.taxes_are_public,
        losses=state.losses,
        offer=state.offer,
        minimums=state.minimums(),
        holdings=[
            Holdings(
                factories=firm.factories,
                contracts=firm.contracts,
                band=firm.band,
                final_cash=firm.cash if over else None,
                prestige=prestige.get(owner, {}),
                resigned=firm.resigned_in is not None,
                taxing=state.public_taxes_from(owner),
            )
            for owner, firm in enumerate(state.corporations)
        ],
        history=state.history,
        books=None if seat is None else _secrets_of(state, seat),
    )


def _secrets_of(state: State, seat: int) -> Secrets:
    firm = state.corporations[seat]
    return Secrets(
        seat=seat,
        awaited=seat in state.awaited(),
        cash=firm.cash,
        orders=firm.orders,
        has_final_bid=state.has_final_bid(seat),
        last_bid=firm.last_bid,
        income=firm.income,
        taxes_borne=firm.taxes_borne,
        production=firm.production,
        taxing=state.taxes_from(seat),
    )
