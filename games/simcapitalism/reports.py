"""The answers to `status` and `score`."""

from gm_bot.api import who
from gm_bot.games.simcapitalism import prompts, text
from gm_bot.games.simcapitalism.manual import SCORING
from gm_bot.games.simcapitalism.view import Holdings, View


def status(view: View) -> list[str]:
    headline = f"{text.round_label(view.round, view.rounds)}. {_phase(view)}"
    if view.books and view.books.seat in view.playing() and view.phase != "over":
        headline += f" {_own_affairs(view)}"
    return [headline, " | ".join(f"{who(seat)}: {_holdings(firm)}" for seat, firm in enumerate(view.holdings))]


def score(view: View) -> list[str]:
    if view.phase == "over":
        return [_ending(view), SCORING]
    scores = {seat: firm.prestige for seat, firm in view.playing().items()}
    return [f"Prestige so far, without the cash bonuses: {text.standings(scores)}", SCORING]


def _phase(view: View) -> str:
    if view.phase == "bid":
        return text.on_offer(view.offer, view.minimums)
    return text.choosing_targets(view.awaited) if view.phase == "target" else _ending(view)


def _ending(view: View) -> str:
    playing = view.playing()
    if len(playing) == 1:
        return text.forfeit(*playing)
    return text.game_over({seat: firm.prestige for seat, firm in playing.items()})


def _own_affairs(view: View) -> str:
    books = view.mine
    parts = [f"You have cash {books.cash}."]
    if books.income is not None:
        parts.append(text.earnings(books.income, books.taxes_borne))
    if view.phase == "target" and books.seat in view.awaited:
        parts.append(prompts.try_targets(view))
    elif view.holdings[books.seat].contracts["government"]:
        parts.append(f"You tax {text.victims(books.taxing, books.seat)} this round.")
    if view.phase == "bid":
        begun = books.orders.bid_given or books.orders.purchase_given
        advice = prompts.next_step if begun else prompts.try_orders
        parts += [prompts.standing_orders(books), advice(books, view.offer, view.minimums)]
    return " ".join(parts)


def _holdings(firm: Holdings) -> str:
    if firm.resigned:
        return "resigned"
    # The number comes first, so that a script looking for its own "cash N" never finds a rival's band.
    cash = f"{firm.band}+ cash" if firm.final_cash is None else f"{firm.final_cash} cash"
    contracts = [f"{count} {contract}" for contract, count in firm.contracts.items() if count]
    return ", ".join([cash, text.factories(firm.factories), *contracts])
