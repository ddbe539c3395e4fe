"""Finds leaks of what a step draws, by playing it again with one draw changed."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from gm_bot.api import Refusal, Twin
from gm_bot.engine.match import Action, Outcome, Snapshot
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.testing._free_twins import LooseTwin, declared_facts, keeps_invariants, names_its_secrets, twins_of
from gm_bot.testing._observing import Viewer, heard, is_excused, require_same, revealed_to
from gm_bot.testing._other_dice import (
    NudgedMatch,
    differences,
    draws_to_change,
    holds_the_draw,
    values_in,
    with_values,
)

_OTHER_OPENINGS = 60
_OTHER_STEPS = 6
_TWINS_SAMPLED = 6  # times, to learn which parts of a state are secret
_KEPT = 12  # of the latest hidden draws, as twins for later steps


@dataclass
class _World:
    match: NudgedMatch
    outcome: Outcome
    viewers: list[Viewer]

    @cached_property
    def views(self) -> dict[Viewer, str]:
        return {viewer: self.match.view(viewer).model_dump_json() for viewer in self.viewers}


class SecretDraws:
    def __init__(self, game: SelfPlay, rng: Random) -> None:
        self._game = game
        self._rng = rng
        self._viewers: list[Viewer] = [None, *range(len(game.players))]
        self._is_named = names_its_secrets(game.rules)
        # For each: who could not see it, and the real and the other value at each path that it changed.
        self._hidden: deque[tuple[list[Viewer], dict[str, tuple[object, object]]]] = deque(maxlen=_KEPT)

    def compare(self, before: Snapshot | None, action: Action | None) -> None:
        """With no action, the step is `setup`."""
        real = self._replay(before, action, None)
        draws, when = real.match.draws, f"after {action!r}" if action else "in setup"
        if real.match.result or not draws:
            return
        others = []
        for changed in draws_to_change(draws, _OTHER_STEPS if action else _OTHER_OPENINGS, self._rng):
            try:
                other = self._replay(before, action, changed)
            except Refusal:
                continue
            if not other.match.result:
                others.append((changed, other))
                self._compare_lines(real, other, changed, before, when)
        if not self._is_named:
            self._compare_views(real, others, when)

    def twins(self, snapshot: Snapshot, viewer: Viewer) -> Iterator[Twin[Any]]:
        """For a game that names no secrets: the state, had an earlier draw that the viewer did not see been another."""
        rules, values = self._game.rules, values_in(snapshot.state)
        standing = [
            changes
            for blind, changes in self._hidden
            if viewer in blind and all(values.get(path) == real for path, (real, _) in changes.items())
        ]
        for changes in self._rng.sample(standing, min(_TWINS_SAMPLED, len(standing))):
            others = {path: other for path, (_, other) in changes.items()}
            real, twin = map(
                rules.state_type.model_validate_json, (snapshot.state, with_values(snapshot.state, others.get))
            )
            if keeps_invariants(self._game, twin) and rules.view(twin, viewer) == rules.view(real, viewer):
                yield LooseTwin("an earlier draw", twin)

    def _compare_lines(self, real: _World, other: _World, changed: int, before: Snapshot | None, when: str) -> None:
        """A draw that changes only what is secret from a viewer must not change what they are told."""
        states, draw = [each.match.snapshot.state for each in (real, other)], real.match.draws[changed]
        for viewer in self._viewers:
            told = [heard(each.outcome, viewer) for each in (real, other)]
            if told[0] == told[1] or real.views[viewer] != other.views[viewer]:
                continue
            facts, paths = self._disclosed(viewer, real, other, changed), differences(*states)
            if draw.purpose in facts or not paths:
                continue
            old = values_in(before.state) if before else {}
            if all(isinstance(old.get(path), int | float) for path in paths) and not (
                all(map(old.get, paths)) and holds_the_draw(states, [draw, other.match.draws[changed]])
            ):  # a die thrown in the open may add to a secret amount
                told = [[line for line in lines if line.seat is not None] for lines in told]
            if told[0] != told[1] and self._is_secret(paths, viewer, real, other, facts):
                lines, twin_lines = ({"the lines": each} for each in told)
                require_same(self._game, lines, twin_lines, viewer, f"a draw from {draw.stream}", when)

    def _compare_views(self, real: _World, others: list[tuple[int, _World]], when: str) -> None:
        """Nothing says whose each draw is, so the views must agree with each other on that."""
        hidden: set[tuple[str, Viewer]] = set()
        shown: dict[tuple[str, Viewer], _World] = {}
        for changed, other in others:
            draws = [each.match.draws[changed] for each in (real, other)]
            seeing = [viewer for viewer in self._viewers if real.views[viewer] != other.views[viewer]]
            blind = [viewer for viewer in self._viewers if viewer not in seeing]
            if None in seeing and blind:
                self._fail(real, other, None, f"a draw from {draws[0].stream}, which a seat does not see", when)
            self._keep(real, other, blind)
            for viewer in self._viewers:
                if heard(real.outcome, viewer) != heard(other.outcome, viewer):
                    continue
                views = [real.views[viewer], other.views[viewer]]
                is_kept_back = draws[0].purpose not in self._disclosed(viewer, real, other, changed)
                if seeing and viewer in blind:
                    hidden.add((draws[0].purpose, viewer))
                elif len(seeing) > 1 and is_kept_back and holds_the_draw(views, draws):
                    shown[draws[0].purpose, viewer] = other
        for (purpose, viewer), other in shown.items():
            if (purpose, viewer) in hidden:
                self._fail(real, other, viewer, f"a draw from {purpose}, whose other draws are hidden", when)

    def _fail(self, real: _World, other: _World, viewer: Viewer, fact: str, when: str) -> None:
        view, twin_view = ({"the view": each.views[viewer]} for each in (real, other))
        require_same(self._game, view, twin_view, viewer, fact, when)

    def _keep(self, real: _World, other: _World, blind: list[Viewer]) -> None:
        values, others = (values_in(each.match.snapshot.state) for each in (real, other))
        unaware = [viewer for viewer in blind if heard(real.outcome, viewer) == heard(other.outcome, viewer)]
        if unaware and values != others and values.keys() == others.keys():
            changes = {path: (value, others[path]) for path, value in values.items() if value != others[path]}
            self._hidden.append((unaware, changes))

    def _disclosed(self, viewer: Viewer, real: _World, other: _World, changed: int) -> set[str]:
        """To reveal a declared secret says nothing of what is drawn for it afterwards."""
        declared, start = declared_facts(self._game.rules), real.match.draws[changed].reveals_before
        later = (Outcome(reveals=each.outcome.reveals[start:]) for each in (real, other))
        every = revealed_to(viewer, real.outcome, other.outcome)
        return revealed_to(viewer, *later) | {fact for fact in every if fact.partition("/")[0] not in declared}

    def _is_secret(self, paths: set[str], viewer: Viewer, real: _World, other: _World, facts: set[str]) -> bool:
        """Whether the viewer's twins vary those parts of the state, or, failing any, another's view alone has them."""
        snapshot, kept, revealed = real.match.snapshot, set[str](), set[str]()
        for _ in range(_TWINS_SAMPLED):
            state = self._game.rules.state_type.model_validate_json(snapshot.state)
            for twin in twins_of(self._game, state, viewer, None, None, self._rng):
                varied = revealed if is_excused(twin.fact, facts) else kept
                varied |= differences(snapshot.state, twin.state.model_dump_json())
        if kept or self._is_named:
            return paths <= kept - revealed
        return real.views != other.views

    def _replay(self, snapshot: Snapshot | None, action: Action | None, changed: int | None) -> _World:
        game = self._game
        match = NudgedMatch(game.rules, game.match.seed, changed, self._rng)
        if snapshot and action:
            return _World(match, match.load(snapshot).perform(action), self._viewers)
        return _World(match, match.begin(len(game.players), game.options), self._viewers)
