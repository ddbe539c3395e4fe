from gm_bot.cli import upkeep
from gm_bot.store.backups import back_up
from gm_bot.store.restoring import restore
from tests.tournaments.helpers import begin, cup, play_round, points


def test_forget_leaves_the_points_under_an_alias_and_the_rest_play_on(world):
    users = world.enter("zanzibar", "bob", "cy", "di")
    begin(world, users, "seats=2 rounds=2")
    users[0].send("tournament new zanzibar cities")
    users[0].send("tournament join zanzibar")
    users[0].send("tournament leave cup")
    play_round(world, users)
    before, path = points(world), world.settings.database.path
    users[0].quit()
    world.wait(2)
    world.crash()
    upkeep.forget(path, "zanzibar", True, world.settings.backup_folder)
    assert b"zanzibar" not in path.read_bytes()
    world.boot()
    assert sorted(points(world).values()) == sorted(before.values())
    play_round(world, users)
    assert cup(world).state == "finished"


def test_prune_keeps_a_live_ones_points_and_players_and_removes_an_old_one(world):
    users = world.enter("ann", "bob")
    begin(world, users, "rounds=1")
    play_round(world, users)
    users[0].send("tournament new league simcapitalism format=season until=1 June")
    users[0].send("start bob")
    users[0].send("done")
    users[1].send("resign confirm")
    cy = world.enter("cy")
    cy.send("tournament new spring cities at=1 May 20:00")
    cy.send("tournament join spring")
    code = cy.code
    cy.quit()
    world.wait(30 * 86400, step=30 * 86400)
    world.crash()
    upkeep.prune(world.settings.database.path, 7, True)
    world.boot()
    assert [each.name for each in world.storage.tournaments()] == ["spring", "league"]
    assert points(world, "league") == {"ann": 1, "bob": 0}
    assert "leaves" in world.enter("cy2").send(f"rejoin {code}; tournament leave spring")


def test_a_restore_plays_on_from_the_backup_and_keeps_a_later_void(make_world, tmp_path):
    world = make_world(admins=["boss"])
    boss, users = world.enter("boss", account="boss"), world.enter("ann", "bob")
    begin(world, users, "rounds=3")
    play_round(world, users)
    back_up(world.settings.database.path, tmp_path / "copy")
    play_round(world, users)
    boss.send("admin void 1")
    world.wait(2)
    world.crash()
    restore(world.settings.database.path, tmp_path / "copy")
    world.boot()
    world.wait(2)
    for _ in range(2):
        play_round(world, users)
    assert (cup(world).games, points(world)) == ([1, 2, 4], {"ann": 2, "bob": 0})
