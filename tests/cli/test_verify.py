import json

import pytest

from gm_bot.api import Refusal
from gm_bot.cli import records
from gm_bot.problem import Problem
from gm_bot.referee.results import audit


@pytest.fixture
def record(world):
    world.enter("ann").send("start bots=1 rounds=3; buy 1")
    with pytest.raises(Refusal, match="not over"):
        audit.export(world.table().record, [])
    world.play_out()
    return audit.export(world.table().record, world.storage.journal(1)).model_dump(mode="json")


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(record, seed_hash=None, fingerprint=None):
        (tmp_path / "record.json").write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return records.verify(tmp_path / "record.json", seed_hash, fingerprint), capsys.readouterr().out

    return verify


def first_move(record):
    return next(step["action"] for step in record["steps"] if step["action"] and step["action"]["seat"] == 0)


def reseal(data):
    """What a careful forger would do."""
    record, digest = audit.GameRecord.model_validate(data), ""
    for step in record.steps:
        digest = audit.chained(digest, step.action, step.lines) if step.action else digest
    sealed = audit._sealed(
        digest, record.game, record.revision, record.options, record.players, record.seed, record.result
    )
    return data | {"fingerprint": sealed}


def test_a_true_record_matches_what_the_channel_was_told(world, record, verify):
    assert (
        f"Dice hash {record['seed_hash'][:32]}." in world.public
        and f"fingerprint {record['fingerprint']}" in world.public
    )
    passed, output = verify(json.dumps(record).encode("utf-16"), record["seed_hash"][:32], record["fingerprint"])
    assert passed and output.endswith("Game 1 is verified.\n")
    assert world.users[0].code not in json.dumps(record)


@pytest.mark.parametrize(
    "alter",
    [
        lambda record: record.update(seed="0" * 64),
        lambda record: first_move(record)["arguments"].update(dict.fromkeys(first_move(record)["arguments"], 0)),
        lambda record: first_move(record).update(seat=99),
        lambda record: record["result"].update(winners=[]),
        lambda record: record["players"].reverse(),
        lambda record: record["options"].update(rounds="2"),
        lambda record: record.update(revision=0),
        lambda record: record.update(game="gone"),
    ],
)
def test_any_alteration_is_caught(record, verify, alter):
    alter(record)
    passed, output = verify(record)
    assert not passed and "FAIL" in output


def test_a_resealed_forgery_is_caught_by_the_replay_and_by_the_announced_fingerprint(record, verify):
    record["result"]["winners"] = []
    passed, output = verify(reseal(record), fingerprint=record["fingerprint"])
    assert not passed and "to another result" in output and "not the one announced" in output


def test_after_a_rule_is_corrected_it_says_what_it_could_still_check(record, verify):
    record["revision"], record["result"]["winners"] = 0, []
    passed, output = verify(reseal(record))
    assert passed and "seed matches" in output and "under revision 0" in output and "verified in part" in output


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format": 1', "cut short"),
        (b"[" * 100_000, "not JSON"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[]", "not a game record"),
        (b'{"format": 4}', "newer release"),
        (b" " * 32_000_001, "limit of 32 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_or_huge_file_is_refused(verify, content, message):
    with pytest.raises(Problem, match=message):
        verify(content)
