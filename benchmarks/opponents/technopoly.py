"""Opponents for Technopoly: the computer player of release 1.0.0, then scripts that try to exploit today's."""

from collections.abc import Callable, Iterator
from math import inf
from random import Random

from gm_bot.api import Prompt, Refusal, who
from gm_bot.engine.search import Searcher
from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.commands.arguments import Aim, Task
from gm_bot.games.technopoly.commands.writing import write_activation, write_creation, write_kind
from gm_bot.games.technopoly.players import cpu
from gm_bot.games.technopoly.players.bargaining import net
from gm_bot.games.technopoly.players.designing import designers_supply
from gm_bot.games.technopoly.players.fighting import aim_for_rival, attack, shed_illegal_goods
from gm_bot.games.technopoly.players.invention_names import FUELS, MACHINES, WASTES, unused_name
from gm_bot.games.technopoly.players.values import is_dangerous, scores_reliably
from gm_bot.games.technopoly.rules import decisions, inventing, nominating, trading, upkeep
from gm_bot.games.technopoly.rules.cards import ABILITIES, COSTS, Card, typed
from gm_bot.games.technopoly.rules.ending import owns_illegal_goods, points, score
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.creating import is_exhausted, most_made
from gm_bot.games.technopoly.state import DIE, FIRST_END_ROLL, ROBOT, Board, Design, Goods, Kind, State
from gm_bot.games.technopoly.view import SeenOffer, View

Player = Callable[[View, Prompt, Random], str]

HELPFUL = (Card.PLENTIFUL, Card.SELF_REPLICATING, Card.INVULNERABLE)
"""Cards worth the risk of a response, best first."""
SPOILERS = (
    Card.FLAWED, Card.ILLEGAL, Card.POLLUTANT, Card.WORTHLESS, Card.UNIQUE, Card.HIGH_MAINTENANCE, Card.FUEL_3C,
    Card.FUEL_2C, Card.FUEL_1P, Card.FUEL_1C_STAR, Card.FUEL_1C, Card.ELABORATE, Card.POLLUTING, Card.UNSTABLE,
    Card.LIMITED, Card.MYSTERIOUS,
)  # fmt: skip
"""Cards that make a type a poor way to score, most damaging first."""
DRAWBACKS = (*SPOILERS, Card.NOISY, Card.UNSTOPPABLE, *COSTS)


def output(board: Board, kind: Kind) -> float:
    """The points that one Robot makes of it in a turn, counting only types that need no fuel."""
    if not scores_reliably(kind) or kind.has(Card.FLAWED) or kind.slots_for("creation") or is_exhausted(board, kind):
        return 0
    if kind.has(Card.LIMITED) and not kind.is_machine and (kind.last_mining_round or 0) < FIRST_END_ROLL:
        return 0
    units = (2 if kind.has(Card.PLENTIFUL) else 1) * (1.5 if kind.has(Card.SELF_REPLICATING) else 1)
    safety = 1.1 if kind.has(Card.INVULNERABLE) else 1
    return (units * safety - kind.has(Card.POLLUTING)) / (3 if kind.has(Card.ELABORATE) else 1)


def best_output(board: Board, seat: int) -> float:
    return max(output(board, kind) for kind in board.rights_of(seat))


def doublings_left(board: Board) -> int:
    return max(0, FIRST_END_ROLL - board.round)


def robot_floor(board: Board, seat: int) -> float:
    """The least that a Robot gained now should earn: it may yet double, and then mines in the last round."""
    next_turn = board.round + (seat <= board.mover)
    if next_turn <= FIRST_END_ROLL:
        return float(2 ** (FIRST_END_ROLL - next_turn))
    return 1 if next_turn == board.round else 0  # there may be no next round


def robot_ceiling(board: Board) -> float:
    """The most that a Robot should earn anyone, with a rich Fuel and a long game."""
    return float(4 * 2 ** doublings_left(board))


