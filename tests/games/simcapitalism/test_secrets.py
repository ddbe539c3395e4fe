"""The secrecy test is worth something only if it fails when a secret does leak."""

from dataclasses import replace

import pytest

from gm_bot.api import Refusal, who
from gm_bot.api._secrets import unseen_by
from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.games.simcapitalism.commands import Bid, Buy
from gm_bot.testing import GameContract
from gm_bot.testing._free_twins import twins_of
from tests.support.shortcuts import remember_advice


class ExactCashInTheView(SimCapitalism):
    def view(self, state, seat):
        view = super().view(state, seat)
        view.holdings[0].final_cash = state.corporations[0].cash
        return view


class IncomeInTheView(SimCapitalism):
    def view(self, state, seat):
        view = super().view(state, seat)
        view.holdings[0].prestige["income"] = state.corporations[0].income or 0
        return view


class LosingBidsAnnounced(SimCapitalism):
    def apply(self, state, seat, move, play):
        closed = len(state.history)
        super().apply(state, seat, move, play)
        for firm in state.corporations:
            if len(state.history) > closed and firm.last_bid and firm.last_bid.verdict != "won":
                play.announce(f"A bid of {firm.last_bid.bid.amount} lost.")


class RivalBidInARefusal(SimCapitalism):
    def apply(self, state, seat, move, play):
        if isinstance(move, Bid) and any(firm.orders.bid for other, firm in state.playing().items() if other != seat):
            raise Refusal("Somebody has already bid.")
        super().apply(state, seat, move, play)


class OpenPurchasesInAPrompt(SimCapitalism):
    """The figure goes round the view, which would give it away first."""

    def view(self, state, seat):
        self.ordered = sum(firm.orders.factories for firm in state.corporations)
        return super().view(state, seat)

    def ask(self, view, prompt):
        return f"{super().ask(view, prompt)} {self.ordered} factories are on order."


class ThePoorAreHurried(SimCapitalism):
    def waiting(self, state):
        return [replace(p, seconds=5) if state.corporations[p.seat].cash < 10 else p for p in super().waiting(state)]


class ThePoorAreNotAwaited(SimCapitalism):
    def waiting(self, state):
        everyone = super().waiting(state)
        return [prompt for prompt in everyone if state.corporations[prompt.seat].cash >= 10] or everyone


class AnExtraLineForAPurchase(SimCapitalism):
    def apply(self, state, seat, move, play):
        if isinstance(move, Buy) and move.count:
            play.announce("The market stirs.")
        super().apply(state, seat, move, play)


class VictimsToldWhoTaxedThem(SimCapitalism):
    def apply(self, state, seat, move, play):
        targeting = state.phase == "target"
        super().apply(state, seat, move, play)
        if targeting and state.phase == "bid":
            for holder in state.playing():
                for victim in state.taxes_from(holder):
                    play.tell(victim, f"{who(holder)} taxed you.")


class TargetsInTheView(SimCapitalism):
    def view(self, state, seat):
        view = super().view(state, seat)
        view.holdings[0].taxing = state.taxes_from(0)
        return view


class LastBidInTheView(SimCapitalism):
    def view(self, state, seat):
        view = super().view(state, seat)
        view.holdings[0].prestige["bid"] = int(state.corporations[0].last_bid is not None)
        return view


class HalfGivenOrdersInTheView(SimCapitalism):
    def view(self, state, seat):
        view = super().view(state, seat)
        view.holdings[0].prestige["begun"] = int(state.corporations[0].orders.begun)
        return view


@pytest.fixture
def run_secrecy_test(monkeypatch):
    """The contract's test, with all its effort spent on one fact, so that it meets the rare moments that matter."""
    remember_advice(monkeypatch)

    def run(suspect, fact, at_most):
        def focused(*world):
            return [twin for twin in twins_of(*world) if twin.fact.startswith(f"{fact}/")]

        def only_that_fact(state, viewer):
            return [place for place in unseen_by(state, viewer) if place.secret.fact == fact]

        class Contract(GameContract):
            rules, games, twin_share = suspect, at_most, 1
            option_sets = ({"minbid": "9,6,1", "rounds": "5"},)

        monkeypatch.setattr("gm_bot.testing._twins.twins_of", focused)
        monkeypatch.setattr("gm_bot.testing._free_twins.unseen_by", only_that_fact)
        monkeypatch.setattr("gm_bot.testing._twins.SecretDraws.compare", lambda *_: None)
        monkeypatch.setattr("gm_bot.testing._contract.declared_facts", lambda _rules: {fact})
        Contract().test_secrets_stay_secret()

    return run


@pytest.mark.parametrize(
    ("leaky", "fact", "channel"),
    [
        (ExactCashInTheView, "cash", "the view"),
        (IncomeInTheView, "income", "the view"),
        (TargetsInTheView, "targets", "the view"),
        (LastBidInTheView, "losing bid", "the view"),
        (HalfGivenOrdersInTheView, "progress", "the view"),
        (LosingBidsAnnounced, "bid", "the lines"),
        (RivalBidInARefusal, "bid", "(a refusal|the lines)"),
        (OpenPurchasesInAPrompt, "purchase", "a prompt"),
        (ThePoorAreHurried, "cash", "who is awaited"),
        (ThePoorAreNotAwaited, "cash", "(who is awaited|restarted clocks)"),
        (AnExtraLineForAPurchase, "purchase", "the lines"),
        (VictimsToldWhoTaxedThem, "taxer", "the lines"),
    ],
)
def test_the_secrecy_test_catches(run_secrecy_test, leaky, fact, channel):
    with pytest.raises(AssertionError, match=rf'The secret "{fact}/.*" leaks to .* through {channel}'):
        run_secrecy_test(leaky, fact, at_most=40)


@pytest.mark.parametrize(("fact", "games"), [("bid", 2), ("taxer", 6)])
def test_the_real_rules_pass_the_same_close_look_at_the_secrets_least_often_at_stake(run_secrecy_test, fact, games):
    run_secrecy_test(SimCapitalism, fact, at_most=games)
