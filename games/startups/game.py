"""Connects the parts of Startups to the bot."""

from random import Random

from gm_bot.api import Bargain, Move, Panel, Play, Prompt, Query, Result, Rules, Variant
from gm_bot.games.startups import drawing
from gm_bot.games.startups.commands import COMMANDS
from gm_bot.games.startups.players import cpu, easy, hard, obvious, reasons
from gm_bot.games.startups.rules import ending, invariants, moves, turns
from gm_bot.games.startups.state import StartupsOptions, State
from gm_bot.games.startups.text import bargains, explanations, glossary, lessons, manual, names, prompts, reports
from gm_bot.games.startups.view import View, view_of


class Startups(Rules[State, View, StartupsOptions]):
    name = "startups"
    title = "Startups"
    aliases = ("startup", "start-ups")
    summary = manual.SUMMARY
    credit = manual.CREDIT
    aim = manual.AIM
    topics = manual.TOPICS
    resigning = manual.RESIGNING
    max_players = 4
    random_seating = True
    has_secrets = False
    commands = COMMANDS
    players = {"easy": easy.choose, "cpu": cpu.choose, "obvious": obvious.choose}
    search = hard.SEARCH
    variants = {
        "original": Variant(
            "no last round, takeovers at any time, and a bankrupt can win",
            {"rounds": "0", "takeovers": "anytime", "requests": "0", "reroll": "yes", "bankrupt_wins": "yes"},
        ),
        "house": Variant("haggling, swaps and buyouts", {"deals": "yes", "buyout": "100000", "stagger": "20000"}),
    }
    state_type, view_type, options_type = State, View, StartupsOptions

    def setup(self, seats: int, options: StartupsOptions, play: Play) -> State:
        return turns.set_up(seats, options, play)

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        moves.play_move(state, seat, move, play)

    def turn(self, state: State) -> str:
        return names.turn_label(state)

    def waiting(self, state: State) -> list[Prompt]:
        return [] if state.ending else [moves.open_prompt(state)]

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask(view, prompt.seat)

    def default(self, view: View, prompt: Prompt) -> str:
        return prompts.default(view, prompt.seat)

    def reason(self, view: View, prompt: Prompt, move: Move) -> str:
        return reasons.reason(view, prompt.seat, move)

    def lessons(self, view: View, prompt: Prompt) -> dict[str, str]:
        return lessons.lessons(view, prompt.seat)

    def spell_bargain(self, view: View, bargain: Bargain) -> str | None:
        return bargains.spell_bargain(view, bargain)

    def both_sides(self, view: View, move: Move) -> str:
        return bargains.both_sides(view, move)

    def glossary(self, view: View) -> dict[str, str]:
        return glossary.glossary(view)

    def explanations(self, view: View) -> dict[str, str]:
        return explanations.explanations(view)

    def imagine(self, view: View, rng: Random) -> State:
        return hard.imagine(view, rng)

    def candidates(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return hard.candidates(view, prompt, rng)

    def evaluate(self, state: State, seat: int) -> float:
        return hard.evaluate(state, seat)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        moves.play_default(state, prompt.seat, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        ending.resign(state, seat, play)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        return reports.answer(view, query)

    def draw(self, view: View) -> list[Panel]:
        return drawing.draw(view)

    def standing(self, view: View, seat: int) -> str:
        return drawing.standing(view, seat)

    def result(self, state: State) -> Result | None:
        return ending.result(state)

    def check(self, state: State) -> None:
        invariants.check(state)
