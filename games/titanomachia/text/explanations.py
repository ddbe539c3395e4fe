"""Why the latest shot, bid, score or count of AP came out as it did."""

from collections.abc import Callable, Iterator, Sequence

from gm_bot.api import counted, listed, who
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, MOVE_AP
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS, SYSTEMS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS, forces_down, wounds_from
from gm_bot.games.titanomachia.rules.firing import CLOSE_RANGE, guns
from gm_bot.games.titanomachia.state import Blow
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, Titan
from gm_bot.games.titanomachia.text.announcements import verdict_text
from gm_bot.games.titanomachia.text.names import by_seat, moves_left, system_name, titan_name
from gm_bot.games.titanomachia.text.purchases import draft_text
from gm_bot.games.titanomachia.view import View


def draft(view: View) -> str:
    if not view.my_draft or view.seat is None:
        return ""
    return f"{draft_text(view.my_draft, view.seat)} {drafts.fault(view.my_draft, view.seat) or ''}"


def latest_shot(view: View) -> str:
    return _shot([blow for blow in view.blows if blow.seat == view.blows[-1].seat])


def own_shot(view: View) -> str:
    return _shot([blow for blow in view.blows if blow.seat == view.seat]) or latest_shot(view)


def rivals_shot(view: View) -> str:
    return _shot(_rivals_blows(view))


def score(view: View) -> str:
    return " ".join(_score(view, seat) for seat in SEATS if view.field.titans)


def verdict(view: View) -> str:
    return f"{verdict_text(view.verdict, view.field, view.reserves)} {score(view)}" if view.verdict else ""


def closing(view: View) -> str:
    when = "after two passes in a row" if view.options.passes == 1 else "once each player has passed twice"
    return f"A round closes {when}. A turn skipped for want of AP counts as a pass."


def _of_each_titan(explain: Callable[[Titan], str]) -> Callable[[View], str]:
    return lambda view: " ".join(explain(titan) for titan in view.field.titans if view.seat in (None, titan.seat))


def _rivals_blows(view: View) -> list[Blow]:
    """For a spectator, the latest."""
    return [
        blow for blow in view.blows if blow.seat == (view.blows[-1].seat if view.seat is None else rival_of(view.seat))
    ]


def _shot(blows: Sequence[Blow]) -> str:
    """The blast that did most."""
    if not blows:
        return ""
    blow = max(blows, key=lambda each: sum(_wounds(each)))
    if blow.gain is None:
        text = f"{who(blow.seat)}'s lingering blast on {blow.square} had Attack {blow.attack}."
    else:
        scan = f" x Gain {blow.gain}" if blow.gain > 1 else ", with no Gain from a scan"
        power = blow.attack // blow.gain
        text = f"{who(blow.seat)}'s shot on {blow.square} had Attack {blow.attack} (Power {power}{scan})."
    if not blow.pile:
        return f"{text} Nothing was there, so it lingered."
    return f"{text} {' '.join(_steps(blow))} Wounds are Attack divided by Armour, rounded down."


def _wounds(blow: Blow) -> list[int]:
    forces = forces_down(blow.pile, blow.attack, blow.area, blow.exposed)
    return [wounds_from(force, marker.armour) for marker, force in zip(blow.pile, forces, strict=True)]


def _steps(blow: Blow) -> Iterator[str]:
    forces = forces_down(blow.pile, blow.attack, blow.area, blow.exposed)
    for depth, (marker, force, wounds) in enumerate(zip(blow.pile, forces, _wounds(blow), strict=True)):
        if not force:
            continue
        if depth == 0:
            how = "It hit"
        elif depth <= blow.area:
            how = "Shrapnel strikes two deep, so it also hit"
        elif blow.exposed and marker.name == OBJECTIVE:
            how = f"Fired from over {CLOSE_RANGE} squares away, it also hit"
        else:
            how = f"That overkill carried {force} on to"
        fate = ", destroyed" if marker.wounds + wounds >= FATAL_WOUNDS else ""
        yield f"{how} the {system_name(marker.label)} (Armour {marker.armour}): {counted(wounds, 'wound')}{fate}."


def shields(view: View) -> str:
    blows = _rivals_blows(view)
    rule = "A shield covers only the stack that it is on."
    shielded = [blow for blow in blows if blow.pile and blow.pile[0].is_shield]
    pierced = [blow for blow in shielded if any(_wounds(blow)[1:])]
    bare = [blow for blow in blows if blow not in shielded and any(_wounds(blow))]
    if bare and not pierced:
        return f"{rule} None was left on {bare[0].square}. {_shot(bare[:1])}"
    return _shot(pierced or shielded) or f"{rule} Shrapnel and overkills reach past it."


def _score(view: View, seat: int) -> str:
    field = view.field
    parts = [f"{OBJECTIVE_POINTS} for objective {square}" for square in field.achieved[seat]]
    lost = [name for titan in field.titans_of(rival_of(seat)) for name in titan.lost_systems()]
    if lost:
        parts.append("destroyed " + ", ".join(f"{system_name(name)} {SYSTEMS[name].cost}" for name in lost))
    return f"{who(seat)} has {view.scores[seat]}: {'; '.join(parts) or 'no objective, and nothing destroyed'}."


def bids(view: View) -> str:
    if not view.field.titans:
        return ""
    reserves = f"Reserves, which are the points not spent on Titans and missions, stand at {by_seat(view.reserves)}."
    if view.went_first is None or not view.last_bids:
        return reserves
    is_tie = len(set(view.last_bids)) == 1
    why = "A tie goes to whoever went second before, or at first to a coin" if is_tie else "The higher bid wins"
    paid = f"{who(view.went_first)} went first and paid {max(view.last_bids)} to {who(rival_of(view.went_first))}"
    return f"The last bids were {by_seat(view.last_bids)}. {why}, so {paid}. {reserves}"


@_of_each_titan
def action_points(titan: Titan) -> str:
    if not (crew := titan.crew):
        return f"{titan_name(titan)} has no Crew, and so no AP."
    return (
        f"{titan_name(titan)} has {titan.ap} AP: its Crew regains {crew.stamina} each round, up to {crew.skill}. "
        f"Firing costs {FIRE_AP} and other orders {MOVE_AP}, and a player with none is skipped."
    )


@_of_each_titan
def movement(titan: Titan) -> str:
    if not (propulsion := titan.propulsion):
        return f"{titan_name(titan)} has no working propulsion, and so cannot move."
    return (
        f"{titan_name(titan)} has {moves_left(titan)} this round, of Speed {propulsion.speed}. A step north, south, "
        "east or west costs 1, or more if any of the three stacks enters marsh, ruins or a tower."
    )


@_of_each_titan
def weapons(titan: Titan) -> str:
    armed = listed(
        f"{gun.weapon.name} on {titan.squares[gun.stack]} "
        f"({'fired this round' if gun.stack in titan.fired else f'Range {gun.weapon.range}'})"
        for gun in guns(titan)
    )
    return f"{titan_name(titan)} has {armed or 'no weapon with a munition'}. A shot costs {FIRE_AP} AP."


@_of_each_titan
def targets(titan: Titan) -> str:
    laid = listed(f"{square} (Gain {gain})" for square, gain in titan.targets)
    return (
        f"{titan_name(titan)} has {f'targets on {laid}' if laid else 'no target'}. Woods, ruins and towers in the line "
        "of a scan lower its Gain, and a wound to the sensor clears its targets."
    )
