"""Members who have only a browser, among those on IRC."""

import re
from random import Random

import pytest

from gm_bot.people.member import Member
from gm_bot.referee.records import Seat
from tests.home.pages import play_out


@pytest.fixture
def friends(pages):
    """ann on IRC and sam in a browser, who have played one game."""
    ann = pages.world.enter("ann")
    ann.send("start rounds=1")
    sam = pages.invited(ann, "sam")
    sam.send("start")
    play_out(pages.world.table(), {"ann": ann, "sam": sam})
    return ann, sam


def names_at(pages, number):
    return sorted(seat.name for seat in pages.world.table(number).record.seats)


def test_a_browser_member_is_rated_and_can_be_named(pages, friends):
    ann, sam = friends
    assert pages.world.table().record.rated and "sam" in ann.send("top")
    ann.send("rematch")
    ann.send("start cities sam")
    assert names_at(pages, 2) == names_at(pages, 3) == ["ann", "sam"] and sam.games[2]["awaited"]
    ann.send("start startups")
    assert "invited" in ann.send("invite sam") and "you are invited" in sam.home
    sam.send("yes")
    assert names_at(pages, 4) == ["ann", "sam"] and not any(target == "sam" for target, _ in pages.world.said)


def test_a_clock_is_not_started_unasked_on_a_member_who_is_not_looking(pages, friends):
    ann, _ = friends
    pages.world.wait(3600, step=3600)
    assert "If you are sure" in ann.send("start cities sam")
    ann.send("start cities sam pace=daily")
    assert names_at(pages, 2) == ["ann", "sam"]


def test_a_browser_member_can_take_over_a_seat(pages, friends):
    ann, sam = friends
    pages.world.enter("bob")
    ann.send("start cities bob")
    table = pages.world.table()
    table.record.seats[table.seat_named("bob")].away = True
    ann.send("sub bob sam")
    sam.send("yes")
    assert names_at(pages, 2) == ["ann", "sam"] and sam.call("/api/seat?game=2")[0] == 200


def test_a_name_lets_nobody_pass_for_another(pages, friends):
    ann, sam = friends
    namesake = pages.world.enter("sam")
    pages.world.receive(":irc.test MODE #table +o sam")
    assert "admins" in sam.send("admin tables")
    by_web, by_irc = re.search(r"(sam\.\w+) \(in a browser\) or (sam\.\w+) \(on IRC", ann.send("start sam")).groups()
    ann.send(f"start rounds=1 {by_web}")
    assert sam.games[2]["awaited"] and "cannot tell" in namesake.send("buy 1")
    sam.send("seat")
    assert "/seat#" not in str(namesake.private)
    ann.send(f"start rounds=1 {by_irc}")
    assert 3 not in sam.games
    play_out(pages.world.table(3), {"ann": ann, "sam": namesake})
    assert {by_web, by_irc} <= set(re.findall(r"sam\.\w+", pages.fetch("/").content_text.partition('"finished"')[2]))
    ann.send("start cities")
    assert "someone on IRC" in ann.send("game 4 invite sam web")
    namesake.quit()
    assert "second sam" in ann.send("game 4 invite sam web") and "/login#" in ann.send("yes")


def test_a_secret_channels_tables_are_for_those_who_belong_there(make_pages):
    pages = make_pages(channels=("#table", "#den"))
    world = pages.world
    ann, bob, early = world.enter("ann"), world.enter("bob", channel="#den"), world.enter("early", channel="#den")
    passer_by = pages.sign_in(early.send("login"))
    early.quit()
    bobs = pages.sign_in(bob.send("login"))
    world.receive(":irc.test MODE #den +k sesame")
    assert bobs.call("/api/me")[1]["channels"] == ["#den"]
    ann.send("start")
    bob.send("start cities")
    sam, kim, cy = pages.invited(ann, "sam"), pages.invited(bob, "kim"), world.enter("cy", channel="#den")
    insider = pages.sign_in(cy.send("login"))
    assert "join 2" in insider.home and kim.games[2]
    cy.part("#den")
    for phone in (sam, passer_by, insider):
        said = [phone.send(text) for text in ("tables", "join 2", "game 2 status", "#den start", "#den results")]
        assert not re.search("bob|kim", " ".join([phone.home, *said])) and 2 not in phone.games
        assert phone.call("/home/friends?channel=%23den")[1] == {"names": []}
    assert len(world.table(2).record.seats) == 2 and world.table(3) is None


