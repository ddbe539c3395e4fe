"""What the choices of a turn share, and the ways to run a Machine."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gm_bot.api import Blank, LegalMove, Move, who
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER, Aim, Quantity, Task
from gm_bot.games.technopoly.commands.writing import write_aim, write_kind
from gm_bot.games.technopoly.rules import ending
from gm_bot.games.technopoly.rules.cards import Card, Use, explained, typed
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.paying import takes_any_fuel
from gm_bot.games.technopoly.state import ROBOT, Board, Kind
from gm_bot.games.technopoly.text.names import costs

# The priorities of what a turn's prompt names after the normal player's move.
DOUBLING, MAKING, ACTIVATING, INVENTING, ENDING = 5, 4, 3, 2, 1
_MOST_AIMS_PLANNED = 12
_TAG = re.compile(r"(?<!\S)#\d+(?!\S)")
# A game may have hundreds of inventions, so choices name only the latest. Any other can still be ordered in words.
MOST_KINDS_LISTED, MOST_AIMS_LISTED, _MOST_MACHINES_LISTED = 40, 200, 12
_PRODUCTIVE = (Card.MINER, Card.COPIER, Card.SYNTHESISER, Card.SCAVENGER, Card.MANIPULATOR, Card.RESEARCHER)


def end_roll_warning(board: Board) -> str:
    if board.mover != board.seats[-1] or not (chance := ending.percent_chance(board)):
        return ""
    return f"The end roll follows, with a {chance}% chance that the game is over."


def how_many(most: int, label: str = "How many", value: Quantity | None = None) -> Blank:
    return Blank(label, low=1, high=min(most, LARGEST_NUMBER), value=value)


def one_of(label: str, kinds: Iterable[Kind]) -> Blank:
    shown = {write_kind(kind): kind.name for kind in kinds}
    return Blank(label, words=list(shown), shown=shown)


def aim_blank(board: Board, words: list[str], usual: str) -> Blank:
    """An aim has a type's number where its name would need quotes, and a page shows the name."""
    shown = {aim: _TAG.sub(lambda tag: board.tagged(tag[0]).name, aim) for aim in words if "#" in aim}
    return Blank("Aim", words=words, value=usual, shown=shown)


def quantity(number: int, most: int | None = None) -> Quantity:
    return "all" if number > LARGEST_NUMBER or number == most else number


def card_title(kind: Kind) -> str:
    """The page has a card for each invention, but none for Robots. A name could be that of a card in hand."""
    return "" if kind.id == ROBOT else kind.tag


def is_worth_making(kind: Kind) -> bool:
    return not kind.has(Card.ILLEGAL) and ending.points(kind) >= (0 if kind.is_machine else 1)


def fuel_blanks(board: Board, kind: Kind, use: Use) -> Iterator[tuple[str, tuple[Blank, ...]]]:
    """An order's `using`, each after the end of its label: none, and then what to burn first if there is a choice."""
    yield "", ()
    if kind.is_machine and kind.slots_for(use):
        fuels = [fuel for fuel in board.owned(board.mover) if not fuel.is_machine]
        if len(fuels) > 1 and (takes_any_fuel(kind, use) or any(fuel.has(Card.SYNTHETIC) for fuel in fuels)):
            yield ", picking the Fuel", (one_of("Burn first", fuels),)


