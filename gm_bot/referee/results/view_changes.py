"""The difference between two JSON documents, so that the journal grows with what changed and not with the board."""

from collections.abc import Iterator
from typing import Any

Path = list[str | int]


def changes_between(old: Any, new: Any) -> list[tuple[Path, Any]]:
    return list(_differences(old, new, []))


def apply_changes(document: dict[str, Any], changes: list[tuple[Path, Any]]) -> None:
    for (*parents, last), value in changes:
        container: Any = document
        for key in parents:
            container = container[key]
        if last == len(container):
            container.append(value)
        else:
            container[last] = value


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if old == new:
        return
    # Only a container that has kept its entries, in their order, is described entry by entry.
    if isinstance(old, dict) and isinstance(new, dict) and (not path or list(new)[: len(old)] == list(old)):
        for key, value in new.items():
            if key not in old:
                yield [*path, key], value
            elif old[key] != value:
                yield from _differences(old[key], value, [*path, key])
    elif isinstance(old, list) and isinstance(new, list) and len(new) >= len(old):
        for index, value in enumerate(new):
            if index >= len(old):
                yield [*path, index], value
            elif old[index] != value:
                yield from _differences(old[index], value, [*path, index])
    else:
        yield path, new
