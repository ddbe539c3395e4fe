"""Each idea of the game, said once for `rules`, `info`, tips and `why`."""

from collections.abc import Callable

from gm_bot.api import Prompt, Term
from gm_bot.games.cities.players import investing
from gm_bot.games.cities.rules import decisions
from gm_bot.games.cities.rules.numbers import (
    CITY_PAYS,
    COST,
    EMPTY_PAYS,
    FACES,
    GOLD_TO_WIN,
    LAST_ROUND,
    OFFERS_PER_ROUND,
    ROAD_PAYS,
    TRADE_GOLD,
)
from gm_bot.games.cities.rules.odds import READINGS
from gm_bot.games.cities.rules.routes import routes_to_offer
from gm_bot.games.cities.state import HOUSE, View
from gm_bot.games.cities.text import explanations
from gm_bot.games.cities.text.names import a_roll

AIM = (
    f"Be the richest, with {GOLD_TO_WIN} gold or more, when a round ends. Cities earn gold, but only gold in hand "
    "counts.",
    f"On your turn I roll, you pick which squares pay, and you may build roads ({COST['road']} gold) and cities "
    f"({COST['city']}).",
    "After everyone's turn, players whose cities are linked by road may trade: each trade makes "
    f"{TRADE_GOLD} gold to share.",
)


def _asked(*to: str) -> Callable[[View, Prompt], bool]:
    return lambda view, prompt: prompt.decision in to


def _growing(cities: int) -> Callable[[View, Prompt], object]:
    """While a builder has at least that many cities, and something is worth its price."""
    return lambda view, prompt: (
        prompt.decision == decisions.BUILD
        and len(view.board.cities_of(prompt.seat)) >= cities
        and investing.best_buy(view)
    )


def _has_intermediary(view: View, prompt: Prompt) -> bool:
    if prompt.decision == decisions.ANSWER:
        return bool(decisions.offer_asked_about(view, prompt).terms.via)
    return any(route.via for route in routes_to_offer(view, prompt.seat))


