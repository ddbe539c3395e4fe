"""What the commands share: their arguments, and the words for a cost and for the game's last move."""

from gm_bot.api import Choice, Doubt, Move, Number, Words, listed
from gm_bot.games.startups.rules.board import FIELDS, LEAST_OFFER, SQUARE_NAMES, SQUARES, STARTUPS
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text.names import pounds

STAFF = ("developer", "developers", "dev", "devs", "cto", "ctos", "staff")
HIRING_VERBS = (
    "employ", "recruit", "staff", "staff up", "appoint", "take on", "add", "build", "upgrade", "develop", "improve",
    "expand",
)  # fmt: skip
USUAL, ADVISED = 3, 4  # the priorities of a prompt's usual answer, and of a better one that the computer sees
LAST_MOVE = "The game may end with this move."


class Money(Number):
    def __init__(self, low: int = LEAST_OFFER) -> None:
        super().__init__("AMOUNT", low=low)

    def read(self, words: Words) -> int | None:
        """Nothing between 0 and the least offer, since "40" was surely meant as 40k."""
        amount = super().read(words)
        return None if amount and amount < LEAST_OFFER else amount

    def doubt(self, word: str, words: Words) -> Doubt | None:
        return super().doubt(word, words) and Doubt(f"An amount is whole pounds from {LEAST_OFFER:,}: 40000 or 40k.")


class StartupName(Choice):
    """A square, by its key, its name or its number."""

    def __init__(self) -> None:
        keys = {startup.key: square for square, startup in STARTUPS.items()}
        names = {name: square for square, name in SQUARE_NAMES.items()}
        super().__init__("STARTUP", keys | names | {"rapid 7": keys["rapid7"], "cloud migration": keys["migration"]})

    def read(self, words: Words) -> object:
        word, start = words.peek(), words.position
        if word.isdecimal():
            # The 3 of "hire 3 developers" is not a square.
            return None if words.peek(1) in STAFF else Number(high=SQUARES - 1).read(words)
        square = super().read(words)
        # "cloud" alone is a field, and not short for Cloud Migration 365.
        is_field = words.position == start + 1 and any(field.startswith(word) for field in FIELDS)
        return None if is_field else square

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if word in FIELDS:
            keys = listed((STARTUPS[square].key for square in FIELDS[word]), "or")
            return Doubt(f'"{word}" is a field. Name one of its start-ups: {keys}.')
        if Money().read(Words(word)) is not None:
            return Doubt("An amount does not fit here.")
        if word.isdecimal() and self.read(Words(word)) is None:
            return Doubt(f"The squares run from 0 to {SQUARES - 1}.")
        if word == "from" or words.seat_named(word) is not None:
            return Doubt("Name only the start-up, and not its owner.")
        doubt = super().doubt(word, words)
        return doubt and Doubt("I know no such start-up.", doubt.meant)


class PublicMove(Move):
    undoable = True  # nothing in Startups is secret


def cost(position: State, seat: int, amount: int) -> str:
    return f"It costs {pounds(amount)}, leaving you {pounds(position.cash[seat] - amount)}."


def warning(after: State, *, answered: bool = False) -> str:
    """If the game's last turn would end by itself. `answered` says that the offer to buy is settled."""
    if not after.is_last_turn or after.phase == "roll" or after.rolls_again:
        return ""
    mover = after.mover
    offer_stands = after.phase == "buy" and not answered and STARTUPS[after.squares[mover]].price <= after.cash[mover]
    return "" if offer_stands or after.affordable_hires(mover) else LAST_MOVE
