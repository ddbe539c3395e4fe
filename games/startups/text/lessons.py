"""What a first game teaches, each idea at the prompts where it matters."""

from gm_bot.games.startups.rules.board import CTO_LEVEL, LAP_MONEY, SQUARES, STARTUPS
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.text import glossary
from gm_bot.games.startups.text.names import pounds


def lessons(position: Position, seat: int) -> dict[str, str]:
    selling = position.request is not None
    rolling, buying = (position.phase == phase and not selling for phase in ("roll", "buy"))
    hires = position.affordable_hires(seat)
    has_staff = any(0 < position.levels[square] < CTO_LEVEL for square in position.owned_by(seat))
    ideas = {
        "aim": (
            rolling,
            f'Finish richest. Type "roll" to move round a loop of {SQUARES} squares; '
            f"{len(STARTUPS)} are start-ups that you can buy.",
        ),
        "buying": (
            buying,
            "Rivals who stop on your start-up pay you a fee. Its price still counts toward your worth, "
            "so it is usually right to buy.",
        ),
        "selling": (
            selling and not position.allows_deals,
            "Selling earns you 20% over the price. But a rival who gets a whole field can raise its fees steeply.",
        ),
        "dealing": (
            selling and position.allows_deals,
            f"A start-up that completes a field is worth several times its price. {glossary.counter_rule(position)}",
        ),
        "bankruptcy": (
            position.cash[seat] < max(position.fees_payable(seat)),
            f"Keep cash in hand. {glossary.bankruptcy_rule(position)}",
        ),
        "hiring": (
            bool(hires),
            "You own a whole field, so you can hire staff there. Each hire raises a fee steeply, "
            "and the first stops that field ever being sold.",
        ),
        "doubles": (rolling and position.doubles > 0, glossary.doubles_rule(position)),
        "fields": (
            buying or bool(position.owned_by(seat)),
            'Start-ups come in four fields, which "board" shows. '
            "Own all of one to double its fees and hire staff there: that is how games are won.",
        ),
        "laps": (
            rolling and position.squares[seat] > 0,
            f"Each lap past Invest NI pays you {pounds(LAP_MONEY)}. "
            "Stop on a rival's start-up and I pay them its fee from your cash.",
        ),
        "takeovers": (
            rolling and bool(position.takeover_targets(seat)),
            f'{glossary.takeover_rule(position)} "takeover" lists what you could ask for.',
        ),
        "buyouts": (
            bool(position.buyout_targets(seat)),
            f"{glossary.buyout_rule(position)} Keep enough for staff, and mind what they could do with the cash.",
        ),
        "swaps": (rolling and bool(position.swaps(seat)), glossary.swap_rule(position)),
        "staff": (
            bool(hires) and has_staff,
            "Staff are spread evenly over a field: three developers at each start-up, and then a CTO. "
            "The third developer adds the most.",
        ),
        "worth": (
            position.round > 1 or position.round == position.rounds,
            f'Your worth, which "status" shows, is your cash, start-ups and staff. {glossary.round_rule(position)}',
        ),
    }
    return {name: text for name, (matters, text) in ideas.items() if matters}
