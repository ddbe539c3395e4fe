"""The game's ideas, each said once: for `rules`, `info`, tips and `why`."""

from functools import partial

from gm_bot.api import Term, listed, who
from gm_bot.games.simcapitalism.rules.production import HIGHEST_BASE, HIT_ODDS, LOWEST_BASE
from gm_bot.games.simcapitalism.rules.scoring import ART, GOVERNMENT, SCIENCE
from gm_bot.games.simcapitalism.state import (
    BAND_WIDTH,
    FACTORY_COST,
    MINIMUM_RISE,
    STARTING_CASH,
    STARTING_FACTORIES,
    Contract,
)
from gm_bot.games.simcapitalism.text import events, names, reports
from gm_bot.games.simcapitalism.view import View

_BASE, _HIT = f"{LOWEST_BASE} to {HIGHEST_BASE}", f"a {1 / HIT_ODDS:.0%} chance"

AIM = (
    "Win the most prestige: buy factories for income, and spend that on sealed bids for contracts "
    f"(art scores {ART}, science and government {SCIENCE}).",
    'Each round, send me one bid and one purchase in one private line, such as "bid art 10; buy 1", or "done". '
    "The highest bids win, and only winners pay.",
    f"Factories cost {FACTORY_COST} and earn {_BASE} a round. Science raises your income; government lets you tax a "
    "rival's. At the end, most factories and most cash score too.",
)


def _on_offer(contract: Contract, view: View) -> str:
    return f"On offer: {view.offer[contract]}, from {view.minimums[contract]}." if contract in view.offer else ""


def _minimums(view: View) -> str:
    return f"In round {view.round} they are {listed(f'{name} {least}' for name, least in view.minimums.items())}."


def _taxes(view: View) -> str:
    if not (made := view.books and view.books.production) or not made.taxes:
        return "No tax fell on your latest income." if view.books else ""
    source = listed(map(who, view.known_taxers())) or "government contracts"
    return f"In round {made.round} you bore {names.taxes(made.taxes)} from {source}, and lost {made.to_taxes}."


def _cash(view: View) -> str:
    if not (mine := view.books) or not view.history:
        return f"Everybody begins with {STARTING_CASH}. Orders are paid for when the round closes."
    before, after = [STARTING_FACTORIES, *(past.factories[mine.seat] for past in view.history)][-2:]
    price = sum(sale.price for sale in view.history[-1].sales if sale.seat == mine.seat)
    earned = f", and have since earned {mine.income}" if mine.income is not None and view.phase == "bid" else ""
    return (
        f"You have cash {mine.cash}. In round {len(view.history)} you paid {price} for contracts and "
        f"{(after - before) * FACTORY_COST} for factories{earned}."
    )


def _auction(view: View) -> str:
    if not view.history:
        return ""
    sold = listed(f"{sale.contract} to {who(sale.seat)} for {sale.price}" for sale in view.history[-1].sales)
    own = "" if not view.books else events.verdict(view.books.last_bid) if view.books.last_bid else "You made no bid."
    return f"{own} Each type goes to its highest bidders: round {len(view.history)} sold {sold or 'nothing'}."


def _income(view: View) -> str:
    return reports.income(view.books) if view.books else ""


