"""Which cards to invent with or draw for, and how to answer a rival's design."""

from collections.abc import Iterator, Sequence

from gm_bot.games.technopoly.commands.writing import write_kind
from gm_bot.games.technopoly.players.advice import Advice, Position
from gm_bot.games.technopoly.players.forecast import Plan
from gm_bot.games.technopoly.players.values import RICH, merits, merits_of
from gm_bot.games.technopoly.rules import inventing, nominating
from gm_bot.games.technopoly.rules.cards import ABILITIES, COSTS, DECK, FACES, Card, typed
from gm_bot.games.technopoly.rules.ending import score
from gm_bot.games.technopoly.rules.naming import unused_name
from gm_bot.games.technopoly.state import FIRST_END_ROLL, FULL_HAND, Board, Design, Kind

_SPOILING_SHARE = 0.3  # of the deck, against a rich Fuel
_MACHINE_SURVIVAL = 0.25  # the share of a Machine's promise to count on before its card is drawn
_RIVALS_SUPPLY = 0.5  # the chance of buying the rights to a Fuel that a cost names, unless only two play
_WORTH_A_CARD = 0.2  # the share of a design's worth that a response must take
_WORTH_A_DESIGN = 2  # points
_PROMISING = {False: RICH | {Card.MINER}, True: RICH | ABILITIES}


def promising(board: Board, hand: Sequence[Card]) -> list[Card]:
    """The cards that could begin a design that beats a plain Fuel."""
    wanted = _PROMISING[board.options.autominers]
    return [card for card in hand if card in wanted]


def is_spoiler(board: Board, card: Card) -> bool:
    """Whether it would take much from what an Automatic Miner earns."""
    if card in COSTS:
        return COSTS[card].starred or COSTS[card].use != "creation" or not board.options.ownfuel
    spoilt = merits_of(Card.AUTOMATIC, Card.MINER, card)
    is_weak = spoilt.is_one_shot or spoilt.most == 1 or spoilt.runs < 1 or spoilt.running_cost > 0
    return is_weak or not spoilt.is_buildable


def openings(position: Position, plan: Plan, *, is_capped: bool, can_mine: bool) -> Iterator[Advice]:
    """Inventing takes a Robot's task, so it waits until that costs least."""
    board, seat, hand = position.board, position.seat, position.hand
    left = inventing.inventions_left(board)
    if not left or board.turn.noisy:
        return
    plain = "invent", "You have no good Fuel to mine, and no rival can spoil a design with no cards."
    if is_capped and not can_mine:
        yield plain
    # Rivals may spoil a design with cards on it, so the turn's last invention is kept for a plain one.
    if (cards := promising(board, hand)) and (left > 1 or can_mine) and (is_capped or _dares(position)):
        gains = _gains(plan, [], cards, seat)
        for card in sorted(gains, key=lambda card: -gains[card]):
            is_early = card is Card.PLENTIFUL and not is_capped and board.round < FIRST_END_ROLL
            if gains[card] > _WORTH_A_DESIGN and not is_early:
                if Card.RESEARCHED in hand:
                    yield "invent researched", f"If Researched is not spoilt, you can add {card} with no answer."
                yield f"invent {typed(card)}", f"Unless it is spoilt, {card} should add {_points(gains[card])}."
    if not can_mine and not plan.now.is_growing and board.ready_robots + score(board, seat) > 1:
        yield plain


def _dares(position: Position) -> bool:
    """In a level race a spoilt design loses by one point, so the risk is weighed against a shared win."""
    board, seat = position.board, position.seat
    mine = board.count(seat, board.robot) + board.ready_robots * (board.round < FIRST_END_ROLL)
    doubles = 2 if board.round < FIRST_END_ROLL else 1
    level = [r for r in board.rivals(seat) if board.count(r, board.robot) * (doubles if r > seat else 1) == mine]
    if not level or Card.RESEARCHED in position.hand:
        return True
    return (1 - _SPOILING_SHARE) ** _opposing_cards(position) * (1 + len(level)) > 1


def _opposing_cards(position: Position) -> int:
    return sum(position.hand_sizes[rival] for rival in inventing.responders(position.board, position.seat))


def should_draw(position: Position, plan: Plan) -> bool:
    """Only where Robots are capped: elsewhere a lost turn halves the score."""
    board, options = position.board, position.board.options
    if not (options.machinecap and options.autominers) or promising(board, position.hand):
        return False
    machines = max(1, FULL_HAND - len(position.hand)) * len(ABILITIES) / len(DECK)
    resting = plan.forecast(resting=True)
    gain = plan.forecast(merits_of(Card.AUTOMATIC, Card.MINER), resting=True) - resting
    return _MACHINE_SURVIVAL * machines * gain > plan.forecast() - resting


