import gzip
import json
import re
from concurrent.futures import Future

import pytest
from sqlalchemy import select

from gm_bot.api import who
from gm_bot.cli import upkeep
from gm_bot.engine.match import Match
from gm_bot.engine.options import options_for
from gm_bot.engine.parser import forms_by_word
from gm_bot.review import course, luck, odds, wording
from gm_bot.review.decisions import Judge
from gm_bot.review.study import Study
from gm_bot.store.schema import reviews
from tests.released.interface import RELEASES
from tests.review.playing import found, quick_game, reviewed, squander
from tests.support.world import INSTALLED, World


def stored(world):
    with world.connection.begin():
        return dict(world.connection.execute(select(reviews)).all())


def hold_the_worker(world):
    """Returns the list of what it is given, each with its future."""
    given = []
    world.bot.club.reviews.work_elsewhere = lambda study, note: given.append((study, note, Future())) or given[-1][2]
    return given


def test_a_review_names_the_blunder_comes_by_itself_and_is_kept_without_names(world):
    ann, bob = world.enter("ann", "bob")
    squander(world, ann, bob)
    first, *lines = reviewed(ann, "Why did I lose?").splitlines()
    assert first.startswith("I am reviewing game 1") and len(lines) <= 7
    assert "bob beat ann" in lines[0] and re.search(r"quarters: ann 50, \d+, \d+, \d+%", " ".join(lines))
    [blunder] = [line for line in lines if "Round 1/3: ann played “bid none; buy 0” (chance 50% to" in line]
    assert (
        "Seeing only what ann saw, I would play “bid" in blunder
        and blunder.endswith("better.")
        and "but" not in blunder
    )
    assert len(found(world).key_moves) == 3 and '"playon 1 1"' in lines[-1]
    assert not re.search(r"\b(ann|bob)\b", stored(world)[1])
    quick_game(ann, bob)  # so game 1 is no longer in memory
    world.restart()
    for command in ("review 1", "game 1 review", "review game 1", "review #1"):
        assert ann.send(command).splitlines() == lines
    assert "Game 2, Odd Pot" in reviewed(ann, "what went wrong?")


def test_the_latest_finished_game_is_found_in_the_database_behind_an_aborted_one(world):
    ann, bob = world.enter("ann", "bob")
    quick_game(ann, bob)
    ann.send("start bots=1; abort; yes")
    assert world.table(1) is None and world.table(2).record.phase == "aborted"
    assert "Game 1, Odd Pot: ann beat bob" in reviewed(ann)
    assert "was aborted" in ann.send("review 2") and "was aborted" in ann.send("playon 2 1")


def test_a_live_game_a_missing_one_and_a_secret_one_give_nothing_away(make_world):
    world = make_world(channels=("#table", "#den"))
    world.modes["#den"] = "s"
    world.restart()
    (ann, bob), cy = world.enter("ann", "bob", channel="#den"), world.enter("cy")
    assert "not finished a game" in ann.send("review")
    ann.send("start oddpot bob rounds=1; pick 1")
    for command in ("review", "review 1", "playon 1 1"):
        assert "Game 1 is not over" in bob.send(command)
    assert "not over" not in bob.send("why did I lose?")  # in play, that is the game's to answer
    bob.send("pick 2")
    assert "ann beat bob" in reviewed(bob)
    for command in ("review {}", "playon {} 1 ann"):
        assert cy.send(command.format(1)) == cy.send(command.format(9)).replace("9", "1")
    assert "no game 9 that you may see" in cy.send("review 9") and '"review 7"' in cy.send("review the wombat")
    ann.join("#table")
    assert ann.say("!review 1") == "" and "ann beat bob" in "\n".join(ann.private[-6:])


