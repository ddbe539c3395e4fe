"""The secrecy test is worth something only if it fails when a secret does leak."""

import re
from dataclasses import replace

import pytest

from gm_bot.api import Refusal, who
from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.games.simcapitalism.commands import Bid, Buy
from gm_bot.testing import GameContract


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


def run_secrecy_test(suspect, facts, at_most):
    """The contract's test, with all its effort spent on some facts, so that it meets the rare moments that matter."""

    class Focused(suspect):
        def twins(self, *world):
            return (twin for twin in super().twins(*world) if re.match(f"{facts}/", twin.fact))

    class Contract(GameContract):
        rules = Focused
        games = at_most
        option_sets = ({"minbid": "9,6,1", "rounds": "5"},)
        twin_share = 1

    Contract().test_secrets_stay_secret()


@pytest.mark.parametrize(
    ("leaky", "fact", "channel"),
    [
        (ExactCashInTheView, "cash", "the view"),
        (IncomeInTheView, "income", "the view"),
        (LosingBidsAnnounced, "bid", "the lines"),
        (RivalBidInARefusal, "bid", "(a refusal|the lines)"),
        (OpenPurchasesInAPrompt, "purchase", "a prompt"),
        (ThePoorAreHurried, "cash", "who is awaited"),
        (ThePoorAreNotAwaited, "cash", "(who is awaited|restarted clocks)"),
        (AnExtraLineForAPurchase, "purchase", "the lines"),
        (VictimsToldWhoTaxedThem, "taxer", "the lines"),
    ],
)
def test_the_secrecy_test_catches(leaky, fact, channel):
    with pytest.raises(AssertionError, match=rf'The secret "{fact}/.*" leaks to .* through {channel}'):
        run_secrecy_test(leaky, fact, at_most=40)


@pytest.mark.parametrize(("fact", "games"), [("bid", 2), ("taxer", 6)])
def test_the_real_rules_pass_the_same_close_look_at_the_secrets_least_often_at_stake(fact, games):
    run_secrecy_test(SimCapitalism, fact, at_most=games)