_MARGIN = 1.1
_ROUNDS_BETWEEN_OFFERS = 5
_FIRST_ROUND_TO_OFFER = 6
_CHANCE_OF_OFFERING = 0.4


def answer(view: View, seat: int, offer: SeenOffer) -> str:
    nick, wanted = who(offer.proposer), offer.terms.get
    spare = sorted(view.hand, key=lambda card: _card_price(view.board, seat, card))
    named = trading.cards_in(wanted)
    try:
        trading.require_deliverable(view.board, offer.proposer, seat, offer.terms)
        for card in named:
            spare.remove(card)
    except (Refusal, ValueError):
        return f"reject {nick}"
    picked = spare[: len(wanted.cards) - len(named)]
    paid, received = wanted, offer.terms.give
    if seat != view.board.mover:  # in its own turn it would be swapping ready units for ones that cannot act
        paid, received = net(paid, received), net(received, paid)
    price = _price(view.board, seat, offer.proposer, paid, named + picked)
    worth = _worth(view.board, seat, received)
    pays = worth > price * _MARGIN or (worth == 0 and wanted == Goods())
    if len(named + picked) < len(wanted.cards) or not pays:
        return f"reject {nick}"
    return f"accept {nick}" + (f" with {', '.join(map(typed, picked))}" if picked else "")


def proposal(view: View, seat: int, rng: Random) -> str | None:
    """Now and then, offer Robots for a share in a rival's richer Fuel."""
    board = view.board
    recent = view.last_offered is not None and board.round - view.last_offered < _ROUNDS_BETWEEN_OFFERS
    if recent or view.offers or board.round < _FIRST_ROUND_TO_OFFER or rng.random() > _CHANCE_OF_OFFERING:
        return None
    best = max(board.finished, key=lambda kind: output(board, kind) if kind.rights else 0)
    robots = board.count(seat, board.robot) // 5
    if not robots or not _rights_worth(board, seat, best) > robots * robot_floor(board, seat):
        return None
    return f"trade {who(best.rights[0])} give {robots} robots get share {write_kind(best)}"


def _worth(board: Board, seat: int, goods: Goods) -> float:
    units = sum(_unit_worth(board, seat, board.kinds[key]) * count for key, count in goods.units.items())
    rights = [_rights_worth(board, seat, board.kinds[key]) for key in goods.shared + goods.surrendered]
    # It would mine only the best of several Fuels, but any one of them can do harm.
    return units + (-inf if -inf in rights else max(rights, default=0))


def _unit_worth(board: Board, seat: int, kind: Kind) -> float:
    if kind.id == ROBOT:
        return 1 if board.options.counters and board.round < FIRST_END_ROLL else robot_floor(board, seat)
    if is_dangerous(kind) or upkeep.needs_feeding(kind):  # a herd would eat its Fuel
        return -inf
    if points(kind) < 0:
        return -1
    return 1 if scores_reliably(kind) and not kind.has(Card.EVAPORATING) else 0


def _rights_worth(board: Board, seat: int, kind: Kind) -> float:
    """Any Robot can invent a plain Fuel, so rights are worth only what they yield beyond that."""
    if kind.has(Card.UNSTOPPABLE) or kind.has(Card.MYSTERIOUS):
        return -inf
    if board.options.counters or kind.has(Card.LIMITED):
        return 0
    gain = output(board, kind) - max(1, best_output(board, seat))
    return max(0, gain) * board.count(seat, board.robot) * robot_floor(board, seat) / 2


def _price(board: Board, seat: int, rival: int, goods: Goods, cards: list[Card]) -> float:
    units = sum(_unit_price(board, board.kinds[key]) * count for key, count in goods.units.items())
    rights = sum(_rights_price(board, rival, board.kinds[key]) for key in goods.shared + goods.surrendered)
    needed = any(output(board, board.kinds[key]) for key in goods.surrendered)
    return inf if needed else units + rights + sum(_card_price(board, seat, card) for card in cards)


