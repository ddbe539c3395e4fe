"""Which cards to invent with or draw for, and how to answer a rival's design."""

from collections.abc import Iterator
from random import Random

from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.players import values
from gm_bot.games.technopoly.players.forecast import Plan, forecast
from gm_bot.games.technopoly.players.invention_names import FUELS, MACHINES, WASTES, unused_name
from gm_bot.games.technopoly.rules import inventing, nominating
from gm_bot.games.technopoly.rules.cards import ABILITIES, DECK, Card, typed
from gm_bot.games.technopoly.rules.ending import score
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.state import FIRST_END_ROLL, FULL_HAND, Board, Design, Kind
from gm_bot.games.technopoly.view import View

_SPOILING_SHARE = 0.3  # of the deck, against a rich Fuel
_MACHINE_SURVIVAL = 0.5  # the share of a Machine's promise to count on, even with no card against it
_RIVALS_SUPPLY = (
    0.6  # the chance that an inventor gets the rights to a Fuel that a response names; two rivals seldom trade
)
_WORTH_A_CARD = 0.2  # the share of a design's worth that a response must take


def promising(board: Board, hand: list[Card]) -> list[Card]:
    """The cards that could begin a design that beats a plain Fuel."""
    machines = ABILITIES if board.options.autominers else (Card.MINER,)
    return [card for card in dict.fromkeys(hand) if card in values.HELPFUL or card in machines]


def openings(view: View, board: Board, seat: int, plan: Plan, rng: Random) -> Iterator[str]:
    """Inventing takes a Robot's task, so it waits until that costs least."""
    left, is_capped = inventing.inventions_left(board), not most_made(board, board.robot) and not board.turn.noisy
    if not left or board.turn.noisy or not (is_capped or board.round >= FIRST_END_ROLL - 1):
        return
    can_mine = any(most_made(board, fuel) for fuel in plan.fuels)
    if is_capped and not can_mine:
        yield "invent"
    # Rivals may spoil a design with cards on it, so the turn's last invention is kept for a plain one.
    can_fail = left > 1 or can_mine
    cards = promising(board, view.hand) if can_fail and (is_capped or _dares(view, seat, rng)) else []
    worths = {card: _worth(board, seat, _with_card(board, _blank(board, seat), card, seat)) for card in cards}
    for card in sorted(cards, key=lambda card: -worths[card]):
        is_early = card is Card.PLENTIFUL and not is_capped and board.round < FIRST_END_ROLL
        if worths[card] > 2 and not is_early:
            is_shielded = Card.RESEARCHED in view.hand and not is_capped
            yield f"invent {typed(Card.RESEARCHED if is_shielded else card)}"
    if not can_mine and not plan.is_growing(board.round) and board.ready_robots + score(board, seat) > 1:
        yield "invent"


def _dares(view: View, seat: int, rng: Random) -> bool:
    """In a level race a spoilt design loses by one point, so the risk is weighed against a shared win."""
    board = view.board
    mine = board.count(seat, board.robot) + board.ready_robots * (board.round < FIRST_END_ROLL)
    doubles = 2 if board.round < FIRST_END_ROLL else 1
    level = [r for r in board.rivals(seat) if board.count(r, board.robot) * (doubles if r > seat else 1) == mine]
    if not level or Card.RESEARCHED in view.hand:
        return True
    unspoilt = (1 - _SPOILING_SHARE) ** _opposing_cards(view, seat)
    return rng.random() < unspoilt * (1 + len(level))


def _opposing_cards(view: View, seat: int) -> int:
    return sum(view.hand_sizes[rival] for rival in inventing.responders(view.board, seat))


def should_draw(view: View, board: Board, seat: int) -> bool:
    """Only where Robots are capped: elsewhere a lost turn halves the score."""
    if not board.options.machinecap or not board.options.autominers or promising(board, view.hand):
        return False
    machines = max(1, FULL_HAND - len(view.hand)) * len(ABILITIES) / len(DECK)
    gain = machines * machine_card_worth(board, seat, _opposing_cards(view, seat), resting=True)
    return gain > forecast(board, seat) - forecast(board, seat, resting=True)


