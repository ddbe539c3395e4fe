"""Which moves the game waits for, which rule plays each, and which is played when time runs out."""

from gm_bot.api import Move, Play, Prompt, who
from gm_bot.games.startups.commands.deals import Accept, Buyout, Counter, Reject, Swap, Takeover
from gm_bot.games.startups.commands.turns import Buy, Done, Hire, HireInField, No, Pass, Roll, Yes
from gm_bot.games.startups.rules import buying, hiring, takeovers, turns
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text.prompts import refusal

_SECONDS = 60
_DECISIONS = {"roll": "roll", "buy": "buy or pass", "done": "hire or end the turn"}
_PHASE_MOVES: dict[str, list[type[Move]]] = {"roll": [Roll], "buy": [Buy, Pass, Yes, No], "done": [Done]}
_DEFAULTS = {"roll": Roll(), "buy": Pass(), "done": Done()}


def open_prompt(state: State) -> Prompt:
    seat, key = state.awaited, str(state.moves_in_turn)
    optional: list[type[Move]] = [HireInField, Hire, Takeover]
    optional += [Buyout] * bool(state.buyout_premium) + [Swap] * state.allows_deals
    if state.request:
        moves: list[type[Move]] = [Accept, Reject, Yes, No, *([Counter] if state.allows_deals else []), *optional]
        return Prompt(seat, "answer a takeover", _SECONDS, moves, key=key, provoked=True, public=True)
    moves = _PHASE_MOVES[state.phase] + optional
    return Prompt(seat, _DECISIONS[state.phase], _SECONDS, moves, key=key, public=True)


def play_move(state: State, seat: int, move: Move, play: Play) -> None:
    if seat == state.awaited:
        state.moves_in_turn += 1
    match _resolve_yes_or_no(state, seat, move):
        case Roll():
            turns.roll(state, seat, play)
        case Buy(square=square):
            buying.buy(state, seat, square, play)
        case Pass():
            buying.pass_offer(state, seat, play)
        case Hire(square=square):
            hiring.hire_at(state, seat, square, play)
        case HireInField(field=field, count=count):
            hiring.hire_in_field(state, seat, field, count, play)
        case Takeover(square=square, price=price, owner=owner):
            takeovers.ask_for(state, seat, square, price, owner, play)
        case Swap(first=first, second=second, cash=cash):
            takeovers.offer_swap(state, seat, first, second, cash, play)
        case Counter(price=price):
            takeovers.counter(state, seat, price, play)
        case Buyout(square=square):
            takeovers.buy_out(state, seat, square, play)
        case Accept():
            takeovers.accept(state, seat, play)
        case Reject():
            takeovers.reject(state, seat, play)
        case Done():
            turns.done(state, seat, play)
        case _:
            raise refusal(state, seat, "You are not being asked a yes-or-no question.")
    takeovers.drop_lapsed_request(state, play)
    turns.take_automatic_steps(state, play)


def play_default(state: State, seat: int, play: Play) -> None:
    play.announce(f"No word from {who(seat)}.")
    play_move(state, seat, Reject() if state.request else _DEFAULTS[state.phase], play)


def _resolve_yes_or_no(state: State, seat: int, move: Move) -> Move:
    """Turn "yes" or "no" into the answer to the question that the seat is being asked, if there is one."""
    if isinstance(move, Yes | No):
        agrees = isinstance(move, Yes)
        if state.requests.awaiting(seat):
            return Accept() if agrees else Reject()
        if seat == state.mover and state.phase == "buy":
            return Buy() if agrees else Pass()
    return move
