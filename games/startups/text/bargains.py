"""Offers in a player's own words."""

from gm_bot.api import Bargain, Move, Words, listed, who
from gm_bot.games.startups.commands.common import Money, StartupName
from gm_bot.games.startups.commands.deals import Counter, Swap, Takeover
from gm_bot.games.startups.rules.board import STARTUPS
from gm_bot.games.startups.state import Deal
from gm_bot.games.startups.text.names import pounds
from gm_bot.games.startups.view import View


def spell_bargain(view: View, bargain: Bargain) -> str | None:
    gives, gets, unsided = map(_named, (bargain.gives, bargain.gets, bargain.unsided))
    if gives is None or gets is None or unsided is None:
        return None
    (given, paid), (wanted, asked), (named, amounts) = gives, gets, unsided
    squares, sums = given + wanted + named, paid + asked + amounts
    deal = view.deal if view.seat == view.awaited else None
    if len(sums) > 1 or any(view.owners[square] is None for square in squares):
        return None
    if any(view.owners[square] != view.seat for square in given) and not wanted:
        wanted, given, paid, asked = given, [], paid + asked, []  # "Reflex for 20k" and "bid on Reflex" ask for it
    if any(view.owners[square] != view.seat for square in given) or view.seat in (view.owners[each] for each in wanted):
        return None
    if deal and sums and set(squares) <= set(deal.squares):
        is_right_way_round = not (asked if deal.buyer == view.seat else paid)
        return f"counter {sums[0]}" if is_right_way_round else None
    given = given or [
        square for square in (deal.squares if deal and wanted else []) if view.owners[square] == view.seat
    ]
    if len(wanted) != 1 or len(given) > 1 or named or amounts:
        return None
    key = STARTUPS[wanted[0]].key
    if not given:
        is_their_own = bargain.partner in (None, view.owners[wanted[0]])
        return " ".join(["takeover", key, *map(str, paid)]) if is_their_own and not asked else None
    ours, theirs = [STARTUPS[given[0]].key, *map(str, paid)], [key, *map(str, asked)]
    return f"swap {' and '.join(ours)} for {' and '.join(theirs)}"


def both_sides(view: View, move: Move) -> str:
    if view.seat is None or (deal := _proposed(view, view.seat, move)) is None:
        return ""
    swapped = [] if deal.swap is None else [STARTUPS[deal.swap].name]
    payment = listed([*swapped, *([pounds(deal.price)] if deal.price or not swapped else [])])
    ours, theirs = (payment, STARTUPS[deal.square].name)[:: 1 if deal.buyer == view.seat else -1]
    return f"You give {ours}, and {who(deal.other(view.seat))} gives {theirs}."


def _proposed(view: View, seat: int, move: Move) -> Deal | None:
    if isinstance(move, Takeover):
        return view.deal_for(seat, move.square, move.price or STARTUPS[move.square].takeover_price)
    if isinstance(move, Swap) and view.owners[move.first] == seat:
        return view.deal_for(seat, move.second, move.cash, move.first)
    if isinstance(move, Swap):
        return view.deal_for(seat, move.first, -move.cash, move.second)
    return view.deal.at(move.price) if isinstance(move, Counter) and view.deal else None


def _named(items: tuple[str, ...]) -> tuple[list[int], list[int]] | None:
    """The start-ups and the sums of money. None if there is anything else."""
    squares: list[int] = []
    sums: list[int] = []
    for words in map(Words, items):
        while words:
            is_sum = words.peek().isdecimal()
            value = (Money() if is_sum else StartupName()).read(words)
            if not isinstance(value, int) or not (is_sum or value in STARTUPS):
                return None
            (sums if is_sum else squares).append(value)
            words.accept("pounds", "quid", "cash")
    return squares, sums
