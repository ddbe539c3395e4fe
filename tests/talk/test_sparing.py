"""What the channel is spared of play in browsers."""

from itertools import pairwise

from tests.home.pages import play_out


def test_the_channel_hears_little_of_a_table_at_which_nobody_plays_by_irc(pages, table):
    world, sam, times, counts = pages.world, table[2], [], []
    sam.send("resign confirm")
    began = len(world.heard())
    sam.send("start cities rounds=4")
    players = {"sam": sam} | {name: pages.invited(sam, name) for name in ("kim", "lee")}
    sam.send("start")
    start = len(world.heard())

    def talk_and_think(seat):
        heard = len(world.heard())
        players[world.table().record.name_of(seat)].send("game 2 say a word")
        world.wait(10, step=5)
        times.extend([world.table().now()] * (len(world.heard()) - heard))
        counts.append(len(world.heard()))

    play_out(world.table(), players, talk_and_think)
    assert start - began <= 3 and "Dice hash" in "".join(world.heard()[began:start])
    assert len(times) == counts[-1] - start >= 2 and all(later - earlier >= 60 for earlier, later in pairwise(times))
    assert 0 < len(end := world.heard()[counts[-1] :]) <= 3 and "kim" in "".join(end)


def test_a_player_who_puts_the_page_away_is_asked_in_private(pages):
    world = pages.world
    ann = world.enter("ann")
    ann.send("start cities rounds=3")
    players = {"ann": pages.sign_in(ann.send("login")), "sam": pages.invited(ann, "sam")}
    ann.send("start")
    table = world.table()
    seat = table.seat_named("ann")
    play_out(table, players, lambda each: "stop" if table.record.seats[seat].moves and each != seat else None)
    heard, told = len(world.heard()), len(ann.private)
    play_out(table, players, lambda each: "stop" if each == seat else None)
    assert len(world.heard()) == heard and "Try" in ann.private[-1] and len(ann.private) > told
    assert all(clock.deadline for clock in table.record.clocks.values())
    world.wait(60, step=30)
    assert len(world.heard()) == heard + 1 and "sam" in world.heard()[-1]


def test_someone_who_types_their_moves_gets_the_channels_lines_even_with_a_page_in_view(pages):
    world = pages.world
    ann = world.enter("ann")
    ann.send("start cities rounds=3")
    page, players = pages.sign_in(ann.send("login")), {"ann": ann, "sam": pages.invited(ann, "sam")}
    ann.send("start")
    table = world.table()
    seat = table.seat_named("ann")
    play_out(table, players, lambda each: "stop" if table.record.seats[seat].moves and each != seat else None)
    assert "Try" not in world.heard()[-1] and "sam is to" in world.heard()[-1]
    page.call("/seat/presence?game=1", {"prompts": [], "in_view": True})
    heard = len(world.heard())
    play_out(table, players, lambda each: "stop" if each == seat else None)
    assert len(world.heard()) > heard and "Try" in world.heard()[-1]
