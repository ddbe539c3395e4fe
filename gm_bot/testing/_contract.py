"""The tests that every game must pass."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import ClassVar
from unittest import SkipTest

from gm_bot.api import Move, Prompt, Refusal, Search
from gm_bot.api._commands import help_of
from gm_bot.engine.choices import has_choices
from gm_bot.engine.match import Action, AnyRules, Match, takes_leavers_out
from gm_bot.engine.options import STANDARD, options_for, spell_value
from gm_bot.engine.parser import Parser
from gm_bot.engine.players import PLAYER_OF_LEVEL, Player, level_named, player_named
from gm_bot.engine.search import Searcher, can_imagine, can_search
from gm_bot.engine.selfplay import NAMES, RANDOM, PlayedStep, SelfPlay
from gm_bot.testing._choices import require_legal, require_sound_choices, require_sound_imagination
from gm_bot.testing._free_twins import declared_facts
from gm_bot.testing._observing import answer_or_refusal, sample_queries
from gm_bot.testing._rough_play import RoughPlay
from gm_bot.testing._twins import TwinWorlds

_ONE_IN = 5
_BREAKS_A_LINE = re.compile(r"[\x00\x01\r\n]")


class GameContract:
    """Subclass it as `TestYourGame` and set `rules`; pytest then runs the whole contract."""

    rules: ClassVar[type[AnyRules]]
    games: ClassVar[int] = 8
    """Seeded games per test, spread over the numbers of players and `option_sets`."""
    option_sets: ClassVar[Sequence[Mapping[str, object]]] = ({},)
    """Options to play under, as plain values or as players would type them. Each variant is played as well."""
    twin_share: ClassVar[float] = 0.5
    """The share of steps at which twin worlds are compared. Lower it for a long game."""
    rare_moves: ClassVar[Sequence[type[Move]]] = ()
    """Moves that random play seldom reaches from the usual opening, so that it need not make them. Test them apart."""

    def test_random_play_ends_and_keeps_the_invariants(self) -> None:
        used = {form.__name__ for form in self.rare_moves}
        for game in self._games():
            rng = Random(0)
            for step in game.steps():
                used.add(step.action.name)
                texts = [message.text for message in step.outcome.messages]
                if rng.random() < 0.2 or game.match.result:
                    texts += _all_texts(game, rng)
                for text in texts:
                    assert text.strip(), "an empty line cannot be sent"
                    assert not _BREAKS_A_LINE.search(text), f"{text!r} is not one line"
            _require_sound_result(game)
        unused = {form.__name__ for form in self.rules.commands if issubclass(form, Move)} - used
        assert not unused, f"random play never made these moves, so improve their `legal`: {sorted(unused)}"

    def test_every_choice_is_legal_and_no_prompt_suggests_an_illegal_move(self) -> None:
        if not has_choices(self.rules()):
            raise SkipTest("no move has `legal`, so there are no choices to try")
        for game in self._games():
            rng = Random(0)
            require_sound_choices(game, rng)
            for _step in game.steps():
                if rng.random() < self.twin_share / 4:
                    require_sound_choices(game, rng)

    def test_an_imagined_state_agrees_with_its_view_and_the_search_plays_legally(self) -> None:
        if not can_imagine(self.rules()):
            raise SkipTest("there is no `imagine`, nor a view with a `seat` from which each `Secret` can be drawn")
        searcher = Searcher(self.rules(), _hurried(self.rules.search, width=2))
        for game in self._games():
            rng = Random(0)
            for _step in game.steps():
                if game.match.prompts and rng.random() < self.twin_share / 8:
                    prompt = game.match.prompts_of(rng.choice(list(game.match.prompts.values())).seat)[0]
                    require_sound_imagination(game, prompt, rng)
                    if can_search(game.rules):
                        command = searcher.choose(game.match.view(prompt.seat), prompt, rng)
                        require_legal(game, prompt.seat, command, "searched")

    def test_a_refusal_changes_nothing(self) -> None:
        refused = 0
        for game, pestered in zip(self._games(), self._games(), strict=True):
            rng = Random(0)
            for step in game.steps():
                seat, before = rng.choice(game.seated()), pestered.match.snapshot
                try:
                    pestered.send(seat, game.guess(pestered.match, seat, rng))
                    pestered.match.load(before)
                except Refusal as refusal:
                    assert str(refusal).strip(), "a refusal must give its cause"
                    refused += 1
                _require_same_step(game, step, pestered.match, "an undone move changed the game")
        assert refused, "no move was ever refused"

    def test_saving_and_loading_at_any_step_changes_nothing(self) -> None:
        for game in self._games():
            saved = game.match.snapshot
            for step in game.steps():
                loaded = Match(self.rules(), game.match.seed).load(saved)
                _require_same_step(game, step, loaded, "saving and loading changed the game")
                saved = loaded.snapshot

    def test_time_outs_alone_end_the_game(self) -> None:
        for seats in {self.rules.min_players, self.rules.max_players}:
            game = _Abandoned(self.rules(), [RANDOM] * seats, self.rules().options_type(), seats)
            for _step in game.steps():
                pass
            _require_sound_result(game)

    def test_a_resignation_at_any_step_is_sound(self) -> None:
        if not takes_leavers_out(self.rules()):
            raise SkipTest("there is no `on_leave`, so a computer plays a resigned seat on")
        for whole, game in zip(self._games(), self._games(), strict=True):
            rng = Random(whole.match.seed)
            snapshots = [whole.match.snapshot, *(whole.match.snapshot for _step in whole.steps())][:-1]
            for snapshot in rng.sample(snapshots, min(len(snapshots), 60)):
                game.match.load(snapshot)
                game.resigned = frozenset()
                game.resign(rng.choice(game.seated()))
                _require_sound_without_leavers(game)
            for _step in game.steps():
                if not game.match.result and rng.random() < 0.02:
                    game.resign(rng.choice(game.seated()))
                _require_sound_without_leavers(game)

    def test_every_help_example_parses(self) -> None:
        parser = Parser(tuple(self.rules.commands), NAMES[:3], 0)
        for form in self.rules.commands:
            assert form.__doc__ and help_of(form), f"{form.__name__} needs a docstring, which is its help"
            assert form.examples, f"{form.__name__} needs an example"
            for example in form.examples:
                assert type(parser.parse(example)) is form, f'"{example}" is not read as {form.__name__}'
        assert 1 <= len(self.rules.aim) <= 3, "the aim takes one to three lines"
        assert all(len(text) <= 800 for text in self.rules.topics.values()), "a topic is over 800 characters"
        for name, option in self.rules().options_type.model_fields.items():
            assert option.description and not option.is_required(), f"{name} needs a default and a description"

    def test_no_two_commands_have_one_name(self) -> None:
        names = Counter(form.__name__ for form in self.rules.commands)
        assert max(names.values()) == 1, "two commands have one class name"

    def test_computer_players_are_never_refused(self) -> None:
        rules = self.rules()
        levels = [name for name in PLAYER_OF_LEVEL.values() if player_named(rules, name)]
        if not (names := list(dict.fromkeys([*rules.players, *levels]))):
            raise SkipTest("with no `players` and no search, every level plays at random")
        few, more = rules.min_players, min(rules.max_players, 4)
        every_table = sorted({(few, STANDARD), (more, STANDARD), *((few, name) for name in rules.variants)})
        for seed, name in enumerate(names):
            is_own = name != "hard" and (name in rules.players or name in rules.levels)
            for seats, variant in every_table if is_own else [(few, STANDARD)]:
                players = [name, RANDOM, name, name][:seats] + [RANDOM] * (seats - 4)
                given = {} if variant == STANDARD else {"variant": variant}
                game = SelfPlay(rules, players, options_for(rules, given), seed, _hurried_player(rules, name))
                for _step in game.steps():
                    pass
                _require_sound_result(game)

    def test_secrets_stay_secret(self) -> None:
        compared, varied = 0, set[str]()
        for game in self._games():
            if not self.rules.has_secrets:
                for step in game.steps():
                    hidden = [prompt for prompt in game.match.prompts.values() if prompt.hidden]
                    assert not hidden and not step.outcome.reveals, "this game has secrets: set `has_secrets`"
                continue
            worlds = TwinWorlds(game, Random(game.match.seed))
            worlds.play(self.twin_share)
            compared, varied = compared + worlds.compared.total(), varied | worlds.varied
        if self.rules.has_secrets:
            assert compared, (
                "no twin world was ever compared, since no view hides anything that the contract could vary. "
                "If the game has secrets, the view may be showing them: mark their fields `Secret`, or keep cards in "
                "`Hands`. If it has none, clear `has_secrets`"
            )
            fixed = sorted(declared_facts(self.rules()) - varied)
            assert not fixed, (
                f"these secrets were never varied: give each `among`, or a `draw` that passes `check`: {fixed}"
            )
        else:
            assert not declared_facts(self.rules()), "this game's state has secrets: set `has_secrets`"
            assert not any(issubclass(form, Move) and form.secret for form in self.rules.commands), (
                "this game has a secret move: set `has_secrets`"
            )

    def _games(self) -> Iterator[RoughPlay]:
        counts = range(self.rules.min_players, self.rules.max_players + 1)
        variants = [{"variant": name} for name in self.rules.variants if name != STANDARD]
        plain = [self.option_sets[seed % len(self.option_sets)] for seed in range(self.games)]
        for seed, given in enumerate([*plain, *variants * max(1, self.games // 4)]):
            rules = self.rules()
            options = options_for(rules, {name: spell_value(value) for name, value in given.items()})
            yield RoughPlay(rules, [RANDOM] * counts[seed % len(counts)], options, seed)


class _Abandoned(SelfPlay):
    def step(self, prompt: Prompt) -> PlayedStep:
        asked = [key for key, waiting in self.match.prompts.items() if waiting == prompt]
        step = self.perform(Action.of_timeout(prompt))
        assert asked[0] not in self.match.prompts, f"{prompt} is still there after its time-out"
        return step


def _hurried(level: Search, width: int = 3) -> Search:
    return replace(level, steps=1, depth=min(6, level.depth), width=min(width, level.width))


def _hurried_player(rules: AnyRules, name: str) -> dict[str, Player]:
    """A search on a small budget, or a game's own hard player for some decisions, since each may take seconds."""
    if name not in rules.players:
        level = level_named(rules, name)
        return {name: Searcher(rules, _hurried(level)).choose} if level else {}
    decisions = count()
    lesser = rules.players.get("cpu") if name == "hard" else None
    if lesser is None:
        return {}
    return {name: lambda *asked: (rules.players[name] if next(decisions) % _ONE_IN == 0 else lesser)(*asked)}


