"""A small race of dice, in which a computer has nothing but the kit."""

from typing import Annotated

from gm_bot.api import Move, Number, Options, Prompt, QuickModel, Result, Rules

GOAL = 30


class State(QuickModel):
    places: list[int]
    turn: int = 0


class Run(Move):
    """Roll a die of that many sides, and run that far."""

    word, examples = "run", ("run 6",)
    sides: Annotated[int, Number(low=1, high=8)]

    @classmethod
    def legal(cls, view, seat):
        return [cls.as_choice(str(sides), "You run.", sides=sides) for sides in (2, 4, 8)]


class Race(Rules[State, State, Options]):
    name, title, summary, aim = "race", "Race", "run", ("Be first.",)
    max_players, has_secrets, commands = 3, False, (Run,)
    state_type, view_type, options_type = State, State, Options

    def setup(self, seats, options, play):
        return State(places=[0] * seats)

    def apply(self, state, seat, move, play):
        state.places[seat] += play.dice("run").roll(move.sides)
        state.turn += 1

    def turn(self, state):
        return f"Turn {state.turn}"

    def waiting(self, state):
        return [Prompt(state.turn % len(state.places), "run", 30, [Run])]

    def ask(self, view, prompt):
        return "How fast?"

    def on_timeout(self, state, prompt, play):
        self.apply(state, prompt.seat, Run(sides=2), play)

    def status(self, view):
        return [str(view.places)]

    def result(self, state):
        winners = [seat for seat, place in enumerate(state.places) if place >= GOAL]
        return Result(winners=winners, scores=state.places, ending="goal") if winners else None
