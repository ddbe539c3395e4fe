"""The course of a round: target, production, then bid/buy."""

from gm_bot.api import Play
from gm_bot.games.simcapitalism import text
from gm_bot.games.simcapitalism.auction import auction, draw_offer, settle
from gm_bot.games.simcapitalism.production import produce
from gm_bot.games.simcapitalism.scoring import final_prestige, public_prestige, totals
from gm_bot.games.simcapitalism.state import Orders, RoundRecord, State


def advance(state: State, play: Play) -> None:
    """Move on if the phase waits for nobody."""
    if state.awaited():
        return
    if state.phase == "target":
        _open_production(state, play)
    elif state.phase == "bid":
        _close_bidding(state, play)


def open_bidding(state: State, play: Play) -> None:
    state.phase, state.offer = "bid", draw_offer(state, play)
    play.announce(f"{text.round_label(state.round, state.rounds)}. {text.on_offer(state.offer, state.minimums())}")


def resign(state: State, seat: int, play: Play) -> None:
    firm = state.corporations[seat]
    if state.phase == "over" or firm.resigned_in is not None:
        return
    firm.resigned_in, firm.orders, firm.targets, firm.must_target = state.round, Orders(), [], False
    playing = state.playing()
    if len(playing) == 1:
        state.phase, state.offer = "over", {}
        play.announce(text.forfeit(*playing))
        return
    if state.phase == "target":
        for holder, rival in playing.items():
            if seat in rival.targets and not rival.must_target:
                play.tell(holder, text.tax_lapses(seat))
    advance(state, play)


def _open_round(state: State, play: Play) -> None:
    state.round += 1
    state.phase = "target"
    for firm in state.playing().values():
        firm.income, firm.taxes_borne = None, 0
        firm.must_target = firm.contracts["government"] > 0
    if holders := state.awaited():
        play.announce(f"{text.round_label(state.round, state.rounds)}. {text.choosing_targets(holders)}")
        for seat in holders:
            _tell_verdict(state, seat, play)
    else:
        _open_production(state, play)


def _open_production(state: State, play: Play) -> None:
    produce(state, play)
    for seat, firm in state.playing().items():
        # A verdict waits for its player's next prompt, so as to cost no line. Holders have had theirs.
        if not firm.contracts["government"]:
            _tell_verdict(state, seat, play)
        play.tell(seat, text.earnings(firm.income or 0, firm.taxes_borne))
    open_bidding(state, play)


def _close_bidding(state: State, play: Play) -> None:
    bought = {seat: firm.orders.factories for seat, firm in state.playing().items()}
    sales = auction(state, play)
    settle(state, sales, play)
    play.announce(text.round_report(state.round, state.offer, sales, bought))
    state.history.append(
        RoundRecord(
            offer=state.offer,
            sales=sales,
            factories=[firm.factories for firm in state.corporations],
            bands=[firm.band for firm in state.corporations],
            prestige=totals(public_prestige(state), len(state.corporations)),
        )
    )
    state.offer = {}
    if state.round < state.rounds:
        _open_round(state, play)
    else:
        _end(state, play)


def _end(state: State, play: Play) -> None:
    state.phase = "over"
    playing = state.playing()
    for seat, firm in playing.items():
        # No prompt is left to ride on, and the channel explains every verdict but this one.
        if firm.last_bid and firm.last_bid.verdict == "lost tie":
            _tell_verdict(state, seat, play)
    play.announce(text.game_over(final_prestige(state)))
    play.announce(text.cash_left({seat: firm.cash for seat, firm in playing.items()}))


def _tell_verdict(state: State, seat: int, play: Play) -> None:
    if settled := state.corporations[seat].last_bid:
        play.tell(seat, text.verdict(settled))
