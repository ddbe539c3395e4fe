"""Works out which command a person meant by their own words. It changes nothing.

A wrong move costs far more than a miss. So a line is certain only if it has one reading that accounts for every word,
and a reading is offered only if it keeps every number, name and square.
"""

from gm_bot.language.at_table import read_at_table
from gm_bot.language.grammar import answer_in, is_conditional, is_order
from gm_bot.language.host import read_for_host
from gm_bot.language.reading import Earlier, Reading
from gm_bot.language.starting import Invited, invited_in, read_start

__all__ = [
    "Earlier",
    "Invited",
    "Reading",
    "answer_in",
    "invited_in",
    "is_conditional",
    "is_order",
    "read_at_table",
    "read_for_host",
    "read_start",
]
