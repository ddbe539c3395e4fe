"""Scripts that look for a weakness in SimCapitalism's computer players."""

from collections.abc import Callable
from functools import partial
from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.players.advice import choices
from gm_bot.games.simcapitalism.players.levels import NORMAL
from gm_bot.games.simcapitalism.players.search import imagine
from gm_bot.games.simcapitalism.rules.scoring import PRESTIGE
from gm_bot.games.simcapitalism.state import BAND_WIDTH, NO_ORDERS, Contract
from gm_bot.games.simcapitalism.view import View, view_of

Amount = Callable[[View, Contract, Prompt, Random], int | None]


def prompted(view: View, prompt: Prompt, rng: Random) -> str:
    """Send whatever the prompt suggests first, which is also the hint."""
    return choices(view, prompt)[0].command


def _script(amount_for: Amount, view: View, prompt: Prompt, rng: Random) -> str:
    """Tax the leader, bid on the best-scoring contract, and buy with the rest. 0 is no bid, and None is normal's."""
    if view.phase == "target":
        rivals = view.rivals()
        return f"target {who(max(rivals, key=lambda seat: rivals[seat].total_prestige))}"
    if view.mine.orders.bid_given:
        return "buy max"
    contract = max(view.affordable(), key=PRESTIGE.__getitem__, default=None)
    amount = amount_for(view, contract, prompt, rng) if contract else 0
    if amount is None:
        return NORMAL(view, prompt, rng)
    if not (contract and amount):
        return "bid none"
    return f"bid {contract} {min(view.mine.highest_bid, max(view.minimums[contract], amount))}"


def _share(share: float, art_from: int, view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    """A share of its cash, but nothing on early art."""
    return 0 if contract == "art" and view.round < art_from else max(1, round(view.mine.cash * share))


def _mixer(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    return _share(rng.uniform(0.1, 0.75), 7, view, contract, prompt, rng)


def _rising(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    """Only factories at first, and then an ever larger share."""
    return 0 if view.round <= 3 else _share(0.07 * view.round, 7, view, contract, prompt, rng)


def _bully(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    """Nearly all that a rival could pay, on early science and government and on late art."""
    wanted = (contract == "art") == (view.round > 6)
    return max(firm.band for firm in view.rivals().values()) + BAND_WIDTH // 2 if wanted else 0


def _patient(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int | None:
    """Normal's own bids, but none on early art."""
    return 0 if contract == "art" and view.round < 7 else None


def _reader(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    """Ask normal three times what it would bid in the first rival's place, and go 1 over the middle answer."""
    seat, amounts = next(iter(view.rivals())), []
    for _ in range(3):
        state = imagine(view, rng)
        state.corporations[seat].orders = NO_ORDERS
        last_word = NORMAL(view_of(state, seat), prompt, rng).split()[-1]
        amounts.append(0 if last_word == "none" else int(last_word))
    amount = sorted(amounts)[1] + 1
    return 0 if (contract == "art" and view.round < 5) or amount > view.mine.highest_bid else amount


_AMOUNTS: dict[str, Amount] = {
    "miser": partial(_share, 0, 5),
    "third": partial(_share, 0.35, 6),
    "half": partial(_share, 0.55, 6),
    "mixer": _mixer,
    "rising": _rising,
    "bully": _bully,
    "patient": _patient,
    "reader": _reader,
}
OPPONENTS = {"prompted": prompted} | {name: partial(_script, amount) for name, amount in _AMOUNTS.items()}
