"""Units arriving and leaving, and what follows from that."""

from collections import defaultdict

from gm_bot.api import Play, Refusal, who
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.state import Board, Kind, Loss, Stack
from gm_bot.games.technopoly.text.names import amount, amounts, plural

_MOST_LOSSES_KEPT = 4


def gain(board: Board, seat: int, kind: Kind, count: int) -> None:
    """New units are not ready, so nothing acts in the turn that it arrives."""
    if stack := board.players[seat].stacks.get(kind.id):
        stack.count += count
    elif count:
        board.players[seat].stacks[kind.id] = Stack(count=count)


def remove(board: Board, seat: int, kind: Kind, count: int) -> None:
    """Take units away unharmed, used ones first."""
    stack = board.stack(seat, kind)
    stack.count -= count
    stack.ran = max(0, stack.ran - count)
    stack.ready = min(stack.ready, stack.count)
    stack.breed = min(stack.breed, stack.count)
    stack.watched = min(stack.watched, stack.count)
    stack.fed = min(stack.fed, stack.count)
    used = stack.count - stack.ready
    for ability, shots in stack.second_shots.items():
        stack.second_shots[ability] = min(shots, used)
        used -= stack.second_shots[ability]


def destroy(board: Board, seat: int, kind: Kind, count: int) -> int:
    """Destroy up to that many units, and say how many went."""
    lost = 0 if kind.has(Card.INVULNERABLE) else min(count, board.count(seat, kind))
    if lost:
        remove(board, seat, kind, lost)
        board.stack(seat, kind).damaged = True
        _leave_scrap(board, seat, kind)
    return lost


def burn(board: Board, seat: int, kind: Kind, count: int) -> None:
    destroy(board, seat, kind, count)
    _leave_scrap(board, seat, kind)  # even an Invulnerable Fuel leaves some


class Aftermath:
    """Waste, losses and airdrops, added up so that the many steps of one order are announced once."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._waste: dict[int, int] = defaultdict(int)
        self._losses: dict[tuple[int, int, str], int] = defaultdict(int)
        self._airdrops: set[int] = set()

    def lose(self, seat: int, kind: Kind, count: int, cause: str) -> None:
        if count and (lost := destroy(self._board, seat, kind, count)):
            self._losses[seat, kind.id, cause] += lost

    def pollute(self, source: Kind, times: int) -> None:
        board = self._board
        waste = board.kinds[source.waste] if source.waste is not None and source.has(Card.POLLUTING) else None
        if waste and (made := room_for(board, waste, times)):
            gain(board, board.mover, waste, made)
            self._waste[waste.id] += made

    def settle(self) -> None:
        """Trim Unique and capped stacks, wipe damaged Unstable ones, and airdrop to anyone without a Robot."""
        board = self._board
        for seat in board.seats:
            player = board.players[seat]
            for key, stack in sorted(player.stacks.items()):
                kind = board.kinds[key]
                if stack.count > 1 and kind.has(Card.UNIQUE):
                    self.lose(seat, kind, stack.count - 1, Card.UNIQUE)
                if (cap := cap_on(board, kind)) and stack.count > cap:
                    self.lose(seat, kind, stack.count - cap, f"over the cap of {cap:,}")
                if stack.damaged:
                    if kind.has(Card.UNSTABLE):
                        self.lose(seat, kind, stack.count, Card.UNSTABLE)
                    stack.damaged = False
                if not stack.count:
                    del player.stacks[key]
            if not board.count(seat, board.robot):
                gain(board, seat, board.robot, 1)
                self._airdrops.add(seat)

    def announce(self, play: Play) -> None:
        board = self._board
        if self._waste:
            play.announce(f"That leaves {amounts(board, self._waste)}.")
        for (seat, key, cause), lost in self._losses.items():
            note_loss(board, seat, board.kinds[key], lost, cause)
            play.announce(f"{who(seat)} loses {amount(lost, board.kinds[key])} ({cause}).")
        for seat in sorted(self._airdrops):
            play.announce(f"{who(seat)} has no Robots left, and is airdropped one.")


def settle(board: Board, play: Play) -> None:
    aftermath = Aftermath(board)
    aftermath.settle()
    aftermath.announce(play)


def note_loss(board: Board, seat: int, kind: Kind, count: int, cause: str) -> None:
    player = board.players[seat]
    if same := next((loss for loss in player.losses if (loss.kind, loss.cause) == (kind.id, cause)), None):
        same.count += count
    elif count:
        player.losses = [*player.losses, Loss(kind=kind.id, count=count, cause=cause)][-_MOST_LOSSES_KEPT:]


def piles_up(kind: Kind) -> bool:
    """A second unit of something both Unique and Unstable destroys the first."""
    return kind.has(Card.INVULNERABLE) or not (kind.has(Card.UNIQUE) and kind.has(Card.UNSTABLE))


def cap_on(board: Board, kind: Kind) -> int | None:
    return board.options.machinecap if board.options.machinecap and kind.is_machine else None


def room_for(board: Board, kind: Kind, wanted: int) -> int:
    """How many of that many new units the mover's cap and the supply of counters allow."""
    if cap := cap_on(board, kind):
        wanted = max(0, min(wanted, cap - board.count(board.mover, kind)))
    if board.options.counters is None:
        return wanted
    room = board.options.counters - sum(board.count(seat, kind) for seat in board.seats)
    return max(0, min(wanted, room))


def require_room(board: Board, kind: Kind, wanted: int) -> None:
    if (cap := cap_on(board, kind)) and (held := board.count(board.mover, kind)) + wanted > cap:
        raise Refusal(f"A player may own {amount(cap, kind)} at most, and you have {held:,}.")
    if room_for(board, kind, wanted) < wanted:
        raise Refusal(f"Only {board.options.counters:,} {plural(kind)} may exist in this game.")


def _leave_scrap(board: Board, owner: int, kind: Kind) -> None:
    for seat in board.rivals(owner):
        player = board.players[seat]
        if kind.id not in player.scrap:
            player.scrap = sorted([*player.scrap, kind.id])
