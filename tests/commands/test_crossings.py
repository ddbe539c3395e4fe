"""What lies between features: a rival who acts at that moment, a return, a second table, a failing database."""

import re

import pytest

from tests.chat.test_hidden_members import HIDING, set_modes
from tests.commands.test_members import SECRET, gets_no_secret, win
from tests.commands.test_questions import orders, resigned


@pytest.fixture
def world(make_world):
    return make_world(admins=["root"], web={"enabled": True}, channels=("#table", "#other"))


def phases(world):
    return [table.record.phase for table in world.referee.tables]


class TestTheTableMeant:
    def test_a_confirmation_whose_game_has_just_ended_resigns_no_other(self, world):
        ann, _, cy = world.enter("ann", "bob", "cy")
        ann.send("start bob; buy 1")
        cy.send("start oddpot ann")
        ann.send("game 2 resign")
        cy.send("resign confirm")
        assert "Game 2 is over" in ann.send("resign confirm") and resigned(world) == [2]
        ann.send("resign confirm")
        assert resigned(world) == [1, 2]

    def test_agreeing_to_an_abort_that_has_just_passed_aborts_no_other(self, world):
        ann, bob, cy, dee = world.enter("ann", "bob", "cy", "dee")
        bob.send("start bots=1; buy 1")
        ann.send("start bob cy dee")
        for player in (ann, cy, dee, bob):
            player.send("abort")
        assert phases(world) == ["playing", "aborted"]

    def test_abort_at_an_open_table_does_not_end_a_game_against_computers(self, world):
        ann = world.enter("ann")
        ann.send("start bots=1; buy 1")
        ann.send("start cities")
        assert "Which?" in ann.send("abort") and phases(world) == ["playing", "open"]

    def test_a_suggestion_keeps_the_table_that_was_named(self, world):
        ann = world.enter("ann")
        ann.send("start bots=1; buy 1")
        ann.send("start bots=1")
        assert "Did you mean" in ann.send("game 2 oops")
        ann.send("yes")
        assert len(orders(world, 1)) == 1

    def test_a_suggestion_keeps_the_channel_that_was_named(self, world):
        ann = world.enter("ann").join("#other")
        assert "Did you mean" in ann.send("#other start citeis")
        ann.send("yes")
        assert world.table("#other")

    def test_a_rematch_that_a_rival_has_just_begun_starts_no_other(self, world):
        ann, bob, cy = (each.join("#other") for each in world.enter("ann", "bob", "cy"))
        for channel, rival in (("#other", cy), ("#table", ann)):
            rival.send(f"{channel} start oddpot bob")
            rival.send("pick 1")
            bob.send("resign confirm")
            world.wait(20, step=20)
        ann.send("rematch")
        assert "already have a seat" in bob.send("rematch") and phases(world).count("playing") == 1


def test_beginning_again_with_the_house_rules_leaves_nobody_out(world):
    ann, _, cy = world.enter("ann", "bob", "cy")
    ann.send("start startups bob cy pace=daily")
    cy.quit()
    assert "not here" in ann.send("house") and phases(world) == ["playing"]


class TestAPromptThatIsPutAgain:
    @pytest.fixture
    def players(self, world):
        """The first is being asked whether to buy a field, and has left a confirmation unanswered."""
        players = [world.enter(nick, account=nick) for nick in ("ann", "bob")]
        players[0].send("start startups bob pace=off")
        table = world.table()
        world.play_out(until=lambda: table.match.state.phase == "buy")
        (prompt,) = table.prompts.values()
        players.sort(key=lambda each: each.nick != table.record.name_of(prompt.seat))
        players[0].send("resign")
        return players

    def test_by_a_nudge(self, world, players):
        players[1].send("nudge")
        players[0].send("yes")
        assert not resigned(world)

    def test_on_a_return(self, world, players):
        players[0].quit()
        again = world.enter(players[0].nick, account=players[0].nick)
        assert "Welcome back" in again.private[0]
        again.send("yes")
        assert not resigned(world)

    def test_a_confirmation_outlasts_two_members_becoming_one(self, world):
        ann, bob = world.enter("ann"), world.enter("bob")
        win(world.enter("laptop", account="ann"), bob)
        ann.send("start bob; resign")
        ann.log_in("ann")
        ann.send("yes")
        assert resigned(world) == [2]


def test_a_yes_that_could_not_be_saved_can_be_sent_again(world, caplog):
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob; resign")
    database = world.connection.connection.driver_connection
    database.execute("PRAGMA query_only = ON")
    assert "send it again" in ann.send("yes")
    database.execute("PRAGMA query_only = OFF")
    ann.send("yes")
    assert resigned(world)
    caplog.clear()


