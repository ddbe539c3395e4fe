"""Builds each page, and the JSON."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gm_bot.api import Cards, Picture, Sheet
from gm_bot.host import spectating
from gm_bot.host.club import Club
from gm_bot.host.spectating import PublicGame, Scene
from gm_bot.host.table import Table
from gm_bot.web import markup

_FINISHED_PER_PAGE = 20


def iso_time(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


_templates = Environment(
    loader=PackageLoader("gm_bot.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.filters |= {
    "rich": markup.rich,
    "plain": markup.plain,
    "svg": markup.svg,
    "token": markup.token,
    "iso": iso_time,
}
_templates.tests |= {
    "picture": lambda panel: isinstance(panel, Picture),
    "sheet": lambda panel: isinstance(panel, Sheet),
    "cards": lambda panel: isinstance(panel, Cards),
}


def index(club: Club, before: int | None) -> str:
    public = [table for table in club.tables if table.record.is_live and not table.record.secret]
    finished = club.storage.finished_in_public(_FINISHED_PER_PAGE + 1, before)
    return _templates.get_template("index.html").render(
        root=".",
        nick=club.network.nick,
        live=[spectating.public_game(table) for table in public if table.record.phase == "playing"],
        open_tables=[table.record for table in public if table.record.phase == "open"],
        finished=finished[:_FINISHED_PER_PAGE],
        older=finished[_FINISHED_PER_PAGE - 1].id if len(finished) > _FINISHED_PER_PAGE else None,
        boards=[(rules, club.storage.leaders("", rules.name, 10)) for rules in club.registry],
    )


def game_page(club: Club, table: Table, step: int | None) -> str | None:
    """None if there is no such step."""
    game = spectating.public_game(table)
    if not table.record.is_over:
        return _render("game.html", game, spectating.current_scene(club, table)) if step is None else None
    steps = spectating.public_steps(club, table)
    if step is None or step == len(steps):
        return _render("game.html", game, spectating.current_scene(club, table), len(steps), len(steps))
    if not 1 <= step <= len(steps):
        return None
    return _render("game.html", game, spectating.past_scene(table, steps[:step]), step, len(steps))


def live_part(club: Club, table: Table) -> str:
    """What a live page replaces when the game changes."""
    return _render("table.html", spectating.public_game(table), spectating.current_scene(club, table))


def game_json(club: Club, table: Table) -> dict[str, Any]:
    game, scene = spectating.public_game(table), spectating.current_scene(club, table)
    names = [player.name for player in game.players]
    return {
        "id": game.id,
        "game": game.game,
        "title": game.title,
        "channel": game.channel,
        "state": game.state,
        "options": game.options,
        "pace": game.pace,
        "turn": markup.plain(game.turn, names),
        "players": [{"seat": seat, **asdict(player)} for seat, player in enumerate(game.players)],
        "awaited": [
            {"seat": each.seat, "decision": each.decision, "deadline": iso_time(each.deadline)} for each in game.awaited
        ],
        "view": scene.view,
        "status": [markup.plain(line, names) for line in scene.status],
        "log": [{"at": iso_time(at), "text": markup.plain(text, names)} for at, text in reversed(scene.log)],
        "result": game.result and game.result.model_dump(),
        "seed_hash": game.seed_hash,
        "seed": game.seed,
        "fingerprint": game.fingerprint,
    }


def not_found(root: str) -> str:
    return _templates.get_template("missing.html").render(root=root)


def _render(template: str, game: PublicGame, scene: Scene, step: int = 0, steps: int = 0) -> str:
    names = [player.name for player in game.players]
    return _templates.get_template(template).render(
        root="..", game=game, scene=scene, names=names, step=step, steps=steps
    )
