"""Twins for a game that writes none: from the `Hands` in its state, and from `imagine`."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from pydantic import BaseModel

from gm_bot.api import Hands, Move, Refusal, Rules, Twin
from gm_bot.engine.choices import filled_at_random
from gm_bot.engine.selfplay import SelfPlay

_IMAGINED = 3  # several, since a rival's move is legal in few of them


def writes_twins(game: SelfPlay) -> bool:
    return type(game.rules).twins is not Rules.twins


def twins_of(
    game: SelfPlay, state: BaseModel, viewer: int | None, mover: int | None, move: Move | None, rng: Random
) -> list[Twin[Any]]:
    rules = game.rules
    if writes_twins(game):
        return list(rules.twins(state, viewer, mover, move, rng))
    twins = []
    if any(_hands_in(state)):
        # A full shuffle shows a faint leak; one swap leaves more of the step as it was.
        redealt = (_redealt(state, viewer, mover, move, most, rng) for most in (None, 2))
        twins += [each for each in redealt if _keeps_invariants(game, each.state)]
    if type(rules).imagine is not Rules.imagine and viewer is not None:
        view = rules.view(state, viewer)
        twins += [Twin("all that `imagine` draws", rules.imagine(view, rng)) for _ in range(_IMAGINED)]
    if twins and move and move.secret and mover is not None and mover != viewer:
        view = rules.view(state, mover)
        uses = list(move.legal(view, mover))
        text = filled_at_random(rng.choice(uses), rng) if uses else move.sample(view, len(game.players), rng)
        try:
            other = game.parser(mover).parse(text or "")
        except Refusal:
            return twins
        twins += [Twin("a secret move", state, other)] if type(other) is type(move) else []
    return twins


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
    return Twin("the unseen cards", twin, other)


def _with_cards(data: object, renamed: dict[str, str]) -> object:
    if isinstance(data, dict):
        return {key: _with_cards(value, renamed) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_cards(value, renamed) for value in data]
    return renamed.get(data, data) if isinstance(data, str) else data


def _keeps_invariants(game: SelfPlay, state: BaseModel) -> bool:
    try:
        game.rules.check(state)
    except AssertionError:
        return False
    return True
