"""This game's judgement, for the shared search that is the hard player."""

from random import Random

from gm_bot.api import Move, Prompt, Search
from gm_bot.games.simcapitalism.commands import Buy, bid_command
from gm_bot.games.simcapitalism.players.cpu import decide
from gm_bot.games.simcapitalism.players.guesses import Rival
from gm_bot.games.simcapitalism.players.mixing import Mix, Skill
from gm_bot.games.simcapitalism.players.worth import Outlook, factory_yield
from gm_bot.games.simcapitalism.rules.scoring import contract_prestige
from gm_bot.games.simcapitalism.state import State
from gm_bot.games.simcapitalism.view import View

# Two moves, a bid and a purchase, close the round: imagined rivals have given their orders already.
SEARCH = Search(steps=120, depth=2, width=3, doubt=1.5)
_SKILL = Skill(amounts=14, cash_guesses=3, work=10_000, thrift=(1.0, 1.2))
_STEADY = 0.4


def candidates(view: View, rng: Random) -> list[str]:
    """Draws from a finer mix than the normal player's, and with a truer sense of what money is worth.

    The search picks among them only where a rival's habit is plain: to pick against a mere guess would spoil the mix.
    """
    if view.phase == "target" or view.mine.orders.bid_given or not view.affordable():
        return [decide(view, _SKILL, rng)]
    mix = Mix(view, _SKILL, rng)
    has_habit = any(Rival(view, seat).steadiness() > _STEADY for seat in view.rivals())
    return [bid_command(mix.bid(rng)) for _ in range(SEARCH.width if has_habit else 1)]


def playout_move(state: State, prompt: Prompt) -> Move | None:
    return Buy(count="max") if state.corporations[prompt.seat].orders.bid_given else None


def evaluate(state: State, seat: int) -> float:
    """Judged as the last round closed, so that the dice of production add no noise."""
    playing, outlook = state.playing(), Outlook(state.rounds - state.round + 1)
    if seat not in playing:
        return 0.0
    taxes = sum(firm.contracts["government"] for firm in playing.values())
    standings = {
        owner: outlook.standing(
            contract_prestige(firm.contracts),
            firm.cash - (firm.income or 0),
            firm.factories,
            factory_yield(firm.contracts["science"], (taxes - firm.contracts["government"]) / (len(playing) - 1)),
        )
        for owner, firm in playing.items()
    }
    return outlook.chance(standings.pop(seat), list(standings.values()))
