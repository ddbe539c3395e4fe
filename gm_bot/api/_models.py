"""Quicker ways with pydantic models, since a search makes and changes thousands of states a second."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")
_PLAIN: frozenset[type] = frozenset({int, str, bool, float, type(None), frozenset})
_set = object.__setattr__


class QuickModel(BaseModel):
    """A model whose fields are assigned as plain attributes are, several times as fast. Its JSON is the same."""

    if not TYPE_CHECKING:
        __setattr__ = _set


def copied(value: T) -> T:
    """A deep copy of a state, or of a part of one. Frozen models and named tuples are shared, not copied."""
    kind: type = type(value)
    copy: T = _copier(kind)(value)
    return copy


def assembled(kind: type[Any], values: dict[str, Any]) -> Any:
    """A model from a value for each of its fields, with no validation."""
    if kind.__pydantic_post_init__:
        return kind.model_construct(**values)
    model = object.__new__(kind)
    _set(model, "__dict__", values)
    _set(model, "__pydantic_fields_set__", set(values))
    _set(model, "__pydantic_extra__", None)
    _set(model, "__pydantic_private__", None)
    return model


@cache
def _copier(kind: type[Any]) -> Callable[[Any], Any]:
    if kind is list:
        return lambda items: [item if type(item) in _PLAIN else copied(item) for item in items]
    if kind is tuple:
        return lambda items: tuple([item if type(item) in _PLAIN else copied(item) for item in items])
    if kind is dict:
        return lambda items: {key: item if type(item) in _PLAIN else copied(item) for key, item in items.items()}
    if issubclass(kind, BaseModel) and not kind.model_config.get("frozen"):
        fields = tuple(kind.model_fields)
        return lambda model: assembled(kind, fields_copied(model, fields))
    return (lambda value: value) if issubclass(kind, (BaseModel, tuple, Enum, *_PLAIN)) else deepcopy


def fields_copied(model: BaseModel, names: Iterable[str]) -> dict[str, Any]:
    values = model.__dict__
    return {name: value if type(value := values[name]) in _PLAIN else copied(value) for name in names}
