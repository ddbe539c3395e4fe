"""What a review found, as it is stored. It holds seats and never names. Chances are in percent."""

from typing import Literal

from pydantic import BaseModel

# Why a review shows scores, unless it shows "chances".
Basis = Literal["chances", "unproven", "no odds", "other rules", "too long"]


class Point(BaseModel):
    """A position. Each list goes by seat."""

    step: int  # as the game's page counts them
    turn: str
    chances: list[int] = []  # empty unless they can be trusted
    scores: list[int | None] = []
    standings: list[str] = []  # the scores, in the game's words


class KeyMove(BaseModel):
    seat: int
    entry: int  # of the journal
    before: Point
    after: Point
    played: list[str]  # the commands, which may hold a player's own words
    ending: Literal["", "timeout", "leave"] = ""  # what followed them, or stood in their place
    advised: list[str] = []  # by the computer; empty if it would have done the same, or has no view
    is_agreed: bool = False
    cost: int | None = None  # the chance lost against the advice: 0 if too close to call, None if not weighed
    luck: int = 0  # what the dice added to the seat's chance between the two positions


class Roll(BaseModel):
    seat: int  # whom it helped most
    step: int
    turn: str
    gain: int


class Review(BaseModel):
    edition: str  # of the method, the rules and the odds; another is worked out again
    basis: Basis
    points: list[Point]
    key_moves: list[KeyMove] = []  # in the order of play
    costliest: list[KeyMove] = []  # each person's, where it is not a key move
    has_luck: bool = True
    luck: list[int] = []  # by seat: all that dice and draws added to its chance; empty if that is not known
    luckiest: Roll | None = None
    decisions: int = 0
    weighed: int = 0  # fewer than the decisions if the budget ran out
