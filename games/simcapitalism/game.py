"""SimCapitalism as the host sees it."""

from gm_bot.api import Rules, who
from gm_bot.games.simcapitalism import drawing
from gm_bot.games.simcapitalism.commands import COMMANDS
from gm_bot.games.simcapitalism.players import advice, levels, obvious, search, worth
from gm_bot.games.simcapitalism.rules import ending, invariants, rounds
from gm_bot.games.simcapitalism.state import VARIANTS, SimCapitalismOptions, State
from gm_bot.games.simcapitalism.text import names, prompts, reports, terms
from gm_bot.games.simcapitalism.view import View, view_of


class SimCapitalism(Rules[State, View, SimCapitalismOptions]):
    name, title, aliases = "simcapitalism", "SimCapitalism", ("simcap",)
    summary = "build factories and outbid your rivals for prestige"
    credit = "SimCapitalism was published at glassonion.org."
    resigning = "You will be out of the scoring, and your open orders and taxes will be dropped."
    aim, terms = terms.AIM, terms.TERMS
    max_players = 6
    commands = COMMANDS
    variants = VARIANTS
    state_type, view_type, options_type = State, View, SimCapitalismOptions

    setup = staticmethod(rounds.set_up)
    apply = staticmethod(rounds.play_move)
    waiting = staticmethod(rounds.open_prompts)
    on_timeout = staticmethod(rounds.time_out)
    on_leave = staticmethod(rounds.resign)
    result = staticmethod(ending.result_of)
    check = staticmethod(invariants.check)
    twins = staticmethod(invariants.twins)

    view = staticmethod(view_of)
    ask = staticmethod(prompts.ask)
    default = staticmethod(prompts.default)
    status = staticmethod(reports.status)
    answer = staticmethod(reports.score)
    draw = staticmethod(drawing.panels)
    draw_openly = staticmethod(drawing.open_panels)

    players = {"easy": levels.EASY, "cpu": levels.NORMAL, "obvious": obvious.choose}
    fitted = (worth.ODDS,)
    hints_first_choice = True
    choices = staticmethod(advice.choices)
    reason = staticmethod(advice.reason)
    imagine = staticmethod(search.imagine)
    candidates = staticmethod(search.candidates)
    playout_move = staticmethod(search.playout_move)
    search = search.SEARCH

    def turn(self, state: State) -> str:
        return names.round_label(state.round, state.rounds)

    def standing(self, view: View, seat: int) -> str:
        return f"{view.holdings[seat].total_prestige} prestige"

    def glossary(self, view: View) -> dict[str, str]:
        firms = {who(seat): f"{reports.holdings(view, seat)}." for seat in range(len(view.holdings))}
        return {**super().glossary(view), **firms}
