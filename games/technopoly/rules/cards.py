"""The deck of Attribute cards."""

import re
from enum import StrEnum
from typing import Literal, NamedTuple

Use = Literal["activation", "creation", "upkeep"]
Group = Literal["Positive", "Activate", "Neutral", "Fuel cost", "Negative"]


class Card(StrEnum):
    """The values are what players read and what saved games hold."""

    AUTOMATIC = "Automatic"
    ECOLOGICAL = "Ecological"
    INVULNERABLE = "Invulnerable"
    PLENTIFUL = "Plentiful"
    PROTECTIVE = "Protective"
    RAPID_FIRE = "Rapid-Fire"
    RESEARCHED = "Researched"
    RETALIATORY = "Retaliatory"
    SELF_REPLICATING = "Self-Replicating"
    SYNTHETIC = "Synthetic"
    ANALYSER = "Analyser"
    ATTACKER = "Attacker"
    CONVERTOR = "Convertor"
    COPIER = "Copier"
    DESTROYER = "Destroyer"
    LIBERATOR = "Liberator"
    MANIPULATOR = "Manipulator"
    MINER = "Miner"
    MONITOR = "Monitor"
    RESEARCHER = "Researcher"
    SCAVENGER = "Scavenger"
    SYNTHESISER = "Synthesiser"
    TRANSMITTER = "Transmitter"
    FIXED = "Fixed"
    MYSTERIOUS = "Mysterious"
    FUEL_1A = "Fuel: 1A"
    FUEL_2A = "Fuel: 2A"
    FUEL_3A = "Fuel: 3A"
    FUEL_1C = "Fuel: 1C"
    FUEL_2C = "Fuel: 2C"
    FUEL_3C = "Fuel: 3C"
    FUEL_1A_STAR = "Fuel: 1A*"
    FUEL_1C_STAR = "Fuel: 1C*"
    FUEL_1P = "Fuel: 1P"
    ELABORATE = "Elaborate"
    EVAPORATING = "Evaporating"
    FLAWED = "Flawed"
    FRAGILE = "Fragile"
    HAZARDOUS = "Hazardous"
    HIGH_MAINTENANCE = "High-Maintenance"
    ILLEGAL = "Illegal"
    INERT = "Inert"
    LIMITED = "Limited"
    NOISY = "Noisy"
    ONE_SHOT = "One-Shot"
    POLLUTANT = "Pollutant"
    POLLUTING = "Polluting"
    SLOW = "Slow"
    UNIQUE = "Unique"
    UNPREDICTABLE = "Unpredictable"
    UNSTABLE = "Unstable"
    UNSTOPPABLE = "Unstoppable"
    WORTHLESS = "Worthless"


class Face(NamedTuple):
    group: Group
    gist: str
    """A few words, for a hand."""
    detail: str
    """What `info` adds to the gist."""
    copies: int = 1


class Cost(NamedTuple):
    use: Use
    points: int
    starred: bool = False


_NOMINATED = "The inventor picks an existing Fuel for each point: one of their own only if they played this card."
_STARRED = "Whoever plays this card picks the Fuel, from any that exist."

