"""Answers to "what is ...?" and "why ...?"."""

from gm_bot.api import listed, who
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.rules.ending import is_barred, points
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT, Board
from gm_bot.games.technopoly.text import manual, reports
from gm_bot.games.technopoly.text.names import amount, short_list
from gm_bot.games.technopoly.view import View

_CARDS = {name: reports.card_info(card) for card in Card for name in (card.lower(), typed(card))}


def glossary(view: View) -> dict[str, str]:
    entries = {**manual.TERMS, **_CARDS}
    for kind in view.board.finished:
        name, about = kind.name.lower(), " ".join(reports.kind_info(view.board, kind))
        entries[name] = f"{about} {entries[name]}" if name in entries else about
    return entries


def explanations(view: View) -> dict[str, str]:
    board = view.board
    seats = [view.seat] if view.seat in board.seats and not board.ending else board.seats
    scores = " ".join(_score(board, seat) for seat in seats if seat is not None)
    lost = [f"{who(seat)} lost {text}." for seat in seats if seat is not None if (text := reports.losses(board, seat))]
    answers = {
        "score points win won winner": scores,
        "lose lost loss losses destroyed gone fewer robots": " ".join(lost),
        "attack hit miss missed dice": board.last_attack and f"{board.last_attack}. {manual.TERMS['attack']}",
        "end ended over roll": _end_roll(board),
        "ready idle": "Each Robot and Machine acts once a turn, and not in the turn that you get it.",
    }
    return {word: text for words, text in answers.items() if text for word in words.split()}


def _score(board: Board, seat: int) -> str:
    kinds = sorted((kind for kind in board.owned(seat) if kind.id != ROBOT), key=lambda kind: -board.count(seat, kind))
    parts = short_list((f"{amount(board.count(seat, kind), kind)} at {points(kind)} each" for kind in kinds), 4)
    illegal = listed(kind.name for kind in kinds if kind.has(Card.ILLEGAL))
    barred = f" Illegal: {illegal}." if is_barred(board, seat) else ""
    return f"{who(seat)} has {reports.points_of(board, seat)}: {parts or 'only Robots, which score nothing'}.{barred}"


def _end_roll(board: Board) -> str:
    rule = f"From round {FIRST_END_ROLL}, the game ends when a d{DIE} shows no more than the round number."
    if board.ending == "forfeit":
        return "Everyone else resigned."
    return rule if board.end_roll is None else f"The latest end roll came to {board.end_roll}. {rule}"
