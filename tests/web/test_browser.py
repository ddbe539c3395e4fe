import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, chromium

expect.set_options(timeout=30_000)


@pytest.fixture
def page():
    with chromium() as browser:
        page, complaints = browser.new_page(viewport=PHONE), []
        page.on("console", lambda message: complaints.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        yield page
        assert not complaints


def test_a_move_on_irc_appears_without_a_reload_and_the_ended_game_steps_by_keyboard(site, page):
    ann, bob = site.enter("ann", "bob")
    ann.exchange("start bob rounds=2")
    page.goto(site.address)
    page.get_by_role("link", name="SimCapitalism").click()
    expect(page.locator(".deadline").first).to_have_text(re.compile(r"^\d:\d\d$"))
    page.evaluate("window.neverReloaded = true")
    ann.exchange("buy 2; done")
    bob.exchange("done")
    expect(page.locator("#log")).to_contain_text("ann +2")
    assert page.evaluate("window.neverReloaded")

    site.play()
    expect(page.get_by_role("link", name="Download the record")).to_be_visible()
    page.get_by_role("link", name="First step").click()
    expect(page.locator(".stepper")).to_contain_text("Step 1 of")
    page.wait_for_load_state()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".stepper")).to_contain_text("Step 2 of")


def test_every_game_is_drawn_and_fits_a_phone(site, page):
    ann, bob = site.enter("ann", "bob")
    for number, game in enumerate(["simcapitalism", "technopoly", "startups", "cities", "titanomachia"], 1):
        ann.exchange(f"start {game} bob")
        moves = itertools.count()
        site.play(until=lambda _match, moves=moves: next(moves) == 12, game_id=number)
        page.goto(f"{site.address}/games/{number}")
        expect(page.locator(".picture").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], game
        assert not re.search("[\ue000-\ue1ff\x02\x03]", page.content())
        ann.exchange("abort")
        bob.exchange("abort")
        expect(page.locator(".stepper")).to_be_visible()
