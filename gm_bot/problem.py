"""Internal: how faults are reported."""

import traceback

_shows_all = False


class Problem(Exception):
    """Something that the operator can mend. The message gives the cause and the cure, and needs no traceback."""


def show_whole_exceptions() -> None:
    """For a game's author at their own terminal, where no secret needs keeping."""
    global _shows_all
    _shows_all = True


def with_detail(error: BaseException) -> str:
    """The message of an exception that holds no secret; an author gets its frames too."""
    return where_raised(error) if _shows_all else str(error)


def where_raised(error: BaseException) -> str:
    """An exception's type and frames. Its message is left out, because it could quote a bid or a hand."""
    if _shows_all:
        return "".join(traceback.format_exception(error)).rstrip()
    frames = traceback.extract_tb(error.__traceback__)
    places = "".join(f"\n  {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames)
    return f"{type(error).__name__}{places}"
