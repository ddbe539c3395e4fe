"""The parts of Cities, connected to the bot."""

from random import Random

from gm_bot.api import Bargain, Move, Panel, Play, Prompt, Query, Result, Rules, Search, Timer, Variant
from gm_bot.games.cities.commands import COMMANDS
from gm_bot.games.cities.drawing import page
from gm_bot.games.cities.players import cpu, easy, hard, obvious, race
from gm_bot.games.cities.rules import decisions, invariants, moves, turns
from gm_bot.games.cities.rules.numbers import MOST_PLAYERS
from gm_bot.games.cities.state import CitiesOptions, State
from gm_bot.games.cities.text import bargains, explanations, glossary, lessons, manual, names, prompts, reasons, reports
from gm_bot.games.cities.view import View, state_of, view_of


class Cities(Rules[State, View, CitiesOptions]):
    name = "cities"
    title = "Cities"
    summary = manual.SUMMARY
    aim = manual.AIM
    topics = manual.TOPICS
    resigning = manual.RESIGNING
    max_players = MOST_PLAYERS
    random_seating = True
    has_secrets = False
    commands = COMMANDS
    players = {"easy": easy.choose, "cpu": cpu.choose, "obvious": obvious.choose}
    # Playouts long enough to show what a pick is worth drown it in dice, so `evaluate` judges at once.
    search = Search(steps=24, depth=1)
    variants = {
        "original": Variant(
            "no round cap, any fee, and any number of offers, which can be withdrawn",
            {"rounds": "0", "offers": "0", "fees": "any", "withdraw": "yes"},
        ),
        "house": Variant("starting gold for seats 4 to 6", {"gold": "0,0,0,1,1,2"}),
    }
    state_type, view_type, options_type = State, View, CitiesOptions

    def setup(self, seats: int, options: CitiesOptions, play: Play) -> State:
        return turns.begin(seats, options, play)

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        moves.play_move(state, seat, move, play)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        moves.play_default(state, prompt, play)

    def timer(self, state: State) -> Timer | None:
        return decisions.timer(state)

    def on_timer(self, state: State, play: Play) -> None:
        moves.stop_trading(state, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        turns.leave(state, seat, play)
        turns.advance(state, play)

    def turn(self, state: State) -> str:
        return names.turn_label(state)

    def waiting(self, state: State) -> list[Prompt]:
        return decisions.waiting(state)

    def ask(self, view: View, prompt: Prompt) -> str:
        return prompts.ask(view, prompt)

    def default(self, view: View, prompt: Prompt) -> str:
        return prompts.default(view, prompt)

    def reason(self, view: View, prompt: Prompt, move: Move) -> str:
        return reasons.reason(view, prompt, move)

    def lessons(self, view: View, prompt: Prompt) -> dict[str, str]:
        return lessons.lessons(view, prompt)

    def spell_bargain(self, view: View, bargain: Bargain) -> str | None:
        return bargains.spell_bargain(view, bargain)

    def both_sides(self, view: View, move: Move) -> str:
        return bargains.both_sides(view, move)

    def glossary(self, view: View) -> dict[str, str]:
        return glossary.glossary(view)

    def explanations(self, view: View) -> dict[str, str]:
        return explanations.explanations(view)

    def imagine(self, view: View, rng: Random) -> State:
        return state_of(view)

    def candidates(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return hard.candidates(view, prompt, rng)

    def evaluate(self, state: State, seat: int) -> float:
        return race.chance(state, seat)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return reports.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        return reports.answer(view, query)

    def draw(self, view: View) -> list[Panel]:
        return page.panels(view)

    def standing(self, view: View, seat: int) -> str:
        return f"{view.gold[seat]} gold"

    def result(self, state: State) -> Result | None:
        return state.result

    def check(self, state: State) -> None:
        invariants.check(state)