def _unit_price(board: Board, kind: Kind) -> float:
    if kind.is_machine:
        return robot_ceiling(board)
    if kind.has(Card.SELF_REPLICATING):
        return float((3 if kind.has(Card.PLENTIFUL) else 2) ** (doublings_left(board) + 2))
    return 0 if points(kind) < 0 or kind.has(Card.ILLEGAL) else 1


def _rights_price(board: Board, rival: int, kind: Kind) -> float:
    """What the rival stands to gain, and at least the Robot's turn that inventing took."""
    rich = kind.is_machine or kind.has(Card.PLENTIFUL) or kind.has(Card.SELF_REPLICATING)
    return robot_ceiling(board) * (board.count(rival, board.robot) if rich else 0.1)


def _card_price(board: Board, seat: int, card: Card) -> float:
    """A card that decides who gets a rich Fuel is worth a good part of a game's output."""
    decisive = card in HELPFUL or card in SPOILERS or card is Card.RESEARCHED
    return robot_ceiling(board) * (board.count(seat, board.robot) / 4 if decisive else 0.1)


_ROBOTS_TO_SPARE_ONE = 16
_PRODUCING_ABILITIES = (Card.MINER, Card.COPIER)
_RUNNING_DRAWBACKS = (*DRAWBACKS, Card.UNPREDICTABLE, Card.ONE_SHOT)


def release1(view: View, prompt: Prompt, rng: Random) -> str:
    board, seat = view.board, prompt.seat
    if prompt.decision == decisions.ANSWER:
        return answer(view, seat, view.offer_asked(prompt))
    if board.design:
        return _design(view, seat, board.design, rng)
    if board.hand_off:
        return aim_for_rival(board, seat, board.hand_off)
    offer = None if board.turn.working else proposal(view, seat, rng)
    return offer or next(_orders(upkeep.after_unstoppable(board), seat, view.hand), "done")


def _orders(board: Board, seat: int, hand: list[Card]) -> Iterator[str]:
    """Legal orders, most urgent first."""
    rich_first = sorted(board.rights_of(seat), key=lambda kind: (-output(board, kind), not _is_free_miner(kind)))
    fuels = [kind for kind in rich_first if output(board, kind)]
    minable = [kind for kind in fuels if most_made(board, kind)]
    if board.ready_robots:
        yield from shed_illegal_goods(board, seat)
        yield from _invention(board, seat, hand, minable)
        yield from _duel_attack(board, seat)
        # A Robot built in the round before the first end roll mines as much as its builder gave up, and then more.
        growing = board.round < FIRST_END_ROLL
        if not growing:
            yield from _mining_by_machine(board, minable)
        for kind in [board.robot, *minable] if growing else [*minable, board.robot]:
            if most_made(board, kind):
                yield write_creation(kind, "all")
    yield from _free_activations(board, fuels)


def _invention(board: Board, seat: int, hand: list[Card], minable: list[Kind]) -> Iterator[str]:
    if not inventing.inventions_left(board):
        return
    best = output(board, minable[0]) if minable else 0
    robots_capped = not most_made(board, board.robot) and not board.turn.noisy
    needed = best < 1 and (board.round >= FIRST_END_ROLL - 1 or robots_capped) and not board.turn.noisy
    helpful = [card for card in HELPFUL if card in hand and (card is Card.PLENTIFUL or best <= 1)]
    # Rivals may spoil a design with cards on it, so the turn's last invention is kept for a plain one.
    can_fail = inventing.inventions_left(board) > 1
    if helpful and can_fail and best < 2 and (needed or board.ready_robots >= _ROBOTS_TO_SPARE_ONE):
        yield f"invent {typed(helpful[0])}"
    elif needed and (board.ready_robots > 1 or board.round < FIRST_END_ROLL):
        yield "invent"
    elif Card.MINER in hand and best == 1 and board.ready_robots >= _ROBOTS_TO_SPARE_ONE:
        # A Miner scores as much as a plain Fuel, and if the game goes on it doubles its Robot's output.
        yield "invent miner"


