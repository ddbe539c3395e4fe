"""Attacks, thefts and outright destruction."""

from collections.abc import Iterator

from gm_bot.api import Play, listed, who
from gm_bot.games.technopoly.commands.arguments import Aim
from gm_bot.games.technopoly.rules import stockpiles
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.naming import find_kind
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.rules.work.orders import Job
from gm_bot.games.technopoly.rules.work.paying import Bill
from gm_bot.games.technopoly.state import DIE, ROBOT, Board, Kind, State
from gm_bot.games.technopoly.text.names import amount, plural, short_list

MOST_DICE = 200
_MOST_DICE_SHOWN = 10


class TargetedJob(Job):
    """Something aimed at one stack, by units of `weapon`."""

    def __init__(self, board: Board, weapon: Kind, aim: Aim) -> None:
        super().__init__(board)
        self.owner, self.target = _find_target(board, aim)
        self.size = board.count(self.owner, self.target)
        self.require_allowed(weapon)

    def require_allowed(self, weapon: Kind) -> None:
        if self.owner == self.mover and self.target is weapon:
            raise BareRefusal(f"Your {plural(weapon)} cannot be aimed at their own stack.")
        if self.target.has(Card.INVULNERABLE):
            raise BareRefusal(f"{self.target.name} is Invulnerable.")

    def check(self, repeats: int, bill: Bill) -> None:
        if self.owner == self.mover:
            bill.target = self.target

    @property
    def most_hits(self) -> int:
        return 1 if self.target.has(Card.UNSTABLE) else self.size

    @property
    def victim(self) -> str:
        whose = "their own" if self.owner == self.mover else f"{who(self.owner)}'s"
        return f"{whose} {plural(self.target)}"


class Destruction(TargetedJob):
    """No roll is made, so nothing protects the stack and nothing hits back."""

    def attempt(self, repeats: int, play: Play) -> int:
        return min(repeats, self.most_hits)

    def perform(self, state: State, repeats: int, play: Play) -> str:
        destroyed = stockpiles.destroy(self.board, self.owner, self.target, repeats)
        stockpiles.note_loss(self.board, self.owner, self.target, destroyed, f"destroyed by {who(self.mover)}")
        return f"destroys {destroyed:,} of {self.victim}"


class Attack(TargetedJob):
    def __init__(self, board: Board, weapon: Kind, aim: Aim) -> None:
        super().__init__(board, weapon, aim)
        shield = _shield(board, self.owner, self.target, board.owned(self.owner))
        self._shielded = board.count(self.owner, shield) if shield else 0
        if shield and self.size <= self._shielded:
            guard = amount(self._shielded, shield)
            raise BareRefusal(f"{who(self.owner)}'s {guard} (Protective) shields every stack that is no larger.")
        self._hits = 0
        self._dice: list[int] = []

    def attempt(self, repeats: int, play: Play) -> int:
        """Attack one after another, as the stack shrinks."""
        most_hits = min(self.most_hits, self.size - self._shielded)
        certain = self.size if self.target.has(Card.FRAGILE) else max(0, self.size - DIE + 1)
        used = self._hits = min(repeats, certain, most_hits)
        dice = play.dice("attack", self.board.round, self.mover)
        while used < repeats and self._hits < most_hits and len(self._dice) < MOST_DICE:
            self._dice.append(dice.roll(DIE))
            self._hits += self._dice[-1] <= self.size - self._hits
            used += 1
        if strikes_back(self.target):
            self.beaten = used - self._hits
        return used

    def perform(self, state: State, repeats: int, play: Play) -> str:
        stockpiles.destroy(self.board, self.owner, self.target, self._hits)
        return self._report(repeats, "destroyed")

    def _report(self, repeats: int, fate: str) -> str:
        times = {1: "", 2: " twice"}.get(repeats, f" {repeats:,} times")
        shown = ", ".join(map(str, self._dice)) if len(self._dice) <= _MOST_DICE_SHOWN else f"{len(self._dice)} dice"
        rolled = f" (rolling {shown})" if self._dice else ""
        report = f"attacks {self.victim}{times}{rolled}: {self._hits:,} {fate}, {self.size - self._hits:,} left"
        self.board.last_attack = f"{who(self.mover)} {report}"
        stockpiles.note_loss(self.board, self.owner, self.target, self._hits, f"{fate} by {who(self.mover)}")
        return report


class Theft(Attack):
    def require_allowed(self, weapon: Kind) -> None:
        if self.owner == self.mover:
            raise BareRefusal("A Liberator steals only from rivals.")
        if self.target.has(Card.FIXED):
            raise BareRefusal(f"{self.target.name} is Fixed, so it cannot be stolen.")

    @property
    def most_hits(self) -> int:
        return self.size

    def perform(self, state: State, repeats: int, play: Play) -> str:
        stockpiles.remove(self.board, self.owner, self.target, self._hits)
        stockpiles.gain(self.board, self.mover, self.target, self._hits)
        return self._report(repeats, "stolen")


def strikes_back(kind: Kind) -> bool:
    return kind.id == ROBOT or kind.has(Card.RETALIATORY)


def open_to_attack(board: Board, owner: int) -> Iterator[Kind]:
    owned = board.owned(owner)
    protective = [kind for kind in owned if kind.has(Card.PROTECTIVE)]
    for kind in owned:
        shield = _shield(board, owner, kind, protective)
        if not kind.has(Card.INVULNERABLE) and not (shield and board.count(owner, kind) <= board.count(owner, shield)):
            yield kind


def _shield(board: Board, owner: int, target: Kind, among: list[Kind]) -> Kind | None:
    shields = [kind for kind in among if kind.has(Card.PROTECTIVE) and kind is not target]
    return max(shields, key=lambda kind: board.count(owner, kind), default=None)


def _find_target(board: Board, aim: Aim) -> tuple[int, Kind]:
    if aim.owner is not None and not aim.kind:
        stacks = short_list(map(plural, board.owned(aim.owner)), last="or") or "there are none"
        raise BareRefusal(f"After the nick, say which of {who(aim.owner)}'s stacks: {stacks}.")
    if not aim.kind:
        raise BareRefusal("Say whose stack to aim at, and which.")
    kind = find_kind(board, aim.kind)
    if aim.owner is not None:
        if not board.count(aim.owner, kind):
            raise BareRefusal(f"{who(aim.owner)} has no {plural(kind)}.")
        return aim.owner, kind
    owners = [seat for seat in board.rivals(board.mover) if board.count(seat, kind)]
    if not owners:
        raise BareRefusal(f'No rival has any {plural(kind)}. To aim at your own, put "my" before the type.')
    if len(owners) > 1:
        raise BareRefusal(f"{listed(map(who, owners))} have {plural(kind)}, so put a nick before the type.")
    return owners[0], kind
