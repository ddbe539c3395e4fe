import re
from random import Random

import pytest

from gm_bot.referee.results.rerating import replayed


def finish(world, winner, *others):
    winner.send("start oddpot rounds=1 " + " ".join(other.nick for other in others))
    winner.send("pick 1")
    for other in others:
        other.send("pick 2")


def rating(user, name=""):
    return int(re.search(r"rating (\d+)", user.send(f"stats {name}"))[1])


def test_a_win_raises_the_rating_and_equal_losers_stay_equal(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    finish(world, ann, bob, cy)
    assert rating(ann) > rating(bob) == rating(ann, "cy")
    assert f"Ratings: ann {rating(ann)}, bob" in world.public
    assert re.search(r"1\. ann \d+ \(1/1 won\), 2\. ", cy.send("top oddpot"))
    assert "Nobody is rated at Cities" in cy.send("top cities")


def test_the_overall_leaders_follow_games_that_end_after_they_were_last_asked_for(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    finish(world, ann, bob)
    assert re.findall(r"\d\. (\w+)", cy.send("top all")) == ["ann", "bob"]
    for _ in range(2):
        finish(world, cy, ann)
    for limit, leaders in ((1, ["cy"]), (2, ["cy", "ann"])):
        assert [each.name for each in world.bot.store.leaders_overall("", limit)] == leaders


@pytest.mark.parametrize("kept", [True, False], ids=["resumed", "as an earlier release stored them"])
def test_voiding_and_merging_give_the_ratings_of_playing_every_game_over(make_world, kept):
    world, luck = make_world(admins=["root"]), Random(0)
    players = [world.enter(nick, account=nick) for nick in ("ann", "bob", "cy", "dee", "eve")]
    admin = world.enter("boss", account="root")
    for present in (3, 3, 3, 4, 4, 4, 5, 5, 5, 5):
        finish(world, *luck.sample(players[:present], 2))
        world.wait(1)
    finish(world, players[4], players[0])
    finish(world, players[3], players[1], players[2])
    if not kept:
        world.storage._driver.executescript("UPDATE participants SET mu = NULL, sigma = NULL, rated = NULL")
    for order in ("void 9", "merge eve cy", "void 3", "merge bob dee"):
        admin.send(f"admin {order}")
        stored = world.storage.leaders("", "oddpot", 10)
        ratings, past = replayed(world.storage, "", "oddpot", world.storage.games_since(0, "oddpot", False))
        assert {each.player: (each.mu, each.sigma, each.rated) for each in stored} == {
            player: (each.mu, each.sigma, each.rated) for player, each in ratings.items()
        }
        skills = world.storage.skills_since(0, "oddpot", False)
        assert all(skills[key] == skill for key, (skill, _) in past.items())
    assert len(stored) == 3


def test_results_are_kept_by_account(world):
    ann, bob = world.enter("ann", account="annie"), world.enter("bob")
    finish(world, ann, bob)
    ann.rename("anna")
    finish(world, ann, bob)
    ann.quit()
    assert "won 2 of 2" in bob.send("stats annie")
    assert "not finished a game" in world.enter("annie").send("stats")


def test_a_game_with_a_computer_counts_but_is_not_rated(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob bots=1 rounds=1")
    world.play_out()
    assert re.search("won . of 1, unrated", bob.send("stats")) and "Nobody is rated" in bob.send("top")


def test_someone_who_never_took_part_makes_the_game_unrated_and_gets_no_result(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob rounds=1; pick 1")
    world.wait(90, step=10)
    assert "won 1 of 1, unrated" in ann.send("stats") and "not finished a game" in bob.send("stats")


def test_a_secret_channel_keeps_its_results_to_itself(world):
    ann, bob = world.enter("ann", "bob")
    world.receive(":op!op@op.test MODE #table +s")
    finish(world, ann, bob)
    outsider = world.enter("outsider", channel=None)
    assert "1. ann" in bob.send("top oddpot")
    assert "Nobody is rated" in outsider.send("top oddpot") and "not finished" in outsider.send("stats ann")


@pytest.mark.parametrize("dodge", ["rename", "hand over"])
def test_a_loss_stays_with_whoever_began_the_game(world, dodge):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob; pick 1")
    bob.send("pick 2")
    if dodge == "rename":
        ann.rename("eve")
        ann.send("resign confirm")
    else:
        eve = world.enter("eve")
        ann.send("changenick ann eve")
        eve.send("resign confirm")
    assert rating(bob, "ann") < rating(bob) and ("not finished" in bob.send("stats eve")) == (dodge != "rename")
