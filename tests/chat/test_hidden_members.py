"""Channels whose modes hide who leaves them."""

import re
from dataclasses import replace

import pytest

from tests.support.scripted_server import FAMILIES, Limits

SECRETS = r"cash \d|rejoin \w{10}"
HIDING = {
    "inspircd": Limits("InspIRCd-3", "MONITOR=30", hiding_mode="u"),
    "inspircd without MONITOR": Limits("InspIRCd-3", hiding_mode="u"),
    "ergo": replace(FAMILIES["ergo"], line_seconds=0),
    "bahamut": Limits("bahamut-2.2.4", hiding_mode="A", voice_reveals=True),
    "unknown": Limits("unheard-of", hiding_mode="u"),
}


def begin(make_world, family, hide=True, **settings):
    world = make_world(limits=HIDING[family], **settings)
    ann, bob = (world.enter(nick, account=nick) for nick in ("ann", "bob"))
    ann.send("start bob")
    world.wait(5)
    if hide:
        set_modes(world, HIDING[family].hiding_mode)
    return world, ann, bob


def set_modes(world, modes):
    former, world.modes["#table"] = world.modes.get("#table", ""), modes
    world.receive(f":op!op@op.test MODE #table -{former}+{modes}")
    world.wait(2)


@pytest.mark.parametrize("family", HIDING)
@pytest.mark.parametrize("leave", [lambda user: user.quit(), lambda user: user.rename("robert")])
def test_whoever_takes_a_nick_that_was_given_up_unseen_is_told_no_secret(make_world, family, leave):
    world, ann, bob = begin(make_world, family)
    bob.send("done")
    leave(bob)
    stranger = world.enter("bob", address="someone@else.test")
    ann.send("done")
    world.wait(600, step=20)
    stranger.send("status")
    set_modes(world, "")
    world.wait(60, step=20)
    assert not re.search(SECRETS, " ".join(stranger.private))


def test_a_nick_that_changes_hands_before_it_is_being_watched_is_not_trusted(make_world):
    world, ann, bob = begin(make_world, "inspircd", hide=False)
    bob.send("done")
    world.stalled = True
    set_modes(world, "u")
    bob.quit()
    stranger = world.enter("bob", address="someone@else.test")
    world.stalled = False
    world.wait(2)
    ann.send("done")
    assert "Round 2/10: cash" in " ".join(ann.private) and "cash" not in " ".join(stranger.private)


def test_play_goes_on_where_the_server_will_watch_nicks(make_world):
    world, ann, bob = begin(make_world, "inspircd")
    for player in (ann, bob):
        player.send("done")
    assert "Round 2/10: cash" in " ".join(bob.private)
    ann.send("done")
    world.restart(after=60)
    world.wait(5)
    bob.send("done")
    assert "Round 3/10: cash" in " ".join(ann.private) and "hides" not in world.public


def test_newcomers_can_start_a_game_there_by_either_way_of_asking(make_world):
    world, _, _ = begin(make_world, "inspircd")
    cy, dee, outsider = *world.enter("cy", "dee"), world.enter("outsider", channel=None)
    cy.say("!start bots=1")
    dee.send("start bots=1")
    assert all("Round 1/10: cash" in " ".join(player.private) for player in (cy, dee))
    assert '"/join #table"' in outsider.send("start bots=1")


def test_spectators_do_not_crowd_players_off_the_servers_watch_list(make_world):
    world, ann, bob = begin(make_world, "inspircd")
    for spectator in world.enter(*(f"spectator{number}" for number in range(40))):
        assert spectator.send("tables")
        world.wait(6, step=6)
    assert len(world.server.monitored) <= 30 and {ann.nick, bob.nick} == {each.nick for each in world.people().values()}


@pytest.mark.parametrize(("family", "modes"), [("inspircd without MONITOR", "u"), ("inspircd", "su")])
def test_otherwise_the_game_waits_and_all_are_told_why_and_what_cures_it(make_world, family, modes):
    world, ann, bob = begin(make_world, family, hide=False)
    set_modes(world, modes)
    world.wait(3600, step=100)
    assert world.public.count("hides who leaves it (+u)") == 1 and "set -u" in world.public
    assert "set -u" in ann.send("done") and "set -u" in bob.say("!status")
    assert world.table().match.turn == "Round 1/10"
    set_modes(world, "")
    for player in (ann, bob):
        player.send("done")
    assert "Round 2/10: cash" in " ".join(ann.private)


@pytest.mark.parametrize("family", ["ergo", "bahamut"])
def test_voice_lets_the_bot_see_where_the_server_says_so(make_world, family):
    world, ann, bob = begin(make_world, family)
    assert "give me voice" in ann.send("done")
    world.server.rank = "+"
    world.receive(":op!op@op.test MODE #table +v gm")
    world.wait(2)
    for player in (ann, bob):
        player.send("done")
    assert "Round 2/10: cash" in " ".join(bob.private)


@pytest.mark.parametrize(
    ("version", "rank", "modes", "is_blind"),
    [
        ("solanum-1.0", "", "u", False),  # it turns filters off
        ("u2.10.12", "@", "uD", False),  # they hide parting words, and people who have not yet been shown
        ("InspIRCd-3", "@", "D", False),
        ("InspIRCd-3", "@", "u", True),
        ("UnrealIRCd-6.1.8", "+", "D", False),
        ("UnrealIRCd-6.1.8", "@", "D", True),
    ],
)
def test_a_mode_means_what_it_does_on_that_family(make_world, version, rank, modes, is_blind):
    world = make_world(limits=Limits(version), rank=rank)
    world.enter("ann")
    set_modes(world, modes)
    assert bool(world.link.channel("#table").blindness) == is_blind == (world.link.person("ann") is None)
