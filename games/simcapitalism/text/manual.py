"""The rules as `rules` tells them in chat."""

SUMMARY = "build factories and outbid your rivals for prestige"
CREDIT = "SimCapitalism was published at glassonion.org."
RESIGNING = "You will be out of the scoring, and your open orders and taxes will be dropped."

AIM = (
    "Win the most prestige: buy factories for income, and spend that on sealed bids for contracts "
    "(art scores 5, science and government 2).",
    'Each round, send me one bid and one purchase in one private line, such as "bid art 10; buy 1", or "done". '
    "The highest bids win, and only winners pay.",
    "Factories cost 10 and earn 3-7 a round. Science raises your income; government lets you tax a rival's. "
    "At the end, most factories scores 5 and most cash 2.",
)

SCORING = (
    "Each art scores 5, each science or government 2. At the end: most factories +5, fewest -2; "
    "most cash +2, least -1. Ties get these in full, and equal prestige shares the win."
)

TOPICS = {
    "rounds": (
        "You begin with 20 money and 1 factory, and a game has 10 rounds unless started with rounds=N. In each, "
        "government holders choose whom to tax, factories produce, and then everybody bids and buys at once. "
        "Round 1 has only bidding and buying."
    ),
    "bidding": (
        "Each round offers one contract fewer than there are players, of random types. You may make one sealed bid, "
        'such as "bid art 12". The minimums normally start at art 10, science 7 and government 5, and rise by 3 a '
        "round. Each type goes to its highest bidders, one contract each; dice break ties. Winners pay their own bid, "
        "losers pay nothing, and unsold contracts vanish."
    ),
    "orders": (
        'You are finished once you have given a bid (or "bid none") and a purchase (or "buy 0"), or said "done". '
        "Send both in one line, since some networks drop lines. Until everybody has finished you may replace either "
        "(with rebid=no, only the purchase). Money held for one order cannot be spent on the other. "
        'A time-out counts as "done".'
    ),
    "factories": (
        '"buy 2" buys two factories at 10 each; they arrive when the round closes. Every round each factory earns a '
        "base of 3 to 7. Each science contract of yours has a 25% chance to add that base again, and each tax on you "
        "a 25% chance to take it away. No factory earns less than 0, unless losses=yes."
    ),
    "science": (
        "A science contract scores 2. From the round after you win it, it gives each of your factories a 25% chance "
        "to earn its base once more."
    ),
    "taxes": (
        'A government contract scores 2 and gives you one tax a round, from the round after you win it. "target bob" '
        'puts all your taxes on bob, "target bob cy" one on each, and "target none" none. Each tax has a 25% chance '
        "to cost each of the victim's factories its base; you do not get the money. Victims learn how many taxes they "
        "bear, not from whom, unless taxes=public. A time-out repeats your last targets."
    ),
    "secrets": (
        "Factories, contracts and winning bids are public. Others see your cash only as a band of 20, so 33 shows as "
        "20+. Exact cash, income, losing bids and (unless taxes=public) who taxed whom stay secret until the end."
    ),
    "original": (
        "variant=original plays the published rules, which differ in three ways. A bid is final (rebid=no). Who "
        "taxes whom is announced (taxes=public). Taxes can take a factory's earnings below 0, and so put you in "
        "debt (losses=yes)."
    ),
    "scoring": f"{SCORING} The last round's purchases count, and cash is counted after paying.",
}
