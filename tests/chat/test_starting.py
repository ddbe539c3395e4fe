import pytest


def names(world, channel="#table"):
    return [seat.name for seat in world.table(channel).record.seats]


@pytest.mark.parametrize(
    ("line", "seated"),
    [
        ("start ann bob cy", ["ann", "bob", "cy"]),
        ("start bob ann", ["bob", "ann"]),
        ("start bob cy", ["ann", "bob", "cy"]),
        ("Start Ann, Bob and Cy.", ["ann", "bob", "cy"]),
        ("start @Ann +Bob", ["ann", "bob"]),
        ("start a game of simcap with bob and me", ["ann", "bob"]),
        ("start #table simcapitalism bob rounds = 3 minbid=1,2,3", ["ann", "bob"]),
        ("#table start bob bots=2", ["ann", "bob", "cpu1", "cpu2"]),
        ("start with two bots", ["ann", "cpu1", "cpu2"]),
        ("start Жанна", ["ann", "Жанна"]),
    ],
)
def test_start_seats_the_sender_once_with_those_named(world, line, seated):
    ann, *_ = world.enter("ann", "bob", "cy", "Жанна")
    assert "Round 1/" in ann.send(line)
    assert names(world) == seated


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("start bob Bob", "named twice"),
        ("start gm", "only referee"),
        ("start ann", "takes 2 to 6 players"),
        ("start bob bots=5", "takes 2 to 6 players"),
        ("start bob bots=lots", "whole number"),
        ("start bob pace=quick", "brisk, normal, daily or off"),
        ("start bob rounds=99", "rounds=10"),
        ("start bob ronds=3", 'Did you mean "rounds"'),
        ("start bob rounds=", "needs a name and a value"),
        ("start technopoli bob", 'Did you mean "start technopoly bob"'),
        ("start <script>alert(1)", "cannot be a nick"),
        ("start #elsewhere bob", "both need to be in #elsewhere"),
    ],
)
def test_a_bad_start_gives_its_cause_in_one_line_and_changes_nothing(world, line, cause):
    ann, _ = world.enter("ann", "bob")
    answer = ann.send(line)
    assert cause in answer and "\n" not in answer
    assert world.table() is None and world.public == ""


def test_the_starter_must_be_in_the_channel(world):
    world.enter("bob")
    assert '"/join #table"' in world.enter("ann", channel=None).send("start bob")


