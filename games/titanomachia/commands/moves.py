"""The moves of a round. Their class and field names are stored in game records."""

from collections.abc import Iterator
from typing import Annotated

from gm_bot.api import After, Blank, Either, LegalMove, Many, Move, Number, who
from gm_bot.games.titanomachia.choices.attacks import Attacks
from gm_bot.games.titanomachia.choices.moves import Moves
from gm_bot.games.titanomachia.choices.shields import Shields
from gm_bot.games.titanomachia.choices.titan_orders import ENDS_TURN, LOSING
from gm_bot.games.titanomachia.commands.arguments import (
    SQUARE,
    STACK,
    FromStack,
    Squares,
    Steps,
    TitanMove,
    TitanNumber,
    WeaponName,
)
from gm_bot.games.titanomachia.players import bidding
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.board import rival_of
from gm_bot.games.titanomachia.rules.catalogue import Stack
from gm_bot.games.titanomachia.text.warnings import what_done_does
from gm_bot.games.titanomachia.view import View


class Bid(Move):
    """Bid in secret for the first turn, from 0 to your Reserve. The higher bid goes first and is paid to the other."""

    word = "bid"
    synonyms = ("offer", "bet", "wager", "pay", "stake")
    examples = ("bid 2", "bid 0")
    fillers = ("point", "points")
    secret = True
    unprompted = True  # it may be changed until the rival has bid
    amount: Annotated[int, Number("AMOUNT", high=200)]

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        if view.phase == "bidding" and (most := view.reserves[seat]) and view.field.crewed(seat):
            fair = bidding.bid(view, seat)
            preview = f"If it is the higher bid, you go first and pay it to {who(rival_of(seat))}."
            amount = Blank("Points", low=0, high=most, value=fair or 1)
            yield cls.as_choice("Bid", preview, amount=amount, priority=2 if fair else 1)
            yield cls.as_choice(
                "Bid nothing", "You keep your Reserve.", amount=0, clues="none zero pass", priority=0 if fair else 2
            )


class MoveTitan(TitanMove):
    """Move your core to a square, or by exact steps (n is toward rank 10), within your Speed. Costs 1 AP."""

    word = "move"
    aliases = ("go", "walk")
    synonyms = ("step", "run", "advance", "march", "head", "drive", "travel", "goto", "approach", "retreat", "charge")
    undoable = True
    examples = ("move e3", "move nne", "2 move h3")
    fillers = ("titan", "my")
    where: Annotated[str, Either(SQUARE, Steps())] = ""
    titan: TitanNumber = None

    @classmethod
    def usage(cls) -> str:
        return "move SQUARE|STEPS [TITAN]"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        return (choice for titan in Moves.of_each(cls, view, seat) for choice in titan.all())


class Scan(TitanMove):
    """Put targets on squares at any distance. Your blasts there are multiplied by the target's Gain. Costs 1 AP."""

    word = "scan"
    aliases = ("target",)
    synonyms = ("aim", "mark", "lock", "lock on", "sight", "spot", "paint", "track", "take aim")
    undoable = True
    examples = ("scan f6", "scan e6 f6 g6")
    fillers = ("titan",)
    squares: Squares = ()
    titan: TitanNumber = None
    sensor: FromStack = None
    lift: Annotated[tuple[str, ...], After("lift", Many(SQUARE))] = ()

    @classmethod
    def usage(cls) -> str:
        return "scan SQUARE ... [TITAN] [from STACK] [lift SQUARE ...]"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        return (choice for titan in Attacks.of_each(cls, view, seat) for choice in titan.scans())


class Shield(TitanMove):
    """Replace your shields with new ones, dealt round the stacks that you name, or core, left, right. Costs 1 AP."""

    word = "shield"
    aliases = ("shields",)
    synonyms = ("defend", "protect", "guard", "block", "brace", "cover", "raise", "raise shields", "recharge")
    undoable = True
    examples = ("shield", "shield core", "shield core core left")
    fillers = ("titan", "my", "up", "all")
    stacks: Annotated[tuple[Stack, ...], Many(STACK)] = ()
    titan: TitanNumber = None
    squares: Squares = ()
    generator: FromStack = None

    @classmethod
    def usage(cls) -> str:
        return "shield [STACK|SQUARE ...] [TITAN] [from STACK]"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        return (choice for titan in Shields.of_each(cls, view, seat) for choice in titan.all())


class Fire(TitanMove):
    """Fire a weapon, by name or as left or right, once a round. The last square takes any spare blasts. Costs 2 AP."""

    word = "fire"
    aliases = ("shoot", "attack")
    synonyms = ("hit", "blast", "kill", "destroy", "strike", "launch", "bombard", "zap", "snipe", "open fire")
    undoable = True
    examples = ("fire cannon f6", "fire left f6", "fire gatling e6 f6")
    consequence = "attacks"
    fillers = ("titan", "my")
    squares: Squares = ()
    weapon: Annotated[str | None, WeaponName()] = None
    titan: TitanNumber = None

    @classmethod
    def usage(cls) -> str:
        return "fire [WEAPON] SQUARE ... [TITAN]"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        return (choice for titan in Attacks.of_each(cls, view, seat) for choice in titan.shots())


class Done(Move):
    """End your turn and keep your AP. With none spent it is a pass, and two passes in a row close the round."""

    word = "done"
    aliases = ("pass", "end")
    synonyms = ("wait", "hold", "stay", "rest", "stand", "stay put", "hold fire")
    undoable = True
    examples = ("done",)
    fillers = ("my", "turn")
    consequence = "ends turn"

    @classmethod
    def legal(cls, view: View, seat: int) -> Iterator[LegalMove]:
        acted = view.actions > 0
        does, end = what_done_does(view, view.field, seat, acted), outlook.after_turn(view, view.field, seat, acted)
        label = "End turn" if acted else "Pass"
        if end:
            yield cls.as_choice(label, "", ends=f"This {does}.", priority=LOSING if end.loses else ENDS_TURN)
        else:
            yield cls.as_choice(label, f"This {does}. You keep your AP.", aside=does, priority=ENDS_TURN)


# An order is a move that one Titan makes, for AP.
Order = MoveTitan | Scan | Shield | Fire
TURN_MOVES = (MoveTitan, Scan, Shield, Fire, Done)
