"""Works a review out. It runs in a worker process, so it is given all that it needs."""

import time
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from gm_bot.engine.match import AnyRules, Match
from gm_bot.engine.options import read_options
from gm_bot.engine.playouts import share_of_win
from gm_bot.referee.records import Entry, TableRecord
from gm_bot.review import course, luck
from gm_bot.review.course import Moment
from gm_bot.review.decisions import Decision, Judge
from gm_bot.review.findings import KeyMove, Point, Review, Roll
from gm_bot.review.odds import are_honest, chances_in, edition_of, odds_of, trials_of

BUDGET_SECONDS = 20  # of the processor's time
LONGEST_SECONDS = 60  # by the clock, on a busy machine
_METHOD = 2  # raise it to have kept reviews worked out again
# The share of the budget by which each stage must end.
_REPLAYED, _LUCK_MEASURED, _SIFTED = 0.3, 0.45, 0.65
_KEY_MOVES, _FINALISTS = 3, 6
_SIFTING_WORLDS, _FINAL_WORLDS = 16, 300
_SIFTING_SHARE, _FINAL_SHARE = 0.004, 0.04  # the most for weighing one decision
_MOST_POINTS = 240


def edition(rules: AnyRules) -> str:
    return f"{_METHOD} {edition_of(rules)} {sum(each.has_held for each in trials_of(rules))}"


@dataclass(frozen=True)
class Study:
    game: type[AnyRules]
    record: TableRecord
    journal: Sequence[Entry]

    def run(self, on_progress: Callable[[float], object]) -> str:
        """The review, as JSON."""
        return _Work(self, on_progress).review().model_dump_json(exclude_defaults=True)


class _Budget:
    def __init__(self) -> None:
        self._began = time.thread_time(), time.monotonic()

    @property
    def spent(self) -> float:
        """From 0 to 1."""
        used, passed = time.thread_time() - self._began[0], time.monotonic() - self._began[1]
        return max(used / BUDGET_SECONDS, passed / LONGEST_SECONDS)

    def until(self, share: float) -> Callable[[], bool]:
        return lambda: self.spent < min(1, share)

    def require(self, share: float) -> None:
        if self.spent > share:
            raise TimeoutError