def test_a_move_that_was_taken_back_is_not_judged_and_a_time_out_and_a_resignation_are(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start simcapitalism ann bob rounds=3 pace=brisk; bid none; undo; buy 2; done")
    world.wait(65, step=5)
    bob.send("resign confirm")
    text = reviewed(bob)
    assert "bob ran out of time" in text and re.search(r"bob resigned \(chance \d+%\). I would have played on", text)
    assert "ann played “buy 2; done”" in text


def test_a_seat_keeps_the_name_that_made_the_move_and_a_computers_moves_are_not_judged(world):
    ann, bob, _ = world.enter("ann", "bob", "cy")
    ann.send("start eights ann bob cards=2 pace=off")
    world.play_out(until=lambda: all(seat.moves for seat in world.table().record.seats))
    made = world.table().record.seats[1].moves
    bob.send("resign confirm")
    world.play_out()
    assert "bob left before the end" in reviewed(ann)
    own = [each.action for each in world.storage.journal(1) if each.action and each.action.seat == 1]
    assert len(own) > made and found(world).decisions <= made + world.table().record.seats[0].moves


def test_the_time_outs_that_cost_a_player_their_seat_are_theirs(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start simcapitalism ann bob rounds=4 pace=brisk")
    for _ in range(3):
        bob.send("bid none; buy 1")
        world.wait(70, step=10)
    bob.send("sub ann cpu")
    world.play_out()
    text = reviewed(ann, "review 1")
    assert "cpu1 took over from ann" in text and "ann ran out of time" in text and "cpu1 played" not in text
    assert "practice" in ann.send("playon 1 1")


def test_a_sealed_order_is_not_blamed_for_the_resignation_that_followed_it(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start simcapitalism ann bob pace=off; bid none; buy 2")
    bob.send("bid none; resign confirm")
    text = reviewed(bob)
    assert "bob played “bid none” (chance 50%)" in text and "ann played “bid none; buy 2” (chance 50%)" in text


def test_a_winning_roll_that_leaves_a_formality_is_not_bad_luck(world):
    ann, _ = world.enter("ann", "bob")
    moments = []
    while not moments or moments[-1].action.name != "Buy":
        ann.send("start startups ann bob rounds=3 pace=off")
        world.play_out()
        table, rules = world.table(), world.table().rules
        moments = course.moments_in(table.record, list(world.storage.journal(table.record.id)), rules)
    assert course.replay(table.record, moments, rules, lambda: None)
    roll, [winner] = moments[-2], table.record.result.winners
    roll.chances = odds.chances_in(odds.odds_of(rules), Match(rules, b"").load(roll.after).state, None, 2)
    assert luck.measure(rules, odds.odds_of(rules), options_for(rules, {"rounds": "3"}), [roll], lambda: True)
    assert roll.luck[winner] >= 0


def test_the_computer_does_not_advise_the_very_move_that_was_typed(world):
    ann, _ = world.enter("ann", "bob")
    ann.send("start technopoly ann bob pace=off")
    table = world.table()
    world.play_out(until=lambda: any(each.action and each.action.name == "Attack" for each in world.storage.journal(1)))
    moments = course.moments_in(table.record, list(world.storage.journal(1)), table.rules)
    assert course.replay(table.record, moments, table.rules, lambda: None)
    judge = Judge(table.rules)
    *_, attack = judge.decisions_in(moments)
    judge.advise(attack, "cpu")
    assert judge.commands_of(attack) == list(attack.advised) and attack.is_agreed


def test_choice_is_credited_only_where_a_move_shows_it(world):
    ann, bob = world.enter("ann", "bob")
    squander(world, ann, bob)
    assert "Choice won it for bob" in reviewed(ann)
    review, record = found(world), world.table().record
    review.key_moves, review.costliest, review.luck = [], [], [34, -34]
    assert f"Luck does not explain the win of {who(1)}, whose luck came to about -35%" in wording.luck(review, record)
    record.practice_of, review.points[0].chances = 9, [10, 90]
    assert wording.luck(review, record).startswith("The opening position did most")


def test_someone_with_other_games_in_play_can_still_ask_why_they_lost(world):
    ann, bob = world.enter("ann", "bob")
    quick_game(ann, bob)
    ann.send("start simcapitalism ann bob pace=daily")
    assert '"review 1" is for one that has ended' in bob.send("why did I lose?")
    assert "Game 1, Odd Pot: ann beat bob" in reviewed(bob, "why did I lose game 1?")
    ann.send("start startups ann bob pace=daily")
    assert "Game 1, Odd Pot: ann beat bob" in reviewed(bob, "why did I lose?")


def test_a_game_with_no_odds_and_no_imagination_gets_scores_and_advice_that_is_not_weighed(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob rounds=1; pick 5")
    bob.send("pick 4")
    text = reviewed(ann)
    assert "No chances, since I have no odds for this game" in text and "%" not in text
    assert "cannot tell luck from choice" in text and "but cannot say which is better" in text
    assert "playon" not in text and "cannot deal the secrets of Odd Pot afresh" in ann.send("playon 1 1")


def test_options_that_no_trial_covered_get_scores(world):
    ann, bob = world.enter("ann", "bob")
    squander(world, ann, bob, "minbid=1,1,1")
    text = reviewed(ann)
    assert "prestige" in text and "have not proved honest" in text and "%" not in text


def test_a_game_that_todays_rules_cannot_replay_still_has_its_scores(world, monkeypatch):
    ann, bob = world.enter("ann", "bob")
    squander(world, ann, bob)
    monkeypatch.setattr("gm_bot.games.simcapitalism.rules.production.LOWEST_BASE", 0)
    monkeypatch.setattr("gm_bot.games.simcapitalism.rules.production.HIGHEST_BASE", 0)
    monkeypatch.setattr(type(world.table().rules), "revision", 99)
    text = reviewed(ann)
    assert "Scores after each quarter" in text and "the rules have changed since" in text and "played “" not in text
    assert "no longer those that I play by" in ann.send("playon 1 1")


def test_a_spent_budget_is_owned_up_to(world, monkeypatch):
    ann, bob = world.enter("ann", "bob")
    squander(world, ann, bob)
    monkeypatch.setattr("gm_bot.review.study._SIFTED", 0)
    assert re.search(r"The budget allowed a look at 0 of \d+ decisions", reviewed(ann))
    squander(world, ann, bob)
    monkeypatch.setattr("gm_bot.review.study._REPLAYED", 0)
    assert "too long to replay" in reviewed(ann)


def test_the_dice_are_told_from_choice(world):
    """Both stake everything on one contract, so a toss decides who is left with no cash to build with."""
    ann, bob = world.enter("ann", "bob")
    ann.send("start simcapitalism ann bob pace=off")
    for each in (ann, bob):
        each.send(f"bid {next(iter(world.table().match.state.offer))} 20; buy 0")
    winner = world.table().match.state.history[0].sales[0].seat
    (ann, bob)[winner].send("resign confirm")
    assert "by luck" in reviewed(ann)
    roll = found(world).luckiest
    assert (roll.seat, roll.turn) == (1 - winner, "Round 1/10") and roll.gain > 20


def test_orders_are_bounded_and_neither_a_kill_nor_a_fault_loses_more_than_the_work(world, caplog):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    for _ in range(9):
        quick_game(ann, bob)
    given = hold_the_worker(world)
    assert all("I am reviewing" in ann.send(f"review {number}") for number in (1, 1, 2, 3, 4, 5, 6))
    assert "6 new reviews for you in 10 minutes" in ann.send("review 7")
    assert "after 6 more" in bob.send("review 7") and "after 7 more" in bob.send("review 8")
    assert "8 reviews are waiting" in cy.send("review 9")
    world.wait(3)
    assert len(given) == 1
    given[0][2].set_exception(EOFError())
    world.wait(1)
    assert 'failed, and the operator\'s log says why. "review 1"' in ann.private[-1] and "game 1 failed" in caplog.text
    world.restart()
    assert stored(world) == {} and "ann beat bob" in reviewed(ann, "review 2")


def test_forget_and_prune_take_a_review_with_its_game(world):
    ann, bob, gone = world.enter("ann", "bob", "zanzibar")
    quick_game(ann, bob)
    world.wait(864_000, step=864_000)
    ann.send("start technopoly ann bob pace=off")
    mover = (ann, bob)[world.table().record.name_of(next(iter(world.table().prompts.values())).seat) == "bob"]
    mover.send("invent")
    world.play_out(until=lambda: any("name" in each.decision for each in world.table().prompts.values()))
    mover.send("name zanzibar")
    world.play_out(until=lambda: world.table().match.state.board.round > 1)
    last = world.table().steps - 1
    mover.send("resign confirm")
    reviewed(ann, "review 1"), reviewed(ann, "review 2")
    assert (
        "practice" in ann.send(f"playon 2 {last}")
        and "anzibar" in ann.send("status") + world.table().match.snapshot.state
    )
    gone.send("ping on")
    gone.quit()
    world.wait(2)
    world.crash()
    path = world.settings.database.path
    upkeep.forget(path, "zanzibar", True, world.settings.backup_folder)
    assert b"anzibar" not in path.read_bytes()
    world.boot()
    assert list(stored(world)) == [1] and world.table(3).is_running
    world.crash()
    upkeep.prune(path, 5, True)
    world.boot()
    assert stored(world) == {} and "no game 1" in ann.send("review 1")


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_finished_games_of_a_release_can_be_reviewed(release, world, tmp_path, monkeypatch):
    monkeypatch.setattr("gm_bot.review.study._Work._find_key_moves", lambda _work: None)
    monkeypatch.setattr("gm_bot.review.study._LUCK_MEASURED", 0)
    (tmp_path / "gm.sqlite3").write_bytes(gzip.decompress((release / "gm.sqlite3.gz").read_bytes()))
    old = World(tmp_path, world.clock)
    finished = [record for record in old.storage.finished(50) if record.result]
    for record in finished:
        study = Study(type(old.registry.get(record.game)), record, list(old.storage.journal(record.id)))
        review = json.loads(study.run(lambda _share: None))
        assert review["basis"] in ("chances", "unproven") and len(review["points"]) > 1
    assert len({record.game for record in finished}) == 5
    old.crash()


@pytest.mark.parametrize("rules", INSTALLED, ids=lambda rules: rules.name)
def test_a_games_odds_have_been_tried_as_they_are_and_it_has_neither_word(rules):
    assert bool(odds.trials_of(rules)) == bool(odds.odds_of(rules)), f"python -m benchmarks.calibration {rules.name}"
    assert not {"review", "playon"} & forms_by_word(tuple(rules.commands)).keys()


def test_a_trial_holds_only_where_every_well_filled_band_is_close_and_covers_only_what_it_played():
    def trial(*bands):
        bands = [odds.Band(games=games, called=called, won=won) for games, called, won in bands]
        return odds.Trial(variant="standard", seats=(3, 4), ranges={"rounds": (2, 9)}, bands=bands)

    rest = [(90, 10, 8), (90, 30, 33), (90, 50, 50)]
    assert trial(*rest, (90, 70, 76), (5, 90, 40)).has_held
    for top in ([(90, 70, 85), (90, 90, 90)], [(9, 70, 70), (90, 90, 90)], [(90, 70, 70), (90, 90, 75)]):
        assert not trial(*rest, *top).has_held
    rules = next(each for each in INSTALLED if each.name == "simcapitalism")
    tables = [(3, "5", "yes"), (2, "5", "yes"), (3, "12", "yes"), (3, "5", "no")]
    covered = [trial().covers(rules, n, options_for(rules, {"rounds": r, "rebid": b})) for n, r, b in tables]
    assert covered == [True, False, False, False]