def _is_free_miner(kind: Kind) -> bool:
    """Whether it is a Miner that costs nothing to run but its Robot's time."""
    return kind.has(Card.MINER) and not any(map(kind.has, (*_RUNNING_DRAWBACKS, Card.HAZARDOUS)))


def _mining_by_machine(board: Board, minable: list[Kind]) -> Iterator[str]:
    if richest := next((kind for kind in minable if not kind.is_machine), None):
        for machine in filter(_is_free_miner, activating.ready_machines(board)):
            yield from _run_all(board, machine, Card.MINER, richest)


def _run_all(board: Board, machine: Kind, ability: Card, fuel: Kind) -> Iterator[str]:
    task = Task(verb="activate", kind=machine.tag, ability=ability, aim=Aim(kind=fuel.tag))
    if activating.most_activations(board, task):
        yield write_activation(board, task, "all")


def _duel_attack(board: Board, seat: int) -> Iterator[str]:
    """Attack only in a duel, where a rival's loss is as good as a gain, only for certain hits, and only if behind."""
    rival, *others = board.rivals(seat)
    if others or owns_illegal_goods(board, rival):
        return
    mine, theirs = board.count(seat, board.robot), board.count(rival, board.robot)
    if seat > rival:
        mine += board.ready_robots  # the rival has already had this round's turn
    if board.round < FIRST_END_ROLL and not board.turn.working:
        behind = theirs * max(1, best_output(board, rival)) > mine * max(1, best_output(board, seat))
        if behind and theirs < 2 * board.ready_robots + DIE:
            yield from attack(board, rival, board.robot, theirs - DIE + 1)
    elif board.round >= FIRST_END_ROLL and score(board, rival) > score(board, seat):
        for kind in board.owned(rival):
            if kind.has(Card.UNSTABLE) and points(kind) > 0 and board.count(rival, kind) >= DIE:
                yield from attack(board, rival, kind, 1)


def _free_activations(board: Board, fuels: list[Kind]) -> Iterator[str]:
    """Automatic Machines with no drawback cost nothing to run."""
    for machine in activating.ready_machines(board):
        if fuels and machine.has(Card.AUTOMATIC) and not any(map(machine.has, _RUNNING_DRAWBACKS)):
            for ability in filter(machine.has, _PRODUCING_ABILITIES):
                yield from _run_all(board, machine, ability, fuels[0])


def _design(view: View, seat: int, design: Design, rng: Random) -> str:
    board = view.board
    kind = board.kinds[design.kind]
    playable = [card for card in view.hand if inventing.may_add(kind, card)]
    match inventing.phase(board, design):
        case "responding":
            return _respond(kind, playable)
        case "nominating":
            fuels = nominating.candidates(board, kind, design.nominations[0])
            if kind.inventor == seat:
                return (
                    f"choose {write_kind(max(fuels, key=lambda fuel: (seat in fuel.rights, board.count(seat, fuel))))}"
                )
            return f"choose {write_kind(min(fuels, key=lambda fuel: designers_supply(board, kind, fuel)))}"
        case "naming waste":
            return f"name {unused_name(board, rng, WASTES)}"
        case "adding":
            unopposed = design.shielded or not any(view.hand_sizes[rival] for rival in board.rivals(seat))
            helpful = [card for card in HELPFUL if card in playable]
            if helpful and unopposed and output(board, kind):
                return f"play {typed(helpful[0])}"
    return f"name {unused_name(board, rng, MACHINES if kind.is_machine else FUELS)}"


def _respond(kind: Kind, playable: list[Card]) -> str:
    """Spoil a design that would beat a plain Fuel, unless it is spoilt already."""
    promising = kind.is_machine or any(map(kind.has, HELPFUL))
    spoilers = [card for card in SPOILERS if card in playable]
    if promising and spoilers and not any(map(kind.has, SPOILERS)):
        return f"play {typed(spoilers[0])}"
    return "pass"


