"""This round's offer: a tile for each type of contract."""

from gm_bot.api import Picture, Shape, label, shape
from gm_bot.games.simcapitalism.rules.scoring import PRESTIGE
from gm_bot.games.simcapitalism.state import CONTRACTS, Contract
from gm_bot.games.simcapitalism.text import events
from gm_bot.games.simcapitalism.view import View

_WIDTH, _HEIGHT, _GAP = 380, 76, 6
_TILE = (_WIDTH - 2 * _GAP - 2) / 3

_TONES: dict[Contract, str] = {"art": "violet", "science": "blue", "government": "amber"}
# Line drawings on a square of 24: a framed landscape, a flask and a portico.
_ICONS: dict[Contract, str] = {
    "art": "M2 4H22V20H2ZM2 17L8 11L13 16L16 13L22 18M16 8.5a.8 .8 0 1 0 .01 0",
    "science": "M8 2H16M9.5 2V9L3.5 19.5Q2.7 22 5.5 22H18.5Q21.3 22 20.5 19.5L14.5 9V2M6.5 15H17.5",
    "government": "M2 9L12 2L22 9ZM5 12V18M9.7 12V18M14.3 12V18M19 12V18M2 21.5H22",
}


def offer(view: View) -> Picture:
    tiles = [_tile(view, contract, 1 + index * (_TILE + _GAP)) for index, contract in enumerate(CONTRACTS)]
    if view.phase == "bid":
        summary, caption = events.on_offer(view.offer, view.minimums), ""
    else:
        summary = caption = "The offer is drawn once the taxes are aimed."
    return Picture(f"On offer in round {view.round}", summary, _WIDTH, _HEIGHT, tiles, caption)


def _tile(view: View, contract: Contract, left: float) -> Shape:
    count = view.offer.get(contract, 0)
    tone, words = (_TONES[contract], "ink") if count else ("muted", "muted")
    frame = {"x": 0, "y": 1, "width": _TILE, "height": _HEIGHT - 2, "rx": 9}
    if count:
        ground = shape("rect", f"{tone} tint", **frame)
        amount = label(_TILE - 11, 21, f"×{count}", "ink end large strong")
    else:
        ground = shape("rect", "rule stroke", stroke_dasharray="3 4", **frame)
        amount = label(_TILE - 11, 21, "none" if view.phase == "bid" else "?", "muted end")
    return shape(
        "g",
        "",
        ground,
        shape("path", f"{tone} stroke", d=_ICONS[contract], stroke_width=1.7, transform="translate(8 9)"),
        amount,
        label(9, 46, contract.capitalize(), f"{words} start strong"),
        label(9, 62, f"min {view.minimums[contract]} · {PRESTIGE[contract]} prestige", f"{words} start small"),
        transform=f"translate({left:.1f} 0)",
        data_square=contract,
    )
