"""All that one viewer can learn of a position or a step."""

from collections.abc import Mapping
from random import Random

from gm_bot.api import Query, Refusal
from gm_bot.api._play import Message
from gm_bot.engine.match import Action, Match, Outcome
from gm_bot.engine.players import player_named
from gm_bot.engine.selfplay import SelfPlay

Viewer = int | None
Observed = Mapping[str, object]
VIEW = "the view"


def require_same(game: SelfPlay, real: Observed, other: Observed, viewer: Viewer, fact: str, when: str) -> None:
    name = "a spectator" if viewer is None else game.names[viewer]
    for aspect in {**real, **other}:
        assert real.get(aspect) == other.get(aspect), (
            f'The secret "{fact}" leaks to {name} through {aspect}, {when}:\n'
            f"  real: {real.get(aspect)!r}\n  twin: {other.get(aspect)!r}\n"
            "If the rules do disclose it, say so with `play.reveal`, naming the fact or the purpose of the dice."
        )


def is_excused(fact: str, revealed: set[str]) -> bool:
    """To reveal "cup" is to reveal "cup/0", "cup/1" and the rest."""
    return fact in revealed or fact.partition("/")[0] in revealed


def sample_queries(game: SelfPlay, match: Match, viewer: Viewer, rng: Random) -> list[Query]:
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


def answer_or_refusal(match: Match, viewer: Viewer, query: Query) -> list[str]:
    try:
        return match.rules.answer(match.view(viewer), query)
    except Refusal as refusal:
        return [str(refusal)]


def standing(match: Match, viewer: Viewer, queries: list[Query], with_computer: bool = False) -> Observed:
    view = match.view(viewer)
    visible = [prompt for prompt in match.prompts.values() if prompt.seat == viewer or not prompt.hidden]
    is_own = "cpu" in match.rules.players or "cpu" in match.rules.levels
    normal = player_named(match.rules, "cpu") if with_computer and is_own else None
    asked = [match.ask(prompt) for prompt in visible if prompt.seat == viewer or prompt.public]
    return {
        VIEW: view.model_dump(mode="json"),
        "the turn label": match.turn,
        "status": match.rules.status(view),
        "who is awaited": [(p.seat, p.decision, p.seconds, p.turn_seconds) for p in visible],
        "a prompt": asked,
        "help": [prompt.moves for prompt in visible if prompt.seat == viewer],
        "the choices": [] if viewer is None else match.choices_of(viewer),
        "a computer's move": [
            normal(view, prompt, Random(0))
            for prompt in match.prompts_of(viewer if viewer is not None else -1)[:1]
            if normal
        ],
        "the table's timer": match.timer,
        "the end of the game": match.result is not None,
        "a query": [answer_or_refusal(match, viewer, query) for query in queries],
    }


def revealed_to(viewer: Viewer, *outcomes: Outcome | None) -> set[str]:
    return {fact for outcome in outcomes if outcome for fact, to in outcome.reveals if to in (None, viewer)}


def heard(outcome: Outcome, viewer: Viewer) -> list[Message]:
    return [message for message in outcome.messages if message.seat in (None, viewer)]


def stepped(match: Match, viewer: Viewer, action: Action, queries: list[Query]) -> tuple[Observed, Outcome | None]:
    asked = set(match.prompts)
    try:
        outcome = match.perform(action)
    except Refusal as refusal:
        return {"a refusal": str(refusal)}, None
    return {
        "the lines": heard(outcome, viewer),
        "restarted clocks": [
            key not in asked for key, prompt in match.prompts.items() if prompt.seat == viewer or not prompt.hidden
        ],
        **standing(match, viewer, queries),
    }, outcome
