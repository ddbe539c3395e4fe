"""Picking the Fuels that cost cards and ties name."""

from collections.abc import Sequence

from gm_bot.api import Play, Refusal, listed
from gm_bot.games.technopoly.commands.arguments import Batch
from gm_bot.games.technopoly.rules.cards import COSTS, TIES, Card
from gm_bot.games.technopoly.rules.naming import find_batch
from gm_bot.games.technopoly.state import Board, Kind, Nomination, Slot
from gm_bot.games.technopoly.text.names import short_list


def open_nomination(kind: Kind, card: Card, seat: int) -> Nomination | None:
    """Give a kind the empty slots or tie that a card brings."""
    if card in TIES:
        kind.ties[card] = None
        return Nomination(card=card, player=seat)
    if cost := COSTS.get(card):
        first = len(kind.slots)
        bars_own = seat != kind.inventor and not cost.starred
        kind.slots += [Slot(use=cost.use, bars_own=bars_own) for _ in range(cost.points)]
        return Nomination(card=card, player=seat, slots=list(range(first, len(kind.slots))))
    return None


def designer(board: Board, kind: Kind) -> int:
    """Its inventor, or in their absence whoever is changing it."""
    return kind.inventor if kind.inventor is not None and kind.inventor in board.seats else board.mover


def nominator(board: Board, kind: Kind, nomination: Nomination) -> int | None:
    """Who picks the Fuel; None where the dice do."""
    cost = COSTS.get(nomination.card)
    if cost and cost.starred and nomination.player in board.seats:
        return nomination.player
    if cost and not cost.starred and board.options.randomfuel:
        return None
    return designer(board, kind)


def candidates(board: Board, kind: Kind, nomination: Nomination) -> list[Kind]:
    if nomination.slots:
        return [fuel for fuel in board.finished if _may_fill(board, fuel, kind, kind.slots[nomination.slots[0]])]
    return [fuel for fuel in board.finished if _may_tie(board, fuel, kind)]


def nominate_named(board: Board, kind: Kind, nomination: Nomination, names: Sequence[str], play: Play) -> None:
    batches = [(count or 1, kind) for count, kind in (find_batch(board, Batch(kind=name)) for name in names)]
    allowed = candidates(board, kind, nomination)
    for _, fuel in batches:
        if fuel not in allowed:
            options = short_list((other.name for other in allowed), last="or") or "no Fuel yet"
            raise Refusal(f"{nomination.card} cannot name {fuel.name} here: it can name {options}.")
    counts = [(1 if count == "all" else count, fuel) for count, fuel in batches]
    if sum(count for count, _ in counts) not in (1, len(nomination.slots)):
        wanted = f"one Fuel or {len(nomination.slots)}" if len(nomination.slots) > 1 else "one Fuel"
        raise Refusal(f"{nomination.card} takes {wanted}.")
    nominate(kind, nomination, [fuel for count, fuel in counts for _ in range(count)], play)


def nominate_at_random(board: Board, kind: Kind, nomination: Nomination, play: Play, *, mixed: bool = False) -> None:
    """One Fuel for the whole card, or if `mixed` one for each slot. With no candidate it stays pending."""
    allowed = candidates(board, kind, nomination)
    if not allowed:
        play.announce(f"{nomination.card} has no Fuel to name yet, and will take the first that suits.")
        return
    dice = play.dice("fuel", kind.id)
    nominate(kind, nomination, [dice.choice(allowed) for _ in range(len(nomination.slots) if mixed else 1)], play)


def nominate(kind: Kind, nomination: Nomination, fuels: Sequence[Kind], play: Play) -> None:
    for number, place in enumerate(nomination.slots):
        kind.slots[place].fuel = fuels[number % len(fuels)].id
    if not nomination.slots:
        kind.ties[nomination.card] = fuels[0].id
    verb = "will burn" if nomination.slots else "is tied to"
    play.announce(f"{nomination.card} {verb} {listed(fuel.name for fuel in fuels)}.")


def bind_pending(board: Board, fuel: Kind, play: Play) -> None:
    """A new invention fills every slot and tie that has been waiting for a Fuel like it."""
    bound = []
    for kind in board.finished:
        slots = [slot for slot in kind.slots if slot.fuel is None and _may_fill(board, fuel, kind, slot)]
        ties = [card for card, tied in kind.ties.items() if tied is None and _may_tie(board, fuel, kind)]
        for slot in slots:
            slot.fuel = fuel.id
        kind.ties.update(dict.fromkeys(ties, fuel.id))
        if slots or ties:
            bound.append(kind.name)
    if bound:
        play.announce(
            f"It becomes the Fuel that {short_list(bound)} {'was' if len(bound) == 1 else 'were'} waiting for."
        )


def _may_tie(board: Board, fuel: Kind, kind: Kind) -> bool:
    is_dud = fuel.is_waste or fuel.has(Card.FLAWED)
    return fuel.id != kind.id and not fuel.is_machine and (board.options.dudfuel or not is_dud)


def _may_fill(board: Board, fuel: Kind, kind: Kind, slot: Slot) -> bool:
    burns = board.options.dudfuel or not fuel.has(Card.INERT)
    is_barred = slot.bars_own and fuel.inventor == kind.inventor and not board.options.ownfuel
    return _may_tie(board, fuel, kind) and burns and not is_barred
