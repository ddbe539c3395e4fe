"""A game's page and its JSON, as anyone may see them."""

from dataclasses import asdict
from typing import Any

from gm_bot.referee.play import clocks
from gm_bot.referee.results import spectating
from gm_bot.referee.results.replays import Replay
from gm_bot.referee.storage import Archive
from gm_bot.referee.table import Table
from gm_bot.review import practice
from gm_bot.web import markup
from gm_bot.web.templating import iso_time, render


def last_step(storage: Archive, table: Table) -> int:
    """Of a finished game, counting its opening position as the first."""
    return max(1, table.steps - spectating.opening_step(storage, table) + 1)


def game_page(storage: Archive, table: Table, step: int | None, replay: Replay | None = None) -> str:
    """A step that the game does not have gives the nearest that it has."""
    game, steps, turns = spectating.public_game(table), 0, []
    if table.record.is_over:
        before, steps = spectating.opening_step(storage, table) - 1, last_step(storage, table)
        step = steps if step is None else max(1, min(step, steps))
        turns = [(at - before, label) for at, label in storage.turns(table.record.id)]
    if step and step < steps:
        scene = spectating.past_scene(storage, table, step + before)
    else:
        scene, step = spectating.current_scene(storage, table), steps
    if steps and table.installed_rules and table.installed_rules.has_secrets:
        at = table.steps if step == steps else step + before
        match = table.loaded_match if step == steps else replay.match_at(at) if replay else None
        scene = spectating.with_secrets(storage, table, scene, at, match)
    shown = {"game": game, "scene": scene, "step": step, "steps": steps, "turns": turns, "seat": None}
    may_play_on = not practice.obstacle(table.record, table.installed_rules)
    return render("game.html", root="..", may_play_on=may_play_on, **shown)


def live_part(storage: Archive, table: Table) -> str | None:
    """What a live page replaces when the game changes."""
    if table.record.is_over:
        return None
    game, scene = spectating.public_game(table), spectating.current_scene(storage, table)
    return render("table.html", game=game, scene=scene, step=0, steps=0, seat=None)


def signature(table: Table, seat: int | None = None) -> object:
    """It changes when the page does, and not with what the viewer may not know."""
    record = table.record
    prompts = [
        (prompt.seat, prompt.decision, clocks.deadline_to_decide(table, key))
        for key, prompt in table.prompts.items()
        if prompt.seat == seat or not prompt.hidden
    ]
    players = [(each.name, each.away, each.left) for each in record.seats]
    return table.steps, record.phase, record.paused, record.secret, table.obstacle, players, prompts


def game_json(storage: Archive, table: Table) -> dict[str, Any]:
    game, scene = spectating.public_game(table), spectating.current_scene(storage, table)
    return {
        "id": game.id,
        "game": game.game,
        "title": game.title,
        "channel": game.channel,
        "state": game.state,
        "variant": game.variant,
        "options": game.options,
        "pace": game.pace,
        "practice_of": game.practice_of,
        "turn": markup.plain(game.turn, scene.names),
        "players": [{"seat": seat, **asdict(player)} for seat, player in enumerate(game.players)],
        "awaited": [
            {"seat": each.seat, "decision": each.decision, "deadline": iso_time(each.deadline)} for each in game.awaited
        ],
        "view": scene.view,
        "status": [markup.plain(line, scene.names) for line in scene.status],
        "log": [{"at": iso_time(line.at), "text": markup.plain(line.text, line.names)} for line in reversed(scene.log)],
        "result": game.result and game.result.model_dump(),
        "seed_hash": game.seed_hash,
        "seed": game.seed,
        "fingerprint": game.fingerprint,
    }