def test_a_mistyped_name_is_pointed_out_and_the_starter_mends_it(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    assert '"start ann bob cy"' in ann.send("start ann bbo cy") and world.table() is None
    ann.send("start ann robert cy")
    assert '"changenick robert NICK"' in ann.send("yes")
    assert "not yours" in cy.send("changenick robert bob")
    assert "already has a seat" in ann.send("changenick robert cy")
    ann.send("changenick robert bob")
    assert "The seat of robert now belongs to bob" in world.public
    assert "cash 20" in "\n".join(bob.private) and bob.code


@pytest.mark.parametrize(("casemapping", "is_same"), [("rfc1459", True), ("ascii", False)])
def test_names_match_as_the_server_matches_them(make_world, casemapping, is_same):
    ann, bob = make_world(casemapping=casemapping).enter("ann", "Bob[m]")
    ann.send("start bob{m}")
    assert bool(bob.private) == is_same


def test_an_open_table_is_joined_left_and_begun_by_any_of_its_players(world):
    ann, bob, cy, dee = world.enter("ann", "bob", "cy", "dee")
    assert "It needs 1 more" in ann.say("!start")
    assert "takes 2 to 6" in ann.say("!start")
    assert "ann and bob" in bob.send("join")
    assert "already have a seat" in bob.send("join")
    cy.say("gm: join")
    ann.send("leave")
    assert '"join"' in dee.send("start")
    assert "game 1: bob, cy" in cy.say("!start")
    assert "already begun" in dee.send("join")


def test_an_open_table_takes_computers_and_options_as_it_begins(world):
    ann = world.enter("ann")
    ann.send("start rounds=4")
    assert "Round 1/4" in ann.send("start bots=1")


def test_a_full_table_takes_nobody_else(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.send("start titanomachia")
    bob.send("join")
    assert "full" in cy.send("join")


def test_an_open_table_survives_a_restart_and_lapses_after_15_minutes(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start")
    world.restart()
    assert "ann and bob" in bob.send("join")
    world.wait(890, step=10)
    assert "closed" not in world.public
    world.wait(20, step=10)
    assert "closed" in world.public and "No game is on" in ann.send("status")


def test_an_open_table_closes_when_everyone_has_left(world):
    ann = world.enter("ann")
    ann.send("start")
    assert "everyone has left" in ann.send("leave")


def test_only_someone_who_has_not_played_may_leave_a_game(world, trio):
    _, bob, cy = trio
    bob.send("buy 1")
    assert '"resign"' in bob.send("leave")
    assert "cy is not playing after all" in cy.send("leave")
    assert not world.table().record.rated and world.table().is_running


def test_resigning_asks_first(world, trio):
    ann = trio[0]
    assert '"resign confirm"' in ann.send("resign") and '"resign confirm"' in ann.send("quit")
    assert "resigns" not in world.public
    ann.send("resign confirm")
    assert "ann resigns" in world.public and "not playing" in ann.send("buy 1")


def test_computers_do_not_play_on_alone(world):
    ann = world.enter("ann")
    ann.send("start bots=2")
    assert "no person is left" in ann.send("resign confirm")
    assert world.table().record.phase == "aborted"


def test_a_rematch_has_the_same_players_and_options_even_after_a_restart(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.send("start bob bots=1 rounds=1 pace=brisk")
    world.play_out()
    world.restart()
    assert "just played in" in cy.send("rematch")
    assert "Round 1/1" in bob.send("rematch")
    assert names(world) == ["bob", "cpu1", "ann"] and (world.table().record.id, world.table().record.pace) == (
        2,
        "brisk",
    )


def test_in_a_full_channel_an_idle_table_is_set_aside(make_world):
    world = make_world(table_settings={"tables_per_channel": 1})
    ann, _, dee = world.enter("ann", "bob", "dee")
    ann.send("start bob pace=off")
    world.wait(29 * 60, step=60)
    assert "still on" in dee.send("start bots=1")
    world.wait(60, step=60)
    assert "Round 1/10" in dee.send("start bots=1")
    assert world.table(1).record.is_set_aside and world.table(1).record.is_live


def test_a_newcomer_is_told_the_aim_once(world):
    ann = world.enter("ann")
    assert "prestige" in ann.send("start bots=1 rounds=1")
    world.play_out()
    assert "prestige" not in ann.send("rematch")


class TestSeveralChannels:
    @pytest.fixture
    def world(self, make_world):
        return make_world(channels=["#table", "#other"])

    @pytest.fixture
    def ann(self, world):
        world.enter("bob").join("#other")
        return world.enter("ann").join("#other")

    def test_the_bot_asks_which_and_never_guesses(self, world, ann):
        assert '"#table start bob"' in ann.send("start bob")
        ann.send("#table start bob")
        ann.send("start bob")
        ann.send("other")
        assert '"game 1 buy 1" or "game 2 buy 1"' in ann.send("buy 1")
        assert ann.send("#other buy 1").startswith("[#other] Round 1")
        assert "buy 1 factory" not in ann.send("#table status")

    def test_a_command_goes_to_the_one_game_that_has_it(self, world, ann):
        ann.send("#table start bob")
        ann.send("#other start oddpot bob")
        assert "You pick 2" in ann.send("pick 2")
        assert "1 factory" in ann.send("buy 1")

    def test_someone_put_in_a_second_game_is_asked_which_and_can_leave_it(self, world, ann):
        ann.send("#table start bots=1")
        world.enter("cy", channel="#other").send("start ann bob")
        assert "Which?" in ann.send("buy 1") and ann.send("1").startswith("[#table]")
        ann.send("leave")
        assert world.table().is_playing(0)
        assert "ann is not playing after all" in world.heard("#other")[-1]


def test_downtime_and_a_return_do_not_leave_a_game_looking_idle(make_world):
    world = make_world(table_settings={"tables_per_channel": 1})
    trio = world.enter("ann", "bob", "cy")
    trio[0].send("start bob cy")
    dee = world.enter("dee")
    world.restart(after=7200)
    assert "still on" in dee.send("start bots=1")
    world.wait(7200, step=60)
    trio[0].send("resume")
    assert "still on" in dee.send("start bots=1")


def test_only_moves_keep_a_game_from_going_idle(make_world):
    world = make_world(table_settings={"tables_per_channel": 1})
    ann, dee = world.enter("ann", "dee")
    ann.send("start bots=1; pause")
    world.wait(1500, step=60)
    ann.send("rejoin")
    world.wait(600, step=60)
    assert "Round 1/10" in dee.send("start bots=1")


@pytest.mark.parametrize("way_out", ["abort", "resign confirm"])
def test_names_that_nobody_answers_to_cannot_hold_a_channel(world, way_out):
    ann = world.enter("ann")
    ann.send("start zed yan pace=daily")
    ann.send("yes")
    assert "Game over" in ann.send(way_out)


def test_a_latecomer_may_begin_an_open_table_but_not_change_it(world):
    ann, eve = world.enter("ann", "eve")
    ann.send("start pace=brisk")
    assert "Only ann" in eve.send("join; start pace=daily bots=3")
    assert "(60 s)" in eve.send("start")


@pytest.mark.parametrize("returns_first", [True, False])
def test_reconnecting_from_elsewhere_around_the_start_keeps_the_seat(world, returns_first):
    ann, bob = world.enter("ann", "bob")
    ann.send("start")
    bob.send("join")
    ann.quit()
    if not returns_first:
        assert "ann is not in #table" in bob.send("start") and "Round 1/10" in bob.send("yes")
    code, ann = ann.code, world.enter("ann", address="ann@cell.test")
    ann.send(f"rejoin {code}")
    bob.send("start")
    assert "you buy 1" in ann.send("buy 1")
