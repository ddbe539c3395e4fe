"""Prestige."""

from collections.abc import Mapping, Sequence

from gm_bot.games.simcapitalism.state import Contract, State

ART, SCIENCE, GOVERNMENT = 5, 2, 2
PRESTIGE: dict[Contract, int] = {"art": ART, "science": SCIENCE, "government": GOVERNMENT}
MOST_FACTORIES, FEWEST_FACTORIES = 5, -2
MOST_CASH, LEAST_CASH = 2, -1

Breakdown = dict[str, int]
"""One seat's prestige, by where it comes from."""


def contract_prestige(contracts: Mapping[Contract, int]) -> int:
    return ART * contracts["art"] + SCIENCE * contracts["science"] + GOVERNMENT * contracts["government"]


def public_prestige(state: State) -> dict[int, Breakdown]:
    """Prestige from contracts and factories, by seat. The cash bonuses would give away who is richer within a band."""
    playing = state.playing()
    scores: dict[int, Breakdown] = {
        seat: {contract: count * PRESTIGE[contract] for contract, count in firm.contracts.items() if count}
        for seat, firm in playing.items()
    }
    factories = {seat: firm.factories for seat, firm in playing.items()}
    _award(scores, factories, max(factories.values()), "most factories", MOST_FACTORIES)
    _award(scores, factories, min(factories.values()), "fewest factories", FEWEST_FACTORIES)
    return scores


def final_prestige(state: State) -> dict[int, Breakdown]:
    scores = public_prestige(state)
    cash = {seat: firm.cash for seat, firm in state.playing().items()}
    _award(scores, cash, max(cash.values()), "most cash", MOST_CASH)
    _award(scores, cash, min(cash.values()), "least cash", LEAST_CASH)
    return scores


def public_totals(state: State) -> list[int | None]:
    """The sums of `public_prestige`, by seat."""
    built = [firm.factories for firm in state.corporations if firm.resigned_in is None]
    most, fewest = max(built), min(built)
    return [
        contract_prestige(firm.contracts) + _bonus(firm.factories, most, fewest) if firm.resigned_in is None else None
        for firm in state.corporations
    ]


def final_lead(mine: Sequence[float], rivals: Sequence[Sequence[float]]) -> float:
    """Final prestige less that of the best rival, where each has prestige from contracts, cash and factories."""
    _, cash, factories = zip(mine, *rivals, strict=True)
    most, fewest, richest, poorest = max(factories), min(factories), max(cash), min(cash)
    own, *others = [
        points + _bonus(built, most, fewest) + MOST_CASH * (money == richest) + LEAST_CASH * (money == poorest)
        for points, money, built in (mine, *rivals)
    ]
    return float(own - max(others))


def _bonus(factories: float, most: float, fewest: float) -> int:
    return MOST_FACTORIES * (factories == most) + FEWEST_FACTORIES * (factories == fewest)


def totals(scores: Mapping[int, Breakdown], seats: int) -> list[int | None]:
    return [sum(scores[seat].values()) if seat in scores else None for seat in range(seats)]


def leaders(scores: Mapping[int, Breakdown]) -> list[int]:
    best = max(sum(score.values()) for score in scores.values())
    return [seat for seat, score in scores.items() if sum(score.values()) == best]


def _award(scores: dict[int, Breakdown], amounts: Mapping[int, int], extreme: int, title: str, points: int) -> None:
    """Everybody level at the extreme gets the points in full."""
    for seat, amount in amounts.items():
        if amount == extreme:
            scores[seat][title] = points
