"""An evening with no admin, and a game that takes days."""

import re
from random import Random

import pytest

from gm_bot.api._text import fill_names
from gm_bot.engine.players import player_named
from tests.support.errands import Errands
from tests.support.scripted_server import Limits


def test_six_people_and_a_latecomer_get_through_an_evening(make_world):
    world = make_world()
    ann, bob, cy, dee, *_ = world.enter("ann", "bob", "cy", "dee", "eve", "fay")
    bob.send("ping on")
    ann.say("!start oddpot rounds=1")
    assert ann.say("!ping").startswith("bob: ann has opened Odd Pot") and "nobody that I may call" in ann.say("!ping")
    ann.say("!invite cy")
    assert '"join 1" takes a seat' in cy.private[-1]
    for player in (bob, cy):
        player.say("!join")
    ann.say("!start")
    dee.say("!start startups eve fay rounds=2")
    gus = world.enter("gus")
    assert "gus" in gus.say("!next")
    world.restart()
    world.play_out(1)
    assert "bob, cy, ann, gus" in bob.say("!rematch")
    world.play_out(2)
    world.play_out(3)
    assert re.fullmatch(r"3\. Odd Pot: .* \| 2\. Startups: .* \| 1\. Odd Pot: .*", gus.send("results"))
    assert all(player.nick in gus.send("top all") for player in (ann, dee, gus))
    ahead, behind, level = map(int, re.findall(r"\d+", ann.send("stats bob").splitlines()[-1]))
    assert ahead + behind + level == 2


def test_an_invitation_cannot_be_used_to_pester(world):
    ann, bob = world.enter("ann", "bob")
    for _ in range(5):
        ann.send("start; invite bob")
        ann.send("leave")
    assert len(bob.private) == 2


