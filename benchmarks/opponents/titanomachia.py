"""Scripts that try to exploit the computer players of Titanomachia."""

from functools import partial
from random import Random

from gm_bot.api import Prompt
from gm_bot.engine.players import Player
from gm_bot.engine.search import Searcher
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.players import levels
from gm_bot.games.titanomachia.players.bidding import highest_useful_bid
from gm_bot.games.titanomachia.rules.board import square_for
from gm_bot.games.titanomachia.rules.forecast import toward_objective
from gm_bot.games.titanomachia.rules.movement import open_routes
from gm_bot.games.titanomachia.view import View

_RULES = Titanomachia()
_normal = Searcher(_RULES, levels.LEVELS["cpu"]).choose


def planner(view: View, prompt: Prompt, rng: Random) -> str:
    """The computer's first thought, with no search. It is quick, so numbers are fitted to its games."""
    return next(levels.candidates(view, prompt, rng))


def wanderer(view: View, prompt: Prompt, rng: Random) -> str:
    """As `planner`, but any bid or move will do in the first round, so that a fit meets many openings."""
    if view.round == 1 and view.phase == "bidding":
        return f"bid {rng.randint(0, view.reserves[prompt.seat])}"
    if view.round == 1 and view.phase == "acting":
        for titan in view.field.crewed(prompt.seat):
            if routes := open_routes(view.field, titan):
                return titan.command(f"move {rng.choice(list(routes))}")
    return planner(view, prompt, rng)


def prompted(view: View, prompt: Prompt, rng: Random) -> str:
    """Always sends the prompt's first example."""
    return _RULES.choices(view, prompt)[0].command


def opening(bid: int, squares: tuple[str, ...], view: View, prompt: Prompt, rng: Random) -> str:
    """A memorised first bid and first moves, as South sees them. Then it plays as normal does."""
    titan = view.field.titans_of(prompt.seat)[0]
    if view.round == 1 and view.phase == "bidding":
        return f"bid {bid}"
    if view.round == 1 and titan.moves_made < len(squares):
        square = square_for(prompt.seat, squares[titan.moves_made])
        if square in open_routes(view.field, titan):
            return f"move {square}"
    return _normal(view, prompt, rng)


def opener(view: View, prompt: Prompt, rng: Random) -> str:
    """Buys the first turn of the game."""
    return "bid 3" if view.round == 1 and view.phase == "bidding" else _normal(view, prompt, rng)


def outbidder(view: View, prompt: Prompt, rng: Random) -> str:
    """Bids a little over what normal would, whenever that is anything."""
    command = _normal(view, prompt, rng)
    if view.phase != "bidding" or not (amount := int(command.split()[1])):
        return command
    return f"bid {min(amount + 2, highest_useful_bid(view, prompt.seat))}"


def miser(view: View, prompt: Prompt, rng: Random) -> str:
    return "bid 0" if view.phase == "bidding" else _normal(view, prompt, rng)


def sandbagger(view: View, prompt: Prompt, rng: Random) -> str:
    """Bids nothing in the first round, and then spends what it was paid."""
    if view.phase != "bidding":
        return _normal(view, prompt, rng)
    return f"bid {0 if view.round == 1 else min(6, highest_useful_bid(view, prompt.seat))}"


def racer(view: View, prompt: Prompt, rng: Random) -> str:
    """Runs for an objective until it has one."""
    if view.phase == "acting" and not view.field.achieved[prompt.seat]:
        for titan in view.field.crewed(prompt.seat):
            if route := toward_objective(view.field, titan):
                return titan.command(f"move {route.end}")
    return _normal(view, prompt, rng)


_OPENINGS = (
    (0, "b1", "b3"),
    (0, "c2", "c4"),
    (0, "e4", "e6"),
    (0, "e4", "f6"),
    (0, "e4", "e5"),
    (0, "e2", "d3"),
    (0, "h1", "i3"),
    (3, "e4", "c5"),
    (3, "e4", "d6"),
    (3, "e3", "f5"),
)
_SCRIPTS = planner, wanderer, prompted, opener, outbidder, miser, sandbagger, racer
OPPONENTS: dict[str, Player] = {each.__name__: each for each in _SCRIPTS}
OPPONENTS |= {end: partial(opening, bid, (midway, end)) for bid, midway, end in _OPENINGS}
