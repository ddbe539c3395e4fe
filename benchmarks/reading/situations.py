"""Positions of the five games in which to type a line. The typist is ann, and her one rival is bob.

They are stored, so that the figures do not change with the computers' play. Run this module to find them afresh.
"""

import json
import re
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from gm_bot.api import LegalMove, Move, Refusal
from gm_bot.api._text import fill_names
from gm_bot.engine.match import Match, Snapshot
from gm_bot.engine.options import options_for
from gm_bot.engine.parser import Parser
from gm_bot.engine.registry import Registry
from gm_bot.engine.selfplay import SelfPlay

# The game, its variant, and commands that must be legal. A name in braces takes its value from the first such choice.
WANTED = {
    "bid and buy": ("simcapitalism", "standard", "bid {kind} {least}", "bid {kind} 12", "bid {kind} 9", "buy 2"),
    "tax": ("simcapitalism", "standard", "target bob"),
    "place": ("cities", "standard", "place {a}", "place {b}"),
    "pick": ("cities", "standard", "pick {a}", "pick {b}"),
    "build": ("cities", "standard", "build road {a}", "build city {b}"),
    "share": ("cities", "standard", "trade bob keep 2", "done"),
    "offered gold": ("cities", "standard", "accept {number}"),
    "roll": ("startups", "standard", "roll"),
    "buy or pass": ("startups", "standard", "buy"),
    "hire": ("startups", "standard", "hire {a}", "done"),
    "take over": ("startups", "house", "roll", "takeover {a} {price}", "takeover {a} 30000"),
    "asked to sell": ("startups", "house", "accept", "counter 20000", "counter 45000"),
    "turn": ("technopoly", "standard", "mine all {a}", "build 4 robots", "trade bob give 2 {a} get 3 robots", "invent"),
    "draw": ("technopoly", "standard", "draw"),
    "design": ("technopoly", "standard", "name Goo", "play {a}"),
    "respond": ("technopoly", "standard", "pass {whole}", "play {a}"),
    "bid to go first": ("titanomachia", "standard", "bid 5"),
    "advance": ("titanomachia", "standard", "move {a}", "scan {b}", "move nn", "shield core"),
    "in range": ("titanomachia", "standard", "fire {gun} {a}", "scan {a}"),
}
_MOST_SEEDS = 40
_STORED = Path(__file__).with_name("situations.json")


@dataclass(frozen=True)
class Situation:
    name: str
    match: Match
    seat: int
    values: dict[str, str] = field(default_factory=dict)

    @property
    def parser(self) -> Parser:
        return Parser(tuple(self.match.rules.commands), ["bob", "ann"] if self.seat else ["ann", "bob"], self.seat)

    @property
    def choices(self) -> list[LegalMove]:
        return self.match.choices_of(self.seat)

    def spelt(self, command: str) -> str:
        return fill_names(command, self.parser.names.__getitem__)

    def outcome_of(self, commands: str) -> str | None:
        """The state after those moves, by which two spellings are compared. None if the first is not a legal move."""
        match, made = Match(self.match.rules, self.match.seed).load(self.match.snapshot), 0
        while commands:
            command, commands = self.parser.next_command(commands)
            try:
                if isinstance(move := self.parser.parse(command), Move):
                    match.move(self.seat, move)
                    made += 1
            except Refusal:
                break
        return match.snapshot.state if made else None


@cache
def situation(name: str) -> Situation:
    stored = json.loads(_STORED.read_text())[name]
    match = Match(Registry.installed().get(WANTED[name][0]), bytes.fromhex(stored["seed"]))
    return Situation(name, match.load(Snapshot(**stored["snapshot"])), stored["seat"], stored["values"])


def _found(name: str) -> Situation:
    """The first such position that two computers reach."""
    game, variant, *wanted = WANTED[name]
    rules = Registry.installed().get(game)
    for seed in range(_MOST_SEEDS):
        play = SelfPlay(rules, ["cpu", "cpu"], options_for(rules, {"variant": variant}), seed)
        while not play.match.result:
            prompt = play.next_prompt()
            found = Situation(name, play.match, prompt.seat)
            if all(_is_open(found, command) for command in wanted):
                return found
            play.step(prompt)
    raise LookupError(f"no game of {game} reached a position for {name!r}")


def _is_open(found: Situation, wanted: str) -> bool:
    shape = re.sub(r"\{(\w+)\}", lambda name: found.values.get(name[1], rf"(?P<{name[1]}>\w+)"), wanted)
    if "(" not in shape:
        move = found.parser.attempt(shape)
        return isinstance(move, Move) and found.match.accepts(found.seat, move)
    fitting = filter(None, (re.fullmatch(shape, found.spelt(choice.command)) for choice in found.choices))
    new = next((each.groupdict() for each in fitting if not set(each.groups()) & set(found.values.values())), {})
    found.values.update(new)
    return bool(new)


def _store() -> None:
    stored = {
        at.name: {
            "seed": at.match.seed.hex(),
            "seat": at.seat,
            "values": at.values,
            "snapshot": asdict(at.match.snapshot),
        }
        for at in map(_found, WANTED)
    }
    _STORED.write_text(json.dumps(stored, indent=1) + "\n")


if __name__ == "__main__":
    _store()