TERMS = (
    Term("board", "The board runs from a1 at the top left to j10.", also=("square",), topic="board",
         how='"board" shows it.'),
    Term("touch", "Squares touch if they meet at an edge or a corner.", also=("touching",), topic="board"),
    Term("link", "Squares are linked if they share an edge, or if roads join them edge to edge. Corners never link, "
         "and a city or an empty square breaks the way.", also=("linked", "links"), topic="board",
         advice="Link a city to a rival's, and you can trade every round for extra gold.", when=_growing(2),
         urgency=-1, now=lambda view: (view.link_gold and f"Here a new link to a rival pays {view.link_gold}.") or ""),
    Term("set-up", "Everyone starts with a free city, on a square that their roll could hit and that touches no other.",
         also=("setup",), topic="setup", how='"place b3" founds it.', when=_asked(decisions.PLACE),
         advice=f"You are racing to {GOLD_TO_WIN} gold, which cities earn when anyone's dice land on or next to them. "
         "One away from the edge is hit more often."),
    Term("dice", f"I roll two dice of 1 to {FACES}. One names two columns (1 is a and f) and the other two rows (1 is "
         "rows 1 and 6), and the four squares where they cross are hit.", also=("die", "roll", "hit", "activated"),
         topic="dice", when=_asked(decisions.PICK), advice="You choose which die is which.", why=explanations.income),
    Term("pick", "The roller picks which die names the columns. If it makes no difference, I do.", also=("reading",),
         topic="dice", how='"pick b3" chooses the way that hits b3.', why=explanations.income),
    Term("income", f"On anyone's roll, a city that is hit pays its owner {CITY_PAYS}, an empty square pays "
         f"{EMPTY_PAYS} for each city touching it, and a road {ROAD_PAYS} for each city linked to it.",
         also=("empty square", "empty", "earn", "earned", "paid", "pay", "get", "got", "nothing"), topic="income",
         when=_asked(decisions.PICK), why=explanations.income),
    Term("turn", "A turn is a roll, which pays everyone, and then the roller builds as much as they like.",
         also=("build", "building", "skipped"), topic="building", why=explanations.building,
         how='From a city on b3, "build road c3 city d3" makes another. "done" ends your turn.'),
    Term("road", f"A road costs {COST['road']}, must be linked to one of your cities and may not touch a rival's. It "
         "belongs to nobody.", also=("roads",), topic="building", when=_growing(1),
         advice="More cities earn more, and a new one needs a road that leads to it.",
         now=lambda view: "Here it may touch any city." if view.link_gold else ""),
    Term("city", f"A city costs {COST['city']}, stands along a road from one of yours, and may touch no other city.",
         also=("cities", "town"), topic="building", when=_growing(1)),
    Term("site", "A site is a square where you may build.", topic="building",
         how='"build" lists yours, with their odds.'),
    Term("cost", f"A road always costs {COST['road']} gold and a city {COST['city']}.", also=("price",),
         why=lambda view: "Prices never change."),
    Term("odds", f"Each square is hit by 1 of the {READINGS} ways to read the dice. So a city with 8 empty squares "
         f"round it pays on 9 rolls in {READINGS}, averaging {a_roll(CITY_PAYS + 8 * EMPTY_PAYS)} gold a roll "
         "before the roller's pick.", also=("average", "expected income", "expected", "chance"),
         topic="odds", when=_growing(2),
         advice=f"A road there pays {ROAD_PAYS} in place of {EMPTY_PAYS}, so lay only those that you need.",
         why=lambda view: f"A site's odds count the ways that pay it, and its average is their gold over {READINGS}."),
    Term("trade", f"After everyone's turn, two players' linked cities can make {TRADE_GOLD} new gold, split as they "
         "agree. Each city trades once a round.", also=("trading", "route"), topic="trading",
         how='"trade bob keep 2" offers bob the other 1, and "trade" lists your choices.',
         when=_asked(decisions.TRADE), why=explanations.trading),
    Term("offer", "An offer pays once everyone whom it names has accepted, and until then it can be withdrawn.",
         also=("keep", "share"), topic="trading", when=_asked(decisions.ANSWER), why=explanations.trading,
         how='The commands are "accept", "reject" and "withdraw".',
         advice="Partners who take turns at the larger share keep each other trading.",
         now=lambda view: "" if view.may_withdraw else "In this game, though, it cannot be withdrawn."),
    Term("limit", f"You may make {OFFERS_PER_ROUND} offers a round, one at a time to each partner.", topic="trading",
         how='"later" lets the others offer first, as computers do, and "done" ends your offers.',
         now=lambda view: f"This game allows {view.offer_limit or 'any number'}."),
    Term("fee", "A trade may pass through a third player's city if they accept too, and they may ask a fee.",
         also=("intermediary", "via"), topic="trading", how='"trade bob keep 1 via cy 1" pays cy 1.',
         when=_has_intermediary, why=explanations.trading,
         now=lambda view: f"It comes out of the trade's {TRADE_GOLD} gold." if view.fees == "shared"
         else "It may be any amount: the traders pay from their own gold what the trade does not cover."),
    Term("round", "A round is a turn for each player, and then trading.", topic="winning"),
    Term("goal", f"If anyone has {GOLD_TO_WIN} gold or more when a round ends, the richest wins. A tie brings another "
         "round.", also=("win", "won", "winner", "lose", "lost", "end", "ended", "over", "score"), topic="winning",
         why=explanations.standing,
         now=lambda view: f"After round {view.last_round}, any amount will do." if view.last_round else ""),
    Term("gold", "Only gold in hand counts, not what you have spent.", also=("money",), topic="winning",
         when=lambda view, prompt: prompt.decision == decisions.BUILD and not investing.best_buy(view),
         advice="A late city will not repay its cost, so save.", why=explanations.income),
    Term("last round", f"After round {LAST_ROUND} (or the option rounds=N) the richest wins with any amount, and a tie "
         "is shared.", topic="winning"),
    Term("original", "variant=original plays the published rules. There is no last round (rounds=0) and no limit on "
         "offers (offers=0). A fee may be any amount (fees=any), paid from the traders' own gold.", topic="original",
         how='"trade bob pay 2 via cy 4" costs you 2, and gives cy 4 and bob 1.'),
    Term("house", "variant=house makes it pay to cooperate. A road may touch any city, and whoever builds a link to a "
         f"new partner gets {HOUSE['links']} gold (links={HOUSE['links']}). Late seats start with a little "
         f"(gold={HOUSE['gold']}).", topic="house"),
    Term("forfeit", "By a house rule (forfeit=yes), if you reject the larger share of a trade for two, the proposer "
         "gets it instead.", topic="house", when=lambda view, prompt: view.has_forfeits and view.phase == "trade"),
    Term("timeouts", "If your time runs out I put your first city on the first legal square, pick what pays you more, "
         "or end your building. Trading has one clock for the whole table, and offers still open when it runs out "
         "lapse.", topic="timeouts"),
)  # fmt: skip
