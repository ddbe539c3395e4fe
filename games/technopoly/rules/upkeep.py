"""The work that opens and closes a turn by itself."""

from random import Random

from gm_bot.api import Play, Refusal, counted, listed, who
from gm_bot.games.technopoly.rules import deck, stockpiles
from gm_bot.games.technopoly.rules.cards import Card, explained
from gm_bot.games.technopoly.rules.ending import points
from gm_bot.games.technopoly.rules.work.creating import Manufacture, Replication
from gm_bot.games.technopoly.rules.work.executing import carry_out
from gm_bot.games.technopoly.rules.work.orders import Job, Order
from gm_bot.games.technopoly.rules.work.paying import Bill
from gm_bot.games.technopoly.state import Board, Kind, State, Turn
from gm_bot.games.technopoly.text.names import amount

UNSTOPPABLE_CREATIONS = 2
_WITH_UPKEEP = frozenset({Card.SELF_REPLICATING, Card.HIGH_MAINTENANCE, Card.EVAPORATING, Card.FUEL_1P})


class Watching(Job):
    def __init__(self, board: Board, kind: Kind) -> None:
        super().__init__(board)
        if not needs_watching(kind):
            raise Refusal(f"{kind.name} needs no monitoring.")
        self._kind, self._stack = kind, board.stack(self.mover, kind)

    def check(self, repeats: int, bill: Bill) -> None:
        if repeats > (unwatched := self._stack.count - self._stack.watched):
            raise Refusal(f"You have {amount(unwatched, self._kind)} unwatched.")

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self._stack.watched += repeats
        return f"monitors {amount(self.done, self._kind)}"


class Feeding(Job):
    workers = 0

    def __init__(self, board: Board, kind: Kind) -> None:
        super().__init__(board)
        if not needs_feeding(kind):
            raise Refusal(f"{kind.name} has no upkeep to pay.")
        self._kind, self._stack = kind, board.stack(self.mover, kind)

    def check(self, repeats: int, bill: Bill) -> None:
        if repeats > (unfed := self._stack.count - self._stack.fed):
            raise Refusal(f"You have {amount(unfed, self._kind)} unfed.")
        bill.charge(self._kind, "upkeep", repeats)

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self._stack.fed += repeats
        return f"feeds {amount(self.done, self._kind)}"


def needs_watching(kind: Kind) -> bool:
    return kind.has(Card.HIGH_MAINTENANCE) and not kind.has(Card.INVULNERABLE)


def needs_feeding(kind: Kind) -> bool:
    return bool(kind.slots_for("upkeep")) and not kind.has(Card.INVULNERABLE)


def needs_care(kind: Kind) -> bool:
    """Whether the care switch makes any difference to it."""
    return kind.has(Card.SELF_REPLICATING) or needs_watching(kind) or needs_feeding(kind)


def is_cared_for(board: Board, seat: int, kind: Kind) -> bool:
    return board.players[seat].care.get(kind.id, not (kind.has(Card.POLLUTANT) or kind.has(Card.ILLEGAL)))


def spare_robots(board: Board) -> int:
    """The mover's ready Robots, less those that must stay behind to watch."""
    seat = board.mover
    kinds = [kind for kind in filter(needs_watching, board.owned(seat)) if is_cared_for(board, seat, kind)]
    unwatched = sum(board.count(seat, kind) - board.stack(seat, kind).watched for kind in kinds)
    return max(0, board.ready_robots - unwatched)


def replicates_unasked(board: Board, seat: int, kind: Kind) -> bool:
    costly = any(map(kind.has, (Card.POLLUTING, Card.UNIQUE, Card.ELABORATE))) or kind.slots_for("creation")
    return kind.has(Card.SELF_REPLICATING) and not costly and is_cared_for(board, seat, kind)


def has_upkeep(board: Board) -> bool:
    """Whether the end of the mover's turn can change any of their stacks."""
    return not all(_WITH_UPKEEP.isdisjoint(board.kinds[key].cards) for key in board.players[board.mover].stacks)


