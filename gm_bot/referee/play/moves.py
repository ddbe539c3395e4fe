"""A person's move."""

from gm_bot.api import LegalMove, Move, Refusal
from gm_bot.engine.match import Action, Match, Snapshot
from gm_bot.referee.change import Change
from gm_bot.referee.play import undo
from gm_bot.referee.table import Table


class PromptGone(Refusal):
    """The move answers a prompt other than the one now open."""


class WouldLose(Refusal):
    """The move would lose the game at once, and another would not. It counts only once that is confirmed."""


def make(change: Change, seat: int, move: Move, is_confirmed: bool) -> None:
    table = change.table
    match = table.match
    before = match.snapshot
    undo.note_time_left(table, seat)
    change.move(seat, move)
    # If dice decided it, asking would show them.
    is_lost = match.result is not None and seat not in match.result.winners and match.counters == before.counters
    if is_lost and not is_confirmed and (choice := _ending_choice(table, seat, move, before)):
        raise WouldLose(f"Not counted yet. {choice.preview or 'That would lose you the game.'}")


def require_current_prompt(table: Table, seat: int, move: Move, prompt_id: str) -> None:
    """For a sender who names the prompt that they answer."""
    serial, _, moves_then = prompt_id.partition("-")
    own = {table.record.clocks[key].serial: each for key, each in table.prompts.items() if each.seat == seat}
    if serial not in map(str, own or [0]) or not moves_then.isdecimal():
        raise PromptGone("That prompt has gone, so your command was not counted.")
    answered = [number for number, prompt in own.items() if type(move) in prompt.moves]
    if answered and min(answered) > int(serial):
        raise PromptGone("That answers something newer than the prompt that it names, so it was not counted.")
    moves_since, latest = table.record.seats[seat].moves - int(moves_then), list(table.latest_moves.get(seat, ()))
    if moves_since and (not 0 < moves_since <= len(latest) or Action.of_move(seat, move) in latest[-moves_since:]):
        raise PromptGone("You have already answered that prompt, so your command was not counted again.")


def _ending_choice(table: Table, seat: int, move: Move, position: Snapshot) -> LegalMove | None:
    """The move as a choice that ends the game, if the seat had one that does not."""
    match = Match(table.rules, table.match.seed).load(position)
    choices = [each for prompt in match.prompts_of(seat) for each in table.rules.choices(match.view(seat), prompt)]
    if all(each.ends_game for each in choices):
        return None
    return next((each for each in choices if each.ends_game and table.parser(seat).parse(each.command) == move), None)