def _all_texts(game: SelfPlay, rng: Random) -> list[str]:
    match = game.match
    texts = [match.turn, *(match.ask(prompt).text for prompt in match.prompts.values())]
    for prompt in match.prompts.values():
        texts += game.rules.lessons(match.view(prompt.seat), prompt).values()
    for viewer in (None, rng.randrange(len(game.players))):
        view = match.view(viewer)
        texts += [*game.rules.status(view), *game.rules.glossary(view).values()]
        texts += game.rules.explanations(view).values()
        for query in sample_queries(game, match, viewer, rng):
            lines = answer_or_refusal(match, viewer, query)
            assert lines, f"{query!r} got no answer"
            texts += lines
    # The web page draws from a view that has been through JSON.
    game.rules.draw(game.rules.view_type.model_validate_json(match.view(None).model_dump_json()))
    return texts


def _require_same_step(game: SelfPlay, step: PlayedStep, other: Match, fault: str) -> None:
    outcome = other.perform(Action.model_validate_json(step.action.model_dump_json()))
    assert outcome == step.outcome, f"{fault}: {step.action!r} said {outcome}, not {step.outcome}"
    assert other.snapshot == game.match.snapshot, f"{fault}: the state differs after {step.action!r}"


def _require_sound_result(game: SelfPlay) -> None:
    result = game.match.result
    assert result is not None
    assert len(result.scores) == len(game.players), "the result needs a score for each seat"
    assert set(result.winners) <= set(range(len(game.players))), "a winner is not a seat"
    assert result.places is None or len(result.places) == len(game.players), "the result needs a place for each seat"


def _require_sound_without_leavers(game: RoughPlay) -> None:
    game.rules.check(game.match.state)
    if game.match.result:
        _require_sound_result(game)
        assert not game.resigned & set(game.match.result.winners), "a player who resigned has won"
    else:
        assert game.seated() and game.match.prompts, "the game goes on, yet waits for nobody"
        assert all(p.seat not in game.resigned for p in game.match.prompts.values()), "a resigned seat is awaited"
