"""A game made to exercise the host: turns of several steps, hidden requests, and a move that crashes."""

from pydantic import BaseModel

from gm_bot.api import Move, Options, Prompt, Refusal, Result, Rules


class State(BaseModel):
    seats: int
    turn: int = 1
    mover: int = 0
    steps: int = 0
    missed: int = 0
    pestered: list[int] = []


class View(BaseModel):
    steps: int


class Step(Move):
    """Take a step."""

    word, examples = "step", ("step",)


class Pester(Move):
    """Put a hidden request to the next seat."""

    word, examples, secret = "pester", ("pester",), True


class Crash(Move):
    """Change the state, then raise."""

    word, examples = "crash", ("crash",)


class Errands(Rules):
    name, title, summary, aim, max_players = "errands", "Errands", "a test", ("Step.",), 4
    commands = (Step, Pester, Crash)
    players = {"cpu": lambda view, prompt, rng: "nonsense"}
    has_secrets = False
    state_type, view_type, options_type = State, View, Options

    def setup(self, seats, options, play):
        return State(seats=seats)

    def apply(self, state, seat, move, play):
        if isinstance(move, Pester):
            state.pestered = [(seat + 1) % state.seats]
            return
        if seat != state.mover:
            raise Refusal("It is not your turn.")
        state.steps += 1
        if isinstance(move, Crash):
            raise ValueError("the secret is 4711")

    def turn(self, state):
        return f"Turn {state.turn}"

    def waiting(self, state):
        requests = [Prompt(seat, "answer", 5, [Step], hidden=True) for seat in state.pestered]
        return [
            *requests,
            Prompt(state.mover, "step", 20, [Step], key=f"{state.steps}/{state.missed}", turn_seconds=50),
        ]

    def ask(self, view, prompt):
        return f"{prompt.decision.title()}!"

    def on_timeout(self, state, prompt, play):
        if prompt.hidden:
            state.pestered = []
            return
        state.missed += 1
        if state.missed % 3 == 0:
            state.turn, state.mover = state.turn + 1, (state.mover + 1) % state.seats

    def on_leave(self, state, seat, play):
        state.turn = 1000

    def view(self, state, seat):
        return View(steps=state.steps)

    def status(self, view):
        return [f"{view.steps} steps."]

    def result(self, state):
        return Result(winners=[], scores=[0] * state.seats, ending="over") if state.turn >= 1000 else None
