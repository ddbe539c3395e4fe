"""The moves of the trading phase."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Annotated

from gm_bot.api import (
    After,
    Argument,
    Blank,
    Doubt,
    Either,
    Group,
    LegalMove,
    Many,
    Number,
    Offer,
    Play,
    Player,
    Words,
    who,
)
from gm_bot.games.cities.commands.common import SQUARE, OpenMove, trading_warning
from gm_bot.games.cities.players import bargaining
from gm_bot.games.cities.rules import trading
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.rules.routes import Route, forfeited, may_put_off, own_offers, routes_to_offer
from gm_bot.games.cities.state import Deal, State
from gm_bot.games.cities.text.names import gains, names, offer_terms, offer_title

_MOST_FEE = 999


class _Share(Argument):
    """What the proposer keeps. `keep -2` and `pay 2` both mean that a fee leaves them 2 poorer.

    A bare number is not read, since it could be either side's share.
    """

    label = "keep N"
    _KEPT, _PAID = Number("N", 0, TRADE_GOLD), Number("N", 1, _MOST_FEE)

    def read(self, words: Words) -> int | None:
        words.accept("i")
        if words.accept("pay", "paying"):
            paid = self._PAID.read(words)
        elif not words.accept("keep", "keeping"):
            return None
        elif words.peek().startswith("-"):
            paid = self._PAID.read(Words(words.take()[1:]))
        else:
            return self._KEPT.read(words)
        return paid and -paid

    def write(self, value: object) -> str:
        return f"keep {value}"

    def gap(self, typed: object, legal: object) -> int:
        return self._KEPT.gap(typed, legal)

    def sample(self, seats: int, rng: Random) -> str:
        return self.write(self._KEPT.sample(seats, rng))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if word == "keep" or word.isdecimal():
            return Doubt(f'Your own share of the {TRADE_GOLD} gold goes after "keep", from 0 to {TRADE_GOLD}.')
        return None


class _Via(After):
    def __init__(self) -> None:
        super().__init__("via", Group(Player(), Number("FEE", 0, _MOST_FEE)))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if word != "via":
            return None
        return Doubt('After "via", give a player and their fee, such as "via cy 1".')


class Trade(OpenMove):
    """Offer to share a trade's 3 gold: you keep N, each intermediary gets their fee and your partner gets the rest.

    Name the partner or their city. Cities that you leave out are chosen for you. With fees=any, "pay N" in place of
    "keep N" puts N of your own gold toward the fees.
    """

    word = "trade"
    aliases = ("offer",)
    synonyms = ("deal", "propose", "split", "share", "swap", "barter", "bargain", "exchange", "counter")
    examples = ("trade bob keep 2", "trade f1 keep 1 from a3 via cy 1")
    fillers = ("gold",)
    unprompted = True  # for a seat that has let the others go first
    partner: Annotated[str | int, Either(SQUARE, Player())]
    keep: Annotated[int, _Share()]
    source: Annotated[str | None, After("from", SQUARE)] = None
    via: Annotated[tuple[tuple[int, int], ...], Many(_Via())] = ()

    @classmethod
    def usage(cls) -> str:
        return "trade NICK|SQUARE keep N [from SQUARE] [via NICK FEE ...]"

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        by_partner: dict[tuple[int, tuple[int, ...]], Route] = {}
        by_city: dict[tuple[str, tuple[int, ...]], list[Route]] = {}
        for route in sorted(routes_to_offer(view, seat), key=lambda route: len(route.via)):
            by_partner[route.partner, route.via] = route
            by_city.setdefault((route.target, route.via), []).append(route)
        best = bargaining.best_offer(view, seat)
        advised = best and (best[0].partner, best[0].via, best[1])
        for place, route in enumerate(by_partner.values()):
            for keep in range(route.usual_keep, 0, -1):
                is_best = (route.partner, route.via, keep) == advised
                yield cls.as_choice(
                    f"Trade with {who(route.partner)}{_via(route)}, keep {keep}",
                    f"If it is accepted: {gains(route.shares(seat, keep))}.",
                    partner=route.partner,
                    keep=keep,
                    via=tuple(route.fees.items()),
                    # Where no offer is advised, the most generous is still named, to show how one is made.
                    priority=2 if is_best else int(not best and not place and keep == 1),
                )
        yield from (cls._any_terms(view, seat, routes) for routes in by_city.values())

    @classmethod
    def counters(cls, view: State, seat: int, offer: Offer[Deal]) -> Iterator[LegalMove]:
        """Other terms for the same two cities. Once either offer is accepted, the other lapses."""
        for route in routes_to_offer(view, seat):
            if (route.target, route.source) == offer.terms.cities and route.via == offer.terms.via:
                yield replace(cls._any_terms(view, seat, [route]), label="Counter", key=str(offer.number), square="")

    @classmethod
    def _any_terms(cls, view: State, seat: int, routes: list[Route]) -> LegalMove:
        route = routes[0]
        own, theirs = (view.gold[seat], view.gold[route.partner]) if route.via and view.fees == "any" else (0, 0)
        most = TRADE_GOLD + own + theirs
        return cls.as_choice(
            f"Your terms for {who(route.partner)}'s {route.target}{_via(route)}",
            f"Of the {TRADE_GOLD} gold, {who(route.partner)} gets what you do not keep or pay in fees.",
            partner=route.target,
            keep=Blank("You keep", low=-own, high=TRADE_GOLD, value=route.usual_keep),
            source=Blank("Your city", words=[each.source for each in routes]),
            via=tuple(
                (other, Blank(f"Fee for {who(other)}", low=0, high=most, value=fee))
                for other, fee in route.fees.items()
            ),
            square=route.target,
        )


class _Answer(OpenMove):
    fillers = ("offer", "trade", "it", "deal", "that", "this", "all", "number", "my")
    number: Annotated[int | None, Number("NUMBER", 1)] = None

    @classmethod
    def _about(cls, offer: Offer[Deal], label: str, preview: str, ends: str, priority: int) -> LegalMove:
        return cls.as_choice(
            label,
            preview,
            number=offer.number,
            card=offer_title(offer),
            clues=who(offer.proposer),
            key=str(offer.number),
            ends=ends,
            priority=priority,
        )


class Accept(_Answer):
    """Agree to an offer, as its partner or an intermediary. Give its number if several await you."""

    word = "accept"
    aliases = ("yes",)
    synonyms = ("agree", "deal", "take", "allow", "approve", "consent")
    examples = ("accept", "accept 4")
    consequence = "accepts"

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        for offer in view.offers.awaiting(seat):
            share, ends = offer.terms.shares[seat], _after(view, offer, offer.terms.shares, trading.accept, seat)
            preview = f"{offer_terms(offer)} It costs you {-share} gold." if share < 0 else offer_terms(offer)
            priority = 3 if bargaining.accepts(view, seat, offer.terms) else 1
            yield cls._about(offer, f"Accept ({share:+} gold)", preview, ends, priority)


class Reject(_Answer):
    """Turn an offer down, which closes it for everyone. Give its number if several await you."""

    word = "reject"
    aliases = ("no", "decline")
    synonyms = ("refuse", "deny", "veto", "block", "no deal", "turn down")
    examples = ("reject", "reject 4")

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        for offer in view.offers.awaiting(seat):
            share = forfeited(view, offer.terms.shares, offer.terms.partner)
            outcome = f"{who(offer.proposer)} gets your {share} gold instead" if share else "pays nobody"
            ends = _after(view, offer, {offer.proposer: share}, trading.reject, seat)
            yield cls._about(offer, "Reject", f"Offer {offer.number} closes, and {outcome}.", ends, 2)


class Withdraw(_Answer):
    """Take back an open offer. Give its number if you have several."""

    word = "withdraw"
    synonyms = ("retract", "cancel", "revoke", "rescind")
    examples = ("withdraw", "withdraw 4")
    unprompted = True

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        for offer in own_offers(view, seat) if view.may_withdraw else ():
            yield cls.as_choice(
                f"Withdraw offer {offer.number}",
                "It closes, and pays nobody.",
                number=offer.number,
                card=offer_title(offer),
                clues=who(offer.terms.partner),
                ends=_after(
                    view, offer, {}, lambda after, _seat, same, play: trading.withdraw(after, same, play), seat
                ),
            )


class Later(OpenMove):
    """Let the others make their offers first. You are asked again when they have finished."""

    word = "later"
    synonyms = ("defer", "postpone", "after you", "you first")
    examples = ("later",)

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        if may_put_off(view, seat):
            yield cls.as_choice("Let the others offer first", "You are asked again when they have finished.")


def _via(route: Route) -> str:
    return f" via {names(route.via)}" if route.via else ""


def _after(
    view: State,
    offer: Offer[Deal],
    paid: dict[int, int],
    rule: Callable[[State, int, Offer[Deal], Play], None],
    seat: int,
) -> str:
    """The warning for a seat's move on an offer."""
    place = view.offers.open.index(offer)
    return trading_warning(view, paid, lambda after, play: rule(after, seat, after.offers.open[place], play))