def test_yes_answers_an_invitation(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start; invite bob")
    assert "bob joins" in bob.send("sure")


class TestAnAbsentFriend:
    @pytest.fixture
    def waiting(self, trio):
        """For cy alone."""
        trio[0].send("done")
        trio[1].send("done")
        return trio

    def test_a_nudge_works_once_for_each_decision(self, waiting):
        ann, bob, cy = waiting
        assert ann.say("!nudge cy") == "cy: the table is waiting for you." and "On offer" in cy.private[-1]
        assert "already" in bob.send("nudge")

    def test_a_disconnected_player_is_skipped_after_half_their_time_and_replaced_after_that_one_miss(
        self, world, waiting
    ):
        ann, bob, cy = waiting
        cy.quit()
        assert "not had half their time" in ann.send("skip cy") and "has missed 0" in ann.send("sub cy cpu")
        world.wait(90, step=10)
        ann.send("skip cy")
        bob.send("yes")
        assert world.table().match.turn == "Round 2/10"
        ann.send("sub cy cpu")
        assert "cpu1 takes over from cy" in bob.send("yes")

    @pytest.mark.parametrize(("speaks", "turn"), [(True, "Round 1/10"), (False, "Round 2/10")])
    def test_a_connected_player_gets_a_last_call_that_any_word_answers(self, world, waiting, speaks, turn):
        ann, bob, cy = waiting
        world.wait(90, step=10)
        ann.send("skip cy")
        bob.send("skip cy")
        if speaks:
            cy.say("hang on")
        world.wait(11)
        assert world.table().match.turn == turn
        assert ("the rest of the time is theirs" in ann.send("skip cy")) == speaks

    def test_a_bare_skip_is_still_ones_own_pass(self, world, waiting):
        waiting[2].send("skip")
        assert world.table().match.turn == "Round 2/10"

    def test_vouching_moves_only_a_disconnected_seat_and_only_where_there_are_no_secrets(self, make_world):
        world = make_world(games=[Errands()])
        ann, ben, phone = world.enter("ann", "ben", "ben_phone")
        ann.send("start errands ben")
        ann.send("start ben")
        assert "still connected" in ann.send("game 1 vouch ben ben_phone")
        ben.quit()
        assert "has secrets" in ann.send("game 2 vouch ben ben_phone")
        assert '"rejoin CODE"' in phone.send("game 1 step") and "vouch ben ben_phone" in phone.private[-1]
        ann.send("game 1 vouch ben ben_phone")
        assert "The seat is yours again" in phone.private[-1]


def test_auto_makes_only_the_moves_that_involve_no_choice(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start startups bob")
    for player in (ann, bob):
        player.send("auto on")
    table = world.table()
    (prompt,) = table.prompts.values()
    assert "rolls" in world.public and len(table.rules.choices(table.match.view(prompt.seat), prompt)) > 1


def test_two_who_are_never_online_together_finish_a_daily_game_each_told_of_every_turn(make_world):
    world, pushed = (
        make_world(limits=Limits(features="MONITOR=100"), sections={"notify": {"ntfy_url": "https://n.test"}}),
        [],
    )
    world.bot.notices.push = lambda topic, text: pushed.append((topic, text))
    topics = {}
    for name, line in (("ann", "start startups pace=daily rounds=2"), ("bob", "join; start")):
        user = world.enter(name, account=name)
        topics[name] = re.search(r"gm-\w{24}", user.send("notify on"))[0]
        user.send(line)
        user.quit()
        world.wait(4 * 3600, step=3600)
    table, turns = world.table(), 0
    while table.prompts:
        seat = next(iter(table.prompts.values())).seat
        name, turns = table.record.name_of(seat), turns + 1
        assert len(pushed) == len(world.server.memos) == turns and pushed[-1][0] == topics[name]
        assert world.server.memos[-1].startswith(f"SEND {name} Your turn in Startups, game 1 in #table")
        impostor = world.enter(name, channel=None, address="x@elsewhere.test")
        world.wait(4, step=2)
        impostor.quit()
        user = world.enter(name, channel=None, account=name, address="home@cell.test")
        world.wait(6, step=2)
        assert not impostor.private and len(user.private) == 1 and '"/join #table"' in user.private[0]
        user.join()
        while prompts := table.prompts_of(seat):
            command = player_named(table.rules, "cpu")(table.match.view(seat), prompts[0], Random(0))
            user.send(fill_names(command, table.record.name_of))
        user.quit()
        world.wait(7200, step=3600)
    assert table.record.result and turns >= 4 and not any(seat.missed for seat in table.record.seats)


@pytest.mark.parametrize(("wish", "memos"), [("status", 2), ("notify off", 0)])
def test_an_away_player_is_told_once_more_before_their_time_ends_unless_they_have_said_not_to(world, wish, memos):
    ann, bob = world.enter("ann"), world.enter("bob", account="bob")
    ann.send("start bob pace=daily")
    bob.send(wish)
    bob.quit()
    world.wait(23.5 * 3600, step=1800)
    assert len(world.server.memos) == memos


def test_someone_with_no_account_gets_their_code_as_they_join_a_daily_table(world):
    ann = world.enter("ann")
    ann.send("start pace=daily")
    ann.quit()
    world.wait(20 * 3600, step=3600)
    world.enter("bob").send("join; start")
    assert "cannot tell" in world.enter("ann", address="thief@elsewhere.test").send("buy 1")
    assert "yours again" in world.enter("ann_phone").send(f"rejoin {ann.code}")


def test_a_game_that_was_briefly_private_counts_in_public_and_its_players_are_told(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start oddpot bob rounds=1")
    world.receive(":op!op@op.test MODE #table +i")
    world.receive(":op!op@op.test MODE #table -i")
    world.play_out()
    assert "is now private" in world.public and "public again" in world.public and "1. " in bob.send("top oddpot")


def test_each_move_stays_under_the_name_of_who_made_it(world):
    ann, bob, eve = world.enter("ann", "bob", "eve")
    ann.send("start oddpot bob rounds=2; pick 1")
    bob.send("pick 2; changenick bob eve")
    world.play_out()
    assert re.search(r"bob picked 2.*eve picked", eve.send("history 20"), re.DOTALL)
    assert re.search(r"Ratings: ann \d+ and bob \d+", world.public)


def test_a_game_against_someone_who_answers_leave_does_not_count(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob")
    bob.send("leave")
    assert "not finished a game" in ann.send("stats")
