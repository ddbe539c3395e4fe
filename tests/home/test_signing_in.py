import re

import pytest

from gm_bot.cli.upkeep import forget
from gm_bot.store.restoring import restore
from tests.home.pages import Phone, play_out, token_in

DAY = 24 * 3600
PAGE = {"X-Page": "1"}


def status_of(pages, text):
    return pages.call("/api/login", {"token": token_in(text)})[0]


@pytest.fixture
def ann(pages):
    """At an open table of SimCapitalism."""
    ann = pages.world.enter("ann")
    ann.send("start rounds=1")
    return ann


def test_a_link_is_used_once_by_a_post_within_a_day_and_only_hashes_are_kept(pages, ann):
    link, late = ann.send("login"), ann.send("login")
    assert pages.fetch("/login").status == 200
    assert pages.call("/login/look", {"token": token_in(link)})[1]["name"] == "ann"
    phone = pages.sign_in(link)
    assert status_of(pages, link) == 401
    assert phone.games[1] == {"id": 1, "game": "simcapitalism", "channel": "#table", "state": "open", "awaited": False}
    handed_on = phone.send("login", request="r")
    pages.restart(after=DAY + 1)
    assert status_of(pages, late) == 401
    stored = b"".join(path.read_bytes() for path in pages.world.settings.database.path.parent.glob("gm.sqlite3*"))
    assert not any(each.encode() in stored for each in (phone.key, token_in(link), token_in(handed_on)))
    pages.restart(after=300 * DAY)
    assert phone.is_signed_in
    pages.world.clock.tick(401 * DAY)
    assert not phone.is_signed_in


def test_a_lost_reply_can_be_had_again_only_by_whoever_asked(pages, ann):
    link = ann.send("login")
    assert pages.sign_in(link, request="r" * 16).key == pages.sign_in(link, request="r" * 16).key
    assert pages.call("/api/login", {"token": token_in(link), "request": "s" * 16})[0] == 401


def test_a_browser_gets_a_lasting_cookie_which_no_other_site_can_use(make_pages):
    pages = make_pages(web={"public_url": "https://games.example.org/play"})
    body = {"token": token_in(pages.world.enter("ann").send("login"))}
    assert pages.call("/api/login", body, **PAGE, **{"Sec-Fetch-Site": "cross-site"})[0] == 403
    response = pages.fetch("/api/login", body, **PAGE)
    cookie = response.cookies["gm-key"]
    assert cookie["httponly"] and cookie["secure"] and cookie["path"] == "/play/" and int(cookie["max-age"]) > 300 * DAY
    assert cookie.value not in response.content_text
    sent, start = {"Cookie": f"gm-key={cookie.value}"}, {"text": "start"}
    assert pages.call("/api/me/commands", start, **sent)[0] == 401  # as a form on another site would send it
    assert pages.call("/api/me/commands", start, **sent, **PAGE, **{"Sec-Fetch-Site": "same-site"})[0] == 403
    assert pages.world.table() is None
    assert pages.fetch("/api/me", **sent, **PAGE).cookies["gm-key"].value == cookie.value  # for as long again
    assert pages.call("/api/me/commands", start, **sent, **PAGE)[0] == 200


def test_no_link_goes_over_plain_http_or_to_a_mask_or_a_channel(make_pages):
    assert "HTTPS" in make_pages(web={"public_url": "http://games.example.org"}).world.enter("ann").send("login")
    world = make_pages().world
    bob = world.enter("bob")
    bob.send("start cities bots=1")
    assert "/login#" not in bob.say("!login") and "/login#" in bob.private[-1]
    bob.quit()
    world.wait(5)
    twin, outsider = world.enter("bob"), world.enter("out", channel=None)
    world.wait(3)
    assert "/login#" not in twin.send("login") + twin.send("start; invite sam web") + outsider.send("login")


