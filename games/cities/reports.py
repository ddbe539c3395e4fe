"""Answers to `status`, `board`, `build` and `trade`."""

from gm_bot.api import colour, counted, who
from gm_bot.games.cities import links, trading
from gm_bot.games.cities.board import GRID, Piece
from gm_bot.games.cities.routes import Route
from gm_bot.games.cities.sites import next_city, next_road, sites
from gm_bot.games.cities.state import COST, GOLD_TO_WIN, State
from gm_bot.games.cities.text import names, offer_terms, typed


def status(state: State) -> list[str]:
    stage = f"Round {state.round} of at most {state.last_round}" if state.round else "Set-up"
    if state.result:
        summary = f"{stage}: the game is over, won by {names(state.result.winners)}."
    else:
        summary = f"{stage}{', trading' if state.phase == 'trade' else ''}. The goal is {GOLD_TO_WIN} gold."
    holdings = " ".join(_holdings(state, seat) for seat in range(len(state.gold)))
    return [f"{summary} {holdings}", *_open_offers(state)]


def board(state: State) -> list[str]:
    """Row numbers go on the right, since some clients drop or merge the spaces that would align them on the left."""
    rows = [GRID.squares[start : start + GRID.width] for start in range(0, len(GRID.squares), GRID.width)]
    legend = ", ".join(f"{_digit(seat)} {who(seat)}" for seat in state.playing)
    lines = [f"{' '.join(square[0] for square in rows[0])} | # road, cities: {legend}"]
    for number, row in enumerate(rows, start=1):
        lines.append(f"{' '.join(_symbol(state, square) for square in row)} | {number}")
    return lines


def building_sites(state: State, seat: int, wanted: Piece | None) -> list[str]:
    if not state.board.cities_of(seat):
        return [f"You have no city to build from. {typed('status')} shows what the game is waiting for."]
    sentences = [f"You have {state.gold[seat]} gold."]
    for piece in [wanted] if wanted else COST:
        squares = sites(state.board, piece, seat)
        where = f"can go on {' '.join(squares)}" if squares else "has nowhere to go now"
        sentences.append(f"A {piece} ({COST[piece]}) {where}.")
    if wanted != "road" and (plan := next_city(state.board, seat)):
        sentences.append(f"Your nearest new city costs {plan.cost} in all: {typed(plan.command)}.")
    elif road := next_road(state.board, seat):
        sentences.append(f"For example: {typed(road.command)}.")
    return [" ".join(sentences)]


def trades(state: State, seat: int) -> list[str]:
    if routes := trading.unused_routes(state, seat):
        pairs = f"You can pair {'; '.join(_pairings(routes))}."
    elif state.used_cities:
        pairs = "You have no more cities to pair this round."
    else:
        pairs = f"No route joins your cities to a rival's. {_way_to_trade(state, seat)}"
    if state.phase != "trade":
        return [f"{pairs} Trading opens once everyone has had their turn."]
    left = f" You have {counted(trading.offers_left(state, seat), 'offer')} left."
    allowance = left if routes and seat not in state.done_trading else ""
    return [*_open_offers(state), f"{pairs}{allowance} {trading.next_step(state, seat)}"]


def _way_to_trade(state: State, seat: int) -> str:
    for rival, plan in links.links(state.board, seat).items():
        return f"{typed(plan.command)} ({plan.cost} gold) would link you to {who(rival)}."
    return "A link takes roads from both sides, since yours may not touch their cities."


def _pairings(routes: list[Route]) -> list[str]:
    """Cities with the same choices are named together, or a busy board would list dozens of pairs."""
    targets: dict[tuple[int, tuple[int, ...], str], list[str]] = {}
    for route in routes:
        targets.setdefault((route.partner, route.via, route.source), []).append(route.target)
    sources: dict[tuple[int, tuple[int, ...], str], list[str]] = {}
    for (partner, via, source), cities in targets.items():
        sources.setdefault((partner, via, "/".join(cities)), []).append(source)
    return [
        f"your {'/'.join(mine)} with {who(partner)}'s {theirs}" + (f" via {names(via)}" if via else "")
        for (partner, via, theirs), mine in sorted(sources.items())
    ]


def _open_offers(state: State) -> list[str]:
    offers = [f"{offer_terms(offer)} It awaits {names(offer.awaited)}." for offer in state.offers.open]
    return [" ".join(offers)] if offers else []


def _holdings(state: State, seat: int) -> str:
    if seat in state.resigned:
        return f"[{_digit(seat)}] {who(seat)} has resigned."
    cities = state.board.cities_of(seat)
    where = f"{'a city' if len(cities) == 1 else 'cities'} on {' '.join(cities)}" if cities else "no city yet"
    return f"[{_digit(seat)}] {who(seat)}: {state.gold[seat]} gold, {where}."


def _symbol(state: State, square: str) -> str:
    if square in state.cities:
        return _digit(state.cities[square])
    return "#" if square in state.roads else "."


def _digit(seat: int) -> str:
    return colour(str(seat + 1), seat)
