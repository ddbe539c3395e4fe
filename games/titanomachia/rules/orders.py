"""Hands an order to the Titan and the rule that it is for. Real turns and previews both come through here."""

from gm_bot.api import Refusal
from gm_bot.games.titanomachia.commands.moves import Fire, MoveTitan, Order, Scan, Shield
from gm_bot.games.titanomachia.rules.actions import ImpossibleOrder, ordered_titan
from gm_bot.games.titanomachia.rules.firing import fire
from gm_bot.games.titanomachia.rules.movement import move
from gm_bot.games.titanomachia.rules.scanning import scan
from gm_bot.games.titanomachia.rules.shielding import shield
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.text.announcements import Outcome
from gm_bot.games.titanomachia.text.prompts import orders_to_try


def play_order(field: Battlefield, seat: int, order: Order) -> Outcome:
    try:
        titan = ordered_titan(field, seat, order.titan)
        outcome: Outcome
        match order:
            case MoveTitan():
                outcome = move(field, titan, order.where)
            case Scan():
                outcome = scan(field, titan, order.squares)
            case Shield():
                outcome = shield(titan, order.stacks)
            case Fire():
                outcome = fire(field, titan, order.weapon, order.squares)
    except ImpossibleOrder as refusal:
        raise Refusal(f"{refusal} {orders_to_try(field, seat)}") from None
    field.last_used[seat] = titan.number or 1
    return outcome
