"""What the pages hold, with no server and no browser."""

import itertools
import re
from random import Random

import pytest

from gm_bot.api import Blank, LegalMove
from gm_bot.commands.catalogue import COMMANDS
from gm_bot.referee.results.replays import Replays
from gm_bot.web import club_pages, pages
from gm_bot.web.seat import controls, desk, documents
from gm_bot.web.templating import iso_time


def laid_out(items):
    return [(each.label, laid_out(each.items)) if isinstance(each, controls.Menu) else each.label for each in items]


def desk_of(table, name):
    return desk.desk_of(table, table.seat_named(name), "0-0")


def mover_at(table):
    return table.record.name_of(next(iter(table.prompts.values())).seat)


def every_button(items):
    for each in filter(None, items):
        yield from every_button(each.items) if isinstance(each, controls.Menu) else [each]


def test_choices_that_are_written_by_hand_fold_by_their_word_and_keep_their_values():
    bid = LegalMove("bid 3", "Bid", pattern="bid {}", blanks=[Blank("Amount", low=1, high=5)])
    roads = [LegalMove(f"build a{rank}", f"a{rank}", square=f"a{rank}") for rank in range(3)]
    choices = [bid, *roads, LegalMove("build all", "All"), LegalMove("done", "Done")]
    main, *_ = buttons = controls.buttons_for(choices, "1-0", lambda _: "", lambda _: False)
    assert laid_out(controls.beside(main, buttons, "")) == [("Build", ["All", "a0", "a1", "a2"]), "Done"]
    assert [value for _, value in main.fields] == ["3"]


@pytest.mark.parametrize(
    "start",
    [
        "simcapitalism bob cy",
        "technopoly bob cy variant=house",
        "startups bob cy variant=house",
        "cities bob cy",
        "titanomachia bob variant=original",
    ],
)
def test_every_choice_has_a_button_that_says_what_it_does_and_nothing_says_what_to_type(world, start):
    ann, *_ = world.enter("ann", "bob", "cy")
    ann.send(f"start {start}")
    table, positions = world.table(), itertools.count()
    words = "|".join({*table.forms, *COMMANDS.by_word})
    typed = re.compile(rf'"(?:{words})\b[^"]*"|\b(?:[Tt]ype|[Ss]end|[Ss]ay) "')

    def check():
        for prompt in list(table.prompts.values())[:1]:
            seat, laid = prompt.seat, desk_of(table, table.record.name_of(prompt.seat))
            items = [item for each in (*laid.turn, *laid.offers) for item in (each.main, *each.items)]
            buttons = list(every_button([*items, *laid.standing]))
            reached = {(each.choice.form, each.choice.preview) for each in buttons}
            assert reached >= {(each.form, each.preview) for each in table.match.choices_of(seat)}
            assert len({each.key for each in buttons}) == len(buttons) and all(preview for _, preview in reached)
            assert not any(each.acts for each in buttons if each.choice.form.consequence in ("accepts", "attacks"))
            tips = table.rules.lessons(table.match.view(seat), prompt).values()
            texts = [table.match.question(prompt), *tips, *(preview for _, preview in reached)]
            assert not list(filter(typed.search, texts))
        return next(positions) == 25

    world.play_out(until=check)
    assert not [text for each in world.storage.journal(1) for _, text in each.lines if typed.search(text)]


def test_a_titan_comes_before_its_order_and_no_form_opens_on_a_shot_at_oneself(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start titanomachia bob titans=2")
    for user in (ann, bob):
        user.send("bid 0")
    table = world.table()
    (turn,) = desk_of(table, mover_at(table)).turn
    assert [each.label for each in turn.items][:2] == ["Titan 1", "Titan 2"]
    assert {"Move", "Scan", "Fire"} <= {each.label for each in turn.items[0].items}
    seat = table.seat_named(mover_at(table))
    own = {at for titan in table.match.view(seat).field.titans_of(seat) for at in titan.squares.values()}
    shots = [each for each in every_button(turn.items) if each.choice.form.word == "fire"]
    assert not own & {value for each in shots for _, value in each.fields}
    assert all(each.choice.harm and not each.acts for each in shots if each.choice.square in own)


def test_an_offer_leaves_a_waiting_players_form_where_it_was(world):
    users = world.enter("ann", "bob")
    users[0].send("start technopoly bob variant=house")
    table = world.table()
    mover, waiting = sorted(users, key=lambda user: user.nick != mover_at(table))
    before = [(each.label, each.key) for each in desk_of(table, waiting.nick).standing]
    mover.send(f"trade {waiting.nick} get card")
    after = desk_of(table, waiting.nick)
    assert before and [(each.label, each.key) for each in after.standing] == before
    assert "Counter" in [each.label for each in after.offers[0].items]


def test_the_two_readings_of_the_dice_are_two_buttons(world):
    ann, _ = world.enter("ann", "bob")
    ann.send("start cities bob")
    table = world.table()
    world.play_out(until=lambda: table.match.state.phase == "pick")
    (turn,) = desk_of(table, mover_at(table)).turn
    assert [len(each.squares) for each in (turn.main, *turn.items)] == [4, 4]


def test_moves_that_need_no_prompt_are_in_the_json_and_on_the_page(trio, world):
    trio[0].send("bid none; buy 1")
    table = world.table()
    anytime = documents.seat_json(table, table.seat_named("ann"))["anytime"]
    assert "buy 2" in [each["command"] for each in anytime] and all(each["preview"] for each in anytime)
    assert "Buy" in [each.label for each in desk_of(table, "ann").standing]


def test_a_replay_shows_the_secrets_of_each_step_but_only_once_the_game_is_over(make_world):
    world = make_world(web={"enabled": True})
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob rounds=2")
    table, replays = world.table(), Replays()
    contract, least = next(iter(table.match.view(0).affordable().items()))
    ann.send(f"bid {contract} {least + 2}; buy 0")
    bob.send(f"bid {contract} {least}; buy 0")
    cash, step = [table.match.view(seat).mine.cash for seat in (0, 1)], pages.last_step(world.storage, table)
    assert replays.of(table, world.storage) is None
    assert f"{least} on {contract}" not in pages.game_page(world.storage, table, step).partition("<footer")[0]
    world.play_out()
    replay = replays.of(table, world.storage)
    while not replay.has_reached(table.steps):
        replay.go_on()
    page = pages.game_page(world.storage, table, step, replay)
    assert all(f"{each} cash" in page for each in cash) and "+ cash" not in page
    assert f"{least} on {contract} (" in page and "only bob" in page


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
