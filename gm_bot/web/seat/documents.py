"""What one seat is shown: as JSON for a program, and as HTML for its page."""

from typing import Any

from gm_bot.api import LegalMove, Prompt
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.play.awaited import may_be_resumed, waiting_for
from gm_bot.referee.results import spectating
from gm_bot.referee.seating import votes
from gm_bot.referee.storage import Archive
from gm_bot.referee.table import Table
from gm_bot.web import markup, pages
from gm_bot.web.seat import controls, desk
from gm_bot.web.seat.fixture import Fixture
from gm_bot.web.templating import iso_time, render


def seat_json(table: Table, seat: int) -> dict[str, Any]:
    record, match = table.record, table.loaded_match
    names = record.names_at(record.entries)
    prompts = [
        {
            "id": asking.prompt_id(table, key),
            "decision": prompt.decision,
            "text": markup.plain(table.match.ask(prompt).text, names),
            "question": markup.plain(table.match.question(prompt), names),
            "deadline": iso_time(clocks.deadline_to_decide(table, key)),
            "choices": [_choice_json(choice, names) for choice in table.match.choices(prompt)],
        }
        for key, prompt in _own_prompts(table, seat)
    ]
    state = "paused" if record.phase == "playing" and not table.is_running else record.phase
    may_move = table.is_running and table.is_playing(seat)
    return {
        "game": record.game,
        "id": record.id,
        "state": state,
        "players": names,
        "seat": seat,
        "view": match.view(seat).model_dump(mode="json") if match else None,
        "result": (result := record.outcome) and result.model_dump(),
        "prompts": prompts,
        "anytime": [_choice_json(choice, names) for choice in (match.anytime(seat) if match and may_move else ())],
    }


def seat_part(
    storage: Archive, table: Table, seat: int, is_signed_in: bool = False, fixture: Fixture | None = None
) -> str:
    record = table.record
    if not record.has_begun:
        return render("seat_waiting.html", record=record, seat=seat, is_signed_in=is_signed_in)
    own, ids = record.seats[seat], [asking.prompt_id(table, key) for key, _ in _own_prompts(table, seat)]
    position = ids[0] if ids else f"0-{own.moves}"
    return render(
        "seat_table.html",
        game=spectating.public_game(table),
        scene=spectating.current_scene(storage, table, seat),
        seat=seat,
        desk=desk.desk_of(table, seat, position),
        columns=desk.columns_for(table) if table.installed_rules else 0,
        kind_of=controls.kind_of,
        position=position,
        moves=own.moves,
        is_playing=table.is_playing(seat),
        is_away=own.away,
        is_signed_in=is_signed_in,
        fixture=fixture,
        may_resume=table.is_running or may_be_resumed(table),
        has_tips=own.tips,
        tip=_tip(table, seat),
        votes=[record.votes[key] for key in votes.awaiting(table, seat)],
        waiting=waiting_for(table, timed=False),
        undoing=_undoing(table, seat),
        resigning=table.rules.resigning if table.installed_rules else "",
        step=0,
        steps=0,
    )


def signature(table: Table, seat: int) -> object:
    """It changes when the seat's page does, and not with a rival's secret move."""
    own, view = table.record.seats[seat], table.loaded_match and table.loaded_match.view(seat).model_dump_json()
    return pages.signature(table, seat), votes.awaiting(table, seat), seat, own.moves, own.prompts, own.tips, view


def _own_prompts(table: Table, seat: int) -> list[tuple[str, Prompt]]:
    return [(key, prompt) for key, prompt in table.prompts.items() if prompt.seat == seat]


def _choice_json(choice: LegalMove, names: list[str]) -> dict[str, Any]:
    blanks = [
        {"label": markup.plain(each.label, names), "low": each.low, "high": each.high}
        | {"words": [markup.plain(word, names) for word in each.words]}
        | {"value": markup.plain(value, names) if each.low is None else int(value), "step": each.step}
        for each, value in controls.fields_of(choice)
    ]
    texts = {name: markup.plain(getattr(choice, name), names) for name in ("command", "label", "pattern", "preview")}
    return texts | {"blanks": blanks, "ends_game": choice.ends_game}


def _tip(table: Table, seat: int) -> str:
    player, prompts = table.record.seats[seat], table.prompts_of(seat)
    if not (player.tips and player.lessons and prompts):
        return ""
    return table.rules.lessons(table.match.view(seat), prompts[0]).get(player.lessons[-1], "")


def _undoing(table: Table, seat: int) -> str:
    text, was_made = table.last_orders.get(seat, ("", False))
    move = f" ({markup.plain(text, [each.name for each in table.record.seats])})" if was_made else ""
    if table.record.people == 1:
        return f"This takes back your last move{move}, and all that has followed it."
    return f"This takes back your last move{move}, unless it rolled dice, showed a secret or has been acted on."
