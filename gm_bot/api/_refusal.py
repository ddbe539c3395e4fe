"""The one way for a game to say no."""

from collections.abc import Sequence

from gm_bot.api._text import listed


class Refusal(Exception):
    """A command that cannot be carried out. Its `str` words all of it for chat.

    Only the sender reads it. Whatever the rules had changed, rolled or said before raising it is undone.
    """

    cause: str
    """Why not, in sentences that suit a page as well as chat: they tell nobody what to send."""
    cures: tuple[str, ...]
    """Whole commands that would work. Without any, the host offers some of the seat's choices."""
    offer: str
    """The one whole command that was probably meant, which the host puts as a question."""

    def __init__(self, cause: str, *, cures: Sequence[str] = (), offer: str = "") -> None:
        self.cause, self.cures, self.offer = cause, tuple(cures), offer
        question = f'Did you mean "{offer}"?' if offer else ""
        commands = listed((f'"{cure}"' for cure in cures), "or")
        super().__init__(" ".join(filter(None, [cause, question, commands and f"You can send {commands}."])))