class _Work:
    def __init__(self, study: Study, on_progress: Callable[[float], object]) -> None:
        self._rules, self._record, self._on_progress = study.game(), study.record, on_progress
        self._budget, self._judge = _Budget(), Judge(self._rules)
        self._all = course.moments_in(study.record, study.journal, self._rules)
        self._moments = course.as_it_stood(self._all)
        self._found = Review(edition=edition(self._rules), basis="other rules", points=[])

    def review(self) -> Review:
        found = self._found
        try:
            is_replayed = self._replay()
        except TimeoutError:
            found.basis, is_replayed = "too long", False
        if is_replayed:
            self._on_progress(0.1)
            self._measure_luck()
            self._on_progress(0.2)
            self._find_key_moves()
        by_step = list({each.step: each for each in self._moments}.values())
        shown = [*by_step[: -1 : 1 + len(by_step) // _MOST_POINTS], *by_step[-1:]]
        found.points = [self._point(each) for each in shown]
        if found.points and found.basis == "chances" and (outcome := self._record.outcome):
            found.points[-1].chances = [_percent(share_of_win(outcome, each)) for each in range(len(outcome.scores))]
        return found

    def _replay(self) -> bool:
        rules, record, odds = self._rules, self._record, odds_of(self._rules)
        if not course.replay(record, self._all, rules, lambda: self._budget.require(_REPLAYED)):
            return False
        for moment in self._moments:
            if odds and moment.after:
                match = Match(rules, b"").load(moment.after)
                moment.chances = chances_in(odds, match.state, match.result, len(record.seats))
                self._budget.require(_REPLAYED)
        is_honest = are_honest(rules, len(record.seats), read_options(rules.options_type, record.options))
        self._found.basis = "chances" if is_honest else "unproven" if odds else "no odds"
        return True

    def _measure_luck(self) -> None:
        rules, found, odds = self._rules, self._found, odds_of(self._rules)
        chancy, options = luck.chancy(rules, self._moments), read_options(rules.options_type, self._record.options)
        found.has_luck = bool(chancy)
        if odds and chancy and luck.measure(rules, odds, options, chancy, self._budget.until(_LUCK_MEASURED)):
            found.luck = [_percent(sum(each)) for each in zip(*(moment.luck for moment in chancy), strict=True)]
            best = max(chancy, key=lambda each: max(each.luck))
            gain, before = max(best.luck), self._moments[max(0, self._moments.index(best) - 1)]
            found.luckiest = Roll(seat=best.luck.index(gain), step=best.step, turn=before.turn, gain=_percent(gain))

    def _find_key_moves(self) -> None:
        """A quick look at every decision picks a few. Those are weighed afresh, so that no fluke is reported."""
        judge, budget, found = self._judge, self._budget, self._found
        decisions = list(judge.decisions_in(self._moments))
        swings = {each: self._swing(each) for each in decisions}

        def weight(decision: Decision, cost: float | None) -> tuple[float, bool, int]:
            """What a better move could have gained, and the swing, which counts for less if there was none."""
            is_disputed = bool(decision.advised) and not decision.is_agreed
            is_idle = decision.is_agreed and not self._is_own_gain(decision, swings[decision])
            share = 2 if decision.prompt is None else 1 if is_disputed else 0 if is_idle else 0.5
            room = 1 - decision.after.chances[decision.seat] if decision.after.chances else 1
            stake = max(min(cost or 0, room), -(cost or 0) / 4)
            return stake + share * abs(swings[decision]), is_disputed, decision.before.entry

        found.decisions = len(decisions)
        for decision in sorted(decisions, key=lambda each: abs(swings[each]), reverse=True):
            if budget.spent > _SIFTED:
                break
            judge.advise(decision, "cpu")
            judge.weigh(decision, _SIFTING_WORLDS, budget.until(budget.spent + _SIFTING_SHARE))
            found.weighed += 1
            self._on_progress(0.2 + 0.3 * found.weighed / len(decisions))
        ranked = sorted(decisions, key=lambda each: weight(each, each.cost), reverse=True)
        finalists = list(dict.fromkeys([*ranked[:_FINALISTS], *_costliest(ranked, lambda d: d.cost)]))
        judged: list[Decision] = []
        for decision in finalists:
            if budget.spent < 1 - _FINAL_SHARE or len(judged) < _KEY_MOVES:
                judge.advise(decision, "hard" if budget.spent < 1 - 2 * _FINAL_SHARE else "cpu")
                judge.weigh(decision, _FINAL_WORLDS, budget.until(budget.spent + _FINAL_SHARE))
                judged.append(decision)
                self._on_progress(0.5 + 0.5 * len(judged) / len(finalists))
        best = sorted(judged, key=lambda each: weight(each, each.sure_cost), reverse=True)[:_KEY_MOVES]
        found.key_moves = sorted(map(self._key_move, best), key=lambda each: each.entry)
        found.costliest = [self._key_move(d) for d in _costliest(judged, lambda d: d.sure_cost) if d not in best]

    def _swing(self, decision: Decision) -> float:
        """How far the seat's chance moved, the dice aside. Without odds its lead does, as a share of the widest."""
        before, after, seat = decision.before, decision.after, decision.seat
        if before.chances:
            return after.chances[seat] - before.chances[seat] - self._luck_in(decision)
        widest = max(abs(_lead(each, seat)) for each in (self._moments[-1], before, after))
        return 1.0 if decision.prompt is None else (_lead(after, seat) - _lead(before, seat)) / max(1, 2 * widest)

    def _is_own_gain(self, decision: Decision, swing: float) -> bool:
        """Not that of the dice, of a rival's sealed order, or of an ending that the odds had not foreseen."""
        is_shared = decision.moments[-1].is_random or any(each and each.secret for each in decision.played)
        return swing > 0 and not is_shared and decision.after is not self._moments[-1]

    def _luck_in(self, decision: Decision) -> float:
        ends = (decision.before, decision.after)
        first, last = (bisect(self._moments, each.entry, key=attrgetter("entry")) for each in ends)
        return sum(each.luck[decision.seat] for each in self._moments[first:last] if each.luck)

    def _key_move(self, decision: Decision) -> KeyMove:
        return KeyMove(
            seat=decision.seat,
            entry=decision.moments[0].entry,
            before=self._point(decision.before),
            after=self._point(decision.after),
            played=self._judge.commands_of(decision),
            ending="leave" if decision.prompt is None else "" if decision.played[-1] else "timeout",
            advised=[] if decision.is_agreed else list(decision.advised),
            is_agreed=decision.is_agreed,
            cost=None if decision.cost is None else _percent(decision.sure_cost),
            luck=_percent(self._luck_in(decision)),
        )

    def _point(self, moment: Moment) -> Point:
        known = moment.chances if self._found.basis == "chances" else []
        chances = [min(99, max(1, _percent(each))) if 0 < each < 1 else _percent(each) for each in known]
        return Point(
            step=moment.step, turn=moment.turn, chances=chances, scores=moment.scores, standings=moment.standings
        )


def _costliest(decisions: Sequence[Decision], cost: Callable[[Decision], float | None]) -> list[Decision]:
    """One for each seat that has lost anything."""
    costly = sorted((each for each in decisions if (cost(each) or 0) > 0), key=lambda each: cost(each) or 0)
    return list({each.seat: each for each in costly}.values())


def _lead(moment: Moment, seat: int) -> int:
    scores = [each or 0 for each in moment.scores]
    return scores.pop(seat) - max(scores, default=0)


def _percent(share: float) -> int:
    return round(100 * share)
