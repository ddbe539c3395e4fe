"""What players can send, and which uses of each move are legal now."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from gm_bot.api import (
    Blank,
    Choice,
    Doubt,
    Either,
    Keyword,
    LegalMove,
    Many,
    Move,
    Number,
    Player,
    Query,
    Refusal,
    Words,
    who,
)
from gm_bot.games.simcapitalism.state import CONTRACTS, FACTORY_COST, Contract, SealedBid
from gm_bot.games.simcapitalism.text import names
from gm_bot.games.simcapitalism.view import View

_NOTHING = ("none", "nothing", "no", "0", "zero")
_NOBODY = ("none", "nobody", "noone", "no-one", "no", "0")
_TAXING = ("aim", "hit", "attack", "levy", "punish", "charge", "hurt", "audit", "pick", "choose", "go after")
_TAX = ("Tax",)  # the menu on a page
_LEAST = dict.fromkeys(("min", "minimum"), "min")
_MOST = dict.fromkeys(("max", "maximum", "all"), "max")
_ONE = dict.fromkeys(("a", "factory"), 1)
_CLUES: dict[Contract, str] = {"art": "painting", "science": "research", "government": "gov govt bribe"}


class _ContractType(Choice):
    def __init__(self) -> None:
        super().__init__("TYPE", {name: name for name in CONTRACTS} | {"govt": "government", "gvt": "government"})

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if self.read(Words(word)):
            return Doubt("You may bid on only one type a round.")
        return super().doubt(word, words)


_CONTRACT_TYPE = _ContractType()


def _remaining(words: Words) -> list[str]:
    """The words not yet taken, left where they are."""
    start = words.position
    found = list(iter(words.take, ""))
    words.position = start
    return [*map(str.lower, found)]


def _refuse_second_command(words: Words) -> None:
    if {"bid", "buy", "done"} & set(_remaining(words)):
        raise Refusal('Two commands need a ";" between them.', cures=["bid art min; buy 1"])


def bid_command(bid: SealedBid | None) -> str:
    return Bid.written(contract=bid.contract, amount=bid.amount) if bid else NoBid.written(none=True)


def _may_order(view: View) -> bool:
    return view.is_playing and view.phase == "bid"


def _taxes(view: View, seat: int) -> int:
    return view.holdings[seat].contracts["government"] if view.is_playing and view.phase == "target" else 0


def _warning(view: View, finishes: bool) -> str:
    is_last = finishes and view.mine.awaited and view.phase == "bid" and view.round == view.rounds
    return "These are your last orders of the game." if is_last else ""


def _finishing(view: View, finishes: bool) -> str:
    return " That completes your orders." if finishes and view.mine.awaited and view.round < view.rounds else ""


def _purchase_after(view: View, bid: SealedBid | None) -> str:
    """The rest of the round's orders. Chat suggests both in one line, since some networks drop lines sent in a rush."""
    orders = view.mine.orders
    return "" if orders.purchase_given else f"buy {orders.with_bid(bid).most_factories(view.mine.cash)}"


class _SealedOrder(Move):
    undoable = True
    unprompted = True  # it may be changed until everyone has finished


class Bid(_SealedOrder):
    """Make your one sealed bid of the round, or replace it. Only a winning bid is paid. AMOUNT may be min or max."""

    word, secret = "bid", "bid"
    synonyms = ("offer", "bet", "wager", "stake", "pay", "put", "spend", "raise", "go for", "try for")
    examples = ("bid art 12", "bid science min", "bid 9 on gov")
    fillers = ("contract", "contracts", "money", "cash", "dollars", "$")
    # Either may be left out, because only the rules know the offer, and so what to assume or suggest.
    contract: Annotated[Contract | None, _CONTRACT_TYPE] = None
    amount: Annotated[
        int | Literal["min", "max"] | None, Either(Number(), Keyword("min", _LEAST | _MOST), label="AMOUNT")
    ] = None

    @classmethod
    def parse(cls, words: Words) -> Self:
        start = words.position
        try:
            return super().parse(words)
        except Refusal:
            words.position = start
            _refuse_second_command(words)
            raise

    @classmethod
    def usage(cls) -> str:
        return "bid TYPE AMOUNT"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if _may_order(view) and not view.mine.has_final_bid:
            for place, (contract, minimum) in enumerate(view.affordable().items()):
                yield cls.choice_for(view, contract, minimum, 0 if place or view.mine.orders.bid_given else 2)

    @classmethod
    def choice_for(cls, view: View, contract: Contract, amount: int, priority: int = 0) -> LegalMove:
        finishes = view.mine.orders.purchase_given
        return cls.as_choice(
            f"Bid on {contract}",
            "You pay only if you win." + ("" if view.rebid else " A bid is final.") + _finishing(view, finishes),
            contract=contract,
            amount=Blank("Amount", low=view.minimums[contract], high=view.mine.highest_bid, value=amount),
            square=contract,
            clues=_CLUES[contract],
            ends=_warning(view, finishes),
            priority=priority,
            follow=_purchase_after(view, SealedBid(contract, amount)),
        )


class NoBid(_SealedOrder):
    """Make no bid this round, or withdraw the one you made."""

    word, secret = "bid", "bid"
    examples = ("bid none",)
    fillers = ("contract", "contracts")
    none: Annotated[Literal[True], Keyword("none", dict.fromkeys((*_NOTHING, "pass"), True))]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if _may_order(view) and not view.mine.has_final_bid:
            yield cls.choice_for(view)

    @classmethod
    def choice_for(cls, view: View) -> LegalMove:
        orders = view.mine.orders
        return cls.as_choice(
            "No bid",
            "You win no contract this round, and pay for none." + _finishing(view, orders.purchase_given),
            none=True,
            clues="abstain withdraw skip auction contracts",
            ends=_warning(view, orders.purchase_given),
            priority=2 if view.mine.most_factories and not orders.begun else 0,
            follow=_purchase_after(view, None),
        )


