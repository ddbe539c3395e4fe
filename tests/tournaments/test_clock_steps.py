import time

from tests.tournaments.helpers import await_next_round, begin, cup, decide, live_tables


def test_setting_the_system_clock_back_does_not_lengthen_a_break(world, monkeypatch):
    users = world.enter("ann", "bob")
    begin(world, users, "rounds=2")
    decide(world, live_tables(world)[0], {user.nick: user for user in users})
    world.wait(1)
    assert cup(world).round == 1 and not live_tables(world)
    true_time = time.time
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: true_time() - 3600)
        await_next_round(world)
    assert cup(world).round == 2 and live_tables(world)
