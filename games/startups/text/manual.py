"""The rules as the bot tells them."""

SUMMARY = "buy start-ups, staff them and finish richest"
CREDIT = "Board, prices and fees from the GitHub repository davekennedy1/Technopoly."

AIM = (
    'Finish richest. "roll" moves you round 12 squares; "buy" the start-ups that you stop on, and rivals who stop '
    "there pay you a fee.",
    'Own a whole field and you can "hire" staff there, which raises its fees steeply. A "takeover" asks a rival to '
    "sell you the start-up that you lack.",
    "Keep some cash: a player who cannot pay a fee is bankrupt, which ends the game. Otherwise it ends after the "
    "last round, normally the 25th.",
)

RESIGNING = "That ends the game for everyone, and the richest of the others wins."

TOPICS = {
    "turn": (
        'Everyone starts on Invest NI with £150,000. "roll" moves you by two dice. Passing or stopping on Invest NI '
        'pays £20,000; Runway does nothing. On an ownerless start-up, "buy" or "pass". On a rival\'s, you pay its '
        "fee. After a double you roll again, but a third double costs £1,000 in tax and is your last roll. "
        'Your turn then ends by itself, unless you can afford a hire: then end it with "done".'
    ),
    "fees": (
        "A start-up with no staff charges its base fee, doubled if its owner has the whole field: web, fintech, cloud "
        "or ai. Each hire there raises the fee. Only cash can pay a fee: there are no loans, mortgages or sales to "
        'the bank. "board" shows the fees now, and "info pwc" all the fees of one start-up.'
    ),
    "hiring": (
        "You may hire at any time, even on a rival's turn, in a field that you own completely. A start-up takes three "
        "developers and then a CTO, all at one cost. Staff evenly: each hire must go to one of the field's least "
        'staffed start-ups. The first hire locks the field against takeovers for good. "hire" lists your choices, '
        '"hire artisan" hires once, and "hire web 4" hires four times.'
    ),
    "takeovers": (
        '"takeover pwc" asks its owner to sell for the price plus 20%; they "accept" or "reject". Ask on your own '
        "turn, best before you roll, wherever you stand. You need the full amount in cash. You may ask for three "
        "different start-ups a turn, one at a time. A field with any staff cannot be sold."
    ),
    "winning": (
        "The game ends when a player cannot pay a fee, when a player resigns, or after the last round. A bankrupt or "
        "resigning player cannot win. Of the rest, the highest net worth wins: cash, plus the price of each start-up, "
        "plus the cost of its staff. More cash settles a tie; if that is equal too, the win is shared."
    ),
    "original": (
        "With variant=original there is no last round, so only bankruptcy or resigning ends the game. A bankrupt who "
        "is still richest wins. You may ask for takeovers at any time, for any number of different start-ups. A third "
        "double is taxed, but you roll again."
    ),
    "house": (
        'With variant=house you name the price: "takeover pwc 40k". Or offer "swap pwc for reflex", with cash on '
        'either side. Whoever is asked may "accept", "reject", "counter 50k" or offer a swap; a request allows two '
        'counter-offers. If you lack just one start-up of a field, "buyout pwc" forces its sale, for its price plus '
        "£100,000. Each player starts with £20,000 more than the one before."
    ),
    "time": (
        "If your time runs out, I roll for you, pass on an offer to buy, reject a takeover, or end your turn. "
        "Each move that you make while I wait for you restarts your clock."
    ),
}
