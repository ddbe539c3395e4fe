"""Production: what factories earn, helped by science and hindered by taxes."""

from itertools import chain, product
from math import comb

from gm_bot.api import Dice, Play
from gm_bot.games.simcapitalism.state import Production, State, band_of

LOWEST_BASE, HIGHEST_BASE = 3, 7
MEAN_BASE = (LOWEST_BASE + HIGHEST_BASE) / 2
HIT_ODDS = 4  # a science contract or a tax hits one factory in this many


def factory_income(base: int, science_hits: int, tax_hits: int, losses: bool = False) -> int:
    profit = base * (1 + science_hits - tax_hits)
    return profit if losses else max(0, profit)


def factory_yield(science: float, taxes: float) -> float:
    """Roughly what a factory earns, as a multiple of its base, for numbers of contracts that may be guesses."""
    return science / HIT_ODDS + float((1 - 1 / HIT_ODDS) ** taxes)


def factory_earnings(science: int, taxes: int, losses: bool) -> float:
    """Exactly what a factory earns on average."""

    def odds(chances: int) -> list[float]:
        return [
            comb(chances, hits) * (HIT_ODDS - 1) ** (chances - hits) / HIT_ODDS**chances for hits in range(chances + 1)
        ]

    outcomes = product(enumerate(odds(science)), enumerate(odds(taxes)))
    return MEAN_BASE * sum(one * other * factory_income(1, up, down, losses) for (up, one), (down, other) in outcomes)


def produce(state: State, play: Play) -> None:
    """Pay every corporation its income for the round."""
    playing, number = state.playing(), state.round
    taxes = {seat: state.taxes_from(seat) for seat, firm in playing.items() if firm.targets}
    victims = list(chain.from_iterable(taxes.values()))
    if state.taxes_are_public:
        for holder in playing:
            play.reveal(f"targets/{holder}")
    for seat, firm in playing.items():
        borne, science = victims.count(seat), firm.contracts["science"]
        # Three streams, so that a secret tax changes no other roll.
        bases = play.dice("base", number, seat)
        drawn = income = untaxed = 0
        for _factory in range(firm.factories):
            base = bases.between(LOWEST_BASE, HIGHEST_BASE)
            science_hits = science and _hits(play.dice("science", number, seat), science)
            drawn += base
            income += factory_income(
                base, science_hits, borne and _hits(play.dice("tax", number, seat), borne), state.losses
            )
            untaxed += base * (1 + science_hits)

        before, firm.income, firm.taxes_borne = firm.cash, income, borne
        firm.cash += income
        if not play.is_heard:
            continue
        # A victim learns of a tax. Others see only the new band, which a tax may have kept down.
        for holder in (holder for holder, taxed in taxes.items() if seat in taxed):
            play.reveal(f"targets/{holder}", to=None if firm.band != band_of(before + untaxed) else seat)
        if firm.band != band_of(before):
            play.reveal(f"cash/{seat}")
        firm.production = Production(
            round=state.round,
            factories=firm.factories,
            science_contracts=science,
            taxes=borne,
            bases=drawn,
            from_science=untaxed - drawn,
            to_taxes=untaxed - income,
        )


def _hits(dice: Dice, chances: int) -> int:
    return [dice.roll(HIT_ODDS) for _ in range(chances)].count(1)
