"""Where each of a seat's decisions goes on its page. Nothing that a rival sends takes another control's place."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gm_bot.api import LegalMove, Move, Prompt, Refusal
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.table import Table
from gm_bot.web.seat import controls
from gm_bot.web.seat.controls import Button, Item


@dataclass(frozen=True)
class Decision:
    id: str
    text: str
    main: Button | None
    items: list[Item]
    deadline: float | None


@dataclass(frozen=True)
class Desk:
    turn: list[Decision] = field(default_factory=list)
    offers: list[Decision] = field(default_factory=list)  # each is a card that opens; the newest first
    standing: list[Item] = field(default_factory=list)  # moves that need no prompt


def desk_of(table: Table, seat: int, position: str) -> Desk:
    """`position` is the id that goes with a move which answers no prompt."""
    if not (table.is_running and table.is_playing(seat)) or table.record.seats[seat].away:
        return Desk()
    match, first_main = table.match, None
    turn, offers, unprompted = list[Decision](), list[Decision](), list[Button]()
    for key, prompt in table.prompts.items():
        if prompt.seat != seat:
            continue
        number, is_offer = asking.prompt_id(table, key), _is_offer(prompt)
        scope = number.partition("-")[0]
        choices = match.choices(prompt)
        buttons = _buttons(table, seat, _about_the_offer(choices) if is_offer else choices, number, scope, is_offer)
        main = next((each for each in buttons[:1] if each.choice.priority >= 0), None)
        if is_offer:  # its moves that need no prompt also stay where they were
            unprompted += _buttons(table, seat, list(filter(_needs_no_prompt, choices)), number, scope, False)
        else:
            unprompted += [each for each in buttons if _needs_no_prompt(each.choice)]
            buttons, first_main = [each for each in buttons if not _needs_no_prompt(each.choice)], first_main or main
        items, deadline = controls.beside(main, buttons, scope, is_offer), clocks.deadline_to_decide(table, key)
        decision = Decision(number, match.question(prompt), main and controls.as_main(main), items, deadline)
        (offers if is_offer else turn).append(decision)
    unprompted += _buttons(table, seat, match.anytime(seat), position, "", False)
    order = {form: place for place, form in enumerate(table.rules.commands)}
    standing = controls.standing(first_main, list({each.key: each for each in unprompted}.values()))
    places = {controls.kind_of(each): order[each.choice.form] for each in unprompted if each.choice.form}
    standing.sort(key=lambda item: places[controls.kind_of(item)])
    return Desk(turn, sorted(offers, key=lambda each: -int(each.id.partition("-")[0])), standing)


def columns_for(table: Table) -> int:
    """Room for every kind of move that needs no prompt, so that one more moves none of the others."""
    return max(3, len({form.word for form in table.rules.commands if issubclass(form, Move) and form.unprompted}))


def _buttons(
    table: Table, seat: int, choices: Sequence[LegalMove], prompt: str, scope: str, is_offer: bool
) -> list[Button]:
    view, parser = table.match.view(seat), table.parser(seat)

    def lifetime(choice: LegalMove) -> str:
        """A half-filled form stays open for as long as it would mean the same."""
        if is_offer or not (choice.form and choice.form.unprompted):
            return scope
        return "" if choice.form.anytime else table.match.turn

    def is_reviewed(choice: LegalMove) -> bool:
        move = parser.attempt(choice.command)
        try:
            return isinstance(move, Move) and bool(table.rules.foresee(view, move))
        except Refusal:
            return True

    return controls.buttons_for(choices, prompt, lifetime, is_reviewed)


def _about_the_offer(choices: Sequence[LegalMove]) -> list[LegalMove]:
    """Where a kind of move has a use that answers this offer, its other uses are beside the point."""
    answering = {each.form for each in choices if each.key}
    return [each for each in choices if each.key or each.form not in answering]


def _needs_no_prompt(choice: LegalMove) -> bool:
    """What ends the turn stays with the turn's own choices."""
    return choice.form is not None and choice.form.unprompted and choice.form.consequence != "ends turn"


def _is_offer(prompt: Prompt) -> bool:
    return (prompt.provoked or prompt.hidden) and any(form.consequence == "accepts" for form in prompt.moves)
