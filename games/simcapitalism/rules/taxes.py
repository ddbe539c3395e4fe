"""Aiming taxes: one for each government contract."""

from gm_bot.api import Play, Refusal, counted, listed, who
from gm_bot.games.simcapitalism.state import State
from gm_bot.games.simcapitalism.text import events, names, refusals


def aim(state: State, seat: int, victims: list[int], play: Play) -> None:
    firm = state.corporations[seat]
    taxes = firm.contracts["government"]
    if state.phase != "target":
        cause = "Taxes are aimed at the start of a round" if taxes else "You need a government contract to tax"
        raise Refusal(f"{cause}; now it is time to bid and buy.")
    if not taxes:
        raise refusals.waiting_for_taxes("You hold no government contract.", state.awaited())
    if any(victim not in state.playing() for victim in victims):
        raise Refusal(f"Only those still playing can be taxed: {listed(map(who, state.playing()), 'or')}.")
    if len(victims) > taxes:
        raise Refusal(f"You hold {names.government_contracts(taxes)}, so you may name {counted(taxes, 'player')}.")
    firm.targets, firm.must_target = list(victims), False
    taxed = state.taxes_from(seat)
    play.tell(seat, events.taxes_aimed(state.round, seat, taxed, unused=taxes - len(taxed)))


def finish(state: State, seat: int, play: Play) -> None:
    """Keep the targets named this round, if any."""
    firm = state.corporations[seat]
    if firm.must_target or not firm.contracts["government"]:
        aim(state, seat, [], play)
    else:
        play.tell(seat, events.taxes_aimed(state.round, seat, state.taxes_from(seat)))


def time_out(state: State, seat: int, play: Play) -> None:
    """Last round's targets, else none."""
    state.corporations[seat].must_target = False
    play.tell(seat, events.targets_timed_out(state.round, seat, state.taxes_from(seat)))


def lapse(state: State, victim: int, play: Play) -> None:
    """Tell those who have aimed at a seat that has since resigned."""
    for holder, firm in state.playing().items():
        if victim in firm.targets and not firm.must_target:
            play.tell(holder, events.tax_lapses(victim))
