"""What the rules may touch besides their state: dice, and a place to put messages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from gm_bot.api._dice import Dice, ScratchDice


@dataclass(frozen=True, slots=True)
class Message:
    seat: int | None  # None is the channel
    text: str
    block: bool = False  # a line of a board: never joined to others, and in no hurry
    hint: bool = False


def without_stale_hints(messages: list[Message]) -> list[Message]:
    last = {message.seat: message for message in messages if not message.block}
    return [message for message in messages if not message.hint or message is last[message.seat]]


class Play:
    """Handed to the rules for one step. Every message names its audience."""

    is_heard = True
    """False in an imagined game, where the rules may save the time of wording what happens."""

    def __init__(self, streams: Callable[[str], Dice]) -> None:
        self._streams = streams
        self._messages: list[Message] = []
        self._reveals: list[tuple[str, int | None]] = []

    @classmethod
    def scratch(cls, rng: Random) -> "Play":
        """For a computer player that tries moves on an imagined state: quick dice, and nobody listens."""
        return _Unheard(rng)

    def dice(self, purpose: str, *scope: int | str) -> Dice:
        """The stream of that name, such as `dice("income", round, seat)`. Give secret draws their own streams."""
        return self._streams("/".join([purpose, *map(str, scope)]))

    def announce(self, text: str) -> None:
        """Say something in the channel. One step's announcements share a line, so write whole sentences."""
        self._messages.append(Message(None, text))

    def tell(self, seat: int, text: str) -> None:
        """Say something to one seat. It shares a line with that seat's next prompt."""
        self._messages.append(Message(seat, text))

    def hint(self, seat: int, text: str) -> None:
        """Like `tell`, for a word on what to do next: dropped if more follows for that seat on the same line.

        It is for chat alone, and the host adds commands to it as to a prompt, unless it has its own `Try "..."`.
        """
        self._messages.append(Message(seat, text, hint=True))

    def show(self, seat: int, lines: Iterable[str]) -> None:
        """Send one seat a board, line by line, after everything more urgent."""
        self._messages.extend(Message(seat, line, block=True) for line in lines)

    def reveal(self, fact: str, to: int | None = None) -> None:
        """Declare that this step discloses a secret to one seat, or to all.

        `fact` is a `Twin.fact`, or the purpose of dice that this step draws. Without `twins`, any words will do for an
        older secret.
        """
        self._reveals.append((fact, to))


class _Unheard(Play):
    is_heard = False

    def __init__(self, rng: Random) -> None:
        self._dice = ScratchDice(rng)

    def dice(self, purpose: str, *scope: int | str) -> Dice:
        return self._dice

    def announce(self, text: str) -> None:
        pass

    def tell(self, seat: int, text: str) -> None:
        pass

    def hint(self, seat: int, text: str) -> None:
        pass

    def show(self, seat: int, lines: Iterable[str]) -> None:
        pass

    def reveal(self, fact: str, to: int | None = None) -> None:
        pass
