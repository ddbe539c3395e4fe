"""The web page: the board, the race for gold, the open offers and who owns what."""

from gm_bot.api import Card, Cards, Offer, Panel, Picture, Shape, Sheet, label, shape, who
from gm_bot.games.cities.board_picture import board_picture, token
from gm_bot.games.cities.links import partners
from gm_bot.games.cities.state import GOLD_TO_WIN, Deal, State
from gm_bot.games.cities.text import names

_WIDTH = 400
_BAR_LEFT, _BAR_WIDTH, _BAR_ROW = 36, 350, 36


def panels(state: State) -> list[Panel]:
    offers = [Cards("Open offers", [_offer(offer) for offer in state.offers.open])] if state.offers.open else []
    return [board_picture(state), *offers, _race(state), _cities(state)]


def _offer(offer: Offer[Deal]) -> Card:
    deal = offer.terms
    agreed = [seat for seat in offer.parties if seat not in offer.awaited]
    return Card(
        f"Offer {offer.number}: {deal.cities[0]} with {deal.cities[1]}",
        f"{who(offer.proposer)} to {who(deal.partner)}" + (f" via {names(deal.via)}" if deal.via else ""),
        tags=[f"{who(seat)} +{share}" for seat, share in deal.shares.items()],
        lines=[*([f"Accepted by {names(agreed)}"] if agreed else []), f"Awaits {names(offer.awaited)}"],
        seat=offer.proposer,
    )


def _race(state: State) -> Picture:
    seats = range(len(state.gold))
    scale = _BAR_WIDTH / max(GOLD_TO_WIN, *(state.gold[seat] for seat in state.playing))
    bottom = _BAR_ROW * len(seats)
    shapes = [piece for seat in seats for piece in _runner(state, seat, scale)]
    for gold in range(0, GOLD_TO_WIN + 1, GOLD_TO_WIN // 4):
        look = "small strong" if gold == GOLD_TO_WIN else "small muted"
        shapes.append(label(_BAR_LEFT + gold * scale, bottom + 6, str(gold), look))
    description = ", ".join(f"{who(seat)} has {state.gold[seat]} gold" for seat in state.playing)
    return Picture(f"The race to {GOLD_TO_WIN} gold", f"{description}.", _WIDTH, bottom + 14, shapes)


def _runner(state: State, seat: int, scale: float) -> list[Shape]:
    top, gold, right = _BAR_ROW * seat, state.gold[seat], _BAR_LEFT + _BAR_WIDTH
    track = shape("rect", "shade fill", x=_BAR_LEFT, y=top + 19, width=_BAR_WIDTH, height=9, rx=3)
    if seat in state.resigned:
        faded = shape("g", "", token(16, top + 17, seat), opacity=0.35)
        return [faded, label(_BAR_LEFT, top + 9, f"{who(seat)} has resigned", "start muted"), track]
    won = state.result is not None and seat in state.result.winners
    notches = "".join(f"M{_BAR_LEFT + GOLD_TO_WIN * scale * quarter / 4:.1f} {top + 19}v9" for quarter in (1, 2, 3, 4))
    return [
        token(16, top + 17, seat),
        label(_BAR_LEFT, top + 9, who(seat), "start strong"),
        label(right, top + 9, f"★ {gold}" if won else str(gold), "end strong"),
        track,
        shape("rect", f"seat{seat} fill", x=_BAR_LEFT, y=top + 19, width=gold * scale, height=9, rx=3),
        shape("path", "paper stroke", d=notches),
    ]


def _cities(state: State) -> Sheet:
    rows: list[list[str | int]] = []
    for seat in state.playing:
        cities = state.board.cities_of(seat)
        reached = ", ".join(map(who, sorted(partners(state.board, seat))))
        rows.append([who(seat), " ".join(cities) or "none yet", reached or "none"])
    return Sheet("Cities", ["Player", "Squares", "Trade routes"], rows)
