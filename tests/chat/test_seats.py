"""A seat is not a nick."""

import re

import pytest

SECRET = "buy 2 factories"


@pytest.fixture
def ann(trio):
    assert SECRET in trio[0].send("buy 2")
    return trio[0]


def learns_nothing(user):
    for line in ("status", "history 20", "help", "done", "rejoin", "changenick ann " + user.nick):
        user.send(line)
    heard = "\n".join(user.private)
    return SECRET not in heard and "cash 20" not in heard and not re.search(r'"rejoin \w{10}"', heard)


def test_a_seat_follows_a_rename_and_the_old_nick_gets_nothing(world, trio, ann):
    ann.rename("anna")
    thief = world.enter("ann", address="thief@elsewhere.test")
    for player in trio:
        player.send("done")
    assert "Round 2/10: cash" in ann.private[-1]
    assert "anna +2" in world.public
    assert learns_nothing(thief)


def test_a_line_that_is_waiting_follows_a_rename(world, ann):
    world.stalled = True
    ann.send("buy 1")
    ann.rename("anna")
    thief = world.enter("ann", address="thief@elsewhere.test")
    world.stalled = False
    world.settle()
    assert "buy 1 factory" in ann.private[-1] and not thief.private


def test_taking_the_nick_of_someone_who_quit_gets_nothing(world, ann):
    ann.quit()
    thief = world.enter("ann", address="thief@elsewhere.test")
    world.wait(180, step=10)
    assert learns_nothing(thief)
    assert '"rejoin CODE"' in thief.send("buy 1")


def test_after_a_restart_a_stolen_nick_gets_nothing(world, ann):
    world.users.remove(ann)
    thief = world.enter("ann", channel=None, address="thief@elsewhere.test")
    thief.channels.add("#table")
    world.restart()
    assert learns_nothing(thief)


def test_an_admin_learns_nothing_and_cannot_take_a_seat(make_world):
    world = make_world(admins=["root"])
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob; buy 2")
    admin = world.enter("boss", account="root")
    assert "game 1" in admin.send("admin tables")
    assert "not away" in admin.send("sub ann boss")
    assert learns_nothing(admin)


def test_a_rival_cannot_take_a_second_seat_by_renaming_to_it(world):
    ann = world.enter("ann")
    ann.send("start bob")
    ann.send("yes")
    ann.rename("bob")
    assert list(world.people()) == [0]
    assert [seat.name for seat in world.table().record.seats] == ["ann", "bob"]


def test_parting_and_rejoining_keeps_seat_and_orders_without_a_word_in_the_channel(world, ann):
    before = world.public
    ann.part()
    assert '"/join #table"' in ann.send("buy 1")
    ann.join()
    assert "Welcome back" in ann.private[-1] and SECRET in ann.send("status")
    assert world.public == before


def test_lines_wait_for_a_player_who_is_out_of_sight(world, ann):
    ann.part()
    told = len(ann.private)
    world.wait(180, step=10)
    assert len(ann.private) == told
    ann.join()
    assert "Round 2/10: cash" in "\n".join(ann.private[told:])


def test_the_same_mask_opens_no_secret(world):
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob; buy 2")
    ann.quit()
    again = world.enter("ann")
    assert learns_nothing(again)
    assert "yours again" in again.send(f"rejoin {ann.code}")


def test_a_code_moves_the_seat_once_and_the_old_connection_gets_no_more(world, trio, ann):
    code, phone = ann.code, world.enter("ann_phone")
    answer = phone.send(f"rejoin {code.upper()}")
    assert "yours again" in answer and "On offer" in answer and phone.code != code
    assert "ann now plays as ann_phone" in world.public
    ann.private.clear()
    world.wait(180, step=10)
    assert not ann.private and "Round 2/10: cash" in phone.private[-1]
    assert "fits no seat" in ann.send(f"rejoin {code}") and learns_nothing(ann)


@pytest.mark.parametrize("line", ["!rejoin {}", "rejoin {}", "my code is {}, what now?"])
def test_a_code_shown_in_a_channel_is_replaced(world, ann, line):
    code = ann.code
    assert ann.say(line.format(code)) == ""
    assert ann.code != code
    assert "fits no seat" in world.enter("thief").send(f"rejoin {code}")


