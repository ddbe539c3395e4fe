"""Which moves the game waits for, which rule plays each, and which is played when time runs out."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from gm_bot.api import Move, Play, Prompt, who
from gm_bot.games.startups.commands.deals import Accept, Buyout, Counter, Reject, Swap, Takeover
from gm_bot.games.startups.commands.turns import Buy, Done, Hire, HireInField, No, Pass, Roll, Yes
from gm_bot.games.startups.rules import buying, hiring, takeovers, turns
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text.prompts import refusal

_SECONDS = 60
_DECISIONS: dict[str, tuple[str, list[type[Move]]]] = {
    "roll": ("roll", [Roll]),
    "buy": ("buy or pass", [Buy, Pass, Yes, No]),
    "done": ("hire or end the turn", [Done]),
    "answer": ("answer a takeover", [Accept, Reject, Yes, No]),
}
_DEFAULTS = {"roll": Roll(), "buy": Pass(), "done": Done()}


def waiting(state: State) -> list[Prompt]:
    if state.ending:
        return []
    seat, phase = (state.awaited, "answer") if state.requests.open else (state.mover, state.phase)
    return [_prompt(seat, phase, state.moves_in_turn, state.allows_deals, state.buyout_premium)]


@lru_cache(maxsize=1024)  # a search asks for the same few again and again
def _prompt(seat: int, phase: str, key: int, allows_deals: bool, buyout_premium: int) -> Prompt:
    (decision, answers), is_request = _DECISIONS[phase], phase == "answer"
    moves: list[type[Move]] = [*answers, *[Counter] * (is_request and allows_deals), HireInField, Hire, Takeover]
    moves += [Buyout] * bool(buyout_premium) + [Swap] * allows_deals
    return Prompt(seat, decision, _SECONDS, tuple(moves), key=str(key), provoked=is_request, public=True)


def apply(state: State, seat: int, move: Move, play: Play) -> None:
    requests = state.requests
    if seat == (state.awaited if requests.open else state.mover):
        state.moves_in_turn += 1
    _RULES[type(move)](state, seat, move, play)
    if requests.open:
        takeovers.drop_lapsed_request(state, play)
    turns.take_automatic_steps(state, play)


def on_timeout(state: State, prompt: Prompt, play: Play) -> None:
    play.announce(f"No word from {who(prompt.seat)}.")
    apply(state, prompt.seat, Reject() if state.request else _DEFAULTS[state.phase], play)


def _yes_or_no(state: State, seat: int, move: Yes | No, play: Play) -> None:
    """Answer the question that the seat is being asked, if there is one."""
    if state.requests.awaiting(seat):
        answer: Move = Accept() if isinstance(move, Yes) else Reject()
    elif seat == state.mover and state.phase == "buy":
        answer = Buy() if isinstance(move, Yes) else Pass()
    else:
        raise refusal(state, seat, "You are not being asked a yes-or-no question.")
    _RULES[type(answer)](state, seat, answer, play)


_RULES: dict[type[Move], Callable[[State, int, Any, Play], None]] = {
    Roll: turns.roll,
    Done: turns.done,
    Buy: buying.buy,
    Pass: buying.pass_offer,
    Hire: hiring.hire_at,
    HireInField: hiring.hire_in_field,
    Takeover: takeovers.ask_for,
    Swap: takeovers.offer_swap,
    Counter: takeovers.counter,
    Buyout: takeovers.buy_out,
    Accept: takeovers.accept,
    Reject: takeovers.reject,
    Yes: _yes_or_no,
    No: _yes_or_no,
}
