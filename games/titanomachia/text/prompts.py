"""What a seat is asked, with advice on what it can do."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_bot.api import Move, bold, counted, listed, who
from gm_bot.games.titanomachia.commands.moves import Bid, DraftChange, Ready
from gm_bot.games.titanomachia.rules import drafts, ending
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, SCAN_AP, SHIELD_AP, ordered_titan
from gm_bot.games.titanomachia.rules.board import GRID, SEATS, SIDES, rival_of
from gm_bot.games.titanomachia.rules.firing import fire_command, ready_guns
from gm_bot.games.titanomachia.rules.forecast import Shot, enemy_squares, shots, toward_objective
from gm_bot.games.titanomachia.rules.movement import open_routes
from gm_bot.games.titanomachia.rules.scanning import sighted_gain
from gm_bot.games.titanomachia.state import Draft, State
from gm_bot.games.titanomachia.state.battlefield import SHIELD, Battlefield, Target, Titan
from gm_bot.games.titanomachia.text.names import moves_left, titan_on_square
from gm_bot.games.titanomachia.text.purchases import draft_text
from gm_bot.games.titanomachia.view import View


class _Suggestion(NamedTuple):
    command: str
    effect: str = ""

    def __str__(self) -> str:
        return f'"{self.command}" ({self.effect})' if self.effect else f'"{self.command}"'


def ask(view: View, seat: int) -> str:
    if view.my_draft:
        return _ask_to_buy(view.my_draft, seat)
    if view.phase == "bidding":
        return _ask_to_bid(view, seat)
    return _ask_to_act(view, seat)


def _ask_to_buy(draft: Draft, seat: int) -> str:
    second = ' Start with "2" to change your second Titan.' if len(draft.builds) > 1 else ""
    return (
        f"You are {SIDES[seat]}, buying in secret. {draft_text(draft, seat)} "
        f'Say "ready" to keep this, or change it: "use atlas", "build right mortar slug", '
        f'"{drafts.terrain_example(seat)}", "{drafts.objectives_example(seat)}" (Armour, then square). '
        f'"catalogue" has the prices.{second}'
    )


def _ask_to_bid(view: View, seat: int) -> str:
    rival = rival_of(seat)
    if view.round == 1:
        titans = listed(map(titan_on_square, view.field.titans_of(seat)))
        lead = f"You command {titans}, and your objectives are {listed(view.field.objectives_of(seat))}."
        terms = f"the higher bid goes first and is paid to the other player. {who(rival)} has"
    else:
        mine, theirs = view.scores[seat], view.scores[rival]
        lead = f"You {'lead' if mine > theirs else 'trail' if mine < theirs else 'are level at'} {mine} to {theirs}."
        terms = f"{who(rival)} has"
    return (
        f'{lead} {bold("Bid")} for the first turn, from "bid 0" to "bid {view.reserves[seat]}": '
        f"{terms} {view.reserves[rival]} to bid with."
    )


def _ask_to_act(view: View, seat: int) -> str:
    field = view.field
    enemies = listed(titan.core for titan in field.crewed(rival_of(seat)))
    parts = [] if view.actions else [bold("Your turn."), f"{who(rival_of(seat))} is on {enemies}."]
    able = [titan for titan in field.crewed(seat) if titan.ap]
    # In mid-turn, only the Titan in use is described, and its AP have just been announced.
    in_use = ordered_titan(field, seat, None)
    if view.actions and in_use.ap:
        parts += _titan_options(field, in_use, recap=False)
        parts += [f"Titan {titan.number} has {titan.ap} AP too." for titan in able if titan is not in_use]
    else:
        parts += [part for titan in able for part in _titan_options(field, titan, recap=True)]
    parts.append(f'"done" {what_done_does(view, field, seat, view.actions)}.')
    if view.round == 1 and view.turn <= len(SEATS) and not view.actions:
        parts.append('Put "preview" before an order to try it for free; "board" shows the map.')
    return " ".join(parts)


def _titan_options(field: Battlefield, titan: Titan, recap: bool) -> list[str]:
    parts = []
    if recap:
        holder = f"Titan {titan.number} on {titan.core} has" if titan.number else f"On {titan.core} you have"
        parts.append(f"{holder} {titan.ap} AP and {moves_left(titan)}.")
    if titan.core in field.objectives_of(titan.seat):
        parts.append(f"Stay on {titan.core} until the round closes, to achieve it.")
    if short := _shortfalls(field, titan):
        gaps = listed(f"{counted(gap, 'square')} too far for your {name}" for name, gap in short.items())
        parts.append(f"The enemy is {gaps}.")
    if found := _suggestions(field, titan):
        parts.append(f"Try {listed(map(str, found), 'or')}.")
    return parts


def _shortfalls(field: Battlefield, titan: Titan) -> dict[str, int]:
    """For each kind of weapon that is ready but cannot reach the enemy, the squares by which it falls short."""
    marks = enemy_squares(field, titan.seat)
    gaps: dict[str, int] = {}
    for stack, weapon, _ in ready_guns(titan):
        gap = min(GRID.distance(titan.squares[stack], square) for square in marks) - weapon.range
        gaps[weapon.name] = min(gap, gaps.get(weapon.name, gap))
    return {name: gap for name, gap in gaps.items() if gap > 0}


def what_done_does(view: View, field: Battlefield, seat: int, actions: int) -> str:
    """Ends a sentence about the end of the seat's turn, and warns if that would be the end of the game."""
    rival = rival_of(seat)
    if actions:
        if field.action_points(rival):
            return "ends your turn"
        if field.action_points(seat):
            return f"ends your turn ({who(rival)} has no AP, so a second one closes the round)"
    elif field.action_points(rival) and not view.after_pass:
        return "passes"
    closed = field.copied()
    ending.achieve_objectives(closed)
    verdict = ending.verdict_at_close(closed, view.reserves, view.round == view.rounds)
    if verdict is None:
        return "closes the round"
    outcome = "a draw" if len(verdict.winners) > 1 else "your win" if seat in verdict.winners else "your loss"
    return f"ends the game in {outcome}, {closed.score(seat)} to {closed.score(rival)}"


