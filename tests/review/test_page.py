import re

from tests.review.playing import quick_game, reviewed, squander
from tests.review.test_review import hold_the_worker


def text_of(pages, path):
    response = pages.fetch(path)
    assert response.status == 200
    return response.content_text


def test_the_page_shows_progress_and_then_the_chart_the_moves_and_the_secrets(pages):
    world = pages.world
    ann, bob = world.enter("ann", "bob")
    squander(world, ann, bob)
    given = hold_the_worker(world)
    assert 'href="1?review"' in text_of(pages, "/games/1") and "playon 1 2" in text_of(pages, "/games/1?step=2")
    assert '<progress max="100" value="0"' in text_of(pages, "/games/1?review")
    world.wait(1)
    [(study, note, future)] = given
    note(0.4)
    assert '<progress max="100" value="40"' in text_of(pages, "/games/1?review.")
    future.set_result(study.run(note))
    world.wait(1)
    page = text_of(pages, "/games/1?review")
    assert len(re.findall(r'<polyline class="seat\d', page)) == 2 and page.count('class="place"') == 3
    assert 'href="1?step=1"' in page and 'data-plays-on="playon 1 1 ann">Play on from here as ann' in page
    assert re.search(r"<summary>Round 1/3</summary>.*?bob</span> was told:[^<]*buy 2 factories", page, re.DOTALL)


def test_strangers_take_only_what_is_spare_and_see_nothing_of_a_live_game(pages):
    world = pages.world
    ann, bob = world.enter("ann", "bob")
    for _ in range(4):
        quick_game(ann, bob)
    given = hold_the_worker(world)
    assert ["<progress" in text_of(pages, f"/games/{number}?review") for number in (1, 2, 3)] == [True, True, False]
    assert "after" not in ann.send("review 4")
    world.wait(1)
    assert [study.record.id for study, _, _ in given] == [4]
    ann.send("start oddpot bob; pick 3")
    page = text_of(pages, "/games/5?review")
    assert "is not over" in page and "pick" not in page and pages.fetch("/games/6?review").status == 404


def test_the_sealed_bid_that_closed_a_round_is_among_its_secrets(pages, monkeypatch):
    monkeypatch.setattr("gm_bot.review.study._Work._find_key_moves", lambda _work: None)
    ann, bob = pages.world.enter("ann", "bob")
    ann.send("start titanomachia ann bob; bid 3")
    bob.send("bid 2; resign confirm")
    reviewed(ann)
    [first] = re.findall(r"<summary>Round 1/8, bids.*?</details>", text_of(pages, "/games/1?review"), re.DOTALL)
    assert "ann</span> was told: You bid 3" in first and re.search(r"bob</span> was told:.*\b2\b", first)
