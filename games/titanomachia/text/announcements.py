"""Words for what has happened."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from gm_bot.api import bold, counted, listed, who
from gm_bot.games.titanomachia.rules.board import SEATS, objective_owner, rival_of
from gm_bot.games.titanomachia.rules.catalogue import SENSORS, SYSTEMS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS, Hit
from gm_bot.games.titanomachia.rules.firing import Fired
from gm_bot.games.titanomachia.rules.movement import Moved
from gm_bot.games.titanomachia.rules.scanning import Scanned
from gm_bot.games.titanomachia.rules.shielding import Shielded
from gm_bot.games.titanomachia.state import Verdict
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, SHIELD, Battlefield
from gm_bot.games.titanomachia.text.names import by_seat, titan_name

Outcome = Moved | Scanned | Shielded | Fired


def order_text(outcome: Outcome, *, preview: bool = False) -> str:
    titan = outcome.titan
    match outcome:
        case Moved():
            verb, rest = "move", _moved(outcome)
        case Scanned():
            verb, rest = "scan", _scanned(outcome)
        case Shielded():
            verb, rest = "shield", _shielded(outcome)
        case Fired():
            verb, rest = "fire", _fired(outcome)
    if preview:
        return f"{f'Titan {titan.number}' if titan.number else 'You'} would {verb} {rest}"
    return f"{titan_name(titan)} {verb}s {rest}"


def _moved(moved: Moved) -> str:
    route = moved.route
    text = f"to {route.end} ({route.steps}, {route.cost} Speed)"
    if moved.blasts_set_off:
        text += f" into {counted(moved.blasts_set_off, 'lingering blast')}: {_damage(moved.hits)}"
    return f"{text}. The move stops on {moved.titan.core}." if moved.stopped else f"{text}."


def _scanned(scanned: Scanned) -> str:
    laid = listed(
        f"{square} (Gain {gain}{': no help, terrain is in the way' if gain == 1 else ''})"
        for square, gain in scanned.laid
    )
    lifted = f", lifting {listed(target.square for target in scanned.lifted)}" if scanned.lifted else ""
    return f"{laid}{lifted}."


def _shielded(shielded: Shielded) -> str:
    counts = {stack: sum(marker.name == SHIELD for marker in pile) for stack, pile in shielded.titan.stacks.items()}
    placed = (stack if count == 1 else f"{stack} x{count}" for stack, count in counts.items() if count)
    return f"{listed(placed)} (Armour {shielded.armour})."


def _fired(fired: Fired) -> str:
    aims = listed(f"{square} (Attack {attack})" for square, attack in fired.attacks)
    text = f"{fired.gun.weapon.name} {fired.gun.munition.name} at {aims}: {_damage(fired.hits)}."
    if fired.lingering:
        subject = "A blast lingers" if len(fired.lingering) == 1 else "Blasts linger"
        text += f" {subject} on {' '.join(dict.fromkeys(fired.lingering))}."
    return text


def _damage(hits: Sequence[Hit]) -> str:
    """One entry for each marker, however often it was hit, grouped by where it lies."""
    merged = _merged(hits)
    places = list(dict.fromkeys(map(_place, merged)))
    merged.sort(key=lambda hit: places.index(_place(hit)))
    groups = (f"{place} {', '.join(map(_hit_text, group))}".strip() for place, group in groupby(merged, _place))
    return "; ".join(groups) or "no damage"


def _merged(hits: Sequence[Hit]) -> list[Hit]:
    merged: list[Hit] = []
    for hit in hits:
        for index, earlier in enumerate(merged):
            same_pile = _place(earlier) == _place(hit) and (hit.titan is not None or earlier.square == hit.square)
            if same_pile and earlier.marker._replace(wounds=earlier.marker.wounds + earlier.wounds) == hit.marker:
                merged[index] = replace(earlier, wounds=earlier.wounds + hit.wounds)
                break
        else:
            merged.append(hit)
    return merged


def _place(hit: Hit) -> str:
    if hit.titan is None:
        return ""
    return f"{titan_name(hit.titan)} {hit.stack}" if hit.titan.number else f"{who(hit.titan.seat)}'s {hit.stack}"


def _hit_text(hit: Hit) -> str:
    name = hit.marker.name
    if name == OBJECTIVE:
        label = f"{who(objective_owner(hit.square))}'s objective {hit.square}"
    elif name in SYSTEMS and SYSTEMS[name].kind == "crew":
        label = f"{name} crew"
    else:
        label = name if hit.titan else f"{name} {hit.square}"
    if hit.destroys:
        return f"{label} {bold('destroyed')}" + (f" ({SYSTEMS[name].cost} pts)" if name in SYSTEMS else "")
    total = f"{hit.marker.wounds + hit.wounds}/{FATAL_WOUNDS} wounds"
    return f"{label} {'light' if hit.wounds == 1 else 'heavy'} ({total}{', targets lost' if name in SENSORS else ''})"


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
        case "forfeit":
            cause = ""
    outcome = "It is a draw" if winner is None else f"{who(winner)} wins"
    if verdict.ending not in ("crew", "forfeit") and scores[0] == scores[1]:
        outcome += f" on Reserve ({by_seat(reserves)})"
    return f"{bold('Game over')}{cause}. {outcome}. Score: {by_seat(scores)}."
