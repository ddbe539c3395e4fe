"""Connects Technopoly's parts to the host."""

from collections.abc import Iterable, Mapping
from random import Random

from gm_bot.api import Bargain, Move, Panel, Play, Prompt, Query, Result, Rules, Search, Twin, Variant
from gm_bot.games.technopoly import drawing
from gm_bot.games.technopoly.commands import design, trades, work
from gm_bot.games.technopoly.commands.queries import QUERIES
from gm_bot.games.technopoly.players import cpu, easy, obvious, searching
from gm_bot.games.technopoly.rules import decisions, ending, invariants, playing, turns
from gm_bot.games.technopoly.state import State, TechnopolyOptions
from gm_bot.games.technopoly.text import bargains, explaining, manual, prompts, reports, teaching
from gm_bot.games.technopoly.twins import twins
from gm_bot.games.technopoly.view import View, view_of

MOVES = (
    work.Build, work.Invent, design.PlayCard, design.Pass, design.Choose, design.Name, design.Scrap, work.Activate,
    work.Attack, work.Replicate, work.Monitor, work.Feed, work.Care, work.Evaporate, work.Draw, work.Replace, work.Done,
    trades.Trade, trades.Accept, trades.Reject, trades.Cancel,
)  # fmt: skip


class Technopoly(Rules[State, View, TechnopolyOptions]):
    name, title = "technopoly", "Technopoly"
    summary = "invent fuels and machines, spoil your rivals' designs, and out-produce them with robots"
    credit = "Designed by Kevan Davis and Ben Wray."
    aim, topics = manual.AIM, manual.TOPICS
    resigning = "You will lose your cards, Objects and rights, and be out of this game."
    max_players = 8
    random_seating = True
    commands = (*MOVES, *QUERIES)
    players = {"easy": easy.choose, "cpu": cpu.choose, "obvious": obvious.choose}
    search = Search(steps=240, depth=12, width=4)
    variants = {
        "original": Variant(
            "the published rules: any number of inventions, and play stops for trades",
            {"inventions": "0", "tradepause": "yes", "lastrobot": "yes", "dudfuel": "yes", "strictnoise": "yes"},
        ),
        "house": Variant(
            "few Robots, and Machines that mine by themselves",
            {"machinecap": "10", "autominers": "yes", "oneresponse": "yes", "lateties": "yes"},
        ),
    }
    revision = 2
    state_type, view_type, options_type = State, View, TechnopolyOptions

    def setup(self, seats: int, options: TechnopolyOptions, play: Play) -> State:
        return turns.start_game(seats, options, play)

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        playing.play_move(state, seat, move, play)

    def turn(self, state: State) -> str:
        return reports.turn_label(state.board)

    def waiting(self, state: State) -> list[Prompt]:
        return decisions.waiting(state)

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask(view, prompt)

    def default(self, view: View, prompt: Prompt) -> str:
        return prompts.default(view, prompt)

    def reason(self, view: View, prompt: Prompt, move: Move) -> str:
        return teaching.reason(view, move)

    def lessons(self, view: View, prompt: Prompt) -> Mapping[str, str]:
        return teaching.lessons(view, prompt)

    def spell_bargain(self, view: View, bargain: Bargain) -> str | None:
        return bargains.spell_bargain(view, bargain)

    def both_sides(self, view: View, move: Move) -> str:
        return bargains.both_sides(view, move)

    def glossary(self, view: View) -> Mapping[str, str]:
        return explaining.glossary(view)

    def explanations(self, view: View) -> Mapping[str, str]:
        return explaining.explanations(view)

    def imagine(self, view: View, rng: Random) -> State:
        return searching.imagine(view, rng)

    def candidates(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return searching.candidates(view, prompt, rng)

    def playout_move(self, state: State, prompt: Prompt, rng: Random) -> str:
        return cpu.choose(view_of(state, prompt.seat, lasting=False), prompt, rng)

    def evaluate(self, state: State, seat: int) -> float:
        return searching.evaluate(state, seat)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        decisions.take_default(state, prompt, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        turns.leave(state, seat, play)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        return reports.answer(view, query)

    def draw(self, view: View) -> list[Panel]:
        return drawing.panels(view)

    def standing(self, view: View, seat: int) -> str:
        return drawing.standing(view, seat)

    def result(self, state: State) -> Result | None:
        return ending.result(state.board)

    def check(self, state: State) -> None:
        invariants.check(state)

    def twins(
        self, state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[State]]:
        return twins(state, viewer, mover, move, rng)
