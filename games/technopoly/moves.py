"""Hands each move to the rule that it calls on."""

from collections.abc import Callable, Sequence

from gm_bot.api import Move, Play, Refusal, Words, who
from gm_bot.games.technopoly import activating, commands, inventing, trading, turns, upkeep
from gm_bot.games.technopoly.attacking import Attack
from gm_bot.games.technopoly.cards import Card
from gm_bot.games.technopoly.creating import Manufacture, Replication
from gm_bot.games.technopoly.grammar import read_quantity
from gm_bot.games.technopoly.names import find_kind, kinds_meant
from gm_bot.games.technopoly.orders import Job, Order
from gm_bot.games.technopoly.phrases import Aim, Batch
from gm_bot.games.technopoly.spelling import spell_creation, spell_kind, spell_target, spell_using
from gm_bot.games.technopoly.state import Board, Kind, State
from gm_bot.games.technopoly.wording import Obstacle, some

_CHORES: dict[type[Move], Callable[[Board, Kind], Job]] = {
    commands.Replicate: Replication,
    commands.Monitor: upkeep.Watching,
    commands.Feed: upkeep.Feeding,
}


def make_move(state: State, seat: int, move: Move, play: Play) -> None:
    board = state.board
    match move:
        case commands.Trade():
            trading.propose(state, seat, move.party, move.give, move.get, move.note, play)
        case commands.Accept():
            trading.accept(state, seat, move.proposer, move.cards, play)
        case commands.Reject():
            trading.reject(state, seat, move.proposer, play)
        case commands.Cancel():
            trading.cancel(state, seat, move.party, play)
        case commands.PlayCard():
            inventing.play_card(state, seat, move.played, play)
        case commands.Pass():
            inventing.pass_up(board, seat, play, whole_design=move.whole_design)
        case commands.Name():
            inventing.give_name(board, seat, move.name, move.measure, play)
        case commands.Choose():
            _choose(state, seat, move, play)
        case commands.Care():
            _set_care(board, seat, find_kind(board, move.kind), move.on, play)
        case _:
            turns.require_turn(board, seat)
            _take_turn(state, move, play)


def _take_turn(state: State, move: Move, play: Play) -> None:
    match move:
        case commands.Draw():
            turns.draw(state, play)
        case commands.Replace():
            turns.replace(state, move.kind, move.played, play)
        case commands.Done():
            turns.end_work(state, play)
        case _:
            upkeep.start_work(state, play)
            _give_order(state, move, play)
            state.board.turn.orders += 1


def _give_order(state: State, move: Move, play: Play) -> None:
    board = state.board
    match move:
        case commands.Build():
            _build_each(state, move.batches, _fuels(board, move.using), play)
        case commands.Invent():
            Order(inventing.Invention(board, move.opening)).carry_out(state, 1, play)
        case commands.Activate():
            activation = activating.Activation(board, move.once, _fuels(board, move.using))
            activating.activate(state, activation, move.task, move.count, move.via, play)
        case commands.Attack():
            if move.target.owner in board.rivals(board.turn.seat) and not move.target.kind:
                raise Refusal(_which_stack(board, move.target))
            order = Order(Attack(board, board.robot, move.target))
            count = order.count_for(move.count, lambda most: f"attack {spell_target(board, move.target)} with {most}")
            order.carry_out(state, count, play)
        case commands.Chore():
            kind, using = find_kind(board, move.batch.kind), _fuels(board, move.using)
            order, what = Order(_CHORES[type(move)](board, kind), using=using), spell_kind(kind) + spell_using(using)
            order.carry_out(state, order.count_for(move.batch.count, lambda most: f"{move.word} {most} {what}"), play)


def _build_each(state: State, batches: Sequence[Batch], using: list[Kind], play: Play) -> None:
    """Each item is an order of its own, so those before a refusal stand."""
    for place, batch in enumerate(batches):
        try:
            _build(state, batch, using, play)
        except Refusal as refusal:
            if not place:
                raise
            stood = "item was" if place == 1 else f"{place} items were"
            play.tell(state.board.turn.seat, f"Only the first {stood} made. {refusal}")
            return


def _build(state: State, batch: Batch, using: list[Kind], play: Play) -> None:
    name, _, last_word = batch.kind.rpartition(" ")
    if batch.count == 1 and name and not kinds_meant(state.board, batch.kind):  # "build robots 3"
        count = read_quantity(Words(last_word))
        batch = Batch(count=count, kind=name) if count else batch
    kind = find_kind(state.board, batch.kind)
    order = Order(Manufacture(state.board, kind), using=using)
    order.carry_out(state, order.count_for(batch.count, lambda most: spell_creation(kind, most, using)), play)


def _which_stack(board: Board, target: Aim) -> str:
    aims = [aim for aim in activating.possible_aims(board, Card.ATTACKER) if aim.owner == target.owner]
    attacks = (f'"attack {spell_target(board, aim)}"' for aim in aims)
    return f"Say which stack: {some(attacks, 3, 'or')}."


def _choose(state: State, seat: int, move: commands.Choose, play: Play) -> None:
    aim, hand_off = move.aim, state.board.hand_off
    if hand_off is None:
        inventing.choose_fuels(state.board, seat, [aim.whole or aim.kind, *move.more], play)
    elif seat != hand_off.chooser:
        raise Obstacle(f"That is for {who(hand_off.chooser)} to choose.")
    elif move.more:
        raise Obstacle("One choice covers the whole order.")
    else:
        activating.choose_aim(state, hand_off, aim, play)


def _set_care(board: Board, seat: int, kind: Kind, on: bool, play: Play) -> None:
    if not upkeep.takes_care(kind):
        raise Obstacle(f"{kind.name} does not replicate, and needs no watching or feeding.")
    board.players[seat].care[kind.id] = on
    when = "for you as your turn ends" if on else "only when you order it"
    play.tell(seat, f"Your {kind.name} will be replicated, monitored or fed {when}.")


def _fuels(board: Board, names: Sequence[str]) -> list[Kind]:
    return [find_kind(board, name) for name in names]
