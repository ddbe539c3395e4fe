"""Each idea of the game, said once for the rules, `info`, tips and `why`. A text holds under every option."""

from functools import partial

from gm_bot.api import Prompt, Term, bold, counted, listed
from gm_bot.games.startups.players.plans import advised
from gm_bot.games.startups.rules import board
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, SQUARE_NAMES, STARTUPS, Startup
from gm_bot.games.startups.text import explanations as why
from gm_bot.games.startups.text.names import owner_and_fee, pounds
from gm_bot.games.startups.view import View

AIM = (
    f'Finish richest. "roll" moves you round {board.SQUARES} squares; "buy" the start-ups that you stop on, and '
    "rivals who stop there pay you a fee.",
    'Own a whole field and you can "hire" staff there, which raises its fees steeply.',
    "Keep some cash: a player who cannot pay a fee is bankrupt, which ends the game. Otherwise it ends after the "
    f"last round, normally round {board.ROUNDS}.",
)
_TURN_ENDS = "A turn ends by itself after its last roll, unless the player can afford a hire."
_HOUSE_ONLY = "This game has none."


def _is(phase: str, view: View, prompt: Prompt | None = None) -> bool:
    return view.phase == phase and not view.request


def _takeovers_now(view: View) -> str:
    when = "at any time" if view.takeovers_anytime else "on your turn, before you roll"
    most = f"for up to {counted(view.most_requests, 'start-up')}" if view.most_requests else "once for each start-up"
    return f"In this game you ask {when}, {most} a turn."


def _field_now(field: str, view: View) -> str:
    return f"Now: {'; '.join(f'{STARTUPS[square].name}, {owner_and_fee(view, square)}' for square in FIELDS[field])}."


def _startup(startup: Startup) -> Term:
    base, *developers, cto = startup.fees
    return Term(
        startup.name.lower(),
        f"{bold(startup.name)} ({startup.key}, square {startup.square}, {startup.field}): "
        f"price {pounds(startup.price)}, takeover {pounds(startup.takeover_price)}, "
        f"each hire {pounds(HIRE_COSTS[startup.field])}. Fee {pounds(base)}, or {pounds(2 * base)} with the whole "
        f"field; with 1, 2 or 3 developers {listed(map(pounds, developers), 'or')}; with a CTO {pounds(cto)}.",
        also=(startup.key,),
        now=lambda view: f"Now: {owner_and_fee(view, startup.square)}.",
    )


SQUARE_TERMS = {
    board.INVEST_NI: Term(
        "invest ni",
        f"Square {board.INVEST_NI}, Invest NI, pays {pounds(board.LAP_MONEY)} when you pass it or stop on it.",
    ),
    board.RUNWAY: Term("runway", f"Square {board.RUNWAY}, {SQUARE_NAMES[board.RUNWAY]}, has no effect."),
    **{square: _startup(startup) for square, startup in STARTUPS.items()},
}

