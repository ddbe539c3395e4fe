"""The words that ask for each decision."""

from gm_bot.api import bold, counted, listed, who
from gm_bot.games.titanomachia import drafts, endings
from gm_bot.games.titanomachia.activation import commanded
from gm_bot.games.titanomachia.battlefield import Battlefield, Titan
from gm_bot.games.titanomachia.firing import ready_guns
from gm_bot.games.titanomachia.forecast import enemy_squares
from gm_bot.games.titanomachia.geometry import GRID, SEATS, SIDES, opponent
from gm_bot.games.titanomachia.state import Draft, View
from gm_bot.games.titanomachia.text.advice import suggestions
from gm_bot.games.titanomachia.text.narration import deployed, moves_left
from gm_bot.games.titanomachia.text.shop import draft_text


def ask_to_buy(draft: Draft, seat: int) -> str:
    second = ' Start with "2" to change your second Titan.' if len(draft.builds) > 1 else ""
    return (
        f"You are {SIDES[seat]}, buying in secret. {draft_text(draft, seat)} "
        f'Say "ready" to keep this, or change it: "use atlas", "build right mortar slug", '
        f'"{drafts.terrain_example(seat)}", "{drafts.objectives_example(seat)}" (Armour, then square). '
        f'"catalogue" has the prices.{second}'
    )


def ask_to_bid(view: View, seat: int) -> str:
    other = opponent(seat)
    if view.round == 1:
        titans = listed(map(deployed, view.field.titans_of(seat)))
        lead = f"You command {titans}, and your objectives are {listed(view.field.objectives_of(seat))}."
        terms = f"the higher bid goes first and is paid to the other player. {who(other)} has"
    else:
        mine, theirs = view.scores[seat], view.scores[other]
        lead = f"You {'lead' if mine > theirs else 'trail' if mine < theirs else 'are level at'} {mine} to {theirs}."
        terms = f"{who(other)} has"
    return (
        f'{lead} {bold("Bid")} for the first turn, from "bid 0" to "bid {view.reserves[seat]}": '
        f"{terms} {view.reserves[other]} to bid with."
    )


def ask_to_act(view: View, seat: int) -> str:
    field = view.field
    enemies = listed(titan.core for titan in field.crewed(opponent(seat)))
    parts = [] if view.actions else [bold("Your turn."), f"{who(opponent(seat))} is on {enemies}."]
    able = [titan for titan in field.crewed(seat) if titan.ap]
    # In mid-turn, only the Titan in use is described, and its AP have just been announced.
    in_use = commanded(field, seat, None)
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
    if found := suggestions(field, titan):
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
    other = opponent(seat)
    if actions:
        if field.action_points(other):
            return "ends your turn"
        if field.action_points(seat):
            return f"ends your turn ({who(other)} has no AP, so a second one closes the round)"
    elif field.action_points(other) and not view.after_pass:
        return "passes"
    closed = field.copied()
    endings.achieve_objectives(closed)
    verdict = endings.verdict_at_close(closed, view.reserves, view.round == view.rounds)
    if verdict is None:
        return "closes the round"
    outcome = "a draw" if len(verdict.winners) > 1 else "your win" if seat in verdict.winners else "your loss"
    return f"ends the game in {outcome}, {closed.score(seat)} to {closed.score(other)}"
