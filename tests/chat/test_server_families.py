"""Each family of server at its stock limits, as the scripted server keeps them, with the bot at its defaults."""

import re
import time
from dataclasses import replace

import pytest

from tests.support.scripted_server import FAMILIES, Limits


def play_two_tables(world, rounds):
    players, spectator = world.enter(*(f"player{number}" for number in range(12))), world.enter("spectator")
    world.wait(30)
    for first in (0, 6):
        others = " ".join(player.nick for player in players[first + 1 : first + 6])
        players[first].say(f"!start {others} rounds={rounds} pace=brisk")
        if world.link.session is None:
            world.connect()
            world.wait(30)
    read = dict.fromkeys(players, 0)
    for second in range(0, 7200, 2):
        for number, player in enumerate(players):
            if second % 6 == number % 3 * 2:
                news, read[player] = " ".join(player.private[read[player] :]), len(player.private)
                if re.search(r"Round \d+/\d+[ (a-z)]*: cash|left to", news):
                    player.send("buy 0; done")
        if second % 4 == 0:
            spectator.send("help; games") if second % 8 else spectator.say("!start; leave; start; leave")
        world.wait(2, step=2)
        if world.link.session is None:
            world.connect()
        if all(world.storage.table(number).record.is_over for number in (1, 2)):
            return players, spectator
    raise AssertionError("the games did not end")


def time_outs(world):
    return sum(entry.action.kind == "timeout" for n in (1, 2) for entry in world.storage.journal(n) if entry.action)


@pytest.mark.parametrize(
    ("family", "rank"),
    [
        ("ircu", ""),
        ("ircu", "+"),
        ("unrealircd", ""),
        ("solanum", ""),
        ("solanum", "@"),
        ("ergo", ""),
        ("oftc", ""),
        ("bahamut", ""),
    ],
)
def test_two_tables_of_six_and_a_hostile_spectator(make_world, family, rank):
    world = make_world(paced=True, limits=FAMILIES[family], rank=rank)
    players, spectator = play_two_tables(world, rounds=2)
    assert world.server.kills == 0 and time_outs(world) == 0
    assert not any("not counted" in line for player in players for line in player.private)
    assert all(len(set(re.findall(r"rejoin \w{10}", "".join(player.private)))) == 1 for player in players)
    secrets = "|".join([r": cash \d", *(player.code for player in players)])
    assert not re.search(secrets, "".join(spectator.private) + world.public)


def test_a_server_that_it_does_not_know_kills_it_once_and_it_remembers(make_world, caplog):
    world = make_world(paced=True, limits=replace(FAMILIES["ircu"], version="unheard-of", targets=0))
    play_two_tables(world, rounds=1)
    assert world.server.kills == 1 and time_outs(world) == 0 and "more slowly from now on" in caplog.text
    world.restart()
    assert world.link.seconds_per_line == 2


def test_an_explicit_setting_wins(make_world):
    assert make_world(paced=True, limits=FAMILIES["ergo"]).link.seconds_per_line == 0.5
    assert make_world(paced=True, limits=FAMILIES["ergo"], lines_per_second=0.25).link.seconds_per_line == 4


def test_a_target_limit_is_logged_and_explained_and_blames_no_player(make_world, caplog):
    world = make_world(limits=replace(FAMILIES["unrealircd"], line_seconds=0, step_seconds=0))
    players = world.enter(*(f"player{number}" for number in range(6)))
    players[0].say("!start " + " ".join(player.nick for player in players[1:]))
    world.wait(100)
    assert "holding lines back" in caplog.text and "[irc.sasl]" in caplog.text
    assert "Clocks wait" in world.public and "do not reach you" not in world.public
    assert all("Round 1/10: cash" in "".join(player.private) for player in players)


def test_where_orders_can_be_lost_players_are_warned_and_voiced_for_as_long_as_they_play(make_world):
    world = make_world(limits=replace(FAMILIES["solanum"], line_seconds=0), rank="@")
    ann, _, _ = world.enter("ann", "bob", "watcher")
    assert "no answer means that it was lost" in ann.send("start bob")
    world.wait(1)
    assert world.server.voiced == {"ann", "bob"}
    ann.send("resign confirm")
    world.wait(1)
    assert world.server.voiced == set()


def test_a_board_goes_as_one_multiline_message_where_the_server_has_them(make_world):
    world = make_world(paced=True, limits=FAMILIES["ergo"])
    ann = world.enter("ann")
    ann.send("start cities bots=1")
    world.wait(30)
    told = len(ann.private)
    ann.send("board")
    world.wait(2)
    assert len(ann.private) - told >= 11 and world.link.session.is_idle(world.link.session.heard_at + 5)


def test_accents_fold_where_the_server_says_so(make_world):
    world = make_world(limits=Limits(features="UTF8MAPPING=rfc8265"), casemapping="ascii")
    ann, emile = world.enter("ann", "Émile")
    ann.send("start émile")
    assert emile.code


