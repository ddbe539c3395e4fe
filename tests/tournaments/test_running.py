from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from gm_bot.referee.storage import StorageError
from tests.home.pages import advised
from tests.tournaments.helpers import await_next_round, begin, cup, decide, live_tables, names_at, play_round, points


def counted_on_paper(results):
    """From each game's own scores, with the no-show last."""
    total = Counter()
    for scores in results:
        for name, score in scores.items():
            rivals = [other for each, other in scores.items() if each != name]
            total[name] += sum(Fraction(2 * (score > other) + (score == other), 2) for other in rivals) / len(rivals)
    return {name: round(float(each), 4) for name, each in total.items()}


def test_nine_play_a_swiss_with_a_latecomer_a_no_show_and_a_restart(pages):
    world = pages.world
    org, ann, bob, cy, di, ed, nosh, late = world.enter("org", "ann", "bob", "cy", "di", "ed", "nosh", "late")
    org.send("start cities")
    phones = [pages.invited(org, name) for name in ("pat", "quin", "ray")]
    for each in (*phones, org):
        each.send("leave")
    phones[0].subscribe()
    org.send("tournament new cup simcapitalism rounds=3 game.rounds=3 pace=brisk at=in 20 minutes")
    players = {each.nick: each for each in (ann, bob, cy, di, ed, nosh)} | {each.name: each for each in phones}
    for each in players.values():
        each.send("tournament join cup")
    nosh.quit()
    world.wait(20 * 60, step=60)
    pages.deliver()
    assert "begins in 15 min" in world.public
    assert "cup begins in 15 min" in str(pages.push_service.notices)

    results = []
    for number in (1, 2, 3):
        tables = live_tables(world)
        assert (cup(world).round, [len(names_at(each)) for each in tables]) == (number, [3, 3, 3])
        if number == 1:
            late.send("tournament join cup")
            players["late"] = late
        if number == 2:
            pages.restart(after=30)
            tables = live_tables(world)
        for table in sorted(tables, key=lambda each: "nosh" in names_at(each)):
            while table.record.is_live:
                present = [each for each in table.prompts.values() if table.record.name_of(each.seat) != "nosh"]
                if present:
                    line = f"game {table.record.id} {advised(table, present[0].seat)}"
                    players[table.record.name_of(present[0].seat)].send(line)
                    world.wait(2, step=2)
                else:
                    world.wait(30, step=30)
            result = table.record.result
            merits = [(seat in result.winners, score) for seat, score in enumerate(result.scores)]
            results.append({name: (name != "nosh", each) for name, each in zip(names_at(table), merits, strict=True)})
        await_next_round(world)

    answer = pages.call("/api/tournaments/cup")[1]
    assert (answer["state"], answer["round"], len(answer["games"])) == ("finished", 3, 9)
    assert {each["name"]: each["points"] for each in answer["standings"]} == counted_on_paper(results)
    assert [each["points"] for each in answer["standings"]] == sorted(counted_on_paper(results).values())[::-1]
    assert [each["name"] for each in answer["standings"] if each["withdrawn"]] == ["nosh"]
    assert max(Counter(pair for each in results for pair in combinations(sorted(each), 2)).values()) == 1
    assert f"won by {answer['standings'][0]['name']}" in world.public.replace("\u200b", "")
    assert "You came" in phones[0].home


def test_a_kill_after_any_save_makes_no_table_twice_and_loses_no_result(world, caplog):
    users = world.enter("ann", "bob", "cy", "di", "ed")
    users[0].send("tournament new cup simcapitalism game.rounds=1 seats=2 rounds=2 at=in 1 minute")
    for user in users:
        user.send("tournament join cup")
    world.clock.tick(60)
    kills = 0
    while cup(world).is_live:
        save, saves = world.storage.save, []

        def only_one(batch, save=save, saves=saves):
            if batch.tournaments and saves:
                raise StorageError("killed")
            save(batch)
            saves.extend(batch.tournaments)

        world.storage.save = only_one
        world.referee.director.tick()
        for table in [] if saves else live_tables(world)[:1]:
            decide(world, table, {user.nick: user for user in users})
        world.restart(after=5)
        kills += 1
    caplog.clear()
    assert kills > 12
    assert cup(world).games == [1, 2, 3, 4] and world.referee.tables.last_id == 4
    assert sum(points(world).values()) == 6


