"""Answers to `status`, `board`, `build`, `trade` and `roll`."""

from gm_bot.api import Query, Refusal, colour, counted, packed, who
from gm_bot.games.cities.commands.queries import ListSites, Roll, ShowBoard
from gm_bot.games.cities.rules.board import GRID, squares_in
from gm_bot.games.cities.rules.numbers import COST, GOLD_TO_WIN, Piece
from gm_bot.games.cities.rules.odds import ranked, road_gain
from gm_bot.games.cities.rules.plans import links_to_rivals, next_city
from gm_bot.games.cities.rules.routes import Route, offers_left, unused_routes
from gm_bot.games.cities.state import View
from gm_bot.games.cities.text.names import a_roll, names, open_offer, round_of_cap
from gm_bot.games.cities.text.prompts import awaited, odds_of_sites


def answer(view: View, query: Query) -> list[str]:
    if isinstance(query, ShowBoard):
        return _board(view)
    if isinstance(query, Roll):
        return [f"I roll the dice for everyone. {awaited(view, view.viewer)}".strip()]
    if view.viewer is None:
        raise Refusal("That is for players only.", cures=["board", "status"])
    if isinstance(query, ListSites):
        return _building_sites(view, view.viewer, query.piece)
    return _trades(view, view.viewer)


def status(view: View) -> list[str]:
    stage = round_of_cap(view)
    if view.result:
        summary = f"{stage}: the game is over, won by {names(view.result.winners)}."
    else:
        summary = f"{stage}{', trading' if view.phase == 'trade' else ''}. The goal is {GOLD_TO_WIN} gold."
    holdings = (_holdings(view, seat) for seat in range(len(view.gold)))
    return [*packed([summary, *holdings]), *_open_offers(view)]


def _board(view: View) -> list[str]:
    """Row numbers go on the right, since some clients drop or merge the spaces that would align them on the left."""
    rows = [GRID.squares[start : start + GRID.width] for start in range(0, len(GRID.squares), GRID.width)]
    legend = ", ".join(f"{_digit(seat)} {who(seat)}" for seat in view.playing)
    lines = [f"{' '.join(square[0] for square in rows[0])} | # road"]
    for number, row in enumerate(rows, start=1):
        lines.append(f"{' '.join(_symbol(view, square) for square in row)} | {number}")
    return [*lines, f"Cities: {legend}"]


def _building_sites(view: View, seat: int, wanted: Piece | None) -> list[str]:
    board = view.board
    if not board.cities_of(seat):
        return ["You have no city to build from."]
    sentences = [f"You have {view.gold[seat]} gold."]
    for piece in [wanted] if wanted else COST:
        name = f"A {piece} ({COST[piece]})"
        if not (squares := squares_in(board.sites(piece, seat))):
            sentences.append(f"{name} has nowhere to go now.")
        elif piece == "city":
            sentences.append(f"{name} can go on {odds_of_sites(board, squares)}.")
        else:
            groups = ranked(squares, lambda square: road_gain(board, square, seat))
            where = ", ".join(f"{' '.join(alike)} ({a_roll(gain, '+')})" for gain, alike in groups)
            sentences.append(f"{name} changes your average gold a roll on {where}.")
    if wanted != "road" and (plan := next_city(board, seat)) and plan.roads:
        sentences.append(f'Your nearest new city costs {plan.cost} in all: "{plan.command}".')
    return packed(sentences)


def _trades(view: View, seat: int) -> list[str]:
    if routes := unused_routes(view, seat):
        pairs = f"You can pair {'; '.join(_pairings(routes))}."
    elif view.used_cities:
        pairs = "You have no more cities to pair this round."
    else:
        pairs = why_no_route(view, seat)
    if view.phase != "trade":
        return [f"{pairs} Trading opens once everyone has had their turn."]
    left = offers_left(view, seat)
    is_counted = routes and left is not None and seat not in view.done_trading
    allowance = f" You have {counted(left or 0, 'offer')} left." if is_counted else ""
    return [*_open_offers(view), f"{pairs}{allowance}"]


def why_no_route(view: View, seat: int) -> str:
    cause = "No route joins your cities to a rival's."
    for rival, plan in links_to_rivals(view.board, seat).items():
        return f'{cause} "{plan.command}" ({plan.cost} gold) would link you to {who(rival)}.'
    return f"{cause} A link takes roads from both sides, since yours may not touch their cities."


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


def _open_offers(view: View) -> list[str]:
    return packed(map(open_offer, view.offers.open))


def _holdings(view: View, seat: int) -> str:
    if seat in view.resigned:
        return f"{who(seat)} ({_digit(seat)}) has resigned."
    cities = view.board.cities_of(seat)
    where = f"{'a city' if len(cities) == 1 else 'cities'} on {' '.join(cities)}" if cities else "no city yet"
    return f"{who(seat)} ({_digit(seat)}): {view.gold[seat]} gold, {where}."


def _symbol(view: View, square: str) -> str:
    if square in view.cities:
        return _digit(view.cities[square])
    return "#" if square in view.roads else "."


def _digit(seat: int) -> str:
    return colour(str(seat + 1), seat)
