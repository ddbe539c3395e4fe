"""The course of a round: target, production, then bid/buy."""

from functools import cache

from gm_bot.api import Move, Play, Prompt, Refusal
from gm_bot.games.simcapitalism.commands import Bid, Buy, Done, NoBid, NoTarget, Target
from gm_bot.games.simcapitalism.rules import ending, orders, taxes
from gm_bot.games.simcapitalism.rules.auction import draw_offer, settle, winning_bids
from gm_bot.games.simcapitalism.rules.production import produce
from gm_bot.games.simcapitalism.rules.scoring import public_totals
from gm_bot.games.simcapitalism.state import CONTRACTS, NO_ORDERS, Corporation, RoundRecord, SimCapitalismOptions, State
from gm_bot.games.simcapitalism.text import events, prompts

_BID_SECONDS = 60
_TARGET_SECONDS = 30


def set_up(seats: int, options: SimCapitalismOptions, play: Play) -> State:
    state = State(
        rounds=options.rounds,
        opening_minimums=dict(zip(CONTRACTS, options.minbid, strict=True)),
        corporations=[Corporation() for _ in range(seats)],
        rebid=options.rebid,
        taxes_are_public=options.taxes == "public",
        losses=options.losses,
    )
    _open_bidding(state, play)
    return state


def open_prompts(state: State) -> list[Prompt]:
    return [_prompt(seat, state.phase) for seat in state.awaited()]


@cache
def _prompt(seat: int, phase: str) -> Prompt:
    if phase == "target":
        return Prompt(seat, prompts.TARGETS_DECISION, _TARGET_SECONDS, (Target, NoTarget, Done))
    return Prompt(seat, prompts.ORDERS_DECISION, _BID_SECONDS, (Bid, NoBid, Buy, Done))


def play_move(state: State, seat: int, move: Move, play: Play) -> None:
    if state.corporations[seat].resigned_in is not None:
        raise Refusal("You have resigned from this game.")
    match move:
        case Bid():
            orders.place_bid(state, seat, move, play)
        case NoBid():
            orders.decline_to_bid(state, seat, play)
        case Buy():
            orders.buy_factories(state, seat, move, play)
        case Target():
            taxes.aim(state, seat, move.victims, play)
        case NoTarget():
            taxes.aim(state, seat, [], play)
        case Done() if state.phase == "target":
            taxes.finish(state, seat, play)
        case Done():
            orders.finish(state, seat, play)
    _advance(state, play)


def time_out(state: State, prompt: Prompt, play: Play) -> None:
    if state.phase == "target":
        taxes.time_out(state, prompt.seat, play)
    else:
        orders.time_out(state, prompt.seat, play)
    _advance(state, play)


def resign(state: State, seat: int, play: Play) -> None:
    firm = state.corporations[seat]
    if state.phase == "over" or firm.resigned_in is not None:
        return
    firm.resigned_in, firm.orders, firm.targets, firm.must_target = state.round, NO_ORDERS, [], False
    if len(state.playing()) == 1:
        ending.end_by_forfeit(state, play)
        return
    if state.phase == "target":
        taxes.lapse(state, seat, play)
    _advance(state, play)


def _advance(state: State, play: Play) -> None:
    """Move on if the phase waits for nobody."""
    if state.awaited():
        return
    if state.phase == "target":
        _open_production(state, play)
    elif state.phase == "bid":
        _close_bidding(state, play)


def _open_bidding(state: State, play: Play) -> None:
    state.phase, state.offer = "bid", draw_offer(state, play)
    if play.is_heard:
        play.announce(events.bidding_opens(state.round, state.rounds, state.offer, state.minimums()))


def _open_round(state: State, play: Play) -> None:
    state.round += 1
    state.phase = "target"
    for firm in state.playing().values():
        firm.income, firm.taxes_borne = None, 0
        firm.must_target = firm.contracts["government"] > 0
    if not (holders := state.awaited()):
        _open_production(state, play)
    elif play.is_heard:
        play.announce(events.targeting_opens(state.round, state.rounds, holders))
        for seat in holders:
            _tell_verdict(state, seat, play)


def _open_production(state: State, play: Play) -> None:
    produce(state, play)
    if play.is_heard:
        _tell_incomes(state, play)
    _open_bidding(state, play)


def _tell_incomes(state: State, play: Play) -> None:
    public = {seat: taxed for seat in state.playing() if state.taxes_are_public and (taxed := state.taxes_from(seat))}
    if public:
        play.announce(events.taxes_levied(public))
    for seat, firm in state.playing().items():
        # A verdict waits for its seat's next prompt, so as to cost no line. Holders have had theirs.
        if not firm.contracts["government"]:
            _tell_verdict(state, seat, play)
        taxers = [holder for holder, victims in public.items() if seat in victims]
        play.tell(seat, events.earnings(firm.income or 0, firm.taxes_borne, taxers))


def _close_bidding(state: State, play: Play) -> None:
    sales = winning_bids(state, play)
    if play.is_heard:
        bought = {seat: firm.orders.factories for seat, firm in state.playing().items()}
        play.announce(events.round_report(state.round, state.offer, sales, bought))
    settle(state, sales, play)
    state.history.append(
        RoundRecord(
            offer=state.offer,
            sales=sales,
            factories=[firm.factories for firm in state.corporations],
            bands=[firm.band for firm in state.corporations],
            prestige=public_totals(state),
        )
    )
    state.offer = {}
    if state.round < state.rounds:
        _open_round(state, play)
    else:
        ending.end_on_prestige(state, play)


def _tell_verdict(state: State, seat: int, play: Play) -> None:
    if settled := state.corporations[seat].last_bid:
        play.tell(seat, events.verdict(settled))
