"""The normal computer player. Its sense of what money is worth wavers, and mostly errs toward spending."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.commands import bid_command
from gm_bot.games.simcapitalism.players.guesses import Rival
from gm_bot.games.simcapitalism.players.mixing import Mix, Skill
from gm_bot.games.simcapitalism.players.plans import Planner, may_save
from gm_bot.games.simcapitalism.players.worth import Outlook
from gm_bot.games.simcapitalism.view import View

_SKILL = Skill(amounts=8, cash_guesses=2, work=800, thrift=(0.25, 1.8))


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    return decide(view, _SKILL, rng)


def decide(view: View, skill: Skill, rng: Random) -> str:
    """Tax the strongest rival; then bid, and on being asked again, buy."""
    mine = view.mine
    if view.phase == "target":
        return f"target {who(_strongest_rival(view, rng))}"
    if not mine.orders.bid_given:
        return bid_command(Mix(view, skill, rng).bid(rng) if view.affordable() else None)
    if mine.most_factories and may_save(view):
        return f"buy {Mix(view, skill, rng).purchase()}"
    return f"buy {mine.most_factories}"


def _strongest_rival(view: View, rng: Random) -> int:
    standings = {
        seat: Planner(view, seat, Rival(view, seat).cash(rng.random())).with_bid(None, [0])[0].if_lost
        for seat in view.rivals()
    }
    outlook = Outlook(view.rounds - view.round)
    return max(standings, key=lambda seat: (outlook.chance(standings[seat], list(standings.values())), rng.random()))
