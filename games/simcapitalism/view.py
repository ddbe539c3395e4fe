"""What one player, or a spectator, may know."""

from pydantic import BaseModel

from gm_bot.games.simcapitalism.scoring import Breakdown, final_prestige, public_prestige
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, Orders, Phase, RoundRecord, SettledBid, State


class Holdings(BaseModel):
    """A corporation as everybody sees it."""

    factories: int
    contracts: dict[Contract, int]
    band: int
    final_cash: int | None  # once the game is over
    prestige: Breakdown  # without the cash bonuses until then
    resigned: bool

    @property
    def total_prestige(self) -> int:
        return sum(self.prestige.values())


class Books(BaseModel):
    """A corporation's secrets, for its owner."""

    seat: int
    awaited: bool
    cash: int
    orders: Orders
    last_bid: SettledBid | None
    income: int | None
    taxes_borne: int
    taxing: list[int]  # the victim of each tax, as last chosen

    @property
    def highest_bid(self) -> int:
        return self.cash - self.orders.held_for_factories

    @property
    def most_factories(self) -> int:
        return (self.cash - self.orders.held_for_bid) // FACTORY_COST


class View(BaseModel):
    """It leaves who is awaited to the host, so that no order changes what a spectator sees until the phase closes."""

    round: int
    rounds: int
    phase: Phase
    offer: dict[Contract, int]
    minimums: dict[Contract, int]
    holdings: list[Holdings]  # by seat
    history: list[RoundRecord]
    books: Books | None  # None for a spectator

    @property
    def mine(self) -> Books:
        assert self.books is not None, "a spectator has no books"
        return self.books

    def playing(self) -> dict[int, Holdings]:
        return {seat: firm for seat, firm in enumerate(self.holdings) if not firm.resigned}

    def rivals(self) -> dict[int, Holdings]:
        return {seat: firm for seat, firm in self.playing().items() if seat != self.mine.seat}


def view_of(state: State, viewer: int | None) -> View:
    over = state.phase == "over"
    prestige = final_prestige(state) if over else public_prestige(state)
    return View(
        round=state.round,
        rounds=state.rounds,
        phase=state.phase,
        offer=state.offer,
        minimums=state.minimums(),
        holdings=[
            Holdings(
                factories=firm.factories,
                contracts=firm.contracts,
                band=firm.band,
                final_cash=firm.cash if over else None,
                prestige=prestige.get(seat, {}),
                resigned=firm.resigned_in is not None,
            )
            for seat, firm in enumerate(state.corporations)
        ],
        history=state.history,
        books=None if viewer is None else books_of(state, viewer),
    )


def books_of(state: State, seat: int) -> Books:
    firm = state.corporations[seat]
    return Books(
        seat=seat,
        awaited=seat in state.awaited(),
        cash=firm.cash,
        orders=firm.orders,
        last_bid=firm.last_bid,
        income=firm.income,
        taxes_borne=firm.taxes_borne,
        taxing=state.taxes_from(seat),
    )
