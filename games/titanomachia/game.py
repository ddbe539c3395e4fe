"""Titanomachia as the bot sees it: connects the parts."""

from collections.abc import Mapping, Sequence

from gm_bot.api import LegalMove, Prompt, Rules
from gm_bot.games.titanomachia.choices.advice import best_first
from gm_bot.games.titanomachia.commands import queries
from gm_bot.games.titanomachia.commands.buying import BUYING_MOVES
from gm_bot.games.titanomachia.commands.moves import TURN_MOVES, Bid
from gm_bot.games.titanomachia.drawing import page
from gm_bot.games.titanomachia.players import chances, easy, levels, obvious
from gm_bot.games.titanomachia.rules import buying, ending, invariants, phases
from gm_bot.games.titanomachia.state import VARIANTS, State, TitanOptions
from gm_bot.games.titanomachia.text import items, names, prompts, reasons, reports
from gm_bot.games.titanomachia.text.terms import AIM, TERMS
from gm_bot.games.titanomachia.view import View, view_of


class Titanomachia(Rules[State, View, TitanOptions]):
    name = "titanomachia"
    title = "Titanomachia"
    aliases = ("titans",)
    summary = "a duel of giant war machines, with no dice"
    credit = "From the designer's 2014 outline at titanomachina.blogspot.com; the numbers and missions are gm-bot's."
    aim = AIM
    terms = TERMS
    resigning = "Your opponent will win."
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
    variants = VARIANTS
    state_type, view_type, options_type = State, View, TitanOptions

    setup = staticmethod(buying.opening_state)
    apply = staticmethod(phases.play_move)
    waiting = staticmethod(phases.waiting)
    on_timeout = staticmethod(phases.play_default)
    on_leave = staticmethod(ending.resign)
    result = staticmethod(ending.result)
    check = staticmethod(invariants.check)
    view = staticmethod(view_of)

    turn = staticmethod(names.turn_label)
    ask = staticmethod(prompts.ask)
    default = staticmethod(prompts.default)
    reason = staticmethod(reasons.reason)
    status = staticmethod(reports.status)
    answer = staticmethod(reports.answer)
    foresee = staticmethod(reports.foresee)
    draw = staticmethod(page.draw)
    standing = staticmethod(page.standing)

    hints_first_choice = True
    players = {"easy": easy.choose, "obvious": obvious.choose}
    fitted = (chances.ODDS,)
    imagine = staticmethod(levels.imagine)
    candidates = staticmethod(levels.candidates)
    playout_move = staticmethod(levels.playout_move)
    search, levels = levels.HARD, levels.LEVELS

    def choices(self, view: View, prompt: Prompt) -> Sequence[LegalMove]:
        return best_first(view, prompt.seat, super().choices(view, prompt))

    def glossary(self, view: View) -> Mapping[str, str]:
        return {**super().glossary(view), **items.described(view.options, view.seat or 0)}
