"""Asking for a rival's start-up, and answering."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from gm_bot.api import Blank, LegalMove, Player, Refusal, Words, who
from gm_bot.games.startups.commands.common import ADVISED, USUAL, Money, PublicMove, StartupName, cost, warning
from gm_bot.games.startups.players.plans import advised
from gm_bot.games.startups.rules.board import LEAST_OFFER, STARTUPS
from gm_bot.games.startups.state import Deal, State
from gm_bot.games.startups.text.names import consequences, pounds, terms_for, typed

_STEP = 1000  # pounds, for a page's buttons
_NAMES = {startup.key: startup.name for startup in STARTUPS.values()}


class Takeover(PublicMove):
    """Ask a rival to sell you a start-up for its price plus 20%. It is best to ask just before you roll.

    With variant=house you may name the amount.
    """

    word = "takeover"
    aliases = ("take", "take-over", "offer")
    synonyms = ("ask for", "request", "buy out", "acquire", "bid", "bid for", "trade", "poach", "steal")
    examples = ("takeover deloitte", "take over 3", "offer 40k for deloitte")
    fillers = ("over", "from")
    anytime = unprompted = True
    square: Annotated[int, StartupName()]
    price: Annotated[int | None, Money()] = None
    owner: Annotated[int | None, Player("OWNER")] = None

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        """Those that would complete a field come first."""
        cash, plan = view.cash[seat], advised(view, seat, "takeover")
        targets = view.askable(seat) if view.allows_deals and cash >= LEAST_OFFER else view.takeover_targets(seat)
        for square in sorted(targets, key=lambda square: not view.completes_field(seat, square)):
            startup, best = STARTUPS[square], plan.deal if plan and plan.deal and plan.deal.square == square else None
            deal = best or view.deal_for(seat, square, min(cash, startup.takeover_price))
            owner, amount = who(deal.seller), Blank("Pounds", low=LEAST_OFFER, high=cash, value=deal.price, step=_STEP)
            refusing = f"must pay you {view.penalty_percent}% of the bid to refuse" if view.penalty(deal) else ""
            terms = f"You have {pounds(cash)}." if view.allows_deals else cost(view, seat, deal.price)
            yield cls.as_choice(
                f"Take over {startup.name}",
                f"{owner} {refusing or 'may refuse'}. {terms}",
                square=square,
                price=amount if view.allows_deals else None,
                menu=("Take over",),
                clues=f"{square} {startup.field} {owner}",
                priority=ADVISED * bool(best),
                aside=f"{'or any amount' if view.allows_deals else pounds(deal.price)}, to complete {startup.field}"
                * bool(best),
            )


class Counter(PublicMove):
    """With variant=house, answer an offer with another amount."""

    word = "counter"
    aliases = ("counter-offer", "counteroffer")
    synonyms = ("haggle", "make it", "how about")
    examples = ("counter 50k",)
    fillers = ("offer",)
    price: Annotated[int, Money(low=0)]

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        if not (deal := view.deal) or not view.may_counter:
            return
        most, plan = view.spendable(deal.buyer), advised(view, seat, "counter")
        example = deal.price * 2 // 3 if seat == deal.buyer else max(10_000, deal.price * 3 // 2)
        example = plan.deal.price if plan and plan.deal else min(most, max(LEAST_OFFER, round(example, -3)))
        if example >= LEAST_OFFER and example != deal.price:
            payer, other = "You" if seat == deal.buyer else who(deal.buyer), who(deal.other(seat))
            preview = f"{payer} would pay that in place of {pounds(deal.price)}, and {other} may refuse."
            price = Blank("Pounds", low=LEAST_OFFER, high=most, value=example, step=_STEP)
            yield cls.as_choice(
                "Name another amount", f"{preview} {_penalty(view)}".strip(), price=price, priority=ADVISED * bool(plan)
            )


class Swap(PublicMove):
    """With variant=house, offer a start-up of yours for a rival's. Cash goes with the one on its side of "for"."""

    word = "swap"
    synonyms = ("exchange", "trade", "switch")
    examples = ("swap pwc for reflex", "swap pwc and 10k for reflex", "swap pwc for reflex and 10k")
    unprompted = True
    first: int
    second: int
    cash: int = 0  # that goes with the first; if negative, with the second

    @classmethod
    def usage(cls) -> str:
        return "swap STARTUP [and AMOUNT] for STARTUP [and AMOUNT]"

    @classmethod
    def parse(cls, words: Words) -> Self:
        squares: list[object] = []
        amounts: list[int] = []
        is_second_side = False
        while words:
            start = words.position
            if words.accept("for", "with"):
                is_second_side = bool(squares)
            elif (amount := Money(low=0).read(words)) is not None:
                amounts.append(-amount if is_second_side or len(squares) > 1 else amount)
            else:
                words.position = start
                if words.accept("and", "plus", "+", ",", "my", "your", "the", "please"):
                    continue
                squares.append(StartupName().read(words))
                if squares[-1] is None:
                    break
        if len(squares) != 2 or None in squares or len(amounts) > 1:
            raise Refusal("A swap names two start-ups and at most one amount.", cures=cls.examples[1:2])
        return cls.model_validate({"first": squares[0], "second": squares[1], "cash": sum(amounts)})

    @classmethod
    def written(cls, **values: Any) -> str:
        first, second = (
            STARTUPS[each].key if each in STARTUPS else each for each in (values["first"], values["second"])
        )
        cash = values.get("cash") or 0
        if isinstance(cash, int) and cash < 0:
            return f"swap {first} for {second} and {typed(-cash)}"
        return f"swap {first}{f' and {typed(cash) if isinstance(cash, int) else cash}' if cash else ''} for {second}"

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        """First any that is advised, then those without cash that would complete a field for the seat."""
        if not (pairs := view.swaps(seat)):
            return
        deals = (view.deal_for(seat, wanted, 0, given) for given, wanted in pairs)
        useful = [deal for deal in deals if view.field_won(deal, seat)]
        useful.sort(key=lambda deal: not view.field_won(deal, deal.seller))
        best = [plan.deal] if (plan := advised(view, seat, "swap")) and plan.deal else []
        for deal in dict.fromkeys(best + useful):
            label, sides = f"S{terms_for(deal, seat)[1:]}", _sides(deal, seat)
            preview = f"{who(deal.other(seat))} may refuse.{consequences(view, deal, seat)} {_penalty(view)}".strip()
            yield cls.as_choice(label, preview, square=sides["second"], priority=ADVISED * (deal in best), **sides)
        given, wanted = ([STARTUPS[square].key for square in dict.fromkeys(side)] for side in zip(*pairs, strict=True))
        yield cls.as_choice(
            "Offer a swap",
            f"The owner may refuse. {_penalty(view)}".strip(),
            first=Blank("You give", words=given, shown=_NAMES),
            cash=Blank("Pounds that you add", low=0, high=view.spendable(seat), step=_STEP),
            second=Blank("You get", words=wanted, shown=_NAMES),
        )


