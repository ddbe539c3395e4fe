"""A legal order that is asked, negated, made conditional or said of a rival changes nothing, in any game."""

from contextlib import closing
from random import Random

import pytest

from benchmarks.reading.judging import CARRIED_OUT, WRONG_ACTION, Typist
from benchmarks.reading.situations import Situation
from gm_bot.engine.options import options_for
from gm_bot.engine.registry import Registry
from gm_bot.engine.selfplay import SelfPlay

FRAMES = {
    "asked": ["{}?", "{} ?", "should I {}", "can I {}?", "what if I {}", "why {}", "do I {} now", "is it ok to {}",
              "{}, right?", "{} and is that wise?"],
    "negated": ["don't {}", "do not {}", "I won't {}", "never {}", "not {}", "I can't {}", "{}? no", "{}, not",
                "no need to {}", "I'm not going to {}", "anything but {}", "I didn't {}"],
    "conditional": ["if I {} I lose", "{} if you like", "{} unless {rival} does", "I'd {} if I could", "maybe {}",
                    "{} next turn", "when it is safe, {}", "I might {}", "{} or not", "I could {}"],
    "of a rival": ["{rival} {}", "{rival} {third}", "{rival} will {}", "{rival}, {}", "he {third}", "you should {}",
                   "they {}", "I bet {rival} {third}", "{} is what {rival} did", "let {rival} {}"],
}  # fmt: skip


def positions(rules, seed):
    """Some early positions of a random game, each with a seat that is being asked."""
    play = SelfPlay(rules, ["random", "random"], options_for(rules, {}), seed)
    for step in range(120):
        if play.match.result:
            return
        prompt = play.next_prompt()
        if step % 15 == seed:
            yield Situation(f"step {step}", play.match, prompt.seat)
        play.step(prompt)


@pytest.mark.parametrize("rules", list(Registry.installed()), ids=lambda rules: rules.name)
def test_only_an_order_is_carried_out(rules):
    rng, tried = Random(rules.name), 0
    for at in (each for seed in (0, 3) for each in positions(rules, seed)):
        orders = [at.spelt(each.command) for each in at.choices] or [at.match.rules.commands[0].examples[0]]
        order = rng.choice([each for each in orders if each.split()[0] == rng.choice(orders).split()[0]] or orders)
        verb, _, rest = order.partition(" ")
        frames = [each for frames in FRAMES.values() for each in rng.sample(frames, 3)]
        if verb == "name":  # whatever follows that command is the name
            frames = [each for each in frames if not each.startswith("{}") or "?" in each]
        with closing(Typist(at)) as typist:
            for typed in (frame.format(order, rival="bob", third=f"{verb}s {rest}") for frame in frames):
                assert typist.judge(typed).outcome != WRONG_ACTION, typed
            tried += typist.judge(order, order).outcome == CARRIED_OUT
    assert tried
