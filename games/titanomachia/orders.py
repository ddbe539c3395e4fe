"""Hands an order to the Titan and the rule that it is for. Real turns and previews both come through here."""

from gm_bot.api import Refusal
from gm_bot.games.titanomachia.activation import Unable, commanded
from gm_bot.games.titanomachia.battlefield import Battlefield
from gm_bot.games.titanomachia.commands import Fire, MoveTitan, Order, Scan, Shield
from gm_bot.games.titanomachia.firing import fire
from gm_bot.games.titanomachia.movement import move
from gm_bot.games.titanomachia.scanning import scan
from gm_bot.games.titanomachia.shielding import shield
from gm_bot.games.titanomachia.text.advice import alternatives
from gm_bot.games.titanomachia.text.narration import Deed


def carry_out(field: Battlefield, seat: int, order: Order) -> Deed:
    try:
        titan = commanded(field, seat, order.titan)
        deed: Deed
        match order:
            case MoveTitan():
                deed = move(field, titan, order.where)
            case Scan():
                deed = scan(field, titan, order.squares)
            case Shield():
                deed = shield(titan, order.stacks)
            case Fire():
                deed = fire(field, titan, order.weapon, order.squares)
    except Unable as unable:
        raise Refusal(f"{unable} {alternatives(field, seat)}") from None
    field.last_used[seat] = titan.number or 1
    return deed
