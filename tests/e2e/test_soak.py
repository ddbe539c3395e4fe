import re
from dataclasses import replace
from pathlib import Path

import pytest

from gm_bot.referee.play import clocks
from tests.support.bot import Oracle
from tests.support.soak import PLANS, soak
from tests.support.soak.audit import could_be_the_journal
from tests.support.soak.people import RECEIPT
from tests.support.soak.table import Plan

SHORTER = {"simcapitalism": "bots=1 rounds=6", "startups": "bots=1 rounds=10", "cities": "rounds=15"}
*TABLES, CUPS = PLANS
SHORT_PLANS = (
    *(replace(plan, options=SHORTER.get(plan.game, plan.options)) for plan in TABLES),
    replace(CUPS, options="game.rounds=2", rounds=2),
)


def test_no_fault_loses_repeats_or_leaks_anything_or_brings_an_unfair_default(tmp_path):
    faults = {"kills": 4, "restores": 2, "cut links": 1, "stalls": 1, "silent links": 1, "clock steps": 2}
    counts = soak(tmp_path, faults, seed=1, plans=SHORT_PLANS)
    assert counts["games finished and verified"] >= 5 and counts["moves acknowledged"] > 100
    assert counts["moves acknowledged"] > counts["of those, by browser"], "no receipt in chat was recognised"
    assert counts["of those, by a guest"] and counts["of those, undos"] and counts["defaults whose clock met a fault"]
    assert counts["of those, restored in play"]
    assert counts["of those, by a member's own commands"] and counts["tournaments whose standings were counted again"]
    assert counts["remarks acknowledged, each stored once"] and counts["whispers read, by nobody else"]


def ignore_steps_of_the_clock():
    clocks.shift = lambda *_arguments: None


def test_the_soak_notices_a_bot_that_charges_players_for_a_step_of_the_clock_and_keeps_the_evidence(tmp_path):
    plans = [Plan("simcapitalism", "#club", ("ann", "bob"), "rounds=2")]
    with pytest.raises(AssertionError, match="an unfair default, taken") as failure:
        # With this seed the step is ahead.
        soak(tmp_path, {"clock steps": 1}, seed=1, plans=plans, sabotage=ignore_steps_of_the_clock, keep_in=tmp_path)
    kept = Path(re.search("kept in (.+)", failure.value.__notes__[0])[1])
    assert Oracle(kept / "gm.sqlite3").game()[0].result and "Joined #club" in (kept / "bot.log").read_text()


@pytest.mark.parametrize(
    ("saved", "is_sound"), [("ac", True), ("abc", True), ("ab", False), ("aac", False), ("ca", False)]
)
def test_the_audit_notices_a_lost_or_repeated_move(saved, is_sound):
    assert could_be_the_journal([("a", True), ("b", False), ("c", True)], list(saved)) == is_sound


def test_a_marker_quoted_in_a_refusal_is_no_receipt():
    heard = 'None is left. Did you mean "scan c5; game 900000785"? No game 900000789 is on. "tables" lists them.'
    assert RECEIPT.findall(heard) == ["900000789"]