def machine_card_worth(board: Board, seat: int, opposing_cards: int, *, resting: bool = False) -> float:
    machine = _with_card(board, _blank(board, seat), Card.MINER, seat)
    with_it = forecast(board, seat, [*board.rights_of(seat), machine], resting=resting)
    return (
        _MACHINE_SURVIVAL * (1 - _SPOILING_SHARE) ** opposing_cards * (with_it - forecast(board, seat, resting=resting))
    )


def design_moves(view: View, seat: int, design: Design, rng: Random) -> Iterator[str]:
    """Legal moves in a design, best first."""
    board = view.board
    kind = board.kinds[design.kind]
    playable = [card for card in dict.fromkeys(view.hand) if inventing.may_add(kind, card)]
    match inventing.phase(board, design):
        case "responding":
            yield from _spoilers(board, seat, design, playable)
            yield "pass"
        case "nominating":
            fuels = nominating.candidates(board, kind, design.nominations[0])
            pick = max if kind.inventor == seat else min
            yield f"choose {write_kind(pick(fuels, key=lambda fuel: designers_supply(board, kind, fuel)))}"
        case "naming waste":
            yield f"name {unused_name(board, rng, WASTES)}"
        case phase:
            is_unopposed = design.shielded or not _opposing_cards(view, seat)
            if phase == "adding" and is_unopposed:
                yield from improvements(view, seat, kind)
            yield f"name {unused_name(board, rng, MACHINES if kind.is_machine else FUELS)}"


def improvements(view: View, seat: int, kind: Kind) -> list[str]:
    """The cards that would make a design better if nobody answered, best first."""
    board = view.board
    playable = [card for card in dict.fromkeys(view.hand) if inventing.may_add(kind, card)]
    worths = {card: _worth(board, seat, _with_card(board, kind, card, seat)) for card in playable}
    as_it_is = _worth(board, seat, kind)
    better = [card for card in playable if worths[card] > as_it_is + 1]
    return [f"play {typed(card)}" for card in sorted(better, key=lambda card: -worths[card])]


def _spoilers(board: Board, seat: int, design: Design, playable: list[Card]) -> Iterator[str]:
    kind, inventor = board.kinds[design.kind], board.mover
    if design.shielded:  # the next card cannot be answered, so expect a good one
        kind = _with_card(board, kind, Card.PLENTIFUL, inventor)
    if (worth := _worth(board, inventor, kind)) < 1:
        return
    left = {card: _worth(board, inventor, _with_card(board, kind, card, seat)) for card in playable}
    harmful = [card for card in playable if left[card] <= worth * (1 - _WORTH_A_CARD)]
    yield from (f"play {typed(card)}" for card in sorted(harmful, key=left.__getitem__))


def _blank(board: Board, inventor: int) -> Kind:
    return Kind(id=len(board.kinds), inventor=inventor)


def _with_card(board: Board, kind: Kind, card: Card, player: int) -> Kind:
    cards = [*kind.cards, *inventing.cards_gained(board, kind, card)]
    changed = kind.model_copy(update={"cards": cards, "slots": list(kind.slots), "ties": {}})
    if card is Card.LIMITED:
        changed.last_mining_round = board.round + inventing.LIMITED_ROUNDS
    nominating.open_nomination(changed, card, player)
    return changed


def _worth(board: Board, inventor: int, kind: Kind) -> float:
    """What a design would add to its inventor's score, its costs being met if they can be."""
    rights = board.rights_of(inventor)
    supply = Kind(id=-1)
    supplied = kind.model_copy(update={"slots": [slot.model_copy(update={"fuel": supply.id}) for slot in kind.slots]})
    gain = forecast(board, inventor, [*rights, supplied, supply]) - forecast(board, inventor, [*rights, supply])
    needs_rival = not values.is_supplied(kind, Plan(board, rights).supplies)
    return gain * (_RIVALS_SUPPLY if needs_rival else 1) / (4 if needs_rival and len(board.seats) == 2 else 1)


def designers_supply(board: Board, kind: Kind, fuel: Kind) -> tuple[bool, bool, int]:
    owner = nominating.designer(board, kind)
    return values.output(board, fuel) > 0, owner in fuel.rights, board.count(owner, fuel)