def test_guessing_codes_is_limited_by_address(world, ann):
    for number in range(5):
        assert "fits no seat" in world.enter(f"t{number}", address=f"t{number}@one.test").send("rejoin aaaaaaaaaa")
    thief = world.enter("thief", address="thief@one.test")
    assert "Too many" in thief.send(f"rejoin {ann.code}")
    world.wait(600, step=600)
    assert "fits no seat" in thief.send("rejoin aaaaaaaaaa")


def test_a_code_is_in_no_journal_or_record(world, ann):
    stored = (
        world.connection.exec_driver_sql("SELECT entry FROM journal UNION SELECT record FROM games").scalars().all()
    )
    world.connection.rollback()
    assert len(stored) > 2 and ann.code not in "".join(stored)


def test_a_player_cannot_use_a_code_for_a_second_seat(trio, ann):
    assert "another seat" in trio[1].send(f"rejoin {ann.code}")


def test_only_its_owner_hands_over_a_held_seat_and_only_to_someone_present(world, trio, ann):
    dee = world.enter("dee")
    assert "not yours" in ann.send("changenick bob dee")
    assert "not in #table" in ann.send("changenick ann nobody")
    ann.send("changenick ann dee")
    assert "now belongs to dee" in world.public and SECRET in dee.send("status")
    assert SECRET not in ann.send(f"rejoin {ann.code}; status") and "not playing" in ann.send("buy 1")


@pytest.mark.parametrize("numeric", [401, 486, 716])
def test_a_refused_private_line_waits_with_one_hint_while_the_clock_runs(world, ann, numeric):
    ann.refuses = numeric
    world.wait(2 * 180, step=10)
    assert world.table().match.turn == "Round 3/10"
    assert world.public.count("ann: my private messages") == 1 and "cash" not in world.public
    ann.refuses = None
    assert "Round 3/10: cash" in ann.send("hello")


class TestAccounts:
    @pytest.fixture
    def ann(self, world):
        world.enter("bob")
        ann = world.enter("ann", account="Ann")
        ann.send("start bob; buy 2")
        return ann

    def test_the_same_account_takes_the_seat_from_a_lingering_connection(self, world, ann):
        phone = world.enter("ann_", account="ann", address="phone@cell.test")
        assert "Welcome back" in phone.private[0]
        ann.private.clear()
        world.wait(180, step=10)
        assert not ann.private and "Round 2/10: cash" in phone.private[-1]

    def test_the_same_mask_without_the_account_gets_nothing(self, world, ann):
        ann.quit()
        thief = world.enter("ann")
        assert learns_nothing(thief) and "log in as Ann" in thief.send("buy 1")
        thief.log_in("Ann")
        assert SECRET in thief.send("status")

    def test_logging_out_gives_up_sight_of_the_seat(self, ann):
        ann.log_in(None)
        ann.private.clear()
        assert learns_nothing(ann)

    def test_one_account_has_one_seat(self, world):
        one = world.enter("one", account="same")
        world.enter("two", account="same")
        assert "already has a seat" in one.send("start two")

    def test_accounts_can_be_required(self, make_world):
        world = make_world(require_account=True)
        ann, bob = world.enter("ann", account="ann"), world.enter("bob")
        assert "bob is not logged in" in bob.send("start") and "bob is not logged in" in ann.send("start bob")
        ann.send("start cy")
        ann.send("yes")
        cy = world.enter("cy")
        assert "cy is not logged in" in ann.send("yes") and not cy.private
        cy.log_in("cy")
        ann.send("yes")
        assert cy.code


@pytest.mark.parametrize("line", ["PRIVMSG #table :\x01ACTION has {}\x01", "NOTICE #table :{}", "PRIVMSG @#table :{}"])
def test_a_code_shown_in_an_action_or_a_notice_is_replaced_too(ann, line):
    code = ann.code
    ann.act(line.format(code))
    assert ann.code != code


def test_a_player_cannot_come_back_under_an_absent_players_name(world):
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob zed")
    ann.send("yes")
    ann.quit()
    assert not world.enter("zed", address=ann.address).private
    assert not world.table().record.seats[2].held


def test_a_player_who_cannot_be_messaged_can_still_play_from_the_channels_news(world, trio, ann):
    ann.refuses = 486
    for player in trio:
        player.send("done")
    ann.send("buy 0; done")
    assert "Waiting for bob and cy" in trio[1].send("status")
