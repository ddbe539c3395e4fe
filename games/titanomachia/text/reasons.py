"""Why a move is a good one, for hints."""

from gm_bot.api import Move, Prompt, copied, counted, listed, who
from gm_bot.games.titanomachia.commands.buying import Ready
from gm_bot.games.titanomachia.commands.moves import Bid, Done, Order
from gm_bot.games.titanomachia.players.bidding import threat_to
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import ordered_titan
from gm_bot.games.titanomachia.rules.board import GRID, rival_of
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS
from gm_bot.games.titanomachia.rules.damage import summed
from gm_bot.games.titanomachia.rules.ending import held_objectives
from gm_bot.games.titanomachia.rules.firing import Fired, guns, ready_guns
from gm_bot.games.titanomachia.rules.forecast import free_objectives, shots
from gm_bot.games.titanomachia.rules.movement import Moved, RouteFinder
from gm_bot.games.titanomachia.rules.orders import play_order
from gm_bot.games.titanomachia.rules.scanning import Scanned
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan
from gm_bot.games.titanomachia.text.announcements import harm_text
from gm_bot.games.titanomachia.text.warnings import outlook_text
from gm_bot.games.titanomachia.view import View


def reason(view: View, prompt: Prompt, move: Move) -> str:
    seat = prompt.seat
    if isinstance(move, Order):
        return _for_order(view, seat, move)
    match move:
        case Bid(amount=0) if view.went_first == rival_of(seat):
            return "A tie goes to you this round, and you keep your Reserve."
        case Bid(amount=0):
            return "Going first is not worth paying for now, and your Reserve breaks a tie."
        case Bid() if threat_to(view, rival_of(seat)):
            return f"Going first would let you reach {who(rival_of(seat))} and shoot before being shot."
        case Bid() if threat_to(view, seat):
            return f"Going first would let you act before {who(rival_of(seat))} can shoot."
        case Bid():
            return "No shot can land at once, but whoever goes first has the pick of the ground."
        case Done():
            if end := outlook.after_turn(view, view.field, seat, view.actions > 0):
                return f"No order would improve on stopping, which {outlook_text(end, seat)}."
            if held := held_objectives(view.field, seat):
                return f"You are on {listed(held)}, which scores {OBJECTIVE_POINTS} when the round closes."
            return "No order is worth its AP just now, and you keep what you do not spend."
        case Ready():
            return "Your draft can be played as it is."
        case _:
            return "Your draft cannot be locked as it is, and a ready-made set can."


def _for_order(view: View, seat: int, order: Order) -> str:
    field = copied(view.field)
    outcome = play_order(field, seat, order, view.options)
    if (end := outlook.after_order(view, field, seat)) and end.wins:
        return f"It {outlook_text(end, seat)}."
    match outcome:
        case Fired():
            harm = harm_text(summed(outcome.hits), seat)
            return f"It leaves {harm}." if harm else "It opens your best attack from here."
        case Scanned():
            square, gain = outcome.laid[0]
            return f"It multiplies the Attack of your shots at {square} by {gain}."
        case Moved():
            before = ordered_titan(view.field, seat, outcome.titan.number)
            return _for_move(view.field, before, field, outcome.titan)
        case _:
            return f"New shields take {who(rival_of(seat))}'s next hits before your systems do."


def _for_move(field: Battlefield, titan: Titan, after: Battlefield, moved: Titan) -> str:
    goals, rival = free_objectives(field, titan), who(rival_of(titan.seat))
    if moved.core in goals:
        return f"{moved.core} is your objective, worth {OBJECTIVE_POINTS} if you are there when the round closes."
    if _best_shot(after, moved) > _best_shot(field, titan):
        return f"From {moved.core} you have a better shot at {rival}."
    if goals:
        finder = RouteFinder(field, titan)
        goal = min(goals, key=lambda square: finder.costs_to([square])[moved.core])
        if finder.costs_to([goal])[moved.core] < finder.costs_to([goal])[titan.core]:
            return (
                f"It brings you within {counted(GRID.distance(moved.core, goal), 'square')} of your objective {goal}."
            )
    enemies = field.titans_of(rival_of(titan.seat))
    was, now = (min(GRID.distance(core, enemy.core) for enemy in enemies) for core in (titan.core, moved.core))
    if now < was and guns(titan):
        return f"It closes on {rival}, to score by shooting."
    if now > was and any(map(guns, enemies)):
        return f"It takes you further from {rival}'s guns."
    return f"It begins your best plan for this turn, and leaves you {counted(now, 'square')} from {rival}."


def _best_shot(field: Battlefield, titan: Titan) -> int:
    """In wounds; -1 if the enemy is out of range."""
    return max((shot.wounds for gun in ready_guns(titan) for shot in shots(field, titan, gun)), default=-1)