def test_a_player_who_is_no_longer_marked_away_is_prompted_again(trio):
    trio[0].act("AWAY :detached")
    trio[0].act("AWAY")
    assert "Welcome back" in trio[0].private[-1] and "On offer" in trio[0].private[-1]


def test_a_game_waits_while_only_a_channels_operators_would_hear_it(world, trio):
    world.receive(":op!op@op.test MODE #table +mz")
    world.wait(1000, step=100)
    assert "give me voice" in trio[0].private[-1] and world.table().match.turn == "Round 1/10"
    world.receive(":op!op@op.test MODE #table +bv *!*@bad gm")
    assert world.table().is_running


@pytest.mark.parametrize("numeric", [499, 599, 972])
def test_an_unknown_error_is_never_taken_for_a_delivery(world, numeric):
    ann, bob = world.enter("ann", "bob")
    bob.refuses = numeric
    ann.send("start bob pace=brisk")
    world.wait(15)
    assert [bool(clock.deadline) for clock in world.table().record.clocks.values()] == [True, False]
    bob.refuses = None
    world.wait(10)
    assert "Round 1/10: cash" in "".join(bob.private)


def test_on_oftc_no_order_of_a_burst_is_dropped(make_world):
    world = make_world(limits=replace(FAMILIES["oftc"], line_seconds=0, most_unread_bytes=10**9), rank="@")
    players = world.enter(*(f"player{number}" for number in range(6)))
    players[0].send("start " + " ".join(player.nick for player in players[1:]))
    world.wait(1)
    assert all(player.send(order) for order in ("buy 1", "status", "done") for player in players)
    assert world.table().match.turn == "Round 2/10" and not world.server.voiced
    for player in players[1:]:
        player.send("resign confirm")
    world.wait(1)
    assert "G" not in world.server.user_modes


def test_on_oftc_the_twenty_first_person_is_answered(make_world):
    world = make_world(paced=True, limits=FAMILIES["oftc"])
    world.wait(30, step=2)
    for visitor in world.enter(*(f"visitor{number}" for number in range(45))):
        visitor.send("tables")
        world.wait(8, step=2)
        assert visitor.private, visitor.nick


@pytest.mark.parametrize(("connected_for", "most_seconds"), [(30, 150), (310, 80)])
def test_on_dalnet_a_round_waits_only_for_the_servers_own_slots(make_world, connected_for, most_seconds):
    world = make_world(paced=True, limits=FAMILIES["bahamut"])
    players = world.enter(*(f"player{number}" for number in range(6)))
    world.wait(connected_for, step=2)
    players[0].say("!start " + " ".join(player.nick for player in players[1:]))
    for number in (1, 2, 3):
        waiting, began = list(players), time.monotonic()
        while waiting and time.monotonic() - began < most_seconds:
            world.wait(2, step=2)
            for player in [each for each in waiting if f"Round {number}/10: cash" in "".join(each.private)]:
                waiting.remove(player)
                player.send("buy 0; done")
        assert not waiting
    assert world.server.kills == 0


def test_on_dalnet_busy_players_cannot_keep_a_slot_from_someone_who_waits(make_world):
    world = make_world(limits=replace(FAMILIES["bahamut"], line_seconds=0, step_seconds=0, most_unread_bytes=10**9))
    *busy, last = world.enter(*(f"player{number}" for number in range(6)))
    busy[0].say("!start " + " ".join(player.nick for player in [*busy[1:], last]))
    assert not last.private
    for turn in range(30):
        busy[turn % 5].send(f"buy {turn % 2}")
        world.wait(4, step=2)
    assert "Round 1/10: cash" in "".join(last.private)


def test_on_unrealircd_the_channel_is_not_one_of_the_four_conversations(make_world):
    world = make_world(limits=replace(FAMILIES["unrealircd"], line_seconds=0, step_seconds=0))
    players = world.enter(*(f"player{number}" for number in range(6)))
    players[0].send("start " + " ".join(player.nick for player in players[1:]))
    assert not world.link.may_address("player5", can_wait=False) and world.link.may_address("#table", can_wait=False)


@pytest.mark.parametrize("family", ["ircu", "unrealircd", "solanum", "bahamut"])
@pytest.mark.parametrize("last", [0, 2])
def test_a_rounds_results_reach_the_channel_before_anyone_is_asked_about_the_next(make_world, family, last):
    world = make_world(paced=True, limits=FAMILIES[family])
    players = world.enter("ann", "bob", "cy")
    players[0].send("start bob cy")
    world.wait(60, step=2)
    told = len(world.said)
    for player in [*players[:last], *players[last + 1 :], players[last]]:
        player.send("buy 1; done")
    world.wait(80, step=2)
    said = world.said[told:]
    prompts = [index for index, (target, text) in enumerate(said) if target != "#table" and "Round 2/10" in text]
    results = [index for index, (target, _) in enumerate(said) if target == "#table"]
    assert len(prompts) >= 3 and "Round 2/10" in said[results[-1]][1] and results[-1] < prompts[0]