def start_turn(board: Board, seat: int) -> None:
    forced = [kind.id for kind in board.kinds if Card.UNSTOPPABLE in kind.cards and seat in kind.rights]
    board.turn = Turn(seat=seat, forced=forced)
    for key, stack in board.players[seat].stacks.items():
        kind = board.kinds[key]
        stack.ready = stack.count - (stack.ran if kind.has(Card.SLOW) else 0)
        stack.breed = stack.count
        stack.ran = stack.watched = stack.fed = 0


def start_work(state: State, play: Play) -> None:
    """Commit the mover to their turn, which begins with whatever is Unstoppable, however they spend it."""
    board = state.board
    if board.turn.working:
        return
    board.turn.working = True
    for key in board.turn.forced:
        try:
            order = Order(Manufacture(board, board.kinds[key]), forced=True)
        except Refusal:
            continue
        if count := min(order.most(), UNSTOPPABLE_CREATIONS):
            carry_out(order, state, count, play)


def after_unstoppable(board: Board) -> Board:
    """The board as the mover's next order will find it."""
    if board.turn.working or not board.turn.forced:
        return board
    trial = State.imagined(board)
    start_work(trial, Play.scratch(Random(0)))
    return trial.board


def finish_work(state: State, play: Play) -> None:
    """Replicate, and set spare Robots to watch."""
    board, seat = state.board, state.board.mover
    for kind in board.owned(seat):
        if replicates_unasked(board, seat, kind) and not kind.has(Card.FLAWED):
            do_all_possible(state, Replication(board, kind), play)
    for kind in board.owned(seat):
        if needs_watching(kind) and is_cared_for(board, seat, kind):
            do_all_possible(state, Watching(board, kind), play)


def take_turn_losses(state: State, play: Play) -> None:
    """The losses that end every turn, work or not."""
    board, seat = state.board, state.board.mover
    aftermath = stockpiles.Aftermath(board)
    for kind in filter(needs_watching, board.owned(seat)):
        stack = board.stack(seat, kind)
        aftermath.lose(seat, kind, stack.count - stack.watched, "not monitored")
    aftermath.settle()
    for kind in evaporating(board, seat)[:1]:
        aftermath.lose(seat, kind, 1, Card.EVAPORATING)
        aftermath.settle()
    aftermath.announce(play)
    aftermath = stockpiles.Aftermath(board)
    for kind in filter(needs_feeding, board.owned(seat)):
        if is_cared_for(board, seat, kind):
            do_all_possible(state, Feeding(board, kind), play)
        stack = board.stack(seat, kind)
        aftermath.lose(seat, kind, stack.count - stack.fed, "not fed")
        aftermath.settle()
    aftermath.announce(play)


def evaporating(board: Board, seat: int) -> list[Kind]:
    """The stacks that could lose the turn's unit. The first does: the owner's choice, or else the cheapest loss."""

    def dearness(kind: Kind) -> tuple[bool, bool, int, int]:
        count = board.count(seat, kind)
        cost = points(kind) * (count if kind.has(Card.UNSTABLE) else 1)
        return kind.id != board.players[seat].evaporates, not kind.has(Card.ILLEGAL), cost, -count

    kinds = [kind for kind in board.owned(seat) if kind.has(Card.EVAPORATING) and not kind.has(Card.INVULNERABLE)]
    return sorted(kinds, key=dearness)


def foreseen_losses(board: Board) -> dict[int, int]:
    """What the mover would lose, by kind, if the turn ended with no more work."""
    if not has_upkeep(board):
        return {}
    trial = State.imagined(board)
    take_turn_losses(trial, Play.scratch(Random(0)))
    seat = board.mover
    losses = {kind.id: board.count(seat, kind) - trial.board.count(seat, kind) for kind in board.owned(seat)}
    return {key: lost for key, lost in losses.items() if lost > 0}


def draw_privately(state: State, wanted: int, reason: str, play: Play) -> None:
    seat = state.board.mover
    drawn = deck.draw_cards(state, seat, wanted, play)
    play.announce(f"{who(seat)} draws {counted(len(drawn), 'card')}{reason}.")
    play.tell(seat, f"You draw {listed(map(explained, drawn)) or 'nothing: every card is in use'}.")


def do_all_possible(state: State, job: Job, play: Play) -> None:
    order = Order(job)
    if count := order.most():
        carry_out(order, state, count, play)
