import pytest

from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.commands.trades import Cancel, Trade
from gm_bot.games.technopoly.commands.work import Activate, Care, Evaporate, Feed, Monitor, Replace, Replicate
from gm_bot.testing import GameContract
from tests.games.technopoly.positions import StockedTechnopoly


class TestStocked(GameContract):
    rules = StockedTechnopoly
    games = 3
    option_sets = (
        {"counters": "20", "anyfuel": "yes"},
        Technopoly.variants["house"].options,
        {"cardless": "yes", "randomfuel": "yes", **Technopoly.variants["original"].options},
    )
    twin_share = 0.05
    rare_moves = (Cancel, Replace)  # random players answer an offer, or start work, before these can be made


class TestTechnopoly(GameContract):
    rules = Technopoly
    games = 1
    twin_share = 0.05
    rare_moves = (Activate, Cancel, Care, Evaporate, Feed, Monitor, Replace, Replicate)  # `TestStocked` makes most


class ShowsARivalsCard(Technopoly):
    def view(self, state, seat):
        view = super().view(state, seat)
        return view.model_copy(update={"hand": view.hand + state.hands[0][-1:]})


class ShowsTheNextCard(Technopoly):
    def view(self, state, seat):
        view = super().view(state, seat)
        return view.model_copy(update={"hand": view.hand + state.pile[-1:]})


class AnnouncesACardKept(Technopoly):
    def apply(self, state, seat, move, play):
        super().apply(state, seat, move, play)
        play.announce(f"They still hold {state.hands[seat]}.")


class AnnouncesWhatIsOffered(Technopoly):
    def apply(self, state, seat, move, play):
        super().apply(state, seat, move, play)
        if isinstance(move, Trade):
            play.announce(f"Someone asks for {move.get}.")


@pytest.mark.parametrize(
    ("leaky", "fact"),
    [
        (ShowsARivalsCard, "hand"),
        (ShowsTheNextCard, "pile"),
        (AnnouncesACardKept, "hand"),
        (AnnouncesWhatIsOffered, "trade"),
    ],
)
def test_the_declared_secrets_catch_a_planted_leak(leaky, fact):
    contract = type("Contract", (GameContract,), {"rules": leaky, "games": 1, "twin_share": 0.5})
    with pytest.raises(AssertionError, match=f'The secret "{fact}'):
        contract().test_secrets_stay_secret()
