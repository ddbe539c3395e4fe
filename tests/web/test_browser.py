import itertools
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import hidden_or_overrunning

expect.set_options(timeout=30_000)
# In one call, since the stream may replace the entry between two.
PLACE_OF_ROUND_6 = """(scrolls) => {
    const entry = [...document.querySelectorAll("#log li")].find((each) => each.textContent.includes("Round 6/12"));
    if (scrolls) entry.scrollIntoView({ block: "center" });
    return entry.getBoundingClientRect().y;
}"""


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
    page.evaluate("window.neverReloaded = true")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=3$"))
    page.get_by_label("Go to a round").select_option(label="Round 2/2")
    expect(page.locator("#latest")).to_contain_text("ann +2")
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.locator("#latest")).to_be_in_viewport()
    assert page.evaluate("window.neverReloaded")


def test_every_game_is_drawn_and_fits_a_phone(site, page):
    ann, bob = site.enter("ann" + "W" * 27, "bob_the_tenth")
    for number, game in enumerate(["simcapitalism", "technopoly", "startups", "cities", "titanomachia"], 1):
        ann.exchange(f"start {game} {bob.nick}")
        moves = itertools.count()
        site.play(until=lambda _match, moves=moves: next(moves) == 12, game_id=number)
        page.goto(f"{site.address}/games/{number}")
        expect(page.locator(".picture").first).to_be_visible()
        assert hidden_or_overrunning(page) == [], game
        assert not re.search("[\ue000-\ue1ff\x02\x03]", page.content())
        expect(page.locator("#latest")).to_be_in_viewport()
        if number > 1:
            page.goto("about:blank")  # once is enough to see a page load itself again at the end
        ann.exchange("abort")
        bob.exchange("abort")
        if number == 1:
            expect(page.locator(".stepper")).to_be_visible()
        assert "Step through the game" in site.get(f"/games/{number}")


@pytest.mark.parametrize("page", ["own clock"], indirect=True)
def test_the_front_page_is_live_in_any_number_of_tabs_and_a_dead_bot_is_noticed(site, page):
    (ann,) = site.enter("ann")
    page.goto(site.address)
    tabs = [page]
    for _ in range(6):
        with page.expect_popup() as opened:  # it shares its opener's process, which is cheaper than another
            page.evaluate("void open(location.href)")
        tabs.append(opened.value)
        expect(opened.value.locator("#live")).to_contain_text("No game is on")
    expect(page.locator("main")).to_contain_text("#table")
    ann.exchange("start bots=1")
    for tab in tabs:
        expect(tab.locator("#live")).to_contain_text("Game 1")
    for tab in tabs[1:]:
        tab.close()
    page.clock.set_system_time(time.time() + 90)
    page.goto(f"{site.address}/games/1")
    expect(page.locator(".deadline").first).to_have_text(re.compile(r"^(2:[345]\d|3:00)$"))
    site.bot.kill()
    expect(page.locator("#connection")).to_contain_text("No connection")
    expect(page.locator(".deadline").first).to_be_hidden()
    site.bot.start()
    expect(page.locator("#connection")).to_be_empty()


def test_the_log_stays_under_its_reader_and_a_pause_and_a_secret_channel_are_explained(site, page):
    site.bot.kill()
    ann, bob = site.enter("ann", "bob")  # first in the channel, so that ann may set its modes
    site.bot.start()
    ann.exchange("start bob rounds=12")
    for _ in range(9):
        ann.exchange("done")
        bob.exchange("done")
    page.set_viewport_size({"width": 360, "height": 400})
    page.goto(f"{site.address}/games/1")
    entry = page.locator("#log li", has_text="Round 6/12")
    expect(entry).to_contain_text(re.compile(r"^\d\d:\d\d"))
    place = page.evaluate(PLACE_OF_ROUND_6, True)
    assert 0 < place < 400
    ann.exchange("done")
    bob.exchange("done")
    expect(page.locator("#log")).to_contain_text("Round 11/12")
    assert abs(page.evaluate(PLACE_OF_ROUND_6, False) - place) < 2

    ann.send("MODE #table +m")
    ann.exchange("done")
    bob.exchange("done")
    expect(page.locator(".notice")).to_contain_text("#table")
    ann.send("MODE #table -m+s")
    ann.send("MODE #table +v gm")
    expect(page.locator("#connection")).to_contain_text("has become private")
