"""What a seat is asked, and the advice that prompts and refusals give."""

from gm_bot.api import Move, Prompt, who
from gm_bot.games.cities.commands import Accept, Build, Done, Pick, PickDice, Place, Reject, Trade
from gm_bot.games.cities.rules import decisions, income, setup
from gm_bot.games.cities.rules.numbers import COST, GOLD_TO_WIN
from gm_bot.games.cities.rules.plans import links_to_rivals, next_city, next_road
from gm_bot.games.cities.rules.routes import Route, partners, routes_to_offer
from gm_bot.games.cities.rules.sites import affordable_sites
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import either, gains, quoted, rolls

_SITES_SHOWN = 16
_CHEAP_LINK = 3 * COST["road"]
_TIME_TO_SAVE = 50  # with this much gold, a new player who follows the prompts is steered toward the goal


_WRONG_MOMENT: dict[type[Move], str] = {
    Place: "Only your first city is placed, on your set-up roll.",
    Pick: "You have no roll to pick from now.",
    PickDice: "You have no roll to pick from now.",
    Build: "You can build only on your turn, after your income and while you can pay.",
    Trade: "Trading opens once everyone has had their turn, if any rivals' cities are linked.",
    Accept: "No offer awaits your answer.",
    Reject: "No offer awaits your answer.",
    Done: "You are not building or trading now.",
}


def ask(state: State, prompt: Prompt) -> str:
    if prompt.decision == decisions.PLACE:
        example = quoted(f"place {setup.roomiest_first_site(state)}")
        squares = " ".join(setup.first_city_sites(state))
        return f"{rolls(state)}: put your free first city on one of {squares}, as in {example}."
    if prompt.decision == decisions.PICK:
        outcomes = (
            f"{quoted(income.pick_command(assignment))} ({gains(income.payout(state.board, assignment))})"
            for assignment in income.assignments(state.dice)
        )
        return f"{rolls(state)}: {' or '.join(outcomes)}."
    if prompt.decision == decisions.BUILD:
        return _ask_to_build(state)
    if prompt.decision == decisions.ANSWER:
        offer = decisions.offer_asked_about(state, prompt)
        yes, no = quoted(f"accept {offer.number}"), quoted(f"reject {offer.number}")
        return f"{who(prompt.seat)}: {yes} for {offer.terms.shares[prompt.seat]} gold, or {no}."
    return f"{who(prompt.seat)}: {either(_example_offer(routes_to_offer(state, prompt.seat)), 'done')}."


def what_now(state: State, seat: int | None) -> str:
    """A seat's most pressing prompt or, if it has none, what the table is doing."""
    prompts = decisions.waiting(state)
    if own := [prompt for prompt in prompts if prompt.seat == seat]:
        return ask(state, own[0])
    if not prompts:
        return "The game is over."
    first = prompts[0]
    return f"Waiting for {who(first.seat)} to {first.decision}. Meanwhile, try {either('board', 'status')}."


def why_not_now(state: State, seat: int, move: Move) -> str:
    return f"{_WRONG_MOMENT[type(move)]} {what_now(state, seat)}"


def trading_advice(state: State, seat: int) -> str:
    """What a seat can do now in the trading phase."""
    if offers := state.offers.awaiting(seat):
        number = offers[0].number
        return f"Offer {number} awaits you: {either(f'accept {number}', f'reject {number}')}."
    if routes := routes_to_offer(state, seat):
        return f"Try {either(_example_offer(routes), 'done')}."
    return f"Nothing is needed from you now: {quoted('status')} shows who is awaited."


def example_build(state: State) -> str:
    """A build that the mover can make. New players copy it, so it leads toward a city where it can."""
    gold, plan = state.gold[state.mover], next_city(state.board, state.mover)
    if plan is None or plan.cost > gold:
        plan = next_road(state.board, state.mover)
    assert plan, "building ends when nothing is affordable"
    return plan.command


def _example_offer(routes: list[Route]) -> str:
    return min(routes, key=lambda route: len(route.via)).example()


def _ask_to_build(state: State) -> str:
    seat, gold = state.mover, state.gold[state.mover]
    choices = "; ".join(
        f"a {piece} ({COST[piece]}) on {_first_sites(squares)}" for piece, squares in affordable_sites(state).items()
    )
    if state.round >= state.last_round:
        advice = f"This is the last round and only gold counts: {quoted('done')} keeps yours."
    elif gold >= GOLD_TO_WIN:
        advice = f"The richest with {GOLD_TO_WIN} or more wins when this round ends: {quoted('done')} keeps your gold."
    elif gold >= _TIME_TO_SAVE:
        advice = f"You need {GOLD_TO_WIN}, so try {quoted('done')} to save, or {quoted(example_build(state))}."
    elif (plan := next_city(state.board, seat)) is None:
        advice = f"You have no room for another city, so try {quoted('done')} to save."
    elif not plan.roads and plan.cost > gold:
        advice = f"Try {quoted('done')} to save for a city on {plan.city}, or {quoted(example_build(state))}."
    else:
        advice = f"Try {quoted(example_build(state))}, or {quoted('done')} to save."
    return f"{who(seat)}, with {gold} gold you may build {choices}. {advice}{_link_advice(state)}"


def _link_advice(state: State) -> str:
    """A chance to trade is easy to miss without the board, so it is pointed out to those who have no partner."""
    in_time = state.round < state.last_round and state.gold[state.mover] < _TIME_TO_SAVE
    if in_time and not partners(state.board, state.mover):
        for rival, plan in links_to_rivals(state.board, state.mover).items():
            if plan.cost <= min(state.gold[state.mover], _CHEAP_LINK):
                return f" {quoted(plan.command)} would let you trade with {who(rival)}."
    return ""


def _first_sites(squares: tuple[str, ...]) -> str:
    if len(squares) <= _SITES_SHOWN:
        return " ".join(squares)
    return f"{' '.join(squares[:_SITES_SHOWN])} and more ({quoted('build')} lists them)"
