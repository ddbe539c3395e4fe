"""What one seat is shown: as JSON for a program, and as HTML for its page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gm_bot.api import Blank, LegalMove, Picture, Prompt, Shape
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.play.awaited import waiting_for
from gm_bot.referee.results import spectating
from gm_bot.referee.seating import votes
from gm_bot.referee.storage import Storage
from gm_bot.referee.table import Table
from gm_bot.web import markup
from gm_bot.web.templating import iso_time, render

_MOST_UNFOLDED = 7  # buttons of one prompt; past that, those of a kind fold together


@dataclass(frozen=True)
class Button:
    choice: LegalMove
    fields: list[tuple[Blank, str]]  # each blank, with what it holds at first


@dataclass(frozen=True)
class Controls:
    id: str
    text: str
    deadline: float | None
    buttons: list[Button]
    folded: dict[str, list[Button]]  # by the command's word
    on_squares: list[Button]


def seat_json(table: Table, seat: int) -> dict[str, Any]:
    record, match = table.record, table.loaded_match
    names = record.names_at(record.entries)
    prompts = [
        {
            "id": asking.prompt_id(table, key),
            "decision": prompt.decision,
            "text": markup.plain(table.match.ask(prompt).text, names),
            "deadline": iso_time(clocks.deadline_to_decide(table, key)),
            "choices": [_choice_json(choice, names) for choice in table.rules.choices(table.match.view(seat), prompt)],
        }
        for key, prompt in _own_prompts(table, seat)
    ]
    state = "paused" if record.phase == "playing" and not table.is_running else record.phase
    return {
        "game": record.game,
        "id": record.id,
        "state": state,
        "players": names,
        "seat": seat,
        "view": match.view(seat).model_dump(mode="json") if match else None,
        "result": record.result and record.result.model_dump(),
        "prompts": prompts,
    }


def seat_part(storage: Storage, table: Table, seat: int) -> str:
    record = table.record
    if not record.has_begun:
        return render("seat_waiting.html", record=record, seat=seat)
    scene = spectating.current_scene(storage, table, seat)
    squares = {square for panel in scene.panels if isinstance(panel, Picture) for square in _squares_in(panel.shapes)}
    prompts = [_controls(table, key, prompt, squares) for key, prompt in _own_prompts(table, seat)]
    vote = votes.awaiting(table, seat)
    return render(
        "seat_table.html",
        game=spectating.public_game(table),
        scene=scene,
        seat=seat,
        prompts=prompts,
        position=prompts[0].id if prompts else f"0-{record.seats[seat].moves}",
        is_playing=table.is_playing(seat),
        is_away=record.seats[seat].away,
        tip=_tip(table, seat),
        vote=vote and record.votes[vote].command,
        waiting=re.sub(r" \([^()]* left\)", "", waiting_for(table)),
        step=0,
        steps=0,
    )


def _own_prompts(table: Table, seat: int) -> list[tuple[str, Prompt]]:
    return [(key, prompt) for key, prompt in table.prompts.items() if prompt.seat == seat]


def _choice_json(choice: LegalMove, names: list[str]) -> dict[str, Any]:
    blanks = [
        {"label": markup.plain(each.label, names), "low": each.low, "high": each.high}
        | {"words": [markup.plain(word, names) for word in each.words]}
        for each in choice.blanks
    ]
    texts = {name: markup.plain(getattr(choice, name), names) for name in ("command", "label", "pattern", "preview")}
    return texts | {"blanks": blanks, "ends_game": choice.ends_game}


def _tip(table: Table, seat: int) -> str:
    player, prompts = table.record.seats[seat], table.prompts_of(seat)
    if not (player.tips and player.lessons and prompts):
        return ""
    return table.rules.lessons(table.match.view(seat), prompts[0]).get(player.lessons[-1], "")


def _controls(table: Table, key: str, prompt: Prompt, squares: set[str]) -> Controls:
    choices = table.rules.choices(table.match.view(prompt.seat), prompt)
    buttons = [Button(choice, list(zip(choice.blanks, _held_by_blanks(choice), strict=True))) for choice in choices]
    on_squares = [button for button in buttons if button.choice.square in squares]
    listed = buttons if len(buttons) <= _MOST_UNFOLDED else [each for each in buttons if each not in on_squares]
    by_word: dict[str, list[Button]] = {}
    for button in listed:
        by_word.setdefault(button.choice.command.partition(" ")[0], []).append(button)
    folded = {word: kind for word, kind in by_word.items() if len(listed) > _MOST_UNFOLDED and len(kind) > 2}
    shown = [button for word, kind in by_word.items() if word not in folded for button in kind]
    text, deadline = table.match.ask(prompt).text, clocks.deadline_to_decide(table, key)
    return Controls(asking.prompt_id(table, key), text, deadline, shown, folded, on_squares)


def _held_by_blanks(choice: LegalMove) -> list[str]:
    found = re.fullmatch("(.*?)".join(map(re.escape, choice.pattern.split("{}"))), choice.command)
    fallback = [str(blank.low) if blank.low is not None else next(iter(blank.words), "") for blank in choice.blanks]
    return list(found.groups()) if found and choice.blanks else fallback


def _squares_in(shapes: Sequence[Shape | str]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, Shape):
            if "data-square" in shape.attributes:
                yield str(shape.attributes["data-square"])
            yield from _squares_in(shape.children)
