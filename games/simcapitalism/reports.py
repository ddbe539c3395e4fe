"""The answers to `status` and `score`."""

from gm_bot.api import who
from gm_bot.games.simcapitalism import prompts, text
from gm_bot.games.simcapitalism.manual import SCORING
from gm_bot.games.simcapitalism.view import Books, Holdings, View


def status(view: View) -> list[str]:
    books = view.books if view.phase != "over" and view.books and view.books.seat in view.playing() else None
    table = " | ".join(
        f"{who(seat)}: {_holdings(firm, books.cash if books and books.seat == seat else None)}"
        for seat, firm in enumerate(view.holdings)
    )
    affairs = _own_affairs(view, books) if books else []
    if books and books.awaited:
        # The host follows this with the player's prompt, which has the round, the offer and what to type.
        return [f"{table} | {' '.join(affairs)}" if affairs else table]
    return [" ".join([f"{text.round_label(view.round, view.rounds)}.", _phase(view), *affairs]), table]


def score(view: View) -> list[str]:
    if view.phase == "over":
        return [_ending(view), SCORING]
    scores = {seat: firm.prestige for seat, firm in view.playing().items()}
    return [f"Prestige so far, without the cash bonuses. {text.standings(scores)}", SCORING]


def _phase(view: View) -> str:
    if view.phase == "bid":
        return text.on_offer(view.offer, view.minimums)
    return "Bidding opens once the taxes are aimed." if view.phase == "target" else _ending(view)


def _ending(view: View) -> str:
    playing = view.playing()
    if len(playing) == 1:
        return text.forfeit(*playing)
    return text.game_over({seat: firm.prestige for seat, firm in playing.items()})


def _own_affairs(view: View, books: Books) -> list[str]:
    parts = []
    if books.income is not None:
        parts.append(text.earnings(books.income, books.taxes_borne))
    if view.holdings[books.seat].contracts["government"] and not (view.phase == "target" and books.awaited):
        parts.append(f"You tax {text.victims(books.taxing, books.seat)} this round.")
    if books.orders.begun:
        parts.append(prompts.standing_orders(books))
    if books.orders.finished:
        parts.append("You may change your orders until everyone has finished.")
    return parts


def _holdings(firm: Holdings, own_cash: int | None) -> str:
    if firm.resigned:
        return "resigned"
    if own_cash is not None:
        cash = f"cash {own_cash}"
    else:  # the number comes first, so that a script looking for its own "cash N" never finds a rival's
        cash = f"{firm.band}+ cash" if firm.final_cash is None else f"{firm.final_cash} cash"
    contracts = [f"{count} {contract}" for contract, count in firm.contracts.items() if count]
    return ", ".join([cash, text.factories(firm.factories), *contracts])
