"""What the dice and the draws did: each one's outcome, against the mean of others that it might have had."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from gm_bot.api import Odds, Options, Play, Refusal, copied
from gm_bot.api._secrets import secrets_in, unseen_by
from gm_bot.engine.match import AnyRules, Match
from gm_bot.engine.playouts import Playouts
from gm_bot.review.course import Moment
from gm_bot.review.odds import chances_in

_MOST_TRIES, _FEWEST_TRIES = 48, 8
_CLOSING_ROLLS, _CLOSING_MOVES = 3, 8


def chancy(rules: AnyRules, moments: Sequence[Moment]) -> list[Moment]:
    """Those that rolled dice, or may have drawn from a pile that was shuffled earlier."""
    state_type: type = rules.state_type
    has_a_pile = any(secret.owner == "nobody" for secret in secrets_in(state_type))
    opening = [each for each in moments[:1] if each.action is None and each.after and each.after.counters]
    return opening + [each for each in moments if each.before and (each.is_random or (has_a_pile and each.reveals))]


def measure(
    rules: AnyRules, odds: Odds, options: Options, moments: Sequence[Moment], has_time: Callable[[], bool]
) -> bool:
    """Set the `luck` of each of these moments, unless time runs out before that could be trusted."""
    rng, tries = Random(0), 0
    positions = [Match(rules, b"").load(each.before) if each.before else None for each in moments]
    totals = [[0.0] * len(each.chances) for each in moments]
    # The odds know less than a result does, so a roll that leaves a formality would look unlucky beside one that ends
    # the game. The last few are therefore played out, as they fell and as they might have.
    closing, playouts = [] if rules.has_secrets else moments[-_CLOSING_ROLLS:], Playouts(rules)

    def chances_after(moment: Moment, state: Any) -> list[float]:
        result = rules.result(state)
        if moment in closing and not result and not rules.timer(state):
            result, _ = playouts.play_on(copied(state), _CLOSING_MOVES, Play.scratch(rng), rng)
        return chances_in(odds, state, result, len(moment.chances))

    actual = {each: Match(rules, b"").load(each.after).state for each in closing if each.after}
    while tries < _MOST_TRIES and has_time():
        tries += 1
        for moment, position, total in zip(moments, positions, totals, strict=True):
            try:
                state = (
                    _again(position, moment, rng) if position else rules.setup(len(total), options, Play.scratch(rng))
                )
                other = chances_after(moment, state)
            except Refusal:
                continue
            real = chances_after(moment, actual[moment]) if moment in actual else moment.chances
            total[:] = (gained + mine - each for gained, mine, each in zip(total, real, other, strict=True))
    if tries < _FEWEST_TRIES:
        return False
    for moment, total in zip(moments, totals, strict=True):
        moment.luck = [each / tries for each in total]
    return True


def _again(position: Match, moment: Moment, rng: Random) -> Any:
    """The same action with other dice, and with each pile that nobody can see in another order."""
    rules, state, action, play = position.rules, copied(position.state), moment.action, Play.scratch(rng)
    assert action is not None
    for place in unseen_by(state, None):
        if place.secret.owner == "nobody" and isinstance(pile := place.within[place.key], list):
            rng.shuffle(pile)
    if action.seat is None:
        rules.on_timer(state, play)
    elif action.kind == "move":
        rules.apply(state, action.seat, position.move_of(action), play)
    elif action.kind == "leave":
        rules.on_leave(state, action.seat, play)
    else:
        asked = position.prompts_of(action.seat)
        rules.on_timeout(state, next(p for p in asked if (p.decision, p.key) == (action.name, action.key)), play)
    return state
