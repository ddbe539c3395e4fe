"""Making units, by every route."""

from gm_bot.api import Play, listed, who
from gm_bot.games.technopoly import stock
from gm_bot.games.technopoly.cards import Card
from gm_bot.games.technopoly.orders import Job, Order, workers_for
from gm_bot.games.technopoly.paying import Bill
from gm_bot.games.technopoly.state import Board, Kind, State
from gm_bot.games.technopoly.wording import Obstacle, amount, making


class Creation(Job):
    """However a unit is made, it pays the product's costs and obeys its cards."""

    product: Kind

    def __init__(self, board: Board, product: Kind, verb: str = "makes") -> None:
        super().__init__(board)
        require_unflawed(product)
        self.product = product
        self._verb = verb

    def check(self, goes: int, bill: Bill) -> None:
        stock.require_room(self.board, self.product, goes * self.batch)
        bill.charge(self.product, "creation", goes * self.batch)

    def perform(self, state: State, goes: int, play: Play) -> str:
        each = 2 if self.product.has(Card.PLENTIFUL) else 1
        made = stock.fitting(self.board, self.product, goes * self.batch * each)
        stock.gain(self.board, self.seat, self.product, made)
        return f"{self._verb} {amount(made, self.product)}"


class Manufacture(Creation):
    """Building or mining, by Robots or Manipulators."""

    def __init__(self, board: Board, product: Kind) -> None:
        super().__init__(board, product, f"{making(product)}s")
        require_rights(board, product)
        self.workers = workers_for(product)


class Replication(Creation):
    workers = 0

    def __init__(self, board: Board, product: Kind) -> None:
        if not product.has(Card.SELF_REPLICATING):
            raise Obstacle(f"{product.name} is not Self-Replicating.")
        super().__init__(board, product, "replicates")

    def check(self, goes: int, bill: Bill) -> None:
        breed = self.board.stack(self.seat, self.product).breed
        if goes > breed:
            raise Obstacle(f"You have {amount(breed, self.product)} that can still replicate this turn.")
        super().check(goes, bill)

    def perform(self, state: State, goes: int, play: Play) -> str:
        self.board.stack(self.seat, self.product).breed -= goes
        return super().perform(state, goes, play)


def most_made(board: Board, kind: Kind) -> int:
    """How many times the mover's Robots could build or mine it now."""
    try:
        return Order(Manufacture(board, kind)).most()
    except Obstacle:
        return 0


def require_unflawed(kind: Kind) -> None:
    if kind.has(Card.FLAWED):
        raise Obstacle(f"{kind.name} is Flawed, so none can be made.")


def require_rights(board: Board, kind: Kind) -> None:
    """The mover must be entitled to build or mine it now."""
    if board.turn.seat not in kind.rights:
        holders = listed(map(who, kind.rights)) or "nobody"
        raise Obstacle(f"You lack the rights to {kind.name}, which belong to {holders}.")
    if is_exhausted(board, kind):
        raise Obstacle(f"{kind.name} is Limited, and ran out after round {kind.last_mining_round}.")


def is_exhausted(board: Board, kind: Kind) -> bool:
    return kind.has(Card.LIMITED) and not kind.is_machine and board.round > (kind.last_mining_round or 0)
