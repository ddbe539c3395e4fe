"""Hands each move to the rule that it calls on."""

from collections.abc import Sequence

from gm_bot.api import Move, Play, Refusal, who
from gm_bot.games.technopoly.commands import design, trades, work
from gm_bot.games.technopoly.commands.arguments import Batch
from gm_bot.games.technopoly.commands.writing import write_creation, write_kind, write_target, write_using
from gm_bot.games.technopoly.rules import inventing, trading, turns, upkeep
from gm_bot.games.technopoly.rules.naming import UnknownName, count_meant, find_batch, find_kind, kind_named
from gm_bot.games.technopoly.rules.work import activating
from gm_bot.games.technopoly.rules.work.attacking import Attack
from gm_bot.games.technopoly.rules.work.creating import Manufacture
from gm_bot.games.technopoly.rules.work.executing import carry_out, count_for
from gm_bot.games.technopoly.rules.work.orders import Order
from gm_bot.games.technopoly.state import Board, Kind, State

# Moves are told apart by `type` where they are commonest, since `isinstance` is slow on pydantic models.
_TURN_MOVES = frozenset({
    work.Build, work.Invent, work.Activate, work.Attack, work.Replicate, work.Monitor, work.Feed, work.Draw,
    work.Replace, work.Done,
})  # fmt: skip


def play_move(state: State, seat: int, move: Move, play: Play) -> None:
    try:
        _follow_rule(state, seat, move, play)
    except UnknownName as unknown:
        if not unknown.meant:
            raise
        command = move.written(**{name: value for name, value in move if name in move.model_fields_set})
        before, _, after = command.partition(f" {unknown.typed}")
        raise Refusal(unknown.cause, offer=f"{before} {write_kind(unknown.meant)}{after}") from None
    turns.advance(state, play)


def _follow_rule(state: State, seat: int, move: Move, play: Play) -> None:
    board = state.board
    if type(move) in _TURN_MOVES:
        trading.require_no_pause(state)
        turns.require_turn(board, seat)
        _take_turn(state, move, play)
        return
    match move:
        case trades.Trade():
            trading.propose(state, seat, move.party, move.give, move.get, move.note, play)
        case trades.Accept():
            trading.accept(state, seat, move.proposer, move.cards, play)
        case trades.Reject():
            trading.reject(state, seat, move.proposer, play)
        case trades.Cancel() if (
            move.party is not None or not board.design or seat != board.mover or trading.made_by(state, seat)
        ):
            trading.cancel(state, seat, move.party, play)
        case work.Care():
            _set_care(board, seat, find_kind(board, move.kind), move.on, play)
        case work.Evaporate():
            _set_evaporation(board, seat, find_kind(board, move.kind), play)
        case _:
            trading.require_no_pause(state)
            _shape_design(state, seat, move, play)


def _shape_design(state: State, seat: int, move: Move, play: Play) -> None:
    match move:
        case design.Name():
            inventing.give_name(state.board, seat, move.name, move.measure, play)
        case design.PlayCard():
            inventing.play_card(state, seat, move.played, play)
        case design.Pass():
            inventing.pass_on_design(state.board, seat, play, whole_design=move.whole_design)
        case design.Choose():
            _choose(state, seat, move, play)
        case design.Scrap() | trades.Cancel():
            inventing.scrap(state, seat, play)


def _take_turn(state: State, move: Move, play: Play) -> None:
    if type(move) is work.Done:
        turns.end_work(state, play)
    elif type(move) is work.Draw:
        turns.draw(state, play)
    elif type(move) is work.Replace:
        turns.replace(state, move.kind, move.played, play)
    else:
        upkeep.start_work(state, play)
        _give_order(state, move, play)
        state.board.turn.orders += 1


def _give_order(state: State, move: Move, play: Play) -> None:
    board = state.board
    match move:
        case work.Build():
            _build_each(state, move.batches, _fuels(board, move.using), play)
        case work.Invent():
            order = Order(inventing.Invention(board, move.opening))
            carry_out(order, state, count_for(order, 1, lambda _most: "invent"), play)
        case work.Activate():
            activation = activating.Activation(board, move.once, _fuels(board, move.using), move.again)
            activating.activate(state, activation, move.task, move.count, move.via, play)
        case work.Attack():
            if move.target.owner in board.rivals(board.mover) and not move.target.kind:
                raise Refusal("Which stack?")
            order = Order(Attack(board, board.robot, move.target))
            count = count_for(order, move.count, lambda most: f"attack {write_target(board, move.target)} with {most}")
            carry_out(order, state, count, play)
        case work.UpkeepMove():
            (wanted, kind), using = find_batch(board, move.batch), _fuels(board, move.using)
            order = Order(type(move).job(board, kind), using=using)
            what = write_kind(kind) + write_using(using)
            carry_out(order, state, count_for(order, wanted or "all", lambda most: f"{move.word} {most} {what}"), play)


def _build_each(state: State, batches: Sequence[Batch], using: list[Kind], play: Play) -> None:
    """Each item is an order of its own, so those before a refusal stand."""
    for place, batch in enumerate(_with_names_rejoined(state.board, batches)):
        try:
            _build(state, batch, using, play)
        except Refusal as refusal:
            if not place:
                raise
            stood = "item was" if place == 1 else f"{place} items were"
            play.tell(state.board.mover, f"Only the first {stood} made. {refusal}")
            return


def _with_names_rejoined(board: Board, batches: Sequence[Batch]) -> list[Batch]:
    """Salt and Pepper is read as two items, until it proves to be one name."""
    joined = list(batches[:1])
    for batch in batches[1:]:
        name = f"{joined[-1].kind} and {batch.kind}"
        if batch.count in (None, 1) and kind_named(board, name):
            joined[-1] = Batch(count=joined[-1].count, kind=name)
        else:
            joined.append(batch)
    return joined


def _build(state: State, batch: Batch, using: list[Kind], play: Play) -> None:
    wanted, kind = find_batch(state.board, batch)
    order, wanted = Order(Manufacture(state.board, kind), using=using), count_meant(wanted, batch.kind, kind)
    carry_out(order, state, count_for(order, wanted, lambda most: write_creation(kind, most, using)), play)


def _choose(state: State, seat: int, move: design.Choose, play: Play) -> None:
    aim, hand_off = move.aim, state.board.hand_off
    if hand_off is None:
        inventing.choose_fuels(state.board, seat, [aim.whole or aim.kind, *move.more], play)
    elif seat != hand_off.chooser:
        raise Refusal(f"That is for {who(hand_off.chooser)} to choose.")
    elif move.more:
        raise Refusal("One choice covers the whole order.")
    else:
        activating.choose_aim(state, hand_off, aim, play)


def _set_care(board: Board, seat: int, kind: Kind, on: bool, play: Play) -> None:
    if not upkeep.needs_care(kind):
        raise Refusal(f"{kind.name} does not replicate, and needs no watching or feeding.")
    board.players[seat].care[kind.id] = on
    when = "for you as your turn ends" if on else "only when you order it"
    play.tell(seat, f"Your {kind.name} will be replicated, monitored or fed {when}.")


def _set_evaporation(board: Board, seat: int, kind: Kind, play: Play) -> None:
    if kind not in upkeep.evaporating(board, seat):
        raise Refusal(f"You have no {kind.name} that can evaporate.")
    board.players[seat].evaporates = kind.id
    play.tell(seat, f"{kind.name} will be what evaporates as your turns end, while you have any.")


def _fuels(board: Board, names: Sequence[str]) -> list[Kind]:
    return [find_kind(board, name) for name in names]
