"""Internal: how faults are reported."""

import traceback


class Problem(Exception):
    """Something that the operator can mend. The message gives the cause and the cure, and needs no traceback."""


def where_raised(error: BaseException) -> str:
    """An exception's type and frames. Its message is left out, because it could quote a bid or a hand."""
    frames = traceback.extract_tb(error.__traceback__)
    places = "".join(f"\n  {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames)
    return f"{type(error).__name__}{places}"
