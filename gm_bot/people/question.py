"""The one thing that a member's `yes` or `no` is for."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Topic = Literal["suggestion", "confirmation", "advice", "invitation", "which", "vote", "prompt"]


class Question(BaseModel):
    """It is stored with its member, so a new field needs a default."""

    model_config = ConfigDict(frozen=True)

    topic: Topic
    table: int | None = None
    channel: str | None = None  # where it is about a channel and no one table
    yes: str = ""  # the command that agrees. A game's prompt has none, since the game reads the answer itself
    no: str = ""  # the command that disagrees, if that does anything
    key: str = ""  # of the prompt or the vote, with which it lapses
    position: str = ""  # of the member's seat when it was put; it lapses when that has changed
    lapses_at: float | None = None
    places: tuple[str, ...] = ()  # the answers to "which?", such as "game 2" or "#club"
    displaces: bool = False  # it took the place of another, whose answer may already have been on its way

    @property
    def has_ended(self) -> bool:
        """Something else has been sent or put since."""
        return self.lapses_at == 0

    def ended(self) -> "Question | None":
        """What is left of it: enough to know that a late `yes` may have been meant for it."""
        return None if self.topic == "prompt" else self.model_copy(update={"lapses_at": 0.0})