# fmt: off
FACES = {
    Card.AUTOMATIC: Face("Positive", "a Machine runs without a Robot",
        "Each unit still runs once a turn, and only when you activate it."),
    Card.ECOLOGICAL: Face("Positive", "a Machine runs on any Fuel", "Even Waste will do, but nothing Inert."),
    Card.INVULNERABLE: Face("Positive", "never destroyed",
        "One unit pays any fuel bill and survives. It can still be stolen, traded or converted."),
    Card.PLENTIFUL: Face("Positive", "made two at a time", "The second unit burns no Fuel."),
    Card.PROTECTIVE: Face("Positive", "shields your smaller stacks",
        "Your other stacks, Robots included, can be attacked only while larger than this one."),
    Card.RAPID_FIRE: Face("Positive", "a Machine fires twice",
        'One Robot works both shots, and each burns fuel. To aim them apart, add "once" and later "once more".'),
    Card.RESEARCHED: Face("Positive", "no response to the inventor's next card", "This card itself can be answered."),
    Card.RETALIATORY: Face("Positive", "destroys attackers that miss", "Each miss costs the Robot or Machine used."),
    Card.SELF_REPLICATING: Face("Positive", "each unit copies itself every turn",
        "It needs no Robot. A copy that is free and clean is made for you as a work turn ends."),
    Card.SYNTHETIC: Face("Positive", "stands in for another Fuel",
        "The inventor picks that Fuel. It then pays in its place for Machines, but not for Fuels."),
    Card.ANALYSER: Face("Activate", "takes a Machine apart to learn it",
        "Destroy one of your own Machines and gain the rights to build it."),
    Card.ATTACKER: Face("Activate", "attacks like a Robot", "If it is beaten you lose the Machine, not its crew."),
    Card.CONVERTOR: Face("Activate", "turns one Fuel into another", "One for one, with no rights or creation cost."),
    Card.COPIER: Face("Activate", "copies something you own", "You need no rights, but pay any creation cost."),
    Card.DESTROYER: Face("Activate", "destroys one of anything", "No roll is made, and only Invulnerable stops it."),
    Card.LIBERATOR: Face("Activate", "attacks to steal", "A hit takes the unit instead of destroying it."),
    Card.MANIPULATOR: Face("Activate", "does a Robot's task",
        "It can invent, build, mine, attack or activate, but cannot monitor."),
    Card.MINER: Face("Activate", "mines 2 of a Fuel", "You need the rights, and pay any creation cost for both."),
    Card.MONITOR: Face("Activate", "shows you a rival's hand", "Everyone learns whose hand you saw."),
    Card.RESEARCHER: Face("Activate", "draws you a card", "It comes as your turn ends; one a turn at most."),
    Card.SCAVENGER: Face("Activate", "copies what a rival just lost",
        "Make anything that a rival had burnt or destroyed since your last turn ended."),
    Card.SYNTHESISER: Face("Activate", "makes one set Fuel", "The inventor picks that Fuel. You need no rights."),
    Card.TRANSMITTER: Face("Activate", "shifts the end roll by 10",
        "From round 11, + makes this round less likely to be the last, and - more likely."),
    Card.FIXED: Face("Neutral", "cannot be traded or stolen", "Its rights can still be traded."),
    Card.MYSTERIOUS: Face("Neutral", "anyone may swap this card later",
        'Give up a turn to "replace" it with a card that you hold. Every unit in the game changes.'),
    Card.FUEL_1A: Face("Fuel cost", "burns 1 Fuel to run", _NOMINATED, copies=3),
    Card.FUEL_2A: Face("Fuel cost", "burns 2 Fuel to run", _NOMINATED),
    Card.FUEL_3A: Face("Fuel cost", "burns 3 Fuel to run", _NOMINATED),
    Card.FUEL_1C: Face("Fuel cost", "burns 1 Fuel to make", _NOMINATED, copies=3),
    Card.FUEL_2C: Face("Fuel cost", "burns 2 Fuel to make", _NOMINATED),
    Card.FUEL_3C: Face("Fuel cost", "burns 3 Fuel to make", _NOMINATED),
    Card.FUEL_1A_STAR: Face("Fuel cost", "burns 1 Fuel of your choice to run", _STARRED),
    Card.FUEL_1C_STAR: Face("Fuel cost", "burns 1 Fuel of your choice to make", _STARRED),
    Card.FUEL_1P: Face("Fuel cost", "each unit burns 1 Fuel a turn or dies", _NOMINATED),
    Card.ELABORATE: Face("Negative", "takes 3 Robots to make or run",
        "It takes three however it is made, counting a Machine's crew. An Automatic Machine still runs by itself."),
    Card.EVAPORATING: Face("Negative", "you lose one each turn",
        'One in all: the cheapest to lose, unless you pick another with "evaporate".'),
    Card.FLAWED: Face("Negative", "can never be made", "The design is abandoned."),
    Card.FRAGILE: Face("Negative", "attacks on it always hit", "No die is rolled."),
    Card.HAZARDOUS: Face("Negative", "kills the Robot that uses it",
        "A Machine kills its crew; a Fuel kills the crew of the Machine that it runs."),
    Card.HIGH_MAINTENANCE: Face("Negative", "each unit needs a Robot watching",
        "Unwatched units are destroyed as your turn ends. Spare Robots watch by themselves."),
    Card.ILLEGAL: Face("Negative", "whoever owns any cannot win", "Holding the rights is harmless."),
    Card.INERT: Face("Negative", "cannot be burnt as fuel", "It still scores."),
    Card.LIMITED: Face("Negative", "a Fuel runs out after 3 more rounds", "It can still be copied or synthesised."),
    Card.NOISY: Face("Negative", "takes up the whole turn",
        "In a turn that makes or runs it, you can make or run no other type, not even Robots."),
    Card.ONE_SHOT: Face("Negative", "a Machine is destroyed by use", "It does its work first."),
    Card.POLLUTANT: Face("Negative", "scores -1", "You may attack your own stack to be rid of it."),
    Card.POLLUTING: Face("Negative", "making or running it gives Waste", "One for each unit or shot, scoring -1."),
    Card.SLOW: Face("Negative", "a Machine rests every other turn", "A unit that ran last turn cannot run now."),
    Card.UNIQUE: Face("Negative", "one per player", "Any more are destroyed."),
    Card.UNPREDICTABLE: Face("Negative", "a rival aims the Machine", "You name the rival, and pay for every shot."),
    Card.UNSTABLE: Face("Negative", "lose one, lose the stack", "Burning one counts; trading or theft does not."),
    Card.UNSTOPPABLE: Face("Negative", "you must make two a turn",
        "Whoever holds the rights makes them first, with their own Robots and Fuel, even in a turn spent on drawing."),
    Card.WORTHLESS: Face("Negative", "scores 0", "It can still be burnt or run."),
}
# fmt: on