def wrong_moment(state: State, seat: int, move: Move) -> str:
    """Why a move does not belong now, and what does."""
    rival = who(rival_of(seat))
    if state.phase == "buying":
        cure = f'{rival} is not ready. "draft" shows yours.' if seat in state.ready else 'Lock your draft with "ready".'
        return f"Play begins when both players have bought. {cure}"
    if isinstance(move, DraftChange | Ready):
        cause = (
            "Buying is over. " if state.options.custom else "Nothing is bought in this game (custom=yes allows it). "
        )
    else:
        cause = "This round's bids are settled. " if isinstance(move, Bid) else ""
    if state.active == seat:
        return f"{cause}It is your turn. {orders_to_try(state.field, seat)}"
    if state.active is not None:
        return f'{cause}It is {rival}\'s turn. Meanwhile "board" shows the map.'
    if seat in state.bids:
        return f'{cause}The round begins when {rival} has bid. Meanwhile "board" shows the map.'
    return f'{cause}The round opens with a bid for the first turn: from "bid 0" to "bid {state.reserves[seat]}".'


def _suggestions(field: Battlefield, titan: Titan) -> list[_Suggestion]:
    """Commands that will be accepted, so that nobody has to do the sums."""
    return [*_suggested_shots(field, titan), *_suggested_move(field, titan), *_suggested_shield(titan)]


def orders_to_try(field: Battlefield, seat: int) -> str:
    """The cure for an order that cannot be mended."""
    commands = [found.command for titan in field.crewed(seat) for found in _suggestions(field, titan)]
    return "Try " + listed((f'"{command}"' for command in [*commands[:4], "done"]), "or") + "."


def _suggested_shots(field: Battlefield, titan: Titan) -> Iterator[_Suggestion]:
    """For each weapon in range, its best shot, after a scan if that is affordable and does more."""
    for gun in ready_guns(titan):
        plain = list(shots(field, titan, gun))
        if not plain:
            continue
        best = max(plain, key=_merit)
        sighted = max((_after_scan(field, titan, shot) for shot in plain), key=_merit)
        if _merit(sighted) > _merit(best):
            scan = titan.command(f"scan {sighted.aims[0]}")
            yield _Suggestion(f"{scan}; {fire_command(titan, gun, sighted.aims)}", _effect(sighted))
        else:
            yield _Suggestion(fire_command(titan, gun, best.aims), _effect(best))


def _after_scan(field: Battlefield, titan: Titan, shot: Shot) -> Shot:
    sensor, aim = titan.sensor, shot.aims[0]
    if not sensor or titan.ap < SCAN_AP + FIRE_AP:
        return shot
    gain = sighted_gain(field, sensor, titan.squares["left"], aim)
    if gain <= titan.gain_on(aim):
        return shot
    targets = (*(target for target in titan.targets if target.square != aim), Target(aim, gain))
    scanned = titan.model_copy(update={"targets": targets[-sensor.targets_owned :]})
    return next(other for other in shots(field, scanned, shot.gun) if other.aims == shot.aims)


def _merit(shot: Shot) -> tuple[int, int]:
    return shot.points, shot.wounds


def _effect(shot: Shot) -> str:
    if shot.points > 0:
        return f"scores {shot.points}"
    if shot.points < 0 or shot.wounds < 0:
        return "hurts you more"
    return counted(shot.wounds, "wound") if shot.wounds else "no gain"


def _suggested_move(field: Battlefield, titan: Titan) -> Iterator[_Suggestion]:
    objectives = field.objectives_of(titan.seat)
    if titan.core in objectives:
        return
    if route := toward_objective(field, titan):
        effect = "onto your objective" if route.end in objectives else "toward an objective"
    elif routes := open_routes(field, titan):
        route, effect = min(routes.values(), key=lambda found: (found.blasts, found)), ""
    else:
        return
    effects = [effect, "through a blast" if route.blasts else ""]
    yield _Suggestion(titan.command(f"move {route.end}"), ", ".join(filter(None, effects)))


def _suggested_shield(titan: Titan) -> Iterator[_Suggestion]:
    whole = sum(marker.name == SHIELD and not marker.wounds for pile in titan.stacks.values() for marker in pile)
    if titan.generator and titan.ap >= SHIELD_AP and whole < titan.generator.coherence:
        yield _Suggestion(titan.command("shield"))
