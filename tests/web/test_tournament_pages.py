"""A tournament from the home page: the real bot, in Chromium."""

import re

from playwright.sync_api import expect

from tests.web.test_home_page import SMALL_PHONE, look_at, tap


def test_a_phone_sets_one_up_plays_it_from_round_to_round_and_takes_a_holiday(site, browser):
    ann, bob = site.enter("ann", "bob")
    page, watcher = (browser.new_context(viewport=SMALL_PHONE).new_page() for _ in range(2))
    page.goto(re.search(r"http\S+/login#\w+", ann.ask("login", "/login#"))[0])
    page.get_by_role("button", name="Sign in as ann").click()
    page.get_by_role("link", name="Go to my games").click()
    page.get_by_text("A new tournament or season").click()
    form = page.locator("[data-organises]")
    form.get_by_label("Its name").fill("cup")
    form.get_by_label("Game", exact=False).first.select_option("simcapitalism")
    form.locator("[name=rounds]").select_option("2")
    form.locator("[name=pace]").select_option("daily")
    look_at(page, "organising")
    tap(page, "Set it up")
    tap(page, "Close")
    tap(page, "Join cup")
    tap(page, "Close")
    bob.exchange("tournament join cup")
    watcher.goto(f"{site.address}/tournaments/cup")
    look_at(watcher, "tournament-open")
    look_at(page, "entered")
    tap(page, "Begin now")
    tap(page, "Begin now")
    tap(page, "Close")

    page.locator("#holiday select").select_option("3")
    tap(page, "Begin it now")
    tap(page, "Close")
    assert "on holiday until" in bob.ask("status", "holiday")
    look_at(page, "holiday")
    page.locator("a.awaited").click()
    expect(page.locator("#players")).to_contain_text("on holiday")
    bob.exchange("resign confirm")
    expect(page.get_by_role("link", name="Go to game 2")).to_be_visible(timeout=40_000)
    look_at(page, "next-round")
    page.get_by_role("link", name="Go to game 2").click()
    expect(page.locator("h1")).to_contain_text("game 2 of cup")
    bob.exchange("resign confirm")
    expect(watcher.locator("#stage")).to_contain_text("Won by ann")
    look_at(watcher, "tournament")
