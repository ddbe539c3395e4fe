"""The parts of Cities, connected to the bot."""

from collections.abc import Mapping, Sequence

from gm_bot.api import LegalMove, Prompt, Result, Rules
from gm_bot.games.cities.commands import COMMANDS
from gm_bot.games.cities.commands.trading import Trade
from gm_bot.games.cities.drawing import page
from gm_bot.games.cities.players import levels, obvious, race
from gm_bot.games.cities.rules import decisions, invariants, moves, turns
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN, MOST_PLAYERS
from gm_bot.games.cities.state import VARIANTS, CitiesOptions, State, View
from gm_bot.games.cities.text import bargains, explanations, names, prompts, reasons, reports
from gm_bot.games.cities.text.terms import AIM, TERMS


class Cities(Rules[State, View, CitiesOptions]):
    name = "cities"
    title = "Cities"
    summary = f"dice, roads and bargaining, in a race to {GOLD_TO_WIN} gold"
    aim = AIM
    terms = TERMS
    resigning = "You will be out of this game, and your cities will become empty squares."
    max_players = MOST_PLAYERS
    random_seating = True
    has_secrets = False
    commands = COMMANDS
    variants = VARIANTS
    state_type, view_type, options_type = State, View, CitiesOptions

    setup = staticmethod(turns.begin)
    apply = staticmethod(moves.play_move)
    waiting = staticmethod(decisions.waiting)
    timer = staticmethod(decisions.timer)
    on_timeout = staticmethod(moves.play_default)
    on_timer = staticmethod(moves.stop_trading)
    on_leave = staticmethod(turns.leave)
    check = staticmethod(invariants.check)

    turn = staticmethod(names.turn_label)
    ask = staticmethod(prompts.ask)
    default = staticmethod(prompts.default)
    reason = staticmethod(reasons.reason)
    status = staticmethod(reports.status)
    answer = staticmethod(reports.answer)
    spell_bargain = staticmethod(bargains.spell_bargain)
    both_sides = staticmethod(bargains.both_sides)
    draw = staticmethod(page.panels)

    hints_first_choice = True
    players = {"obvious": obvious.choose}
    fitted = (race.ODDS,)
    imagine = staticmethod(levels.imagine)
    candidates = staticmethod(levels.candidates)
    playout_move = staticmethod(levels.playout_move)
    search, levels = levels.HARD, levels.LEVELS

    def choices(self, view: View, prompt: Prompt) -> Sequence[LegalMove]:
        choices = super().choices(view, prompt)
        if prompt.decision != decisions.ANSWER:
            return choices
        return [*choices, *Trade.counters(view, prompt.seat, decisions.offer_asked_about(view, prompt))]

    def result(self, state: State) -> Result | None:
        return state.result

    def standing(self, view: View, seat: int) -> str:
        return f"{view.gold[seat]} gold"

    def glossary(self, view: View) -> Mapping[str, str]:
        return {**super().glossary(view), **explanations.offers_and_squares(view)}
