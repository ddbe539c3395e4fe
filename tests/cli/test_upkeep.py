"""`forget`, `prune` and checked backups."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from gm_bot.cli import records, upkeep
from gm_bot.problem import Problem
from gm_bot.referee.results import audit
from gm_bot.store.backups import back_up, back_up_if_due
from gm_bot.store.restoring import restore
from tests.released.interface import RELEASES
from tests.store.faults import contents


@pytest.fixture
def club(make_world):
    """Two finished games of zanzibar's, ten days apart, and a live one of others."""
    world = make_world(admins=["root"])
    gone, bob, _ = world.enter("zanzibar", address="zed@secret.test"), *world.enter("bob", "cy")
    gone.send("ping on")
    for _ in range(2):
        world.wait(864_000, step=864_000)
        gone.send("start oddpot bob rounds=1; pick 1")
        bob.send("pick 2")
    bob.send("start cy pace=off; buy 2")
    gone.quit()
    world.wait(2)
    world.path = world.settings.database.path
    return world


def all_bytes(world):
    return b"".join(file.read_bytes() for file in world.settings.database.path.parent.rglob("*") if file.is_file())


def forget(world, name, is_meant=True):
    upkeep.forget(world.settings.database.path, name, is_meant, world.settings.backup_folder)


def test_forget_leaves_no_trace_in_the_file_and_other_results_stand(club, capsys):
    stats = club.users[0].send("stats")
    forget(club, "Zanzibar", is_meant=False)
    assert "would replace" in capsys.readouterr().out and b"zanzibar" in all_bytes(club)
    with pytest.raises(Problem, match="Stop it first"):
        forget(club, "zanzibar")
    club.crash()
    for name, cause in (("nobody", "Nobody called"), ("bob", "playing in game 3")):
        with pytest.raises(Problem, match=cause):
            forget(club, name, is_meant=True)
    forget(club, "Zanzibar", is_meant=True)
    assert b"anzibar" not in all_bytes(club) and b"secret.test" not in all_bytes(club)
    club.boot()
    assert club.users[0].send("stats") == stats and "buy 2 factories" in club.users[0].send("status")
    record = audit.export(club.storage.table(1).record, club.storage.journal(1))
    assert len(audit.verify(record, club.registry.get("oddpot")).passed) == 3


def test_forget_takes_a_nicks_account_a_removed_starters_address_and_someone_who_never_played(make_world, capsys):
    world = make_world(admins=["root"])
    bob, gone = world.enter("bob"), world.enter("zanzibar", account="xylophone")
    removed, idle = world.enter("quixote", address="don@mancha.test"), world.enter("wallflower")
    gone.send("start oddpot bob rounds=1; pick 1; notify off")
    bob.send("pick 2")
    removed.send("start bob pace=off")
    idle.send("ping on")
    world.enter("boss", account="root").send("admin remove quixote")
    world.wait(2)
    world.crash()
    world.path, traces = world.settings.database.path, (b"anzibar", b"ylophone", b"uixote", b"mancha", b"allflower")
    assert all(trace in all_bytes(world) for trace in traces)
    for name in ("zanzibar", "quixote", "wallflower"):
        forget(world, name, is_meant=True)
    assert "xylophone and zanzibar in 1 game" in capsys.readouterr().out
    assert [trace for trace in traces if trace in all_bytes(world)] == []


def test_forget_refuses_a_name_that_two_have_had_and_takes_only_the_one_whose_tag_is_given(club):
    other = club.enter("zanzibar", address="other@elsewhere.test")
    other.send("start oddpot cy rounds=1; pick 1")
    club.users[1].send("game 4 pick 2")
    own, stats = re.search(r"zanzibar\.\w+", other.send("me"))[0], other.send("stats")
    back_up(club.path, copy := club.path.parent.parent / "copy")
    club.crash()
    with pytest.raises(Problem, match="Several") as refusal:
        forget(club, "zanzibar")
    (tag,) = set(re.findall(r"zanzibar\.\w{4}", str(refusal.value))) - {own}
    with pytest.raises(Problem, match="Nobody called"):
        forget(club, "zanzibar.zzzz")
    forget(club, tag.upper())
    for _ in range(2):
        assert b"secret.test" not in all_bytes(club)
        club.boot()
        club.wait(2)
        names = [club.storage.table(number).record.name_of(0) for number in (1, 4)]
        assert names[0].startswith("former_") and names[1] == "zanzibar" and other.send("stats") == stats
        club.crash()
        restore(club.path, copy)


