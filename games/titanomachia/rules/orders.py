"""Hands an order to the Titan and the rule that it is for. Real turns and previews both come through here."""

from gm_bot.api import Refusal, counted
from gm_bot.games.titanomachia.commands.moves import Fire, MoveTitan, Order, Scan, Shield
from gm_bot.games.titanomachia.rules.actions import ordered_titan
from gm_bot.games.titanomachia.rules.firing import fire
from gm_bot.games.titanomachia.rules.forecast import range_gap
from gm_bot.games.titanomachia.rules.movement import HEADINGS, move
from gm_bot.games.titanomachia.rules.scanning import scan
from gm_bot.games.titanomachia.rules.shielding import shield
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.text.announcements import Outcome


def play_order(field: Battlefield, seat: int, order: Order, options: TitanOptions) -> Outcome:
    if isinstance(order, MoveTitan) and order.where in HEADINGS and order.titan and options.titans == 1:
        order = MoveTitan(where=order.where * order.titan)  # with one Titan, "north 2" can only be a distance
    titan = ordered_titan(field, seat, order.titan)
    outcome: Outcome
    match order:
        case MoveTitan():
            outcome = move(field, titan, order.where)
        case Scan():
            if order.lift and options.lift == "oldest":
                raise Refusal("In this game a scan always reuses the oldest target (lift=any allows a choice).")
            outcome = scan(field, titan, order.squares, order.sensor, order.lift)
        case Shield():
            squares = [*(titan.squares[stack] for stack in order.stacks), *order.squares]
            outcome = shield(field, titan, squares, order.generator, options)
        case Fire():
            if not order.squares and (gap := range_gap(field, titan, titan.core)):
                raise Refusal(f"The enemy is {counted(gap, 'square')} out of range.")
            outcome = fire(field, titan, order.weapon, order.squares, options)
    field.last_used[seat] = titan.number or 1
    return outcome
