"""Attacks, thefts and outright destruction."""

from gm_bot.api import Play, listed, who
from gm_bot.games.technopoly import stock
from gm_bot.games.technopoly.cards import Card
from gm_bot.games.technopoly.names import find_kind
from gm_bot.games.technopoly.orders import Job
from gm_bot.games.technopoly.paying import Bill
from gm_bot.games.technopoly.phrases import Aim
from gm_bot.games.technopoly.state import DIE, ROBOT, Board, Kind, State
from gm_bot.games.technopoly.wording import Obstacle, amount, plural, some

MOST_DICE = 200
_MOST_DICE_SHOWN = 10


class Strike(Job):
    """Something aimed at one stack, by units of `weapon`."""

    def __init__(self, board: Board, weapon: Kind, aim: Aim) -> None:
        super().__init__(board)
        self.owner, self.target = _find_target(board, aim)
        self.size = board.count(self.owner, self.target)
        self.require_open(weapon)

    def require_open(self, weapon: Kind) -> None:
        if self.owner == self.seat and self.target is weapon:
            raise Obstacle(f"Your {plural(weapon)} cannot be aimed at their own stack.")
        if self.target.has(Card.INVULNERABLE):
            raise Obstacle(f"{self.target.name} is Invulnerable.")

    def check(self, goes: int, bill: Bill) -> None:
        if self.owner == self.seat:
            bill.target = self.target

    @property
    def most_hits(self) -> int:
        return 1 if self.target.has(Card.UNSTABLE) else self.size

    @property
    def victim(self) -> str:
        whose = "their own" if self.owner == self.seat else f"{who(self.owner)}'s"
        return f"{whose} {plural(self.target)}"


class Destruction(Strike):
    """No roll is made, so nothing protects the stack and nothing hits back."""

    def attempt(self, goes: int, play: Play) -> int:
        return min(goes, self.most_hits)

    def perform(self, state: State, goes: int, play: Play) -> str:
        return f"destroys {stock.destroy(self.board, self.owner, self.target, goes):,} of {self.victim}"


class Attack(Strike):
    def __init__(self, board: Board, weapon: Kind, aim: Aim) -> None:
        super().__init__(board, weapon, aim)
        shields = [kind for kind in board.owned(self.owner) if kind.has(Card.PROTECTIVE) and kind is not self.target]
        shield = max(shields, key=lambda kind: board.count(self.owner, kind), default=None)
        self._shielded = board.count(self.owner, shield) if shield else 0
        if shield and self.size <= self._shielded:
            guard = amount(self._shielded, shield)
            raise Obstacle(f"{who(self.owner)}'s {guard} (Protective) shields every stack that is no larger.")
        self._hits = 0
        self._dice: list[int] = []

    def attempt(self, goes: int, play: Play) -> int:
        """Attack one after another, as the stack shrinks."""
        most_hits = min(self.most_hits, self.size - self._shielded)
        certain = self.size if self.target.has(Card.FRAGILE) else max(0, self.size - DIE + 1)
        used = self._hits = min(goes, certain, most_hits)
        dice = play.dice("attack", self.board.round, self.seat)
        while used < goes and self._hits < most_hits and len(self._dice) < MOST_DICE:
            self._dice.append(dice.roll(DIE))
            self._hits += self._dice[-1] <= self.size - self._hits
            used += 1
        if self.target.id == ROBOT or self.target.has(Card.RETALIATORY):
            self.beaten = used - self._hits
        return used

    def perform(self, state: State, goes: int, play: Play) -> str:
        stock.destroy(self.board, self.owner, self.target, self._hits)
        return self._account(goes, "destroyed")

    def _account(self, goes: int, fate: str) -> str:
        times = {1: "", 2: " twice"}.get(goes, f" {goes:,} times")
        shown = ", ".join(map(str, self._dice)) if len(self._dice) <= _MOST_DICE_SHOWN else f"{len(self._dice)} dice"
        rolled = f" (rolling {shown})" if self._dice else ""
        return f"attacks {self.victim}{times}{rolled}: {self._hits:,} {fate}, {self.size - self._hits:,} left"


class Theft(Attack):
    def require_open(self, weapon: Kind) -> None:
        if self.owner == self.seat:
            raise Obstacle("A Liberator steals only from rivals.")
        if self.target.has(Card.FIXED):
            raise Obstacle(f"{self.target.name} is Fixed, so it cannot be stolen.")

    @property
    def most_hits(self) -> int:
        return self.size

    def perform(self, state: State, goes: int, play: Play) -> str:
        stock.remove(self.board, self.owner, self.target, self._hits)
        stock.gain(self.board, self.seat, self.target, self._hits)
        return self._account(goes, "stolen")


def _find_target(board: Board, aim: Aim) -> tuple[int, Kind]:
    if aim.owner is not None and not aim.kind:
        stacks = some(map(plural, board.owned(aim.owner)), last="or") or "there are none"
        raise Obstacle(f"After the nick, say which of {who(aim.owner)}'s stacks: {stacks}.")
    if not aim.kind:
        raise Obstacle("Say whose stack to aim at, and which.")
    kind = find_kind(board, aim.kind)
    if aim.owner is not None:
        if not board.count(aim.owner, kind):
            raise Obstacle(f"{who(aim.owner)} has no {plural(kind)}.")
        return aim.owner, kind
    owners = [seat for seat in board.rivals(board.turn.seat) if board.count(seat, kind)]
    if not owners:
        raise Obstacle(f'No rival has any {plural(kind)}. To aim at your own, put "my" before the type.')
    if len(owners) > 1:
        raise Obstacle(f"{listed(map(who, owners))} have {plural(kind)}, so put a nick before the type.")
    return owners[0], kind
