"""What is stored about a game, and the facts that follow from it."""

from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from gm_bot.api import Offer, Offers, QuickModel
from gm_bot.games.startups.rules.board import (
    CTO_LEVEL,
    FIELDS,
    HIRE_COSTS,
    LAP_MONEY,
    MOST_COUNTERS,
    REQUESTS_PER_TURN,
    SQUARES,
    STARTUPS,
    TAX,
    TAXED_DOUBLE,
)

PAYMENTS_KEPT = 4  # for each seat
Reason = Literal["lap", "tax", "fee", "purchase", "hire", "takeover", "deal", "buyout", "penalty"]


class Sale(BaseModel, frozen=True):
    """The terms of a request, as stored. Of its two parties, the buyer is the one who does not own `square`."""

    square: int
    price: int | None = None  # None for the fixed price of a takeover
    swap: int | None = None
    counters: int = 0  # the counter-offers that led to these terms


# Pydantic lets a generic model be pickled, as a view is for a worker process, only if a module names it like this.
Request = Offer[Sale]
Requests = Offers[Sale]


class Deal(NamedTuple):
    """The buyer gets `square`. The seller gets `price`, and in a swap the buyer's start-up on `swap`."""

    buyer: int
    seller: int
    square: int
    price: int
    swap: int | None = None

    @property
    def squares(self) -> list[int]:
        return [self.square] if self.swap is None else [self.square, self.swap]

    def other(self, seat: int) -> int:
        return self.seller if seat == self.buyer else self.buyer

    def gained_by(self, seat: int) -> int | None:
        return self.square if seat == self.buyer else self.swap

    def at(self, price: int) -> "Deal":
        """The same exchange at another price. Below 0, the other party to the swap pays, and so is the buyer."""
        if price < 0 and self.swap is not None:
            return Deal(self.seller, self.buyer, self.swap, -price, self.square)
        return self._replace(price=price)


class Rejection(BaseModel, frozen=True):
    """How often, and how lately, a start-up's present owner has refused it to one buyer."""

    buyer: int
    square: int
    times: int
    round: int


class Ending(BaseModel, frozen=True):
    kind: Literal["bankruptcy", "resignation", "round cap"]
    loser: int | None = None  # who went bankrupt or resigned


class Payment(NamedTuple):
    """A tuple, so that it takes little room in a stored state. None stands for the bank."""

    reason: Reason
    payer: int | None
    payee: int | None
    amount: int
    square: int  # the one that it was for, or where the roll stopped

    def involves(self, seat: int) -> bool:
        return seat in (self.payer, self.payee)


