import re

from tests.support.browser import faults_of_access, hidden_or_overrunning


def test_a_worker_reviews_a_game_and_a_member_plays_on_from_its_page(site, page):
    ann, bob = site.enter("ann", "bob")
    ann.ask("start simcapitalism ann bob rounds=2 pace=off")
    site.play()
    page.goto(f"{site.address}/games/1")
    page.get_by_role("link", name="Review").click()
    page.get_by_role("progressbar").wait_for()
    assert "/games/1?review" in bob.ask("why did I lose?", "http")
    page.get_by_text("The moves that mattered most").wait_for()
    for summary in page.locator("summary").all():
        summary.click()
    assert faults_of_access(page) == hidden_or_overrunning(page) == []
    play_on = page.get_by_role("button", name="Play on from here").first
    play_on.click()
    assert "playon 1" in page.get_by_role("dialog").inner_text()
    page.goto(re.search(r"http\S+", ann.ask("login", "/login#"))[0])
    page.get_by_role("button", name="Sign in as ann").click()
    page.wait_for_url("**/home")
    page.goto(f"{site.address}/games/1")
    page.get_by_label("First step").click()
    page.locator('[data-plays-on="playon 1 1"]').click()
    page.wait_for_url("**/seat?game=2")
    page.get_by_role("heading", name="SimCapitalism (practice)").wait_for()
