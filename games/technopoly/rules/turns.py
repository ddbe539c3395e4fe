"""The setup, the three ways to spend a turn, and the passing of turns and rounds."""

from math import inf
from random import Random

from gm_bot.api import Play, Refusal, call, who
from gm_bot.games.technopoly.commands.arguments import CardPlay
from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.rules import deck, ending, inventing, stockpiles, trading, upkeep
from gm_bot.games.technopoly.rules.cards import DECK, explained, typed
from gm_bot.games.technopoly.rules.naming import find_kind
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.creating import Manufacture
from gm_bot.games.technopoly.state import (
    FIRST_END_ROLL,
    FULL_HAND,
    ROBOT,
    Board,
    Kind,
    Player,
    State,
    TechnopolyOptions,
)
from gm_bot.games.technopoly.text import reports
from gm_bot.games.technopoly.text.names import amount, amounts

STARTING_ROBOTS = 2
_ROBOTS_IN_A_RACE = 128  # about as many as two players own when the first attack decides it


def start_game(seats: int, options: TechnopolyOptions, play: Play) -> State:
    robot = Kind(id=ROBOT, name="Robot", rights=list(range(seats)))
    board = Board(options=options, kinds=[robot], players=[Player() for _ in range(seats)])
    pile = [] if options.cardless else play.dice("shuffle").shuffled(DECK)
    state = State(board=board, hands=[[] for _ in range(seats)], pile=pile)
    for seat in range(seats):
        stockpiles.gain(board, seat, robot, STARTING_ROBOTS)
        deck.draw_cards(state, seat, FULL_HAND, play)
        play.tell(seat, " ".join(reports.hand(state.hands[seat])))
    upkeep.start_turn(board, 0)
    play.announce(f"Everyone has {STARTING_ROBOTS} Robots and {FULL_HAND} cards. Round 1: {call(0)}'s turn.")
    return state


def unfairness(seats: int, options: TechnopolyOptions) -> str:
    """With no cap, the first of two is first to have enough Robots to destroy the other's."""
    if seats > 2 or min(options.machinecap or inf, options.counters or inf) < _ROBOTS_IN_A_RACE:
        return ""
    return "With two players, whoever moves first can nearly always win by doubling Robots and attacking the other's."


def require_turn(board: Board, seat: int) -> None:
    if seat != board.mover:
        raise Refusal(f"It is {who(board.mover)}'s turn.")
    if board.design:
        raise Refusal("The invention must be finished first.")
    if board.hand_off:
        raise Refusal("Your Unpredictable Machine must be aimed first.")


def end_work(state: State, play: Play, *, timed_out: bool = False) -> None:
    upkeep.start_work(state, play)
    if upkeep.has_upkeep(state.board):
        upkeep.finish_work(state, play)
    if timed_out:
        upkeep.do_all_possible(state, Manufacture(state.board, state.board.robot), play)
    board = state.board
    if idle := board.ready_robots:
        play.tell(board.mover, f"You end your turn with {amount(idle, board.robot)} idle.")
        brings_chance = board.mover == board.seats[-1] and (board.round >= FIRST_END_ROLL or board.options.roundcard)
        if not (timed_out or board.turn.researching or brings_chance):
            play.hint(board.mover, '"undo" takes that back.')
    _close_turn(state, play)


def draw(state: State, play: Play) -> None:
    _require_unworked(state.board)
    if _is_confirmed(state, upkeep.after_unstoppable(state.board), "draw", play):
        upkeep.start_work(state, play)
        upkeep.draw_privately(state, max(1, FULL_HAND - len(state.hands[state.board.mover])), "", play)
        _close_turn(state, play)


