"""What each term, square and open offer is, for `info`."""

from functools import lru_cache

from gm_bot.api import who
from gm_bot.games.cities.rules.board import GRID, Board, in_reading_order
from gm_bot.games.cities.rules.odds import READING_OF, city_odds
from gm_bot.games.cities.text.names import names, odds_named, offer_terms
from gm_bot.games.cities.view import View

ODDS = (
    "The dice can be read in 25 ways, and each square is hit by one. A site's odds count the ways that pay it, and "
    "its average is their gold divided by 25. That is before the roller picks which die is which."
)

_TERMS = {
    ("city", "cities", "town"): "A city costs 10, goes along a road from one of yours and may touch no other city. "
    "It earns 5 when hit, 3 when an empty square touching it is, and 1 when a road linked to it is.",
    ("road", "roads"): "A road costs 3, must be linked to one of your cities and may not touch a rival's. "
    "It belongs to nobody, and when hit pays 1 for each city linked to it.",
    ("empty square", "empty"): "A square with no road or city. When hit, it pays 3 for each city that touches it.",
    ("square", "board"): 'The board has 100 squares, from a1 at the top left to j10. "board" shows it.',
    (
        "gold",
        "money",
        "score",
    ): "Gold pays for roads and cities, and is your score. What you have spent does not count.",
    ("dice", "die", "roll"): "Two dice of 1 to 5. One names two columns (1 is a and f) and the other two rows "
    "(1 is rows 1 and 6).",
    ("pick", "reading"): "The roller's choice of which die names the columns and which the rows.",
    ("hit", "activated"): "The four squares where a roll's columns and rows cross. They pay, whoever rolled.",
    ("income",): "What the four squares of a roll pay: 5 for a city, 3 for each city touching an empty square, "
    "and 1 for each city linked to a road.",
    ("odds", "average", "expected income"): ODDS,
    ("site",): 'A square where you may build. "build" lists yours, with their odds.',
    ("touch", "touching"): "Squares touch if they meet at an edge or a corner.",
    ("link", "linked"): "Squares are linked if they share an edge, or roads join them edge to edge. "
    "Corners do not link, and a city ends the way.",
    ("set-up", "setup"): "Each player rolls, and founds a free city on a square that the roll could hit.",
    ("turn",): "A roll, which pays everyone, and then the roller's building.",
    ("round",): "A turn for each player, then trading, and then the check for a winner.",
    ("trade", "trading"): "Two players' linked cities make 3 new gold, split as they agree. "
    "Each city trades once a round.",
    ("route",): "A chain of linked cities from one of yours to a rival's, along which you can trade.",
    ("offer",): "A proposed split of a trade's 3 gold. It pays once everyone whom it names has accepted.",
    ("keep", "share"): "Your part of a trade's 3 gold. Your partner gets what is left after any fees.",
    ("intermediary", "via"): "A third player whose city a trade passes through. They must accept, and may ask a fee. "
    "It does not use their city up.",
}
_FEES = {
    "shared": "What an intermediary gets for passing a trade on. It comes out of the trade's 3 gold.",
    "any": "What an intermediary gets for passing a trade on. It may be any amount: "
    "the traders pay from their own gold what the trade's 3 do not cover.",
}


def glossary(view: View) -> dict[str, str]:
    terms = {name: text for spellings, text in _TERMS.items() for name in spellings}
    cap = f" After round {view.last_round}, the richest wins with any amount." if view.last_round else ""
    terms |= {"fee": _FEES[view.fees], "goal": f"Be the richest, with 100 gold or more, when a round ends.{cap}"}
    for offer in view.offers.open:
        terms[f"offer {offer.number}"] = f"{offer_terms(offer)} It awaits {names(offer.awaited)}."
    return terms | _squares(view.board)


@lru_cache(maxsize=16)
def _squares(board: Board) -> dict[str, str]:
    return {
        square: "{} is hit by a roll of {},{}. {}".format(square, *READING_OF[square], _what_is_on(board, square))
        for square in GRID.squares
    }


def _what_is_on(board: Board, square: str) -> str:
    if square in board.owners:
        return f"It is {who(board.owners[square])}'s city, and pays on {odds_named(city_odds(board, square))}."
    if square in board.roads:
        linked = " ".join(in_reading_order(board.network_of[square].cities))
        return f"It is a road, and pays 1 for each city linked to it: {linked or 'none'}."
    if touching := board.cities_touching(square):
        return f"It is empty, and pays 3 for each city touching it: {' '.join(in_reading_order(touching))}."
    return f"It is empty. A city there would pay on {odds_named(city_odds(board, square))}."
