"""Worlds that differ in one secret, for the test that nothing leaks.

`bid`, `purchase`, `cash` and `targets` are revealed only at the moments that the rules say; the other facts never are.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from gm_bot.api import Move, Twin
from gm_bot.games.simcapitalism.commands import Bid, Buy, NoBid, NoTarget, Target
from gm_bot.games.simcapitalism.state import BAND_WIDTH, CONTRACTS, Orders, SealedBid, SettledBid, State


def twins_of(
    state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
) -> Iterator[Twin[State]]:
    rivals = [seat for seat in state.playing() if seat != viewer]
    for seat in rivals:
        # A bid or purchase of "max" shows exact cash by the player's own choice.
        if not (seat == mover and move and "max" in move.model_dump().values()):
            yield _other_cash(state, seat, rng)
        yield from _other_orders(state, seat, seat == mover, rng)
        yield from _other_income_and_losing_bid(state, seat, rng)
        if state.corporations[seat].contracts["government"] and not (state.taxes_are_public and state.phase == "bid"):
            yield Twin(f"targets/{seat}", _with(state, seat, targets=_some_targets(state, seat, rng)))
    if not state.taxes_are_public:
        yield from _other_taxers(state, [seat for seat in rivals if seat != mover])
    if mover in rivals and move:
        yield from _other_move(state, mover, move, rng)
        if isinstance(move, Target | NoTarget) and not state.taxes_are_public:
            yield from _other_taxer_of_move(state, mover, move, rivals)


def _other_cash(state: State, seat: int, rng: Random) -> Twin[State]:
    firm = state.corporations[seat]
    least = max(firm.band, firm.orders.held) if firm.orders.held else firm.band
    cash = rng.randrange(least, firm.band + BAND_WIDTH)
    return Twin(f"cash/{seat}", _with(state, seat, cash=cash))


def _other_orders(state: State, seat: int, is_mover: bool, rng: Random) -> Iterator[Twin[State]]:
    if state.phase != "bid":
        return
    orders = state.corporations[seat].orders
    if orders.bid_given:
        other = orders.model_copy(update={"bid": _some_bid(state, seat, rng)})
        yield Twin(f"bid/{seat}", _with(state, seat, orders=other))
    if orders.purchase_given:
        other = orders.model_copy(update={"factories": rng.randint(0, _most_factories(state, seat))})
        yield Twin(f"purchase/{seat}", _with(state, seat, orders=other))
    # That a player has not finished is public; how far they have got is not.
    if not orders.finished and not is_mover:
        other = rng.choice([Orders(), Orders(bid_given=True), Orders(purchase_given=True)])
        yield Twin(f"progress/{seat}", _with(state, seat, orders=other))


def _other_income_and_losing_bid(state: State, seat: int, rng: Random) -> Iterator[Twin[State]]:
    firm = state.corporations[seat]
    if firm.income is not None:
        income = firm.income + rng.randint(1, 5)
        yield Twin(f"income/{seat}", _with(state, seat, income=income, taxes_borne=rng.randint(0, 2)))
    if made := firm.production:
        other = made.model_copy(update={"bases": made.bases + 2, "to_taxes": made.to_taxes + 1})
        yield Twin(f"income/{seat}", _with(state, seat, production=other))
    if state.history and not (firm.last_bid and firm.last_bid.verdict == "won"):
        lost = SettledBid(bid=SealedBid(rng.choice(CONTRACTS), rng.randint(5, 20)), verdict="outbid")
        yield Twin(f"losing bid/{seat}", _with(state, seat, last_bid=None if firm.last_bid else lost))


def _other_taxers(state: State, seats: list[int]) -> Iterator[Twin[State]]:
    """Two holders trade targets. Everybody bears the same taxes, so not even a victim may notice."""
    for one, other in combinations(seats, 2):
        first, second = state.corporations[one], state.corporations[other]
        if first.contracts["government"] == second.contracts["government"] and first.targets != second.targets:
            traded = _with(_with(state, one, targets=second.targets), other, targets=first.targets)
            yield Twin(f"taxer/{one}/{other}", traded)


def _other_taxer_of_move(state: State, mover: int, move: Target | NoTarget, seats: list[int]) -> Iterator[Twin[State]]:
    """The same trade, with the targets that are being named now."""
    named = move.victims if isinstance(move, Target) else []
    taxes = state.corporations[mover].contracts["government"]
    for seat in seats:
        firm = state.corporations[seat]
        if seat != mover and firm.contracts["government"] == taxes >= len(named):
            yield Twin(f"taxer/{mover}/{seat}", _with(state, seat, targets=named), _targeting(firm.targets))


def _other_move(state: State, mover: int, move: Move, rng: Random) -> Iterator[Twin[State]]:
    if isinstance(move, Bid | NoBid):
        bid = _some_bid(state, mover, rng)
        yield Twin(f"bid/{mover}", state, Bid(contract=bid.contract, amount=bid.amount) if bid else NoBid(none=True))
    elif isinstance(move, Buy):
        yield Twin(f"purchase/{mover}", state, Buy(count=rng.randint(0, _most_factories(state, mover))))
    elif isinstance(move, Target | NoTarget):
        victims = _some_targets(state, mover, rng)
        yield Twin(f"targets/{mover}", state, _targeting(victims))


def _targeting(victims: list[int]) -> Move:
    return Target(victims=victims) if victims else NoTarget(none=True)


def _some_bid(state: State, seat: int, rng: Random) -> SealedBid | None:
    """Low bids are favoured: they are the ones that lose, and so must stay secret after the close."""
    firm = state.corporations[seat]
    highest, minimums = firm.orders.highest_bid(firm.cash), state.minimums()
    contract = rng.choice([None, *(contract for contract in state.offer if minimums[contract] <= highest)])
    if contract is None:
        return None
    return SealedBid(contract, min(rng.randint(minimums[contract], highest) for _ in range(2)))


def _some_targets(state: State, seat: int, rng: Random) -> list[int]:
    return rng.choices(list(state.playing()), k=rng.randint(0, state.corporations[seat].contracts["government"]))


def _most_factories(state: State, seat: int) -> int:
    firm = state.corporations[seat]
    return firm.orders.most_factories(firm.cash)


def _with(state: State, seat: int, **changes: object) -> State:
    corporations = list(state.corporations)
    corporations[seat] = corporations[seat].model_copy(update=changes)
    return state.model_copy(update={"corporations": corporations})
