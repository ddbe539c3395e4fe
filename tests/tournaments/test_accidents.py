"""What happens between a tournament and everything else."""

import pytest

from tests.tournaments.helpers import await_next_round, begin, cup, live_tables, names_at, play_round, points

DAY = 86400


def test_a_line_that_just_misses_one_game_is_not_played_in_the_next(world):
    ann, bob = users = world.enter("ann", "bob")
    begin(world, users, "rounds=2")
    bob.send("resign")
    ann.send("resign confirm")
    world.wait(3)
    bob.send("resign confirm")
    await_next_round(world)
    assert world.table(2).is_running and points(world) == {"bob": 1, "ann": 0}


def test_someone_who_has_entered_twice_gives_up_the_spare_seat_and_the_game_counts(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("tournament new cup simcapitalism rounds=2")
    for user in (ann, bob):
        user.send("tournament join cup")
    code = bob.code
    bob.quit()
    again = world.enter("bob", address="bob@elsewhere.test")
    assert "rejoin" in " ".join(again.private)
    again.send("tournament join cup")
    assert len(cup(world).entrants) == 2
    again.send("yes")
    ann.send("tournament start cup")
    again.send("leave")
    again.send(f"rejoin {code}")
    again.send("done")
    ann.send("resign confirm")
    assert points(world) == {"bob": 1, "ann": 0} and len(cup(world).active) == 2


@pytest.mark.parametrize("ending", ["resign confirm", "sub cy cpu"])
def test_a_no_show_scores_nothing_and_is_withdrawn_however_the_game_ends(world, ending):
    ann, bob, cy = users = world.enter("ann", "bob", "cy")
    begin(world, users, "rounds=2 game.rounds=2 pace=brisk")
    cy.quit()
    for user in (ann, bob):
        user.send("done")
    world.wait(70, step=10)
    bob.send(ending)
    ann.send(ending if "sub" in ending else "done")
    world.play_out() if "sub" in ending else world.wait(70, step=10)
    await_next_round(world)
    assert points(world)["cy"] == 0 and sorted(names_at(live_tables(world)[0])) == ["ann", "bob"]


def test_a_bye_alone_wins_nothing(world):
    begin(world, world.enter("ann", "bob", "cy"), "seats=2 pace=brisk")
    world.wait(80, step=10)
    assert cup(world).state == "finished" and "with no winner" in world.public


def test_each_table_has_its_own_share_of_the_bots_lines(world):
    begin(world, world.enter(*(f"p{at}" for at in range(6))), "seats=2")
    assert len({each.record.sponsor for each in live_tables(world)}) == 3


def test_the_organiser_alone_can_take_a_player_out(world):
    ann, bob, _ = users = world.enter("ann", "bob", "cy")
    begin(world, users)
    bob.send("tournament remove cup ann")
    ann.send("tournament remove cup cy")
    play_round(world, users)
    assert sorted(names_at(live_tables(world)[0])) == ["ann", "bob"]


@pytest.mark.parametrize("verb", ["start", "join", "leave", "cancel"])
def test_a_command_that_lacks_its_first_word_is_offered_whole(world, verb):
    ann = world.enter("ann")
    ann.send("tournament new cup cities")
    assert f'"tournament {verb} cup"' in ann.send(f"{verb} cup")
    assert ann.send("tournament status") == ann.send("standings")


def test_someone_who_has_left_a_secret_channel_can_still_withdraw(world):
    world.receive(":op!op@op.test MODE #table +s")
    ann = world.enter("ann", account="ann")
    ann.send("tournament new cup cities; tournament join cup")
    ann.part()
    assert "Cities" not in ann.send("standings cup")
    ann.send("tournament leave cup")
    assert cup(world).entrants == {}


def test_a_weekly_one_that_is_started_early_is_next_held_a_week_on_and_lapses_if_nobody_comes(world):
    users = world.enter("ann", "bob")
    begin(world, users, "at=friday 20:00 every=week")
    first = cup(world).at
    play_round(world, users)
    assert cup(world).at == first + 7 * DAY
    world.wait(50 * DAY, step=DAY)
    assert [each.state for each in world.storage.tournaments()] == ["cancelled"] * 4 + ["finished"]


def test_a_holiday_keeps_a_seat_from_substitutes_and_from_an_untimed_games_defaults(world):
    ann, bob = users = world.enter("ann", "bob")
    begin(world, users, "pace=off game.rounds=5")
    bob.send("done")
    world.wait(DAY + 10, step=DAY + 10)
    ann.send("holiday 7")
    ann.quit()
    bob.send("done; sub ann cpu")
    world.wait(6 * DAY, step=DAY)
    assert world.table().record.turn == "Round 2/5" and "ann" in names_at(world.table())


def test_the_shortest_holiday_costs_a_day(world):
    assert "18 days left" in world.enter("ann").send("holiday 1; holiday off; holiday 1; holiday off")


@pytest.mark.parametrize("accident", ["restart", "disconnect"])
def test_news_that_had_not_arrived_is_told_after_an_accident(world, accident):
    begin(world, world.enter("ann", "bob"))
    world.silent = True
    world.referee.director.end(cancelled := cup(world).model_copy(update={"state": "cancelled", "news": ["All over."]}))
    world.wait(2)
    world.silent = False
    getattr(world, accident)()
    if accident == "disconnect":
        world.connect()
    world.wait(70, step=10)
    assert world.public.count("All over.") == 1 and not world.referee.tournaments.at_hand(cancelled.id)