def replace(state: State, name: str, played: CardPlay, play: Play) -> None:
    board = state.board
    _require_unworked(board)
    kind = find_kind(board, name)
    trial, scratch = State.imagined(upkeep.after_unstoppable(board)), Play.scratch(Random(0))
    trial.hands[board.mover] = list(state.hands[board.mover])
    inventing.swap_mysterious(trial, trial.board.kinds[kind.id], played, scratch)
    inventing.advance(trial, scratch)
    if _is_confirmed(state, trial.board, f"replace {write_kind(kind)} with {typed(played.card)}", play):
        upkeep.start_work(state, play)
        board.turn.swapped = True
        inventing.swap_mysterious(state, kind, played, play)


def leave(state: State, seat: int, play: Play) -> None:
    board = state.board
    board.players[seat] = Player(playing=False)
    deck.discard(state, state.hands[seat])
    state.hands[seat] = []
    for kind in board.kinds:
        kind.rights = [holder for holder in kind.rights if holder != seat]
    trading.drop_offers_of(state, seat, play)
    if len(board.seats) == 1:
        board.ending = "forfeit"
    elif seat == board.mover:
        board.hand_off = None
        _finish_design_by_default(state, play)
        _pass_turn(state, play)
    elif (hand_off := board.hand_off) and (
        seat == hand_off.chooser or next(activating.legal_choices(board, hand_off), None) is None
    ):
        activating.aim_by_default(state, hand_off, play)
    advance(state, play)


def advance(state: State, play: Play) -> None:
    """Do whatever the last decision has cleared the way for."""
    board = state.board
    if not board.ending:
        if state.offers.open and not board.hand_off:
            trading.complete_agreed(state, play)
        inventing.advance(state, play)
        if board.turn.swapped and not board.design:
            _close_turn(state, play)
    if result := ending.result(board):
        state.offers.open = []
        play.announce(reports.verdict(board, result.winners))


def _require_unworked(board: Board) -> None:
    if board.turn.working:
        raise Refusal("That takes a whole turn, and you have already worked in this one.")


def _is_confirmed(state: State, foreseen: Board, command: str, play: Play) -> bool:
    """A turn without work that would destroy something must be asked for twice."""
    losses = upkeep.foreseen_losses(foreseen)
    if not losses or state.warned_of == command:
        return True
    state.warned_of = command
    warning = f"Ending your turn that way would cost you {amounts(foreseen, losses)}."
    play.tell(foreseen.mover, f"{warning} Repeat that move to go ahead, or give an order instead.")
    return False


def _finish_design_by_default(state: State, play: Play) -> None:
    """The types of a player who leaves stay in the game, so one that is half made is finished by default."""
    board = state.board
    if board.design:
        board.design.awaited, board.design.adding = [], False
        inventing.advance(state, play)
    while board.design:
        inventing.decide_by_default(board, board.design, board.mover, play)
        inventing.advance(state, play)


def _close_turn(state: State, play: Play) -> None:
    board, seat = state.board, state.board.mover
    board.players[seat].losses = []
    if upkeep.has_upkeep(board):
        upkeep.take_turn_losses(state, play)
    if board.turn.researching:
        upkeep.draw_privately(state, 1, " by research", play)
    board.players[seat].scrap = []
    for stack in board.players[seat].stacks.values():
        stack.ready = stack.breed = 0
        stack.second_shots = {}
    if play.is_heard:
        play.announce(reports.turn_summary(board, seat))
    _pass_turn(state, play)


def _pass_turn(state: State, play: Play) -> None:
    board = state.board
    state.warned_of = ""
    later = [seat for seat in board.seats if seat > board.mover]
    if not later:
        ending.roll_for_the_end(board, play)
        if board.ending:
            return
        board.round += 1
        for player in board.players:
            player.signal = 0
    upkeep.start_turn(board, (later or board.seats)[0])
    last_chance = ", which may be the last" if board.round == FIRST_END_ROLL else ""
    new_round = "" if later else f"Round {board.round}{last_chance}: "
    play.announce(f"{new_round}{call(board.mover)}'s turn.")
    for seat in board.seats if board.options.roundcard and not later else ():
        for card in deck.draw_cards(state, seat, 1, play):
            play.tell(seat, f"Your new card is {explained(card)}.")
