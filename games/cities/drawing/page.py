"""The page's panels: the board, the open offers, the odds of sites, everyone's gold and who owns what."""

from gm_bot.api import Card, Cards, Offer, Panel, Picture, Shape, Sheet, label, shape, who
from gm_bot.games.cities.drawing.board import board_picture, seat_marker
from gm_bot.games.cities.rules import setup
from gm_bot.games.cities.rules.board import partners, squares_in
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN
from gm_bot.games.cities.rules.odds import READINGS, city_odds, ranked
from gm_bot.games.cities.state import Deal, View
from gm_bot.games.cities.text.names import a_roll, names, offer_title

_WIDTH = 400
_BAR_LEFT, _BAR_WIDTH, _BAR_ROW = 36, 310, 30


def panels(view: View) -> list[Panel]:
    offers = [Cards("Open offers", [_offer(offer) for offer in view.offers.open])] if view.offers.open else []
    return [board_picture(view), *offers, *_odds(view), _gold_chart(view), _players(view)]


def _offer(offer: Offer[Deal]) -> Card:
    deal = offer.terms
    agreed = [seat for seat in offer.parties if seat not in offer.awaited]
    return Card(
        offer_title(offer),
        f"{who(offer.proposer)} to {who(deal.partner)}" + (f" via {names(deal.via)}" if deal.via else ""),
        tags=[f"{who(seat)} {share:+}" for seat, share in deal.shares.items()],
        lines=[*([f"Accepted by {names(agreed)}"] if agreed else []), f"Awaits {names(offer.awaited)}"],
        seat=offer.proposer,
    )


def _odds(view: View) -> list[Sheet]:
    """For the sites among which the mover is choosing."""
    board = view.board
    if view.phase == "place":
        squares = setup.first_city_sites(view)
    else:
        squares = squares_in(board.sites("city", view.mover)) if view.phase == "build" else []
    rows: list[list[str | int]] = [
        [" ".join(alike), odds.readings, a_roll(odds.gold)]
        for odds, alike in ranked(squares, lambda site: city_odds(board, site))
    ]
    caption = "How often a city there would pay, and its average."
    return [Sheet("Odds", ["Sites", f"Rolls in {READINGS}", "Gold a roll"], rows, caption)] if rows else []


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
    middle, gold = _BAR_ROW * seat + _BAR_ROW // 2, view.gold[seat]
    top, token = middle - 5, seat_marker(16, middle, seat)
    track = shape("rect", "shade fill", x=_BAR_LEFT, y=top, width=_BAR_WIDTH, height=10, rx=3)
    if seat in view.resigned:
        return [shape("g", "", token, opacity=0.35), track, label(_WIDTH - 2, middle, "out", "end muted")]
    won = view.result is not None and seat in view.result.winners
    notches = "".join(f"M{_BAR_LEFT + GOLD_TO_WIN * scale * quarter / 4:.1f} {top}v10" for quarter in (1, 2, 3, 4))
    return [
        token,
        label(_WIDTH - 2, middle, f"★ {gold}" if won else str(gold), "end strong"),
        track,
        shape("rect", f"seat{seat} fill", x=_BAR_LEFT, y=top, width=gold * scale, height=10, rx=3),
        shape("path", "paper stroke", d=notches),
    ]


def _players(view: View) -> Cards:
    """The viewer comes first."""
    return Cards(
        "Players", [_player(view, seat) for seat in sorted(view.playing, key=lambda seat: seat != view.viewer)]
    )


def _player(view: View, seat: int) -> Card:
    rivals = partners(view.board, seat)
    return Card(
        f"{view.gold[seat]} gold, earning {a_roll(view.board.yields[seat])} a roll",
        who(seat),
        tags=view.board.cities_of(seat),
        lines=[f"Can trade with {names(rivals)}" if rivals else "No trade route"],
        seat=seat,
    )
