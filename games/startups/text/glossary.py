"""What each named thing is."""

from gm_bot.api import bold, listed
from gm_bot.games.startups.rules.board import (
    FIELDS,
    HIRE_COSTS,
    INVEST_NI,
    LAP_MONEY,
    MOST_COUNTERS,
    RUNWAY,
    SQUARE_NAMES,
    STARTING_CASH,
    STARTUPS,
    TAX,
    startup_on,
)
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.text.names import owner_and_fee, pounds


def glossary(position: Position) -> dict[str, str]:
    squares = {name.lower(): square for square, name in SQUARE_NAMES.items()} | {
        s.key: s.square for s in STARTUPS.values()
    }
    entries = {name: square_facts(position, square) for name, square in squares.items()}
    entries |= {field: _field_facts(position, field) for field in FIELDS}
    return entries | {name: text for names, text in _terms(position).items() for name in names.split(", ")}


def square_facts(position: Position, square: int) -> str:
    if square == INVEST_NI:
        return f"Square {square}, {SQUARE_NAMES[square]}, pays {pounds(LAP_MONEY)} when you pass it or stop on it."
    if square == RUNWAY:
        return f"Square {square}, {SQUARE_NAMES[square]}, has no effect."
    startup = startup_on(square)
    base, *developers, cto = startup.fees
    return (
        f"{bold(startup.name)} ({startup.key}, square {square}, {startup.field}): price {pounds(startup.price)}, "
        f"takeover {pounds(startup.takeover_price)}, each hire {pounds(HIRE_COSTS[startup.field])}. "
        f"Fee {pounds(base)}, or {pounds(2 * base)} with the whole field; "
        f"with 1, 2 or 3 developers {listed(map(pounds, developers), 'or')}; with a CTO {pounds(cto)}. "
        f"Now: {owner_and_fee(position, square)}."
    )


def bankruptcy_rule(position: Position) -> str:
    winner = "the richest wins, even the bankrupt" if position.bankrupt_may_win else "the richest of the others wins"
    return f"A player without the cash for a fee is bankrupt: the game ends, and {winner}."


def doubles_rule(position: Position) -> str:
    last = "" if position.rerolls_third_double else " and is your last roll"
    return f"A double, with both dice alike, earns another roll. The third in a turn costs {pounds(TAX)} in tax{last}."


def takeover_rule(position: Position) -> str:
    when = "at any time" if position.takeovers_anytime else "on your turn, before you roll"
    price = "an amount that you name" if position.allows_deals else "its price plus 20%"
    return f"A takeover asks a rival to sell you a start-up for {price}, and they may refuse. Ask {when}."


def counter_rule(position: Position) -> str:
    if not position.allows_deals:
        return "Counter-offers need variant=house."
    return f'"counter" and an amount answers an offer with your own price. A request allows {MOST_COUNTERS} of them.'


def swap_rule(position: Position) -> str:
    if not position.allows_deals:
        return "Swaps need variant=house."
    return 'A swap offers one of your start-ups for a rival\'s, with or without cash. "help swap" shows how.'


def buyout_rule(position: Position) -> str:
    if not position.buyout_premium:
        return "Buyouts, which cannot be refused, need variant=house."
    return (
        "If you lack just one start-up of a field, a buyout forces its owner to sell, "
        f"for its price plus {pounds(position.buyout_premium)}."
    )


def round_rule(position: Position) -> str:
    end = f"The richest wins after round {position.rounds}" if position.rounds else "This game has no last round"
    return f"A round is one turn each. {end}."


def _field_facts(position: Position, field: str) -> str:
    startups = listed(f"{STARTUPS[square].name} ({owner_and_fee(position, square)})" for square in FIELDS[field])
    return f"The {field} field is {startups}. A hire there costs {pounds(HIRE_COSTS[field])}."


def _terms(position: Position) -> dict[str, str]:
    costs = listed(f"{pounds(cost)} in {field}" for field, cost in HIRE_COSTS.items())
    return {
        "start-up, startup, company, property": (
            "A start-up is a square that can be owned. Rivals who stop on it pay its owner a fee."
        ),
        "square": "The board is a loop of 12 squares: Invest NI (0), Runway (6) and ten start-ups.",
        "field, colour group": (
            f"A field is a group of start-ups: {listed(FIELDS, 'or')}. "
            "Own all of one to double its fees and to hire there."
        ),
        "fee, licence fee, rent": (
            "The licence fee is what you pay on stopping at a rival's start-up. A whole field doubles it; "
            "staff raise it far more."
        ),
        "price": "A start-up's price is what it costs while it has no owner, and what it adds to its owner's worth.",
        "staff, hire, hiring": (
            "Staff raise a start-up's fee. You hire them evenly across a field that is all yours, at any time. "
            f"Each costs {costs}."
        ),
        "developer, software developer": (
            "A software developer is each of a start-up's first three hires. Each raises its fee."
        ),
        "cto, chief technology officer": (
            "The Chief Technology Officer is a start-up's fourth and last hire, "
            "allowed once all in its field have three developers."
        ),
        "locked": "A field with any staff is locked: none of its start-ups can ever be sold.",
        "takeover, request, mark-up, premium": takeover_rule(position),
        "counter, counter-offer": counter_rule(position),
        "swap": swap_rule(position),
        "buyout": buyout_rule(position),
        "lap, investment": f"You get {pounds(LAP_MONEY)} for each lap, as you pass Invest NI or stop on it.",
        "dice, roll": "A roll is two six-sided dice. You move on by their sum.",
        "double, doubles, tax": doubles_rule(position),
        "cash, money": (
            "Cash is all that can pay a fee: there are no loans or mortgages. "
            f"Everyone starts with {pounds(STARTING_CASH)}"
            + (f", plus {pounds(position.stagger)} for each player ahead of them." if position.stagger else ".")
        ),
        "worth, net worth, assets, resources, score": (
            "Net worth decides who wins. It is your cash plus your assets: "
            "the price of your start-ups and the cost of their staff."
        ),
        "bankrupt, bankruptcy": bankruptcy_rule(position),
        "round, turn": round_rule(position),
    }