TERMS = (
    Term(
        "roll",
        f"Each turn, two dice move you round a loop of {board.SQUARES} squares, {len(STARTUPS)} of them start-ups.",
        also=("dice", "square", "move", "moved"),
        topic="turn",
        how='"roll" throws them.',
        when=partial(_is, "roll"),
        urgency=3,
        advice="The aim is to finish richest.",
        why=why.roll,
    ),
    Term(
        "start-up",
        "Stop on a start-up that has no owner, and you may buy it. Rivals who stop there then pay you a fee.",
        also=("startup", "company", "property"),
        topic="turn",
        how='Answer "buy" or "pass".',
        when=partial(_is, "buy"),
        urgency=3,
        advice="Its price still counts toward your worth, so it is usually right to buy.",
    ),
    Term(
        "double",
        f"A double, with both dice alike, earns another roll. The third in a turn costs {pounds(board.TAX)} in tax.",
        also=("doubles", "tax", "taxed"),
        topic="turn",
        how="In the standard game it is also your last roll.",
        now=lambda view: "In this game you roll again." * view.rerolls_third_double,
        when=lambda view, _: _is("roll", view) and view.doubles,
        urgency=1,
        why=lambda view: f"A double earns another roll, and the third in a turn is taxed. {why.third_double(view)}",
    ),
    Term(
        "field",
        f"A field is a group of start-ups: {listed(FIELDS, 'or')}. Own all of one to double its fees and hire there.",
        also=("colour group",),
        topic="fees",
        how='"board" shows the fields.',
        when=lambda view, prompt: _is("buy", view) or view.owned_by(prompt.seat),
        advice="That is how games are won.",
    ),
    Term(
        "lap",
        f"You get {pounds(board.LAP_MONEY)} for each lap, as you pass Invest NI or stop on it.",
        also=("investment",),
        topic="turn",
        when=lambda view, prompt: _is("roll", view) and view.squares[prompt.seat],
    ),
    Term(
        "turn",
        _TURN_ENDS,
        also=("skipped",),
        topic="turn",
        how='"done" ends it then.',
        why=lambda _: _TURN_ENDS,
    ),
    Term(
        "fee",
        "The licence fee is what you pay on stopping at a rival's start-up. Staff raise it steeply.",
        also=("licence fee", "licence", "rent", "charge", "charged"),
        topic="fees",
        how='"info pwc" shows all the fees of one start-up.',
        why=why.fee,
    ),
    Term(
        "cash",
        f"Everyone starts with {pounds(board.STARTING_CASH)}. Only cash can pay a fee: there are no loans, mortgages "
        "or sales to the bank.",
        also=("money", "balance", "income"),
        topic="fees",
        now=lambda view: f"Each seat here had {pounds(view.stagger)} more than the one before." * bool(view.stagger),
        why=why.cash,
    ),
    Term("pay", "I make every payment for you, and announce it with its reason.", also=("paid",), why=why.last_outlay),
    Term(
        "price",
        "A start-up's price is what it costs while it has no owner, and what it adds to its owner's worth.",
        also=("cost", "expensive"),
        why=why.price,
    ),
    Term(
        "staff",
        "Once you own a whole field you may hire staff there, at any time. Each hire raises a fee steeply, and costs "
        f"{listed(f'{pounds(cost)} in {field}' for field, cost in HIRE_COSTS.items())}.",
        also=("hire", "hiring"),
        topic="hiring",
        how='"hire" lists your choices, "hire artisan" hires once, and "hire web 4" hires four times.',
        when=lambda view, prompt: view.affordable_hires(prompt.seat),
        urgency=2,
    ),
    Term(
        "developer",
        f"A start-up takes {board.CTO_LEVEL - 1} software developers and then a Chief Technology Officer (CTO). "
        "A field is staffed evenly: each hire goes to one of its least staffed start-ups.",
        also=("software developer", "cto", "chief technology officer"),
        topic="hiring",
        when=lambda view, prompt: any(map(view.is_locked, view.affordable_hires(prompt.seat))),
        advice="The third developer adds the most.",
    ),
    Term("locked", "A field with any staff is locked: none of its start-ups can ever be sold.", topic="hiring"),
    Term(
        "takeover",
        f"A takeover asks a rival to sell you a start-up for its price plus {board.TAKEOVER_PERCENT - 100}%, or under "
        "house rules for an amount that you name. They may refuse, and a field with staff cannot be sold.",
        also=("request", "mark-up", "premium"),
        topic="takeovers",
        how='"takeover pwc" asks, if you have the cash, and they "accept" or "reject".',
        now=_takeovers_now,
        when=lambda view, prompt: view.request or advised(view, prompt.seat, "takeover"),
        urgency=3,
        advice="The start-up that completes a field is often worth several times its price.",
        why=why.price,
    ),
    Term(
        "requests",
        f"In the standard game you ask on your own turn, before you roll, for up to {board.REQUESTS_PER_TURN} "
        "start-ups. The last of a field is worth far more than the fixed price, so a rival seldom sells it.",
        topic="takeovers",
    ),
    Term(
        "bankrupt",
        "A player without the cash for a fee is bankrupt, which ends the game.",
        also=("bankruptcy",),
        topic="winning",
        now=why.bankrupts_fate,
        when=lambda view, prompt: view.cash[prompt.seat] < max(view.fees_payable(prompt.seat)),
        urgency=2,
        advice="A fee on the board is now more than your cash.",
        why=lambda view: why.ending(view) if view.ending else f"A fee must be paid in cash. {why.bankrupts_fate(view)}",
    ),
    Term(
        "round",
        "A round is one turn each. A game also ends after its last round, or when a player resigns.",
        topic="winning",
        how=f'The last is round {board.ROUNDS}, unless you start with another, as in "rounds=15".',
        now=lambda view: f"The last here is round {view.rounds}." if view.rounds else "This game has no last round.",
    ),
    Term(
        "worth",
        "Your net worth is your cash, plus the price of your start-ups, plus the cost of their staff.",
        also=("net worth", "assets", "resources", "score", "richest"),
        topic="winning",
        how='"status" shows it.',
        when=lambda view, _: view.round > 1 or view.round == view.rounds,
        urgency=-1,
        advice="The highest wins.",
        why=why.worth,
    ),
    Term(
        "win",
        "The highest net worth wins, and more cash settles a tie. If that is equal too, the win is shared. Whoever "
        "resigns cannot win, and in the standard game nor can a bankrupt.",
        also=("won", "lose", "lost", "over", "end"),
        topic="winning",
        why=why.ending,
    ),
    Term(
        "original",
        "With variant=original there is no last round, and a bankrupt who is still richest wins. You may ask for "
        "takeovers at any time, for any number of different start-ups. A third double is taxed, but you roll again.",
        topic="original",
    ),
    Term(
        "house",
        f"With variant=house you name the price of a takeover, and each player starts with "
        f"{pounds(board.HOUSE_STAGGER)} more than the one before.",
        topic="house",
        how='"takeover pwc 40k" bids £40,000.',
    ),
    Term(
        "penalty",
        "Whoever turns down a bid for the start-up that would complete the bidder's field pays the bidder a penalty.",
        topic="house",
        how=f"The house rate is {board.HOUSE_PENALTY}% of the bid.",
        now=lambda view: f"Here it is {view.penalty_percent}%." if view.penalty_percent else _HOUSE_ONLY,
        when=lambda view, prompt: (
            view.penalty(view.deal) if view.deal else view.penalty_percent and advised(view, prompt.seat, "takeover")
        ),
        urgency=4,
        advice="It is a share of the bid, so a good bid pays whatever the answer.",
        why=why.penalty,
    ),
    Term(
        "counter",
        f"A counter-offer turns an offer down and names other terms. A request allows {board.MOST_COUNTERS} of them.",
        also=("counter-offer",),
        topic="house",
        how='Send "counter 50k".',
        now=lambda view: "" if view.allows_deals else _HOUSE_ONLY,
        when=lambda view, prompt: advised(view, prompt.seat, "counter"),
        urgency=2,
    ),
    Term(
        "swap",
        "A swap offers one of your start-ups for a rival's, with or without cash.",
        topic="house",
        how='Send "swap pwc for reflex".',
        now=lambda view: "" if view.allows_deals else _HOUSE_ONLY,
        when=lambda view, prompt: advised(view, prompt.seat, "swap"),
    ),
    Term(
        "buyout",
        "If you lack just one start-up of a field, a buyout forces its sale, at a steep premium.",
        topic="house",
        how=f'"buyout pwc" costs its price plus {pounds(board.HOUSE_BUYOUT)} under house rules.',
        now=lambda view: f"Here the premium is {pounds(view.buyout_premium)}." if view.buyout_premium else _HOUSE_ONLY,
        when=lambda view, prompt: view.buyout_targets(prompt.seat),
        advice="Keep enough for staff, and mind what the seller could do with the cash.",
    ),
    Term(
        "time-out",
        "If your time runs out, I roll for you, pass on an offer to buy, reject a takeover, or end your turn. "
        "Each move that you make while I wait for you restarts your clock.",
        topic="time",
    ),
    *SQUARE_TERMS.values(),
    *(
        Term(
            field,
            f"The {field} field is {len(squares)} start-ups. A hire there costs {pounds(HIRE_COSTS[field])}.",
            now=partial(_field_now, field),
        )
        for field, squares in FIELDS.items()
    ),
)
