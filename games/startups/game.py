"""Startups as the bot sees it: each part of the interface leads to its chapter of the rules."""

from gm_bot.api import Move, Offers, Panel, Play, Prompt, Query, Refusal, Result, Rules, listed, who
from gm_bot.games.startups import commands as typed
from gm_bot.games.startups import drawing, manual, prompts, reports
from gm_bot.games.startups.board import INVEST_NI, SQUARES, STARTING_CASH
from gm_bot.games.startups.players import cpu, obvious
from gm_bot.games.startups.rules import hiring, invariants, takeovers, turns
from gm_bot.games.startups.rules.ending import end_game
from gm_bot.games.startups.state import Ending, Sale, StartupsOptions, State, View
from gm_bot.games.startups.text import pounds, round_number, what_now


class Startups(Rules[State, View, StartupsOptions]):
    name = "startups"
    title = "Startups"
    aliases = ("startup", "start-ups")
    summary = "buy start-ups, staff them and finish richest"
    credit = "Board, prices and fees from the GitHub repository davekennedy1/Technopoly."
    aim = manual.AIM
    topics = manual.TOPICS
    resigning = "That ends the game for everyone, and the richest of the others wins."
    max_players = 4
    random_seating = True
    has_secrets = False
    commands = (
        typed.Roll,
        typed.Buy,
        typed.Pass,
        typed.HireInField,
        typed.Hire,
        typed.ListHires,
        typed.Takeover,
        typed.ListTakeovers,
        typed.Accept,
        typed.Reject,
        typed.Done,
        typed.Board,
        typed.Info,
        typed.Yes,
        typed.No,
    )
    players = {"cpu": cpu.choose, "obvious": obvious.choose}
    state_type, view_type, options_type = State, View, StartupsOptions

    def setup(self, seats: int, options: StartupsOptions, play: Play) -> State:
        order = listed(map(who, range(seats)), "then")
        play.announce(f"Everyone starts on Invest NI with {pounds(STARTING_CASH)}. Turn order: {order}.")
        return State(
            rounds=options.rounds,
            round=1,
            mover=0,
            phase="roll",
            doubles=0,
            last_roll=None,
            cash=[STARTING_CASH] * seats,
            squares=[INVEST_NI] * seats,
            owners=[None] * SQUARES,
            levels=[0] * SQUARES,
            requests=Offers[Sale](),
            asked_for=[],
            rejections=[],
            ending=None,
        )

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        if seat == state.awaited:
            state.moves_in_turn += 1
        match _spelt_out(state, seat, move):
            case typed.Roll():
                turns.roll(state, seat, play)
            case typed.Buy(square=square):
                turns.buy(state, seat, square, play)
            case typed.Pass():
                turns.decline(state, seat, play)
            case typed.Hire(square=square):
                hiring.hire_at(state, seat, square, play)
            case typed.HireInField(field=field, count=count):
                hiring.hire_in_field(state, seat, field, count, play)
            case typed.Takeover(square=square):
                takeovers.ask_for(state, seat, square, play)
            case typed.Accept():
                takeovers.accept(state, seat, play)
            case typed.Reject():
                takeovers.reject(state, seat, play)
            case typed.Done():
                turns.done(state, seat, play)
            case _:
                raise Refusal(f"You are not being asked a yes-or-no question. {what_now(state, seat)}")
        takeovers.drop_lapsed_request(state, play)
        turns.take_automatic_steps(state, play)

    def turn(self, state: State) -> str:
        return f"Round {round_number(state)}, {who(state.mover)}'s turn"

    def waiting(self, state: State) -> list[Prompt]:
        return [] if state.ending else [prompts.awaited(state)]

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask(view, prompt.seat)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        defaults = {"roll": typed.Roll(), "buy": typed.Pass(), "done": typed.Done()}
        play.announce(f"No word from {who(prompt.seat)}.")
        self.apply(state, prompt.seat, typed.Reject() if state.request else defaults[state.phase], play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        end_game(state, Ending(kind="resignation", loser=seat), play)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            seat=seat,
            rounds=state.rounds,
            round=state.round,
            mover=state.mover,
            phase=state.phase,
            doubles=state.doubles,
            last_roll=state.last_roll,
            cash=state.cash,
            squares=state.squares,
            owners=state.owners,
            levels=state.levels,
            requests=state.requests.model_copy(update={"open": list(state.requests.open)}),
            asked_for=state.asked_for,
            rejections=state.rejections,
            ending=state.ending,
        )

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        if isinstance(query, typed.Board):
            return reports.board(view)
        if isinstance(query, typed.Info):
            return reports.info(view, query.square)
        if view.seat is None:
            raise Refusal('That is for players. "!board" shows who owns what.')
        listing = reports.hires if isinstance(query, typed.ListHires) else reports.takeovers
        return listing(view, view.seat)

    def draw(self, view: View) -> list[Panel]:
        return drawing.draw(view)

    def result(self, state: State) -> Result | None:
        if not state.ending:
            return None
        scores = [None if seat == state.ending.loser else state.worth(seat) for seat in state.seats]
        return Result(winners=state.winners(), scores=scores, ending=state.ending.kind)

    def check(self, state: State) -> None:
        invariants.check(state)


def _spelt_out(state: State, seat: int, move: Move) -> Move:
    """Turn "yes" or "no" into the answer to the question that the seat is being asked, if there is one."""
    if isinstance(move, typed.Yes | typed.No):
        agrees = isinstance(move, typed.Yes)
        if state.requests.awaiting(seat):
            return typed.Accept() if agrees else typed.Reject()
        if seat == state.mover and state.phase == "buy":
            return typed.Buy() if agrees else typed.Pass()
    return move
