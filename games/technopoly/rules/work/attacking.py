"""Attacks, thefts and outright destruction."""

from collections.abc import Iterator

from gm_bot.api import Play, Refusal, listed, who
from gm_bot.games.technopoly.commands.arguments import Aim
from gm_bot.games.technopoly.rules import stockpiles
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.rules.naming import find_kind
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
        self.weapon = weapon
        self.owner, self.target = _find_target(board, aim)
        self.hits = 0
        self.require_allowed()

    def require_allowed(self) -> None:
        if self.target.has(Card.INVULNERABLE):
            raise Refusal(f"{self.target.name} is Invulnerable.")

    def check(self, repeats: int, bill: Bill) -> None:
        if not self.size:
            raise Refusal(f"{who(self.owner)} has no {plural(self.target)}.")
        if self.owner == self.mover:
            bill.aim_at(self.target, min(repeats, self.most_hits))

    def is_steady(self, repeats: int, bill: Bill) -> bool:
        return self.owner != self.mover or not (self.target.id in bill.burnt or self._refills_target)

    def hit(self, count: int, fate: str) -> None:
        """Record that many hits, before the units go."""
        self.hits += count
        self.is_over |= count == self.most_hits and not self._refills_target
        stockpiles.note_loss(self.board, self.owner, self.target, count, f"{fate} by {who(self.mover)}")

    @property
    def size(self) -> int:
        return self.board.count(self.owner, self.target)

    @property
    def most_hits(self) -> int:
        return 1 if self.target.has(Card.UNSTABLE) else self.size

    @property
    def victim(self) -> str:
        whose = "their own" if self.owner == self.mover else f"{who(self.owner)}'s"
        return f"{whose} {plural(self.target)}"

    @property
    def _refills_target(self) -> bool:
        return self.owner == self.mover and self.weapon.waste == self.target.id


class Destruction(TargetedJob):
    """No roll is made, so nothing protects the stack and nothing hits back."""

    def attempt(self, repeats: int, play: Play) -> int:
        return min(repeats, self.most_hits)

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self.hit(repeats, "destroyed")
        stockpiles.destroy(self.board, self.owner, self.target, repeats)
        return f"destroys {self.hits:,} of {self.victim}"


class Attack(TargetedJob):
    fate = "destroyed"

    def __init__(self, board: Board, weapon: Kind, aim: Aim) -> None:
        super().__init__(board, weapon, aim)
        self._latest_hits = 0
        self._dice: list[int] = []
        self._shields = [kind for kind in board.owned(self.owner) if kind.has(Card.PROTECTIVE)]
        self._require_unshielded()

    def check(self, repeats: int, bill: Bill) -> None:
        super().check(repeats, bill)
        self._require_unshielded()

    def is_steady(self, repeats: int, bill: Bill) -> bool:
        """Whether a miss can matter to the next attacker."""
        weapon = self.weapon
        is_linked = weapon.has(Card.UNSTABLE) or weapon.has(Card.RAPID_FIRE)
        if is_linked and strikes_back(self.target) and repeats > self._certain:
            return False
        return super().is_steady(repeats, bill) and not (self.owner == self.mover and weapon is self.target)

    def attempt(self, repeats: int, play: Play) -> int:
        """Attack one after another, as the stack shrinks."""
        size, most_hits = self.size, self.most_hits
        used = hits = min(repeats, self._certain, most_hits)
        dice = play.dice("attack", self.board.round, self.mover)
        while used < repeats and hits < most_hits and len(self._dice) < MOST_DICE:
            self._dice.append(dice.roll(DIE))
            hits += self._dice[-1] <= size - hits
            used += 1
        self._latest_hits, self.is_over = hits, len(self._dice) == MOST_DICE
        self.beaten = used - hits if strikes_back(self.target) else 0
        return used

    def perform(self, state: State, repeats: int, play: Play) -> str:
        self.hit(self._latest_hits, self.fate)
        self.take(self._latest_hits)
        times = {1: "", 2: " twice"}.get(self.done, f" {self.done:,} times")
        shown = ", ".join(map(str, self._dice)) if len(self._dice) <= _MOST_DICE_SHOWN else f"{len(self._dice)} dice"
        rolled = f" (rolling {shown})" if self._dice else ""
        report = f"attacks {self.victim}{times}{rolled}: {self.hits:,} {self.fate}, {self.size:,} left"
        self.board.last_attack = f"{who(self.mover)} {report}"
        return report

    def take(self, count: int) -> None:
        stockpiles.destroy(self.board, self.owner, self.target, count)

    @property
    def most_hits(self) -> int:
        return min(super().most_hits, self._exposed)

    @property
    def _exposed(self) -> int:
        """The hits that the stack can take before it is shielded."""
        shield = _shield(self.board, self.owner, self.target, self._shields)
        return max(0, self.size - (self.board.count(self.owner, shield) if shield else 0))

    @property
    def _certain(self) -> int:
        return self.size if self.target.has(Card.FRAGILE) else max(0, self.size - DIE + 1)

    def _require_unshielded(self) -> None:
        shield = _shield(self.board, self.owner, self.target, self._shields)
        if shield and not self._exposed:
            guard = amount(self.board.count(self.owner, shield), shield)
            raise Refusal(f"{who(self.owner)}'s {guard} (Protective) shields every stack that is no larger.")


