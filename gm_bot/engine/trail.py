"""The latest steps of a game, each with the position before it: what `undo` needs."""

from collections import defaultdict
from dataclasses import dataclass

from gm_bot.api import Refusal
from gm_bot.engine.actions import Action, Snapshot

AGAINST_COMPUTERS = "against computers"  # the name of an undo that nothing can forbid
_LONGEST = 1000


@dataclass(frozen=True, slots=True)
class PastStep:
    before: Snapshot
    action: Action
    noticed_by: frozenset[int | None]  # seats; None stands for everyone
    is_final: str = ""  # why it cannot be taken back among people, if it cannot

    def is_noticed_by(self, seat: int) -> bool:
        return None in self.noticed_by or seat in self.noticed_by


class Trail:
    def __init__(self, steps: tuple[PastStep, ...] = ()) -> None:
        self._steps = steps

    def copy(self) -> "Trail":
        return Trail(self._steps)

    def add(self, step: PastStep) -> None:
        self._steps = (*self._steps[-_LONGEST:], step)

    def take_back(self, seat: int, against_computers: bool) -> tuple[PastStep, list[Action]]:
        """Remove the seat's last move and all after it. Returns that move, and what must be played again."""
        place = next((i for i in reversed(range(len(self._steps))) if _is_move_of(self._steps[i], seat)), None)
        if place is None:
            raise Refusal("There is no move of yours that can still be taken back.")
        own, later = self._steps[place], self._steps[place + 1 :]
        if not against_computers:
            # Only what the seat has noticed may count, or the answer would tell it of a rival's secret move.
            if any(step.is_noticed_by(seat) for step in later):
                raise Refusal("Play has gone on since your last move, so it stands.")
            if own.is_final:
                raise Refusal(f"Your last move stands: {own.is_final}.")
        self._steps = self._steps[:place]
        return own, [] if against_computers else [step.action for step in later]

    def is_last_move(self, seat: int, key: str) -> bool:
        """Whether the seat's last move has that key."""
        return next((step.action.key == key for step in reversed(self._steps) if _is_move_of(step, seat)), False)

    def keep_moves_of(self, seat: int, count: int, uncounted: str) -> None:
        """Its last `count` moves, and any among or after them whose key is `uncounted`."""
        own = [step for step in self._steps if _is_move_of(step, seat)]
        counted = [place for place, step in enumerate(own) if step.action.key != uncounted][-count:]
        self._steps = tuple(own[counted[0] :]) if counted else ()

    def keep_unsettled(self, count: int) -> None:
        """Drop the oldest steps, up to the first that is among its seat's last `count` and might yet be undone."""
        first = len(self._steps)
        moves: defaultdict[int | None, int] = defaultdict(int)
        in_public: set[int | None] = set()  # the seats of later steps that everyone noticed
        for place in reversed(range(len(self._steps))):
            step = self._steps[place]
            moves[step.action.seat] += 1
            if moves[step.action.seat] <= count and in_public <= {step.action.seat}:
                first = place
            if None in step.noticed_by:
                in_public.add(step.action.seat)
        self._steps = self._steps[first:]


def _is_move_of(step: PastStep, seat: int) -> bool:
    return step.action.kind == "move" and step.action.seat == seat
