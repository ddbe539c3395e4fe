"""Opponents for Cities: the computer player of release 1.0.0, and scripts that try to exploit `cpu` and `hard`."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities.players import bargaining, cpu, investing
from gm_bot.games.cities.rules import decisions
from gm_bot.games.cities.rules.routes import may_put_off
from gm_bot.games.cities.view import View


def release1(view: View, prompt: Prompt, rng: Random) -> str:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            room = investing.first_sites(view, seat)
            return f"place {max(room, key=room.__getitem__)}"
        case decisions.BUILD:
            plans = investing.repaying_plans(view, seat, link_worth=0.55)
            plan = min(plans, key=plans.__getitem__, default=None)
            return plan.command if plan and plan.cost <= view.gold[seat] else "done"
        case decisions.TRADE if not may_put_off(view, seat):
            for command, shares in bargaining.possible_offers(view, seat):
                if all(bargaining.is_fair(view, party, shares) for party in shares):
                    return command
            return "done"
    return cpu.choose(view, prompt, rng)


def miser(view: View, prompt: Prompt, rng: Random) -> str:
    """Lets the rival pay for any link, and trades only for the larger share."""
    seat = prompt.seat
    match prompt.decision:
        case decisions.BUILD:
            return investing.build_command(view, seat, 0, rng)
        case decisions.ANSWER:
            return bargaining.answer(view, seat, lambda _view, _seat, shares: shares[seat] > 1)
        case decisions.TRADE:
            return next((command for command, each in bargaining.possible_offers(view, seat) if each[seat] > 1), "done")
    return cpu.choose(view, prompt, rng)


def embargo(view: View, prompt: Prompt, rng: Random) -> str:
    """Links up, so that the rival counts on trade, and then trades only while it is the richest."""
    if view.phase == "trade" and view.gold[prompt.seat] < max(view.gold):
        return bargaining.answer(view, prompt.seat, lambda *_: False) if prompt.decision == decisions.ANSWER else "done"
    return cpu.choose(view, prompt, rng)


OPPONENTS = {"release1": release1, "miser": miser, "embargo": embargo}
