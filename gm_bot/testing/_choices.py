"""Checks a game's `choices`, the commands that its prompts quote, and `imagine`, by trying them."""

import re
from collections.abc import Sequence
from random import Random

from gm_bot.api import LegalMove, Move, Play, Prompt, Refusal
from gm_bot.engine.match import Match
from gm_bot.engine.selfplay import SelfPlay

_MOST_TRIED = 8
_QUOTED = re.compile(r'"([^"]+)"')


def require_sound_choices(game: SelfPlay, rng: Random) -> None:
    match = game.match
    for prompt in match.prompts.values():
        assert match.choices(prompt), f"{prompt} has no choice"
        _require_sound(game, prompt.seat, match.choices(prompt), rng)
        for quoted in _QUOTED.findall(match.ask(prompt).text):
            parser = game.parser(prompt.seat)
            first = parser.next_command(quoted)[0]
            if parser.understands(first) and isinstance(parser.parse(first), Move) and not re.search("[A-Z]{3}", first):
                require_legal(game, prompt.seat, first, "quoted in a prompt")
    for seat in range(len(game.players)):
        _require_sound(game, seat, match.anytime(seat), rng)


def _require_sound(game: SelfPlay, seat: int, choices: Sequence[LegalMove], rng: Random) -> None:
    for choice in rng.sample(choices, min(len(choices), _MOST_TRIED)):
        assert choice.label.strip(), f"{choice} needs a label"
        assert choice.preview or not (choice.form or choice.ends_game), f"{choice} needs a preview of what it does"
        assert choice.pattern.count("{}") == len(choice.blanks), f"{choice} needs a {{}} for each blank"
        for command in [choice.command, *_ends_of_range(choice)]:
            require_legal(game, seat, command, "a choice")


def require_sound_imagination(game: SelfPlay, prompt: Prompt, rng: Random) -> None:
    rules, view = game.rules, game.match.view(prompt.seat)
    before = view.model_dump()
    state = rules.imagine(view, rng)
    assert rules.view(state, prompt.seat).model_dump() == before, "an imagined state gives its viewer another view"
    own = [each.decision for each in rules.waiting(state) if each.seat == prompt.seat]
    assert prompt.decision in own, f"an imagined state does not await {prompt}"
    chance = rules.evaluate(game.match.state, prompt.seat)
    assert 0 <= chance <= 1, f"`evaluate` gave {chance}, which is no chance of winning"
    rules.on_timeout(state, rules.waiting(state)[0], Play.scratch(rng))
    assert view.model_dump() == before, "playing on an imagined state changed the view that it came from"


def _ends_of_range(choice: LegalMove) -> list[str]:
    if len(choice.blanks) != 1 or choice.blanks[0].low is None:
        return []
    return [choice.pattern.format(number) for number in (choice.blanks[0].low, choice.blanks[0].high)]


def require_legal(game: SelfPlay, seat: int, command: str, role: str) -> None:
    try:
        move = game.parser(seat).parse(command)
        assert isinstance(move, Move), game.spelt(f'"{command}" is {role}, but is no move')
        Match(game.rules, game.match.seed).load(game.match.snapshot).move(seat, move)
    except Refusal as refusal:
        raise AssertionError(game.spelt(f'"{command}" is {role}, but is refused: {refusal}')) from None
