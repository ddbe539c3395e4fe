"""Who is awaited, for what and for how long, and what happens when their time runs out."""

from gm_bot.api import Move, Offer, Play, Prompt, who
from gm_bot.games.technopoly.commands import design, trades, work
from gm_bot.games.technopoly.rules import inventing, trading, turns
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.state import Board, Design, State, Terms
from gm_bot.games.technopoly.view import offer_key

TURN = "take a turn"
ADD = "add a card or name the invention"
RESPOND = "respond to the invention"
NOMINATE = "choose a Fuel"
NAME = "name the invention"
NAME_WASTE = "name the Waste"
AIM = "aim a Machine"
ANSWER = "answer an offer"

_ANSWERS = (trades.Accept, trades.Reject, trades.Trade)
_TURN_MOVES: tuple[type[Move], ...] = (
    work.Build, work.Invent, work.Activate, work.Attack, work.Done, work.Draw, trades.Trade,
    work.Replicate, work.Monitor, work.Feed, work.Care, work.Evaporate, work.Replace,
)  # fmt: skip


def waiting(state: State) -> list[Prompt]:
    board, turn = state.board, state.board.turn
    offers = [_answer_prompt(board, offer) for offer in state.offers.open if offer.awaited]
    if trading.is_paused(state):
        return offers
    if board.design:
        return [*_design_prompts(board, board.design), *offers]
    if board.hand_off:
        return [Prompt(board.hand_off.chooser, AIM, 40, (design.Choose,), provoked=True), *offers]
    return [*offers, Prompt(turn.seat, TURN, 120, _TURN_MOVES, key=str(turn.orders), turn_seconds=600)]


def take_default(state: State, prompt: Prompt, play: Play) -> None:
    board, seat = state.board, prompt.seat
    if prompt.decision == ANSWER:
        trading.lapse(state, _offer_asked(state, prompt), play)
    elif board.design:
        inventing.decide_by_default(board, board.design, seat, play)
    elif board.hand_off:
        play.announce(f"{who(seat)} has not chosen.")
        activating.aim_by_default(state, board.hand_off, play)
    else:
        play.announce(f"{who(seat)} is out of time.")
        turns.end_work(state, play, timed_out=True)
    turns.advance(state, play)


def _answer_prompt(board: Board, offer: Offer[Terms]) -> Prompt:
    key, hidden = offer_key(offer.proposer, offer.terms), not board.options.tradepause
    return Prompt(offer.awaited[0], ANSWER, 180, _ANSWERS, key=key, provoked=True, hidden=hidden)


def _offer_asked(state: State, prompt: Prompt) -> Offer[Terms]:
    offers = state.offers.awaiting(prompt.seat)
    return next(offer for offer in offers if offer_key(offer.proposer, offer.terms) == prompt.key)


def _design_prompts(board: Board, plan: Design) -> list[Prompt]:
    seats = inventing.awaited(board, plan)
    seat, key = seats[0], f"{plan.kind}/{plan.plays}"
    out_of_turn = seat != board.mover
    match inventing.phase(board, plan):
        case "responding":
            return [
                Prompt(rival, RESPOND, 40, (design.PlayCard, design.Pass), key=key, provoked=True) for rival in seats
            ]
        case "nominating":
            provoked = out_of_turn or plan.nominations[0].player != seat
            return [
                Prompt(seat, NOMINATE, 40, (design.Choose,), key=f"{key}/{len(plan.nominations)}", provoked=provoked)
            ]
        case "adding":
            return [Prompt(seat, ADD, 60, (design.PlayCard, design.Name, design.Pass, design.Scrap), key=key)]
        case "naming":
            return [Prompt(seat, NAME, 60, (design.Name, design.Scrap), key=key)]
        case "naming waste":
            return [Prompt(seat, NAME_WASTE, 30, (design.Name, design.Pass), key=key, provoked=out_of_turn)]