@pytest.mark.parametrize("spell", [str, str.upper, lambda secret: f"see facade{' '.join(secret)}"])
def test_a_link_or_key_shown_in_a_channel_is_void(pages, ann, spell):
    phone, link, invitation = pages.sign_in(ann.send("login")), ann.send("login"), ann.send("invite sam web")
    for secret in (phone.key, token_in(link), token_in(invitation)):
        ann.say(spell(secret))
    assert not phone.is_signed_in and status_of(pages, link) == status_of(pages, invitation) == 401
    assert pages.invited(ann, "sam").games[1]


def test_one_browser_can_be_ended_and_logout_ends_all_with_their_streams_and_links(pages, ann):
    first = pages.sign_in(ann.send("login"))
    second = pages.sign_in(first.send("login"))
    ended, _ = re.findall(r'data-ends="(\w+)"', second.home)
    second.call("/home/sign-out", {"browser": ended})
    assert second.is_signed_in and not first.is_signed_in
    link, seat, news = second.send("login"), second.send("seat"), pages.stream("/home/events", second.key)
    news()
    pages.inside(lambda: ann.send("logout"))
    assert not second.is_signed_in and status_of(pages, link) == 401
    assert pages.call("/api/seat", key=seat.partition("#")[2])[0] == 401
    pages.inside(lambda: ann.send("start cities"))
    pages.world.clock.tick(1)
    assert "Cities" not in news()


def test_a_code_signs_in_once_and_ends_the_lost_browsers_and_guesses_are_limited(pages, ann):
    lost = pages.invited(ann, "sam")
    assert lost.code not in str(pages.world.said)
    found = Phone(pages, **pages.call("/api/login", {"code": f" {lost.code.upper()} "})[1])
    assert found.games[1] and not lost.is_signed_in
    assert [pages.call("/api/login", {"code": lost.code})[0] for _ in range(11)] == [401] * 10 + [429]
    assert pages.call("/api/login", {"code": found.code})[0] == 429
    assert {status_of(pages, "/login#wrong") for _ in range(21)} == {401, 429}
    assert {pages.call("/api/me", key="wrong")[0] for _ in range(21)} == {401, 429}
    assert pages.sign_in(found.send("login")).is_signed_in


def test_an_invitation_is_given_again_only_until_it_is_used(pages, ann):
    first = ann.send("invite sam web")
    sam = pages.invited(ann, "sam")
    assert status_of(pages, first) == 401 and "/login#" not in ann.send("invite sam web")
    sam.send("logout")
    assert "/login#" not in ann.send("invite sam web")


def test_an_inviter_who_opens_the_link_first_keeps_nothing_and_the_game_is_not_the_friends(pages, ann):
    inviter = pages.invited(ann, "sam")
    ann.send("start")
    inviter.send("buy 1")
    seat_link, spare, handed_on = inviter.send("seat"), inviter.send("login"), inviter.send("login")
    assert pages.call("/login/look", {"token": token_in(handed_on)})[1]["in_doubt"]
    sam = pages.sign_in(handed_on, first_time=True)
    assert not inviter.is_signed_in and status_of(pages, spare) == 401
    assert pages.call("/api/login", {"code": inviter.code})[0] == 401
    assert pages.call("/api/seat", key=seat_link.partition("#")[2])[0] == 401
    play_out(pages.world.table(), {"ann": ann, "sam": sam})
    assert "not finished a game" in sam.send("stats")
    sam.send("rematch")
    play_out(pages.world.table(), {"ann": ann, "sam": sam})
    assert pages.world.table().record.rated and "SimCapitalism" in sam.send("stats")


def test_a_signed_in_member_takes_an_invitation_as_themselves_but_not_their_own(make_pages):
    pages = make_pages(channels=("#table", "#other"))
    ann, bob = pages.world.enter("ann"), pages.world.enter("bob", channel="#other")
    ann.send("start")
    bob.send("start cities")
    sam, bobs = pages.invited(ann, "sam"), pages.sign_in(bob.send("login"))
    body = {"token": token_in(bob.send("invite sammy web")), "as_myself": True}
    assert pages.call("/api/login", body, bobs.key, **PAGE)[0] == 403
    assert pages.call("/api/login", body, sam.key, **PAGE) == (200, {"name": "sam"})
    assert set(sam.games) == {1, 2} and pages.world.table(2).record.name_of(1) == "sam"
    assert "Which" in sam.send("start startups") and "opens" in sam.send("start startups", channel="#other")


