"""The one way for a game to say no."""


class Refusal(Exception):
    """A command that cannot be carried out. The message gives the cause and a command that would work.

    Only the sender reads it. Whatever the rules had changed, rolled or said before raising it is undone.
    """