def follower(view: View, prompt: Prompt, rng: Random) -> str:
    """Types the first thing that each prompt suggests."""
    return Technopoly().choices(view, prompt)[0].command


def doubler(view: View, prompt: Prompt, rng: Random) -> str:
    """Builds Robots for as long as it can or until round 11, then invents a plain Fuel and mines it."""
    board = upkeep.after_unstoppable(view.board)
    if prompt.decision == decisions.ANSWER:
        return f"reject {who(view.offer_asked(prompt).proposer)}"
    if prompt.decision == decisions.ADD:
        return f"name {unused_name(board, rng)}"
    if prompt.decision != decisions.TURN:
        return cpu.choose(view, prompt, rng)
    if board.round < FIRST_END_ROLL and most_made(board, board.robot):
        return "build all robots"
    fuel = board.rights_of(prompt.seat)[-1]
    return "done" if not board.ready_robots else "invent" if fuel.id == ROBOT else write_creation(fuel, "all")


def raider(view: View, prompt: Prompt, rng: Random) -> str:
    """Throws all that it has at the most Robots once hits are certain, even from behind."""
    board = view.board
    if prompt.decision == decisions.TURN and not board.turn.working and board.round < FIRST_END_ROLL:
        rival = max(board.rivals(prompt.seat), key=lambda seat: board.count(seat, board.robot))
        if (robots := board.count(rival, board.robot)) >= DIE:
            return next(attack(board, rival, board.robot, robots - DIE // 2), None) or cpu.choose(view, prompt, rng)
    return cpu.choose(view, prompt, rng)


def wrecker(view: View, prompt: Prompt, rng: Random) -> str:
    """Sends Robots that would mine against a rival's largest stack of Machines."""
    board, command = view.board, cpu.choose(view, prompt, rng)
    stacks = [(rival, kind) for rival in board.rivals(prompt.seat) for kind in board.owned(rival) if kind.abilities]
    if command.startswith("mine") and stacks:
        rival, kind = max(stacks, key=lambda stack: board.count(*stack))
        if board.count(rival, kind) >= 7:
            return next(attack(board, rival, kind, 1), command)
    return command


class _Handicapped(Technopoly):
    """Rules for a hard player that neither makes certain moves nor expects to."""

    def __init__(self, seat: int, is_barred: Callable[[str], bool]) -> None:
        self._seat, self._is_barred = seat, is_barred

    def candidates(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        others = [command for command in super().candidates(view, prompt, rng) if not self._is_barred(command)]
        return [self._allowed(view, prompt, rng), *others]

    def playout_move(self, state: State, prompt: Prompt, rng: Random) -> str:
        if prompt.seat == self._seat:
            return self._allowed(self.view(state, prompt.seat), prompt, rng)
        return super().playout_move(state, prompt, rng)

    def _allowed(self, view: View, prompt: Prompt, rng: Random) -> str:
        if prompt.decision == decisions.ANSWER and self._is_barred("accept"):
            return f"reject {who(view.offer_asked(prompt).proposer)}"
        return next(command for command in cpu.preferences(view, prompt, rng) if not self._is_barred(command))


def hard_without_trade(view: View, prompt: Prompt, rng: Random) -> str:
    rules = _Handicapped(prompt.seat, lambda command: command.startswith(("trade", "accept")))
    return Searcher(rules, rules.search).choose(view, prompt, rng)


def hard_without_machines(view: View, prompt: Prompt, rng: Random) -> str:
    """It may still buy the rights to a rival's."""
    designs = {f"{verb} {typed(card)}" for verb in ("invent", "play") for card in ABILITIES}
    rules = _Handicapped(prompt.seat, designs.__contains__)
    return Searcher(rules, rules.search).choose(view, prompt, rng)


OPPONENTS: dict[str, Player] = {
    "release1": release1,
    "follower": follower,
    "doubler": doubler,
    "raider": raider,
    "wrecker": wrecker,
    "hard-no-trade": hard_without_trade,
    "hard-no-machines": hard_without_machines,
}
