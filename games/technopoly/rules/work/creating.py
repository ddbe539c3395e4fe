"""Making units, by every route."""

from gm_bot.api import Play, Refusal, listed, who
from gm_bot.games.technopoly.rules import stockpiles
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.work.orders import ELABORATE_CREW, Job, most_of, workers_for
from gm_bot.games.technopoly.rules.work.paying import Bill
from gm_bot.games.technopoly.state import Board, Kind, State
from gm_bot.games.technopoly.text.names import amount, creation_verb


class Creation(Job):
    """However a unit is made, it pays the product's costs and obeys its cards."""

    product: Kind
    batch = 1
    """The creations in one repeat."""

    def __init__(self, board: Board, product: Kind, verb: str = "makes") -> None:
        super().__init__(board)
        require_unflawed(product)
        self.product = product
        self.attendants = ELABORATE_CREW if product.has(Card.ELABORATE) else 0
        self._verb = verb
        self._each = 2 if product.has(Card.PLENTIFUL) else 1
        self._made = self._latest = 0

    def check(self, repeats: int, bill: Bill) -> None:
        # Only the last repeat's Plentiful extras may be short of counters.
        stockpiles.require_room(self.board, self.product, ((repeats - 1) * self._each + 1) * self.batch)
        bill.charge(self.product, "creation", repeats * self.batch)

    def at_most(self, repeats: int) -> int:
        room = stockpiles.room_for(self.board, self.product, repeats * self.batch * self._each)
        return (room // self.batch - 1) // self._each + 1

    def is_steady(self, repeats: int, bill: Bill) -> bool:
        return stockpiles.piles_up(self.product)

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self._latest = stockpiles.room_for(self.board, self.product, repeats * self.batch * self._each)
        self._made += self._latest
        stockpiles.gain(self.board, self.mover, self.product, self._latest)
        return f"{self._verb} {amount(self._made, self.product)}"

    def waste_made(self) -> int:
        return self._latest


class Manufacture(Creation):
    """Building or mining, by Robots or Manipulators."""

    def __init__(self, board: Board, product: Kind) -> None:
        super().__init__(board, product, f"{creation_verb(product)}s")
        require_rights(board, product)
        self.workers, self.attendants = workers_for(product), 0  # Manipulators stand in for the Robots


class Replication(Creation):
    def __init__(self, board: Board, product: Kind) -> None:
        if not product.has(Card.SELF_REPLICATING):
            raise Refusal(f"{product.name} is not Self-Replicating.")
        super().__init__(board, product, "replicates")
        self.workers = self.attendants

    def check(self, repeats: int, bill: Bill) -> None:
        breed = self.board.stack(self.mover, self.product).breed
        if repeats > breed:
            raise Refusal(f"You have {amount(breed, self.product)} that can still replicate this turn.")
        super().check(repeats, bill)

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self.board.stack(self.mover, self.product).breed -= repeats
        return super().perform(state, repeats, play)


def most_made(board: Board, kind: Kind) -> int:
    """How many times the mover's Robots could build or mine it now."""
    return most_of(Manufacture, board, kind)


def require_unflawed(kind: Kind) -> None:
    if kind.has(Card.FLAWED):
        raise Refusal(f"{kind.name} is Flawed, so none can be made.")


def require_rights(board: Board, kind: Kind) -> None:
    """The mover must be entitled to build or mine it now."""
    if board.mover not in kind.rights:
        holders = listed(map(who, kind.rights)) or "nobody"
        raise Refusal(f"You lack the rights to {kind.name}, which belong to {holders}.")
    if is_exhausted(board, kind):
        raise Refusal(f"{kind.name} is Limited, and ran out after round {kind.last_mining_round}.")


def is_exhausted(board: Board, kind: Kind) -> bool:
    return kind.has(Card.LIMITED) and not kind.is_machine and board.round > (kind.last_mining_round or 0)
