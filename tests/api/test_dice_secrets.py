"""Leaks planted in a game of hidden dice, whether it declares its secret, only imagines it, or does neither."""

from random import Random
from typing import Annotated

import pytest
from pydantic import BaseModel

from gm_bot.api import Hands, Refusal, Secret, imagined, seen_by
from gm_bot.testing import GameContract, Table
from tests.api.liars_dice import FACES, Bid, LiarsDice, State, View


def check_secrets(game):
    attributes = {"rules": game, "games": 3, "option_sets": ({"dice": 2},)}
    type("Contract", (GameContract,), attributes)().test_secrets_stay_secret()


class PlainState(State):
    cups: list[list[int]]


class DeclaresNothing(LiarsDice):
    state_type = view_type = PlainState

    def view(self, state, seat):
        cups = [[die * (owner == seat) for die in cup] for owner, cup in enumerate(state.cups)]
        return state.model_copy(update={"cups": cups})

    def reveal_cups(self, play):
        play.reveal("the old cups")


class OnlyImagines(DeclaresNothing):
    """It draws whatever its view leaves blank, so it takes all that the view shows for public."""

    def imagine(self, view, rng):
        return view.model_copy(update={"cups": [[die or rng.choice(FACES) for die in cup] for cup in view.cups]})


class SpectatorsSeeEveryCup:
    def view(self, state, seat):
        view = super().view(state, seat)
        return view.model_copy(update={"cups": state.cups}) if seat is None else view


class SpectatorsSeeASum:
    def view(self, state, seat):
        view = super().view(state, seat)
        return view.model_copy(update={"turns": sum(state.cups[1])}) if seat is None else view


class ShowsOneDieOfEachRival:
    def view(self, state, seat):
        view = super().view(state, seat)
        if seat is not None:
            view.cups = [real[:1] + seen[1:] for real, seen in zip(state.cups, view.cups, strict=True)]
        return view


class AnnouncesRerolls:
    def tell_roll(self, state, seat, play):
        (play.announce if state.turns else lambda text: play.tell(seat, text))(f"It is {state.cups[seat]}.")


class TellsTheLastDieToTheNextSeat:
    def tell_roll(self, state, seat, play):
        super().tell_roll(state, seat, play)
        if state.turns and seat == len(state.cups) - 1:
            play.tell(0, f"You glimpse {state.cups[seat][-1:]}.")


class RefusesABidThatIsTrue:
    def apply(self, state, seat, move, play):
        if isinstance(move, Bid) and move.face > 1 and any(move.face in cup for cup in state.cups):
            raise Refusal("Too safe.")
        super().apply(state, seat, move, play)


BASES = [LiarsDice, OnlyImagines, DeclaresNothing]


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    ("leak", "complaint"),
    [
        (SpectatorsSeeEveryCup, "to a spectator through the view"),
        (SpectatorsSeeASum, "to a spectator through the view"),
        (ShowsOneDieOfEachRival, "through the view"),
        (AnnouncesRerolls, "from cup/.* through the lines, after .*"),
        (TellsTheLastDieToTheNextSeat, "from cup/.* to ann through the lines"),
        (RefusesABidThatIsTrue, "through (a refusal|the lines)"),
    ],
)
def test_a_leak_of_dice_is_caught(base, leak, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_secrets(type("Leaky", (leak, base), {}))


@pytest.mark.parametrize("game", BASES)
def test_a_sound_game_passes(game):
    check_secrets(game)


def test_a_view_that_hides_nothing_is_told_so():
    class Open(DeclaresNothing):
        def view(self, state, seat):
            return state.model_copy(deep=True)

    with pytest.raises(AssertionError, match="the view may be showing them"):
        check_secrets(Open)


def test_a_secret_that_cannot_be_varied_is_named():
    class Fixed(State):
        bet: Annotated[int, Secret("bet", owner="nobody")] = 1

    with pytest.raises(AssertionError, match=r"never varied.*bet"):
        check_secrets(type("Game", (LiarsDice,), {"state_type": Fixed}))


def test_the_view_and_the_imagined_state_follow_from_the_declaration():
    table = Table(LiarsDice, players=3, dice=2)
    table.state.cups = [[1, 2], [3, 4], [5]]
    assert table.view("bob").cups == [[0, 0], [3, 4], [0]] and table.view("bob").seat == 1
    assert View.model_validate_json(table.view().model_dump_json()).cups == [[0, 0], [0, 0], [0]]
    worlds = [LiarsDice().imagine(table.view("bob"), Random(seed)) for seed in range(40)]
    assert {type(world) for world in worlds} == {State} and {tuple(world.cups[1]) for world in worlds} == {(3, 4)}
    assert {world.cups[2][0] for world in worlds} == set(FACES)
    assert table.state.cups == [[1, 2], [3, 4], [5]]


class Purse(BaseModel, frozen=True):
    gold: Annotated[int, Secret("gold", owner="holder", shown=lambda gold: gold // 10 * 10, draw=lambda *_: 7)]


class Bank(BaseModel):
    purses: dict[int, Purse]
    hands: Hands
    word: Annotated[str, Secret("word", owner="nobody", among=["x"])]


def test_secrets_are_found_at_any_depth_and_the_state_is_left_alone():
    bank = Bank(purses={0: Purse(gold=12), 2: Purse(gold=34)}, hands=Hands(held=[["QS"], ["2C"]]), word="y")
    before, view = bank.model_dump(), seen_by(bank, 0, Bank)
    assert [purse.gold for purse in view.purses.values()] == [12, 30]
    assert (view.hands.held, view.word) == ([["QS"], ["?"]], "?")
    world = imagined(view, 0, Random(0), Bank)
    assert (world.purses[0].gold, world.purses[2].gold, world.word, view.purses[2].gold) == (12, 7, "x", 30)
    assert bank.model_dump() == before


def test_a_mark_that_would_hide_nothing_is_refused():
    class Inner(BaseModel):
        cups: list[Annotated[int, Secret("cup")]]

    with pytest.raises(TypeError, match="whole of"):
        seen_by(Inner(cups=[1]), None, Inner)
    with pytest.raises(NotImplementedError, match="hides nothing"):
        LiarsDice.view(DeclaresNothing(), PlainState(cups=[]), None)
