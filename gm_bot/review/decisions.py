"""A person's decisions, what a computer would have done instead, and which was better from that seat's view."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, stdev
from typing import Any

from gm_bot.api import Move, Play, Prompt, Refusal
from gm_bot.engine.match import Action, AnyRules, Match, Snapshot
from gm_bot.engine.parser import Parser
from gm_bot.engine.players import player_named
from gm_bot.engine.playouts import Playouts, share_of_win
from gm_bot.engine.search import can_imagine
from gm_bot.review.course import Moment

_LONGEST_PLAN = 12
_MOST_ANSWERS = 6  # to an offer, before its outcome is judged
_FEWEST_WORLDS = 4
_DOUBT = 2  # standard errors
_LEAST_COST = 0.02


@dataclass(eq=False)
class Decision:
    """One move, or all the sealed orders that a seat gave to one prompt, since those only make sense together."""

    seat: int
    position: Snapshot
    prompt: Prompt | None  # None for a resignation
    before: Moment
    moments: list[Moment]
    after: Moment  # the first in which its effect could show
    played: list[Move | None] = field(default_factory=list)  # None takes the default
    advised: dict[str, Move] = field(default_factory=dict)  # by command
    is_agreed: bool = False  # the advice is what was played
    cost: float | None = None  # the advice's chance of winning, less that of what was played
    error: float = 0.0

    @property
    def sure_cost(self) -> float:
        """0 unless the difference is worth telling, and more than chance explains."""
        return self.cost if self.cost and abs(self.cost) >= max(_LEAST_COST, _DOUBT * self.error) else 0.0


class Judge:
    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules
        self._playouts = Playouts(rules)
        self._rng = Random(0)

    def decisions_in(self, moments: Sequence[Moment]) -> Iterator[Decision]:
        """Those of people, where there was anything to choose."""
        unfinished: dict[int, Decision] = {}
        for at, moment in enumerate(moments):
            action, seat = moment.action, moment.action.seat if moment.action else None
            if not (action and seat is not None and moment.before and moment.after and moment.is_by_a_person):
                continue
            match = self._loaded(moment.before)
            move = match.move_of(action) if action.kind == "move" else None
            prompt, decision = _prompt_for(match, action, move), unfinished.pop(seat, None)
            if decision is None or prompt != decision.prompt or match.turn != decision.before.turn:
                if action.kind != "leave" and (prompt is None or (move and _is_forced(match, prompt))):
                    continue
                decision = Decision(seat, moment.before, prompt, moments[at - 1], [], moment)
                yield decision
            decision.moments.append(moment)
            decision.played.append(move)
            decision.after = moment
            if any(each and each.secret for each in decision.played):
                shown = (each for each in moments[at:] if each.turn != match.turn or _differs(each, moments[at - 1]))
                outcome = next(shown, moment)
                decision.after = moment if outcome.action and outcome.action.kind == "leave" else outcome
            if move and move.secret and _is_still_sealed(match.prompts, self._loaded(moment.after), prompt):
                unfinished[seat] = decision

    def advise(self, decision: Decision, level: str) -> None:
        """The computer is given that seat's view and nothing else."""
        player, match, prompt = player_named(self._rules, level), self._loaded(decision.position), decision.prompt
        advised: dict[str, Move] = {}
        with suppress(Refusal):
            while player and prompt and len(advised) < _LONGEST_PLAN:
                command, prompts = player(match.view(decision.seat), prompt, self._rng), match.prompts
                move = self._playouts.move(decision.seat, command)
                match.move(decision.seat, move)
                is_new, advised[command] = command not in advised, move
                if not (is_new and move.secret and _is_still_sealed(prompts, match, prompt)):
                    break
        decision.advised, decision.cost = advised, None
        # A move may keep some of the words that were typed, so two that differ can still be the same command.
        decision.is_agreed = len(advised) == len(decision.played) and all(
            move in decision.played or command in self.commands_of(decision) for command, move in advised.items()
        )

    def weigh(self, decision: Decision, most_worlds: int, has_time: Callable[[], bool]) -> None:
        """Both are tried in the same worlds, which are drawn to fit what the seat could see."""
        if not decision.advised or decision.is_agreed or not can_imagine(self._rules):
            return
        view, leads = self._loaded(decision.position).view(decision.seat), list[float]()
        for tried in range(most_worlds):
            if tried >= _FEWEST_WORLDS and not has_time():
                break
            world = self._rng.getrandbits(64)
            with suppress(Refusal):
                advised = self._value(decision, view, list(decision.advised.values()), world)
                leads.append(advised - self._value(decision, view, decision.played, world))
        if len(leads) >= _FEWEST_WORLDS:
            decision.cost, decision.error = fmean(leads), stdev(leads) / math.sqrt(len(leads))

    def commands_of(self, decision: Decision) -> list[str]:
        """The journal keeps a move's fields, and not the words that were typed."""
        moves = zip(decision.played, decision.moments, strict=True)
        return [self._written(move, decision.seat, each.before) for move, each in moves if move and each.before]

    def _written(self, move: Move, seat: int, position: Snapshot) -> str:
        form, parser = type(move), Parser.for_marks(self._rules, seat)
        given = {name: value for name, value in move if value != form.model_fields[name].default}
        try:
            plain = form.written(**given)
        except Exception:  # a game that has its own `parse` need not write its moves
            plain = " ".join([form.word, *map(str, given.values())])
        listed = (each.command for each in self._loaded(position).choices_of(seat))
        return next((each for each in (plain, *listed) if parser.attempt(each) == move), plain)

    def _value(self, decision: Decision, view: Any, plan: Sequence[Move | None], world: int) -> float:
        rules, seat, rng, play = self._rules, decision.seat, Random(world), Play.scratch(Random(world + 1))
        state = rules.imagine(view, rng)
        for move in plan:
            if move:
                rules.apply(state, seat, move, play)
            elif decision.prompt in rules.waiting(state):
                rules.on_timeout(state, decision.prompt, play)
        result, _ = self._playouts.play_on(state, max(0, rules.search.depth - len(plan)), play, rng)
        for _ in range(_MOST_ANSWERS):
            if result or not any(each.provoked or each.hidden for each in rules.waiting(state)):
                break
            result, _ = self._playouts.play_on(state, 1, play, rng)
        return share_of_win(result, seat) if result else rules.evaluate(state, seat)

    def _loaded(self, position: Snapshot) -> Match:
        """With other dice than the game had, so that no advice can depend on them."""
        return Match(self._rules, b"review").load(position)


def _prompt_for(match: Match, action: Action, move: Move | None) -> Prompt | None:
    own = match.prompts_of(action.seat or 0)
    if move:
        return next((each for each in own if type(move) in each.moves), None)
    return next((each for each in own if (each.decision, each.key) == (action.name, action.key)), None)


def _is_forced(match: Match, prompt: Prompt) -> bool:
    choices = match.choices(prompt)
    return len(choices) == 1 and not choices[0].blanks


def _is_still_sealed(former: dict[str, Prompt], match: Match, prompt: Prompt | None) -> bool:
    """Whether the seat is still being asked the same, and nobody has been asked anything new."""
    return match.prompts.keys() <= former.keys() and prompt in match.prompts.values()


def _differs(one: Moment, other: Moment) -> bool:
    return (one.chances, one.scores) != (other.chances, other.scores)
