"""The lines on which the reader was tuned stay understood."""

from benchmarks.reading import judging
from benchmarks.reading.situations import WANTED


def test_the_tuned_lines_bring_no_wrong_action_and_most_orders_are_understood():
    outcomes = [each.outcome for each in judging.orders("tuned-orders.txt")]
    assert judging.WRONG_ACTION not in outcomes
    assert outcomes.count(judging.CARRIED_OUT) + outcomes.count(judging.OFFERED) > 0.9 * len(outcomes)
    lines = judging.lines_of_talk("tuned-talk.txt")
    verdicts = [judging.judge(where, typed) for at, typed in enumerate(lines) for where in list(WANTED)[at % 6 :: 6]]
    assert [each for each in verdicts if each.outcome == judging.WRONG_ACTION] == []
