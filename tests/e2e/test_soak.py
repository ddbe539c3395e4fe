import pytest

from tests.support.soak import could_be_the_journal, soak


def test_kills_and_cut_links_lose_repeat_and_leak_nothing(tmp_path):
    counts = soak(tmp_path, kills=6, cuts=2, seed=1)
    assert counts["games finished and verified"] >= 5 and counts["moves acknowledged"] > 100


@pytest.mark.parametrize(
    ("saved", "is_sound"), [("ac", True), ("abc", True), ("ab", False), ("aac", False), ("ca", False)]
)
def test_the_audit_notices_a_lost_or_repeated_move(saved, is_sound):
    assert could_be_the_journal([("a", True), ("b", False), ("c", True)], list(saved)) == is_sound
