"""The twin-worlds test: if two worlds differ only in a secret, whoever may not know it must get the same from both."""

from collections import Counter
from random import Random
from typing import Any

from gm_bot.api import Move, Query, Refusal, Twin
from gm_bot.engine.match import Action, Match, Outcome, Snapshot
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.testing._rough_play import RoughPlay

Observed = dict[str, object]


class TwinWorlds:
    def __init__(self, game: RoughPlay, rng: Random) -> None:
        self._game = game
        self._rng = rng
        self.compared: Counter[str] = Counter()  # steps compared with no excuse, by kind of fact

    def play(self, share: float) -> None:
        """Play the game out, comparing worlds at that share of its steps."""
        game = self._game
        before = game.match.snapshot
        for step in game.steps():
            if self._rng.random() < share:
                viewer = self._rng.choice([None, *range(len(game.players))])
                self._compare(before, viewer, step.action)
                if probe := self._probe(before, viewer):
                    self._compare(before, viewer, probe)
            before = game.match.snapshot

    def _probe(self, snapshot: Snapshot, viewer: int | None) -> Action | None:
        """Something else that could happen here: a resignation, or a move by the viewer that may be refused."""
        game, rng = self._game, self._rng
        if viewer is None or rng.random() < 0.1:
            return Action(kind="leave", seat=rng.randrange(len(game.players)))
        form = rng.choice([form for form in game.rules.commands if issubclass(form, Move)])
        text = form.sample(self._load(snapshot).view(viewer), len(game.players), rng)
        try:
            move = game.parser(viewer).parse(text or "")
        except Refusal:
            return None
        return Action.of_move(viewer, move) if isinstance(move, Move) else None

    def _compare(self, snapshot: Snapshot, viewer: int | None, action: Action) -> None:
        real = self._load(snapshot)
        move = real.move_of(action) if action.kind == "move" else None
        twins = list(self._game.rules.twins(self._load(snapshot).state, viewer, action.seat, move, self._rng))
        if not twins:
            return
        queries = self._queries(real, viewer)
        with_computer = self._rng.random() < 0.1  # it takes far longer than the rest
        before = _standing(real, viewer, queries, with_computer)
        after, outcome = _step(real, viewer, action, queries)
        for twin in twins:
            other = self._load(Snapshot(snapshot.version, twin.state.model_dump_json(), snapshot.counters))
            twin_action = action
            if twin.move is not None and action.seat is not None:
                assert action.seat != viewer or twin.move == move, "a twin cannot change the viewer's own move"
                twin_action = Action.of_move(action.seat, twin.move)
            if other.snapshot == snapshot and twin_action == action:
                continue
            self._require_same(
                before, _standing(other, viewer, queries, with_computer), viewer, twin, "before any step"
            )
            twin_after, twin_outcome = _step(other, viewer, twin_action, queries)
            if action.seat != viewer and (outcome is None or twin_outcome is None):
                continue  # someone else's move is not legal in both worlds, so they are not twins
            reveals = [reveal for done in (outcome, twin_outcome) if done for reveal in done.reveals]
            if (real.result and other.result) or {(twin.fact, None), (twin.fact, viewer)} & set(reveals):
                continue
            self._require_same(after, twin_after, viewer, twin, f"after {action!r}")
            self.compared[twin.fact.partition("/")[0]] += 1

    def _require_same(self, real: Observed, other: Observed, viewer: int | None, twin: Twin[Any], when: str) -> None:
        name = "a spectator" if viewer is None else self._game.names[viewer]
        for aspect in real | other:
            assert real.get(aspect) == other.get(aspect), (
                f'The secret "{twin.fact}" leaks to {name} through {aspect}, {when}:\n'
                f"  real: {real.get(aspect)!r}\n  twin: {other.get(aspect)!r}"
            )

    def _load(self, snapshot: Snapshot) -> Match:
        return Match(self._game.rules, self._game.match.seed).load(snapshot)

    def _queries(self, match: Match, viewer: int | None) -> list[Query]:
        return sample_queries(self._game, match, viewer, self._rng)


def sample_queries(game: SelfPlay, match: Match, viewer: int | None, rng: Random) -> list[Query]:
    """A random use of each query that the viewer may send."""
    queries = []
    view = match.view(viewer)
    for form in game.rules.commands:
        if issubclass(form, Query) and not (form.personal and viewer is None):
            try:
                query = game.parser(viewer).parse(form.sample(view, len(game.players), rng) or "")
            except Refusal:
                continue
            if isinstance(query, Query) and not (query.personal and viewer is None):
                queries.append(query)
    return queries


def answer_or_refusal(match: Match, viewer: int | None, query: Query) -> list[str]:
    try:
        return match.rules.answer(match.view(viewer), query)
    except Refusal as refusal:
        return [str(refusal)]


def _standing(match: Match, viewer: int | None, queries: list[Query], with_computer: bool = False) -> Observed:
    view = match.view(viewer)
    visible = [prompt for prompt in match.prompts.values() if prompt.seat == viewer or not prompt.hidden]
    asked = [match.ask(prompt) for prompt in visible if prompt.seat == viewer or prompt.public]
    return {
        "the view": view.model_dump(mode="json"),
        "the turn label": match.turn,
        "status": match.rules.status(view),
        "who is awaited": [(p.seat, p.decision, p.seconds, p.turn_seconds) for p in visible],
        "a prompt": asked,
        "help": [prompt.moves for prompt in visible if prompt.seat == viewer],
        "the choices": [list(match.rules.choices(view, prompt)) for prompt in visible if prompt.seat == viewer],
        "a computer's move": [
            match.rules.players["cpu"](view, prompt, Random(0))
            for prompt in match.prompts_of(viewer if viewer is not None else -1)[:1]
            if with_computer and "cpu" in match.rules.players
        ],
        "the table's timer": match.timer,
        "the end of the game": match.result is not None,
        "a query": [answer_or_refusal(match, viewer, query) for query in queries],
    }


def _step(match: Match, viewer: int | None, action: Action, queries: list[Query]) -> tuple[Observed, Outcome | None]:
    asked = set(match.prompts)
    try:
        outcome = match.perform(action)
    except Refusal as refusal:
        return {"a refusal": str(refusal)}, None
    return {
        "the lines": [message for message in outcome.messages if message.seat in (None, viewer)],
        "restarted clocks": [
            key not in asked for key, prompt in match.prompts.items() if prompt.seat == viewer or not prompt.hidden
        ],
        **_standing(match, viewer, queries),
    }, outcome
