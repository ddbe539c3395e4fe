"""The decisions that the game waits for, and how it asks for them."""

from gm_bot.api import Prompt, who
from gm_bot.games.cities import building, income, links, trading
from gm_bot.games.cities.commands import Accept, Build, Done, Pick, PickDice, Place, Reject, Trade
from gm_bot.games.cities.sites import next_city
from gm_bot.games.cities.state import COST, DECISION_SECONDS, GOLD_TO_WIN, TRADING_SECONDS, State
from gm_bot.games.cities.text import either, gains, rolls, typed

PLACE = "place a city"
PICK = "pick"
BUILD = "build"
TRADE = "trade"
ANSWER = "answer an offer"

_SITES_SHOWN = 16
_CHEAP_LINK = 3 * COST["road"]
_TIME_TO_SAVE = 50  # with this much gold, a new player who follows the prompts is steered toward the goal


def waiting(state: State) -> list[Prompt]:
    """All are asked in the channel: nothing is secret, and there they share the line of the last move."""
    seat = state.mover
    # A build or a resignation changes the choices, so the mover is asked afresh.
    key = str(len(state.roads) + len(state.cities))
    match state.phase:
        case "place":
            return [Prompt(seat, PLACE, DECISION_SECONDS, [Place], key=key, public=True)]
        case "pick":
            return [Prompt(seat, PICK, DECISION_SECONDS, [Pick, PickDice], key=key, public=True)]
        case "build":
            return [Prompt(seat, BUILD, DECISION_SECONDS, [Build, Done], key=key, public=True)]
        case "trade":
            return _answers_awaited(state) + _offers_invited(state)
        case "over":
            return []


def ask(state: State, prompt: Prompt) -> str:
    if prompt.decision == PLACE:
        example = typed(f"place {building.roomiest_first_site(state)}")
        squares = " ".join(building.first_city_sites(state))
        return f"{rolls(state)}: put your free first city on one of {squares}, as in {example}."
    if prompt.decision == PICK:
        outcomes = (
            f"{typed(income.pick_command(assignment))} ({gains(income.payout(state.board, assignment))})"
            for assignment in income.assignments(state.dice)
        )
        return f"{rolls(state)}: {' or '.join(outcomes)}."
    if prompt.decision == BUILD:
        return _ask_to_build(state)
    if prompt.decision == ANSWER:
        offer = trading.offer_to_answer(state, prompt.seat, int(prompt.key))
        yes, no = typed(f"accept {offer.number}"), typed(f"reject {offer.number}")
        return f"{who(prompt.seat)}: {yes} for {offer.terms.shares[prompt.seat]} gold, or {no}."
    route = trading.simplest(trading.routes_to_offer(state, prompt.seat))
    return f"{who(prompt.seat)}: {either(route.example(), 'done')}."


def what_now(state: State, seat: int | None) -> str:
    """A seat's most pressing prompt or, if it has none, what the table is doing."""
    prompts = waiting(state)
    if own := [prompt for prompt in prompts if prompt.seat == seat]:
        return ask(state, own[0])
    if not prompts:
        return "The game is over."
    first = prompts[0]
    return f"Waiting for {who(first.seat)} to {first.decision}. Meanwhile, try {either('board', 'status')}."


def _answers_awaited(state: State) -> list[Prompt]:
    return [
        Prompt(seat, ANSWER, TRADING_SECONDS, [Accept, Reject], key=str(offer.number), provoked=True, public=True)
        for offer in state.offers.open
        for seat in offer.awaited
    ]


def _offers_invited(state: State) -> list[Prompt]:
    prompts = []
    for seat in state.playing:
        if trading.routes_to_offer(state, seat):
            # Asked again as each of their offers closes, or they would not know that the table still waits for them.
            closed = sum(seat == offer.proposer or seat in offer.parties for offer in state.closed_offers)
            prompts.append(Prompt(seat, TRADE, TRADING_SECONDS, [Trade, Done], key=str(closed), public=True))
    return prompts


def _ask_to_build(state: State) -> str:
    seat, gold = state.mover, state.gold[state.mover]
    choices = "; ".join(
        f"a {piece} ({COST[piece]}) on {_some(squares)}" for piece, squares in building.affordable_sites(state).items()
    )
    if state.round >= state.last_round:
        advice = f"This is the last round and only gold counts: {typed('done')} keeps yours."
    elif gold >= GOLD_TO_WIN:
        advice = f"The richest with {GOLD_TO_WIN} or more wins when this round ends: {typed('done')} keeps your gold."
    elif gold >= _TIME_TO_SAVE:
        advice = f"You need {GOLD_TO_WIN}, so try {typed('done')} to save, or {typed(building.example_build(state))}."
    elif (plan := next_city(state.board, seat)) is None:
        advice = f"You have no room for another city, so try {typed('done')} to save."
    elif not plan.roads and plan.cost > gold:
        advice = f"Try {typed('done')} to save for a city on {plan.city}, or {typed(building.example_build(state))}."
    else:
        advice = f"Try {typed(building.example_build(state))}, or {typed('done')} to save."
    return f"{who(seat)}, with {gold} gold you may build {choices}. {advice}{_first_link(state)}"


def _first_link(state: State) -> str:
    """A chance to trade is easy to miss without the board, so it is pointed out to those who have no partner."""
    in_time = state.round < state.last_round and state.gold[state.mover] < _TIME_TO_SAVE
    if in_time and not links.partners(state.board, state.mover):
        for rival, plan in links.links(state.board, state.mover).items():
            if plan.cost <= min(state.gold[state.mover], _CHEAP_LINK):
                return f" {typed(plan.command)} would let you trade with {who(rival)}."
    return ""


def _some(squares: list[str]) -> str:
    if len(squares) <= _SITES_SHOWN:
        return " ".join(squares)
    return f"{' '.join(squares[:_SITES_SHOWN])} and more ({typed('build')} lists them)"
