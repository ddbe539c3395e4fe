"""The refusal that the rules raise where they cannot say what to type instead."""

from gm_bot.api import Refusal


class BareRefusal(Refusal):
    """A refusal that gives only the cause. Whoever catches it, or else the host, adds a command that would work."""
