"""Offers in a player's own words."""

import re

from gm_bot.api import Bargain, Move, listed, who
from gm_bot.games.cities.commands.trading import Trade
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.rules.routes import routes_to_offer
from gm_bot.games.cities.state import View

_SHARE = re.compile(r"(\d+)(?: (?:gold|coins?))?|(all|nothing|none)(?: gold)?")


def spell_bargain(view: View, bargain: Bargain) -> str | None:
    """Both shares come out of the trade's own gold, so to give 2 is to keep 1."""
    kept, given = _shares(bargain.gets + bargain.unsided), _shares(bargain.gives)
    if view.viewer is None or kept is None or given is None:
        return None
    routes = routes_to_offer(view, view.viewer)
    askers = {offer.proposer for offer in view.offers.awaiting(view.viewer)}
    partners = {bargain.partner} if bargain.partner is not None else askers or {route.partner for route in routes}
    fitting = [route for route in routes if route.partner in partners]
    if len(partners) != 1 or not fitting or (bargain.unsided and not askers):
        return None
    route = min(fitting, key=lambda route: len(route.via))
    left = route.usual_keep + 1
    keep = kept[0] if kept else left - given[0]
    return route.short_command(keep) if given in ([], [left - keep]) and 0 <= keep <= left else None


def both_sides(view: View, move: Move) -> str:
    if not isinstance(move, Trade):
        return ""
    partner = view.cities[move.partner] if isinstance(move.partner, str) else move.partner
    shares = [(partner, TRADE_GOLD - move.keep - sum(fee for _, fee in move.via)), *move.via]
    others = (f"{who(seat)} gets {share}" for seat, share in shares)
    return f"Of the trade's {TRADE_GOLD} gold, {listed([f'you get {move.keep}', *others])}."


def _shares(items: tuple[str, ...]) -> list[int] | None:
    """The one share that a side names, if any. None if it names anything else."""
    found = [_SHARE.fullmatch(item) for item in items]
    shares = [int(each[1]) if each[1] else TRADE_GOLD * (each[2] == "all") for each in found if each]
    return shares if len(shares) == len(items) <= 1 else None
