"""freezegun, without its search of every loaded module and its look at the stack for each reading of the time."""

import sys
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from freezegun import api, freeze_time

real_monotonic = api.real_monotonic


@contextmanager
def frozen(moment="2030-01-01"):
    """The bot asks the `time` module for the time, so no other module needs its names replaced."""
    with patch.object(api, "call_stack_inspection_limit", 0), freeze_time(moment, ignore=_packages()) as clock:
        yield clock


@cache
def _packages():
    return sorted({name.partition(".")[0] for name in sys.modules})
