"""What the pages hold, with no server and no browser."""

from random import Random

import pytest

from gm_bot.api import Blank, LegalMove
from gm_bot.web import club_pages, pages
from gm_bot.web.seat import controls, documents
from gm_bot.web.templating import iso_time


def laid_out(*choices):
    return [
        (item.label, [each.choice.command for each in item.buttons])
        if isinstance(item, controls.Menu)
        else item.choice.command
        for item in controls.arranged(choices)
    ]


def test_a_few_choices_are_all_shown_and_many_fold_by_their_word():
    done, amount = LegalMove("done", "Done"), Blank("Amount", low=1, high=5)
    bid = LegalMove("bid 1", "Bid", pattern="bid {}", blanks=[amount])
    swap = LegalMove("swap 1 2", "Swap", pattern="swap {} {}", blanks=[amount, amount])
    roads = [LegalMove(f"build a{rank}", "Road", square=f"a{rank}") for rank in range(9)]
    assert laid_out(bid, done) == ["bid 1", "done"] and laid_out(swap) == [("Swap", ["swap 1 2"])]
    assert laid_out(*roads, LegalMove("build all", "All"), bid, done) == [
        ("Build", ["build all", *(each.command for each in roads)]),
        ("Bid", ["bid 1"]),
        "done",
    ]


@pytest.mark.parametrize(
    ("start", "one_world", "other_world"),
    [
        ("simcapitalism bob cy", ["status", "status"], ["buy 2", "undo; buy 1"]),
        ("simcapitalism bob cy", ["buy 0; done"], ["buy 2; done"]),
        ("titanomachia bob", ["bid 0"], ["bid 7"]),
        ("titanomachia bob variant=original", ["status", "ready"], ["use atlas", "ready"]),
    ],
)
def test_twin_worlds_give_a_seat_the_same_page_json_and_moments(make_world, monkeypatch, start, one_world, other_world):
    """A stream sends only when the signature changes."""

    def seen_by_ann_and_bob(bobs_commands):
        monkeypatch.setattr("secrets.token_bytes", Random(0).randbytes)
        world = make_world()
        ann, bob, _ = world.enter("ann", "bob", "cy")
        ann.send(f"start {start}")
        table, seen = world.table(), {"ann": [], "bob": []}
        for command in bobs_commands:
            bob.send(command)
            for name, moments in seen.items():
                seat = table.record.names_at(table.record.entries).index(name)
                page = documents.seat_part(world.storage, table, seat)
                moments.append((page, documents.seat_json(table, seat), documents.signature(table, seat)))
        return seen

    one, other = seen_by_ann_and_bob(one_world), seen_by_ann_and_bob(other_world)
    assert one["ann"] == other["ann"] and one["bob"] != other["bob"]


def test_the_countdown_in_trading_is_the_time_that_chat_gives(world):
    ann, *_ = world.enter("ann", "bob", "cy")
    ann.send("start cities bob cy")
    table = world.table()
    world.play_out(until=lambda: table.match.state.phase == "trade")
    world.wait(20, step=10)
    timer = next(clock for clock in table.record.clocks.values() if clock.seat is None)
    timer.deadline = table.now() + 25  # sooner than any player's own
    deadlines = {each["deadline"] for each in pages.game_json(world.storage, table)["awaited"]}
    seat = next(iter(table.prompts.values())).seat
    deadlines |= {each["deadline"] for each in documents.seat_json(table, seat)["prompts"]}
    assert deadlines == {iso_time(timer.deadline)} and "25 s left" in ann.send("status")


def test_finished_games_are_listed_by_when_they_ended(make_world):
    world = make_world(web={"enabled": True})
    ann, _, cy, _ = world.enter("ann", "bob", "cy", "dee")
    ann.send("start bob")
    cy.send("start dee")
    for player in (cy, ann):
        world.wait(2)
        player.send("resign confirm")
    page = club_pages.index(world.bot.site, None, "", "")
    assert page.index("SimCapitalism, game 1") < page.index("SimCapitalism, game 2")
