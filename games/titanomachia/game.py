"""Titanomachia as the bot sees it: connects the parts."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from gm_bot.api import Move, Panel, Play, Prompt, Query, Result, Rules, Twin
from gm_bot.games.titanomachia import twins
from gm_bot.games.titanomachia.commands import queries
from gm_bot.games.titanomachia.commands.buying import BUYING_MOVES
from gm_bot.games.titanomachia.commands.moves import TURN_MOVES, Bid
from gm_bot.games.titanomachia.drawing import page
from gm_bot.games.titanomachia.players import chances, cpu, easy, hard, obvious
from gm_bot.games.titanomachia.rules import buying, ending, invariants, phases
from gm_bot.games.titanomachia.state import VARIANTS, State, TitanOptions
from gm_bot.games.titanomachia.text import (
    explanations,
    glossary,
    lessons,
    manual,
    names,
    prompts,
    reasons,
    reports,
)
from gm_bot.games.titanomachia.view import View, view_of


class Titanomachia(Rules[State, View, TitanOptions]):
    name = "titanomachia"
    title = "Titanomachia"
    aliases = ("titans",)
    summary = manual.SUMMARY
    credit = manual.CREDIT
    aim = manual.AIM
    topics = manual.TOPICS
    resigning = manual.RESIGNING
    max_players = 2
    commands = (
        Bid,
        *TURN_MOVES,
        *BUYING_MOVES,
        queries.Preview,
        queries.ShowBoard,
        queries.ShowTitan,
        queries.Look,
        queries.ShowScore,
        queries.ShowCatalogue,
        queries.ShowDraft,
    )
    players = {"easy": easy.choose, "cpu": cpu.choose, "obvious": obvious.choose}
    search = hard.SEARCH
    variants = VARIANTS
    state_type, view_type, options_type = State, View, TitanOptions

    def setup(self, seats: int, options: TitanOptions, play: Play) -> State:
        return buying.opening_state(options, play)

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        phases.play_move(state, seat, move, play)

    def turn(self, state: State) -> str:
        return names.turn_label(state)

    def waiting(self, state: State) -> list[Prompt]:
        return phases.waiting(state)

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask(view, prompt.seat)

    def default(self, view: View, prompt: Prompt) -> str:
        return prompts.default(view, prompt.seat)

    def reason(self, view: View, prompt: Prompt, move: Move) -> str:
        return reasons.reason(view, prompt.seat, move)

    def lessons(self, view: View, prompt: Prompt) -> Mapping[str, str]:
        return lessons.lessons(view, prompt.seat)

    def glossary(self, view: View) -> Mapping[str, str]:
        return glossary.glossary(view)

    def explanations(self, view: View) -> Mapping[str, str]:
        return explanations.explanations(view)

    def imagine(self, view: View, rng: Random) -> State:
        return hard.imagine(view, rng)

    def candidates(self, view: View, prompt: Prompt, rng: Random) -> Sequence[str]:
        return hard.candidates(view, prompt, rng)

    def playout_move(self, state: State, prompt: Prompt, rng: Random) -> str | None:
        return hard.playout_move(state, prompt, rng)

    def evaluate(self, state: State, seat: int) -> float:
        return chances.chance(state, seat)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        phases.play_default(state, prompt.seat, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        ending.resign(state, seat, play)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        return reports.answer(view, query)

    def draw(self, view: View) -> Sequence[Panel]:
        return page.draw(view)

    def standing(self, view: View, seat: int) -> str:
        return page.standing(view, seat)

    def foresee(self, view: View, move: Move) -> str:
        return reports.foresee(view, move)

    def result(self, state: State) -> Result | None:
        return ending.result(state)

    def check(self, state: State) -> None:
        invariants.check(state)

    def twins(
        self, state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[State]]:
        return twins.twins(state, viewer, mover, move, rng)
