"""A first game's lessons, each offered when it first matters."""

from gm_bot.games.simcapitalism.view import View

_LESSONS = {
    "orders": (
        "Most prestige wins, and contracts give it. Each round you make one secret bid for a contract and buy "
        "factories to earn more: put both in one line, with a semicolon between."
    ),
    "factories": "A factory costs 10 and earns 3 to 7 in every later round, so early ones pay for your later bids.",
    "auction": "The highest bids win, and pay what they bid; a losing bid costs nothing. Minimums rise by 3 a round.",
    "art": "Art scores 5 prestige, the most of any contract, but does nothing else.",
    "science": "Science scores 2 and adds about a quarter to your income, so it is best when you have many factories.",
    "government": "Government scores 2 and lets you tax a rival every round.",
    "held money": "Money held for your bid cannot buy factories in the same round, even if the bid then loses.",
    "bands": 'Rivals see your cash only in bands of 20. "status" shows theirs: somebody on 20+ can bid 39 at most.',
    "taxing": "Each tax cuts its victim's income by about a quarter, and you get none of it. Aim at your best rival.",
    "taxed": "A rival's government contract is taxing you: each tax costs about a quarter of your income that round.",
    "ending": (
        "At the end, most factories scores +5 and fewest -2; most cash +2 and least -1. "
        "A factory bought this late seldom earns back its price, but counts in that race."
    ),
}


def lessons(view: View) -> dict[str, str]:
    """Only one is told at a prompt, so those of a passing moment come before those that can wait."""
    if view.phase == "target":
        return {"taxing": _LESSONS["taxing"]}
    mine = view.mine
    matters = {
        "orders": True,
        "ending": view.round >= view.rounds - 1,
        "factories": view.round < view.rounds - 1,
        "taxed": mine.taxes_borne > 0,
        "auction": True,
        **{str(contract): True for contract in view.offer},
        "held money": bool(mine.orders.bid or mine.last_bid),
        "bands": view.round > 1,
    }
    return {name: _LESSONS[name] for name, is_due in matters.items() if is_due}
