"""Technopoly, as the host sees it."""

from collections.abc import Iterable
from random import Random

from gm_bot.api import Move, Panel, Play, Prompt, Query, Refusal, Result, Rules, Twin, call, who
from gm_bot.games.technopoly import (
    activating,
    advice,
    deck,
    drawing,
    invariants,
    inventing,
    manual,
    prompts,
    scoring,
    stock,
    text,
    trading,
    turns,
    upkeep,
)
from gm_bot.games.technopoly.cards import DECK
from gm_bot.games.technopoly.commands import COMMANDS, Hand, Info, Objects, Score
from gm_bot.games.technopoly.computer import cpu, obvious
from gm_bot.games.technopoly.moves import make_move
from gm_bot.games.technopoly.state import FULL_HAND, ROBOT, Board, Kind, Player, State, TechnopolyOptions
from gm_bot.games.technopoly.twins import twins
from gm_bot.games.technopoly.view import View, view_of
from gm_bot.games.technopoly.wording import Obstacle

STARTING_ROBOTS = 2


class Technopoly(Rules[State, View, TechnopolyOptions]):
    name, title = "technopoly", "Technopoly"
    summary = "invent fuels and machines, spoil your rivals' designs, and out-produce them with robots"
    credit = "Designed by Kevan Davis and Ben Wray."
    aim, topics = manual.AIM, manual.TOPICS
    resigning = "You will lose your cards, Objects and rights, and be out of this game."
    max_players = 8
    random_seating = True
    commands = COMMANDS
    players = {"cpu": cpu.decide, "obvious": obvious.decide}
    state_type, view_type, options_type = State, View, TechnopolyOptions

    def setup(self, seats: int, options: TechnopolyOptions, play: Play) -> State:
        robot = Kind(id=ROBOT, name="Robot", rights=list(range(seats)))
        board = Board(options=options, kinds=[robot], players=[Player() for _ in range(seats)])
        pile = [] if options.cardless else play.dice("shuffle").shuffled(DECK)
        state = State(board=board, hands=[[] for _ in range(seats)], pile=pile)
        for seat in range(seats):
            stock.gain(board, seat, robot, STARTING_ROBOTS)
            deck.draw_cards(state, seat, FULL_HAND, play)
            play.tell(seat, " ".join(text.hand(view_of(state, seat))))
        upkeep.start_turn(board, 0)
        play.announce(f"Everyone has {STARTING_ROBOTS} Robots and {FULL_HAND} cards. Round 1: {call(0)}'s turn.")
        return state

    def apply(self, state: State, seat: int, move: Move, play: Play) -> None:
        before = view_of(state, seat)  # a refused move may have changed the state by the time it is refused
        try:
            make_move(state, seat, move, play)
        except Obstacle as obstacle:
            raise Refusal(f"{obstacle} {advice.what_to_type(before, seat)}") from None
        turns.carry_on(state, play)

    def turn(self, state: State) -> str:
        return text.turn_label(state.board)

    def waiting(self, state: State) -> list[Prompt]:
        return prompts.waiting(state)

    def ask(self, view: View, prompt: Prompt) -> str:
        return advice.ask(view, prompt)

    def on_timeout(self, state: State, prompt: Prompt, play: Play) -> None:
        board, seat = state.board, prompt.seat
        if prompt.decision == prompts.ANSWER:
            trading.lapse(state, prompts.offer_asked(state, prompt), play)
        elif board.design:
            inventing.decide_by_default(board, board.design, seat, play)
        elif board.hand_off:
            play.announce(f"{who(seat)} has not chosen.")
            activating.aim_by_default(state, board.hand_off, play)
        else:
            play.announce(f"{who(seat)} is out of time.")
            turns.end_work(state, play, timed_out=True)
        turns.carry_on(state, play)

    def on_leave(self, state: State, seat: int, play: Play) -> None:
        turns.leave(state, seat, play)
        turns.carry_on(state, play)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def status(self, view: View) -> list[str]:
        return text.status(view)

    def answer(self, view: View, query: Query) -> list[str]:
        match query:
            case Hand():
                return text.hand(view)
            case Objects():
                return text.objects(view)
            case Score():
                return text.scores(view)
            case Info():
                return text.info(view, query.subject) if query.player is None else text.player_info(view, query.player)
        return text.offers(view)

    def draw(self, view: View) -> list[Panel]:
        return drawing.panels(view)

    def result(self, state: State) -> Result | None:
        return scoring.result(state.board)

    def check(self, state: State) -> None:
        invariants.check(state)

    def twins(
        self, state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random
    ) -> Iterable[Twin[State]]:
        return twins(state, viewer, mover, move, rng)
