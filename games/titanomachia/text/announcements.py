"""Words for what has happened."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from gm_bot.api import bold, counted, listed, who
from gm_bot.games.titanomachia.rules.board import GRID, SEATS, rival_of
from gm_bot.games.titanomachia.rules.catalogue import SENSORS, SYSTEMS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS, summed
from gm_bot.games.titanomachia.rules.firing import Fired
from gm_bot.games.titanomachia.rules.movement import Moved
from gm_bot.games.titanomachia.rules.scanning import Scanned
from gm_bot.games.titanomachia.rules.shielding import Shielded
from gm_bot.games.titanomachia.state import Harm, Verdict
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.text.names import by_seat, system_name, titan_name

Outcome = Moved | Scanned | Shielded | Fired


def order_text(outcome: Outcome, *, preview: bool = False) -> str:
    titan = outcome.titan
    match outcome:
        case Moved():
            verb, rest = "move", _moved(outcome, preview)
        case Scanned():
            verb, rest = "scan", _scanned(outcome)
        case Shielded():
            verb, rest = "shield", _shielded(outcome)
        case Fired():
            verb, rest = "fire", _fired(outcome)
    if preview:
        return f"{f'Titan {titan.number}' if titan.number else 'You'} would {verb} {rest}"
    return f"{titan_name(titan)} {verb}s {rest}"


def _moved(moved: Moved, with_route: bool) -> str:
    route = moved.route
    text = f"to {route.end} ({route.steps}, {route.cost} Speed)" if with_route else f"to {route.end}"
    if moved.blows:
        text += f" into {counted(len(moved.blows), 'lingering blast')}: {harm_text(summed(moved.hits)) or 'no damage'}"
    return f"{text}. The move stops on {moved.titan.core}." if moved.stopped else f"{text}."


def _scanned(scanned: Scanned) -> str:
    laid = listed(
        f"{square} (Gain {gain}{': no help, terrain is in the way' if gain == 1 else ''})"
        for square, gain in scanned.laid
    )
    lifted = f", lifting {listed(target.square for target in scanned.lifted)}" if scanned.lifted else ""
    return f"{laid}{lifted}."


def _shielded(shielded: Shielded) -> str:
    stacks = {square: stack for stack, square in shielded.titan.squares.items()}
    counts = Counter(stacks.get(square, square) for square in shielded.squares)
    return f"{listed(place if count == 1 else f'{place} x{count}' for place, count in counts.items())}."


def _fired(fired: Fired) -> str:
    aims = listed(f"{square} (Attack {attack})" for square, attack in fired.attacks)
    pile = fired.blows[0].pile
    harmless = f"no damage against Armour {pile[0].armour}" if pile else "no damage"
    text = f"{fired.gun.weapon.name} {fired.gun.munition.name} at {aims}: {harm_text(summed(fired.hits)) or harmless}."
    if fired.lingering:
        subject = "A blast lingers" if len(fired.lingering) == 1 else "Blasts linger"
        text += f" {subject} on {' '.join(dict.fromkeys(fired.lingering))}."
    return text


def harm_text(harms: Sequence[Harm], reader: int | None = None) -> str:
    """Grouped by owner and then by place, each named once."""
    owners = list(dict.fromkeys(harm[:2] for harm in harms))
    places = list(dict.fromkeys(harm[:3] for harm in harms))
    ordered = sorted(harms, key=lambda harm: (owners.index(harm[:2]), places.index(harm[:3])))
    groups = []
    for (seat, number), owned in groupby(ordered, lambda harm: harm[:2]):
        whose = "" if seat is None else "your " if seat == reader else f"{who(seat)}'s "
        entries = (
            ("" if place in GRID else f"{place} ") + ", ".join(map(_fate, here))
            for place, here in groupby(owned, lambda harm: harm.place)
        )
        groups.append(whose + (f"Titan {number} " if number else "") + "; ".join(entries))
    return "; ".join(groups)


def _fate(harm: Harm) -> str:
    name = f"{harm.name} {harm.place}" if harm.place in GRID else system_name(harm.name)
    if harm.wounds == FATAL_WOUNDS:
        return f"{name} {bold('destroyed')}" + (f" ({SYSTEMS[harm.name].cost} pts)" if harm.name in SYSTEMS else "")
    return f"{name} wounded {harm.wounds}/{FATAL_WOUNDS}{' (targets lost)' if harm.name in SENSORS else ''}"


def verdict_text(verdict: Verdict, field: Battlefield, reserves: Sequence[int]) -> str:
    scores = [field.score(seat) for seat in SEATS]
    winner = verdict.winners[0] if len(verdict.winners) == 1 else None
    match verdict.ending:
        case "crew":
            cause = ": both sides have lost their Crews" if winner is None else f": {who(rival_of(winner))} has no Crew"
        case "objectives":
            cause = ": both have achieved an objective"
        case "no objectives left":
            spent = [who(seat) for seat in SEATS if not field.objectives_of(seat)]
            cause = f": {listed(spent)} {'has' if len(spent) == 1 else 'have'} no objective left"
        case "last round":
            cause = ": that was the last round"
        case "standstill":
            cause = ": nobody is giving orders"
        case "forfeit":
            cause = ""
    outcome = "It is a draw" if winner is None else f"{who(winner)} wins"
    if verdict.ending not in ("crew", "forfeit") and scores[0] == scores[1]:
        outcome += f" on Reserve ({by_seat(reserves)})"
    return f"{bold('Game over')}{cause}. {outcome}. Score: {by_seat(scores)}."
