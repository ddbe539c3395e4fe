"""What one seat is shown: as JSON for a program, and as HTML for its page."""

from dataclasses import dataclass
from typing import Any

from gm_bot.api import LegalMove, Prompt
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.play.awaited import waiting_for
from gm_bot.referee.results import spectating
from gm_bot.referee.seating import votes
from gm_bot.referee.storage import Archive
from gm_bot.referee.table import Table
from gm_bot.web import markup, pages
from gm_bot.web.seat import controls
from gm_bot.web.templating import iso_time, render


@dataclass(frozen=True)
class Controls:
    id: str
    text: str
    deadline: float | None
    items: list[controls.Button | controls.Menu]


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
        "result": (result := record.outcome) and result.model_dump(),
        "prompts": prompts,
    }


def seat_part(storage: Archive, table: Table, seat: int, is_signed_in: bool = False) -> str:
    record = table.record
    if not record.has_begun:
        return render("seat_waiting.html", record=record, seat=seat)
    scene = spectating.current_scene(storage, table, seat)
    prompts = [_controls(table, key, prompt) for key, prompt in _own_prompts(table, seat)]
    vote = next(iter(votes.awaiting(table, seat)), None)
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
        vote=vote and record.votes[vote],
        waiting=waiting_for(table, timed=False),
        step=0,
        steps=0,
    )


def signature(table: Table, seat: int) -> object:
    """It changes when the seat's page does, and not with a rival's secret move."""
    own, view = table.record.seats[seat], table.loaded_match and table.loaded_match.view(seat).model_dump_json()
    return pages.signature(table, seat), seat, own.moves, own.prompts, own.tips, view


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


def _controls(table: Table, key: str, prompt: Prompt) -> Controls:
    text, choices = table.match.question(prompt), table.rules.choices(table.match.view(prompt.seat), prompt)
    return Controls(
        asking.prompt_id(table, key),
        text,
        clocks.deadline_to_decide(table, key),
        controls.arranged(choices),
    )