def test_invitations_are_limited_and_can_be_turned_off(make_pages):
    pages = make_pages(web={"invitations_per_day": 2})
    ann = pages.world.enter("ann")
    ann.send("start cities pace=daily")
    sam, unused = pages.invited(ann, "sam"), ann.send("invite kim web")
    pages.restart()
    pages.world.wait(3)
    assert "2 new members a day" in ann.send("invite lee web")
    settings = pages.world.settings
    pages.world.bot.reload(settings.model_copy(update={"web": settings.web.model_copy(update={"guests": False})}))
    assert status_of(pages, unused) == 403 and "no guests" in sam.send("invite lee web")
    assert sam.call("/api/seat?game=1")[0] == 200


def test_an_admins_link_gives_the_record_and_open_games_but_no_secret(make_pages):
    pages = make_pages(admins=["root!*@*"])
    ann, root = pages.world.enter("ann", "root")
    ann.send("start rounds=1")
    lost = pages.invited(ann, "sam")
    ann.send("start")
    play_out(pages.world.table(), {"ann": ann, "sam": lost})
    ann.send("start cities sam")
    ann.send("start simcapitalism sam")
    assert "/login#" not in ann.send("admin login sam")
    found = pages.sign_in(root.send("admin login sam"))
    assert not lost.is_signed_in and "SimCapitalism" in found.send("stats")
    assert [found.call(f"/api/seat?game={number}")[0] for number in (2, 3)] == [200, 404]
    assert "admins" in pages.sign_in(root.send("login")).send("admin login ann")


def test_two_who_become_one_keep_their_browsers(pages, ann):
    sam = pages.invited(ann, "sam")
    on_irc = pages.world.enter("samuel")
    other = pages.sign_in(on_irc.send("login"))
    on_irc.send(f"rejoin {sam.code}")
    assert sam.games == other.games != {}
    ann.send("start")
    assert "bid" in "\n".join(on_irc.private[-4:])


def test_forgetting_a_member_takes_their_browsers_and_their_trace_in_those_they_invited(pages, ann, tmp_path):
    sam = pages.invited(ann, "sam")
    sam.subscribe("a-device")
    kim, own_id = pages.invited(sam, "kim"), pages.world.referee.members.called("sam")[0].id
    sam.send("leave", request="r")
    pages.world.crash()
    forget(path := pages.world.settings.database.path, "sam", True, tmp_path / "backups")
    stored = b"".join(each.read_bytes() for each in path.parent.glob("gm.sqlite3*"))
    assert b"a-device" not in stored and own_id.encode() not in stored
    pages.restart()
    assert kim.is_signed_in and not sam.is_signed_in and pages.call("/api/login", {"code": sam.code})[0] == 401


@pytest.mark.parametrize("is_former_lost", [False, True])
def test_a_restore_brings_back_no_sign_in(pages, ann, tmp_path, is_former_lost):
    world, backup = pages.world, tmp_path / "backup"
    ended, invitation = pages.sign_in(ann.send("login")), ann.send("invite sam web")
    path = world.settings.database.path
    world.connection.exec_driver_sql("VACUUM INTO ?", (str(backup),))
    world.connection.commit()
    world.wait(20, step=20)
    ann.send("logout")
    sam = pages.sign_in(invitation)
    world.crash()
    for each in path.parent.glob("gm.sqlite3*") if is_former_lost else ():
        each.unlink()
    restore(path, backup)
    pages.restart()
    world.wait(3)
    assert not ended.is_signed_in and status_of(pages, invitation) == 401
    assert sam.is_signed_in != is_former_lost and "/login#" not in ann.send("invite sam web")
