"""Where twin worlds come from: declared secrets, `Rules.twins`, and for the rest `Hands` and `imagine`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import BaseModel

from gm_bot.api import Hands, Move, Player, Refusal, Rules, Twin, copied
from gm_bot.api._combinators import arguments_of
from gm_bot.api._secrets import Place, secrets_in, unseen_by
from gm_bot.engine.choices import filled_at_random
from gm_bot.engine.match import AnyRules
from gm_bot.engine.search import can_imagine
from gm_bot.engine.selfplay import SelfPlay

_IMAGINED = 3  # several, since a rival's move is legal in few of them
_TRIES = 4  # at a value that differs and keeps the invariants


@dataclass(frozen=True, slots=True)
class LooseTwin(Twin[Any]):
    """It may differ in many facts, none of them named, so whatever a step shows excuses it."""


def declared_facts(rules: AnyRules) -> set[str]:
    state_type: type = rules.state_type
    return {secret.fact for secret in secrets_in(state_type) if secret.fact}


def names_its_secrets(rules: AnyRules) -> bool:
    return bool(declared_facts(rules)) or type(rules).twins is not Rules.twins


def twins_of(
    game: SelfPlay, state: BaseModel, viewer: int | None, mover: int | None, move: Move | None, rng: Random
) -> list[Twin[Any]]:
    rules = game.rules
    twins = list(rules.twins(copied(state), viewer, mover, move, rng))
    if names_its_secrets(rules) and not declared_facts(rules):
        return twins
    twins += _declared(game, state, viewer, rng)
    if any(_hands_in(state)):
        # A full shuffle shows a faint leak; one swap leaves more of the step as it was.
        redealt = (_redealt(state, viewer, mover, move, most, rng) for most in (None, 2))
        twins += [each for each in redealt if keeps_invariants(game, each.state)]
    if can_imagine(rules) and viewer is not None and not names_its_secrets(rules):
        view = rules.view(state, viewer)
        twins += [LooseTwin("all that `imagine` draws", rules.imagine(view, rng)) for _ in range(_IMAGINED)]
    if move and move.secret and mover is not None and mover != viewer:
        other = _other_move(game, state, mover, move, rng)
        if other and viewer in (*_seats_named(move), *_seats_named(other)):
            return twins  # whoever a private move is addressed to may learn of it
        if other and declared_facts(rules):
            twins.append(Twin(f"{_fact_of(type(move))}/{mover}", state, other))
        elif twins and type(other) is type(move):
            twins.append(LooseTwin("a secret move", state, other))
    return twins


def _declared(game: SelfPlay, state: BaseModel, viewer: int | None, rng: Random) -> Iterator[Twin[Any]]:
    """One for each secret of each other owner."""
    for index, real in enumerate(list(unseen_by(copied(state), viewer))):
        for _ in range(_TRIES if real.secret.fact else 0):
            twin = copied(state)
            place = list(unseen_by(twin, viewer))[index]
            _vary(place, twin, rng)
            if place.within[place.key] != real.within[real.key] and keeps_invariants(game, twin):
                yield Twin(place.fact, twin)
                break


def _vary(place: Place, state: BaseModel, rng: Random) -> None:
    value = place.within[place.key]
    if not place.secret.is_drawn():
        if isinstance(value, list):
            rng.shuffle(value)
        return
    place.redraw(state, rng)
    if not place.secret.draw and isinstance(value, list) and value and rng.random() < 0.5:
        index = rng.randrange(len(value))  # one new item leaves more of the step as it was
        value[index] = place.within[place.key][index]
        place.within[place.key] = value


def _seats_named(move: Move) -> list[int]:
    seats = (getattr(move, name) for name, kind in arguments_of(type(move)).items() if isinstance(kind, Player))
    return [seat for seat in seats if seat is not None]


def _fact_of(form: type[Move]) -> str:
    return form.secret if isinstance(form.secret, str) else form.word


def _other_move(game: SelfPlay, state: BaseModel, mover: int, move: Move, rng: Random) -> Move | None:
    """Another move that keeps the same secret."""
    view, fact = game.rules.view(state, mover), _fact_of(type(move))
    forms = [form for form in game.rules.commands if issubclass(form, Move) and form.secret and _fact_of(form) == fact]
    form = rng.choice([type(move), rng.choice(forms or [type(move)])])
    uses = list(form.legal(view, mover))
    text = filled_at_random(rng.choice(uses), rng) if uses else form.sample(view, len(game.players), rng)
    try:
        other = game.parser(mover).parse(text or "")
    except Refusal:
        return None
    return other if isinstance(other, Move) and type(other) in (*forms, type(move)) else None


def leaves(data: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Each plain value in some JSON, with its path."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, f"{path}/{key}")
    else:
        yield path, data


def _hands_in(value: object) -> Iterator[Hands]:
    if isinstance(value, Hands):
        yield value
    elif isinstance(value, BaseModel | dict | list | tuple):
        parts = vars(value) if isinstance(value, BaseModel) else value
        for part in parts.values() if isinstance(parts, dict) else parts:
            yield from _hands_in(part)


def _redealt(
    state: BaseModel, viewer: int | None, mover: int | None, move: Move | None, most: int | None, rng: Random
) -> Twin[Any]:
    """Cards that the viewer cannot see change places, but for those that an open move or the rest of the state names.

    A rival's secret move names the cards that take the places of its own.
    """
    twin, arguments = state.model_copy(deep=True), move.model_dump(mode="json") if move else {}
    is_secret = move is not None and move.secret and mover != viewer
    in_move = set() if is_secret else {value for _, value in leaves(arguments)}
    mentions = Counter(value for _, value in leaves(state.model_dump(mode="json")))
    mentions -= Counter(value for hands in _hands_in(state) for _, value in leaves(hands.model_dump()))
    renamed: dict[str, str] = {}
    for hands in _hands_in(twin):
        places = [
            (seat, pile, index)
            for seat, pile in [*enumerate(hands.held), (-1, hands.stock)]
            for index, card in enumerate(pile)
            if seat != viewer and card not in mentions and not (seat == mover and card in in_move)
        ]
        places = rng.sample(places, min(most or len(places), len(places)))
        cards = [pile[index] for _, pile, index in places]
        for (seat, pile, index), card in zip(places, cards[1:] + cards[:1], strict=True):
            renamed |= {pile[index]: card} if seat == mover else {}
            pile[index] = card
    other = move.model_validate(_with_cards(arguments, renamed)) if move and is_secret else None
    return LooseTwin("the unseen cards", twin, other)


def _with_cards(data: object, renamed: dict[str, str]) -> object:
    if isinstance(data, dict):
        return {key: _with_cards(value, renamed) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_cards(value, renamed) for value in data]
    return renamed.get(data, data) if isinstance(data, str) else data


def keeps_invariants(game: SelfPlay, state: BaseModel) -> bool:
    try:
        game.rules.check(state)
    except AssertionError:
        return False
    return True
