import subprocess
import sys
import time

import pytest

from tests.support.programs import ROOT, clean_environment, wait_until
from tests.web.test_routes import next_event


@pytest.fixture
def seats(site):
    ann, bob = site.enter("ann", "bob")
    ann.exchange("start bob rounds=2")
    return ann, bob, site.link_from(ann)


def test_irc_and_the_api_are_one_seat(site, seats):
    ann, bob, link = seats
    bob.expect('"seat" gives you a link')
    status, seat = site.call(link)
    (prompt,) = seat["prompts"]
    assert (status, seat["game"], seat["seat"], seat["result"]) == (200, "simcapitalism", 0, None)
    assert {"command": "done"}.items() <= next(each for each in prompt["choices"] if each["command"] == "done").items()
    status, answer = site.move(link, "buy 2")
    assert status == 200 and "you buy 2 factories" in answer["lines"][0] and ann.expect("you buy 2 factories")
    ann.exchange("buy 1")
    assert "You buy 1 factory" in " ".join(site.move(link, "status")[1]["lines"])
    assert link.partition("#")[2].encode() not in b"".join(
        path.read_bytes() for path in site.bot.database.parent.rglob("*") if path.is_file()
    )


def test_no_move_is_made_twice_or_in_the_wrong_round(site, seats):
    _, bob, link = seats
    first = site.call(link)[1]["prompts"][0]["id"]
    assert [site.move(link, text, first)[0] for text in ("buy 1", "buy 1", "buy 9", "done")] == [200, 409, 422, 200]
    bob.exchange("done")
    assert site.move(link, "buy 2", first)[0] == 409


def test_bad_tokens_and_bodies_are_refused(site, seats):
    *_, link = seats
    for body, status in ((b"{", 400), (b"[]", 400), (b'{"text": 5}', 400), (b"[" * 4000, 400), (b" " * 5000, 413)):
        assert site.call(link, "/api/seat/commands", body)[0] == status
    assert site.call(link, **{"Sec-Fetch-Site": "cross-site"})[0] == 403 and site.status("/api/seat") == 401
    guesses = [site.call(f"#1x{number:032x}")[0] for number in range(25)]
    assert (guesses[0], guesses[-1], site.call(link)[0]) == (401, 429, 200)


def test_a_token_is_voided_by_a_new_one_by_being_shown_and_by_a_handover(site, seats):
    ann, _, first = seats
    second = site.link_from(ann)
    assert site.call(first)[0] == site.call(second)[0] == 200
    third = site.link_from(ann, "seat new")
    assert [site.call(link)[0] for link in (first, second, third)] == [401, 401, 200]
    ann.say("#table", f"look: {third}")
    ann.expect("no longer works")
    fourth = site.link_from(ann)
    site.enter("dee")
    ann.exchange("changenick ann dee")
    assert site.call(third)[0] == site.call(fourth)[0] == 401


def test_a_seats_stream_and_json_say_nothing_of_a_rivals_secret_move(site, seats):
    ann, bob, link = seats
    wait_until(lambda: site.call(link)[1]["prompts"][0]["deadline"], "the clock to start")
    before = site.call(link)
    with site.open("/seat/events", headers={"Authorization": f"Bearer {link.partition('#')[2]}"}) as stream:
        assert "Round 1/2" in next_event(stream)
        bob.exchange("buy 2")
        bob.exchange("undo; buy 1")
        assert site.call(link) == before
        time.sleep(0.3)  # longer than a feed gathers changes, so that an event for those moves would come first
        ann.exchange("buy 2")
        assert "you buy 2 factories" in next_event(stream)


def test_a_page_in_view_spares_irc_its_private_lines_until_it_is_hidden(site, seats):
    ann, bob, link = seats
    site.call(link, "/seat/presence", {"in_view": True, "prompts": [site.call(link)[1]["prompts"][0]["id"]]})
    told = ann.catch_up() + 1
    site.move(link, "done")
    bob.exchange("done")
    ann.expect_public("Round 2/2")
    assert len(ann.private) == told
    site.call(link, "/seat/presence", {"in_view": False})
    ann.expect("Round 2/2")


def test_the_example_program_plays_on_while_irc_is_down(site):
    (ann,) = site.enter("ann")
    ann.exchange("start bots=1 rounds=2")
    link = site.link_from(ann)
    site.server.stop()
    wait_until(lambda: site.status("/healthz") == 503, "the link to drop")
    command = [sys.executable, ROOT / "examples" / "player.py", link]
    played = subprocess.run(command, capture_output=True, text=True, timeout=60, env=clean_environment(no_proxy="*"))
    assert "Result: {'winners'" in played.stdout, played.stderr
    site.verify()


def test_guests_can_be_turned_off(make_world):
    ann = make_world(web={"enabled": True, "guests": False}).enter("ann")
    assert "takes no guests" in ann.send("start; invite sam web")
