import pytest

from tests.support.errands import Errands


def send_away(world, seat):
    world.table().record.seats[seat].away = True


def test_a_pause_needs_a_majority_of_the_others_and_stops_the_clocks(world, trio):
    ann, bob, cy = trio
    world.wait(30, step=10)
    assert "2 more votes from bob and cy" in ann.send("pause")
    assert "already counted" in ann.send("pause")
    assert "1 more vote from cy" in bob.say("!pause")
    assert "not playing" in world.enter("dee").send("pause")
    assert "paused" in cy.send("pause")
    world.wait(1000, step=100)
    assert "not counted" in ann.send("buy 1")
    assert "(2 min left)" in bob.send("resume")


def test_a_vote_lapses(world, trio):
    trio[0].send("abort")
    trio[1].send("abort")
    world.wait(301, step=301)
    assert "2 more votes" in trio[2].send("abort")


def test_an_aborted_game_reveals_its_seed_and_is_not_counted(world, trio):
    for player in trio:
        player.send("abort")
    assert f"Dice seed {world.table().record.seed}" in world.public
    assert "not finished a game" in trio[0].send("stats")


def test_being_disconnected_is_not_consent(world, trio):
    trio[1].quit()
    trio[2].quit()
    assert "2 more votes" in trio[0].send("abort")


def test_away_players_have_no_vote_and_if_all_are_away_only_a_pause_is_allowed(world, trio):
    send_away(world, 2)
    assert "1 more vote from bob" in trio[0].send("abort")
    send_away(world, 1)
    assert "Everyone else is away" in trio[0].send("abort")
    assert "Everyone else is away" in trio[0].send("sub bob cpu")
    assert "The game is paused" in trio[0].send("pause")


def test_against_computers_alone_there_is_no_vote(world):
    ann = world.enter("ann")
    ann.send("start bots=2")
    assert "Game over" in ann.send("abort")


def test_in_a_game_with_secrets_only_a_computer_takes_an_away_seat(world, trio):
    ann, bob, cy = trio
    world.enter("dee")
    assert "not away" in ann.send("sub cy cpu")
    send_away(world, 2)
    assert '"sub cy cpu"' in ann.send("sub cy dee")
    ann.send("sub cy cpu")
    assert "cpu1 takes over from cy" in bob.send("sub cy cpu")
    assert "not playing" in cy.send("buy 1") and "not playing" in cy.send(f"rejoin {cy.code}; buy 1")
    world.play_out()
    assert world.table().record.result and not world.table().record.rated


def test_a_substitute_must_accept_and_hold_no_other_seat(make_world):
    world = make_world(games=[Errands()])
    ann, bob, _, dee = world.enter("ann", "bob", "cy", "dee")
    ann.send("start errands bob cy")
    send_away(world, 2)
    assert "already has a seat" in ann.send("sub cy bob")
    assert "must propose it first" in dee.send("sub cy dee")
    ann.send("sub cy dee")
    assert "the consent of dee" in bob.send("sub cy dee")
    dee.send("sub cy dee")
    assert "dee takes over from cy" in world.public and dee.code


class TestAdmins:
    @pytest.fixture
    def world(self, make_world):
        return make_world(admins=["root", "op[1]!*@ops.test"])

    @pytest.mark.parametrize(
        ("nick", "account", "address", "is_admin"),
        [("any", "Root", None, True), ("op[1]", None, "x@ops.test", True), ("root", None, None, False),
         ("op1", None, "x@ops.test", False), ("op[1]", None, "x@ops.test.evil", False)],
    )  # fmt: skip
    def test_an_admin_is_an_account_or_a_mask_and_never_a_nick(self, world, nick, account, address, is_admin):
        assert ("0 live tables" in world.enter(nick, account=account, address=address).send("admin tables")) == is_admin

    def test_an_admin_needs_no_vote(self, world, trio):
        admin = world.enter("boss", account="root")
        assert "paused" in admin.send("pause")
        assert "an admin aborted it" in admin.send("admin abort #table")

    def test_a_channel_that_an_admin_adds_outlasts_a_restart(self, world):
        admin = world.enter("boss", account="root")
        admin.send("admin join #more key")
        world.wait(1)
        assert "JOIN #more key" in world.sent
        world.restart()
        assert "#more" in world.joined
        admin.send("admin part #more")
        world.wait(600, step=10)
        assert "#more" not in world.joined
        world.restart()
        assert "#more" not in world.joined


def test_a_paused_game_whose_last_present_player_resigns_leaves_room_for_another(world, trio):
    send_away(world, 1)
    send_away(world, 2)
    trio[0].send("pause; resign confirm")
    assert "Round 1/10" in trio[0].send("start bots=1")
