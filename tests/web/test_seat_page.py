"""Playing by tapping, on a phone."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, faults_of_access, hidden_or_overrunning
from tests.support.relay import Relay
from tests.support.servers import Nginx

expect.set_options(timeout=30_000)
SHORT_GAMES = {  # the options, and the commands that bring the end nearer
    "simcapitalism": ("rounds=2", "done"),
    "technopoly": ("", "draw|pass|done"),
    "startups": ("rounds=2", "roll|pass|done"),
    "cities": ("rounds=2", "done"),
    "titanomachia": ("rounds=1", "done"),
}

# Waits for the page to settle, picks something to tap and says where it is: in one call, since calls are dear.
NEXT_TAP = """async ([which, hurry]) => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const position = () => document.getElementById("controls").dataset.position;
    const isSettled = () => !all("#desk[aria-busy]").length && (all("#desk.finished, #reply p, #chosen").length
        || (all(".prompt").length && position() !== window.answered));
    for (const until = Date.now() + 30000; !isSettled(); await new Promise((resolve) => setTimeout(resolve, 25))) {
        if (Date.now() > until) throw new Error(`stuck at: ${document.getElementById("desk").innerText}`);
    }
    if (all("#desk.finished").length) return null;
    const buttons = all("#tray :is(.go, .opens)");
    const targets = [
        all("#reply .go"),
        hurry ? buttons.filter((each) => new RegExp(`^(${hurry})`).test(each.dataset.command)) : [],
        which * 100 % 2 < 1 && !all(".picked, .confirm").length ? all(".marked") : [],
        buttons,
    ].find((each) => each.length);
    if (!targets) return { wait: true };
    const target = targets[Math.floor(which * targets.length)];
    target.scrollIntoView({ block: target.closest("#desk") ? "nearest" : "start" });
    const box = target.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + Math.min(20, box.height / 2);
    if (!target.contains(document.elementFromPoint(x, y))) throw new Error(`covered: ${target.outerHTML}`);
    window.answered = position();
    window.skew += 1000;
    return { x, y };
}"""
# Without this, taps that follow each other so fast would be taken for double ones.
UNHURRIED = "window.skew = 0; { const now = performance.now.bind(performance); performance.now = () => now() + skew; }"


def is_wholly_above_the_desk(page, selector):
    """In one call, since the stream may replace the element between two."""
    script = """(selector) => {
        const box = document.querySelector(selector).getBoundingClientRect();
        return box.top >= 0 && box.bottom <= document.getElementById("desk").getBoundingClientRect().top;
    }"""
    return page.evaluate(script, selector)


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_each_game_is_finished_by_tapping(site, page, game):
    (ann,) = site.enter("ann" + "W" * 27)
    options, to_the_end = SHORT_GAMES[game]
    ann.exchange(f"start {game} bots=1 level=easy {options}")
    page.add_init_script(UNHURRIED)
    page.goto(site.link_from(ann))
    expect(page).to_have_title(re.compile("Your turn"))
    assert hidden_or_overrunning(page) == [] and faults_of_access(page) == []
    expect(page.get_by_role("button", name="Hint")).to_be_in_viewport(ratio=1)
    rng = Random(0)
    for number in range(400):
        tap = page.evaluate(NEXT_TAP, [rng.random(), number > 8 and to_the_end])
        if tap is None:
            break
        page.wait_for_timeout(100) if "wait" in tap else page.mouse.click(**tap)
        assert number > 8 or hidden_or_overrunning(page) == []
    assert site.game()[0].result
    expect(page.get_by_role("link", name="Step through it")).to_be_in_viewport()


def test_a_double_tap_moves_once_and_a_costly_move_is_previewed_and_can_be_undone(site, page):
    (ann,) = site.enter("ann")
    ann.exchange("start bots=1 level=easy")
    page.add_init_script("window.now = 0; performance.now = () => now;")
    page.goto(site.link_from(ann))

    def tap(name, after_ms=1000):
        page.evaluate(f"now += {after_ms}")
        page.get_by_role("button", name=name, exact=True).tap()

    tap("Done")
    tap("Confirm: Done")
    expect(page.locator(".prompt")).to_contain_text("Round 2/10")
    tap("Done", after_ms=200)
    tap("Hint")
    expect(page.locator("#reply")).not_to_be_empty()
    assert site.game()[0].turn == "Round 2/10"
    tap("Buy…")
    expect(page.locator(".option", has_text="Buy 1 factory")).to_contain_text("10")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Buy…")).to_be_focused()
    tap("Undo")
    expect(page.locator(".prompt")).to_contain_text("Round 1/10")


def test_a_menu_marks_only_its_own_squares_and_keeps_them_in_sight(site, page):
    ann, bob = site.enter("ann", "bob")
    ann.exchange("start titanomachia bob")
    page.add_init_script(UNHURRIED)
    page.goto(site.link_from(ann))
    bob.exchange("bid 0")

    def tap(target):
        page.evaluate("skew += 1000")
        (page.get_by_role("button", name=target, exact=True) if isinstance(target, str) else target).tap()

    tap("More: Points")
    tap("Bid")
    tap(page.get_by_role("button", name="Confirm"))
    expect(page.locator("#log")).to_contain_text("pays 2")
    assert 0 < page.locator(".marked").count() < page.locator(".tappable").count() == 100
    tap("Move…")
    squares = page.locator("#chosen .go").evaluate_all("(all) => all.map((each) => each.dataset.square)")
    assert page.locator(".tappable").count() == len(set(squares))
    assert all(is_wholly_above_the_desk(page, f'svg [data-square="{each}"]') for each in (min(squares), max(squares)))
    assert faults_of_access(page) == []
    page.locator(f'svg [data-square="{squares[0]}"]').focus()
    page.keyboard.press("Enter")
    expect(page.locator("#chosen .go")).to_be_focused()
    page.keyboard.press("Enter")
    assert bob.expect_public(squares[0])
    tap("More")
    tap("Resign")
    tap("Yes: resign confirm")
    expect(page.locator("#desk")).to_contain_text("The game is over")


def test_irc_a_phone_and_a_guest_finish_a_game_through_a_restart_behind_nginx(site, browser, page, tmp_path):
    ann, bob = site.enter("ann", "bob")
    with Nginx(tmp_path, site.port) as nginx:
        front = f"http://127.0.0.1:{nginx.port}/play"
        ann.exchange("start rounds=2")
        bob.exchange("join")
        token = ann.ask("invite sam web", "/login#").partition("/login#")[2][:32]
        key = "#" + site.call("", "/api/login", {"token": token})[1]["key"]
        invitation = site.call(key, "/api/me/commands", {"text": "seat"})[1]["link"].replace(site.address, front)
        guest = browser.new_page(viewport=PHONE)
        guest.goto(invitation)
        expect(guest.locator("main")).to_contain_text("You have a seat, as sam")
        ann.exchange("start")
        ann.expect_public(r"sam \(web\)")
        page.goto(site.link_from(bob).replace(site.address, front))
        for round_number in (1, 2):
            for each in (page, guest):
                expect(each.locator(".prompt")).to_contain_text(f"Round {round_number}/2")
                expect(each.locator("#connection")).to_be_empty()
                each.locator('[data-command="done"]').focus()
                each.keyboard.press("Enter")
                if each.locator("#chosen .confirm").count():
                    each.keyboard.press("Enter")
                expect(each.locator(".prompt")).to_have_count(0)
            if round_number == 1:
                site.bot.restart()
            ann.exchange("done")
        expect(guest.get_by_role("link", name="Step through it")).to_be_visible()
        guest.close()
        assert site.game()[0].rated and site.verify()
        assert page.request.get(f"{front}/metrics").status == 403
        for path in ("/", "/games/1", "/rules/cities", "/players/ann"):
            page.goto(front + path)
            assert faults_of_access(page) == [] and hidden_or_overrunning(page) == [], path


@pytest.mark.parametrize("page", ["own clock"], indirect=True)
def test_a_move_can_be_typed_and_a_stalled_stream_is_noticed_and_mended(site, page):
    (ann,) = site.enter("ann")
    ann.exchange("start oddpot bots=1")
    with Relay(site.port) as relay:
        page.clock.install()
        page.goto(site.link_from(ann).replace(str(site.port), str(relay.port), 1))
        expect(page.locator(".turn")).to_contain_text("Round 1/3")
        page.get_by_role("button", name="More", exact=True).click()
        page.get_by_label("Any command").fill("pick 2")
        page.keyboard.press("Enter")
        expect(page.locator(".turn")).to_contain_text("Round 2/3")
        relay.flowing.clear()
        ann.exchange("pick 1")
        page.clock.fast_forward(21_000)
        expect(page.locator("#connection")).to_contain_text("No connection")
        relay.flowing.set()
        expect(page.locator(".turn")).to_contain_text("Round 3/3")