TERMS = (
    Term("income", "Your income is what your factories earn as a round opens: their bases, plus science, less taxes.",
         also=("production", "earn", "earned", "earnings", "profit"), why=_income),
    Term("round", "In a round, government holders choose whom to tax, factories produce, and then everybody bids and "
         "buys at once. Round 1 has only bidding and buying.",
         topic="rounds", now=lambda view: f"{names.round_label(view.round, view.rounds)}."),
    Term("corporation", f"Each player's corporation begins with {STARTING_CASH} money and "
         f"{names.factories(STARTING_FACTORIES)}.", topic="rounds"),
    Term("orders", "Each round you give two secret orders: one bid for a contract, and one purchase of factories.",
         how='"bid none" and "buy 0" count, and "done" or a time-out leaves the rest empty. Send both in one line, '
         "since some networks drop lines. Until everybody has finished you may replace either (with rebid=no, only "
         "the purchase).", also=("order",), topic="orders",
         when=lambda view, _: view.phase == "bid", urgency=2, advice="Contracts give prestige, and the most wins."),
    Term("factories", f"A factory costs {FACTORY_COST}, and earns a base of {_BASE} in every later round.",
         how='"buy 2" buys two.', also=("factory", "base"), topic="factories", why=_income,
         now=lambda view: f"Owned: {', '.join(f'{who(at)} {firm.factories}' for at, firm in view.playing().items())}.",
         when=lambda view, _: view.phase == "bid" and view.round < view.rounds - 1,
         advice="Early ones pay for your later bids."),
    Term("losses", "Science adds to a factory's base and taxes take from it, but it earns no less than 0 unless "
         "losses=yes.", topic="factories"),
    Term("taxed", f"Each tax on you has {_HIT} to cost each of your factories its base. You learn how many you bear, "
         "but not from whom unless taxes=public.", why=_taxes, when=lambda view, _: view.mine.taxes_borne),
    Term("offer", "Each round offers one contract fewer than there are players, of random types: art, science or "
         "government. Unsold ones vanish.", also=("contract", "contracts"), topic="bidding",
         why=lambda _: "Dice draw the types of each round's contracts, one fewer than there are players."),
    Term("auction", "You may make one sealed bid a round, on one type. The highest bids win a contract each and are "
         "paid; a losing bid costs nothing. Dice break ties.", how='"bid art 12" is a bid.',
         also=("bid", "bids", "outbid", "tie", "unsold"), topic="bidding", why=_auction,
         when=lambda view, _: view.phase == "bid"),
    Term("minimum", f"Each type has a minimum bid, and they rise by {MINIMUM_RISE} a round.",
         also=("min", "price", "expensive"), topic="bidding", now=_minimums,
         why=lambda view: f"Minimum bids rise by {MINIMUM_RISE} a round. {_minimums(view)}"),
    Term("art", f"An art contract scores {ART}, the most of any, but does nothing else.",
         now=partial(_on_offer, "art"), when=lambda view, _: "art" in view.offer),
    Term("science", f"A science contract scores {SCIENCE}. In every later round, it gives each of your factories "
         f"{_HIT} to earn its base once more.", topic="science",
         now=partial(_on_offer, "science"), when=lambda view, _: "science" in view.offer),
    Term("government", f"A government contract scores {GOVERNMENT}, and gives you one tax to aim in every later "
         "round.", also=("gov",), topic="taxes",
         now=partial(_on_offer, "government"), when=lambda view, _: "government" in view.offer),
    Term("tax", f"A tax has {_HIT} to cost each of its victim's factories its base. Nobody gets the money.",
         how='"target bob" puts all your taxes on bob, "target bob cy" one on each, and "target none" none. A '
         "time-out repeats your last targets.", also=("taxes", "target"), topic="taxes", why=_taxes,
         when=lambda view, _: view.phase == "target", urgency=3, advice="Aim at your best rival."),
    Term("held money", "Money held for one order cannot pay for the other, even if the bid then loses. The rest of "
         "your cash is free.", also=("escrow", "held", "free"), topic="orders",
         when=lambda view, _: view.mine.orders.bid or view.mine.last_bid),
    Term("cash", "Cash pays for bids and factories.", also=("money",), why=_cash,
         now=lambda view: f"You have cash {view.books.cash}." if view.books else ""),
    Term("bands", f"Others see your cash only as a band of {BAND_WIDTH}: somebody on {BAND_WIDTH}+ has {BAND_WIDTH} to "
         f"{2 * BAND_WIDTH - 1}.", also=("band",), topic="secrets", when=lambda view, _: view.round > 1),
    Term("secret", "Factories, contracts and winning bids are public. Exact cash, income, losing bids and (unless "
         "taxes=public) who taxed whom stay secret until the end.", topic="secrets"),
    Term("original", "variant=original plays the published rules, which differ in three ways. A bid is final "
         "(rebid=no). Who taxes whom is announced (taxes=public). Taxes can take a factory's earnings below 0, and so "
         "put you in debt (losses=yes).", topic="original"),
    Term("prestige", f"The most prestige wins. {reports.SCORING}", topic="scoring",
         also=("score", "points", "bonus", "penalty", "winner", "winning", "losing"), why=reports.standings,
         when=lambda view, _: view.round >= view.rounds - 1, urgency=1,
         advice="A factory bought this late seldom earns back its price, but counts in that race."),
    Term("win", "In deciding who wins, the last round's purchases count, and cash is counted after paying.",
         also=("won", "lose", "lost"), topic="scoring",
         why=lambda view: reports.standings(view) if view.phase == "over" else _auction(view)),
)  # fmt: skip
