"""Points, the end roll and the winner."""

from gm_bot.api import Play, Result
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT, Board, Kind

SIGNAL = 10


def points(kind: Kind) -> int:
    """What each unit scores."""
    if kind.id == ROBOT or kind.has(Card.WORTHLESS):
        return 0
    return -1 if kind.has(Card.POLLUTANT) else 1


def score(board: Board, seat: int) -> int:
    return sum(points(board.kinds[key]) * stack.count for key, stack in board.players[seat].stacks.items())


def owns_illegal_goods(board: Board, seat: int) -> bool:
    stacks = board.players[seat].stacks
    return any(stack.count and board.kinds[key].has(Card.ILLEGAL) for key, stack in stacks.items())


def is_barred(board: Board, seat: int) -> bool:
    """The last player left wins whatever they own."""
    return board.ending != "forfeit" and owns_illegal_goods(board, seat)


def net_signal(board: Board) -> int:
    return max(-SIGNAL, min(SIGNAL, sum(player.signal for player in board.players)))


def percent_chance(board: Board) -> int:
    """Of this round's being the last."""
    faces = max(0, min(DIE, board.round - net_signal(board))) if board.round >= FIRST_END_ROLL else 0
    return faces * 100 // DIE


def roll_for_the_end(board: Board, play: Play) -> None:
    if board.round < FIRST_END_ROLL:
        return
    die, signal = play.dice("end", board.round).roll(DIE), net_signal(board)
    rolled = f"{die}{signal:+} = {die + signal}" if signal else str(die)
    board.end_roll = die + signal
    if board.end_roll > board.round:
        play.announce(f"End roll {rolled}: play goes on.")
        return
    play.announce(f"End roll {rolled}, not over {board.round}.")
    board.ending = "end roll"


def result(board: Board) -> Result | None:
    if board.ending is None:
        return None
    scores = {seat: score(board, seat) for seat in board.seats}
    eligible = [seat for seat in board.seats if not is_barred(board, seat)]
    best = max((scores[seat] for seat in eligible), default=0)
    leaders = [seat for seat in eligible if scores[seat] == best]
    # Two players tie so often that the second seat would win most duels.
    is_tie_broken = board.options.lateties and len(board.players) > 2
    return Result(
        winners=leaders[-1:] if is_tie_broken else leaders,
        scores=[scores.get(seat) for seat in range(len(board.players))],
        ending=board.ending,
    )
