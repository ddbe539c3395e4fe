"""Wrong actions, offers and misses, on lines that the reader was not tuned on."""

from collections import Counter
from pathlib import Path

from benchmarks.figures import Figures
from benchmarks.reading import judging

_ONE_SITUATION_IN = 4  # for each line of talk


def measure(_folder: Path) -> Figures:
    orders = list(judging.orders("fresh-orders.txt"))
    counts = Counter(each.outcome for each in orders)
    done, offered = counts[judging.CARRIED_OUT], counts[judging.OFFERED]
    yield "plain orders", len(orders)
    yield from ((f"  {outcome}", counts[outcome]) for outcome in judging.OUTCOMES)
    yield "  share carried out", f"{done / len(orders):.1%}"
    yield "  share carried out or offered", f"{(done + offered) / len(orders):.1%}"
    talk = list(judging.talk("fresh-talk.txt", _ONE_SITUATION_IN))
    wrong = [each for each in talk if each.outcome == judging.WRONG_ACTION]
    offers = [each.typed for each in talk if each.outcome == judging.WRONG_OFFER]
    yield "lines that are not orders", f"{len({each.typed for each in talk})}, typed {len(talk)} times"
    yield "  wrong actions", len(wrong)
    yield "  offers of a move", f"{len(offers)}, for {len(set(offers))} of the lines"
    yield "  share that drew an offer", f"{len(offers) / len(talk):.1%}"
    for each in (each for each in [*orders, *wrong] if each.outcome == judging.WRONG_ACTION):
        yield f'wrong action at "{each.where}"', each.typed
