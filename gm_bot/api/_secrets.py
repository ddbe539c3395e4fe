"""What is secret is declared on the state's fields. Views, imagined worlds and twin worlds follow from that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from pydantic import BaseModel

from gm_bot.api._hands import Hands
from gm_bot.api._models import assembled, copied, fields_copied

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True, slots=True, eq=False)
class Secret:
    """Marks a field of the state, at any depth: `cups: Annotated[list[list[int]], Secret("cup", among=range(1, 7))]`.

    A field that holds several facts may have a `Secret` for each, whose `draw` changes only that one.
    """

    fact: str
    """Its name for `Play.reveal`: "cup/1" is seat 1's, and "cup" is everybody's."""
    _: KW_ONLY
    owner: Literal["seat", "holder", "nobody"] = "seat"
    """Who sees it: the field is a list or dict by "seat", or its model sits in one and the "holder" does."""
    among: Sequence[Any] = ()
    """What the value, or each item of it, may be."""
    draw: Callable[[Any, Any, Random], Any] | None = None
    """In place of `among`: from the state, the owner's seat and a random source, a value that fits what is public."""
    shown: Callable[[Any], Any] | None = None
    """What others see in its place. Otherwise a list keeps its length, a number is 0, text "?" and the rest None."""

    def is_drawn(self) -> bool:
        return bool(self.draw or self.among)


# `Hands` says for itself how it is dealt again, so these only hide it.
_HELD, _STOCK = Secret(""), Secret("", owner="nobody")


class Place(NamedTuple):
    """Where one owner's secret lies: `within[key]`."""

    secret: Secret
    owner: int | None
    within: Any
    key: Any

    @property
    def fact(self) -> str:
        return self.secret.fact if self.owner is None else f"{self.secret.fact}/{self.owner}"

    def redraw(self, state: BaseModel, rng: Random) -> None:
        draw, value = self.secret.draw, self.within[self.key]
        among = self.secret.among
        self.within[self.key] = draw(state, self.owner, rng) if draw else _each(value, lambda _: rng.choice(among))


def seen_by(state: BaseModel, seat: int | None, view_type: type[M], /, **more: Any) -> M:
    """A view: copies of the state's fields of the same names, with each `Secret` that is not the seat's hidden.

    `more` gives the view's other fields.
    """
    values = fields_copied(state, _shared(type(state), view_type, tuple(more)))
    if secrets_in(type(state)):
        for secret, _, within, key in _unseen(values, type(state), seat, None):
            within[key] = secret.shown(within[key]) if secret.shown else _each(within[key], _blank)
    return _built(view_type, values, more)


def imagined(view: BaseModel, seat: int | None, rng: Random, state_type: type[M], /, **more: Any) -> M:
    """A state: copies of the view's fields of the same names, with each `Secret` that is not the seat's drawn.

    `more` gives the state's other fields. `Hands`, and secrets with neither `among` nor `draw`, are left as they are.
    """
    state = _built(state_type, fields_copied(view, _shared(type(view), state_type, tuple(more))), more)
    if secrets_in(state_type):
        for place in unseen_by(state, seat):
            if place.secret.is_drawn():
                place.redraw(state, rng)
    return state


def unseen_by(state: BaseModel, seat: int | None) -> Iterator[Place]:
    """The secrets that are kept from a seat, in a copy of a state that may be changed through them."""
    return _unseen(state.__dict__, type(state), seat, None)


@cache
def secrets_in(kind: type[BaseModel]) -> tuple[Secret, ...]:
    """Those of the model and of every model within it."""
    models = _models_in(kind, set())
    return tuple(dict.fromkeys(each for model in models for name in model.model_fields for each in _on(model, name)))


