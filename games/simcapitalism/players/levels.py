"""Every level weighs its orders in the same way: they differ in how long, and in how far their sense of worth errs."""

from dataclasses import dataclass
from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.commands import bid_command
from gm_bot.games.simcapitalism.players.guesses import Rival
from gm_bot.games.simcapitalism.players.mixing import Mix, Skill
from gm_bot.games.simcapitalism.players.plans import Planner
from gm_bot.games.simcapitalism.players.worth import Outlook
from gm_bot.games.simcapitalism.state import may_save
from gm_bot.games.simcapitalism.view import View


@dataclass(frozen=True)
class Level:
    skill: Skill

    def __call__(self, view: View, prompt: Prompt, rng: Random) -> str:
        """Tax the strongest rival; then bid, and on being asked again, buy."""
        if view.phase == "target":
            return f"target {who(strongest_rival(view, rng))}"
        if view.mine.orders.bid_given:
            return f"buy {self.purchase(view, rng)}"
        return bid_command(Mix(view, self.skill, rng).bid(rng) if view.affordable() else None)

    def purchase(self, view: View, rng: Random) -> int:
        most = view.mine.most_factories
        return Mix(view, self.skill, rng).purchase() if most and may_save(view.round, view.rounds) else most


EASY = Level(Skill(amounts=4, cash_guesses=1, work=100, thrift=(0.02, 0.3), thrift_in_a_crowd=(0.02, 0.3)))
NORMAL = Level(Skill(amounts=8, cash_guesses=2, work=800, thrift=(0.28, 2.8), thrift_in_a_crowd=(0.8, 2.4)))
HARD = Level(Skill(amounts=20, cash_guesses=5, work=30_000, thrift=(1.0, 1.2), thrift_in_a_crowd=(1.2, 1.5)))


def strongest_rival(view: View, rng: Random) -> int:
    outlook = Outlook(view.rounds - view.round, len(view.playing()))
    standings = {
        seat: Planner(view, seat, Rival(view, seat).cash(rng.random()), outlook).with_bid(None, [0])[0].if_lost
        for seat in view.rivals()
    }
    return max(standings, key=lambda seat: (outlook.chance(standings[seat], list(standings.values())), rng.random()))
