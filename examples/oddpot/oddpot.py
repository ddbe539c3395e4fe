from collections.abc import Iterable
from random import Random
from typing import Annotated

from pydantic import BaseModel, Field

from gm_bot.api import LegalMove, Move, Number, Options, Play, Prompt, Refusal, Result, Rules, Twin, who


class PotOptions(Options):
    rounds: int = Field(default=3, ge=1, le=20, description="How many rounds, 1-20.")


class State(BaseModel):
    seats: int
    rounds: int
    round: int = 1
    scores: dict[int, int]  # by seat, for those still playing
    picks: dict[int, int] = {}  # secret until everyone has picked


class View(BaseModel):
    scores: dict[int, int]
    my_pick: int | None


class Pick(Move):
    """Choose your number in secret. The lowest that nobody else chose wins the pot."""

    word, examples, secret = "pick", ("pick 2",), True
    number: Annotated[int, Number(low=1, high=5)]

    @classmethod
    def legal(cls, view: View, seat: int) -> list[LegalMove]:
        return [cls.as_choice(str(n), f"It wins {n} plus a die, if lowest and alone.", number=n) for n in range(1, 6)]


class OddPot(Rules[State, View, PotOptions]):
    name, title, summary, max_players = "oddpot", "Odd Pot", "pick the lowest number that nobody else picks", 6
    aim = ("Each round, pick 1 to 5 in secret. The lowest lone number wins itself plus a die. Most points wins.",)
    commands, players = (Pick,), {"cpu": lambda view, prompt, rng: f"pick {rng.randint(1, 3)}"}
    state_type, view_type, options_type = State, View, PotOptions

    def setup(self, seats: int, options: PotOptions, play: Play) -> State:
        return State(rounds=options.rounds, seats=seats, scores=dict.fromkeys(range(seats), 0))

    def turn(self, state: State) -> str:
        return f"Round {min(state.round, state.rounds)}/{state.rounds}"

    def waiting(self, state: State) -> list[Prompt]:
        return [Prompt(seat, "pick", 30, [Pick]) for seat in state.scores if seat not in state.picks]

    def ask(self, view: View, prompt: Prompt) -> str:
        return f"You have {view.scores[prompt.seat]}. Choose from 1 to 5."

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        assert isinstance(move, Pick)
        if seat in state.picks:
            raise Refusal(f"You have already picked {state.picks[seat]}. Wait for the others.")
        state.picks[seat] = move.number
        play.tell(seat, f"You pick {move.number}.")
        self.settle(state, play)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        self.apply(state, prompt.seat, Pick(number=5), play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        del state.scores[seat]
        state.picks.pop(seat, None)
        self.settle(state, play)

    def settle(self, state: State, play: Play) -> None:
        if not self.waiting(state):
            for seat, number in sorted(state.picks.items()):
                play.reveal(f"pick/{seat}")
                play.announce(f"{who(seat)} picked {number}.")
            if lone := [(n, seat) for seat, n in state.picks.items() if list(state.picks.values()).count(n) == 1]:
                number, seat = min(lone)
                state.scores[seat] += number + play.dice("pot", state.round).roll(6)
                play.announce(f"{who(seat)} takes the pot and has {state.scores[seat]}.")
            state.round, state.picks = state.round + 1, {}
        if result := self.result(state):
            play.announce(f"Game over. Most points: {', '.join(map(who, result.winners))}.")

    def result(self, state: State) -> Result | None:
        if state.round <= state.rounds and len(state.scores) > 1:
            return None
        winners = [seat for seat, score in state.scores.items() if score == max(state.scores.values())]
        return Result(winners=winners, scores=[state.scores.get(seat) for seat in range(state.seats)], ending="points")

    def view(self, state: State, seat: int | None) -> View:
        return View(scores=state.scores, my_pick=None if seat is None else state.picks.get(seat))

    def status(self, view: View) -> list[str]:
        return [", ".join(f"{who(seat)} {score}" for seat, score in view.scores.items()) + "."]

    def twins(
        self, state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[State]]:
        for seat in state.picks.keys() - {viewer}:
            yield Twin(f"pick/{seat}", state.model_copy(update={"picks": state.picks | {seat: rng.randint(1, 5)}}))
        if move and mover != viewer:
            yield Twin(f"pick/{mover}", state, Pick(number=rng.randint(1, 5)))
