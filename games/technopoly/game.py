"""Connects Technopoly's parts to the host."""

from collections.abc import Mapping

from gm_bot.api import LegalMove, Prompt, Query, Result, Rules, Search, Variant
from gm_bot.games.technopoly import drawing
from gm_bot.games.technopoly.commands import design, trades, work
from gm_bot.games.technopoly.commands.queries import QUERIES
from gm_bot.games.technopoly.players import advising, candidates, cpu, easy, obvious, searching
from gm_bot.games.technopoly.rules import decisions, ending, invariants, playing, turns
from gm_bot.games.technopoly.state import HOUSE_CAP, State, TechnopolyOptions
from gm_bot.games.technopoly.text import bargains, prompts, reports, terms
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
    aim, terms = terms.AIM, terms.TERMS
    resigning = "You will lose your cards, Objects and rights, and be out of this game."
    max_players = 8
    random_seating = True
    commands = (*MOVES, *QUERIES)
    players = {"easy": easy.choose, "obvious": obvious.choose}
    search = Search(steps=700, depth=16, width=6)
    levels = {"cpu": Search(width=1)}
    fitted = (searching.ODDS,)
    variants = {
        "original": Variant(
            "the published rules: any number of inventions, and play stops for trades",
            {"inventions": "0", "tradepause": "yes", "lastrobot": "yes", "dudfuel": "yes", "strictnoise": "yes"},
        ),
        "house": Variant(
            "few Robots, a new card each round, and Machines that mine by themselves",
            {
                "machinecap": str(HOUSE_CAP),
                **dict.fromkeys(("autominers", "oneresponse", "ownfuel", "roundcard"), "yes"),
            },
        ),
    }
    revision = 2
    state_type, view_type, options_type = State, View, TechnopolyOptions

    setup = staticmethod(turns.start_game)
    apply = staticmethod(playing.play_move)
    turn = staticmethod(reports.turn_label)
    waiting = staticmethod(decisions.waiting)
    on_timeout = staticmethod(decisions.take_default)
    on_leave = staticmethod(turns.leave)
    unfairness = staticmethod(turns.unfairness)
    check = staticmethod(invariants.check)
    view = staticmethod(view_of)
    twins = staticmethod(twins)
    ask = staticmethod(prompts.ask)
    default = staticmethod(prompts.default)
    status = staticmethod(reports.status)
    spell_bargain = staticmethod(bargains.spell_bargain)
    both_sides = staticmethod(bargains.both_sides)
    draw = staticmethod(drawing.panels)
    standing = staticmethod(drawing.standing)
    reason = staticmethod(advising.reason)
    imagine = staticmethod(searching.imagine)
    candidates = staticmethod(candidates.candidates)
    playout_move = staticmethod(cpu.playout_move)

    def result(self, state: State) -> Result | None:
        return ending.result(state.board)

    def choices(self, view: View, prompt: Prompt) -> list[LegalMove]:
        return advising.with_advice_first(super().choices(view, prompt), view, prompt)

    def glossary(self, view: View) -> Mapping[str, str]:
        return reports.glossary(view, super().glossary(view))

    def answer(self, view: View, query: Query) -> list[str]:
        return reports.answer(view, query, super().glossary(view))
