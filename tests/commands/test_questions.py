"""Which table a line is for, and what `yes` is for."""

import re

import pytest

from tests.support.errands import Errands


def resigned(world):
    return [table.record.id for table in world.referee.tables if any(seat.left for seat in table.record.seats)]


def orders(world, number, seat=0):
    return [entry.action.name for entry in world.storage.journal(number) if entry.action and entry.action.seat == seat]


@pytest.fixture
def two_tables(world):
    """ann has moved in game 1, against bob, and has been named into game 2 by cy."""
    players = ann, _, cy = world.enter("ann", "bob", "cy")
    ann.send("start bob; buy 1")
    cy.send("start ann cy")
    return players


@pytest.mark.parametrize("answer", ["resign confirm", "yes", "as printed", "as printed, later"])
def test_a_confirmation_is_bound_to_its_table(world, two_tables, answer):
    ann = two_tables[0]
    printed = re.search(r'"([^"]*resign confirm)"', ann.send("game 2 resign"))[1]
    if answer.endswith("later"):
        ann.send("game 1 status")
    ann.send(printed if answer.startswith("as printed") else answer)
    assert resigned(world) == [2]


@pytest.mark.parametrize("answer", ["2", "game 2", "the game 2", "game 2 buy 2"])
def test_where_two_tables_could_take_an_order_the_bot_asks(world, two_tables, answer):
    ann = two_tables[0]
    assert "Which?" in ann.send("buy 2") and (len(orders(world, 1)), orders(world, 2)) == (1, [])
    ann.send(answer)
    assert (len(orders(world, 1)), len(orders(world, 2))) == (1, 1)


def test_an_order_that_is_too_dear_at_the_table_meant_does_not_go_to_the_other(world):
    ann, _, _ = world.enter("ann", "bob", "cy")
    ann.send("start bob")
    ann.send("start cy")
    kind = re.findall(r"\d (\w+) \(min", world.public)[-1]
    ann.send(f"game 2 bid {kind} 20")
    assert "Which?" in ann.send("buy 2") and orders(world, 1) == []


def test_every_command_in_a_prompt_works_as_printed_at_its_table(world, two_tables):
    ann = two_tables[0]
    prompt = next(line for line in reversed(ann.private) if line.startswith("[2]") and "(3 min)" in line)
    ann.send(re.findall(r'"((?:game 2 )?(?:bid|buy|done)[^"]*)"', prompt)[0])
    assert len(orders(world, 1)) == 1 and orders(world, 2)


def test_yes_to_a_vote_counts_at_the_table_of_the_vote(world):
    ann, bob = world.enter("ann", "bob")
    bob.send("start bots=1; buy 1")
    ann.send("start bob")
    ann.send("abort")
    bob.send("yes")
    assert [table.record.phase for table in world.referee.tables] == ["playing", "aborted"]


def test_a_newer_question_ends_an_unanswered_one(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob")
    assert "resign confirm" in ann.send("resign")
    bob.send("pause")
    ann.send("yes")
    assert world.table().record.paused == "vote" and not resigned(world)


@pytest.mark.parametrize("between", ["status", "stats", "restart after status", "five minutes"])
def test_anything_else_ends_a_confirmation(world, between):
    ann, _ = world.enter("ann", "bob")
    ann.send("start bob pace=off; resign")
    if between == "five minutes":
        world.wait(301, step=301)
    else:
        ann.send(between.split()[-1])
    if between.startswith("restart"):
        world.wait(2)
        world.restart()
    ann.send("yes")
    assert not resigned(world)


def test_a_question_outlasts_a_restart_and_the_one_before_it_does_not(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob pace=daily; resign")
    bob.send("pause")
    world.restart(after=600)
    ann.send("yes")
    assert world.table().record.paused == "vote" and not resigned(world)


def test_after_a_restart_a_paused_game_says_why_it_is_paused(world):
    world.enter("ann").send("start bots=1; pause")
    world.restart()
    assert '"!resume"' in world.heard()[-1]


def test_a_yes_that_crosses_a_newer_question_counts_for_neither(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob; resign")
    world.stalled = True
    bob.send("abort")
    ann.send("yes")
    world.stalled = False
    world.wait(1)
    assert world.table().record.phase == "playing" and not resigned(world) and "crossed" in " ".join(ann.private)


def test_a_vote_that_was_passed_over_is_put_again_before_it_counts(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob")
    ann.send("abort")
    bob.send("stats")
    assert "vote to end the game" in bob.send("yes") and world.table().record.is_live
    bob.send("no")
    assert "has failed" in world.public and not world.table().record.votes


def test_a_vote_follows_a_change_of_nick(make_world):
    world = make_world(games=[Errands()])
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.send("start errands bob cy")
    world.table().record.seats[2].away = True
    ann.send("sub cy cpu")
    cy.rename("cyril")
    bob.send("yes")
    assert world.table().record.seats[2].computer


class TestAGamesOwnQuestion:
    @pytest.fixture
    def buyer(self, world):
        """Someone who is being asked whether to buy a field, and their rival."""
        players = world.enter("ann", "bob")
        players[0].send("start startups bob pace=off")
        table = world.table()
        world.play_out(until=lambda: table.match.state.phase == "buy")
        (prompt,) = table.prompts.values()
        return sorted(players, key=lambda each: each.nick != table.record.name_of(prompt.seat))

    def moves_made(self, world):
        return [entry.action.name for entry in world.storage.journal(1) if entry.action]

    @pytest.mark.parametrize("between", ["", "status", "hint", "info fields"])
    def test_yes_and_no_mean_what_the_game_means(self, world, buyer, between):
        before = len(self.moves_made(world))
        if between:
            buyer[0].send(between)
        buyer[0].send("no")
        assert len(self.moves_made(world)) == before + 1 and "passes" in world.public

    def test_yes_to_a_vote_buys_nothing_even_when_it_is_sent_twice(self, world, buyer):
        before = self.moves_made(world)
        buyer[1].send("pause")
        buyer[0].send("yes")
        buyer[1].send("resume; abort")
        buyer[0].send("no")
        buyer[0].send("no")
        assert self.moves_made(world) == before

    def test_with_no_question_open_and_another_table_asking_too_a_yes_buys_nothing(self, world, buyer):
        before = self.moves_made(world)
        buyer[0].send("start bots=1; stats")
        assert "nothing was done" in buyer[0].send("yes") and self.moves_made(world) == before
        buyer[0].send("yes")
        assert len(self.moves_made(world)) == len(before) + 1

    def test_a_late_yes_to_a_confirmation_buys_nothing(self, world, buyer):
        before = self.moves_made(world)
        buyer[0].send("resign")
        buyer[0].send("stats")
        buyer[0].send("yes")
        assert self.moves_made(world) == before and not resigned(world)


@pytest.mark.parametrize(("word", "move"), [("accept", "Accept"), ("reject", "Reject")])
def test_a_command_that_is_spelt_out_is_never_an_answer_to_a_hint(world, word, move):
    players = world.enter("ann", "bob")
    players[0].send("start startups bob pace=off hints=yes")
    table = world.table()

    def takeover():
        seat = next(iter(table.prompts.values())).seat
        return next((each for each in table.match.choices_of(seat) if each.command.startswith("takeover")), None)

    world.play_out(until=takeover)
    seat = next(iter(table.prompts.values())).seat
    bidder, owner = sorted(players, key=lambda each: each.nick != table.record.name_of(seat))
    bidder.send(takeover().command)
    assert "I would send" in owner.send("hint")
    owner.send(word)
    assert orders(world, 1, 1 - seat)[-1] == move


def test_undo_goes_back_past_the_moves_that_auto_made(world):
    ann = world.enter("ann")
    ann.send("start startups bots=1 pace=off; auto on")
    table = world.table()
    world.play_out(until=lambda: table.match.state.phase == "buy")
    before = table.match.snapshot
    ann.send("buy")
    assert any(entry.action.key == "auto" for entry in list(world.storage.journal(1))[-8:] if entry.action)
    ann.send("undo")
    assert table.match.snapshot == before


def test_undo_works_after_a_restart_however_long_the_game(world):
    ann = world.enter("ann")
    ann.send("start bots=1 pace=off")
    table = world.table()
    with world.referee.keeper.change(table) as change:
        for count in range(1600):
            change.move(0, table.parser(0).parse(f"buy {count % 2}"))
    before = table.match.snapshot
    ann.send("buy 2")
    world.restart()
    assert world.table().match.trail is not None  # worked out at the start, and not while others wait
    ann.send("undo")
    assert world.table().match.snapshot == before


def test_when_one_of_two_loses_their_connection_the_other_is_told_and_may_pause_but_not_abort(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start bob")
    bob.quit()
    assert "bob has lost their connection" in world.public and "1 more vote" in ann.send("abort")
    ann.send("pause")
    assert world.table().record.paused == "vote"
