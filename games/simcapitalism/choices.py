"""Every move open to a seat, and the lines that give a whole round's orders. All advice comes from here."""

from dataclasses import replace

from gm_bot.api import Blank, LegalMove, who
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, SealedBid
from gm_bot.games.simcapitalism.text import names
from gm_bot.games.simcapitalism.view import View

_LAST_ORDERS = "These are your last orders: the game ends once everybody's are in."
_CLUES: dict[Contract, str] = {"art": "painting", "science": "research", "government": "gov govt bribe"}


def choices(view: View) -> list[LegalMove]:
    if view.phase == "target":
        return targets(view)
    orders = view.mine.orders
    bidding = [_warned(view, move, finishes=orders.purchase_given) for move in bids(view)]
    buying = [_warned(view, move, finishes=orders.bid_given) for move in purchases(view)]
    done = _warned(view, LegalMove("done", "Done"), finishes=True)
    missing, replacements = (buying, bidding) if orders.bid_given else (bidding, buying)
    return [*missing, done, *replacements] if orders.begun else [*bidding, *buying, done]


def bids(view: View) -> list[LegalMove]:
    if view.mine.has_final_bid:
        return []
    offered = [
        LegalMove(
            bid_command(SealedBid(contract, minimum)),
            f"Bid on {contract}",
            pattern=f"bid {contract} {{}}",
            blanks=[Blank("Amount", low=minimum, high=view.mine.highest_bid)],
            square=contract,
            clues=_CLUES[contract],
            preview="You pay only if you win." + ("" if view.rebid else " A bid is final."),
        )
        for contract, minimum in view.affordable().items()
    ]
    return [*offered, LegalMove(bid_command(None), "No bid", clues="abstain withdraw skip auction")]


def purchases(view: View) -> list[LegalMove]:
    mine, most = view.mine, view.mine.most_factories
    free = mine.cash - mine.orders.held_for_bid
    moves = [
        LegalMove(
            f"buy {count}",
            f"Buy {names.factories(count)}",
            preview=f"That costs {count * FACTORY_COST}, and leaves {free - count * FACTORY_COST} free.",
        )
        for count in (sorted({1, most}) if most else ())
    ]
    if most > 2:
        some = LegalMove(
            "buy 2",
            "Buy some factories",
            pattern="buy {}",
            blanks=[Blank("Factories", low=1, high=most)],
            preview=f"Each costs {FACTORY_COST}, and you have {free} free.",
        )
        moves.append(some)
    return [*moves, LegalMove("buy 0", "No factories")]


def targets(view: View) -> list[LegalMove]:
    # In seat order from the seat's left, so that the examples do not set everybody on one rival.
    me = view.mine.seat
    rivals = [who(seat) for seat in sorted(view.rivals(), key=lambda seat: (seat < me, seat))]
    first, *others = (LegalMove(f"target {rival}", f"Tax {rival}", clues=rival) for rival in rivals)
    taxes = view.holdings[me].contracts["government"]
    split = LegalMove(
        " ".join(["target", *(rivals * taxes)[:taxes]]),
        "Split the taxes",
        pattern="target" + " {}" * taxes,
        blanks=[Blank(f"Tax {number + 1}", words=[*rivals, who(me)]) for number in range(taxes)],
    )
    return [
        first,
        *others,
        *([split] if taxes > 1 and others else []),
        LegalMove("target none", "Tax nobody"),
        LegalMove("done", "Done", preview="You tax nobody this round."),
        LegalMove(f"target {who(me)}", "Tax yourself", clues="me myself", preview="This lowers your own income."),
    ]


def order_lines(view: View) -> list[str]:
    """Ways to finish the round's orders in one line, since some networks drop lines when many players send several."""
    mine = view.mine
    lines = []
    if mine.orders.bid_given:
        *some, none = (move.command for move in purchases(view) if not move.blanks)
        lines = some or [none]
    else:
        if first := next(iter(view.affordable().items()), None):
            lines.append(line_with(view, SealedBid(*first)))
        if mine.most_factories and not mine.orders.purchase_given:
            lines.append(line_with(view, None))
    return [*lines, "done"]


def line_with(view: View, bid: SealedBid | None) -> str:
    """The line that makes a bid and leaves no order missing. A purchase already given is cut only as far as need be."""
    orders = view.mine.orders
    most = orders.model_copy(update={"bid": bid}).most_factories(view.mine.cash)
    if not orders.purchase_given:
        return f"{bid_command(bid)}; buy {most}"
    return bid_command(bid) if orders.factories <= most else f"buy {most}; {bid_command(bid)}"


def bid_command(bid: SealedBid | None) -> str:
    return f"bid {bid.contract} {bid.amount}" if bid else "bid none"


def _warned(view: View, move: LegalMove, finishes: bool) -> LegalMove:
    if not finishes or view.round < view.rounds:
        return move
    return replace(move, ends_game=True, preview=f"{move.preview} {_LAST_ORDERS}".strip())