def test_forget_finds_an_earlier_nick_and_leaves_no_code_topic_id_or_result_that_a_rival_has_yet_to_hear(make_world):
    world = make_world(sections={"notify": {"ntfy_url": "https://ntfy.test"}})
    gone, bob = world.enter("zanzibar", address="zed@secret.test"), world.enter("bob")
    topic = re.search(r"gm-\w+", gone.send("notify on"))[0]
    gone.send("start oddpot bob rounds=1 pace=daily")
    bob.send("pick 2")
    bob.quit()
    gone.send("pick 1")
    gone.rename("quixote")
    member = world.referee.members.called("quixote")[0]
    world.wait(60)
    assert "zanzibar" in world.referee.members.called("bob")[0].missed[0]
    world.crash()
    forget(world, "zanzibar")
    traces = ["anzibar", "uixote", "secret.test", topic, member.id, *member.code_hashes]
    assert [each for each in traces if each.encode() in all_bytes(world)] == []


def test_a_ban_still_binds_someone_who_has_been_forgotten_at_each_address_that_it_reached(club):
    boss, gone = club.enter("boss", account="root"), club.enter("quixote", address="don@mancha.test")
    gone.send("start bots=1")
    boss.send("admin ban quixote")
    moved = club.enter("sancho", address="don@toboso.test")
    moved.send(f"rejoin {gone.code}")
    club.wait(60)
    club.crash()
    forget(club, "sancho")
    club.boot()
    assert all("banned" in each.send("start bots=1") for each in (gone, moved))
    boss.send("admin unban quixote")
    assert "banned" not in moved.send("start bots=1")


def test_prune_drops_only_the_members_who_have_nothing_to_lose(club):
    passer, caller = club.enter("passer", "caller")
    caller.send("ping on")
    passer.send("start cities; leave")
    passer.quit()
    caller.quit()
    club.wait(864_000, step=864_000)
    assert club.referee.members.called("passer")
    club.crash()
    upkeep.prune(club.path, 5, is_meant=True)
    club.boot()
    assert {each.name for each in club.referee.members} == {"zanzibar", "bob", "cy", "caller"}


def test_prune_keeps_ratings_and_live_games_and_a_later_game_can_still_be_voided(club):
    top = club.users[0].send("top oddpot")
    club.crash()
    upkeep.prune(club.path, 5, is_meant=True)
    club.boot()
    assert club.storage.table(1) is None and club.table(3).is_running and club.users[0].send("top oddpot") == top
    club.enter("boss", account="root").send("admin void 2")
    assert "after 1 rated game" in club.users[0].send("stats")


def test_restore_keeps_the_old_file_and_takes_no_bad_one(club, tmp_path):
    back_up(club.path, copy := tmp_path / "copy")
    club.users[0].send("buy 1")
    with pytest.raises(Problem, match="Stop it first"):
        upkeep.restore(club.path, copy)
    club.crash()
    before = contents(club.path)
    for content in (b"", b"not a database" * 100, copy.read_bytes()[:-8192] + bytes(8192), None):
        bad = tmp_path / f"bad{len(content or '')}{content is None}"
        if content is not None:
            bad.write_bytes(content)
        with pytest.raises(Problem, match=bad.name):
            restore(club.path, bad)
    assert contents(restore(club.path, copy)[0]) == before
    club.boot()
    assert "buy 2 factories" in club.users[0].send("status")


def test_a_backup_can_go_to_standard_output(club, tmp_path, capsysbinary):
    upkeep.back_up(club.path, Path("-"))
    (tmp_path / "copy").write_bytes(capsysbinary.readouterr().out)
    club.users[0].send("buy 1")
    club.crash()
    restore(club.path, tmp_path / "copy")
    club.boot()
    assert "buy 2 factories" in club.users[0].send("status")


def test_a_damaged_database_is_neither_backed_up_nor_pruned(club, tmp_path):
    club.crash()
    club.path.write_bytes(club.path.read_bytes()[:-8192] + bytes(8192))
    with pytest.raises(Problem, match=r"damaged.*gm-bot restore"):
        back_up(club.path, tmp_path / "copy")
    assert not list(tmp_path.glob("copy*"))
    with pytest.raises(Problem, match=r"damaged.*gm-bot restore"):
        upkeep.prune(club.path, 5, is_meant=True)


def test_scheduled_backups_come_when_due_and_only_the_latest_are_kept(club, tmp_path):
    made = []
    for _ in range(6):
        club.clock.tick(12 * 3600)
        if copy := back_up_if_due(club.path, tmp_path / "backups", every_hours=24, keep=2):
            made.append(copy)
    assert len(made) == 3 and sorted((tmp_path / "backups").iterdir()) == made[1:]
    back_up(club.path, other := tmp_path / "second.sqlite3")
    assert back_up_if_due(other, tmp_path / "backups", every_hours=24, keep=1) and all(map(Path.exists, made[1:]))


def test_a_backup_dated_far_ahead_neither_puts_off_nor_displaces_the_next(club):
    folder = club.settings.backup_folder
    club.clock.tick(400 * 86_400)
    back_up_if_due(club.path, folder, every_hours=24, keep=1)
    club.clock.tick(-400 * 86_400)
    assert [back_up_if_due(club.path, folder, every_hours=24, keep=1)] == list(folder.iterdir())


