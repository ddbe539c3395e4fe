"""Playing by tapping, on a phone."""

import re
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE, hidden_or_overrunning
from tests.support.relay import Relay
from tests.support.servers import Nginx

expect.set_options(timeout=30_000)
SHORT_GAMES = {
    "simcapitalism": "rounds=2",
    "technopoly": "",
    "startups": "rounds=2",
    "cities": "rounds=2",
    "titanomachia": "rounds=2",
}


def tap_something(page, rng):
    """One move, by a marked square or a button, with its confirmation if it has one."""
    position = page.locator("#controls").get_attribute("data-position")
    squares, buttons = page.locator("svg .tappable"), page.locator("#controls .prompt .go:visible")
    if squares.count() and (rng.random() < 0.5 or not buttons.count()):
        squares.nth(rng.randrange(squares.count())).click()
        page.locator("#chosen .go").first.click()
    else:
        done = buttons.filter(has_text=re.compile("done|end|pass|finish", re.IGNORECASE))
        (done.first if done.count() and rng.random() < 0.5 else buttons.nth(rng.randrange(buttons.count()))).click()
    if page.locator("#chosen .confirm").count():
        page.wait_for_timeout(400)  # it ignores the second tap of a double one
        page.locator("#chosen .confirm").click()
    changed = f'#controls:not([data-position="{position}"]), #controls[data-playing=""], #reply.refused, #reply .go'
    expect(page.locator(changed).first).to_be_attached()
    if page.locator("#reply .go").count():
        page.locator("#reply .go").click()


def awaits_a_move(page):
    expect(page.locator('#controls .prompt, #controls[data-playing=""]').first).to_be_attached()
    return page.locator("#controls .prompt").count() > 0


def faults_of_access(page):
    faults = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page).response["violations"]
        faults += [(scheme, each["id"], each["nodes"][0]["html"][:120]) for each in found]
    return faults


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_each_game_is_finished_by_tapping(site, page, game):
    (ann,) = site.enter("ann")
    ann.exchange(f"start {game} bots=1 {SHORT_GAMES[game]}")
    page.goto(site.link_from(ann))
    rng = Random(0)
    for number in range(200):
        if not awaits_a_move(page):
            break
        if number == 1:
            assert "Your turn" in page.title() and hidden_or_overrunning(page) == [] and faults_of_access(page) == []
        tap_something(page, rng)
    assert site.game()[0].result
    expect(page.get_by_role("link", name="Step through it")).to_be_in_viewport()


def test_irc_a_phone_and_a_guest_finish_a_game_through_a_restart_behind_nginx(site, page, tmp_path):
    ann, bob = site.enter("ann", "bob")
    with Nginx(tmp_path, site.port) as nginx:
        front = f"http://127.0.0.1:{nginx.port}/play"
        ann.exchange("start rounds=2")
        bob.exchange("join")
        invitation = site.link_from(ann, "invite sam web").replace(site.address, front)
        guest, latecomer = (page.context.browser.new_page(viewport=PHONE) for _ in range(2))
        guest.goto(invitation)
        expect(guest.locator("main")).to_contain_text("You have a seat, as sam")
        latecomer.goto(invitation)
        expect(latecomer.locator("h1")).to_have_text("No seat here")
        assert "sam (guest)" in ann.exchange("start") + " ".join(ann.public)
        page.goto(site.link_from(bob).replace(site.address, front))
        for round_number in (1, 2):
            for each in (page, guest):
                expect(each.locator(".prompt")).to_contain_text(f"Round {round_number}/2")
                expect(each.locator("#connection")).to_be_empty()
                each.locator('[data-command="done"]').focus()
                each.keyboard.press("Enter")
                if each.locator("#chosen .confirm").count():
                    each.wait_for_timeout(400)
                    each.keyboard.press("Enter")
                expect(each.locator(".prompt")).to_have_count(0)
            if round_number == 1:
                site.bot.restart()
            ann.exchange("done")
        expect(guest.get_by_role("link", name="Step through it")).to_be_visible()
        assert not site.game()[0].rated and site.verify()
        assert page.request.get(f"{front}/metrics").status == 403
        for path in ("/", "/games/1", "/rules/cities", "/players/ann"):
            page.goto(front + path)
            assert faults_of_access(page) == [] and hidden_or_overrunning(page) == [], path


def test_a_stalled_stream_is_noticed_and_mended(site, page):
    (ann,) = site.enter("ann")
    ann.exchange("start bots=1")
    with Relay(site.port) as relay:
        page.clock.install()
        page.goto(site.link_from(ann).replace(str(site.port), str(relay.port), 1))
        expect(page.locator(".prompt")).to_contain_text("Round 1/10")
        relay.flowing.clear()
        ann.exchange("done")
        page.clock.fast_forward(21_000)
        expect(page.locator("#connection")).to_contain_text("No connection")
        relay.flowing.set()
        expect(page.locator(".prompt")).to_contain_text("Round 2/10")