@pytest.mark.parametrize("place", ["", " #table"])
def test_a_ban_binds_a_browser(make_pages, place):
    pages = make_pages(admins=["root!*@*"])
    ann, bob, root = pages.world.enter("ann", "bob", "root")
    ann.send("start")
    sam, bobs = pages.invited(ann, "sam"), pages.sign_in(bob.send("login"))
    spare = sam.send("login").partition("#")[2]
    root.send(f"admin ban sam{place}; admin ban *!*@bob.test{place}")
    for phone in (sam, bobs):
        phone.send("join 1")
        phone.send("start cities bots=1")
    assert names_at(pages, 1) == ["ann"] and pages.world.table(2) is None
    assert pages.call("/api/login", {"token": spare, "first_time": True})[0] == 403
    assert "banned" in ann.send("invite sam web") and "banned" in root.send("admin login sam")


def test_browsers_start_play_and_play_again_while_irc_is_down(pages, friends):
    _, sam = friends
    pages.world.disconnect()
    sam.send("start rounds=1")
    kim = pages.invited(sam, "kim")
    kim.send("start")
    for _ in range(3):
        play_out(pages.world.table(), {"sam": sam, "kim": kim})
        sam.send("rematch")
    assert kim.games[4]["state"] == "finished" and kim.games[5]["awaited"] and not pages.world.table().record.secret


def test_a_guest_of_the_last_release_has_a_seat_in_the_rematch(pages):
    ann, guest = pages.world.enter("ann"), Member.new("pat", guest=True)
    ann.send("start rounds=1")
    with pages.world.referee.keeper.change(pages.world.table()) as change:
        change.record.seats.append(Seat(name="pat", guest=True, member=guest.id, is_unclaimed=True))
        change.keep(guest)
    token = ann.send("invite pat web").partition("/seat#")[2]
    ann.send("start; done")
    assert pages.call("/api/seat/commands", {"text": "bid none; buy 0"}, token)[0] == 200
    play_out(pages.world.table(), {"ann": ann})
    assert pages.sign_in(ann.send("rematch")).games[2]["awaited"]


def test_a_rivals_secret_moves_change_nothing_that_a_member_is_sent(make_pages, monkeypatch):
    def seen_by_sam(secret_moves):
        monkeypatch.setattr("secrets.token_bytes", Random(0).randbytes)
        pages = make_pages()
        bob = pages.world.enter("bob")
        bob.send("start pace=off")
        sam = pages.invited(bob, "sam")
        bob.send("start")
        streams, seen = [pages.stream(path, sam.key) for path in ("/home/events", "/seat/events?game=1")], []
        for text in ["status", *secret_moves]:
            pages.inside(lambda text=text: bob.send(text))
            pages.world.clock.tick(1)
            seen += [*(news() for news in streams), sam.call("/api/me"), sam.call("/api/seat?game=1")]
            seen += [sam.send(probe) for probe in ("status", "my games", "undo")]
        assert "your turn" in seen[0] and seen[1]
        return re.sub(r"\d{4}-\d\d-\d\dT[\d:+]+|\d\d:\d\d", "", str(seen))

    idle = seen_by_sam(["status"] * 3)
    assert idle == seen_by_sam(["buy 2", "buy 1", "undo"])
    assert idle != seen_by_sam(["buy 2", "bid none", "status"])  # that he has finished is public
