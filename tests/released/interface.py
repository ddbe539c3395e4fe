"""What there is to rely on, one fact to a line, and how much of that the user docs promise."""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path

from pydantic import BaseModel
from typer.main import get_command

import gm_bot.api
import gm_bot.testing
from gm_bot.cli.main import app
from gm_bot.commands.catalogue import COMMANDS
from gm_bot.config.loading import known_keys
from gm_bot.engine.options import spell_value
from gm_bot.engine.parser import Parser
from gm_bot.engine.registry import Registry
from gm_bot.engine.simulation import Simulation
from gm_bot.web import pages
from gm_bot.web.seat.documents import seat_json
from gm_bot.web.server import WebServer
from tests.released.manual import Manual

RELEASES = [path.parent for path in Path(__file__).parent.glob("*/interface.txt")]
RELEASES.sort(key=lambda folder: [int(part) for part in folder.name.split(".")])
EXAMPLE = re.compile(r'game (\w+) reads "(.*)" as (\w+)')


def offered_by(release):
    return (release / "interface.txt").read_text().splitlines()


def without_examples(facts):
    """Help may show other examples, as long as the old ones are still understood."""
    return {fact for fact in facts if not EXAMPLE.fullmatch(fact)}


def facts(world):
    return sorted({*_python(), *_chat(), *_command_line(), *_web(world)})


def promised(world):
    return list(filter(Manual(Path(__file__).parents[2]).shows, facts(world)))


def _python():
    for module in (gm_bot.api, gm_bot.testing):
        for name in module.__all__:
            thing, path = getattr(module, name), f"python {module.__name__}.{name}"
            yield path
            if inspect.isfunction(thing):
                yield from _parameters(path, thing)
            elif inspect.isclass(thing):
                yield from _members(path, thing)


def _members(path, kind):
    if is_dataclass(kind) or issubclass(kind, BaseModel):
        names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind.model_fields
        yield from (f"{path} field {index} {name}" for index, name in enumerate(names))
    for base in kind.__mro__:
        if base.__module__.startswith("gm_bot."):
            for name in {*vars(base), *inspect.get_annotations(base)}:
                if not name.startswith(("_", "model_")) or (name == "__init__" and not is_dataclass(kind)):
                    is_required = name in getattr(kind, "__abstractmethods__", ())
                    yield f"{path}.{name}{' (to implement)' * is_required}"
                    if inspect.isroutine(member := getattr(base, name, None)):
                        yield from _parameters(f"{path}.{name}", member)


def _parameters(path, function):
    for index, parameter in enumerate(p for p in inspect.signature(function).parameters.values() if p.name != "self"):
        is_optional = parameter.default is not parameter.empty or "VAR" in parameter.kind.name
        yield f"{path} argument {index} {parameter.name}{' (optional)' * is_optional}"


def _chat():
    yield from (f"chat {words.split()[0]}" for words in COMMANDS.by_word)
    for rules in Registry.installed():
        if type(rules).__module__.startswith("gm_bot."):
            parser = Parser(tuple(rules.commands), ["ann", "bob", "cy"], 0)
            yield from (f"game {rules.name} is called {name}" for name in (rules.name, *rules.aliases))
            yield from (f"game {rules.name} variant {name}" for name in rules.variants)
            yield from (f"game {rules.name} player {name}" for name in [*rules.players, *rules.levels])
            for name, option in rules.options_type.model_fields.items():
                yield f"game {rules.name} option {name}={spell_value(option.default)}"
            for form in rules.commands:
                yield from (f"game {rules.name} command {word}" for word in (form.word, *form.aliases))
                yield from (
                    f'game {rules.name} reads "{text}" as {type(parser.parse(text)).__name__}' for text in form.examples
                )
                if issubclass(form, gm_bot.api.Move):
                    yield from (f"game {rules.name} {form.__name__} has {name}" for name in form.model_fields)


def _command_line():
    yield from (f"setting {key}" for key in known_keys())
    for name, command in get_command(app).commands.items():
        yield f"gm-bot {name}"
        yield from (
            f"gm-bot {name} {flag}" for parameter in command.params for flag in parameter.opts if flag[0] == "-"
        )
    simulation = Simulation(Registry.installed().get("simcapitalism"), ["random"] * 2, {"rounds": "1"})
    yield from (f"gm-bot simulate --json has {key}" for key in simulation.report([simulation.play(0)]))


def _web(world):
    world.enter("ann").send("start bots=1")
    server = WebServer(world.bot.site)
    yield from (f"route {route.canonical}" for route in server.application.router.resources())
    documents = {
        "/api/games/{id}": pages.game_json(world.storage, world.table()),
        "/api/seat": seat_json(world.table(), 0),
    }
    for route, document in documents.items():
        for key, value in document.items():
            yield f"route {route} has {key}"
            if isinstance(value, list) and value and isinstance(value[0], dict):
                yield from (f"route {route} has {key}.{inner}" for inner in value[0])
    collected = server.metrics.collect()
    yield from (f"metric {metric.name}" for metric in collected if metric.name.startswith("gm_"))