def _unseen(values: dict[str, Any], kind: type[BaseModel], seat: int | None, holder: Any) -> Iterator[Place]:
    for name, secrets in _fields_to_visit(kind):
        if name in values and not secrets:
            yield from _inside(values, name, seat, holder)
        for secret in secrets if name in values else ():
            if secret.owner == "nobody":
                yield Place(secret, None, values, name)
            elif secret.owner == "seat":
                by_seat = _opened(values, name)
                yield from (Place(secret, owner, by_seat, owner) for owner in _keys(by_seat) if owner != seat)
            elif not isinstance(holder, int):
                raise TypeError(f'{kind.__name__} is in no list or dict by seat, so "{name}" has no holder')
            elif holder != seat:
                yield Place(secret, holder, values, name)


def _inside(within: Any, key: Any, seat: int | None, holder: Any) -> Iterator[Place]:
    value = within[key]
    if isinstance(value, BaseModel):
        if value.model_config.get("frozen"):  # a copy of a state shares it with the original
            value = within[key] = value.model_copy(deep=True)
        yield from _unseen(value.__dict__, type(value), seat, holder)
    elif isinstance(value, list | dict | tuple):
        for each in _keys(items := _opened(within, key)):
            yield from _inside(items, each, seat, each if holder is None else holder)


def _opened(within: Any, key: Any) -> Any:
    if not isinstance(within[key], list | dict | None):
        raise TypeError(f'"{key}" holds secrets by seat, so it must be a list or a dict')
    return within[key] or []


def _keys(items: list[Any] | dict[Any, Any]) -> Sequence[Any]:
    return list(items) if isinstance(items, dict) else range(len(items))


def _each(value: Any, change: Callable[[Any], Any]) -> Any:
    """The same shape, with each item changed."""
    if type(value) in (list, tuple):
        return type(value)([_each(item, change) for item in value])
    if isinstance(value, dict):
        return {key: _each(item, change) for key, item in value.items()}
    return None if value is None else change(value)


def _blank(value: object) -> object:
    return "?" if isinstance(value, str) else type(value)() if type(value) in (int, float, bool) else None


def _built(kind: type[M], values: dict[str, Any], more: dict[str, Any]) -> M:
    values |= copied(more)
    names = _names(kind)
    if values.keys() != set(names):
        if unknown := values.keys() - set(names):
            raise TypeError(f"{kind.__name__} has no field {min(unknown)}")
        return kind.model_construct(**values)
    model: M = assembled(kind, {name: values[name] for name in names})
    return model


@cache
def _names(kind: type[BaseModel]) -> tuple[str, ...]:
    return tuple(kind.model_fields)


@cache
def _shared(source: type[BaseModel], target: type[BaseModel], given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in target.model_fields if name in source.model_fields and name not in given)


def _on(kind: type[BaseModel], name: str) -> tuple[Secret, ...]:
    if issubclass(kind, Hands) and name in ("held", "stock"):
        return (_HELD if name == "held" else _STOCK,)
    field = kind.model_fields[name]
    if _has_mark(field.annotation):
        raise TypeError(f'Secret must mark the whole of "{name}", as in Annotated[list[int], Secret(...)]')
    return tuple(each for each in field.metadata if isinstance(each, Secret))


def _has_mark(annotation: object) -> bool:
    return isinstance(annotation, Secret) or any(map(_has_mark, get_args(annotation)))


@cache
def _fields_to_visit(kind: type[BaseModel]) -> list[tuple[str, tuple[Secret, ...]]]:
    return [
        (name, _on(kind, name))
        for name, field in kind.model_fields.items()
        if _on(kind, name) or any(map(secrets_in, _models_in(field.annotation, set())))
    ]


def _models_in(annotation: Any, met: set[type]) -> list[type[BaseModel]]:
    if get_args(annotation) or not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        parts = list(get_args(annotation))
        return [model for part in parts for model in _models_in(part, met)]
    if annotation in met:
        return []
    met.add(annotation)
    fields = annotation.model_fields.values()
    return [annotation, *(model for field in fields for model in _models_in(field.annotation, met))]
