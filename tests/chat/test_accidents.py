"""Seeded mixes of everything that can happen to a table."""

import itertools
from random import Random

import pytest

from gm_bot.api._text import fill_names
from gm_bot.engine.players import player_named
from gm_bot.engine.registry import Registry
from gm_bot.referee.results import audit

COMMANDS = [
    "status",
    "help",
    "history",
    "pause",
    "resume",
    "resume",
    "rejoin",
    "sub bob cpu",
    "sub cy dee",
    "changenick cy dee",
]


def something_happens(world, rng, nicks):
    table, user, luck = world.table(), rng.choice(world.users), rng.random()
    prompts = [prompt for prompt in table.prompts.values() if prompt.seat in world.people()]
    if luck < 0.55 and prompts:
        prompt = table.match.prompts_of(rng.choice(prompts).seat)[0]
        mover = next(each for each in world.users if each.nick == world.people()[prompt.seat].nick)
        text = player_named(table.rules, "cpu")(table.match.view(prompt.seat), prompt, rng)
        assert mover.send(fill_names(text, table.record.name_of))
    elif luck < 0.75:
        assert user.send(rng.choice(COMMANDS))
    elif luck < 0.88:
        world.wait(rng.choice([20, 140]), step=20)
    elif luck < 0.94:
        user.part() if user.channels else user.join()
    elif luck < 0.96:
        user.rename(next(nicks))
    elif luck < 0.995:
        world.restart(after=rng.choice([1, 5000]))
    else:
        user.send("resign confirm")


@pytest.mark.parametrize("rules", list(Registry.installed()), ids=lambda rules: rules.name)
def test_no_run_of_accidents_leaves_a_table_stuck_or_its_record_unsound(world, rules):
    rng, nicks = Random(rules.name), (f"n{number}" for number in itertools.count())
    ann, *_ = world.enter("ann", "bob", "cy", "dee")
    ann.send(f"start {rules.name} pace=brisk " + ("bob" if rules.max_players == 2 else "bob cy bots=1"))
    for _ in range(150):
        something_happens(world, rng, nicks)

    for user in world.users:
        if not user.channels:
            user.join()
        if '"rejoin' in " ".join(user.private).replace('"rejoin CODE"', ""):  # a nick may have changed out of sight
            user.send(f"rejoin {user.code}")
    for _ in range(3000):
        if world.table().record.is_over:
            break
        for user in world.users:
            user.send("resume")
        world.play_out(until=lambda: all(p.seat not in world.people() for p in world.table().prompts.values()))
        world.wait(60, step=60)
    verdict = audit.verify(audit.export(world.table().record, world.storage.journal(1)), rules)
    assert len(verdict.passed) == 3 and not verdict.remarks