def test_a_full_channel_neither_stops_it_nor_is_filled_by_it(make_world):
    world = make_world(table_settings={"tables_per_channel": 1})
    users, eve = world.enter("ann", "bob", "cy", "di"), world.enter("eve")
    eve.send("start bots=1")
    begin(world, users, "seats=2")
    assert len(live_tables(world)) == 2 and world.table(1).is_running
    eve.send("abort")
    eve.send("start bots=1")
    assert world.table(4).is_running


def test_everyone_meets_and_whoever_leaves_gives_their_rivals_byes(world):
    users = world.enter("ann", "bob", "cy", "di")
    begin(world, users, "format=all seats=2")
    late = world.enter("late")
    assert "too late" in late.send("tournament join cup")
    users[3].send("tournament leave cup")
    for _ in range(3):
        play_round(world, users)
    assert (cup(world).state, len(cup(world).games)) == ("finished", 4)
    assert points(world) == {"ann": 3, "bob": 2, "cy": 1, "di": 0}


def test_a_table_at_which_nobody_turns_up_is_ended_and_they_can_come_back(world):
    users = world.enter("ann", "bob", "cy", "di")
    begin(world, users, "seats=2 rounds=3 pace=brisk game.rounds=9")
    first, second = live_tables(world)
    decide(world, first, {user.nick: user for user in users})
    world.wait(12 * 60, step=20)
    assert second.record.phase == "aborted"
    assert [sorted(names_at(each)) for each in live_tables(world)] == [sorted(names_at(first))]
    back = next(user for user in users if user.nick in names_at(second))
    back.send("tournament join cup")
    assert len(cup(world).active) == 3


def test_neither_a_pause_nor_the_lack_of_a_clock_holds_it_up_for_good(world):
    ann, bob = users = world.enter("ann", "bob")
    begin(world, users, "pace=off")
    ann.send("pause")
    bob.send("yes")
    assert world.table().record.paused
    world.wait(2 * 86400 + 7200, step=3600)
    assert not world.table().record.paused
    ann.send("done")
    world.wait(86400, step=7200)
    assert cup(world).state == "finished"


def test_its_games_cannot_be_aborted_handed_on_or_begun_again_until_it_is_cancelled(world):
    ann, bob = users = world.enter("ann", "bob")
    world.enter("ringer")
    ann.send("tournament new cup cities")
    for user in users:
        user.send("tournament join")
    ann.send("tournament start")
    for line in ("abort", "house", "changenick ann ringer"):
        assert "tournament cup" in ann.send(line)
    assert "Only" in bob.send("tournament cancel cup") and "Did you mean" in ann.send("tournament cancel")
    ann.send("yes")
    assert cup(world).state == "cancelled" and world.table().is_running
    ann.send("abort")
    bob.send("yes")
    assert world.table().record.phase == "aborted"


def test_a_voided_game_and_a_merged_member_are_counted_again_even_after_the_end(make_world):
    world = make_world(admins=["boss"])
    boss, users = world.enter("boss", account="boss"), world.enter("ann", "bob", "cy", "di")
    begin(world, users, "format=all seats=2")
    for _ in range(3):
        play_round(world, users)
    assert points(world) == {"ann": 3, "bob": 2, "cy": 1, "di": 0}
    found = cup(world)
    game = next(each.game for each in found.bouts if {*map(found.name_of, each.players)} == {"ann", "bob"})
    boss.send(f"admin void {game}")
    assert points(world) == {"ann": 2, "bob": 2, "cy": 1, "di": 0}
    boss.send("admin merge di cy")
    assert points(world) == {"ann": 2, "bob": 2, "cy": 0}


def test_an_entry_follows_its_member_to_a_new_connection_but_not_to_a_look_alike(world):
    ann, bob = world.enter("ann", "bob")
    bob.send("tournament new cup simcapitalism")
    for user in (ann, bob):
        user.send("tournament join cup")
    code = ann.code
    ann.quit()
    world.wait(5)
    again = world.enter("ann")
    assert "rejoin" in again.send("tournament leave cup")
    again.send(f"rejoin {code}")
    bob.send("tournament start cup")
    again.send("buy 1")
    assert world.table().record.seats[world.table().seat_named("ann")].moves == 1


