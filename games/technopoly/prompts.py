"""Who is awaited, for what, and for how long."""

from gm_bot.api import Move, Offer, Prompt
from gm_bot.games.technopoly import commands as c
from gm_bot.games.technopoly import inventing
from gm_bot.games.technopoly.state import Board, Design, State, Terms
from gm_bot.games.technopoly.view import seen_by

TURN = "take a turn"
ADD = "add a card or name the invention"
RESPOND = "respond to the invention"
NOMINATE = "choose a Fuel"
NAME = "name the invention"
NAME_WASTE = "name the Waste"
AIM = "aim a Machine"
ANSWER = "answer an offer"

_TURN_MOVES: tuple[type[Move], ...] = (
    c.Build, c.Invent, c.Activate, c.Attack, c.Done, c.Draw, c.Trade, c.Replicate, c.Monitor, c.Feed, c.Care, c.Replace,
)  # fmt: skip


def waiting(state: State) -> list[Prompt]:
    board, turn = state.board, state.board.turn
    offers = [
        Prompt(offer.awaited[0], ANSWER, 180, (c.Accept, c.Reject), key=seen_by(None, offer).key, hidden=True)
        for offer in state.offers.open
        if offer.awaited
    ]
    if board.design:
        return [*_design_prompts(board, board.design), *offers]
    if board.hand_off:
        return [Prompt(board.hand_off.chooser, AIM, 40, (c.Choose,), provoked=True), *offers]
    return [*offers, Prompt(turn.seat, TURN, 120, _TURN_MOVES, key=str(turn.orders), turn_seconds=600)]


def offer_asked(state: State, prompt: Prompt) -> Offer[Terms]:
    return next(offer for offer in state.offers.awaiting(prompt.seat) if seen_by(None, offer).key == prompt.key)


def _design_prompts(board: Board, design: Design) -> list[Prompt]:
    seats = inventing.awaited(board, design)
    seat, key = seats[0], f"{design.kind}/{design.plays}"
    out_of_turn = seat != board.turn.seat
    match inventing.phase(board, design):
        case "responding":
            return [Prompt(rival, RESPOND, 40, (c.PlayCard, c.Pass), key=key, provoked=True) for rival in seats]
        case "nominating":
            provoked = out_of_turn or design.nominations[0].player != seat
            return [Prompt(seat, NOMINATE, 40, (c.Choose,), key=f"{key}/{len(design.nominations)}", provoked=provoked)]
        case "adding":
            return [Prompt(seat, ADD, 60, (c.PlayCard, c.Name, c.Pass), key=key)]
        case "naming":
            return [Prompt(seat, NAME, 60, (c.Name,), key=key)]
        case "naming waste":
            return [Prompt(seat, NAME_WASTE, 30, (c.Name, c.Pass), key=key, provoked=out_of_turn)]
