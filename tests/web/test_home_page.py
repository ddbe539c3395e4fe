"""Signing in and the home page: the real bot, in Chromium."""

import json
import os
import re

from playwright.sync_api import expect

from tests.support.browser import faults_of_access, hidden_or_overrunning

SMALL_PHONE = {"width": 360, "height": 640}
NO_PUSH_SERVICE = """
    Object.defineProperty(Notification, "permission", { value: "default" });
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => key.length === 65 && {
        toJSON: () => ({ endpoint: "http://127.0.0.1:1/unknown", keys: { p256dh: "", auth: "" } }),
    };
"""


def look_at(page, name):
    """SCREENSHOTS names a folder for a picture of each."""
    assert not hidden_or_overrunning(page)
    if name in ("invited", "form", "link", "tournament") or os.environ.get("SCREENSHOTS"):  # axe is slow
        assert not faults_of_access(page)
    for scheme in ("dark", "light") if os.environ.get("SCREENSHOTS") else ():
        page.emulate_media(color_scheme=scheme)
        is_whole = not page.locator("dialog[open]").count()
        page.screenshot(path=f"{os.environ['SCREENSHOTS']}/{name}-{scheme}.png", full_page=is_whole)


def tap(page, name):
    page.wait_for_timeout(550)  # a button that has just moved takes no tap
    page.get_by_role("button", name=name, exact=True).last.click()


def test_a_friend_joins_by_a_tap_sets_up_games_and_signs_in_a_second_phone(site, browser):
    ann, complaints = site.enter("ann", "bob")[0], []
    ann.exchange("start rounds=1")
    link = re.search(r"http\S+/login#\w+", ann.ask("invite sam web", "/login#"))[0]
    page, second = (browser.new_context(viewport=SMALL_PHONE).new_page() for _ in range(2))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("console", lambda line: complaints.append(line.text) if "Content Security" in line.text else None)
    page.add_init_script(NO_PUSH_SERVICE)
    for each in (second, page):  # the first is as a mail scanner
        each.goto(link)
        expect(each.get_by_role("button", name="Join as sam")).to_be_visible()
    look_at(page, "invited")
    page.get_by_role("button", name="Join as sam").click()
    expect(page.locator("#code")).to_have_text(re.compile(r"\w{10}"))
    look_at(page, "code")
    page.get_by_role("link", name="Go to my games").click()
    expect(page.locator(".lobby")).to_contain_text("ann")
    assert not page.evaluate("document.cookie") and "gm-key" not in page.evaluate("JSON.stringify(localStorage)")
    page.get_by_role("button", name="Turn notices on").click()
    expect(page.locator("#answer")).to_contain_text("does not send to your browser's push service")
    page.get_by_role("button", name="Close").click()
    ann.exchange("start")
    expect(page.locator("a.awaited")).to_have_attribute("href", "seat?game=1")

    page.locator("summary", has_text="Startups").click()
    form = page.locator("[data-starts=startups]")
    form.get_by_label("House").check()
    form.get_by_text("More options").click()
    expect(form.locator("[data-option=deals]")).to_have_value("yes")
    form.locator("[data-option=rounds]").fill("7")
    page.keyboard.press("Enter")  # which must begin nothing
    look_at(page, "form")
    tap(page, "Open a table")
    expect(page.locator(".lobby")).to_contain_text("house rules, rounds=7")
    tap(page, "Invite")
    page.get_by_label("Their name").fill("kim")
    look_at(page, "invite")
    page.keyboard.press("Enter")
    expect(page.locator("#qr svg")).to_be_visible()
    look_at(page, "link")
    assert site.call("", "/login/look", {"token": page.locator("#link").input_value()[-32:]})[1]["name"] == "kim"
    page.get_by_role("button", name="Close").click()
    ann.exchange("start cities")
    expect(page.get_by_role("button", name="Join Cities")).to_be_visible()
    look_at(page, "home")

    tap(page, "Sign in another browser")
    expect(page.locator("#qr svg")).to_be_visible()
    second.goto(f"{site.address}/home")
    second.get_by_label("With your code, or a pasted link").fill(page.locator("#link").input_value())
    look_at(second, "sign-in")
    second.keyboard.press("Enter")
    expect(second.locator("#offer")).to_contain_text("Was that you?")
    look_at(second, "doubt")
    second.get_by_role("button", name="Yes, that was me").click()
    second.locator("#browsers button").first.click()
    second.locator("#answer").get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/login")

    second.locator("summary", has_text="Technopoly").click()
    tap(second, "Easy")
    second.wait_for_url("**/seat?game=4")
    manifest = json.loads(site.get("/home/static/manifest.json"))
    assert all(site.status(f"/home/static/{icon['src']}") == 200 for icon in manifest["icons"])
    assert second.evaluate("navigator.serviceWorker.ready.then((each) => each.scope)") == f"{site.address}/"
    assert not complaints