class Buy(_SealedOrder):
    """Set how many factories you buy this round, at 10 each. It replaces your earlier number. N may be 0 or max."""

    word, secret = "buy", "purchase"
    synonyms = ("build", "purchase", "get", "add", "construct", "acquire", "invest in", "expand")
    examples = ("buy 1", "buy 0", "buy max")
    fillers = ("factory", "factories", "factorys", "new")
    count: Annotated[
        int | Literal["max"], Either(Number(), Keyword("max", _MOST | _ONE | dict.fromkeys(_NOTHING, 0)), label="N")
    ]

    @classmethod
    def parse(cls, words: Words) -> Self:
        _refuse_second_command(words)
        typed = _remaining(words)
        if contract := next(filter(None, (_CONTRACT_TYPE.read(Words(word)) for word in typed)), None):
            # The 1 of "buy 1 art" is a count, not a price.
            price = next((number for word in typed if (number := Number(low=2).read(Words(word)))), "min")
            raise Refusal("Only factories are bought; contracts go to bids.", offer=f"bid {contract} {price}")
        return super().parse(words)

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if not _may_order(view):
            return
        most, finishes = view.mine.most_factories, view.mine.orders.bid_given
        yield from (cls.choice_for(view, count) for count in sorted({min(1, most), most} - {0}))
        if most > 2:
            free = view.mine.cash - view.mine.orders.held_for_bid
            preview = f"Each costs {FACTORY_COST}, and you have {free} free.{_finishing(view, finishes)}"
            some = Blank("Factories", low=1, high=most, value=2)
            yield cls.as_choice("Buy some factories", preview, count=some, ends=_warning(view, finishes))
        yield cls.choice_for(view, 0)

    @classmethod
    def choice_for(cls, view: View, count: int) -> LegalMove:
        finishes, cost = view.mine.orders.bid_given, count * FACTORY_COST
        left = f"leaves {view.mine.cash - view.mine.orders.held_for_bid - cost} free.{_finishing(view, finishes)}"
        label = f"Buy {names.factories(count)}" if count else "No factories"
        preview = f"That costs {cost}, and {left}" if count else f"That {left}"
        return cls.as_choice(label, preview, count=count, ends=_warning(view, finishes))


class Done(Move):
    """Finish with the orders that you have given, leaving the rest empty."""

    word = "done"
    aliases = ("pass",)
    synonyms = ("submit", "sit out", "stand pat", "lock in")
    examples = ("done",)
    undoable = True
    consequence = "ends turn"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if view.phase == "target":
            yield cls.as_choice("Done", "You tax nobody this round.")
        else:
            yield cls.as_choice(
                "Done", f"You {names.both_orders(view.mine.orders)}.", ends=_warning(view, True), priority=1
            )


class Target(_SealedOrder):
    """Aim this round's taxes, one for each government contract. One name takes them all; several take one each."""

    word, secret = "target", "targets"
    aliases = ("tax",)
    synonyms = _TAXING
    examples = ("target bob", "target bob cy", "tax me")
    victims: Annotated[list[int], Many(Player())]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if not (taxes := _taxes(view, seat)):
            return
        # In seat order from the seat's left, so that the examples do not set everybody on one rival.
        rivals = sorted(view.rivals(), key=lambda rival: (rival < seat, rival))
        yield from (cls.choice_for(view, rival) for rival in rivals)
        if taxes > 1 and len(rivals) > 1:
            anyone = [who(each) for each in (*rivals, seat)]
            split = [Blank(f"Tax {n + 1}", words=anyone, value=who(rivals[n % len(rivals)])) for n in range(taxes)]
            yield cls.as_choice(
                "Split the taxes", "Each tax cuts one player's income.", victims=split, priority=2, menu=_TAX
            )
        yield cls.as_choice(
            "Tax yourself",
            "",
            harm="This lowers your own income.",
            menu=_TAX,
            victims=[seat],
            clues="me myself",
            priority=-1,
        )

    @classmethod
    def choice_for(cls, view: View, rival: int) -> LegalMove:
        preview = f"You cut {who(rival)}'s income with {names.taxes(_taxes(view, view.mine.seat))}."
        return cls.as_choice(f"Tax {who(rival)}", preview, victims=[rival], clues=who(rival), menu=_TAX)


class NoTarget(_SealedOrder):
    """Tax nobody this round."""

    word, secret = "target", "targets"
    aliases = ("tax",)
    synonyms = _TAXING
    examples = ("target none", "tax nobody")
    fillers = ("one",)
    none: Annotated[Literal[True], Keyword("none", dict.fromkeys(_NOBODY, True))]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if _taxes(view, seat):
            yield cls.as_choice("Tax nobody", "Your taxes go unused this round.", none=True, priority=1, menu=_TAX)


class Score(Query):
    """Show everybody's prestige so far, and how it is scored. The cash bonuses are left out until the end."""

    word = "score"
    aliases = ("scores", "prestige")
    synonyms = ("points", "standings", "scoreboard", "tally", "winning", "leading")
    examples = ("score",)


# Of the forms that share a word, the first that fits is taken: "bid 0" is no bid, and a player named "no" is taxed.
COMMANDS = (NoBid, Bid, Buy, Done, Target, NoTarget, Score)