COSTS = {
    Card.FUEL_1A: Cost("activation", 1),
    Card.FUEL_2A: Cost("activation", 2),
    Card.FUEL_3A: Cost("activation", 3),
    Card.FUEL_1C: Cost("creation", 1),
    Card.FUEL_2C: Cost("creation", 2),
    Card.FUEL_3C: Cost("creation", 3),
    Card.FUEL_1A_STAR: Cost("activation", 1, starred=True),
    Card.FUEL_1C_STAR: Cost("creation", 1, starred=True),
    Card.FUEL_1P: Cost("upkeep", 1),
}
TIES = (Card.SYNTHETIC, Card.SYNTHESISER)
PLAIN_COSTS = (Card.FUEL_1A, Card.FUEL_1C)
ABILITIES = frozenset(card for card, face in FACES.items() if face.group == "Activate")
DECK = tuple(card for card, face in FACES.items() for _ in range(face.copies))


def typed(card: Card) -> str:
    """A card as it is written in a command."""
    return card.lower().removeprefix("fuel: ")


def explained(card: Card) -> str:
    return f"{card} ({FACES[card].gist})"


def card_key(text: str) -> str:
    return re.sub(r"^(?:the |an? )|[\s:-]| please$", "", text.lower()).removeprefix("fuel").replace("z", "s")


CARD_KEYS = {card_key(card): card for card in Card} | {"converter": Card.CONVERTOR}


def cards_meant(text: str) -> list[Card]:
    key = card_key(text)
    if key in CARD_KEYS:
        return [CARD_KEYS[key]]
    return sorted({card for name, card in CARD_KEYS.items() if key and name.startswith(key)})