class Theft(Attack):
    fate = "stolen"

    def require_allowed(self) -> None:
        if self.owner == self.mover:
            raise Refusal("A Liberator steals only from rivals.")
        if self.target.has(Card.FIXED):
            raise Refusal(f"{self.target.name} is Fixed, so it cannot be stolen.")

    def is_steady(self, repeats: int, bill: Bill) -> bool:
        may_pay = bool(bill.burnt) and repeats > self._certain  # a lucky hit changes what the next shot burns
        return super().is_steady(repeats, bill) and stockpiles.piles_up(self.target) and not may_pay

    @property
    def most_hits(self) -> int:
        return self._exposed

    def take(self, count: int) -> None:
        stockpiles.remove(self.board, self.owner, self.target, count)
        stockpiles.gain(self.board, self.mover, self.target, count)


def strikes_back(kind: Kind) -> bool:
    return kind.id == ROBOT or kind.has(Card.RETALIATORY)


def open_to_attack(board: Board, owner: int) -> Iterator[Kind]:
    owned = board.owned(owner)
    protective = [kind for kind in owned if kind.has(Card.PROTECTIVE)]
    for kind in owned:
        shield = _shield(board, owner, kind, protective)
        if not kind.has(Card.INVULNERABLE) and not (shield and board.count(owner, kind) <= board.count(owner, shield)):
            yield kind


def _shield(board: Board, owner: int, target: Kind, protective: list[Kind]) -> Kind | None:
    shields = [kind for kind in protective if kind is not target]
    return max(shields, key=lambda kind: board.count(owner, kind)) if shields else None


def _find_target(board: Board, aim: Aim) -> tuple[int, Kind]:
    if aim.owner is not None and not aim.kind:
        stacks = short_list(map(plural, board.owned(aim.owner)), last="or") or "there are none"
        raise Refusal(f"Which of {who(aim.owner)}'s stacks: {stacks}?")
    if not aim.kind:
        raise Refusal("Whose stack, and which?")
    kind = find_kind(board, aim.kind)
    if aim.owner is not None:
        if not board.count(aim.owner, kind):
            raise Refusal(f"{who(aim.owner)} has no {plural(kind)}.")
        return aim.owner, kind
    owners = [seat for seat in board.rivals(board.mover) if board.count(seat, kind)]
    if not owners:
        raise Refusal(f'No rival has any {plural(kind)}. To aim at your own, put "my" before the type.')
    if len(owners) > 1:
        raise Refusal(f"{listed(map(who, owners))} have {plural(kind)}, so put a nick before the type.")
    return owners[0], kind
