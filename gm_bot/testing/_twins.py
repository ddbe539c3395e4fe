"""The twin-worlds test: if two worlds differ only in a secret, whoever may not know it must get the same from both."""

from collections import Counter
from random import Random

from gm_bot.api import Move, Refusal
from gm_bot.engine.match import Action, Match, Snapshot, takes_leavers_out
from gm_bot.testing._free_twins import LooseTwin, twins_of
from gm_bot.testing._observing import VIEW, is_excused, require_same, revealed_to, sample_queries, standing, stepped
from gm_bot.testing._rough_play import RoughPlay
from gm_bot.testing._secret_draws import SecretDraws


class TwinWorlds:
    def __init__(self, game: RoughPlay, rng: Random) -> None:
        self._game = game
        self._rng = rng
        self._draws = SecretDraws(game, rng)
        self.varied: set[str] = set()  # the kinds of fact in which some twin differed
        self.compared: Counter[str] = Counter()  # steps compared with no excuse, by kind of fact

    def play(self, share: float) -> None:
        """Play the game out, comparing worlds at that share of its steps."""
        game = self._game
        viewers = [None, *range(len(game.players))]
        before = game.match.snapshot
        self._draws.compare(None, None)
        for step in game.steps():
            if game.match.counters != before.counters and self._rng.random() < 2 * share:
                self._draws.compare(before, step.action)
            if self._rng.random() < share:
                viewer = self._rng.choice(viewers)
                self._compare(before, viewer, step.action)
                if probe := self._probe(before, viewer):
                    self._compare(before, viewer, probe)
                # Out of turn, most moves are refused before any secret is consulted.
                if self._rng.random() < 0.5 and (probe := self._probe(before, step.action.seat)):
                    self._compare(before, step.action.seat, probe)
            before = game.match.snapshot

    def _probe(self, snapshot: Snapshot, viewer: int | None) -> Action | None:
        """Something else that could happen here: a resignation, or a move by the viewer that may be refused."""
        game, rng = self._game, self._rng
        if viewer is None or rng.random() < 0.1:
            return (
                Action(kind="leave", seat=rng.randrange(len(game.players))) if takes_leavers_out(game.rules) else None
            )
        try:
            move = game.parser(viewer).parse(game.guess(self._load(snapshot), viewer, rng))
        except Refusal:
            return None
        return Action.of_move(viewer, move) if isinstance(move, Move) else None

    def _compare(self, snapshot: Snapshot, viewer: int | None, action: Action) -> None:
        real = self._load(snapshot)
        move = real.move_of(action) if action.kind == "move" else None
        twins = twins_of(self._game, self._load(snapshot).state, viewer, action.seat, move, self._rng)
        twins += self._draws.twins(snapshot, viewer)
        if not twins:
            return
        queries = sample_queries(self._game, real, viewer, self._rng)
        with_computer = self._rng.random() < 0.1  # it takes far longer than the rest
        before = standing(real, viewer, queries, with_computer)
        public = {VIEW: real.view(None).model_dump(mode="json")}
        after, outcome = stepped(real, viewer, action, queries)
        for twin in twins:
            other = self._load(Snapshot(snapshot.version, twin.state.model_dump_json(), snapshot.counters))
            twin_action = action
            if twin.move is not None and action.seat is not None:
                assert action.seat != viewer or twin.move == move, "a twin cannot change the viewer's own move"
                twin_action = Action.of_move(action.seat, twin.move)
            if other.snapshot == snapshot and twin_action == action:
                continue
            twin_before = standing(other, viewer, queries, with_computer)
            require_same(self._game, before, twin_before, viewer, twin.fact, "before any step")
            # A player can watch too, so spectators may see no more than any seat.
            twin_public = {VIEW: other.view(None).model_dump(mode="json")}
            require_same(self._game, public, twin_public, None, twin.fact, "before any step")
            self.varied.add(twin.fact.partition("/")[0])
            twin_after, twin_outcome = stepped(other, viewer, twin_action, queries)
            if action.seat != viewer and (outcome is None or twin_outcome is None):
                continue  # someone else's move is not legal in both worlds, so they are not twins
            facts = revealed_to(viewer, outcome, twin_outcome)
            if (real.result and other.result) or is_excused(twin.fact, facts):
                continue
            is_shown = outcome and twin_outcome and (facts or after[VIEW] != twin_after[VIEW])
            if is_shown and isinstance(twin, LooseTwin):
                continue
            require_same(self._game, after, twin_after, viewer, twin.fact, f"after {action!r}")
            self.compared[twin.fact.partition("/")[0]] += 1

    def _load(self, snapshot: Snapshot) -> Match:
        return Match(self._game.rules, self._game.match.seed).load(snapshot)
