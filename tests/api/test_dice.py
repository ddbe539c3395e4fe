import hashlib
import hmac
from collections import Counter

from gm_bot.api._dice import SeededDice

SEED = bytes(range(32))


def rolls(stream, counters, count=8):
    return [SeededDice(SEED, stream, counters).roll(6) for _ in range(count)]


def test_a_roll_is_the_documented_function_of_seed_stream_and_counter():
    digests = [hmac.new(SEED, f"income/3/1#{n}".encode(), hashlib.sha256).hexdigest() for n in range(8)]
    assert rolls("income/3/1", {}) == [int(digest, 16) % 6 + 1 for digest in digests]


def test_a_draw_from_one_stream_never_shifts_another():
    counters = {}
    rolls("secret", counters, 5)
    assert rolls("public", counters) == rolls("public", {}) != rolls("secret", {})


def test_values_past_the_last_whole_run_of_faces_are_drawn_again():
    counters, sides = {}, 2**255 + 1
    dice = SeededDice(SEED, "huge", counters)
    assert all(1 <= dice.roll(sides) <= sides for _ in range(200))
    assert 330 < counters["huge"] < 470  # about half of all values are rejected


def test_every_order_of_a_shuffle_is_about_as_likely():
    dice = SeededDice(SEED, "cards", {})
    counts = Counter("".join(dice.shuffled("abc")) for _ in range(30_000))
    assert len(counts) == 6 and all(4750 < count < 5250 for count in counts.values())
