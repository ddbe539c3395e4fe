"""Connects the parts of Startups to the bot."""

from gm_bot.api import Rules
from gm_bot.games.startups import drawing
from gm_bot.games.startups.commands import COMMANDS
from gm_bot.games.startups.options import VARIANTS, StartupsOptions
from gm_bot.games.startups.players import computer, evaluation, obvious, reasons
from gm_bot.games.startups.rules import ending, invariants, moves, turns
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text import bargains, names, prompts, reports
from gm_bot.games.startups.text.terms import AIM, TERMS
from gm_bot.games.startups.view import View


class Startups(Rules[State, View, StartupsOptions]):
    name = "startups"
    title = "Startups"
    aliases = ("startup", "start-ups")
    summary = "buy start-ups, staff them and finish richest"
    credit = "Board, prices and fees from the GitHub repository davekennedy1/Technopoly."
    aim = AIM
    terms = TERMS
    resigning = "That ends the game for everyone, and the richest of the others wins."
    max_players = 4
    random_seating = True
    has_secrets = False
    commands = COMMANDS
    players = {"obvious": obvious.choose}
    search = computer.HARD
    levels = computer.LEVELS
    fitted = (evaluation.ODDS,)
    variants = VARIANTS
    state_type, view_type, options_type = State, View, StartupsOptions

    setup = staticmethod(turns.set_up)
    apply = staticmethod(moves.apply)
    waiting = staticmethod(moves.waiting)
    on_timeout = staticmethod(moves.on_timeout)
    on_leave = staticmethod(ending.on_leave)
    result = staticmethod(ending.result)
    check = staticmethod(invariants.check)

    turn = staticmethod(names.turn_label)
    ask = staticmethod(prompts.ask)
    default = staticmethod(prompts.default)
    status = staticmethod(reports.status)
    answer = staticmethod(reports.answer)
    spell_bargain = staticmethod(bargains.spell_bargain)
    both_sides = staticmethod(bargains.both_sides)
    draw = staticmethod(drawing.draw)
    standing = staticmethod(drawing.standing)

    candidates = staticmethod(computer.candidates)
    playout_move = staticmethod(computer.playout_move)
    evaluate = staticmethod(computer.evaluate)
    reason = staticmethod(reasons.reason)
