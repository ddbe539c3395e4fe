"""Every move open to a seat. Buttons, prompts and the cures of refusals all come from this list."""

from dataclasses import replace

from gm_bot.api import Blank, LegalMove, listed, who
from gm_bot.games.startups.rules.board import HIRE_COSTS, LEAST_OFFER, STARTUPS, Startup
from gm_bot.games.startups.state import Deal, Position
from gm_bot.games.startups.text.names import next_hire, payment_in, pounds, terms_for, typed

LAST_MOVE = "The game may end with this move."


def choices(position: Position, seat: int) -> list[LegalMove]:
    required, hiring = required_moves(position, seat), hires(position, seat)
    is_hiring_time = position.phase == "done" and not position.request
    deals = [*counters(position, seat), *takeovers(position, seat), *buyouts(position, seat), *swaps(position, seat)]
    return (hiring + required if is_hiring_time else required + hiring) + deals


def required_moves(position: Position, seat: int) -> list[LegalMove]:
    """The moves of which the seat must make one for the game to go on."""
    if position.ending or seat != position.awaited:
        return []
    if deal := position.deal:
        return _answers(position, seat, deal)
    if position.phase == "buy":
        return _buy_or_pass(position, seat, STARTUPS[position.squares[seat]])
    if position.phase == "done":
        return [_warned(LegalMove("done", "End turn"), position.is_last_turn)]
    roll = LegalMove("roll", "Roll again" if position.doubles else "Roll", clues="dice", routine=True)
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
            clues="staff developers devs",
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
    may_name_price = position.allows_deals and position.cash[seat] >= LEAST_OFFER
    targets = position.askable(seat) if may_name_price else position.takeover_targets(seat)
    targets.sort(key=lambda square: not position.completes_field(seat, square))
    return [_takeover(position, position.deal_for(seat, each, STARTUPS[each].takeover_price)) for each in targets]


def counters(position: Position, seat: int) -> list[LegalMove]:
    deal = position.deal
    if not deal or not position.may_counter or seat != position.awaited:
        return []
    most = position.cash[deal.buyer]
    example = deal.price * 2 // 3 if seat == deal.buyer else max(10_000, deal.price * 3 // 2)
    example = min(most, max(LEAST_OFFER, round(example, -3)))
    if example < LEAST_OFFER or example == deal.price:
        return []
    blank = Blank("Pounds", low=LEAST_OFFER, high=most)
    return [LegalMove(f"counter {typed(example)}", "Name another amount", pattern="counter {}", blanks=[blank])]


def buyouts(position: Position, seat: int) -> list[LegalMove]:
    moves = []
    for square in position.buyout_targets(seat):
        startup, deal = STARTUPS[square], position.deal_for(seat, square, position.buyout_price(square))
        move = LegalMove(
            f"buyout {startup.key}",
            f"Buy out {startup.name}",
            square=str(square),
            clues=f"{square} {startup.field} {who(deal.seller)}",
            preview=f"{who(deal.seller)} cannot refuse. {_cost(position, seat, deal.price)}",
        )
        moves.append(_warned(move, _ends_game(position.after_deal(deal))))
    return moves


def swaps(position: Position, seat: int) -> list[LegalMove]:
    """A sample: those without cash that would complete a field for the seat. Those that do so for both come first."""
    deals = [position.deal_for(seat, wanted, 0, given) for given, wanted in position.swaps(seat)]
    useful = [deal for deal in deals if position.field_won(deal, seat)]
    return [
        LegalMove(
            proposal(deal, seat),
            f"Swap {payment_in(deal)} for {STARTUPS[deal.square].name}",
            square=str(deal.square),
            preview=f"{who(deal.seller)} may refuse.{consequences(position, deal, seat)}",
        )
        for deal in sorted(useful, key=lambda deal: not position.field_won(deal, deal.seller))
    ]


def proposal(deal: Deal, seat: int) -> str:
    """The command that asks for a takeover or offers a swap."""
    key, price = STARTUPS[deal.square].key, typed(deal.price)
    if deal.swap is not None:
        payment = STARTUPS[deal.swap].key + (f" and {price}" if deal.price else "")
        return f"swap {payment} for {key}" if seat == deal.buyer else f"swap {key} for {payment}"
    return f"takeover {key}" if deal.price == STARTUPS[deal.square].takeover_price else f"takeover {key} {price}"


def consequences(position: Position, deal: Deal, seat: int) -> str:
    """What a deal would do to whole fields, told to one party. It begins with a space, unless it is empty."""
    other, effects = deal.other(seat), []
    if field := position.field_won(deal, seat):
        effects.append(f"give you all of {field}")
    if field := position.field_won(deal, other):
        effects.append(f"give {who(other)} all of {field}")
    if (given := deal.gained_by(other)) is not None and not position.lacking(seat, STARTUPS[given].field):
        effects.append(f"break up your {STARTUPS[given].field} field")
    return f" It would {listed(effects)}." if effects else ""


def _takeover(position: Position, deal: Deal) -> LegalMove:
    startup, cash = STARTUPS[deal.square], position.cash[deal.buyer]
    move = LegalMove(
        f"takeover {startup.key}",
        f"Take over {startup.name}",
        square=str(startup.square),
        clues=f"{startup.square} {startup.field} {who(deal.seller)}",
        preview=f"{who(deal.seller)} may refuse. {_cost(position, deal.buyer, deal.price)}",
    )
    if not position.allows_deals:
        return move
    return replace(
        move,
        command=f"{move.command} {typed(min(cash, deal.price))}",
        pattern=f"{move.command} {{}}",
        blanks=[Blank("Pounds", low=LEAST_OFFER, high=cash)],
        preview=f"{who(deal.seller)} may refuse. You have {pounds(cash)}.",
    )


def _buy_or_pass(position: Position, seat: int, startup: Startup) -> list[LegalMove]:
    buy = LegalMove(
        "buy",
        f"Buy {startup.name}",
        square=str(startup.square),
        clues=f"{startup.square} {startup.key} {startup.field}",
        preview=_cost(position, seat, startup.price),
    )
    return [
        _warned(buy, _ends_game(position.after_purchase(startup.square, seat), answered=True)),
        _warned(LegalMove("pass", "Pass"), _ends_game(position, answered=True)),
    ]


def _answers(position: Position, seat: int, deal: Deal) -> list[LegalMove]:
    name = STARTUPS[deal.square].name
    is_plain_sale = seat == deal.seller and deal.swap is None
    yes, no = (f"Sell {name}", f"Keep {name}") if is_plain_sale else ("Accept the deal", "Reject the deal")
    accept = LegalMove("accept", yes, preview=f"You {terms_for(deal, seat)}.{consequences(position, deal, seat)}")
    return [
        _warned(accept, _ends_game(position.after_deal(deal))),
        _warned(LegalMove("reject", no), _ends_game(position)),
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
