"""The contract must catch a leak of either secret, with nothing but their declarations to go on."""

import pytest

from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.commands.buying import DraftChange, Ready
from gm_bot.games.titanomachia.commands.moves import Bid
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.testing import GameContract


def announcing(kind, words):
    class Leaky(Titanomachia):
        def apply(self, state, seat, move, play):
            said = words(state, seat, move) if isinstance(move, kind) and (state.drafts or kind is Bid) else ""
            super().apply(state, seat, move, play)
            play.announce(f"Note: {said}.")

    return Leaky


def showing(figure):
    class Leaky(Titanomachia):
        def view(self, state, seat):
            return super().view(state, seat).model_copy(update={"turn": int(figure(state))})

    return Leaky


LEAKS = {
    "a bid in the view": showing(lambda state: sum(state.bids.values())),
    "whether a bid is high": announcing(Bid, lambda state, seat, move: move.amount > 3),
    "being over budget": showing(lambda state: any(drafts.fault(draft, seat) for seat, draft in state.drafts.items())),
    "an objective's square": showing(lambda state: any("b7" in draft.objectives for draft in state.drafts.values())),
    "the kind of change to a draft": announcing(DraftChange, lambda state, seat, move: move.word),
    "the Reserve, on locking": announcing(Ready, lambda state, seat, move: drafts.reserve(state.drafts[seat], seat)),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_caught(leak):
    class Contract(GameContract):
        rules = LEAKS[leak]
        games, twin_share = 8, 1.0
        option_sets = ({"custom": "no" if "bid" in leak else "yes", "rounds": "2"},)

    with pytest.raises(AssertionError, match="leaks"):
        Contract().test_secrets_stay_secret()
