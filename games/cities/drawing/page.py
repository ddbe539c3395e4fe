"""The page's panels: the board, the open offers, everyone's gold and who owns what."""

from gm_bot.api import Card, Cards, Offer, Panel, Picture, Shape, Sheet, label, shape, who
from gm_bot.games.cities.drawing.board import board_picture, seat_marker
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN
from gm_bot.games.cities.rules.routes import partners
from gm_bot.games.cities.state import Deal
from gm_bot.games.cities.text.names import names
from gm_bot.games.cities.view import View

_WIDTH = 400
_BAR_LEFT, _BAR_WIDTH, _BAR_ROW = 36, 350, 36


def panels(view: View) -> list[Panel]:
    offers = [Cards("Open offers", [_offer(offer) for offer in view.offers.open])] if view.offers.open else []
    return [board_picture(view), *offers, _gold_chart(view), _cities(view)]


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


def _gold_chart(view: View) -> Picture:
    seats = range(len(view.gold))
    scale = _BAR_WIDTH / max(GOLD_TO_WIN, *(view.gold[seat] for seat in view.playing))
    bottom = _BAR_ROW * len(seats)
    shapes = [piece for seat in seats for piece in _gold_bar(view, seat, scale)]
    for gold in range(0, GOLD_TO_WIN + 1, GOLD_TO_WIN // 4):
        look = "small strong" if gold == GOLD_TO_WIN else "small muted"
        shapes.append(label(_BAR_LEFT + gold * scale, bottom + 6, str(gold), look))
    description = ", ".join(f"{who(seat)} has {view.gold[seat]} gold" for seat in view.playing)
    return Picture(f"The race to {GOLD_TO_WIN} gold", f"{description}.", _WIDTH, bottom + 14, shapes)


def _gold_bar(view: View, seat: int, scale: float) -> list[Shape]:
    top, gold, right = _BAR_ROW * seat, view.gold[seat], _BAR_LEFT + _BAR_WIDTH
    track = shape("rect", "shade fill", x=_BAR_LEFT, y=top + 19, width=_BAR_WIDTH, height=9, rx=3)
    if seat in view.resigned:
        faded = shape("g", "", seat_marker(16, top + 17, seat), opacity=0.35)
        return [faded, label(_BAR_LEFT, top + 9, f"{who(seat)} has resigned", "start muted"), track]
    won = view.result is not None and seat in view.result.winners
    notches = "".join(f"M{_BAR_LEFT + GOLD_TO_WIN * scale * quarter / 4:.1f} {top + 19}v9" for quarter in (1, 2, 3, 4))
    return [
        seat_marker(16, top + 17, seat),
        label(_BAR_LEFT, top + 9, who(seat), "start strong"),
        label(right, top + 9, f"★ {gold}" if won else str(gold), "end strong"),
        track,
        shape("rect", f"seat{seat} fill", x=_BAR_LEFT, y=top + 19, width=gold * scale, height=9, rx=3),
        shape("path", "paper stroke", d=notches),
    ]


def _cities(view: View) -> Sheet:
    rows: list[list[str | int]] = []
    for seat in view.playing:
        cities = view.board.cities_of(seat)
        reached = ", ".join(map(who, sorted(partners(view.board, seat))))
        rows.append([who(seat), " ".join(cities) or "none yet", reached or "none"])
    return Sheet("Cities", ["Player", "Squares", "Trade routes"], rows)