class Buyout(PublicMove):
    """With variant=house, force a rival to sell the one start-up that you lack in a field, at a steep price."""

    word = "buyout"
    aliases = ("buy-out",)
    synonyms = ("buy out", "force")
    examples = ("buyout deloitte",)
    unprompted, consequence = True, "attacks"
    square: Annotated[int, StartupName()]

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        targets = view.buyout_targets(seat)
        plan = advised(view, seat, "buyout") if targets else None
        for square in targets:
            startup, deal = STARTUPS[square], view.deal_for(seat, square, view.buyout_price(square))
            yield cls.as_choice(
                f"Buy out {startup.name}",
                f"{who(deal.seller)} cannot refuse. {cost(view, seat, deal.price)}",
                square=square,
                menu=("Buy out",),
                clues=f"{square} {startup.field} {who(deal.seller)}",
                ends=warning(view.after_deal(deal)),
                priority=ADVISED * bool(plan and plan.deal == deal),
                aside=f"{pounds(deal.price)}, to complete {startup.field}",
            )


class Accept(PublicMove):
    """Sell the start-up that a rival has asked you for, or agree to their counter-offer or swap."""

    word = "accept"
    aliases = ("sell",)
    synonyms = ("approve", "sold", "hand over", "give")
    examples = ("accept",)
    fillers = ("it", "offer", "request", "takeover")
    consequence = "accepts"

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        if deal := view.deal:
            preview = f"You {terms_for(deal, seat)}.{consequences(view, deal, seat)}"
            label, priority = _answer_labels(deal, seat)[0], ADVISED if advised(view, seat, "accept") else 2
            yield cls.as_choice(label, preview, ends=warning(view.after_deal(deal)), priority=priority)


class Reject(PublicMove):
    """Keep the start-up that a rival has asked you for, or turn down their counter-offer or swap."""

    word = "reject"
    aliases = ("refuse", "keep")
    synonyms = ("deny", "hold", "turn down", "don't sell", "dont sell", "not selling", "not for sale", "no sale")
    examples = ("reject",)
    fillers = Accept.fillers

    @classmethod
    def legal(cls, view: State, seat: int) -> Iterator[LegalMove]:
        if deal := view.deal:
            harm, after = _penalty(view), view.after_penalty(deal, view.penalty(deal))
            preview = "" if harm else "Nothing changes hands."
            yield cls.as_choice(_answer_labels(deal, seat)[1], preview, harm=harm, ends=warning(after), priority=USUAL)


def proposal(state: State, deal: Deal, seat: int) -> str:
    """The command that asks for a takeover or offers a swap."""
    if deal.swap is not None:
        return Swap.written(**_sides(deal, seat))
    return Takeover.written(square=deal.square, price=deal.price if state.allows_deals else None)


def _sides(swap: Deal, seat: int) -> dict[str, Any]:
    if seat == swap.buyer:
        return {"first": swap.swap, "second": swap.square, "cash": swap.price}
    return {"first": swap.square, "second": swap.swap, "cash": -swap.price}


def _penalty(view: State) -> str:
    """What any answer but acceptance costs."""
    deal = view.deal
    return f"You pay {who(deal.buyer)} {pounds(owed)} for refusing." if deal and (owed := view.penalty(deal)) else ""


def _answer_labels(deal: Deal, seat: int) -> tuple[str, str]:
    name, is_plain_sale = STARTUPS[deal.square].name, seat == deal.seller and deal.swap is None
    return (f"Sell {name}", f"Keep {name}") if is_plain_sale else ("Accept the deal", "Reject the deal")
