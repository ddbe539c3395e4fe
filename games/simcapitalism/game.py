"""SimCapitalism as the host sees it."""

from collections.abc import Iterable, Sequence
from random import Random

from gm_bot.api import Move, Panel, Play, Prompt, Query, Result, Rules, Twin
from gm_bot.games.simcapitalism import drawing
from gm_bot.games.simcapitalism.commands import COMMANDS
from gm_bot.games.simcapitalism.players import cpu, easy, hard, imagining, obvious
from gm_bot.games.simcapitalism.rules import ending, rounds
from gm_bot.games.simcapitalism.rules.invariants import check_invariants
from gm_bot.games.simcapitalism.state import VARIANTS, SimCapitalismOptions, State
from gm_bot.games.simcapitalism.text import explanations, glossary, lessons, manual, names, prompts, reasons, reports
from gm_bot.games.simcapitalism.twins import twins_of
from gm_bot.games.simcapitalism.view import View, view_of


class SimCapitalism(Rules[State, View, SimCapitalismOptions]):
    name = "simcapitalism"
    title = "SimCapitalism"
    aliases = ("simcap",)
    summary = manual.SUMMARY
    credit = manual.CREDIT
    aim = manual.AIM
    topics = manual.TOPICS
    resigning = manual.RESIGNING
    max_players = 6
    commands = COMMANDS
    players = {"easy": easy.choose, "cpu": cpu.choose, "obvious": obvious.choose}
    search = hard.SEARCH
    variants = VARIANTS
    state_type, view_type, options_type = State, View, SimCapitalismOptions

    def setup(self, seats: int, options: SimCapitalismOptions, play: Play) -> State:
        return rounds.set_up(seats, options, play)

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        rounds.play_move(state, seat, move, play)

    def turn(self, state: State) -> str:
        return names.round_label(state.round, state.rounds)

    def waiting(self, state: State) -> list[Prompt]:
        return rounds.open_prompts(state)

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask(view)

    def default(self, view: View, prompt: Prompt) -> str:
        return prompts.default(view)

    def reason(self, view: View, prompt: Prompt, move: Move) -> str:
        return reasons.reason(view, move)

    def lessons(self, view: View, prompt: Prompt) -> dict[str, str]:
        return lessons.lessons(view)

    def glossary(self, view: View) -> dict[str, str]:
        return glossary.glossary(view)

    def explanations(self, view: View) -> dict[str, str]:
        return explanations.explanations(view)

    def imagine(self, view: View, rng: Random) -> State:
        return imagining.imagine(view, rng)

    def candidates(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return hard.candidates(view, rng)

    def playout_move(self, state: State, prompt: Prompt, rng: Random) -> Move | None:
        return hard.playout_move(state, prompt)

    def evaluate(self, state: State, seat: int) -> float:
        return hard.evaluate(state, seat)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        rounds.time_out(state, prompt.seat, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        rounds.resign(state, seat, play)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        return reports.score(view)

    def draw(self, view: View) -> list[Panel]:
        return drawing.panels(view)

    def standing(self, view: View, seat: int) -> str:
        return f"{view.holdings[seat].total_prestige} prestige"

    def draw_openly(self, view: View, seats: Sequence[View]) -> list[Panel]:
        return drawing.open_panels(view, seats)

    def result(self, state: State) -> Result | None:
        return ending.result_of(state)

    def check(self, state: State) -> None:
        check_invariants(state)

    def twins(
        self, state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[State]]:
        return twins_of(state, viewer, mover, move, rng)
