"""A buyer's own page: the draft, how it would be set out, and what is for sale."""

from gm_bot.api import Card, Cards, Panel, Sheet
from gm_bot.games.titanomachia.drawing.board import board_picture
from gm_bot.games.titanomachia.drawing.systems import stats_text
from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.catalogue import (
    MISSIONS,
    STACKS,
    SYSTEMS,
    TITAN_BUDGET,
    TITAN_ROLES,
    Build,
    build_cost,
)
from gm_bot.games.titanomachia.state import Draft, TitanOptions
from gm_bot.games.titanomachia.text.purchases import ready_made_draft, total_text


def buying_panels(draft: Draft, seat: int, is_locked: bool, options: TitanOptions) -> list[Panel]:
    titans = [
        Card(
            f"Your Titan {number}" if draft.builds[1:] else "Your Titan", _cost(build), lines=_stacks(build), seat=seat
        )
        for number, build in enumerate(draft.builds, start=1)
    ]
    mine = [*titans, _mission("Your mission", draft, seat)]
    panels: list[Panel] = [
        Cards("Your draft", mine, f"{total_text(draft, seat)} {drafts.fault(draft, seat) or ''}".strip()),
        board_picture(drafts.deploy({seat: draft}), seat, "Your side of the battlefield"),
    ]
    if is_locked:
        return panels
    sets = [
        Card(name.title(), f"A {TITAN_ROLES[name]}", lines=_stacks(build)) for name, build in options.ready_made.items()
    ]
    sets += [_mission(name.title(), ready_made_draft(name, seat), seat) for name in MISSIONS]
    rows: list[list[str | int]] = [
        [f"{item.name} {item.kind}", stats_text(item), item.cost] for item in SYSTEMS.values()
    ]
    return [*panels, Cards("Ready-made sets", sets), Sheet("Systems", ["System", "Stats", "Price"], rows)]


def _cost(build: Build) -> str:
    return f"Cost {build_cost(build)} of {TITAN_BUDGET}"


def _stacks(build: Build) -> list[str]:
    return [f"{stack.title()}: {', '.join(build[stack]) or 'empty'}" for stack in STACKS]


def _mission(title: str, draft: Draft, seat: int) -> Card:
    terrain = ", ".join(f"{kind} {square}" for square, kind in draft.terrain.items())
    objectives = ", ".join(f"{square} (Armour {armour})" for square, armour in draft.objectives.items())
    lines = [f"Terrain: {terrain}", f"Objectives: {objectives}"]
    return Card(title, f"Cost {drafts.mission_cost(draft, seat)}", lines=lines)
