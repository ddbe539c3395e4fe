"""The game and its rules, as chat tells them."""

SUMMARY = "dice, roads and bargaining, in a race to 100 gold"
RESIGNING = "You will be out of this game, and your cities will become empty squares."

AIM = (
    "Be the richest, with 100 gold or more, when a round ends. Cities earn gold, but only gold in hand counts.",
    "On your turn I roll, you pick which squares pay, and you may build roads (3 gold) and cities (10).",
    "After everyone's turn, players whose cities are linked by road may trade: each trade makes 3 gold to share.",
)

TOPICS = {
    "board": (
        'The board runs from a1 (top left) to j10; "board" shows it. Squares touch along an edge or at a corner. '
        "They are linked if they share an edge, or if roads join them edge to edge: corners never link, and a city "
        "or an empty square breaks the way. Roads belong to nobody."
    ),
    "dice": (
        "I roll two dice of 1 to 5. One names two columns (1 is a and f, 2 is b and g, and so on) and the other two "
        "rows (1 is rows 1 and 6). The four crossings are activated. You choose which die is which by naming one of "
        'them, as in "pick b3". If it makes no difference, I choose.'
    ),
    "setup": (
        "Everyone starts with one free city. Put it on any square that your roll could activate, "
        'as in "place b3", but not touching another city. A city away from the edge earns more. Nobody starts with '
        'gold in the standard game: see "rules house".'
    ),
    "income": (
        "Each activated square pays whoever qualifies, on anyone's roll. A city pays its owner 5. An empty square "
        "pays 3 for each city touching it. A road pays 1 for each city linked to it."
    ),
    "odds": (
        "Each square is activated by 1 of the 25 ways to read two dice. A city with 8 empty squares round it pays on "
        "9 rolls in 25: 5 + 8 x 3 = 29 gold in all, or 1.16 a roll. One on an edge averages 0.80, and one in a corner "
        '0.56. The roller\'s pick shifts this a little. "build" gives the odds of your sites.'
    ),
    "building": (
        "After your income, build all you like on empty squares linked to one of your cities. A road costs 3 and may "
        "not touch a rival's city. A city costs 10 and may not touch any city, so it needs a road first: from a city "
        'on b3, "build road c3 city d3". "build" lists your sites, and "done" ends your turn.'
    ),
    "trading": (
        "After everyone's turn, two players whose cities are linked may trade, which makes 3 gold. "
        '"trade bob keep 2" offers bob the other 1; bob sends "accept" or "reject". A route may pass through other '
        'players\' cities if they accept too, for a fee out of the 3: "trade bob keep 1 via cy 1". Each city trades '
        "once a round. You may make 8 offers a round, one at a time to each partner, and cannot take one back. "
        '"trade" lists your choices, "later" lets the others offer first, and "done" ends your offers. Computers '
        "let people go first."
    ),
    "winning": (
        "After trading, if anyone has 100 gold or more, the richest wins. If first place is tied, everyone plays "
        "another round. After round 50 (or the option rounds=N) the richest wins regardless, and a tie is shared."
    ),
    "original": (
        "variant=original plays the published rules. There is no last round (rounds=0) and no limit on offers "
        '(offers=0). "withdraw" takes an offer back (withdraw=yes). A fee may be any amount (fees=any), paid from the '
        'traders\' own gold: "trade bob pay 2 via cy 4" costs you 2, and gives cy 4 and bob 1.'
    ),
    "house": (
        "variant=house makes up for placing late on a crowded board: the fourth and fifth seats start with 1 gold, "
        "and the sixth with 2 (gold=0,0,0,1,1,2). With two or three players it is the standard game."
    ),
    "timeouts": (
        "If your time runs out I put your first city on the first legal square, pick what pays you more, or end "
        "your building. Trading has one clock for the whole table, and offers still open when it runs out lapse."
    ),
}