def test_a_scheduled_backup_does_not_take_the_last_of_the_databases_disk(club, monkeypatch):
    usage = shutil.disk_usage(club.path)._replace(free=2 * club.path.stat().st_size)
    monkeypatch.setattr("shutil.disk_usage", lambda _folder: usage)
    with pytest.raises(Problem, match="room for moves"):
        back_up_if_due(club.path, club.settings.backup_folder, every_hours=24, keep=7)


def test_forget_reaches_every_copy_that_the_bot_has_kept_and_each_still_restores(club, capsys):
    daily = back_up_if_due(club.path, club.settings.backup_folder, every_hours=24, keep=7)
    shutil.copy(daily, f"{daily}.partial")  # as release 1.1.0 left one
    club.crash()
    kept, _ = restore(club.path, daily)
    (damaged := Path(f"{club.path}.before-damage")).write_bytes(b"no database" * 100)
    before, made_at = all_bytes(club), daily.stat().st_mtime
    forget(club, "zanzibar", is_meant=False)
    said = capsys.readouterr().out
    assert all(str(each) in said for each in (daily, kept, damaged)) and daily.read_bytes() in before
    forget(club, "zanzibar")
    assert b"anzibar" not in all_bytes(club) and b"secret.test" not in all_bytes(club)
    assert daily.stat().st_mtime == made_at and f"{damaged} is damaged" in capsys.readouterr().out
    for copy in (daily, kept):
        restore(club.path, copy)
    club.boot()
    assert "buy 2 factories" in club.users[0].send("status")


def test_forget_reaches_the_copy_from_before_a_migration_and_a_name_that_only_a_copy_holds(world):
    path = world.settings.database.path
    world.crash()
    old = gzip.decompress((RELEASES[0] / "gm.sqlite3.gz").read_bytes())
    (copy := Path(f"{path}.before-upgrade-0001-2029-01-01")).write_bytes(old)
    with pytest.raises(Problem, match="Nobody called"):
        forget(world, "zanzibar")
    assert copy.read_bytes() == old and b'"bob"' in old
    forget(world, "bob")
    assert b'"bob"' not in all_bytes(world) and b"~bob@" not in all_bytes(world) and b'"ann"' in copy.read_bytes()


@pytest.fixture
def gossips(world):
    """ann and bob, in a game of Technopoly. The first is the one to move."""
    players = world.enter("ann", "bob")
    players[0].send("start technopoly bob pace=off")
    mover = world.table().record.name_of(next(iter(world.table().prompts.values())).seat)
    return players if mover == "ann" else players[::-1]


def exported(world, file):
    record = audit.export(world.storage.table(1).record, world.storage.journal(1))
    file.write_text(json.dumps(record.model_dump(mode="json")))
    return record


@pytest.mark.parametrize("is_live", [False, True])
def test_forget_takes_a_name_out_of_notes_and_inventions_and_the_game_still_replays(
    world, gossips, is_live, tmp_path, capsys
):
    mover, rival = gossips
    for line in ("invent", "name Zanzibar", "mine 1 zanz", "done"):
        mover.send(line)
    assert "Zanzibar" in world.public and world.table().record.seats[world.table().seat_named(mover.nick)].moves == 4
    mover.send(f"trade {rival.nick} get 1 robot note ZANZIBAR's cheating, so pay me")
    if not is_live:
        rival.send("resign confirm")
        announced = exported(world, tmp_path / "record").fingerprint
    world.crash()
    forget(world, "zanzibar")
    assert b"zanz" not in all_bytes(world).lower() and "stays" not in capsys.readouterr().out
    world.boot()
    if is_live:
        assert "XXXXXXXX's cheating" in rival.send("offers")
        rival.send("reject")
        rival.send("resign confirm")
    record = exported(world, tmp_path / "record")
    assert records.verify(tmp_path / "record", record.seed_hash, record.fingerprint)
    said = capsys.readouterr().out
    assert "other words" not in said and ("a name was erased" in said) == (not is_live)
    if not is_live:
        assert not records.verify(tmp_path / "record", None, announced)


def test_a_nick_that_is_one_of_the_games_words_goes_from_notes_and_spoils_nothing_else(world, gossips):
    mover, rival = gossips
    mover.send(f"trade {rival.nick} get 1 robot note robot told me to")
    world.crash()
    forget(world, "robot")
    world.boot()
    assert b"robot told" not in all_bytes(world) and "xxxxx told me" in rival.send("offers")
    rival.send("accept")
    rival.send("resign confirm")
    record = audit.export(world.storage.table(1).record, world.storage.journal(1))
    verdict = audit.verify(record, world.registry.get("technopoly"))
    assert len(verdict.passed) == 3 and not verdict.remarks
