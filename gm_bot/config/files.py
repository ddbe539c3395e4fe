"""Internal: the files that the operator names. What is wrong with one is a `ValueError` that says why."""

import os
import re
from pathlib import Path

_LARGEST_FILE = 1_000_000


def as_in_a_shell(text: str) -> Path:
    """With `~` and `$NAME` filled in. A relative path starts at the working folder."""
    if "\0" in text:
        raise ValueError("a path cannot hold a NUL character")
    meant = os.path.expanduser(os.path.expandvars(text))  # noqa: PTH111, since Path would lose the "./" of "./~"
    if os.path.lexists(text):
        # Otherwise a database in a folder that is really called "~" would be passed over for a new, empty one.
        if not os.path.lexists(meant):
            raise ValueError(f"{text} means {meant}, but its data is in {Path(text).absolute()}. Move it there")
    elif unknown := re.search(r"^~[^/]*|\$\{?[A-Za-z_]\w*\}?", meant):
        raise ValueError(f"{unknown[0]}, in {text}, stands for nothing here. Write the path in full")
    return Path(meant)


def read_text(path: Path) -> str:
    try:
        with open(path, "rb", opener=_without_waiting) as stream:
            raw = stream.read(_LARGEST_FILE + 1)
        if len(raw) > _LARGEST_FILE:
            raise ValueError(f"{path} is over 1 MB")
        return raw.decode("utf-8-sig")
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} of {path} is not UTF-8 text. Save it again as UTF-8") from None


def _without_waiting(path: str, flags: int) -> int:
    """Opening a pipe that nobody writes to would hold up a reload, and so the whole bot, for ever."""
    if os.name != "posix":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor
