"""Nobody's traffic is another's problem."""

import sqlite3
from contextlib import closing

import pytest

from gm_bot.games.technopoly.rules import stockpiles
from gm_bot.games.technopoly.rules.naming import find_kind
from gm_bot.referee.storage import STEPS_PER_WHOLE_VIEW
from gm_bot.web.pages import game_page
from tests.chat.evening import evening
from tests.games.technopoly.positions import add_kind
from tests.support.errands import Errands
from tests.support.scripted_server import Limits


@pytest.fixture
def paced(make_world):
    world = make_world(paced=True, channels=["#table", "#other"], games=[Errands()])
    world.wait(20)
    return world


def stored_lines(world):
    world.wait(2)
    with closing(sqlite3.connect(world.settings.database.path)) as database:
        return database.execute("SELECT count(*) FROM outbox").fetchone()[0]


@pytest.mark.parametrize("churn", ["start; leave", "start bots=1; abort", "help; games"])
def test_a_strangers_churn_costs_another_table_a_second_or_two_and_strands_nothing(paced, churn):
    ann, _ = paced.enter("ann", "bob")
    stranger = paced.enter("stranger", channel="#other")
    ann.send("start bob pace=off")
    paced.wait(20)
    for second in range(60):
        stranger.send("; ".join([churn] * 6))
        if second % 10 == 5:
            told = len(ann.private)
            ann.send("buy 1")
            paced.wait(2)
            assert "you buy 1" in "".join(ann.private[told:])
        paced.wait(1)
    paced.wait(60)
    assert stored_lines(paced) == 0


def test_ten_tables_with_half_the_players_in_browsers_get_quick_receipts_and_wait_no_minute_for_a_prompt(make_world):
    world, waits = evening(make_world, tables=10, seconds=90)
    assert len(waits.in_chat) > 30 and len(waits.in_browsers) > 30 and not world.server.kills
    assert sum(each < 3 for each in waits.in_chat) > 0.8 * len(waits.in_chat) and max(waits.for_prompts) < 60


def test_a_receipt_goes_before_another_tables_announcements(paced):
    ann, _ = paced.enter("ann", "bob")
    cy, _ = paced.enter("cy", "dee", channel="#other")
    ann.send("start bob")
    cy.send("start dee")
    paced.wait(40, step=2)
    paced.stalled, said = True, len(paced.said)
    with paced.referee.keeper.change(paced.table("#other")) as change:
        change.announce("News.")
    paced.wait(1)
    ann.send("buy 1")
    paced.stalled = False
    paced.wait(1)
    assert [target for target, _ in paced.said[said:]] == ["ann", "#other"]


def test_a_rivals_offers_collapse_and_never_push_out_a_prompt(paced):
    ann, bob = paced.enter("ann", "bob")
    ann.send("start technopoly bob")
    paced.wait(20)
    table = paced.table()
    mover = next(iter(table.prompts.values())).seat
    victim, rival = (ann, bob) if table.record.name_of(mover) == "bob" else (bob, ann)
    paced.stalled, told = True, len(victim.private)
    for _ in range(5):
        rival.send(f"trade {victim.nick} 1 robot for 1 robot; cancel")
    rival.send("done")
    paced.wait(30)
    assert table.prompts_of(1 - mover) and not any(clock.deadline for clock in table.record.clocks.values())
    paced.stalled = False
    paced.wait(30)
    assert len(victim.private) - told <= 3 and all(clock.deadline for clock in table.record.clocks.values())


@pytest.mark.parametrize(
    "retort",
    [lambda text: f'I don\'t know the command "{text.split()[0]}". "help" lists the commands, should you be stuck.',
     lambda _text: "What?", lambda _text: "help is not available"],
)  # fmt: skip
def test_a_program_that_answers_errors_with_errors_is_met_with_silence_until_a_real_command(world, retort):
    ann, other = world.enter("ann", "gm2")
    ann.send("start gm2")
    answer = other.private[-1]
    for _ in range(8):
        answer = answer and other.send(retort(answer))
    assert answer == "" and "oddpot" in other.send("games")


def test_a_marked_bot_or_a_service_is_never_drawn_into_talk_but_a_bot_may_play(make_world):
    world = make_world(limits=Limits(features="BOT=B"))
    robot, _ = world.enter("robot", "ann")
    robot.is_bot = True
    world.restart()
    said = len(world.said)
    world.receive(":*status!znc@znc.in PRIVMSG gm :help", ":NickServ!s@services.test PRIVMSG gm :help")
    assert robot.send("help") == robot.send("Unknown command") == "" and len(world.said) == said
    robot.send("start ann")
    assert "you buy 1" in robot.send("buy 1") and robot.send("pardon?") == ""


def test_a_limit_follows_the_address_through_parting_and_renaming(make_world):
    world = make_world(commands_per_minute=3)
    ann = world.enter("ann")
    assert all(ann.send("games") for _ in range(4))
    ann.part()
    ann.join().rename("anna")
    assert ann.send("games") == ""


def test_history_reads_no_more_however_many_secret_moves_have_been_made(world, trio):
    watcher, database = world.enter("watcher"), world.connection.connection.driver_connection

    def work_of_history():
        steps = []
        database.set_progress_handler(lambda: steps.append(1), 10)
        watcher.send("history")
        database.set_progress_handler(None, 0)
        return len(steps)

    work_of_history()
    fresh = work_of_history()
    for number in range(200):
        trio[0].send(f"buy {number % 2}")
    assert work_of_history() <= fresh + 2


def test_on_a_crowded_board_the_journal_grows_by_what_changed(world):
    names = [f"player{letter}" for letter in "abcdefgh"]
    players = dict(zip(names, world.enter(*names), strict=True))
    players[names[0]].send(f"start technopoly {' '.join(names)} pace=off")
    table = world.table()
    board = table.match.state.board
    for number in range(169):
        kind = add_kind(board, f"Ore{number}", [], number % 8)
        stockpiles.gain(board, number % 8, kind, 2)
    robots = board.stack(board.turn.seat, find_kind(board, "robot"))
    robots.count = robots.ready = 100
    table.match.settle()
    first = table.record.entries
    for _ in range(4):
        players[table.record.name_of(board.turn.seat)].send("build 1 robot")
    crowding, *builds = (len(entry.model_dump_json()) for entry in list(world.storage.journal(1))[first:])
    assert len(builds) == 3 and max(builds) < 1000 and crowding > 20_000


def test_a_finished_games_page_reads_no_more_however_long_the_game_was(world, trio, monkeypatch):
    table, read, entries = world.table(), [], world.storage._entries
    with world.referee.keeper.change(table) as change:
        for number in range(5 * STEPS_PER_WHOLE_VIEW):
            change.announce(f"News {number}.")
    for player in trio:
        player.send("abort")
    monkeypatch.setattr(world.storage, "_entries", lambda query: read.extend(found := entries(query)) or found)
    for step in (None, 4 * STEPS_PER_WHOLE_VIEW - 5):
        read.clear()
        assert "News " in game_page(world.storage, table, step) and 0 < len(read) < 2 * STEPS_PER_WHOLE_VIEW


def test_a_damaged_journal_stops_only_its_own_table(make_world, caplog):
    world = make_world()
    ann, bob = world.enter("ann", "bob")
    ann.send("start bots=1 pace=brisk")
    bob.send("start bots=1 pace=brisk")
    with closing(sqlite3.connect(world.settings.database.path)) as database, database:
        database.execute(
            "INSERT INTO journal (game_id, number, entry) VALUES (1, ?, '')", [world.table(1).record.entries]
        )
    world.wait(62)
    assert world.table(1).record.paused == "fault" and world.table(2).match.turn == "Round 2/10"
    assert [record.levelname for record in caplog.records].count("ERROR") == 1
    caplog.clear()


def test_when_the_disk_fills_in_the_middle_of_a_line_the_answer_says_what_stood(world, trio, caplog):
    database = world.connection.connection.driver_connection
    database.execute(
        "CREATE TEMP TRIGGER full BEFORE INSERT ON journal WHEN new.entry LIKE '%Done%' "
        "BEGIN SELECT abs(-9223372036854775808); END"
    )
    answer = trio[0].send("buy 1; score; done")
    assert '"buy 1; score" stands, but the rest was not saved' in answer and 'Send "done" again' in answer
    caplog.clear()


def test_with_the_bot_banned_status_is_true_and_players_can_still_leave(world, trio):
    ann, bob, cy = trio
    for player in trio:
        player.log_in(player.nick)
    ann.send("buy 2")
    world.banned.add("#table")
    world.joined.clear()
    world.receive(":op!op@op.test KICK #table gm :out")
    status = ann.send("status")
    assert "paused while I am not in #table" in status and "2 factories" not in status
    assert "not playing after all" in cy.send("leave") and "1 more vote" in bob.send("abort")
    assert "ann resigns" in ann.send("resign confirm") and world.table().record.is_over


def test_a_relayed_person_is_told_once_how_they_can_play(world):
    relay = world.enter("relay")
    assert "dee: through a relay you can watch" in relay.say("<dee> gm: join")
    assert relay.say("<dee> !join") == relay.say("<eve> hello all") == ""


def test_a_replayed_order_is_not_run_and_its_sender_is_told(world, trio):
    world.disconnect()
    world.wait(60, step=60)
    world.connect()
    world.receive(
        ":znc.in BATCH +1 znc.in/playback gm",
        "@batch=1;time=2030-01-01T00:00:30.000Z :ann!ann@ann.test PRIVMSG gm :buy 2",
        "@batch=1;time=2029-12-31T00:00:00.000Z :bob!bob@bob.test PRIVMSG gm :buy 2",
        ":znc.in BATCH -1",
    )
    assert "reached me late, and was not counted" in trio[0].private[-1] and "late" not in trio[1].private[-1]
    assert "buy 2 factories" not in trio[0].send("status")


def test_one_line_is_read_loosely_only_a_few_times(trio):
    answer = trio[0].send("; ".join(["what is prestige"] * 4 + ["grab a factory"]))
    assert "most prestige wins" in answer and 'Stopped at "grab a factory"' in answer and "you buy" not in answer