def test_an_answer_in_the_channel_does_not_show_that_a_secret_offer_waits(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start technopoly bob pace=off")
    ann, bob = (ann, bob) if world.table().prompts_of(world.table().seat_named("ann")) else (bob, ann)
    ann.send(f"trade {bob.nick} get card")
    assert any(each.hidden for each in world.table().prompts.values()), ann.private[-1]
    ann.send("pause")
    bob.send("stats")
    assert "accept" not in bob.say("!sure") and "accept" in bob.private[-1]


class TestComingBackWithoutACode:
    @pytest.fixture
    def again(self, world):
        """bob has played, reconnected with the same nick and address, and begun game 2."""
        ann, bob = world.enter("ann", "bob")
        win(bob, ann)
        bob.quit()
        world.wait(5, step=5)
        again = world.enter("bob")
        ann.send("start cities bob pace=off")
        return again

    def test_the_second_code_does_not_pass_for_the_first(self, again):
        assert "earlier code" in " ".join(again.private)

    def test_an_account_is_proof_enough_to_sign_in(self, again):
        assert "/login#" not in again.send("login")
        again.log_in("bob")
        assert "/login#" in again.send("login") and "services account" in again.send("me")

    def test_an_admin_restores_the_games_of_the_whole_record_and_a_code_follows(self, world, again):
        again.quit()
        phone = world.enter("phone")
        world.enter("boss", account="root").send("admin merge bob phone")
        assert "Cities" in phone.send("my games") and phone.code


@pytest.mark.parametrize("leaver", [0, 1])
def test_someone_with_two_seats_gives_one_up_and_proves_the_other(world, leaver):
    ann, *own = world.enter("ann", "bob", "phone")
    ann.send("start bob phone pace=off")
    own[1 - leaver].send("buy 2")
    own[1 - leaver].quit()
    code = own[1 - leaver].code
    assert "another seat" in own[leaver].send(f"rejoin {code}")
    own[leaver].send("leave")
    assert SECRET in own[leaver].send(f"rejoin {code}; status")


def test_whoever_was_here_beside_a_member_is_not_that_members_connection(world):
    eve = world.enter("eve", address="bob@bob.test")
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob pace=off")
    bob.send("buy 2")
    world.wait(5, step=5)
    bob.part()
    world.users.remove(bob)
    eve.rename("bob")
    world.wait(5)
    assert gets_no_secret(eve)


def test_a_code_ends_the_turn_of_whoever_was_vouched_for(world):
    ann, bob, eve = world.enter("ann", "bob", "eve")
    ann.send("start cities bob pace=off")
    bob.quit()
    ann.send("vouch bob eve")
    assert "Cities" in eve.send("my games")
    world.enter("phone").send(f"rejoin {bob.code}")
    eve.send("resign confirm")
    assert not resigned(world)


def test_players_without_accounts_keep_their_seats_in_a_channel_that_hides_them(make_world):
    world = make_world(limits=HIDING["inspircd"])
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob pace=off")
    world.wait(5)
    set_modes(world, "u")
    bob.send("buy 2")
    world.wait(20)
    world.restart(after=60)
    world.wait(10)
    assert SECRET in bob.send("status") and not re.search("rejoin CODE", " ".join(ann.private + bob.private))


def test_games_against_computers_that_were_lost_with_their_code_do_not_bar_new_ones_for_ever(world):
    ann = world.enter("ann")
    ann.send("start bots=1 pace=off; start bots=1 pace=off")
    ann.quit()
    again = world.enter("ann")
    refusal = again.send("start bots=1")
    assert len(phases(world)) == 2 and "abort" not in refusal
    world.wait(1800, step=1800)
    again.send("start bots=1")
    assert len(phases(world)) == 3


def test_two_players_who_both_send_start_begin_one_game(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start")
    bob.send("join")
    ann.send("start")
    assert "has just begun" in bob.send("start") and phases(world) == ["playing"]


def test_logging_in_while_nothing_can_be_saved_costs_no_seat(world, caplog):
    ann, bob = world.enter("ann", "bob")
    win(world.enter("laptop", account="bob"), ann)
    ann.send("start bob pace=off")
    database = world.connection.connection.driver_connection
    database.execute("PRAGMA query_only = ON")
    bob.log_in("bob")
    database.execute("PRAGMA query_only = OFF")
    world.wait(3)
    assert SECRET in bob.send("buy 2") and "won 1 of 1" in bob.send("stats")
    caplog.clear()


class TestAMemberWhoIsMergedAwayWhileConnected:
    @pytest.fixture
    def both(self, world):
        """bob has proved to be the first member on his phone, and his laptop is still the second."""
        ann, bob = world.enter("ann", "bob")
        win(bob, ann)
        bob.quit()
        laptop, phone = world.enter("bob", "phone")
        laptop.send("start ann pace=off; buy 2")
        phone.send(f"rejoin {bob.code}")
        return laptop, phone

    def test_by_a_code_does_not_bring_that_code_back(self, world, both):
        laptop, phone = both
        code = laptop.code
        phone.send(f"rejoin {code}")
        laptop.send("start oddpot bots=1")
        assert "fits no" in world.enter("thief").send(f"rejoin {code}")

    def test_by_an_account_keeps_their_seat_on_both(self, both):
        for device in both:
            device.log_in("bob")
        assert all(SECRET in device.send("status") for device in both)
