"""Playing by tapping, on a phone."""

import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, faults_of_access, hidden_or_overrunning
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
    const moves = () => document.getElementById("controls").dataset.moves;
    const isSettled = () => !all("#desk[aria-busy]").length && (all("#desk.finished, .refused p").length
        || (all("#chosen, .prompt, .arrival").length && (all("#chosen").length || moves() !== window.answered)));
    for (const until = Date.now() + 30000; !isSettled(); await new Promise((resolve) => setTimeout(resolve, 25))) {
        if (Date.now() > until) throw new Error(`stuck at: ${document.getElementById("desk").innerText}`);
    }
    if (all("#desk.finished").length) return null;
    const buttons = all("#tray :is(.go, .item), .arrival");
    const targets = [
        all(".refused p, .gone").length ? all("#back") : [],
        all(".sends"),
        hurry ? buttons.filter((each) => new RegExp(`^(${hurry})`).test(each.dataset.command)) : [],
        hurry ? all("#tray .go, .arrival") : [],
        which * 100 % 2 < 1 && !all("#chosen .go").length ? all(".marked") : [],
        buttons,
    ].find((each) => each.length);
    const target = targets[Math.floor(which * targets.length)];
    target.scrollIntoView({ block: target.closest("#desk") ? "nearest" : "start" });
    const box = target.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + Math.min(20, box.height / 2);
    if (!target.contains(document.elementFromPoint(x, y))) throw new Error(`covered: ${target.outerHTML}`);
    window.answered = target.matches(".sends, [data-acts], form .go") ? moves() : null;
    return { x, y };
}"""
# Without this, taps that follow each other so fast would be taken for double ones.
UNHURRIED = (
    """addEventListener("click", ({ target }) => target.closest("button")?.removeAttribute("aria-disabled"), true)"""
)
PLACES = """() => [...document.querySelectorAll("#tray button, .tools button")].filter((each) => each.checkVisibility())
    .map((each) => [each.textContent, ...["x", "y"].map((axis) => Math.round(each.getBoundingClientRect()[axis]))])"""


def tap(page, name):
    """By the start of its words. Like a person, it waits until a button that has just come takes taps."""
    page.locator("#desk").get_by_role("button", name=re.compile(f"^{name}")).first.click()


def technopoly(site, page):
    """The page is that of the player whose turn it is. Returns them and their rival."""
    users = site.enter("ann", "bob")
    users[0].exchange("start technopoly bob variant=house")
    links = {user: site.link_from(user) for user in users}
    mover, rival = sorted(users, key=lambda user: not site.call(links[user])[1]["prompts"])
    page.goto(links[mover])
    expect(page.locator(".main")).to_be_enabled()
    return mover, rival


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
        place = page.evaluate(NEXT_TAP, [rng.random(), number > 8 and to_the_end])
        if place is None:
            break
        page.mouse.click(**place)
        assert number > 8 or hidden_or_overrunning(page) == []
    assert site.game()[0].result
    expect(page.get_by_role("link", name="Step through it")).to_be_in_viewport()


def test_a_signed_in_members_double_tap_moves_once_and_a_lost_reply_is_fetched_again(site, page):
    (ann,) = site.enter("ann")
    ann.exchange("start bots=1 level=easy")
    page.add_init_script("delete AbortSignal.timeout")
    token = ann.ask("login", "/login#").partition("/login#")[2][:32]
    page.goto(f"{site.address}/login#{token}")
    page.get_by_role("button", name="as ann").click()
    page.wait_for_url("**/home")
    page.goto(f"{site.address}/seat?game=1")
    tap(page, "Buy…")
    expect(page.get_by_role("button", name="Buy 1 factory")).to_contain_text("10")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Buy…")).to_be_focused()
    page.route("**/api/seat/commands*", lambda route: (route.fetch(), route.abort()), times=1)
    tap(page, "Done")
    page.get_by_role("button", name="Confirm: Done").dblclick()
    expect(page.locator(".prompt")).to_contain_text("Round 2/10")
    expect(page.locator("#desk")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("#reply")).to_be_empty()
    assert site.game()[0].turn == "Round 2/10" and page.locator(".changed").count()
    tap(page, "Hint")
    expect(page.locator("#chosen")).to_contain_text("I would do this")
    tap(page, "Back")
    tap(page, "Undo")
    tap(page, "Confirm: Undo")
    expect(page.locator(".prompt")).to_contain_text("Round 1/10")
    for name in ("More", "Resign", "Confirm: Resign", "Rematch"):
        tap(page, name)
    expect(page.locator("h1")).to_contain_text("game 2")


def test_an_offer_moves_no_button_a_refused_form_is_kept_and_a_name_is_only_a_name(site, page):
    mover, rival = technopoly(site, page)
    places = page.evaluate(PLACES)
    rival.exchange(f"trade {mover.nick} get card")
    expect(page.locator(".arrival")).to_contain_text(rival.nick)
    assert page.evaluate(PLACES) == places
    page.set_viewport_size(DESKTOP)
    places = page.evaluate(PLACES)
    page.locator(".arrival").click()
    tap(page, "Accept")
    rival.exchange("cancel")
    expect(page.locator("#reply")).to_contain_text("no longer open")
    expect(page.locator("#chosen .go")).to_be_disabled()
    tap(page, "Back")
    assert page.evaluate(PLACES) == places

    tap(page, "Trade")
    lists = page.locator("#chosen select")
    for box in page.locator("#chosen [type=number]").all():
        box.fill("0")
    for each in (lists.nth(1), lists.nth(3)):
        each.select_option("nothing")
    page.locator("#chosen .go").click()
    expect(page.locator("#reply.refused")).not_to_be_empty()
    expect(lists.nth(3)).to_have_value("nothing")
    tap(page, "Back")
    tap(page, "More")
    page.locator("#chosen").get_by_label("Any command").fill("invent")
    page.keyboard.press("Enter")
    tap(page, "Name it")
    page.locator("#chosen").get_by_label("Name", exact=True).fill("Dig and build unit 7")
    tap(page, "Name it: Dig")
    expect(page.locator(".card h3", has_text="Dig and build unit 7")).to_be_visible()


def test_an_order_marks_its_own_squares_and_its_outcome_is_drawn_before_it_is_given(site, page):
    ann, bob = site.enter("ann", "bob")
    ann.exchange("start titanomachia bob")
    page.goto(site.link_from(ann))
    ann.exchange("tips on")
    bob.exchange("bid 0")
    tap(page, "Bid…")
    page.locator("#chosen").get_by_label("Points", exact=True).fill("1")
    tap(page, "More: Points")
    tap(page, "Bid: 2")
    tap(page, "Confirm: Bid: 2")
    expect(page.locator("#log")).to_contain_text("pays 2")
    core = page.locator(".main").get_attribute("data-actor")
    assert is_wholly_above_the_desk(page, f'svg [data-square="{core}"]') and not page.locator(".tappable").count()
    tap(page, "Move…")
    squares = page.locator("#chosen [data-squares]").evaluate_all("(all) => all.map((each) => each.dataset.squares)")
    assert page.locator(".tappable").count() == len(set(squares))
    assert all(is_wholly_above_the_desk(page, f'svg [data-square="{each}"]') for each in (min(squares), max(squares)))
    assert faults_of_access(page) == []
    page.locator(f'svg [data-square="{squares[0]}"]').focus()
    page.keyboard.press("Enter")
    expect(page.locator("#chosen .go")).to_be_focused()
    expect(page.locator(".overlay .outcome")).to_have_count(3)
    page.keyboard.press("Enter")
    assert bob.expect_public(squares[0])
    expect(page.locator(f'svg [data-square="{squares[0]}"]')).to_have_class(re.compile("changed"))
    tap(page, "More")
    tap(page, "Resign")
    tap(page, "Confirm: Resign")
    expect(page.locator("#desk")).to_contain_text("The game is over")


def test_an_unused_guests_link_is_claimed_only_by_a_tap_and_an_old_browser_is_told_so(site, page):
    (ann,) = site.enter("ann")
    ann.exchange("start bots=1")
    link = site.link_from(ann)
    site.bot.kill()
    with closing(sqlite3.connect(site.bot.database)) as db, db:  # as release 1.1.0 left an invitation
        db.execute("UPDATE games SET record = json_set(record, '$.seats[0].is_unclaimed', json('true'))")
    site.bot.start()
    for _ in range(2):
        page.goto("about:blank")
        page.goto(link)
        expect(page.get_by_role("button", name="Take this seat")).to_be_visible()
    page.get_by_role("button", name="Take this seat").click()
    expect(page.locator(".prompt")).to_be_visible()
    assert (site.call(link)[0], site.call(page.url)[0]) == (401, 200)

    page.add_init_script("delete Element.prototype.replaceChildren")
    page.reload()
    expect(page.locator("#connection")).to_contain_text("too old")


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
                if each.locator("#chosen .sends").count():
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
        tap(page, "More")
        page.locator("#chosen").get_by_label("Any command").fill("pick 2")
        page.keyboard.press("Enter")
        expect(page.locator(".turn")).to_contain_text("Round 2/3")
        relay.flowing.clear()
        ann.exchange("pick 1")
        page.clock.fast_forward(21_000)
        expect(page.locator("#connection")).to_contain_text("No connection")
        relay.flowing.set()
        expect(page.locator(".turn")).to_contain_text("Round 3/3")
