"""The decisions that the game waits for."""

from gm_bot.api import Move, Offer, Prompt, Timer
from gm_bot.games.cities.commands.trading import Accept, Later, Reject, Trade, Withdraw
from gm_bot.games.cities.commands.turns import Build, Done, Pick, PickDice, Place
from gm_bot.games.cities.rules.numbers import DECISION_SECONDS, TRADING_SECONDS
from gm_bot.games.cities.rules.routes import is_asked_to_offer
from gm_bot.games.cities.state import Deal, State

PLACE = "place a city"
ROLL = "roll"
PICK = "pick"
BUILD = "build"
TRADE = "trade"
ANSWER = "answer an offer"


def waiting(state: State) -> list[Prompt]:
    """All are asked in the channel: nothing is secret, and there they share the line of the last move."""
    seat = state.mover
    # A build or a resignation changes the choices, so the mover is asked afresh.
    key = str(len(state.roads) + len(state.cities))
    match state.phase:
        case "place":
            return [Prompt(seat, PLACE, DECISION_SECONDS, [Place], key=key, public=True)]
        case "roll":
            return [Prompt(seat, ROLL, DECISION_SECONDS, [])]
        case "pick":
            return [Prompt(seat, PICK, DECISION_SECONDS, [Pick, PickDice], key=key, public=True)]
        case "build":
            return [Prompt(seat, BUILD, DECISION_SECONDS, [Build, Done], key=key, public=True)]
        case "trade":
            return _answers_awaited(state) + _offers_invited(state)
        case "over":
            return []


def timer(state: State) -> Timer | None:
    """Those who let the others offer first get a clock of their own, or the others could run it out on them."""
    key = f"trading/{state.round}{'/later' if state.is_later else ''}"
    return Timer(key, TRADING_SECONDS) if state.phase == "trade" else None


def offer_asked_about(state: State, prompt: Prompt) -> Offer[Deal]:
    [offer] = (offer for offer in state.offers.open if str(offer.number) == prompt.key)
    return offer


def _answers_awaited(state: State) -> list[Prompt]:
    return [
        Prompt(seat, ANSWER, TRADING_SECONDS, [Accept, Reject], key=str(offer.number), provoked=True, public=True)
        for offer in state.offers.open
        for seat in offer.awaited
    ]


def _offers_invited(state: State) -> list[Prompt]:
    prompts = []
    moves: list[type[Move]] = [Done, Trade, Later, *([Withdraw] if state.may_withdraw else [])]
    for seat in state.playing:
        if is_asked_to_offer(state, seat):
            # Asked again as each of their offers closes, or they would not know that the table still waits for them.
            closed = sum(seat in (offer.proposer, *offer.parties) for offer in state.closed_offers)
            prompts.append(Prompt(seat, TRADE, TRADING_SECONDS, moves, key=str(closed), public=True))
    return prompts
