"""The parts of commands. Types are still the words that were typed, because parsing sees no game."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from gm_bot.games.technopoly.rules.cards import Card

Quantity = int | Literal["all"]
LARGEST_NUMBER = 10**15


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Batch(Part):
    count: Quantity
    kind: str


class CardPlay(Part):
    card: Card
    instead: Card | None = None  # the plain cost that it is played as
    fuels: tuple[str, ...] = ()


class Aim(Part):
    """What an attack or an ability is pointed at."""

    owner: int | None = None
    kind: str = ""
    whole: str = ""  # the words with the owner's nick left in, for where it is really part of a name
    into: str = ""
    sign: Literal[-1, 0, 1] = 0
    task: "Task | None" = None


class Task(Part):
    """One of a Robot's tasks, without its count."""

    verb: Literal["invent", "create", "activate", "attack"]
    kind: str = ""
    ability: Card | None = None
    aim: Aim | None = None
    opening: CardPlay | None = None


class UnitsItem(Part):
    units: Batch


class RightsItem(Part):
    rights: str
    surrender: bool


class CardItem(Part):
    card: Card | None
    claim: Card | None = None
    hidden: bool = False


Item = UnitsItem | RightsItem | CardItem

Aim.model_rebuild()