def activations(move: type[Move], board: Board) -> Iterator[LegalMove]:
    """One command for each ability of each Machine, with its aim as a blank."""
    written: dict[Card, list[str]] = {}
    machines, rivals = activating.ready_machines(board), [who(rival) for rival in board.rivals(board.mover)]
    for machine, ability in [(each, card) for each in machines[-_MOST_MACHINES_LISTED:] for card in each.abilities]:
        if not (found := _first_use(board, machine, ability)):
            continue
        task, most = found
        run = machines if ability is Card.MANIPULATOR else [machine]
        is_handed_over = len(rivals) > 1 and any(kind.has(Card.UNPREDICTABLE) for kind in run)
        ways: list[tuple[str, int, dict[str, Any]]] = [
            (ending, most, {"using": using}) for ending, using in fuel_blanks(board, machine, "activation")
        ]
        for words, again in (("once", False), ("once more", True)) if machine.has(Card.RAPID_FIRE) else ():
            if shots := activating.most_activations(board, task, once=True, again=again):
                ways.append((f" {words}", shots, {"once": True, "again": again or None}))
        is_advised = ability in _PRODUCTIVE and _makes_something_good(board, task)
        for label, limit, manner in ways:
            yield move.as_choice(
                f"Run {machine.name} ({ability}){label}",
                " ".join([f"{explained(ability)}.", *(f"Each burns {cost}." for cost in costs(board, machine))]),
                count=how_many(limit, value=quantity(limit)),
                task=(
                    write_kind(machine),
                    f"as {typed(ability)}" if task.ability else "",
                    *_aim(board, ability, task, written),
                ),
                via=Blank("Aimed by", words=rivals) if is_handed_over else None,
                **manner,
                card=machine.tag,
                clues="machine",
                priority=ACTIVATING if is_advised and not label else 0,
            )


def _aim(board: Board, ability: Card, task: Task, written: dict[Card, list[str]]) -> tuple[str | Blank, ...]:
    if not task.aim:
        return ()
    if ability is not Card.CONVERTOR:
        usual, words = write_aim(board, task.aim), _aim_words(board, ability, written)
        return (aim_blank(board, words if usual in words else [usual, *words], usual),)
    fuels = [kind for kind in board.finished if not kind.is_machine]
    source = one_of("From", (fuel for fuel in fuels if board.count(board.mover, fuel)))
    first, second = (write_kind(board.tagged(tag)) for tag in (task.aim.kind, task.aim.into))
    return "on", replace(source, value=first), "into", replace(one_of("Into", fuels), value=second)


def _first_use(board: Board, machine: Kind, ability: Card) -> tuple[Task, int] | None:
    """A legal use, a sensible one if possible, and its largest count."""
    if not activating.can_fire(board, machine, ability):
        return None
    for sensible in (True, False):
        uses = islice(activating.possible_uses(board, machine, ability), 10 * MOST_AIMS_LISTED)
        for task in islice((use for use in uses if _makes_something_good(board, use) == sensible), _MOST_AIMS_PLANNED):
            if most := activating.most_activations(board, task):
                return task, most
    return None


def _aim_words(board: Board, ability: Card, written: dict[Card, list[str]]) -> list[str]:
    """Aims of the right shape, legal or not. `written` keeps them for other Machines."""
    if ability in (Card.DESTROYER, Card.LIBERATOR):
        ability = Card.ATTACKER
    if ability not in written and ability is Card.MANIPULATOR:
        making = [f"to make {write_kind(kind)}" for kind in board.rights_of(board.mover)[-MOST_KINDS_LISTED:]]
        attacks = [f"to attack {aim.removeprefix('on ')}" for aim in _aim_words(board, Card.ATTACKER, written)]
        runs = [
            f"to activate {write_kind(machine)} as {typed(inner)} {aim}".strip()
            for machine in activating.ready_machines(board)[-_MOST_MACHINES_LISTED:]
            for inner in machine.abilities
            for aim in ([] if machine.has(Card.UNPREDICTABLE) else _inner_aims(board, inner, making, written)) or [""]
        ]
        written[ability] = [*making, "to invent", *attacks[:MOST_KINDS_LISTED], *runs][:MOST_AIMS_LISTED]
    elif ability not in written:
        aims = islice(activating.possible_aims(board, ability), MOST_AIMS_LISTED)
        written[ability] = [write_aim(board, aim) for aim in aims]
    return written[ability]


def _inner_aims(board: Board, ability: Card, making: list[str], written: dict[Card, list[str]]) -> list[str]:
    return making if ability is Card.MANIPULATOR else _aim_words(board, ability, written)


def _makes_something_good(board: Board, task: Task) -> bool:
    aim = task.aim or Aim()
    if aim.owner is not None:
        return aim.owner != board.mover
    if aim.task and aim.task.aim:
        return _makes_something_good(board, aim.task)
    tag = aim.task.kind if aim.task else aim.into or aim.kind
    return is_worth_making(board.tagged(tag)) if tag else task.aim is None
