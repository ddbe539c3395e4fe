"""The three ways to spend a turn, and the passing of turns and rounds."""

from random import Random

from gm_bot.api import Play, call, who
from gm_bot.games.technopoly import activating, deck, inventing, scoring, trading, upkeep
from gm_bot.games.technopoly.cards import typed
from gm_bot.games.technopoly.creating import Manufacture
from gm_bot.games.technopoly.names import find_kind
from gm_bot.games.technopoly.phrases import CardPlay
from gm_bot.games.technopoly.spelling import spell_kind
from gm_bot.games.technopoly.state import FIRST_END_ROLL, FULL_HAND, Board, Player, State
from gm_bot.games.technopoly.text import holdings, points_of
from gm_bot.games.technopoly.wording import Obstacle, amounts


def require_turn(board: Board, seat: int) -> None:
    if seat != board.turn.seat:
        raise Obstacle(f"It is {who(board.turn.seat)}'s turn.")
    if board.design:
        raise Obstacle("The invention must be finished first.")
    if board.hand_off:
        raise Obstacle("Your Unpredictable Machine must be aimed first.")


def end_work(state: State, play: Play, *, timed_out: bool = False) -> None:
    upkeep.start_work(state, play)
    upkeep.finish_work(state, play)
    if timed_out:
        upkeep.do_the_most(state, Manufacture(state.board, state.board.robot), play)
    _close_turn(state, play)


def draw(state: State, play: Play) -> None:
    _require_unworked(state.board)
    if _is_confirmed(state, state.board, "draw", play):
        upkeep.draw_privately(state, max(1, FULL_HAND - len(state.hands[state.board.turn.seat])), "", play)
        _close_turn(state, play)


def replace(state: State, name: str, played: CardPlay, play: Play) -> None:
    board = state.board
    _require_unworked(board)
    kind = find_kind(board, name)
    trial, unheard = State.imagined(board), Play.scratch(Random(0))
    trial.hands[board.turn.seat] = list(state.hands[board.turn.seat])
    inventing.swap_mystery(trial, trial.board.kinds[kind.id], played, unheard)
    inventing.advance(trial, unheard)
    if _is_confirmed(state, trial.board, f"replace {spell_kind(kind)} with {typed(played.card)}", play):
        board.turn.swapped = True
        inventing.swap_mystery(state, kind, played, play)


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
    elif seat == board.turn.seat:
        board.hand_off = None
        _wind_up_design(state, play)
        _pass_turn(state, play)
    elif (hand_off := board.hand_off) and (
        seat == hand_off.chooser or next(activating.legal_choices(board, hand_off), None) is None
    ):
        activating.aim_by_default(state, hand_off, play)


def carry_on(state: State, play: Play) -> None:
    """Do whatever the last decision has cleared the way for."""
    board = state.board
    if not board.ending:
        if not board.hand_off:
            trading.complete_agreed(state, play)
        inventing.advance(state, play)
        if board.turn.swapped and not board.design:
            _close_turn(state, play)
    if result := scoring.result(board):
        state.offers.open = []
        play.announce(scoring.verdict(board, result.winners))


def _require_unworked(board: Board) -> None:
    if board.turn.working:
        raise Obstacle("That takes a whole turn, and you have already worked in this one.")


def _is_confirmed(state: State, outlook: Board, command: str, play: Play) -> bool:
    """A turn without work that would destroy something must be asked for twice."""
    losses = upkeep.toll_foreseen(outlook)
    if not losses or state.warned_of == command:
        return True
    state.warned_of = command
    warning = f"Ending your turn that way would cost you {amounts(outlook, losses)}."
    play.tell(outlook.turn.seat, f'{warning} Send "{command}" again to go ahead, or give an order instead.')
    return False


def _wind_up_design(state: State, play: Play) -> None:
    """The types of a player who leaves stay in the game, so one that is half made is finished by default."""
    board = state.board
    if board.design:
        board.design.awaited, board.design.adding = [], False
        inventing.advance(state, play)
    while board.design:
        inventing.decide_by_default(board, board.design, board.turn.seat, play)
        inventing.advance(state, play)


def _close_turn(state: State, play: Play) -> None:
    board, seat = state.board, state.board.turn.seat
    upkeep.take_toll(state, play)
    if board.turn.researching:
        upkeep.draw_privately(state, 1, " by research", play)
    board.players[seat].scrap = []
    for stack in board.players[seat].stacks.values():
        stack.ready = stack.breed = 0
    play.announce(f"{who(seat)} is done, on {points_of(board, seat)} with {holdings(board, seat, with_ready=False)}.")
    _pass_turn(state, play)


def _pass_turn(state: State, play: Play) -> None:
    board = state.board
    state.warned_of = ""
    later = [seat for seat in board.seats if seat > board.turn.seat]
    if not later:
        scoring.roll_for_the_end(board, play)
        if board.ending:
            return
        board.round += 1
        for player in board.players:
            player.signal = 0
    upkeep.start_turn(board, (later or board.seats)[0])
    last_chance = ", which may be the last" if board.round == FIRST_END_ROLL and not later else ""
    play.announce(f"Round {board.round}{last_chance}: {call(board.turn.seat)}'s turn.")
