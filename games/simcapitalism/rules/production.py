"""Production: what factories earn, helped by science and hindered by taxes."""

from collections import Counter

from gm_bot.api import Dice, Play
from gm_bot.games.simcapitalism.state import Production, State, band_of

LOWEST_BASE, HIGHEST_BASE = 3, 7
MEAN_BASE = (LOWEST_BASE + HIGHEST_BASE) / 2
HIT_ODDS = 4  # a science contract or a tax hits one factory in this many


def factory_income(base: int, science_hits: int, tax_hits: int, losses: bool = False) -> int:
    profit = base * (1 + science_hits - tax_hits)
    return profit if losses else max(0, profit)


def produce(state: State, play: Play) -> None:
    """Pay every corporation its income for the round."""
    playing = state.playing()
    taxes = {seat: state.taxes_from(seat) for seat in playing}
    borne = Counter(victim for victims in taxes.values() for victim in victims)
    if state.taxes_are_public:
        for holder in playing:
            play.reveal(f"targets/{holder}")
    for seat, firm in playing.items():
        # Three streams, so that a secret tax changes no other roll.
        bases, science, tax = (play.dice(purpose, state.round, seat) for purpose in ("base", "science", "tax"))
        drawn = income = untaxed = 0
        for _factory in range(firm.factories):
            base = bases.between(LOWEST_BASE, HIGHEST_BASE)
            science_hits = _hits(science, firm.contracts["science"])
            drawn += base
            income += factory_income(base, science_hits, _hits(tax, borne[seat]), state.losses)
            untaxed += factory_income(base, science_hits, 0)

        # A victim learns of a tax. Others see only the new band, which a tax may have kept down.
        new_band = band_of(firm.cash + income)
        tax_shows = new_band != band_of(firm.cash + untaxed)
        for holder in (holder for holder, victims in taxes.items() if seat in victims):
            play.reveal(f"targets/{holder}", to=None if tax_shows else seat)
        if new_band != firm.band:
            play.reveal(f"cash/{seat}")

        firm.cash += income
        firm.income, firm.taxes_borne = income, borne[seat]
        firm.production = Production(
            round=state.round,
            factories=firm.factories,
            science_contracts=firm.contracts["science"],
            taxes=borne[seat],
            bases=drawn,
            from_science=untaxed - drawn,
            to_taxes=untaxed - income,
        )


def _hits(dice: Dice, chances: int) -> int:
    return sum(dice.roll(HIT_ODDS) == 1 for _ in range(chances))
