"""Talk on a phone's page."""

from playwright.sync_api import expect

from tests.support.browser import faults_of_access

PLACES = """() => [...document.querySelectorAll("button, input, select, #panels")]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.id, ...Object.values(each.getBoundingClientRect().toJSON()).map(Math.round)])"""


def test_talk_is_read_and_written_on_a_phone_and_a_new_line_moves_no_control(site, page):
    ann, bob = site.enter("ann", "bob")
    ann.exchange("start bob pace=daily")
    page.goto(site.link_from(ann))
    expect(page.locator("#own-clock time")).not_to_be_empty(timeout=30_000)
    places = page.evaluate(PLACES)
    bob.exchange("say <i>shall</i> we split the art?")
    expect(page.locator("#talk-news")).to_have_text("bob: <i>shall</i> we split the art?")
    expect(page.locator("#talk-unread")).to_have_text("1")
    assert page.evaluate(PLACES) == places

    page.locator("#talk-toggle").click()
    expect(page.locator("#talk-unread")).to_be_empty()
    page.get_by_label("Who will read it").select_option(label="Whisper to bob")
    page.get_by_label("Your words").fill("yes; I will bid 12")
    places = page.evaluate(PLACES)
    for text in ("w" * 300, "or the food"):
        bob.exchange(f"tell ann {text}")
    expect(page.locator("#talk-lines li").last).to_contain_text("bob whispers: or the food")
    expect(page.locator("#talk-lines li").last).to_be_in_viewport()
    assert page.evaluate(PLACES) == places and not faults_of_access(page)
    page.get_by_label("Your words").press("Enter")
    bob.expect("yes; I will bid 12")
    expect(page.get_by_label("Your words")).to_be_empty()

    page.get_by_label("Ignore someone").select_option(label="Ignore bob")
    expect(page.locator("#talk-lines li")).to_have_count(1)
    assert "bid 12" not in " ".join(bob.public)