def test_someone_banned_is_not_seated_again(make_world):
    world = make_world(admins=["boss"])
    boss, users = world.enter("boss", account="boss"), world.enter("ann", "bob", "cy", "di")
    begin(world, users, "seats=2")
    boss.send("admin ban ann")
    for table in live_tables(world):
        world.play_out(table.record.id)
    await_next_round(world)
    assert cup(world).round == 2 and points(world)["ann"] == 0
    assert "ann" not in [name for table in live_tables(world) for name in names_at(table)]


def test_a_season_counts_the_channels_rated_games_of_its_kind_until_it_ends(make_world):
    world = make_world(channels=("#table", "#other"))
    ann, bob, cy = world.enter("ann", "bob", "cy")

    def game(line, loser, move="done"):
        ann.send(f"#table {line}" if "#" not in line else line)
        ann.send(move)
        loser.send("resign confirm")

    game("start bob", bob)
    cy.send("tournament new cup simcapitalism format=season until=3 jan")
    game("start bob", bob)
    game("start cy", ann)  # cy never took part, so it is not rated
    game("start cities bob", bob, "auto off")
    game("start bots=1", ann)
    for user in (ann, bob):
        user.join("#other")
    game("#other start bob", bob)
    assert points(world) == {"ann": 1, "bob": 0}
    world.wait(3 * 86400, step=86400)
    game("start bob", bob)
    assert (cup(world).state, points(world)) == ("finished", {"ann": 1, "bob": 0})


def test_the_limits_are_refused_with_their_figures(world):
    users = world.enter(*(f"p{at}" for at in range(65)))
    for at in range(9):
        answer = users[0].send(f"tournament new cup{at} simcapitalism")
    assert "8 live" in answer and len(world.referee.tournaments.live) == 8
    for user in users:
        answer = user.send("tournament join cup0")
    assert "64" in answer and len(cup(world, "cup0").entrants) == 64


@pytest.mark.parametrize(
    "terms",
    ["", "cup", "cities cup", "my cup cities", "<b> cities", "cup chess", "cup cities format=knockout",
     "cup cities rounds=0", "cup cities rounds=21", "cup cities format=all rounds=2", "cup cities seats=9",
     "cup technopoly seats=2", "cup cities bots=1", "cup cities nonsense=1", "cup cities pace=fast",
     "cup cities every=week", "cup cities at=20:00 every=day", "cup cities until=friday", "cup cities rounds=3 please",
     "cup cities at=2035-01-01 20:00", "cup cities holidays=some", "cup cities at=soon"],
)  # fmt: skip
def test_terms_that_will_not_do_are_refused_and_nothing_is_set_up(world, terms):
    answer = world.enter("ann").send(f"tournament new {terms}")
    assert answer and "understand" not in answer
    assert world.storage.tournaments() == []


def test_standings_is_the_games_own_score_or_the_ratings_while_there_is_no_tournament(world, trio):
    assert trio[0].send("standings") == trio[0].send("top")
    assert trio[0].send("standings cities") == trio[0].send("top cities")


def test_a_secret_channels_tournament_shows_only_to_those_in_it(make_pages):
    pages = make_pages(channels=("#table", "#den"))
    world = pages.world
    world.receive(":op!op@op.test MODE #den +s")
    ann, eve = world.enter("ann").join("#den"), world.enter("eve")
    before = [eve.send(line) for line in ("tournaments", "standings hush", "tournament join hush", "#den tournaments")]
    ann.send("#den tournament new hush cities at=20:00")
    assert before == [
        eve.send(each) for each in ("tournaments", "standings hush", "tournament join hush", "#den tournaments")
    ]
    assert "cities" not in ann.say("!standings hush").lower() + ann.say("!#den tournaments").lower()
    assert "hush" not in pages.fetch("/").content_text
    for path in ("/tournaments/hush", "/api/tournaments/hush", "/tournaments/hush/calendar.ics"):
        assert pages.fetch(path).status == pages.fetch(f"{path}?number=1&key=00").status == 404
        assert pages.fetch(path + cup(world, "hush").query).status == 200
    eve.send("tournament new hush startups")
    assert pages.call("/api/tournaments/hush")[1]["game"] == "startups"