def design_moves(position: Position, design: Design) -> Iterator[Advice]:
    """Legal moves in a design, best first."""
    board, seat = position.board, position.seat
    kind = board.kinds[design.kind]
    match inventing.phase(board, design):
        case "responding":
            yield from _spoilers(position, design, kind)
            yield "pass", "None of your cards would harm it enough to be worth spending."
        case "nominating":
            is_own, fuels = kind.inventor == seat, nominating.candidates(board, kind, design.nominations[0])
            fuels.sort(key=lambda fuel: _designers_supply(board, kind, fuel), reverse=is_own)
            why = f"No other Fuel is {'easier for you' if is_own else 'harder for the inventor'} to supply."
            yield from ((f"choose {write_kind(fuel)}", why) for fuel in fuels[:1])
        case "naming waste":
            yield f"name {unused_name(board, design)}", "Any name will do."
        case phase:
            if phase == "adding" and kind.cards:
                if design.shielded or not _opposing_cards(position):
                    yield from improvements(position, kind, "nobody can answer it")
                elif board.options.machinecap and len(design.spent) == design.plays:
                    yield from improvements(position, kind, "no rival has spoilt it so far")
            yield f"name {unused_name(board, design)}", "Naming finishes the design, so nobody can add to it."


def improvements(position: Position, kind: Kind, safety: str = "") -> Iterator[Advice]:
    """The cards that would make a design better if nobody answered, best first."""
    board, seat = position.board, position.seat
    cards = [card for card in position.hand if FACES[card].group in ("Positive", "Activate") and not kind.has(card)]
    gains = _gains(Plan(board, seat), kind.cards, cards, seat) if cards else {}
    for card in sorted(gains, key=lambda card: -gains[card]):
        if gains[card] > _WORTH_A_DESIGN:
            yield f"play {typed(card)}", f"{card} should add {_points(gains[card])}, and {safety}."


def _spoilers(position: Position, design: Design, kind: Kind) -> Iterator[Advice]:
    board, cards = position.board, kind.cards
    if design.shielded and not promising(board, cards):  # the next card cannot be answered, so expect a good one
        expected = Card.MINER if board.options.autominers else Card.PLENTIFUL
        cards = [*cards, *inventing.cards_gained(board, cards, expected)]
    plan = Plan(board, board.mover)
    if (worth := _worth(plan, cards, None) - plan.forecast()) < 1:
        return
    bad = [card for card in position.hand if FACES[card].group != "Positive" and inventing.may_add(kind, card)]
    gains = _gains(plan, cards, bad, position.seat)
    for card in sorted(gains, key=gains.__getitem__):
        if -gains[card] >= worth * _WORTH_A_CARD:
            yield f"play {typed(card)}", f"{card} should cost its inventor {_points(min(worth, -gains[card]))}."


def _gains(plan: Plan, design: Sequence[Card], cards: Sequence[Card], player: int) -> dict[Card, float]:
    """What each card would add to the inventor's score, if that player put it on a design."""
    before, gains = _worth(plan, design, None) if design else plan.forecast(), {}
    for card in cards:
        changed = [*design, *inventing.cards_gained(plan.board, design, card)]
        gains[card] = _worth(plan, changed, None if player == plan.seat else card) - before
    return gains


def _worth(plan: Plan, cards: Sequence[Card], response: Card | None) -> float:
    """The inventor's forecast with a design of those cards, which may end in a rival's response."""
    board = plan.board
    its, kind = merits_of(*cards), board.kinds[board.design.kind] if board.design else None
    if Card.LIMITED in cards and not its.is_machine and board.round + inventing.LIMITED_ROUNDS < FIRST_END_ROLL:
        return plan.forecast()
    cost = COSTS.get(response) if response else None
    uses = {slot.use for slot in kind.slots if slot.fuel not in plan.supplies} if kind else set()
    uses |= {cost.use} if cost and (cost.starred or not board.options.ownfuel) else set()
    if its.is_machine and uses - ({"activation"} if Card.ECOLOGICAL in cards else set()):
        chance = _RIVALS_SUPPLY if len(board.seats) > 2 else 0
        return chance * plan.forecast(its) + (1 - chance) * plan.forecast()
    return plan.forecast(its)


def _designers_supply(board: Board, kind: Kind, fuel: Kind) -> tuple[bool, bool, float, int]:
    owner, its = nominating.designer(board, kind), merits(fuel)
    return owner in fuel.rights, its.output > 0 and not fuel.has(Card.INERT), its.output, board.count(owner, fuel)


def _points(number: float) -> str:
    rounded = max(1, int(float(f"{number:.2g}")))
    return f"about {rounded:,} point{'s' * (rounded > 1)}"
