"""Every move open to a seat. Buttons, prompts and the cures of refusals all come from this list."""

from dataclasses import replace

from gm_bot.api import Blank, LegalMove, who
from gm_bot.games.startups.rules.board import HIRE_COSTS, STARTUPS, Startup
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.text.names import next_hire, pounds

LAST_MOVE = "The game may end with this move."


def choices(position: Position, seat: int) -> list[LegalMove]:
    required, hiring = required_moves(position, seat), hires(position, seat)
    is_hiring_time = position.phase == "done" and not position.request
    return (hiring + required if is_hiring_time else required + hiring) + takeovers(position, seat)


def required_moves(position: Position, seat: int) -> list[LegalMove]:
    """The moves of which the seat must make one for the game to go on."""
    if position.ending or seat != position.awaited:
        return []
    if request := position.request:
        return _answers(position, request.proposer, STARTUPS[request.terms.square])
    if position.phase == "buy":
        return _buy_or_pass(position, seat, STARTUPS[position.squares[seat]])
    if position.phase == "done":
        return [_warned(LegalMove("done", "End turn"), position.is_last_turn)]
    roll = LegalMove("roll", "Roll again" if position.doubles else "Roll", clues="dice")
    if ruinous := position.ruinous_rolls():
        roll = replace(roll, preview=f"Risk of bankruptcy: {ruinous} in 36.", ends_game=True)
    return [_warned(roll, position.is_last_turn)]


def hires(position: Position, seat: int) -> list[LegalMove]:
    return [move for field in position.whole_fields(seat) for move in hires_in(position, seat, field)]


def hires_in(position: Position, seat: int, field: str) -> list[LegalMove]:
    if not (most := position.affordable_hires(seat).get(field)):
        return []
    moves = []
    cost = HIRE_COSTS[field]
    lock = "" if position.is_locked(field) else f" Nothing in {field} can be sold afterwards."
    if most > 1:
        several = LegalMove(
            f"hire {field} 2",
            f"Hire several in {field}",
            pattern=f"hire {field} {{}}",
            blanks=[Blank("Hires", low=1, high=most)],
            clues="staff developers",
            preview=f"Each costs {pounds(cost)}, and you have {pounds(position.cash[seat])}.{lock}",
        )
        moves.append(_warned(several, _ends_game(position.after_hires(seat, field, most))))
    is_last = _ends_game(position.after_hires(seat, field, 1))
    for square in position.least_staffed(field):
        startup, level = STARTUPS[square], position.levels[square]
        fee = pounds(startup.fees[level + 1])
        one = LegalMove(
            f"hire {startup.key}",
            f"Hire {next_hire(level)} at {startup.name}",
            square=str(square),
            clues=f"{square} {field} staff",
            preview=f"{_cost(position, seat, cost)} Its fee becomes {fee}.{lock}",
        )
        moves.append(_warned(one, is_last))
    return moves


def takeovers(position: Position, seat: int) -> list[LegalMove]:
    """Those that would complete a field come first."""
    targets = sorted(position.takeover_targets(seat), key=lambda square: not position.completes_field(seat, square))
    return [
        LegalMove(
            f"takeover {startup.key}",
            f"Take over {startup.name}",
            square=str(startup.square),
            clues=f"{startup.square} {startup.field} {who(owner)}",
            preview=f"{who(owner)} may refuse. {_cost(position, seat, startup.takeover_price)}",
        )
        for startup in (STARTUPS[square] for square in targets)
        if (owner := position.owners[startup.square]) is not None
    ]


def _buy_or_pass(position: Position, seat: int, startup: Startup) -> list[LegalMove]:
    buy = LegalMove(
        "buy",
        f"Buy {startup.name}",
        square=str(startup.square),
        clues=f"{startup.square} {startup.key} {startup.field}",
        preview=_cost(position, seat, startup.price),
    )
    return [
        _warned(buy, _ends_game(position.after_sale(startup.square, seat), answered=True)),
        _warned(LegalMove("pass", "Pass"), _ends_game(position, answered=True)),
    ]


def _answers(position: Position, buyer: int, startup: Startup) -> list[LegalMove]:
    gain = f", who then owns all of {startup.field}" if position.completes_field(buyer, startup.square) else ""
    preview = f"You get {pounds(startup.takeover_price)} from {who(buyer)}{gain}."
    accept = LegalMove("accept", f"Sell {startup.name}", preview=preview)
    return [
        _warned(accept, _ends_game(position.after_sale(startup.square, buyer))),
        _warned(LegalMove("reject", f"Keep {startup.name}"), _ends_game(position)),
    ]


def _cost(position: Position, seat: int, amount: int) -> str:
    return f"It costs {pounds(amount)}, leaving you {pounds(position.cash[seat] - amount)}."


def _ends_game(after: Position, *, answered: bool = False) -> bool:
    """Whether the game's last turn would end by itself. `answered` says that the offer to buy is settled."""
    if not after.is_last_turn or after.phase == "roll" or after.rolls_again:
        return False
    mover = after.mover
    offer_stands = after.phase == "buy" and not answered and STARTUPS[after.squares[mover]].price <= after.cash[mover]
    return not offer_stands and not after.affordable_hires(mover)


def _warned(move: LegalMove, is_last: bool) -> LegalMove:
    return replace(move, preview=f"{move.preview} {LAST_MOVE}".strip(), ends_game=True) if is_last else move
