"""The twin-worlds test: if two worlds differ only in a secret, whoever may not know it must get the same from both."""

from collections import Counter
from random import Random

from gm_bot.api import Move, Query, Refusal
from gm_bot.api._play import Message
from gm_bot.engine.match import Action, Match, Outcome, Snapshot, takes_leavers_out
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.testing._free_twins import twins_of, writes_twins
from gm_bot.testing._other_dice import NudgedMatch, amounts_in, differences
from gm_bot.testing._rough_play import RoughPlay

Observed = dict[str, object]
_VIEW = "the view"
_OTHER_OPENINGS = 60
_OTHER_STEPS = 3
_TWINS_SAMPLED = 6  # times, to learn which parts of a state are secret


class TwinWorlds:
    def __init__(self, game: RoughPlay, rng: Random) -> None:
        self._game = game
        self._rng = rng
        self.compared: Counter[str] = Counter()  # steps compared with no excuse, by kind of fact

    def play(self, share: float) -> None:
        """Play the game out, comparing worlds at that share of its steps."""
        game = self._game
        viewers = [None, *range(len(game.players))]
        before = game.match.snapshot
        self._compare_dice(None, None, viewers, _OTHER_OPENINGS)
        for step in game.steps():
            if game.match.counters != before.counters and self._rng.random() < 2 * share:
                self._compare_dice(before, step.action, viewers, _OTHER_STEPS)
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
            standing = _standing(other, viewer, queries, with_computer)
            self._require_same(before, standing, viewer, twin.fact, "before any step")
            twin_after, twin_outcome = _step(other, viewer, twin_action, queries)
            if action.seat != viewer and (outcome is None or twin_outcome is None):
                continue  # someone else's move is not legal in both worlds, so they are not twins
            facts = _revealed_to(viewer, outcome, twin_outcome)
            if (real.result and other.result) or twin.fact in facts:
                continue
            # A free twin differs in many facts at once, so whatever the step shows excuses it.
            is_shown = outcome and twin_outcome and (facts or after[_VIEW] != twin_after[_VIEW])
            if is_shown and not writes_twins(self._game):
                continue
            self._require_same(after, twin_after, viewer, twin.fact, f"after {action!r}")
            self.compared[twin.fact.partition("/")[0]] += 1

    def _compare_dice(
        self, snapshot: Snapshot | None, action: Action | None, viewers: list[int | None], tries: int
    ) -> None:
        """A draw that changes only what is secret from a viewer must not change what they are told.

        With no action, the step is `setup`.
        """
        real, outcome = self._replay(snapshot, action, None)
        if real.result or not real.draws:
            return
        amounts = amounts_in(snapshot.state) if snapshot else set()
        for _ in range(tries):
            changed = self._rng.randrange(len(real.draws))
            try:
                other, other_outcome = self._replay(snapshot, action, changed)
            except Refusal:
                continue
            stream = real.draws[changed]
            for viewer in viewers:
                facts = _revealed_to(viewer, outcome, other_outcome)
                if stream.partition("/")[0] in facts:
                    continue
                told, twin_told = (_heard(each, viewer) for each in (outcome, other_outcome))
                if told == twin_told or other.result or real.view(viewer) != other.view(viewer):
                    continue
                paths = differences(real.snapshot.state, other.snapshot.state)
                if paths <= amounts:  # a die thrown in the open may add to a secret amount
                    told, twin_told = ([line for line in each if line.seat is not None] for each in (told, twin_told))
                if paths and paths <= self._secret_paths(real, viewer, facts):
                    fact, when = f"a draw from {stream}", f"after {action!r}" if action else "in setup"
                    self._require_same({"the lines": told}, {"the lines": twin_told}, viewer, fact, when)

    def _replay(
        self, snapshot: Snapshot | None, action: Action | None, changed: int | None
    ) -> tuple[NudgedMatch, Outcome]:
        game = self._game
        match = NudgedMatch(game.rules, game.match.seed, changed, self._rng)
        if snapshot and action:
            return match, match.load(snapshot).perform(action)
        return match, match.begin(len(game.players), game.options)

    def _secret_paths(self, match: Match, viewer: int | None, facts: set[str]) -> set[str]:
        """The parts of the state that the viewer's twins vary, less those of the facts that were revealed."""
        kept, revealed = set[str](), set[str]()
        for _ in range(_TWINS_SAMPLED):
            for twin in twins_of(self._game, self._load(match.snapshot).state, viewer, None, None, self._rng):
                paths = revealed if twin.fact in facts else kept
                paths |= differences(match.snapshot.state, twin.state.model_dump_json())
        return kept - revealed

    def _require_same(self, real: Observed, other: Observed, viewer: int | None, fact: str, when: str) -> None:
        name = "a spectator" if viewer is None else self._game.names[viewer]
        for aspect in real | other:
            assert real.get(aspect) == other.get(aspect), (
                f'The secret "{fact}" leaks to {name} through {aspect}, {when}:\n'
                f"  real: {real.get(aspect)!r}\n  twin: {other.get(aspect)!r}\n"
                "If the rules do disclose it, keep it in the view or say so with `play.reveal`."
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
        _VIEW: view.model_dump(mode="json"),
        "the turn label": match.turn,
        "status": match.rules.status(view),
        "who is awaited": [(p.seat, p.decision, p.seconds, p.turn_seconds) for p in visible],
        "a prompt": asked,
        "help": [prompt.moves for prompt in visible if prompt.seat == viewer],
        "the choices": [] if viewer is None else match.choices_of(viewer),
        "a computer's move": [
            match.rules.players["cpu"](view, prompt, Random(0))
            for prompt in match.prompts_of(viewer if viewer is not None else -1)[:1]
            if with_computer and "cpu" in match.rules.players
        ],
        "the table's timer": match.timer,
        "the end of the game": match.result is not None,
        "a query": [answer_or_refusal(match, viewer, query) for query in queries],
    }


def _revealed_to(viewer: int | None, *outcomes: Outcome | None) -> set[str]:
    return {fact for outcome in outcomes if outcome for fact, to in outcome.reveals if to in (None, viewer)}


def _heard(outcome: Outcome, viewer: int | None) -> list[Message]:
    return [message for message in outcome.messages if message.seat in (None, viewer)]


def _step(match: Match, viewer: int | None, action: Action, queries: list[Query]) -> tuple[Observed, Outcome | None]:
    asked = set(match.prompts)
    try:
        outcome = match.perform(action)
    except Refusal as refusal:
        return {"a refusal": str(refusal)}, None
    return {
        "the lines": _heard(outcome, viewer),
        "restarted clocks": [
            key not in asked for key, prompt in match.prompts.items() if prompt.seat == viewer or not prompt.hidden
        ],
        **_standing(match, viewer, queries),
    }, outcome
