"""Random uses of each move, about uniform over those that are legal."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from gm_bot.api import who
from gm_bot.games.technopoly.commands.arguments import LARGEST_NUMBER
from gm_bot.games.technopoly.commands.writing import write_activation, write_creation, write_kind, write_target
from gm_bot.games.technopoly.rules import inventing, nominating, trading, upkeep
from gm_bot.games.technopoly.rules.cards import DECK, PLAIN_COSTS, Card, typed
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.state import ROBOT, Board, Kind
from gm_bot.games.technopoly.view import View

T = TypeVar("T")
Sampler = Callable[[View, int, Random], str | None]

_SYLLABLES = ("bar", "cor", "dul", "fen", "gal", "kri", "lum", "mor", "pex", "quo", "tan", "vor", "zin")
_ENDINGS = ("ite", "ium", "ex", "ol", "ine")


def invented_name(rng: Random) -> str:
    return (rng.choice(_SYLLABLES) + rng.choice(_SYLLABLES) + rng.choice(_ENDINGS)).title()


def _pick(items: Sequence[T], rng: Random) -> T | None:
    return rng.choice(items) if items else None


def _up_to(most: int, rng: Random) -> int:
    return rng.randint(1, max(1, min(most, LARGEST_NUMBER)))


def _card(view: View, rng: Random) -> str:
    instead = rng.choice([None, *PLAIN_COSTS]) if view.board.options.anyfuel else None
    return typed(rng.choice(view.hand)) + (f" as {typed(instead)}" if instead else "")


def _invent(view: View, seat: int, rng: Random) -> str | None:
    return f"invent {_card(view, rng)}" if rng.randint(0, len(view.hand)) else "invent"


def _choose(view: View, seat: int, rng: Random) -> str | None:
    board = view.board
    if board.hand_off:
        aims = list(activating.possible_aims(board, board.hand_off.machines[-1][1]))
        aim = next(activating.legal_choices(board, board.hand_off, rng.sample(aims, len(aims))), None)
        return activating.write_choice(board, aim) if aim else None
    if not board.design or inventing.phase(board, board.design) != "nominating":
        return None
    nomination = board.design.nominations[0]
    fuels = nominating.candidates(board, board.kinds[board.design.kind], nomination)
    return f"choose {', '.join(fuel.tag for fuel in rng.choices(fuels, k=len(nomination.slots) or 1))}"


def _build(view: View, seat: int, rng: Random) -> str | None:
    board, kinds = upkeep.after_unstoppable(view.board), view.board.rights_of(seat)
    for kind in rng.sample(kinds, len(kinds)):
        if most := most_made(board, board.kinds[kind.id]):
            return write_creation(kind, _up_to(most, rng))
    return None


def _activate(view: View, seat: int, rng: Random) -> str | None:
    board = upkeep.after_unstoppable(view.board)
    machine = _pick(activating.ready_machines(board), rng)
    task = _pick(list(activating.possible_activations(board, machine)), rng) if machine else None
    if not machine or not task:
        return None
    once = rng.choice((" once", " once", " once more")) if machine.has(Card.RAPID_FIRE) and rng.random() < 0.5 else ""
    count = _up_to(activating.most_activations(board, task), rng)
    return f"{write_activation(board, task, count)}{once} via {who(rng.choice(board.rivals(seat)))}"


def _attack(view: View, seat: int, rng: Random) -> str | None:
    board = view.board
    target = rng.choice(list(activating.possible_aims(board, Card.ATTACKER)))
    return f"attack {write_target(board, target)} with {_up_to(board.ready_robots, rng)}"


def _upkeep_move(word: str, needs_it: Callable[[Kind], bool]) -> Sampler:
    def sample(view: View, seat: int, rng: Random) -> str | None:
        kind = _pick([kind for kind in view.board.owned(seat) if needs_it(kind)], rng)
        return f"{word} {_up_to(view.board.count(seat, kind), rng)} {write_kind(kind)}" if kind else None

    return sample


def _care(view: View, seat: int, rng: Random) -> str | None:
    kind = _pick([kind for kind in view.board.finished if upkeep.needs_care(kind)], rng)
    return f"care {write_kind(kind)} {rng.choice(('on', 'off'))}" if kind else None


def _evaporate(view: View, seat: int, rng: Random) -> str | None:
    return _pick([f"evaporate {write_kind(kind)}" for kind in upkeep.evaporating(view.board, seat)], rng)


def _replace(view: View, seat: int, rng: Random) -> str | None:
    kind = _pick([kind for kind in view.board.finished if kind.has(Card.MYSTERIOUS)], rng)
    return f"replace {write_kind(kind)} with {_card(view, rng)}" if kind and view.hand else None


def _public_items(board: Board, seat: int, rng: Random) -> list[str]:
    spare = [kind for kind in board.owned(seat) if trading.tradable(board, seat, kind)]
    rights = [kind for kind in board.rights_of(seat) if kind.id != ROBOT]
    return [
        "nothing",
        *(f"{_up_to(trading.tradable(board, seat, kind), rng)} {write_kind(kind)}" for kind in spare),
        *(f"{rng.choice(('share', 'surrender'))} {write_kind(kind)}" for kind in rights),
    ]


def _trade(view: View, seat: int, rng: Random) -> str | None:
    party = rng.choice(view.board.rivals(seat))
    manners = ("", " hidden", f" as {typed(rng.choice(DECK))}")
    give = [*_public_items(view.board, seat, rng), *(f"card {typed(card)}{rng.choice(manners)}" for card in view.hand)]
    get = [*_public_items(view.board, party, rng), "card", f"card {typed(rng.choice(DECK))}"]
    note = " note I will owe you one" if rng.random() < 0.1 else ""
    return f"trade {who(party)} give {rng.choice(give)} get {rng.choice(get)}{note}"


def _accept(view: View, seat: int, rng: Random) -> str | None:
    offer = _pick([offer for offer in view.offers if offer.party == seat], rng)
    if offer is None:
        return None
    wanted = min(len(view.hand), sum(traded.card is None for traded in offer.terms.get.cards))
    cards = [typed(card) + rng.choice(("", f" as {typed(rng.choice(DECK))}")) for card in rng.sample(view.hand, wanted)]
    return f"accept {who(offer.proposer)}" + (f" with {', '.join(cards)}" if cards else "")


def _reject(view: View, seat: int, rng: Random) -> str | None:
    return _pick([f"reject {who(offer.proposer)}" for offer in view.offers if offer.party == seat], rng)


def _cancel(view: View, seat: int, rng: Random) -> str | None:
    return _pick([f"cancel {who(offer.party)}" for offer in view.offers if offer.proposer == seat], rng)


SAMPLERS: dict[str, Sampler] = {
    "invent": _invent,
    "play": lambda view, seat, rng: f"play {_card(view, rng)}" if view.hand else None,
    "pass": lambda view, seat, rng: rng.choice(("pass", "pass all")),
    "choose": _choose,
    "name": lambda view, seat, rng: f"name {invented_name(rng)}",
    "scrap": lambda view, seat, rng: "scrap" if rng.random() < 0.2 else None,
    "build": _build,
    "activate": _activate,
    "attack": _attack,
    "replicate": _upkeep_move("replicate", lambda kind: kind.has(Card.SELF_REPLICATING)),
    "monitor": _upkeep_move("monitor", upkeep.needs_watching),
    "feed": _upkeep_move("feed", upkeep.needs_feeding),
    "care": _care,
    "evaporate": _evaporate,
    "draw": lambda view, seat, rng: "draw",
    "replace": _replace,
    "done": lambda view, seat, rng: "done",
    "trade": _trade,
    "accept": _accept,
    "reject": _reject,
    "cancel": _cancel,
}
