"""Aiming taxes: one for each government contract."""

from gm_bot.api import Play
from gm_bot.games.simcapitalism.state import State
from gm_bot.games.simcapitalism.text import events, refusals
from gm_bot.games.simcapitalism.view import view_of


def aim(state: State, seat: int, victims: list[int], play: Play) -> None:
    firm = state.corporations[seat]
    taxes = firm.contracts["government"]
    if state.phase != "target":
        raise refusals.targeting_not_open(view_of(state, seat))
    if not taxes:
        raise refusals.no_government_contract(state.awaited())
    if any(victim not in state.playing() for victim in victims):
        raise refusals.victim_resigned(view_of(state, seat))
    if len(victims) > taxes:
        raise refusals.too_many_victims(victims, taxes)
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