class State(QuickModel):
    """Nothing in Startups is secret, so every view holds all of this."""

    rounds: int  # 0 for no cap
    round: int = 1
    mover: int = 0  # whose turn it is
    phase: Literal["roll", "buy", "done"] = "roll"
    doubles: int = 0  # rolled in this turn
    last_roll: tuple[int, int] | None = None
    cash: list[int]  # by seat
    squares: list[int]  # by seat
    owners: list[int | None]  # by square
    levels: list[int]  # by square
    requests: Requests
    asked_for: list[int]  # the squares that the mover has requested in this turn
    asked_out_of_turn: list[tuple[int, int]] = []  # likewise for the others, as (seat, square)
    rejections: list[Rejection]  # no rule reads these: they keep computers and hints from repeating a request
    ending: Ending | None = None
    payments: list[Payment] = []  # each seat's latest few, oldest first, for explanations
    takeovers_anytime: bool = False
    most_requests: int = REQUESTS_PER_TURN  # by one seat in one turn; 0 for no cap
    rerolls_third_double: bool = False
    bankrupt_may_win: bool = False
    allows_deals: bool = False
    buyout_premium: int = 0  # 0 for no buyouts
    stagger: int = 0
    penalty_percent: int = 0
    moves_in_turn: int = 0  # by whoever was awaited, each of which restarts their clock

    @property
    def seats(self) -> range:
        return range(len(self.cash))

    @property
    def request(self) -> Request | None:
        """The takeover request that the turn is paused for."""
        return self.requests.open[0] if self.requests.open else None

    @property
    def deal(self) -> Deal | None:
        """What accepting the request would do."""
        if not (request := self.request):
            return None
        terms, buyer, seller = request.terms, request.proposer, request.parties[0]
        if self.owners[terms.square] == buyer:
            buyer, seller = seller, buyer
        price = STARTUPS[terms.square].takeover_price if terms.price is None else terms.price
        return Deal(buyer, seller, terms.square, price, terms.swap)

    @property
    def may_counter(self) -> bool:
        return self.allows_deals and self.request is not None and self.request.terms.counters < MOST_COUNTERS

    @property
    def awaited(self) -> int:
        return requests[0].parties[0] if (requests := self.requests.open) else self.mover

    @property
    def rolls_again(self) -> bool:
        """Whether the roll just made was a double that earns another."""
        is_double = self.doubles > 0 and (roll := self.last_roll) is not None and roll[0] == roll[1]
        return is_double and (self.rerolls_third_double or self.doubles < TAXED_DOUBLE)

    @property
    def taxes_next_double(self) -> bool:
        return (self.doubles + 1) % TAXED_DOUBLE == 0

    @property
    def barred(self) -> int | None:
        """Who cannot win, for the way that they ended the game."""
        if not self.ending or (self.ending.kind == "bankruptcy" and self.bankrupt_may_win):
            return None
        return self.ending.loser

    @property
    def last_roller(self) -> int | None:
        """Who made `last_roll`: the mover, unless their turn has had no roll yet."""
        if self.last_roll is None:
            return None
        went_bankrupt = self.ending is not None and self.ending.kind == "bankruptcy"
        has_rolled = self.phase != "roll" or self.doubles or went_bankrupt
        return self.mover if has_rolled else (self.mover - 1) % len(self.seats)

    @property
    def is_last_turn(self) -> bool:
        return self.round == self.rounds and self.mover == self.seats[-1]

    def latest_payments(self, seat: int) -> list[Payment]:
        return [payment for payment in self.payments if payment.involves(seat)][-PAYMENTS_KEPT:]

    def owned_by(self, seat: int) -> list[int]:
        return [square for square, owner in enumerate(self.owners) if owner == seat]

    def lacking(self, seat: int, field: str) -> list[int]:
        """The squares of a field that the seat does not own."""
        owners = self.owners
        return [square for square in FIELDS[field] if owners[square] != seat]

    def completes_field(self, seat: int, square: int) -> bool:
        return self.lacking(seat, STARTUPS[square].field) == [square]

    def is_locked(self, field: str) -> bool:
        """A field with any staff can never be taken over."""
        return any(self.levels[square] for square in FIELDS[field])

    def fee(self, square: int) -> int:
        """What a rival of the owner pays for stopping here."""
        startup, owner, level = STARTUPS[square], self.owners[square], self.levels[square]
        is_doubled = not level and owner is not None and startup.field in self.whole_fields(owner)
        return startup.fees[level] * (2 if is_doubled else 1)

    def fees_payable(self, seat: int) -> list[int]:
        """By square, what the seat would pay for stopping there."""
        return [0 if owner in (None, seat) else self.fee(square) for square, owner in enumerate(self.owners)]

    def ruinous_rolls(self) -> int:
        """How many of the 36 rolls would now bankrupt the mover."""
        fees, ruinous = self.fees_payable(self.mover), 0
        for first, second in product(range(1, 7), repeat=2):
            laps, square = divmod(self.squares[self.mover] + first + second, SQUARES)
            tax = TAX if first == second and self.taxes_next_double else 0
            ruinous += fees[square] > max(0, self.cash[self.mover] + laps * LAP_MONEY - tax)
        return ruinous

    def worth(self, seat: int) -> int:
        owners, levels = self.owners, self.levels
        owned = [startup for square, startup in STARTUPS.items() if owners[square] == seat]
        return self.cash[seat] + sum([each.price + levels[each.square] * HIRE_COSTS[each.field] for each in owned])

    def least_staffed(self, field: str) -> list[int]:
        """The squares on which even staffing allows the field's next hire."""
        lowest = min(self.levels[square] for square in FIELDS[field])
        return [square for square in FIELDS[field] if self.levels[square] == lowest < CTO_LEVEL]

    def hiring_order(self, field: str) -> list[int]:
        """The square of each hire still to be made in the field: lowest level first, then lowest square."""
        return [square for level in range(CTO_LEVEL) for square in FIELDS[field] if self.levels[square] <= level]

    def vacancies(self, field: str) -> int:
        squares = FIELDS[field]
        return CTO_LEVEL * len(squares) - sum(self.levels[squares[0] : squares[-1] + 1])

    def whole_fields(self, seat: int) -> tuple[str, ...]:
        return _whole_fields(seat, *self.owners)

    def affordable_hires(self, seat: int) -> dict[str, int]:
        """The fields in which the seat can hire now, with the most hires that it could make in each."""
        hires = {}
        for field in _whole_fields(seat, *self.owners):
            if most := min(self.vacancies(field), self.cash[seat] // HIRE_COSTS[field]):
                hires[field] = most
        return hires

    def unlocked_rival_startups(self, seat: int) -> list[int]:
        return [
            square
            for square, owner in enumerate(self.owners)
            if owner is not None and owner != seat and not self.is_locked(STARTUPS[square].field)
        ]

    def requested_by(self, seat: int) -> list[int]:
        """The squares that the seat has asked for in this turn."""
        if seat == self.mover:
            return self.asked_for
        return [square for buyer, square in self.asked_out_of_turn if buyer == seat]

    def has_requests_left(self, seat: int) -> bool:
        return not self.most_requests or len(self.requested_by(seat)) < self.most_requests

    def unlocked_startups(self, seat: int) -> list[int]:
        return [square for square in self.owned_by(seat) if not self.is_locked(STARTUPS[square].field)]

    def is_time_to_ask(self, seat: int) -> bool:
        return not self.request and (self.takeovers_anytime or (seat == self.mover and self.phase != "buy"))

    def askable(self, seat: int) -> list[int]:
        """The start-ups that the seat may ask for at this moment, if it can pay what it offers."""
        if not self.is_time_to_ask(seat) or not self.has_requests_left(seat):
            return []
        return [square for square in self.unlocked_rival_startups(seat) if square not in self.requested_by(seat)]

    def takeover_targets(self, seat: int) -> list[int]:
        """Those that it may ask for at the fixed price."""
        return [square for square in self.askable(seat) if STARTUPS[square].takeover_price <= self.cash[seat]]

    def swaps(self, seat: int) -> list[tuple[int, int]]:
        """Each start-up that the seat may offer now, with one that it may ask for in return."""
        if not self.allows_deals:
            return []
        wanted = self.askable(seat)
        if self.request and self.may_counter and seat == self.awaited:
            wanted = self.unlocked_startups(self.request.proposer)
        return list(product(self.unlocked_startups(seat), wanted))

    def buyout_price(self, square: int) -> int:
        return STARTUPS[square].price + self.buyout_premium

    def buyout_targets(self, seat: int) -> list[int]:
        if not self.buyout_premium or not self.is_time_to_ask(seat):
            return []
        return [
            square
            for square in self.unlocked_rival_startups(seat)
            if self.buyout_price(square) <= self.cash[seat] and self.completes_field(seat, square)
        ]

    def deal_for(self, buyer: int, square: int, price: int, swap: int | None = None) -> Deal:
        seller = self.owners[square]
        assert seller is not None
        return Deal(buyer, seller, square, 0, swap).at(price)

    def field_won(self, deal: Deal, seat: int) -> str | None:
        """The field, if any, that the deal would complete for one of its parties."""
        square = deal.gained_by(seat)
        if square is None or not self.completes_field(seat, square):
            return None
        field = STARTUPS[square].field
        return None if deal.gained_by(deal.other(seat)) in FIELDS[field] else field

    def penalty(self, deal: Deal) -> int:
        """What the seller would pay for turning down a request on these terms. Counter-offers are free to refuse."""
        request = self.request
        if not self.penalty_percent or deal.swap is not None or (request and request.terms.counters):
            return 0
        is_bid = (not request or request.proposer == deal.buyer) and self.completes_field(deal.buyer, deal.square)
        return min(deal.price * self.penalty_percent // 100, self.cash[deal.seller]) if is_bid else 0

    def spendable(self, seat: int) -> int:
        """The cash that new terms may ask of a seat. A bid's penalty is paid before any counter-offer."""
        deal = self.deal
        return (self.after_penalty(deal, self.penalty(deal)) if deal else self).cash[seat]

    def rejection(self, buyer: int, square: int) -> Rejection | None:
        return next((past for past in self.rejections if (past.buyer, past.square) == (buyer, square)), None)

    def after_purchase(self, square: int, buyer: int) -> Self:
        """The cash and owners that buying an ownerless start-up would leave."""
        cash, owners = list(self.cash), list(self.owners)
        cash[buyer] -= STARTUPS[square].price
        owners[square] = buyer
        return self.model_copy(update={"cash": cash, "owners": owners})

    def after_deal(self, deal: Deal) -> Self:
        """The cash and owners that the deal would leave."""
        cash, owners = list(self.cash), list(self.owners)
        cash[deal.buyer] -= deal.price
        cash[deal.seller] += deal.price
        owners[deal.square] = deal.buyer
        if deal.swap is not None:
            owners[deal.swap] = deal.seller
        return self.model_copy(update={"cash": cash, "owners": owners})

    def after_penalty(self, deal: Deal, amount: int) -> Self:
        """The cash that the seller's refusal would leave."""
        cash = list(self.cash)
        cash[deal.buyer] += amount
        cash[deal.seller] -= amount
        return self.model_copy(update={"cash": cash})

    def after_hires(self, seat: int, field: str, count: int) -> Self:
        """The cash and staff that those hires would leave."""
        cash, levels = list(self.cash), list(self.levels)
        cash[seat] -= count * HIRE_COSTS[field]
        for square in self.hiring_order(field)[:count]:
            levels[square] += 1
        return self.model_copy(update={"cash": cash, "levels": levels})

    def ranking(self) -> list[int]:
        """Every seat, richest first, and last of all the one who cannot win."""
        return sorted(self.seats, key=lambda seat: (seat == self.barred, -self.worth(seat), -self.cash[seat]))

    def winners(self) -> list[int]:
        """The richest of those who can win. Cash settles equal worth."""
        standing = {seat: (self.worth(seat), self.cash[seat]) for seat in self.seats if seat != self.barred}
        return [seat for seat in standing if standing[seat] == max(standing.values())]


@lru_cache(maxsize=4096)  # it is asked after every move of a search, and owners seldom change
def _whole_fields(seat: int, *owners: int | None) -> tuple[str, ...]:
    return tuple(field for field, squares in FIELDS.items() if all(owners[square] == seat for square in squares))
