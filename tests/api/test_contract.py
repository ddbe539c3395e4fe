"""Each test of the contract must be able to fail, so each is given a game with the matching fault."""

from dataclasses import replace
from unittest import SkipTest

import pytest
from oddpot import OddPot, Pick

from gm_bot.api import Refusal, Rules
from gm_bot.engine.selfplay import SelfPlayError
from gm_bot.testing import GameContract


def others_picks(state, seat):
    return [number for other, number in state.picks.items() if other != seat]


class LeaksInTheView(OddPot):
    def view(self, state, seat):
        return super().view(state, seat).model_copy(update={"my_pick": max(state.picks.values(), default=None)})


class LeaksInAnAnnouncement(OddPot):
    def apply(self, state, seat, move, play):
        play.announce("A bold pick." if move.number > 2 else "A pick.")
        super().apply(state, seat, move, play)


class LeaksInARefusal(OddPot):
    def apply(self, state, seat, move, play):
        if move.number != 5 and move.number in others_picks(state, seat):
            raise Refusal("Try another.")
        super().apply(state, seat, move, play)


class LeaksInADeadline(OddPot):
    def waiting(self, state):
        return [replace(prompt, seconds=30 + sum(state.picks.values())) for prompt in super().waiting(state)]


class LeaksInARestartedClock(OddPot):
    def waiting(self, state):
        return [replace(prompt, key=str(1 in state.picks.values())) for prompt in super().waiting(state)]


class LeaksInTheNumberOfLines(OddPot):
    def apply(self, state, seat, move, play):
        for _ in range(move.number % 2):
            play.tell((seat + 1) % state.seats, "Someone has picked.")
        super().apply(state, seat, move, play)


class RevealsOneFactButLeaksAnother(OddPot):
    def apply(self, state, seat, move, play):
        play.reveal(f"pick/{seat}")
        play.announce(f"So far the picks add up to {sum(others_picks(state, seat))}.")
        super().apply(state, seat, move, play)


class HasNoTwins(OddPot):
    twins = Rules.twins


class RemembersOutsideItsState(OddPot):
    calls = 0

    def apply(self, state, seat, move, play):
        self.calls += 1
        super().apply(state, seat, move, play)
        play.announce(f"That was call {self.calls}.")


class IgnoresTimeOuts(OddPot):
    def on_timeout(self, state, prompt, play):
        pass


class IgnoresResignations(OddPot):
    def on_leave(self, state, seat, play):
        pass


class GetsStuck(OddPot):
    def waiting(self, state):
        return [] if state.round == 2 else super().waiting(state)


class Clashing(Pick):
    """Has a word of the host's, and an example that does not parse."""

    aliases, examples = ("top",), ("pick 9",)


class HasABadCommand(OddPot):
    commands = (Clashing,)


class HasAClumsyComputer(OddPot):
    players = {"cpu": lambda view, prompt, rng: "pick 0"}


@pytest.mark.parametrize(
    ("game", "test", "complaint"),
    [
        (LeaksInTheView, "secrets_stay_secret", "leaks to .* through the view"),
        (LeaksInAnAnnouncement, "secrets_stay_secret", "through the lines"),
        (LeaksInARefusal, "secrets_stay_secret", "through (a refusal|the lines)"),
        (LeaksInADeadline, "secrets_stay_secret", "through who is awaited"),
        (LeaksInARestartedClock, "secrets_stay_secret", "through restarted clocks"),
        (LeaksInTheNumberOfLines, "secrets_stay_secret", "through the lines"),
        (RevealsOneFactButLeaksAnother, "secrets_stay_secret", "through the lines"),
        (HasNoTwins, "secrets_stay_secret", "no twin world"),
        (RemembersOutsideItsState, "a_refusal_changes_nothing", "changed the game"),
        (RemembersOutsideItsState, "saving_and_loading_at_any_step_changes_nothing", "changed the game"),
        (IgnoresTimeOuts, "time_outs_alone_end_the_game", "still there"),
        (IgnoresResignations, "a_resignation_at_any_step_is_sound", "resigned"),
        (GetsStuck, "random_play_ends_and_keeps_the_invariants", "waits for nobody"),
        (HasABadCommand, "every_help_example_parses", "not a whole number"),
        (HasAClumsyComputer, "computer_players_are_never_refused", "was refused"),
    ],
)
def test_a_planted_fault_is_caught(game, test, complaint):
    contract = type("Contract", (GameContract,), {"rules": game})()
    with pytest.raises((AssertionError, SelfPlayError, Refusal), match=complaint):
        getattr(contract, f"test_{test}")()


def test_the_hard_level_is_played_too():
    class Clumsy(OddPot):
        players = {**OddPot.players, "hard": lambda view, prompt, rng: "pick 0"}

    with pytest.raises(SelfPlayError, match="hard sent"):
        type("Contract", (GameContract,), {"rules": Clumsy})().test_computer_players_are_never_refused()


def test_a_test_that_does_not_apply_says_so():
    contract = type("Contract", (GameContract,), {"rules": OddPot})()
    with pytest.raises(SkipTest, match="imagine"):
        contract.test_an_imagined_state_agrees_with_its_view_and_the_search_plays_legally()
